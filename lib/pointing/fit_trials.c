/* A fit from trials, through their cells. */
#include "pointing/grouping.h"
#include "pointing/person_fits.h"

static infocap_status write_single_trials(infocap_context *context, const ic_cells *cells,
                                          ic_point *points) {
    const infocap_trials *log = cells->log;
    const int64_t *trial = cells->grouped;
    for (const ic_trial_cell *cell = cells->items; cell < cells->items + cells->count; cell++) {
        IC_FOR (context, i, cell->trials, 1)
            if (cell->used && log->success[trial[i]])
                *points++ = (ic_point){log->distance[trial[i]], log->width[trial[i]],
                                       log->time[trial[i]], 1, 1};
        trial += cell->trials;
    }
    return INFOCAP_OK;
}

static infocap_status write_summaries(infocap_context *context, const ic_cells *cells,
                                      const ic_fit_options *options, ic_point *points,
                                      double *times) {
    for (const ic_trial_cell *cell = cells->items; cell < cells->items + cells->count; cell++) {
        if (!cell->used)
            continue;
        const double time = options->summary == INFOCAP_SUMMARY_MEAN ? cell->mean : cell->median;
        *points++ = (ic_point){cell->distance, cell->width, time,
                               options->weighted ? (double)cell->hits : 1, cell->hits};
        IC_TRY(ic_copy_values(context, times, cells->times + cell->first, cell->hits));
        times += cell->hits;
    }
    return INFOCAP_OK;
}

infocap_status ic_fit_cells(infocap_context *context, const ic_cells *cells,
                            const ic_fit_options *options, infocap_fit **out) {
    const bool single = options->summary == INFOCAP_SUMMARY_SINGLE;
    int64_t count = 0;
    for (int64_t c = 0; c < cells->count; c++)
        if (cells->items[c].used)
            count += single ? cells->items[c].hits : 1;
    IC_SCRATCH(context, scratch);
    double *times = IC_TRY_RAW(context, scratch, double, single ? 0 : cells->hits);
    IC_OWNED infocap_fit *fit = NULL;
    IC_TRY(ic_fit_start(context, options, count, &fit));
    fit->options.weighted &= !single;
    if (single)
        IC_TRY(write_single_trials(context, cells, fit->points));
    else
        IC_TRY(write_summaries(context, cells, options, fit->points, times));
    IC_TRY(ic_fit_solve(context, fit));
    IC_TRY(ic_fit_bootstrap(context, fit, times));
    *out = IC_TAKE(fit);
    return INFOCAP_OK;
}

infocap_status infocap_fit_trials(infocap_context *context, const infocap_trials *trials,
                                  const infocap_fit_settings *settings, infocap_fit **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, trials);
    settings = ic_fit_settings_or_default(settings);
    IC_REQUIRE(context, settings->by_count == 0,
               "a single fit takes all trials as one set; an analysis gives one for each %s",
               settings->by[0]);
    IC_REQUIRE(context, !settings->contrasts.asked,
               "a single fit has no conditions to compare; an analysis does");
    ic_factors varying;
    ic_factors_beside(trials, &(ic_factors){0}, &varying);
    if (varying.count > 0 && !settings->by)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "the trials differ in %s, which a single fit would pool: a pointing "
                       "analysis fits each set, or {by[]} asks for one fit to them all",
                       ic_varying_names(&varying).text);
    IC_TRY(ic_check_seed(context, settings));
    const ic_fit_options options = ic_options_for(settings, trials);
    IC_TRY(ic_check_conventions(context, &options, trials));
    IC_SCRATCH(context, scratch);
    ic_cells cells;
    IC_TRY(ic_cells_new(context, scratch, trials, NULL, trials->count, options.tolerance, &cells));
    IC_OWNED infocap_fit *fit = NULL;
    IC_TRY(ic_fit_cells(context, &cells, &options, &fit));
    IC_TRY(ic_require_fit(context, fit));
    IC_TRY(
        ic_fit_people(context, &fit->memory, trials, NULL, trials->count, &options, &fit->people));
    IC_TRY(ic_note_merged(context, &fit->memory, &fit->notices, trials, &(ic_factors){0},
                          "the fit pools its trials"));
    *out = IC_TAKE(fit);
    return INFOCAP_OK;
}
