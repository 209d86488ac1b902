/* A fit to the cells of some trials. */
#include "pointing/cells.h"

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
