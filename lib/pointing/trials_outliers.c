/* The rules by which pointing studies leave out trials. */
#include "core/report.h"
#include "pointing/axis.h"
#include "pointing/geometry.h"
#include "pointing/nominal.h"
#include "pointing/trials_select.h"
#include "stats/sample.h"

typedef enum {
    KEPT,
    FIRST,
    SPATIAL,
    SLOW_OR_FAST,
    RULES
} rule;

/* A rule judges the trials that those before it have kept. */
typedef struct {
    infocap_context *context;
    const infocap_trials *trials;
    double limits[RULES]; /* 0 for a rule that is off */
    uint8_t *verdicts;
    double *times; /* room for all */
} screen;

static infocap_status mark_first(const screen *job, const int64_t *members, int64_t count) {
    IC_FOR (job->context, m, (int64_t)fmin(job->limits[FIRST], (double)count), 1)
        job->verdicts[members[m]] = FIRST;
    return INFOCAP_OK;
}

static infocap_status mark_times(const screen *job, const int64_t *members, int64_t count) {
    const double *time = job->trials->time;
    int64_t n = 0;
    IC_FOR (job->context, m, count, 1)
        if (job->verdicts[members[m]] == KEPT && !isnan(time[members[m]]))
            job->times[n++] = time[members[m]];
    const double mean = ic_mean(job->times, n), sd = ic_standard_deviation(job->times, n);
    IC_FOR (job->context, m, sd > IC_AXIS_ROUNDING * mean ? count : 0, 1)
        if (job->verdicts[members[m]] == KEPT &&
            fabs(time[members[m]] - mean) > job->limits[SLOW_OR_FAST] * sd)
            job->verdicts[members[m]] = SLOW_OR_FAST;
    return INFOCAP_OK;
}

/* Applies a rule to each distance and width: FIRST within sequences, the other within sets. */
static infocap_status mark_by_condition(const screen *job, rule which) {
    infocap_context *context = job->context;
    const infocap_trials *trials = job->trials;
    IC_SCRATCH(context, scratch);
    ic_factors factors;
    IC_TRY(ic_choose_factors(context, trials, NULL, 0, &factors));
    ic_partition blocks;
    IC_TRY(which == FIRST ? ic_group_blocks(context, scratch, trials, &blocks)
                          : ic_group_trials(context, scratch, trials, &factors, &blocks));
    for (int64_t b = 0; b < blocks.count; b++) {
        IC_SCRATCH(context, block_memory);
        const int64_t *members = ic_part_members(&blocks, b);
        const int64_t count = ic_part_size(&blocks, b);
        ic_conditions found;
        bool varies = false;
        IC_TRY(ic_nominal_conditions(context, block_memory, trials, members, count,
                                     IC_CONDITION_TOLERANCE, &found, &varies));
        if (varies || (count > 1 && 2 * found.parts.count > count)) {
            if (which != FIRST)
                return IC_FAIL(context, INFOCAP_ERROR_DATA,
                               "the outlier rule sd compares trials of one distance and width, but "
                               "few of those from %s on share theirs",
                               ic_trial_label(trials, members[0]).text);
            IC_TRY(mark_first(job, members, count));
            continue;
        }
        for (int64_t c = 0; c < found.parts.count; c++)
            IC_TRY((which == FIRST ? mark_first : mark_times)(job, ic_part_members(&found.parts, c),
                                                              ic_part_size(&found.parts, c)));
    }
    return INFOCAP_OK;
}

static bool is_spatial_outlier(const infocap_trials *trials, int64_t i, double widths) {
    double off = fabs(ic_trial_overshoot(trials, i));
    double covered = trials->distance[i] + ic_trial_overshoot(trials, i);
    const int32_t each = trials->dimensions;
    if (trials->end && !isnan(trials->end[i * each])) {
        const double *end = trials->end + i * each;
        covered = ic_axis_between(trials->start + i * each, end, each).length;
        if (trials->target_shape == INFOCAP_TARGET_ROUND)
            off = ic_axis_between(trials->target + i * each, end, each).length;
    } else if (trials->covered && !isnan(trials->covered[i])) {
        covered = trials->covered[i];
    }
    return off > widths * trials->width[i] || covered < trials->distance[i] / 2;
}

static infocap_status mark_spatial(const screen *job) {
    if (!job->trials->end && !job->trials->overshoot)
        return IC_FAIL(job->context, INFOCAP_ERROR_DATA,
                       "the outlier rule spatial needs end points or overshoots, and these trials "
                       "have neither");
    IC_FOR (job->context, i, job->trials->count, 1)
        if (job->verdicts[i] == KEPT && is_spatial_outlier(job->trials, i, job->limits[SPATIAL]))
            job->verdicts[i] = SPATIAL;
    return INFOCAP_OK;
}

/* Digits with at most one point among them; NaN for anything else. */
static double plain_number(const char *text) {
    double digits = 0, scale = 0;
    for (; *text; text++) {
        if (*text == '.' && scale == 0) {
            scale = 1;
            continue;
        }
        if (*text < '0' || *text > '9')
            return NAN;
        digits = 10 * digits + (*text - '0');
        scale *= 10;
    }
    return digits / fmax(scale, 1);
}

static const struct {
    const char *name;
    double usual;
    const char *before, *after; /* its limit, in a notice */
} NAMED[RULES] = {
    [FIRST] = {"first", 1, "the first", "of each sequence"},
    [SPATIAL] = {"spatial", 2, "over", "widths from the target, or under half the distance"},
    [SLOW_OR_FAST] = {"sd", 3, "times over", "standard deviations from their condition's mean"}};

static infocap_status read_rule(screen *job, const char *text) {
    IC_REQUIRE(job->context, text, "an outlier rule is NULL");
    const size_t length = strcspn(text, "=");
    for (rule r = FIRST; r < RULES; r++) {
        if (strlen(NAMED[r].name) != length || strncmp(text, NAMED[r].name, length) != 0)
            continue;
        IC_REQUIRE(job->context, job->limits[r] == 0, "the outlier rule %s is given twice",
                   NAMED[r].name);
        const double limit = text[length] ? plain_number(text + length + 1) : NAMED[r].usual;
        IC_REQUIRE(job->context,
                   limit > 0 && isfinite(limit) && (r != FIRST || limit == floor(limit)),
                   "the outlier rule \"%s\" needs a positive %snumber, as in %s=%g", text,
                   r == FIRST ? "whole " : "", NAMED[r].name, NAMED[r].usual);
        job->limits[r] = limit;
        return INFOCAP_OK;
    }
    return IC_FAIL(
        job->context, INFOCAP_ERROR_ARGUMENT,
        "\"%s\" is no outlier rule; those are first, spatial and sd, or with a limit, as "
        "in sd=2.5",
        text);
}

/* Slips and timeouts are misses, and to drop them would flatter the error rate. */
static bool stays_as_miss(const screen *job, int64_t trial) {
    return job->verdicts[trial] > FIRST && !job->trials->success[trial];
}

static void forget_end(infocap_trials *trials, int64_t trial) {
    for (int32_t c = 0; trials->end && c < trials->dimensions; c++)
        trials->end[trial * trials->dimensions + c] = NAN;
    if (trials->overshoot)
        trials->overshoot[trial] = NAN;
    if (trials->covered)
        trials->covered[trial] = NAN;
}

void ic_put_outliers(infocap_report *report, const ic_outlier_counts *counts) {
    if (counts->count == 0) {
        ic_put_none(report, "outliers");
        return;
    }
    infocap_report *table = ic_put_table(report, "outliers", counts->count);
    IC_PUT_COLUMN(table, counts->items, rule);
    IC_PUT_COLUMN(table, counts->items, limit);
    IC_PUT_COLUMN(table, counts->items, trials);
    IC_PUT_COLUMN(table, counts->items, removed);
    IC_PUT_COLUMN(table, counts->items, misses_kept);
}

infocap_status infocap_trials_add_outliers(infocap_context *context, infocap_trials *trials,
                                           const char *name, double limit, int64_t before,
                                           int64_t removed, int64_t misses_kept) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, trials);
    IC_REQUIRE_POINTER(context, name);
    rule r = FIRST;
    while (r < RULES && strcmp(NAMED[r].name, name) != 0)
        r++;
    IC_REQUIRE(context, r < RULES, "\"%s\" is no outlier rule; those are first, spatial and sd",
               name);
    IC_REQUIRE(context, limit > 0 && isfinite(limit), "the limit must be positive, not %g", limit);
    IC_REQUIRE(context, misses_kept >= 0 && misses_kept <= removed && removed <= before,
               "a rule cannot remove %" PRId64 " of %" PRId64 " trials, with %" PRId64 " misses",
               removed, before, misses_kept);
    ic_outlier_count count = {NAMED[r].name, limit, before, removed, misses_kept};
    return ic_outliers_append(context, &trials->memory, &trials->outliers,
                              &(ic_outlier_counts){&count, 1, 1});
}

static infocap_status note_counts(const screen *job, infocap_trials *kept) {
    int64_t found[RULES] = {0}, misses[RULES] = {0};
    IC_FOR (job->context, i, job->trials->count, 1) {
        found[job->verdicts[i]]++;
        misses[job->verdicts[i]] += stays_as_miss(job, i);
    }
    for (rule r = FIRST; r < RULES; r++) {
        if (job->limits[r] == 0)
            continue;
        IC_TRY(infocap_trials_add_outliers(job->context, kept, NAMED[r].name, job->limits[r],
                                           job->trials->count, found[r], misses[r]));
        char rest[IC_MESSAGE_SIZE] = "";
        if (misses[r] > 0)
            ic_format(rest, sizeof rest,
                      "; misses among them, which stay in the error rate: %" PRId64, misses[r]);
        IC_TRY(ic_notice(job->context, &kept->memory, &kept->notices,
                         "the outlier rule %s (%s %g %s) left out %" PRId64 " of %" PRId64
                         " trials%s",
                         NAMED[r].name, NAMED[r].before, job->limits[r], NAMED[r].after, found[r],
                         job->trials->count, rest));
    }
    return INFOCAP_OK;
}

infocap_status infocap_trials_drop_outliers(infocap_context *context, const infocap_trials *trials,
                                            const char *const *rules, int64_t count,
                                            infocap_trials **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, trials);
    IC_REQUIRE(context, rules && count > 0, "no outlier rule is given: name first, spatial or sd");
    IC_SCRATCH(context, scratch);
    screen job = {.context = context,
                  .trials = trials,
                  .verdicts = IC_TRY_ARRAY(context, scratch, uint8_t, trials->count),
                  .times = IC_TRY_RAW(context, scratch, double, trials->count)};
    int64_t *listed = IC_TRY_RAW(context, scratch, int64_t, trials->count);
    for (int64_t r = 0; r < count; r++)
        IC_TRY(read_rule(&job, rules[r]));
    for (rule r = FIRST; r < RULES; r++)
        if (job.limits[r] > 0)
            IC_TRY(r == SPATIAL ? mark_spatial(&job) : mark_by_condition(&job, r));
    int64_t left = 0;
    IC_FOR (context, i, trials->count, 1)
        if (job.verdicts[i] == KEPT || stays_as_miss(&job, i))
            listed[left++] = i;
    if (left == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "the outlier rules leave no trial");
    IC_OWNED infocap_trials *kept = NULL;
    IC_TRY(ic_trials_select(context, trials, listed, left, &kept));
    IC_FOR (context, i, left, 1)
        if (job.verdicts[listed[i]] != KEPT)
            forget_end(kept, i);
    IC_TRY(note_counts(&job, kept));
    *out = IC_TAKE(kept);
    return INFOCAP_OK;
}
