/* Reading a signal between its frames, by the polynomial through the eight nearest. */
#ifndef IC_INTERPOLATE_H
#define IC_INTERPOLATE_H

#include "core/core.h"

enum {
    IC_TAPS = 8
};

/* Weights for the frames from `first` on. One set serves every channel. */
typedef struct {
    int64_t first;
    double weights[IC_TAPS];
} ic_taps;

/* Taps that give the value at a position in a signal of at least
 * IC_TAPS frames. Beyond either end the signal continues as its own point reflection. */
void ic_value_taps(double position, int64_t frames, ic_taps *taps);

static inline double ic_read_at(const double *signal, const ic_taps *taps) {
    const double *s = signal + taps->first;
    const double *w = taps->weights;
    return ((w[0] * s[0] + w[4] * s[4]) + (w[2] * s[2] + w[6] * s[6])) +
           ((w[1] * s[1] + w[5] * s[5]) + (w[3] * s[3] + w[7] * s[7]));
}

#endif
