/* Splits trials into sets and analyses them on threads. */
#include "pointing/analysis.h"

#include "core/parallel.h"
#include "pointing/grouping.h"

typedef struct {
    const infocap_trials *trials;
    ic_factors factors;
    ic_partition parts;
    infocap_pointing *analysis;
    ic_measured_sequences *sequences;
} job;

/* The column of this name, if these trials all agree in it. */
static const ic_factor *shared_column(const infocap_trials *trials, const char *name,
                                      const int64_t *members, int64_t count) {
    const ic_factor *factor = ic_trials_group(trials, name);
    for (int64_t i = 1; factor && i < count; i++)
        if (factor->level[members[i]] != factor->level[members[0]])
            return NULL;
    return factor;
}

/* The paper takes the mean k of a control mode over subjects, sessions and gains. Any other column
 * that divides the sets, such as the device, makes modes of its own, unless it only gives each set
 * a name. */
static ic_trial_words mode_of(const job *work, const int64_t *members, int64_t count) {
    static const char *const within[] = {"mode", "person", "file", "session", "gain"};
    const ic_factor *mode = shared_column(work->trials, "mode", members, count);
    ic_factors conditions = {{mode}, mode != NULL};
    for (int64_t f = 0; f < work->factors.count; f++) {
        const ic_factor *factor = work->factors.items[f];
        bool divides = factor->levels > 1 && factor->levels < work->parts.count &&
                       ic_divides_sets(factor->name);
        for (int64_t w = 0; w < IC_COUNT(within); w++)
            divides &= strcmp(factor->name, within[w]) != 0;
        if (divides)
            conditions.items[conditions.count++] = factor;
    }
    if (conditions.count > (mode != NULL))
        return ic_group_label(&conditions, members[0]);
    ic_trial_words words;
    ic_format(words.text, sizeof words.text, "%s", mode ? ic_factor_label(mode, members[0]) : "");
    return words;
}

static infocap_status name_set(infocap_context *context, const job *work, const int64_t *members,
                               int64_t count, ic_trial_set *set) {
    const int64_t trial = members[0];
    const ic_factor *gain = shared_column(work->trials, "gain", members, count);
    set->gain = gain ? ic_factor_number(gain, trial) : NAN;
    set->mode =
        IC_OR_RETURN(ic_copy_text(context, &set->memory, mode_of(work, members, count).text));
    set->label = IC_OR_RETURN(
        ic_copy_text(context, &set->memory, ic_group_label(&work->factors, trial).text));
    set->group_count = work->factors.count;
    set->groups = IC_TRY_ARRAY(context, &set->memory, ic_set_group, set->group_count);
    for (int64_t f = 0; f < set->group_count; f++) {
        const ic_factor *factor = work->factors.items[f];
        ic_set_group *group = &set->groups[f];
        *group =
            (ic_set_group){work->analysis->settings.by[f], NULL, ic_factor_number(factor, trial)};
        if (factor->numbers)
            continue;
        group->label =
            IC_OR_RETURN(ic_copy_text(context, &set->memory, ic_factor_label(factor, trial)));
    }
    return INFOCAP_OK;
}

static infocap_status find_people(infocap_context *context, const ic_cells *cells,
                                  const int64_t *members, const ic_fit_options *options,
                                  ic_trial_set *set) {
    if (!ic_trials_group(cells->log, "person"))
        return INFOCAP_OK;
    if (shared_column(cells->log, "person", members, cells->trials)) {
        ic_person_fit person = ic_person_fit_of(cells, set->fit, options->dwell);
        person.first_trial = members[0];
        set->people =
            (ic_person_fits){IC_TRY_COPY(context, &set->memory, ic_person_fit, &person, 1), 1};
        return INFOCAP_OK;
    }
    IC_TRY(ic_fit_people(context, &set->memory, cells->log, members, cells->trials, options,
                         &set->people));
    if (set->fit)
        set->fit->people = set->people;
    return INFOCAP_OK;
}

static infocap_status analyze_set(infocap_context *context, int64_t index, const job *work) {
    const infocap_fit_settings *settings = &work->analysis->settings;
    const int64_t *members = ic_part_members(&work->parts, index);
    const int64_t count = ic_part_size(&work->parts, index);
    ic_trial_set *set = work->analysis->sets[index] = IC_TRY_HANDLE(context, ic_trial_set);
    IC_TRY(name_set(context, work, members, count, set));
    IC_SCRATCH(context, scratch);
    ic_cells cells;
    IC_TRY(ic_cells_new(context, scratch, work->trials, members, count, settings->options.tolerance,
                        &cells));
    IC_TRY(ic_screen(context, settings, &cells, set));
    IC_TRY(find_people(context, &cells, members, &settings->options, set));
    if (settings->qq_points > 0)
        IC_TRY(ic_time_shapes_new(context, &set->memory, &cells, settings->options.dwell,
                                  settings->qq_points, &set->shapes));
    return INFOCAP_OK;
}

/* The ISO sequences are the longest task, so they go first. */
static infocap_status run_task(infocap_context *context, int64_t index, void *shared) {
    job *work = shared;
    if (index > 0)
        return analyze_set(context, index - 1, work);
    return ic_measure_sequences(context, work->trials, &work->analysis->settings, &work->sequences);
}

static infocap_status start_analysis(infocap_context *context, const job *work,
                                     const infocap_fit_settings *settings) {
    infocap_pointing *analysis = work->analysis;
    const char *names[IC_MAX_GROUP_COLUMNS + 1];
    for (int64_t f = 0; f < work->factors.count; f++)
        names[f] = work->factors.items[f]->name;
    analysis->settings = *settings;
    analysis->settings.memory = (ic_arena){0};
    analysis->settings.contrasts = (ic_contrast_request){0};
    analysis->settings.options = ic_options_for(settings, work->trials);
    analysis->settings.by_count = work->factors.count;
    analysis->settings.by =
        IC_OR_RETURN(ic_copy_texts(context, &analysis->memory, names, work->factors.count));
    analysis->count = work->parts.count;
    analysis->sets = IC_TRY_ARRAY(context, &analysis->memory, ic_trial_set *, analysis->count);
    IC_TRY(
        ic_notices_append(context, &analysis->memory, &analysis->notices, &work->trials->notices));
    IC_TRY(ic_outliers_append(context, &analysis->memory, &analysis->outliers,
                              &work->trials->outliers));
    IC_TRY(ic_note_merged(context, &analysis->memory, &analysis->notices, work->trials,
                          &work->factors, "each set pools its trials"));
    if (work->trials->has_success)
        return INFOCAP_OK;
    return ic_notice(context, &analysis->memory, &analysis->notices,
                     "no outcomes were recorded, so every trial counts as a hit and no set is "
                     "screened for its success rate");
}

infocap_status infocap_pointing_analyze(infocap_context *context, const infocap_trials *trials,
                                        const infocap_fit_settings *settings,
                                        infocap_pointing **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, trials);
    settings = ic_fit_settings_or_default(settings);
    IC_TRY(ic_check_seed(context, settings));
    const ic_fit_options options = ic_options_for(settings, trials);
    IC_TRY(ic_check_conventions(context, &options, trials));
    IC_OWNED infocap_pointing *analysis = IC_TRY_HANDLE(context, infocap_pointing);
    IC_SCRATCH(context, scratch);
    job work = {.trials = trials, .analysis = analysis};
    IC_TRY(ic_choose_factors(context, trials, settings->by, settings->by_count, &work.factors));
    IC_TRY(ic_group_trials(context, scratch, trials, &work.factors, &work.parts));
    IC_TRY(start_analysis(context, &work, settings));
    const infocap_status status = ic_parallel_for(context, analysis->count + 1, run_task, &work);
    IC_OWNED ic_measured_sequences *sequences = work.sequences;
    for (int64_t s = 0; s < analysis->count; s++)
        if (analysis->sets[s])
            ic_handle_adopt(&analysis->memory, analysis->sets[s]);
    IC_TRY(status);
    IC_TRY(ic_analyze_people(context, trials, &work.factors, settings, sequences, analysis));
    *out = IC_TAKE(analysis);
    return INFOCAP_OK;
}

void infocap_pointing_free(infocap_pointing *analysis) {
    ic_handle_free(analysis);
}

int64_t infocap_pointing_sets(const infocap_pointing *analysis) {
    return analysis ? analysis->count : 0;
}

int32_t infocap_pointing_passed(const infocap_pointing *analysis, int64_t set) {
    return analysis && set >= 0 && set < analysis->count && analysis->sets[set]->failure_count == 0;
}

const infocap_fit *infocap_pointing_fit(const infocap_pointing *analysis, int64_t set) {
    return analysis && set >= 0 && set < analysis->count ? analysis->sets[set]->fit : NULL;
}
