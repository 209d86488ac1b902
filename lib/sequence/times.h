/* Time stamps: whether they are regular, and where they jump. */
#ifndef IC_TIMES_H
#define IC_TIMES_H

#include "sequence/sequence.h"

/* For rounding in the stamps. */
#define IC_BRIDGE_SLACK (1 + 1e-5)

/* Stamps that are evenly spaced, up to rounding, set the rate; others are kept as `times`. If
 * the sequence has a rate already, the stamps lie on its grid and are kept if frames are missing.
 */
infocap_status ic_sequence_set_times(infocap_context *context, infocap_sequence *sequence,
                                     const double *times);

/* Checks and keeps the stamps as they are; NULL makes the sequence regular. */
infocap_status ic_sequence_store_times(infocap_context *context, infocap_sequence *sequence,
                                       const double *times);

/* The longest step between stamps that is not a jump, a break in the recording. */
infocap_status ic_longest_step(infocap_context *context, const infocap_sequence *sequence,
                               double *seconds);

/* Refuses a take without a frame rate. `task` is a verb, such as "filter". */
infocap_status ic_require_rate(infocap_context *context, const infocap_sequence *sequence,
                               const char *task);

/* Of the steps between irregular times that are not 0; or 0 if all are. */
infocap_status ic_median_step(infocap_context *context, const infocap_sequence *sequence,
                              double *seconds);

#endif
