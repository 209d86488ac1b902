#include "throughput/joint/registration.h"

#include "throughput/joint/search.h"

/* A step of refinement mends errors of about a step. */
infocap_status ic_settle(infocap_context *context, const ic_ensemble *set, double error, int rounds,
                         ic_registration *found) {
    const double usual = ic_usual_step(set->rate);
    if (error > 1.5 * usual)
        IC_TRY(ic_refine_warps(context, set, fmin(error, ic_knot_spacing(&found->warps) / 2.5),
                               IC_ROUNDS, &found->warps, &found->fit));
    found->step = 1.5 * error < usual ? error : usual;
    return ic_refine_warps(context, set, found->step, rounds, &found->warps, &found->fit);
}

infocap_status ic_register(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                           ic_search search, ic_registration *found) {
    double error = (double)ic_fine_step(set->rate);
    found->search = search;
    if (search == IC_FINE_SEARCH) {
        IC_TRY(ic_search_finely(context, arena, set, found->reference, &found->warps));
    } else {
        IC_TRY(ic_search_coarsely(context, arena, set, search == IC_DETAILED_SEARCH,
                                  &found->reference, &error, &found->warps));
        error = fmax(error, ic_usual_step(set->rate));
    }
    /* Fine rounds cost four times as much. */
    const int rounds = search == IC_FINE_SEARCH ? IC_ROUNDS / 2 : IC_ROUNDS;
    return found->warps.count ? ic_settle(context, set, error, rounds, found) : INFOCAP_OK;
}

infocap_status ic_register_along(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                 ic_path path, ic_registration *found) {
    IC_SCRATCH(context, scratch);
    ic_trail trails[2] = {{0}, {.pairs = IC_TRY_RAW(context, scratch, double, 2 * path.count)}};
    IC_FOR (context, i, path.count, 1)
        if (i == 0 ||
            (path.steps[i].x > path.steps[i - 1].x && path.steps[i].y > path.steps[i - 1].y)) {
            trails[1].pairs[2 * trails[1].steps] = (double)path.steps[i].x;
            trails[1].pairs[2 * trails[1].steps++ + 1] = (double)path.steps[i].y;
        }
    if (trails[1].steps < IC_LEAST_FRAMES)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "the path advances in both takes on only %" PRId64
                       " frames, where at least %d are needed",
                       trails[1].steps, IC_LEAST_FRAMES);
    const double last = (double)(set->takes[0].frames - 1);
    trails[0] = (ic_trail){(double[]){0, 0, last, last}, 2, 0};
    const double error = ic_usual_step(set->rate);
    IC_TRY(ic_warps_along(context, arena, trails, 2, set->rate, 1, error, &found->warps));
    return ic_settle(context, set, error, IC_ROUNDS, found);
}
