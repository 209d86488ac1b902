/* Where each take is at each moment of a common clock. Positions and moments are in frames. Each
 * warp is a cubic B-spline on even knots, and goes on straight beyond the clock's ends. */
#ifndef IC_WARPS_H
#define IC_WARPS_H

#include "throughput/joint/ensemble.h"

enum {
    IC_WARP_REACH = 6 /* controls that one term of a fit may link */
};

typedef struct {
    int64_t count, size; /* takes, and the controls of each */
    double span;         /* the clock runs from 0 to this */
    double period;       /* after which the movement repeats; or 0 */
    double stiffness;    /* the prior precision of the controls' second differences */
    double *controls;
} ic_warps;

/* The four controls that bear on a moment, from `first` on. */
typedef struct {
    int64_t first;
    double weights[4];
} ic_basis;

static inline double ic_knot_spacing(const ic_warps *warps) {
    return warps->span / (double)(warps->size - 3);
}

ic_basis ic_basis_at(const ic_warps *warps, double moment);

double ic_warp_position(const ic_warps *warps, int64_t take, double moment);

/* Keeps a take moving forward. */
void ic_warp_keep_rising(const ic_warps *warps, int64_t take);

/* Adds `stiffness` times the squared second differences of `size` controls to a band matrix of
 * width IC_WARP_REACH. */
void ic_add_bending(double *band, int64_t size, double stiffness);

/* Smooth warps through points that are about `error` frames off. `positions` has a channel for
 * each take and a frame for each of the rising `moments`; the clock starts at the first. */
infocap_status ic_warps_through(infocap_context *context, ic_arena *arena, const double *moments,
                                const ic_signals *positions, double rate, double error,
                                ic_warps *warps);

/* Warps that pair frame with frame. */
infocap_status ic_warps_in_step(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                ic_warps *warps);

/* The moments at which two takes are both between their first and last frames. */
typedef struct {
    double start, end;
} ic_overlap;

ic_overlap ic_overlap_of(const ic_ensemble *set, const ic_warps *warps, int64_t x, int64_t y);

/* How fully a take covers a stretch that runs between two of its positions: it fades in and out
 * over `fade` frames, and never quite vanishes, so that a mean is always defined. */
static inline double ic_coverage(const ic_signals *take, double from, double to, double fade) {
    return ic_clamp(fmin(from, (double)(take->frames - 1) - to) / fade, 1e-9, 1);
}

/* The mean of the takes from `first` to before `end` at `frames` even moments of a stretch, but for
 * a constant. It adds up their mean steps, so it does not jump where a take begins or ends. With a
 * `period` below `frames`, it is the mean over all cycles too, as a take of a periodic set. */
infocap_status ic_mean_movement(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                const ic_warps *warps, int64_t first, int64_t end,
                                ic_overlap stretch, int64_t frames, int64_t period,
                                ic_signals *mean);

#endif
