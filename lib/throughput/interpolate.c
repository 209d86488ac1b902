#include "throughput/interpolate.h"

enum {
    BEFORE = IC_TAPS / 2 - 1
};

/* Frames that lie equally far to either side share all their factors but one. */
static void lagrange_weights(double fraction, double *weights) {
    static const double SCALES[] = {-1 / 5040.0, 1 / 720.0, -1 / 240.0, 1 / 144.0};
    double both[IC_TAPS / 2];
    for (int k = 0; k <= BEFORE; k++)
        both[k] = (fraction + (BEFORE - k)) * (fraction - (BEFORE + 1 - k));
    for (int k = 0; k <= BEFORE; k++) {
        const double others = SCALES[k] * both[k ^ 1] * (both[k ^ 2] * both[k ^ 3]);
        weights[k] = others * (fraction - (BEFORE + 1 - k));
        weights[IC_TAPS - 1 - k] = -others * (fraction + (BEFORE - k));
    }
}

/* Moves the weights of frames beyond the ends onto those that they reflect. */
static void reflect(ic_taps *taps, int64_t frames) {
    const ic_taps plain = *taps;
    *taps = (ic_taps){.first = ic_max(0, ic_min(plain.first, frames - IC_TAPS))};
    for (int k = 0; k < IC_TAPS; k++) {
        const int64_t wanted = plain.first + k;
        const int64_t inside = ic_max(0, ic_min(wanted, frames - 1));
        taps->weights[inside - taps->first] += 2 * plain.weights[k];
        taps->weights[2 * inside - wanted - taps->first] -= plain.weights[k];
    }
}

void ic_value_taps(double position, int64_t frames, ic_taps *taps) {
    const double last = (double)frames + 1;
    position = position < last ? (position > -2 ? position : -2) : last;
    const int64_t frame = (int64_t)(position + 2) - 2;
    taps->first = frame - BEFORE;
    lagrange_weights(position - (double)frame, taps->weights);
    if (taps->first < 0 || taps->first + IC_TAPS > frames)
        reflect(taps, frames);
}
