/* First warps, from searches for where each take is most like one of them. The takes need not start
 * or end together. */
#ifndef IC_SEARCH_H
#define IC_SEARCH_H

#include "align/sketch.h"
#include "throughput/joint/warps.h"

/* Bodily movement is searched and steered at one rate, whatever it was recorded at. */
static inline double ic_usual_step(double rate) {
    return fmax(rate / 30, 1);
}

static inline int64_t ic_fine_step(double rate) {
    return ic_max(1, llround(rate / 120));
}

/* The step for sketches of takes of these lengths. */
int64_t ic_sketch_step(int64_t shortest, int64_t longest, double rate);

/* Warps along one trail for each take, all of which start from the same reference. */
infocap_status ic_warps_along(infocap_context *context, ic_arena *arena, const ic_trail *trails,
                              int64_t count, double rate, double step, double error,
                              ic_warps *warps);

/* Takes must overlap by this many frames. */
static inline double ic_least_overlap(const ic_signals *x, const ic_signals *y, double rate) {
    return fmin(4 * rate, (double)ic_min(x->frames, y->frames) / 2);
}

/* Follows tempo ratios from a half to two, and chooses the reference. A search in `detail`
 * heeds what the channels do apart from each other, and may leave the warps empty. */
infocap_status ic_search_coarsely(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                  bool detail, int64_t *reference, double *step, ic_warps *warps);

/* For a likeness that is too fast or too faint for that. Leaves the warps empty if a take does not
 * overlap the reference. */
infocap_status ic_search_finely(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                int64_t reference, ic_warps *warps);

/* The fine search's trail, in frames: between two takes, or from one to its own past. */
infocap_status ic_fine_trail(infocap_context *context, ic_arena *arena, const ic_signals *x,
                             const ic_signals *y, double rate, ic_trail *trail);
infocap_status ic_fine_past_trail(infocap_context *context, ic_arena *arena, const ic_signals *take,
                                  double rate, int64_t shortest, ic_trail *trail);

#endif
