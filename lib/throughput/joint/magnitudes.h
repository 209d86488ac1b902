/* Channels that are the length of a vector of others, or of its velocity: a resultant force, a
 * distance, a speed. A linear model would take them for new movement. */
#ifndef IC_MAGNITUDES_H
#define IC_MAGNITUDES_H

#include "throughput/joint/intake.h"

/* Completes the `sources` of ic_find_sources: a magnitude is counted with its main axis. */
infocap_status ic_find_magnitudes(infocap_context *context, const ic_intake *intake,
                                  int64_t *sources);

#endif
