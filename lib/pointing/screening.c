/* The screening of Matlack, Chizeck and Moritz. */
#include "pointing/analysis.h"

/* `reason` is NULL if there was no memory for it. */
static infocap_status fail_set(ic_trial_set *set, const char *setting, double value,
                               const char *reason) {
    if (!reason)
        return INFOCAP_ERROR_MEMORY;
    set->failures[set->failure_count++] = (ic_failure){reason, setting, value};
    return INFOCAP_OK;
}

#define REASON(...) ic_text(context, &set->memory, __VA_ARGS__)

/* Where too few conditions have enough trials, all stay in, so that the set still gets its fit. */
static infocap_status screen_conditions(infocap_context *context, const ic_criteria *criteria,
                                        ic_cells *cells, ic_trial_set *set) {
    int64_t present = 0;
    int64_t full = 0;
    int64_t fewest = INT64_MAX;
    for (const ic_trial_cell *cell = cells->items; cell < cells->items + cells->count; cell++) {
        present += cell->hits > 0;
        full += cell->hits >= criteria->min_trials;
        if (cell->hits > 0)
            fewest = ic_min(fewest, cell->hits);
    }
    if (full >= criteria->min_conditions) {
        IC_FOR (context, c, cells->count, 1)
            cells->items[c].used = cells->items[c].hits >= criteria->min_trials;
        return INFOCAP_OK;
    }
    if (present < IC_LEAST_CONDITIONS)
        return INFOCAP_OK; /* the fit fails, and says why */
    if (present < criteria->min_conditions)
        IC_TRY(fail_set(set, "min_conditions", (double)present,
                        REASON("there are %" PRId64 " conditions, fewer than %" PRId64, present,
                               criteria->min_conditions)));
    if (full == present)
        return INFOCAP_OK;
    return fail_set(set, "min_trials", (double)fewest,
                    REASON("%" PRId64 " of the %" PRId64 " conditions have %" PRId64
                           " or more successful trials, and %" PRId64 " must",
                           full, present, criteria->min_trials,
                           ic_min(present, criteria->min_conditions)));
}

static infocap_status explain_drops(infocap_context *context, const ic_criteria *criteria,
                                    const ic_cells *cells, ic_trial_set *set) {
    const char *too_few =
        IC_OR_RETURN(REASON("fewer than %" PRId64 " successful trials", criteria->min_trials));
    set->cell_count = cells->count;
    set->cells = IC_TRY_COPY(context, &set->memory, ic_trial_cell, cells->items, cells->count);
    set->dropped = IC_TRY_ARRAY(context, &set->memory, const char *, cells->count);
    IC_FOR (context, c, cells->count, 1)
        set->dropped[c] = set->cells[c].used   ? ""
                          : set->cells[c].hits ? too_few
                                               : "no successful trial";
    return INFOCAP_OK;
}

/* Thresholds on offer are rounded down, to stay short and still admit the set. */
static infocap_status screen_success(infocap_context *context, const ic_criteria *criteria,
                                     ic_trial_set *set) {
    if (!(set->success_rate < criteria->min_success))
        return INFOCAP_OK;
    const int64_t percent = 100 * set->hits / set->trials;
    return fail_set(set, "min_success", (double)percent / 100,
                    REASON("%" PRId64 " of %" PRId64 " trials succeeded (%.4g%%), below %.4g%%",
                           set->hits, set->trials, 100 * set->success_rate,
                           100 * criteria->min_success));
}

static infocap_status screen_fit(infocap_context *context, const ic_criteria *criteria,
                                 ic_trial_set *set) {
    const double best = fmax(set->fit->models[INFOCAP_MODEL_SHANNON].adj_r2,
                             set->fit->models[INFOCAP_MODEL_SHANNON_WELFORD].adj_r2);
    if (best > criteria->min_r2)
        return INFOCAP_OK;
    if (isnan(best))
        return fail_set(set, NULL, NAN, "the time is the same in every condition");
    return fail_set(
        set, "min_r2", (ceil(100 * best - 1e-9) - 1) / 100,
        REASON("the better adjusted R2 of shannon and shannon_welford is %.4g, not above %g", best,
               criteria->min_r2));
}

infocap_status ic_screen(infocap_context *context, const infocap_fit_settings *settings,
                         ic_cells *cells, ic_trial_set *set) {
    const ic_criteria *criteria = &settings->criteria;
    set->trials = cells->trials;
    set->hits = cells->hits;
    set->success_rate = cells->log->has_success ? (double)set->hits / (double)set->trials : NAN;
    IC_TRY(screen_conditions(context, criteria, cells, set));
    IC_TRY(explain_drops(context, criteria, cells, set));
    IC_TRY(screen_success(context, criteria, set));

    IC_OWNED infocap_fit *fit = NULL;
    IC_TRY(ic_fit_cells(context, cells, &settings->options, &fit));
    if (fit->no_fit)
        return fail_set(set, NULL, NAN, REASON(IC_NO_FIT(fit)));
    set->fit = IC_TAKE(fit);
    ic_handle_adopt(&set->memory, set->fit);
    return screen_fit(context, criteria, set);
}
