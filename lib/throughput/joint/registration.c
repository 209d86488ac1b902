#include "throughput/joint/registration.h"

#include "throughput/joint/search.h"

enum {
    ROUNDS = 12
};

/* A step of refinement mends errors of about a step. */
infocap_status ic_settle(infocap_context *context, const ic_ensemble *set, double error,
                         ic_registration *found) {
    const double usual = ic_usual_step(set->rate);
    if (error > 1.5 * usual)
        IC_TRY(ic_refine_warps(context, set, fmin(error, ic_knot_spacing(&found->warps) / 2.5),
                               ROUNDS, &found->warps, &found->fit));
    found->step = 1.5 * error < usual ? error : usual;
    return ic_refine_warps(context, set, found->step, ROUNDS, &found->warps, &found->fit);
}

infocap_status ic_register(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                           ic_registration *found) {
    double step = 0;
    IC_TRY(ic_search_coarsely(context, arena, set, &found->reference, &step, &found->warps));
    return ic_settle(context, set, fmax(step, ic_usual_step(set->rate)), found);
}

infocap_status ic_refine_copy(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                              const ic_registration *from, double step, int rounds,
                              ic_registration *found) {
    *found = *from;
    IC_TRY(IC_DUPLICATE(context, arena, found->warps.controls, from->warps.controls,
                        from->warps.count * from->warps.size));
    found->step = step;
    return ic_refine_warps(context, set, step, rounds, &found->warps, &found->fit);
}

infocap_status ic_register_finely(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                  int64_t reference, ic_registration *found) {
    *found = (ic_registration){.reference = reference, .fine = true};
    IC_TRY(ic_search_finely(context, arena, set, reference, &found->warps));
    return found->warps.count ? ic_settle(context, set, (double)ic_fine_step(set->rate), found)
                              : INFOCAP_OK;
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
    return ic_settle(context, set, error, found);
}
