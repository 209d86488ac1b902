/* One set's row, and its checks. */
#include "study/run.h"

#include <infocap/prepare.h>

/* Nearly all voluntary movement lies below this. */
static const double CHECK_HZ = 10;

infocap_status ic_keep_reason(infocap_context *context, ic_arena *arena, infocap_status status,
                              const char **reason) {
    if (status == INFOCAP_OK || status == INFOCAP_ERROR_MEMORY || status == INFOCAP_ERROR_CANCELLED)
        return status;
    *reason = IC_OR_RETURN(ic_copy_text(context, arena, context->message));
    ic_begin(context); /* clears the message */
    return INFOCAP_OK;
}

static double number_at(const infocap_report *report, const char *path, int64_t index) {
    return infocap_report_number(infocap_report_find(report, path), index);
}

static infocap_status summarize(infocap_context *context,
                                const infocap_uncertainty_settings *uncertainty,
                                const infocap_estimator *estimator, const infocap_aligner *aligner,
                                const ic_take_list *takes, infocap_repeats **out) {
    return infocap_repeats_measure(context, uncertainty, estimator, aligner,
                                   (const infocap_sequence *const *)takes->items, takes->count,
                                   out);
}

static infocap_status require_estimate(infocap_context *context, double bps) {
    if (isnan(bps))
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "the takes are too short to tell: record more of them");
    return INFOCAP_OK;
}

static infocap_status count_channels(infocap_context *context, const infocap_report *report,
                                     int64_t channels, double *count) {
    IC_SCRATCH(context, scratch);
    bool *unused = IC_TRY_ARRAY(context, scratch, bool, channels);
    const infocap_report *indices = infocap_report_find(report, "left_out.index");
    *count = (double)channels;
    IC_FOR (context, i, infocap_report_rows(indices), 1) {
        bool *mark = &unused[infocap_report_integers(indices)[i]];
        *count -= !*mark;
        *mark = true;
    }
    return INFOCAP_OK;
}

static infocap_status measure(infocap_context *context, const ic_study_run *run,
                              ic_take_list *takes, double *values) {
    values[IC_SET_GIVEN_TAKES] = (double)takes->count;
    values[IC_SET_LEFT_OUT] = takes->frames > 0 ? takes->frames_left_out / takes->frames : NAN;
    IC_OWNED infocap_repeats *repeats = NULL;
    IC_TRY(summarize(context, run->uncertainty, run->estimator, run->aligner, takes, &repeats));
    IC_OWNED infocap_report *report = NULL;
    IC_TRY(infocap_repeats_report(context, repeats, &report));
    static const char *const fields[IC_SET_CHECKS] = {[IC_SET_TAKES] = "used_takes",
                                                      [IC_SET_SECONDS] = "seconds",
                                                      [IC_SET_BPS] = "bps",
                                                      [IC_SET_BITS] = "bits",
                                                      [IC_SET_LOW] = "low",
                                                      [IC_SET_HIGH] = "high",
                                                      [IC_SET_P] = "p"};
    for (int v = 0; v < IC_SET_CHECKS; v++)
        values[v] = fields[v] ? number_at(report, fields[v], 0) : values[v];
    for (int64_t g = 0; g < run->estimator->group_count; g++) {
        values[IC_SET_GROUPS + 2 * g] = number_at(report, "groups.bps", g);
        values[IC_SET_GROUPS + 2 * g + 1] = number_at(report, "groups.bits", g);
    }
    if (!ic_is_joint(run->estimator)) {
        double seconds = 0;
        for (int64_t i = 0; i < takes->count; i++)
            seconds += (double)(takes->items[i]->frames - takes->items[i]->lead_in) /
                       takes->items[i]->rate;
        values[IC_SET_SECONDS] = seconds / (double)takes->count;
    }
    IC_TRY(count_channels(context, report, takes->items[0]->channels, &values[IC_SET_CHANNELS]));
    const infocap_report *notices = infocap_report_find(report, "notices");
    for (int64_t i = 0; i < infocap_report_rows(notices); i++)
        IC_TRY(ic_notice(context, takes->arena, &takes->notices, "%s",
                         infocap_report_text(notices, i)));
    return require_estimate(context, values[IC_SET_BPS]);
}

double ic_check_cutoff(const ic_study_run *run) {
    const double own = run->study->settings.lowpass;
    return fmin(fmin(CHECK_HZ, run->plan.rate / 4), own > 0 ? own / 2 : INFINITY);
}

/* One take from this set and from each that differs in the movement alone, up to its own number. */
static infocap_status other_movements(infocap_context *context, const ic_study_run *run,
                                      int64_t set, int64_t most, ic_take_list *mixed) {
    const infocap_study *study = run->study;
    const int64_t *family = ic_part_members(&study->families, study->family[set]);
    const int64_t size = ic_part_size(&study->families, study->family[set]);
    int64_t own = 0;
    while (family[own] != set)
        own++;
    for (int64_t i = 0; i < size && mixed->count < most; i++) {
        const int64_t other = family[(own + i) % size];
        if (!run->outcomes[other].survey.channels)
            continue;
        IC_TAKE_LIST(loaded, mixed->arena);
        IC_TRY(ic_load_recording(context, study,
                                 study->first[other] + own % ic_recording_count(study, other), NULL,
                                 &loaded));
        IC_TRY(ic_finish_takes(context, study, run->plan, &loaded));
        infocap_sequence **place = NULL;
        IC_TRY(ic_add_take(context, mixed, &place));
        *place = IC_TAKE(loaded.items[loaded.count / 2]);
    }
    if (mixed->count < 2)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "no other set differs in %s alone",
                       study->settings.movement);
    return INFOCAP_OK;
}

static infocap_status change_takes(infocap_context *context, const ic_study_run *run,
                                   ic_check check, const ic_take_list *takes,
                                   ic_take_list *changed) {
    IC_STAGE(context, 0, 0);
    const bool is_half = check == IC_CHECK_ODD_TAKES || check == IC_CHECK_EVEN_TAKES;
    for (int64_t i = check == IC_CHECK_EVEN_TAKES; i < takes->count; i += 1 + is_half) {
        const infocap_sequence *take = takes->items[i];
        infocap_sequence **place = NULL;
        IC_TRY(ic_add_take(context, changed, &place));
        if (is_half)
            IC_TRY(ic_sequence_copy(context, take, NULL, take->channels, place));
        else if (check == IC_CHECK_HALF_RATE)
            IC_TRY(infocap_sequence_resample(context, take, run->plan.rate / 2, 0, place));
        else
            IC_TRY(infocap_sequence_lowpass(context, take, ic_check_cutoff(run), 2, place));
    }
    return INFOCAP_OK;
}

static infocap_status run_check(infocap_context *context, const ic_study_run *run, int64_t set,
                                ic_check check, const ic_take_list *takes, double *values) {
    IC_SCRATCH(context, scratch);
    IC_TAKE_LIST(changed, scratch);
    IC_TRY(check == IC_CHECK_OTHER_MOVEMENTS
               ? other_movements(context, run, set, takes->count, &changed)
               : change_takes(context, run, check, takes, &changed));
    const infocap_estimator plain = ic_estimator_settings(run->estimator);
    IC_OWNED infocap_repeats *repeats = NULL;
    IC_TRY(summarize(context, NULL, &plain, run->aligner, &changed, &repeats));
    values[0] = infocap_repeats_bps(repeats);
    values[1] = infocap_repeats_bits(repeats);
    return require_estimate(context, values[0]);
}

static infocap_status keep_notes(infocap_context *context, ic_arena *arena,
                                 const ic_take_list *takes, ic_outcome *outcome) {
    const ic_names notes = {takes->notices.items, takes->notices.count};
    const bool *marks = IC_TRY_ARRAY(context, takes->arena, bool, notes.count);
    outcome->notes = IC_OR_RETURN(ic_join_list(context, arena, notes, marks, false));
    return INFOCAP_OK;
}

infocap_status ic_measure_set(infocap_context *context, ic_arena *arena, const ic_study_run *run,
                              ic_plan plan, int64_t set, ic_take_list *takes, ic_outcome *outcome) {
    const infocap_study_settings *settings = &run->study->settings;
    const int checks = !settings->checks ? 0 : settings->movement ? IC_CHECKS : IC_CHECKS - 1;
    const double share = 1.0 / (1 + checks);
    outcome->is_measured = true;
    infocap_status status = ic_finish_takes(context, run->study, plan, takes);
    if (status == INFOCAP_OK) {
        IC_STAGE(context, 0, share);
        status = measure(context, run, takes, outcome->values);
    }
    IC_TRY(ic_keep_reason(context, arena, status, &outcome->reason));
    for (int check = 0; check < checks && status == INFOCAP_OK; check++) {
        IC_STAGE(context, share * (check + 1), share * (check + 2));
        double *values = &outcome->values[IC_SET_CHECKS + 2 * check];
        IC_TRY(ic_keep_reason(context, arena,
                              run_check(context, run, set, (ic_check)check, takes, values),
                              &outcome->check_reasons[check]));
    }
    return keep_notes(context, arena, takes, outcome);
}
