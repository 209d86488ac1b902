/* Which jumps in a take's times a study interpolates. */
#ifndef IC_STUDY_JUMPS_H
#define IC_STUDY_JUMPS_H

#include "sequence/sequence.h"
#include "study/settings.h"

/* Gives the longest jump to interpolate. A take with any other is refused: resampling would make
 * that a gap in every channel, after the steps that mend gaps. */
infocap_status ic_choose_bridge(infocap_context *context, const infocap_study_settings *settings,
                                const infocap_sequence *take, double *bridge);

#endif
