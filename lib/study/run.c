#include "study/run.h"

#include "core/parallel.h"
#include "core/sort.h"
#include "platform/platform.h"
#include "throughput/uncertainty/settings.h"

/* The share of the time that a survey takes, if it measures nothing. */
static const double SURVEY_SHARE = 0.05;

infocap_status ic_open_run(infocap_context *context, ic_study_run *run) {
    IC_TRY(ic_check_test_options(context, run->uncertainty));
    IC_TRY(ic_check_aligner_serves(context, run->aligner, run->estimator));
    const int64_t groups = run->estimator ? run->estimator->group_count : 0;
    for (int64_t g = 0; run->study->settings.movement && g < groups; g++)
        IC_REQUIRE(context, strcmp(run->estimator->groups[g].name, "control") != 0,
                   "with {movement}, no group of channels can be called \"control\"");
    const int64_t sets = run->study->set_count;
    const int64_t width = ic_value_count(run);
    run->outcomes = IC_TRY_ARRAY(context, run->arena, ic_outcome, sets);
    double *values = IC_TRY_RAW(context, run->arena, double, (sets * width));
    IC_FOR (context, s, sets, 8) {
        run->outcomes[s] = (ic_outcome){.values = values + s * width, .reason = "", .notes = ""};
        for (int check = 0; check < IC_CHECKS; check++)
            run->outcomes[s].check_reasons[check] = "";
    }
    IC_TRY(ic_notices_append(context, run->arena, &run->notices, &run->study->notices));
    return ic_fill_values(context, values, NAN, sets * width);
}

typedef struct {
    int64_t set, size;
} due_set;

typedef struct {
    ic_study_run *run;
    due_set *sets;
    ic_arena **arenas; /* a handle for each task, since threads cannot share an arena */
    ic_plan guess;
    atomic_bool guess_failed;
} round_job;

static infocap_status survey_set(infocap_context *context, ic_arena *arena,
                                 const infocap_study *study, int64_t set, ic_take_list *takes,
                                 ic_survey *survey) {
    if (ic_recording_count(study, set) == 1 && !study->settings.cycles)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "the set has only one take (%s): it needs two or more, which {take} tells "
                       "apart, or a recording to cut ({cycles!})",
                       study->recordings[study->first[set]].name);
    const int64_t rules = ic_rule_count(&study->settings);
    char *applied = IC_TRY_ARRAY(context, arena, char, rules + 1);
    survey->applied = memset(applied, '-', (size_t)rules);
    IC_TRY(ic_load_set(context, study, set, applied, takes));
    return ic_survey_takes(context, arena, &study->settings, takes, survey);
}

static infocap_status run_set(infocap_context *context, int64_t index, round_job *job) {
    const ic_study_run *run = job->run;
    const int64_t set = job->sets[index].set;
    ic_outcome *outcome = &run->outcomes[set];
    ic_arena *arena = job->arenas[index] = IC_TRY_HANDLE(context, ic_arena);
    IC_SCRATCH(context, scratch);
    IC_TAKE_LIST(takes, scratch);
    outcome->follows_plan = run->plan.channels != NULL;
    outcome->is_measured = outcome->follows_plan;
    const infocap_status status =
        outcome->follows_plan
            ? ic_load_set(context, run->study, set, NULL, &takes)
            : survey_set(context, arena, run->study, set, &takes, &outcome->survey);
    if (status != INFOCAP_OK)
        return ic_keep_reason(context, arena, status, &outcome->reason);
    if (outcome->follows_plan)
        return ic_measure_set(context, arena, run, run->plan, set, &takes, outcome);
    if (!job->guess.channels ||
        !ic_survey_fits(&run->study->settings, &outcome->survey, job->guess))
        atomic_store(&job->guess_failed, true);
    return atomic_load(&job->guess_failed)
               ? INFOCAP_OK
               : ic_measure_set(context, arena, run, job->guess, set, &takes, outcome);
}

static infocap_status run_task(infocap_context *context, int64_t index, void *shared) {
    context->steps_are_settings = true;
    const infocap_status status = run_set(context, index, shared);
    context->steps_are_settings = false;
    return status;
}

/* In rows or in bytes. */
static int64_t size_of(const infocap_study *study, int64_t set) {
    int64_t total = 0;
    for (int64_t r = study->first[set]; r < study->first[set + 1]; r++) {
        int64_t size = study->recordings[r].rows;
        const int descriptor = study->cells ? -1 : ic_input_open(study->recordings[r].name, &size);
        if (descriptor >= 0)
            ic_input_close(descriptor);
        total += size;
    }
    return total;
}

/* So that the threads end together. */
static int largest_first(const void *a, const void *b) {
    const due_set *x = a;
    const due_set *y = b;
    if (x->size != y->size)
        return x->size > y->size ? -1 : 1;
    return x->set < y->set ? -1 : 1;
}

static infocap_status run_round(infocap_context *context, ic_study_run *run, ic_plan guess) {
    IC_SCRATCH(context, scratch);
    const int64_t sets = run->study->set_count;
    round_job job = {run, IC_TRY_ARRAY(context, scratch, due_set, sets),
                     IC_TRY_ARRAY(context, scratch, ic_arena *, sets), guess, false};
    int64_t count = 0;
    IC_FOR (context, s, sets, IC_FOR_BATCH)
        if (ic_is_due(run, s))
            job.sets[count++] = (due_set){s, size_of(run->study, s)};
    IC_TRY(ic_sort_items(context, job.sets, count, sizeof *job.sets, largest_first));
    /* A few sets on many threads each get all of them. */
    const infocap_status status =
        (2 * count < ic_threads(context) ? ic_serial_for : ic_parallel_for)(context, count,
                                                                            run_task, &job);
    for (int64_t i = 0; i < count; i++)
        if (job.arenas[i])
            ic_handle_adopt(run->arena, job.arenas[i]);
    return status;
}

/* The plan that the first recording would make, if that can stand. */
static infocap_status guess_plan(infocap_context *context, const ic_study_run *run,
                                 ic_plan *guess) {
    const infocap_study *study = run->study;
    if (!run->estimator || study->settings.checks)
        return INFOCAP_OK;
    IC_SCRATCH(context, scratch);
    IC_TAKE_LIST(first, scratch);
    ic_survey survey = {0};
    infocap_status status = ic_load_recording(context, study, 0, NULL, &first);
    if (status == INFOCAP_OK)
        status = ic_survey_takes(context, run->arena, &study->settings, &first, &survey);
    const double given = study->settings.resample;
    if (status == INFOCAP_OK && (given > 0 || survey.irregular == 0))
        *guess = (ic_plan){given > 0 ? given : survey.lowest, survey.channels};
    const char *reason = NULL; /* which its set will give */
    return ic_keep_reason(context, scratch, status, &reason);
}

infocap_status ic_first_round(infocap_context *context, ic_study_run *run) {
    ic_plan guess = {0};
    IC_TRY(guess_plan(context, run, &guess));
    IC_STAGE(context, 0, guess.channels || !run->estimator ? 1 : SURVEY_SHARE);
    return run_round(context, run, guess);
}

infocap_status ic_second_round(infocap_context *context, ic_study_run *run) {
    IC_STAGE(context, fmax(context->fraction, SURVEY_SHARE), 1);
    return run->plan.channels ? run_round(context, run, run->plan) : INFOCAP_OK;
}

infocap_status infocap_study_measure(infocap_context *context, const infocap_study *study,
                                     const infocap_uncertainty_settings *uncertainty,
                                     const infocap_estimator *estimator,
                                     const infocap_aligner *aligner, infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, study);
    IC_SCRATCH(context, scratch);
    ic_study_run run = {study, uncertainty, ic_estimator_or_default(estimator), aligner,
                        .arena = scratch};
    IC_TRY(ic_open_run(context, &run));
    IC_TRY(ic_first_round(context, &run));
    IC_TRY(ic_settle_plan(context, &run));
    IC_TRY(ic_second_round(context, &run));
    return ic_report_run(context, &run, out);
}

infocap_status infocap_study_survey(infocap_context *context, infocap_study *study,
                                    infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, study);
    IC_REQUIRE(context, !study->settings.checks, "{checks!} is for a study that is measured");
    IC_SCRATCH(context, scratch);
    ic_study_run run = {study, .arena = scratch};
    IC_TRY(ic_open_run(context, &run));
    IC_TRY(ic_first_round(context, &run));
    IC_TRY(ic_settle_plan(context, &run));
    IC_OWNED infocap_report *report = NULL;
    IC_TRY(ic_report_run(context, &run, &report));
    study->plan = (ic_plan){run.plan.rate,
                            IC_OR_RETURN(ic_copy_text(context, &study->memory, run.plan.channels))};
    *out = IC_TAKE(report);
    return INFOCAP_OK;
}
