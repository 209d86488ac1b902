#ifndef IC_CLARITY_H
#define IC_CLARITY_H

#include "cutting/rhythm.h"

/* Compares each row with the one a lap before, in the sketch and in the take itself, and sets the
 * rhythm's measures. The take's channels were chosen from so many `offered`. */
infocap_status ic_judge_rhythm(infocap_context *context, const ic_signals *take, int64_t offered,
                               ic_rhythm *rhythm);

#endif
