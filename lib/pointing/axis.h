/* The task axis of a trial: the line from its start point to its target's centre. */
#ifndef IC_AXIS_H
#define IC_AXIS_H

#include "pointing/trials.h"

typedef struct {
    int32_t dimensions;
    const double *start;
    double length; /* 0 or NaN if there is no axis */
    double along[IC_MAX_DIMENSIONS];
    double left[IC_MAX_DIMENSIONS]; /* `along` turned a quarter from x towards y */
    double up[IC_MAX_DIMENSIONS];
} ic_axis;

/* A point in the frame of an axis, whose origin is the start point. */
typedef struct {
    double along, left, up;
} ic_offset;

/* Loops over all three coordinates, with this, keep an axis in registers. */
static inline double ic_step_along(const double *from, const double *to, int32_t coordinate,
                                   int32_t dimensions) {
    return coordinate < dimensions ? to[coordinate] - from[coordinate] : 0;
}

static inline ic_axis ic_axis_between(const double *start, const double *target,
                                      int32_t dimensions) {
    ic_axis axis = {.dimensions = dimensions, .start = start};
    double *u = axis.along;
    for (int32_t c = 0; c < IC_MAX_DIMENSIONS; c++)
        u[c] = ic_step_along(start, target, c, dimensions);
    axis.length = sqrt(u[0] * u[0] + u[1] * u[1] + u[2] * u[2]);
    for (int32_t c = 0; c < IC_MAX_DIMENSIONS; c++)
        u[c] = c < dimensions ? u[c] / axis.length : 0;
    const double level = sqrt(u[0] * u[0] + u[1] * u[1]);
    axis.left[0] = level > 0 ? -u[1] / level : 0;
    axis.left[1] = level > 0 ? u[0] / level : 1;
    axis.up[0] = -u[2] * axis.left[1];
    axis.up[1] = u[2] * axis.left[0];
    axis.up[2] = level;
    return axis;
}

static inline ic_axis ic_trial_axis(const infocap_trials *trials, int64_t trial) {
    const int64_t at = trial * trials->dimensions;
    return ic_axis_between(trials->start + at, trials->target + at, trials->dimensions);
}

static inline ic_offset ic_axis_offset(const ic_axis *axis, const double *point) {
    ic_offset offset = {0};
    for (int32_t c = 0; c < IC_MAX_DIMENSIONS; c++) {
        const double step = ic_step_along(axis->start, point, c, axis->dimensions);
        offset.along += step * axis->along[c];
        offset.left += step * axis->left[c];
        offset.up += step * axis->up[c];
    }
    return offset;
}

static inline double ic_offset_length(ic_offset offset) {
    return sqrt(offset.along * offset.along + offset.left * offset.left + offset.up * offset.up);
}

/* Lengths below this share of the axis are rounding error. */
#define IC_AXIS_ROUNDING 1e-10

static inline bool ic_on_target(const ic_axis *axis, ic_offset offset, double width,
                                infocap_target_shape shape) {
    offset.along -= axis->length;
    const double miss =
        shape == INFOCAP_TARGET_BAND ? fabs(offset.along) : ic_offset_length(offset);
    return miss <= width / 2 + IC_AXIS_ROUNDING * axis->length;
}

#endif
