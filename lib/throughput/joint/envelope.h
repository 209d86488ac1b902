/* Moments that a stationary model would misjudge, found from the accelerations of two takes. */
#ifndef IC_ENVELOPE_H
#define IC_ENVELOPE_H

#include "throughput/joint/ensemble.h"

/* A lost marker or a flipped angle is a spike or a step, whose noise fills all bands. Turns down
 * the moments that dwarf those around them, in all channels of both takes alike. */
infocap_status ic_mute_glitches(infocap_context *context, const ic_signals takes[2], double rate);

/* A narrow band cannot tell when a movement stopped, and would give a rest the movement's rate.
 * `moving` gets one channel, which rises from 0 by the share of all the time in which the takes
 * move, at even moments from start to end. */
infocap_status ic_time_moving(infocap_context *context, ic_arena *arena, const ic_signals takes[2],
                              double rate, ic_signals *moving);

#endif
