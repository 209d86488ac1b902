/* Channels that neighbouring frames of another one give almost exactly: copies, velocities and
 * delays. A band cannot tell that they add nothing, because their link changes with frequency. */
#ifndef IC_DERIVED_H
#define IC_DERIVED_H

#include "throughput/joint/ensemble.h"

/* Sets sources[c] to the channel that c is derived from, or to c itself. No source is derived. */
infocap_status ic_find_sources(infocap_context *context, const ic_ensemble *set, int64_t *sources);

/* Counts the target, and all that was counted with it, with the source. */
void ic_derive(int64_t *sources, int64_t channels, int64_t target, int64_t source);

#endif
