/* A coarse view of a take, in which to search for likeness. */
#ifndef IC_SKETCH_H
#define IC_SKETCH_H

#include "align/signals.h"
#include "align/trail.h"

/* How many bands of each channel a sketch has at least. The fourth is an acceleration, which tells
 * unlike movements apart but makes smooth noise seem to cycle. */
enum {
    IC_SMOOTH_BANDS = 3,
    IC_SHARP_BANDS = 4
};

/* Features of a take, a row for every `step`th frame, whose dot products measure likeness. */
infocap_status ic_sketch_of(infocap_context *context, ic_arena *arena, const ic_signals *take,
                            int64_t step, int64_t least_bands, ic_signals *sketch);

/* What a step off the diagonal costs between two sketches. */
double ic_detour_cost(const ic_signals *a, const ic_signals *b);

/* The best trail, in frames. The rules are in frames too, and in detour costs. */
infocap_status ic_sketch_trail(infocap_context *context, ic_arena *arena, const ic_signals *a,
                               const ic_signals *b, int64_t step, ic_trail_rules rules,
                               ic_trail *trail);

#endif
