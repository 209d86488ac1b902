/* One rate and one list of channels for all sets. */
#include "stats/sample.h"
#include "study/run.h"

/* Lists each set's channels, and then the same with those that only some of its takes have. */
static infocap_status split_lists(infocap_context *context, ic_arena *arena,
                                  const ic_study_run *run, ic_names **out) {
    const int64_t sets = run->study->set_count;
    ic_names *lists = *out = IC_TRY_ARRAY(context, arena, ic_names, 2 * sets);
    IC_FOR (context, s, sets, 1024) {
        const ic_survey *survey = &run->outcomes[s].survey;
        if (!survey->channels)
            continue;
        IC_TRY(ic_split_list(context, arena, survey->channels, &lists[s]));
        const char *both =
            IC_OR_RETURN(ic_text(context, arena, "%.*s%s", (int)strlen(survey->channels) - 1,
                                 survey->channels, survey->lacking));
        IC_TRY(ic_split_list(context, arena, both, &lists[sets + s]));
    }
    return INFOCAP_OK;
}

static void forget_measures(const ic_study_run *run, ic_outcome *outcome, const char *reason) {
    for (int64_t v = 0; v < ic_value_count(run); v++)
        outcome->values[v] = NAN;
    outcome->is_measured = false;
    outcome->reason = reason;
    outcome->notes = "";
}

/* A set that lacks half of the usual channels fails, or it would take them from all the others. */
static infocap_status fail_odd_sets(infocap_context *context, ic_study_run *run, int64_t surveyed) {
    IC_SCRATCH(context, scratch);
    ic_names *lists = NULL;
    ic_name_tally tally;
    IC_TRY(split_lists(context, scratch, run, &lists));
    IC_TRY(ic_tally_names(context, scratch, lists, run->study->set_count, &tally));
    int64_t usual = 0;
    for (int64_t n = 0; n < tally.names.count; n++)
        usual += 2 * tally.counts[n] > surveyed;
    const int32_t *number = tally.numbers;
    for (int64_t s = 0; usual > 0 && s < run->study->set_count; number += lists[s++].count) {
        ic_outcome *outcome = &run->outcomes[s];
        int64_t own = 0;
        for (int64_t c = 0; c < lists[s].count; c++)
            own += 2 * tally.counts[number[c]] > surveyed;
        if (!outcome->survey.channels || 2 * own > usual)
            continue;
        forget_measures(run, outcome,
                        ic_text(context, run->arena,
                                "the set has only %" PRId64 " of the %" PRId64
                                " channels that most sets have: see %s",
                                own, usual, outcome->survey.narrowest));
        outcome->survey.channels = NULL;
        if (!outcome->reason)
            return INFOCAP_ERROR_MEMORY;
    }
    return INFOCAP_OK;
}

static int64_t count_surveyed(const ic_study_run *run) {
    int64_t count = 0;
    for (int64_t s = 0; s < run->study->set_count; s++)
        count += run->outcomes[s].survey.channels != NULL;
    return count;
}

static infocap_status choose_channels(infocap_context *context, ic_study_run *run) {
    IC_SCRATCH(context, scratch);
    const int64_t sets = run->study->set_count;
    const int64_t surveyed = count_surveyed(run);
    ic_names *lists = NULL;
    ic_name_tally all;
    IC_TRY(split_lists(context, scratch, run, &lists));
    IC_TRY(ic_tally_names(context, scratch, lists, 2 * sets, &all));
    int64_t *sets_with = IC_TRY_ARRAY(context, scratch, int64_t, all.names.count);
    for (int64_t s = 0, at = 0; s < sets; s++)
        for (int64_t c = 0; c < lists[s].count; c++)
            sets_with[all.numbers[at++]]++;
    bool *shared = IC_TRY_ARRAY(context, scratch, bool, all.names.count);
    int64_t dropped = 0;
    ic_label names = {""};
    for (int64_t n = 0; n < all.names.count; n++) {
        shared[n] = sets_with[n] == surveyed;
        if (!shared[n] && dropped++ < 20)
            ic_add_item(&names, all.names.items[n], "");
    }
    int64_t fewest = -1;
    int64_t most = -1;
    for (int64_t s = 0; s < sets; s++)
        if (lists[s].count > 0) {
            fewest = fewest < 0 || lists[s].count < lists[fewest].count ? s : fewest;
            most = most < 0 || lists[s].count >= lists[most].count ? s : most;
        }
    const char *example = run->outcomes[fewest].survey.narrowest;
    if (dropped == all.names.count)
        return IC_FAIL(context, INFOCAP_ERROR_MISMATCH,
                       "no channel is in all sets: %s has %" PRId64 " and %s has %" PRId64
                       "; give them the same names ({rename}), or make a study of each kind",
                       example, lists[fewest].count, run->outcomes[most].survey.narrowest,
                       lists[most].count);
    run->plan.channels = IC_OR_RETURN(ic_join_list(context, run->arena, all.names, shared, true));
    if (dropped == 0)
        return INFOCAP_OK;
    return ic_notice(
        context, run->arena, &run->notices,
        "left out of every set %" PRId64 " channel%s that some takes, such as %s, lack%s: %s%s",
        IC_PLURAL(dropped), example, run->study->settings.drop_gaps ? " or have gaps in" : "",
        names.text, dropped > 20 ? " and more" : "");
}

static double two_digits(double value) {
    const double scale = pow(10, floor(log10(value)) - 1);
    return scale < 1 ? round(value * round(1 / scale)) / round(1 / scale)
                     : round(value / scale) * scale;
}

static infocap_status choose_rate(infocap_context *context, ic_study_run *run) {
    IC_SCRATCH(context, scratch);
    const infocap_study *study = run->study;
    double *medians = IC_TRY_ARRAY(context, scratch, double, study->set_count);
    int64_t count = 0;
    int64_t slowest = 0;
    ic_survey all = {.lowest = INFINITY};
    for (int64_t s = 0; s < study->set_count; s++) {
        const ic_survey *own = &run->outcomes[s].survey;
        if (!own->channels)
            continue;
        medians[count++] = own->median;
        slowest = own->lowest < all.lowest ? s : slowest;
        all.lowest = fmin(all.lowest, own->lowest);
        all.highest = fmax(all.highest, own->highest);
        all.irregular += own->irregular;
    }
    const double given = study->settings.resample;
    run->plan.rate = given > 0           ? given
                     : all.irregular > 0 ? two_digits(ic_median(medians, count))
                                         : all.lowest;
    if (all.irregular > 0 && !study->settings.has_bridge)
        IC_TRY(ic_notice(context, run->arena, &run->notices,
                         "in irregular times, rests of up to 1 s are interpolated ({bridge "
                         "SECONDS} sets this)"));
    if (given > 0 || (all.irregular == 0 && ic_rates_agree(all.lowest, all.highest)))
        return INFOCAP_OK;
    if (all.irregular > 0)
        return ic_notice(context, run->arena, &run->notices,
                         "the times are irregular, at %.3g to %.3g frames/s: all takes are "
                         "resampled to their median rate, %g frames/s ({resample HZ} sets another)",
                         all.lowest, all.highest, run->plan.rate);
    return ic_notice(context, run->arena, &run->notices,
                     "the rates differ, up to %g frames/s: all takes are resampled to the lowest, "
                     "the %g frames/s of %s ({resample HZ} sets another)",
                     all.highest, all.lowest, ic_set_name(study, slowest).text);
}

static infocap_status refuse_idle_rules(infocap_context *context, const ic_study_run *run) {
    const infocap_study_settings *settings = &run->study->settings;
    const ic_names lists[] = {settings->old_names, settings->keep, settings->drop};
    static const char *const verbs[] = {"rename", "keep", "drop"};
    for (int64_t l = 0, rule = 0; l < IC_COUNT(lists); l++)
        for (int64_t i = 0; i < lists[l].count; i++, rule++) {
            bool applies =
                l == 2 && ic_find_name(run->study->dropped_columns, lists[l].items[i]) >= 0;
            for (int64_t s = 0; s < run->study->set_count && !applies; s++) {
                const char *applied = run->outcomes[s].survey.applied;
                applies = applied && (int64_t)strlen(applied) > rule && applied[rule] == '1';
            }
            IC_REQUIRE(context, applies, "no recording has a channel \"%s\" to %s",
                       lists[l].items[i], verbs[l]);
        }
    return INFOCAP_OK;
}

infocap_status ic_settle_plan(infocap_context *context, ic_study_run *run) {
    if (count_surveyed(run) == 0)
        return INFOCAP_OK;
    IC_TRY(refuse_idle_rules(context, run));
    IC_TRY(fail_odd_sets(context, run, count_surveyed(run)));
    IC_TRY(choose_channels(context, run));
    IC_TRY(choose_rate(context, run));
    for (int64_t s = 0; s < run->study->set_count; s++) {
        ic_outcome *outcome = &run->outcomes[s];
        if (outcome->survey.channels && !outcome->follows_plan &&
            !ic_survey_fits(&run->study->settings, &outcome->survey, run->plan))
            forget_measures(run, outcome, "");
    }
    return INFOCAP_OK;
}
