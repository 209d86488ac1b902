#ifndef IC_SERIAL_AMPLITUDE_H
#define IC_SERIAL_AMPLITUDE_H

#include "pointing/trials.h"

/* What each trial's amplitude gains from the selection before it: the trials' own value, or else
 * the overshoot of the row before in its sequence, or 0. NULL unless the amplitude is serial. */
infocap_status ic_overshoots_before(infocap_context *context, ic_arena *arena,
                                    const infocap_trials *trials, double **out);

#endif
