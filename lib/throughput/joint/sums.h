/* Channels that are weighted sums of others, such as totals and midpoints. A band of a short take
 * gives a channel too few others to tell that it adds nothing. */
#ifndef IC_SUMS_H
#define IC_SUMS_H

#include "throughput/joint/ensemble.h"

/* Clears flags in each of `count` subsets of the channels, until no member is a sum of others. The
 * first subset has all channels. */
infocap_status ic_drop_sums(infocap_context *context, const ic_ensemble *set, bool *subsets,
                            int64_t count);

#endif
