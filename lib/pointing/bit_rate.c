#include "core/report.h"
#include "pointing/grouping.h"

#include <infocap/bit_rate.h>

typedef struct {
    int64_t correct, incorrect;
    double seconds, accuracy;
    double wolpaw_bits, wolpaw_bps, achieved_bps;
} rates;

/* Below chance the formula rises again, which would reward errors, so it counts as zero. */
static double wolpaw_bits(double choices, double accuracy) {
    if (accuracy * choices <= 1)
        return 0;
    const double wrong = 1 - accuracy;
    return log2(choices) + accuracy * log2(accuracy) +
           (wrong > 0 ? wrong * log2(wrong / (choices - 1)) : 0);
}

static rates rates_of(int64_t choices, int64_t correct, int64_t incorrect, double seconds) {
    const double selections = (double)correct + (double)incorrect;
    const double accuracy = (double)correct / selections;
    const double bits = wolpaw_bits((double)choices, accuracy);
    /* One choice is kept for "delete", and each error costs a correct selection of it. */
    const double achieved = log2((double)choices - 1) * (double)ic_max(correct - incorrect, 0);
    return (rates){correct,           incorrect, seconds,
                   accuracy,          bits,      bits * selections / seconds,
                   achieved / seconds};
}

static rates rates_of_trials(const infocap_trials *trials, const int64_t *listed, int64_t count,
                             int64_t choices, double pause) {
    int64_t correct = 0;
    double seconds = 0;
    for (int64_t i = 0; i < count; i++) {
        correct += trials->success[listed ? listed[i] : i];
        seconds += trials->time[listed ? listed[i] : i] + pause;
    }
    return rates_of(choices, correct, count - correct, seconds);
}

#define RATE_FIELDS(X) X(seconds) X(accuracy) X(wolpaw_bits) X(wolpaw_bps) X(achieved_bps)
#define PUT_FIELD(name) ic_put_number(report, #name, whole.name);
#define PUT_COLUMN(name) IC_PUT_COLUMN(table, rows, name);

static infocap_report *start_report(infocap_context *context, int64_t choices, rates whole) {
    infocap_report *report = ic_report_start(context);
    ic_put_integer(report, "choices", choices);
    ic_put_integer(report, "correct", whole.correct);
    ic_put_integer(report, "incorrect", whole.incorrect);
    RATE_FIELDS(PUT_FIELD)
    return report;
}

static infocap_status check_choices(infocap_context *context, int64_t choices) {
    IC_REQUIRE(context, choices >= 2, "a bit rate needs at least 2 choices, not %" PRId64, choices);
    return INFOCAP_OK;
}

infocap_status infocap_bit_rate(infocap_context *context, int64_t choices, int64_t correct,
                                int64_t incorrect, double seconds, infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_TRY(check_choices(context, choices));
    IC_REQUIRE(context, correct >= 0 && incorrect >= 0 && (correct > 0 || incorrect > 0),
               "a bit rate needs at least one selection and no negative count, not %" PRId64
               " correct and %" PRId64 " incorrect",
               correct, incorrect);
    IC_REQUIRE(context, seconds > 0 && isfinite(seconds),
               "the time must be a positive number of seconds, not %g", seconds);
    const rates whole = rates_of(choices, correct, incorrect, seconds);
    return ic_report_finish(start_report(context, choices, whole), out);
}

static infocap_status check_log(infocap_context *context, const infocap_trials *trials) {
    if (!trials->has_success)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "a bit rate needs each trial's outcome, and these trials have none");
    IC_FOR (context, i, trials->count, 1)
        if (isnan(trials->time[i]))
            return IC_FAIL(context, INFOCAP_ERROR_DATA,
                           "%s: the time is missing, and a bit rate counts that of misses too",
                           ic_trial_label(trials, i).text);
    return INFOCAP_OK;
}

infocap_status infocap_trials_bit_rate(infocap_context *context, const infocap_trials *trials,
                                       int64_t choices, double pause, infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, trials);
    IC_TRY(check_choices(context, choices));
    IC_REQUIRE(context, pause >= 0 && isfinite(pause),
               "the pause must be 0 or more seconds, not %g", pause);
    IC_TRY(check_log(context, trials));
    IC_SCRATCH(context, scratch);
    ic_sets sets;
    IC_TRY(ic_default_sets(context, scratch, trials, &sets));
    rates *rows = IC_TRY_ARRAY(context, scratch, rates, sets.parts.count);
    IC_FOR (context, s, sets.parts.count, 1)
        rows[s] = rates_of_trials(trials, ic_part_members(&sets.parts, s),
                                  ic_part_size(&sets.parts, s), choices, pause);

    rates whole = rates_of_trials(trials, NULL, trials->count, choices, pause);
    if (sets.parts.count > 1)
        whole.accuracy = whole.wolpaw_bits = whole.wolpaw_bps = whole.achieved_bps = NAN;
    ic_notices notices = {0};
    IC_TRY(ic_notices_append(context, scratch, &notices, &trials->notices));
    IC_TRY(ic_note_sets_apart(context, scratch, &notices, &sets, "bit rates"));

    IC_OWNED infocap_report *report = start_report(context, choices, whole);
    ic_put_number(report, "pause", pause);
    infocap_report *table = ic_put_table(report, "sets", sets.parts.count);
    PUT_COLUMN(correct)
    PUT_COLUMN(incorrect)
    RATE_FIELDS(PUT_COLUMN)
    IC_TRY(ic_put_group_columns(context, table, &sets.factors, sets.first_trials));
    ic_put_notices(report, &notices);
    return ic_report_finish(IC_TAKE(report), out);
}
