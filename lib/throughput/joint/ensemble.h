/* The takes of a set as signals. */
#ifndef IC_ENSEMBLE_H
#define IC_ENSEMBLE_H

#include "align/signals.h"

enum {
    IC_CYCLE_MARGIN = 8
};

/* Takes with the same channels on the same scale, from the shortest to the longest. */
typedef struct {
    int64_t count, channels;
    double rate;
    ic_signals *takes;
    double top_hz; /* above which they hold nothing new */
    bool periodic; /* each is one cycle, which goes on for IC_CYCLE_MARGIN frames at both ends */
} ic_ensemble;

/* Rises smoothly from 0 at `from` to 1 at `to`. */
static inline double ic_ramp(double value, double from, double to) {
    const double share = ic_clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/* All channels at a position between frames. */
void ic_signals_read(const infocap_context *context, const ic_signals *signals, double position,
                     double *frame);

#endif
