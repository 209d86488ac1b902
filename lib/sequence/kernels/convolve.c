#include "sequence/kernels/convolve.h"

#include "platform/vector.h"

enum {
    TOGETHER = 4 /* sums in flight, which hides the latency of each */
};

/* Halving the vector takes fewer steps than adding lane after lane. */
IC_INLINE double total(ic_vector sum) {
    double lanes[IC_LANES];
    ic_store(lanes, sum);
    IC_UNROLL
    for (int half = IC_LANES / 2; half > 0; half /= 2) {
        IC_UNROLL
        for (int i = 0; i < half; i++)
            lanes[i] += lanes[i + half];
    }
    return lanes[0];
}

IC_INLINE void convolve_some(const ic_position *at, int count, int64_t width, const double *values,
                             int64_t first, double base, double *out, int64_t stride) {
    ic_vector sums[TOGETHER] = {0};
    for (int64_t k = 0; k < width; k += IC_LANES) {
        IC_UNROLL
        for (int i = 0; i < count; i++)
            sums[i] += ic_load(at[i].weights + k) * ic_load(values + (at[i].frame - first) + k);
    }
    IC_UNROLL
    for (int i = 0; i < count; i++)
        out[i * stride] = base + total(sums[i]);
}

void IC_AT_LEVEL(ic_convolve)(const ic_position *at, int64_t count, int64_t width,
                              const double *values, int64_t first, double base, double *out,
                              int64_t stride) {
    int64_t i = 0;
    for (; i + TOGETHER <= count; i += TOGETHER)
        convolve_some(at + i, TOGETHER, width, values, first, base, out + i * stride, stride);
    for (; i < count; i++)
        convolve_some(at + i, 1, width, values, first, base, out + i * stride, stride);
}
