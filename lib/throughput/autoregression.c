#include "throughput/autoregression.h"

#include <float.h>

static const double LEAST_RESOLUTION = 1e-10;

infocap_status ic_autoregression_new(infocap_context *context, ic_arena *arena, int64_t length,
                                     ic_autoregression *fit) {
    double *space = IC_TRY_RAW(context, arena, double, ((IC_PREDICTORS + 1) * length));
    *fit = (ic_autoregression){.count = length - IC_LAGS, .residuals = space};
    for (int64_t i = 0; i < IC_PREDICTORS; i++)
        fit->basis[i] = space + (i + 1) * length;
    return INFOCAP_OK;
}

double ic_resolution(const ic_side *side, int64_t channel) {
    const double offset = fabs(side->means[channel]) / side->deviations[channel];
    return LEAST_RESOLUTION + 4 * DBL_EPSILON * offset;
}

double ic_stochastic_complexity(double rss, int64_t count, int parameters) {
    const double n = (double)count;
    return n / 2 * log2(2 * M_PI * M_E * rss / n) + parameters * log2(n) / 2;
}

void ic_add_frame_bits(const double *before, const double *after, int64_t count, double bits,
                       double *frame_bits) {
    const double n = (double)count;
    const double per_before = n * M_LOG2E / 2 / ic_dot(before, before, count);
    const double per_after = n * M_LOG2E / 2 / ic_dot(after, after, count);
    for (int64_t t = 0; t < count; t++)
        frame_bits[t] +=
            bits / n + before[t] * before[t] * per_before - after[t] * after[t] * per_after;
}
