#include "align/kernels/weigh.h"

#include "platform/vector.h"

enum {
    VECTORS = 4, /* summed side by side, so that the additions do not wait for each other */
    BLOCK = VECTORS * IC_LANES
};

typedef double two_lanes __attribute__((vector_size(2 * sizeof(double))));

IC_INLINE void weigh_vectors(const double *frames, int64_t channels, const double *weights,
                             int64_t count, int64_t vectors, double *sum) {
    ic_vector totals[VECTORS] = {0};
    for (int64_t k = 0; k < count; k++) {
        IC_UNROLL
        for (int64_t v = 0; v < vectors; v++)
            totals[v] += weights[k] * ic_load(frames + k * channels + v * IC_LANES);
    }
    IC_UNROLL
    for (int64_t v = 0; v < vectors; v++)
        ic_store(sum + v * IC_LANES, totals[v]);
}

void IC_AT_LEVEL(ic_weigh_frames)(const double *frames, int64_t channels, const double *weights,
                                  int64_t count, double *sum) {
    int64_t c = 0;
    for (; c + BLOCK <= channels; c += BLOCK)
        weigh_vectors(frames + c, channels, weights, count, VECTORS, sum + c);
    /* The last vector may overlap the one before. */
    for (; c < channels && channels >= IC_LANES; c += IC_LANES) {
        const int64_t at = c + IC_LANES <= channels ? c : channels - IC_LANES;
        weigh_vectors(frames + at, channels, weights, count, 1, sum + at);
    }
    for (; c + 2 <= channels; c += 2) {
        two_lanes total = {0};
        for (int64_t k = 0; k < count; k++)
            total +=
                weights[k] * (two_lanes){frames[k * channels + c], frames[k * channels + c + 1]};
        memcpy(sum + c, &total, sizeof total);
    }
    if (c < channels) {
        double total = 0;
        for (int64_t k = 0; k < count; k++)
            total += weights[k] * frames[k * channels + c];
        sum[c] = total;
    }
}
