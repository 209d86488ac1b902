/* A study's table, and what must be said about it. */
#include "study/run.h"
#include "throughput/uncertainty/settings.h"

enum {
    NAMED_SETS = 10
};

static const char *const COLUMNS[IC_SET_CHECKS] = {
    [IC_SET_TAKES] = "takes",       [IC_SET_SECONDS] = "seconds", [IC_SET_LEFT_OUT] = "left_out",
    [IC_SET_CHANNELS] = "channels", [IC_SET_BPS] = "bps",         [IC_SET_BITS] = "bits",
    [IC_SET_LOW] = "low",           [IC_SET_HIGH] = "high",       [IC_SET_P] = "p"};

static bool is_taken(const ic_study_run *run, const char *name) {
    bool taken =
        ic_find_name((ic_names){(const char *[]){"reason", "check", "notice", "control_bps"}, 4},
                     name) >= 0;
    for (int v = 0; v < IC_SET_CHECKS; v++)
        taken |= COLUMNS[v] && strcmp(name, COLUMNS[v]) == 0;
    for (int64_t g = 0; run->estimator && g < run->estimator->group_count; g++) {
        const char *group = run->estimator->groups[g].name;
        const char *rest = strncmp(name, group, strlen(group)) == 0 ? name + strlen(group) : "";
        taken |= strcmp(rest, "_bps") == 0 || strcmp(rest, "_bits") == 0;
    }
    return taken;
}

infocap_status ic_put_set_labels(infocap_context *context, infocap_report *table,
                                 const ic_study_run *run, const int64_t *sets) {
    IC_SCRATCH(context, scratch);
    const infocap_study *study = run->study;
    const int64_t rows = table ? infocap_report_rows(table) : 0;
    const char **texts = IC_TRY_ARRAY(context, scratch, const char *, rows);
    double *numbers = IC_TRY_ARRAY(context, scratch, double, rows);
    int64_t *wholes = IC_TRY_ARRAY(context, scratch, int64_t, rows);
    for (const ic_set_label *label = study->labels; label < study->labels + study->label_count;
         label++) {
        const char *name = IC_OR_RETURN(ic_text(
            context, scratch, "%s%s", is_taken(run, label->name) ? "label_" : "", label->name));
        bool is_whole = label->numbers != NULL;
        for (int64_t s = 0; is_whole && s < study->set_count; s++)
            is_whole =
                label->numbers[s] == floor(label->numbers[s]) && fabs(label->numbers[s]) < 1e18;
        IC_FOR (context, r, rows, 1) {
            const int64_t set = sets ? sets[r] : r;
            texts[r] = label->texts[set];
            numbers[r] = label->numbers ? label->numbers[set] : 0;
            wholes[r] = is_whole ? (int64_t)numbers[r] : 0;
        }
        if (is_whole)
            IC_PUT_ARRAY(table, name, wholes, rows);
        else if (label->numbers)
            IC_PUT_ARRAY(table, name, numbers, rows);
        else
            IC_PUT_ARRAY(table, name, texts, rows);
    }
    return INFOCAP_OK;
}

static infocap_status put_measures(infocap_context *context, infocap_report *table,
                                   const ic_study_run *run) {
    IC_SCRATCH(context, scratch);
    const infocap_study *study = run->study;
    int64_t *takes = IC_TRY_ARRAY(context, scratch, int64_t, study->set_count);
    for (int64_t s = 0; s < study->set_count; s++) {
        const double *values = run->outcomes[s].values;
        const double known = fmin(values[IC_SET_TAKES], values[IC_SET_GIVEN_TAKES]);
        takes[s] = !isnan(known)            ? (int64_t)known
                   : study->settings.cycles ? 0
                                            : ic_recording_count(study, s);
    }
    IC_PUT_ARRAY(table, COLUMNS[IC_SET_TAKES], takes, study->set_count);
    for (int v = IC_SET_SECONDS; v < IC_SET_CHECKS; v++)
        if (v != IC_SET_LEFT_OUT || study->settings.cycles)
            ic_put_set_values(table, COLUMNS[v], run, v);
    if (study->settings.movement)
        ic_put_set_values(table, "control_bps", run, IC_SET_CHECKS + 2 * IC_CHECK_OTHER_MOVEMENTS);
    for (int64_t i = 0; i < 2 * run->estimator->group_count; i++) {
        const char *name = IC_OR_RETURN(ic_text(
            context, scratch, "%s_%s", run->estimator->groups[i / 2].name, i % 2 ? "bits" : "bps"));
        ic_put_set_values(table, name, run, IC_SET_GROUPS + i);
    }
    return INFOCAP_OK;
}

/* What reading, preparing and measuring said of each set. */
static infocap_status put_set_notices(infocap_context *context, infocap_report *report,
                                      const ic_study_run *run) {
    IC_SCRATCH(context, scratch);
    ic_notices all = {0};
    int64_t *sets = NULL;
    int64_t capacity = 0;
    IC_FOR (context, s, run->study->set_count, 1024) {
        ic_names own;
        IC_TRY(ic_split_list(context, scratch, run->outcomes[s].notes, &own));
        IC_TRY(IC_RESERVE(context, scratch, sets, capacity, all.count + own.count));
        IC_TRY(IC_RESERVE(context, scratch, all.items, all.capacity, all.count + own.count));
        for (int64_t i = 0; i < own.count; i++) {
            sets[all.count] = s;
            all.items[all.count++] = own.items[i];
        }
    }
    infocap_report *table = ic_put_table(report, "set_notices", all.count);
    IC_TRY(ic_put_set_labels(context, table, run, sets));
    IC_PUT_ARRAY(table, "notice", all.items, all.count);
    return INFOCAP_OK;
}

static infocap_status note_failures(infocap_context *context, ic_study_run *run) {
    const infocap_study *study = run->study;
    int64_t failed = 0;
    for (int64_t s = 0; s < study->set_count; s++)
        if (*run->outcomes[s].reason && failed++ < NAMED_SETS)
            IC_TRY(ic_notice(context, run->arena, &run->notices, "no result for %s: %s",
                             ic_set_name(study, s).text, run->outcomes[s].reason));
    if (failed == study->set_count || !run->plan.channels)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "no set could be measured; in %s: %s",
                       ic_set_name(study, 0).text, run->outcomes->reason);
    if (failed <= NAMED_SETS)
        return INFOCAP_OK;
    return ic_notice(context, run->arena, &run->notices,
                     "no result for %" PRId64 " more set%s: the table has the reasons",
                     IC_PLURAL(failed - NAMED_SETS));
}

/* What makes sets differ in other ways than their movement. */
static infocap_status note_differences(infocap_context *context, ic_study_run *run) {
    const infocap_study *study = run->study;
    int64_t shortened = 0;
    int64_t first = 0;
    int64_t narrowest = 0;
    double fewest = INFINITY;
    double most = 0;
    for (int64_t s = 0; s < study->set_count; s++) {
        const double *values = run->outcomes[s].values;
        if (values[IC_SET_TAKES] < values[IC_SET_GIVEN_TAKES] && shortened++ == 0)
            first = s;
        narrowest = values[IC_SET_CHANNELS] < fewest ? s : narrowest;
        fewest = fmin(fewest, values[IC_SET_CHANNELS]);
        most = fmax(most, values[IC_SET_CHANNELS]);
    }
    if (shortened > 0)
        IC_TRY(ic_notice(context, run->arena, &run->notices,
                         "takes were left out of %" PRId64
                         " set%s, first of %s: the sets' notices say why",
                         IC_PLURAL(shortened), ic_set_name(study, first).text));
    if (fewest < most)
        IC_TRY(
            ic_notice(context, run->arena, &run->notices,
                      "from %g channels (%s) to %g move in all takes of a set, and one that is "
                      "still gives no bits: if a sensor failed, leave it out of all sets ({drop})",
                      fewest, ic_set_name(study, narrowest).text, most));
    return INFOCAP_OK;
}

static void put_settings(infocap_report *report, const ic_study_run *run) {
    const infocap_study_settings *own = &run->study->settings;
    infocap_report *settings = ic_put_record(report, "settings");
    IC_PUT_ARRAY(settings, "by", own->by.items, own->by.count);
    IC_PUT_ARRAY(settings, "take", own->take.items, own->take.count);
    IC_PUT_ARRAY(settings, "points", own->points.items, own->points.count);
    ic_put_text(settings, "pattern", own->pattern);
    ic_put_preparation(settings, own);
    if (!run->estimator)
        return;
    ic_put_estimator(settings, run->estimator);
    ic_put_aligner(ic_put_record(settings, "alignment"), ic_aligner_or_default(run->aligner));
    infocap_report *groups = ic_put_record(settings, "groups");
    for (int64_t g = 0; g < run->estimator->group_count; g++) {
        const ic_channel_group *group = &run->estimator->groups[g];
        IC_PUT_ARRAY(groups, group->name, group->patterns, group->pattern_count);
    }
    const infocap_uncertainty_settings *uncertainty = ic_uncertainty_or_default(run->uncertainty);
    ic_put_number(settings, "level", uncertainty->level);
    if (uncertainty->test) {
        ic_put_integer(settings, "surrogates", uncertainty->surrogates);
        ic_put_integer(settings, "seed", uncertainty->seed);
    }
    if (own->checks) {
        ic_put_number(settings, "check_lowpass", ic_check_cutoff(run));
        ic_put_text(settings, "movement", own->movement);
    }
}

infocap_status ic_report_run(infocap_context *context, ic_study_run *run, infocap_report **out) {
    IC_TRY(note_failures(context, run));
    IC_TRY(note_differences(context, run));
    ic_names channels;
    IC_TRY(ic_split_list(context, run->arena, run->plan.channels, &channels));
    IC_OWNED infocap_report *report = ic_report_start(context);
    if (run->estimator)
        ic_put_text(report, "estimator", ic_estimator_type_of(run->estimator)->name);
    ic_put_number(report, "rate", run->plan.rate);
    IC_PUT_ARRAY(report, "channel_names", channels.items, channels.count);
    infocap_report *table = ic_put_table(report, "sets", run->study->set_count);
    IC_TRY(ic_put_set_labels(context, table, run, NULL));
    if (run->estimator)
        IC_TRY(put_measures(context, table, run));
    ic_put_vector(table, "reason", INFOCAP_REPORT_TEXT, &run->outcomes->reason,
                  run->study->set_count, sizeof *run->outcomes);
    IC_TRY(ic_put_checks(context, report, run));
    IC_TRY(put_set_notices(context, report, run));
    ic_put_notices(report, &run->notices);
    put_settings(report, run);
    return ic_report_finish(IC_TAKE(report), out);
}
