#include "throughput/joint/noise.h"

#include "linalg/factor.h"

#include <stdlib.h>

enum {
    LAGS = IC_ORDER + 1,
    FREQUENCIES = 12
};

/* In short takes, a channel borrows this many samples from the channels' mean spectrum. */
static const double BORROWED = 4;
/* Of the variance of the mean's second differences. Without this noise, the band that a low-pass
 * has emptied would steer the warps. */
static const double FLOOR_SHARE = 1e-2;
/* In so many samples, the warps alone make the mean stand out from its noise. */
static const double FEW_SAMPLES = 100;
/* Keeps exact copies and pure tones finite. The channels have unit variance. */
static const double LEAST_VARIANCE = 1e-14;

typedef struct {
    double filter[LAGS]; /* scaled to give errors of variance 1 */
    double power[FREQUENCIES];
} autoregression;

typedef struct {
    double cosines[FREQUENCIES][LAGS];
    double slope_taps[FREQUENCIES][IC_SLOPE_TAPS]; /* each frequency's part of a flat response */
} tables;

infocap_status ic_lag_sums_new(infocap_context *context, ic_arena *arena, int64_t channels,
                               ic_lag_sums *sums) {
    sums->weight = 0;
    return ic_signals_new(context, arena, (int64_t)LAGS * LAGS, channels, &sums->products);
}

infocap_status ic_lag_sums_add(infocap_context *context, const ic_signals *signals,
                               const double *weights, const double *trust, ic_lag_sums *sums) {
    IC_FOR (context, t, signals->frames, LAGS * signals->channels) {
        const double weight = ic_lagged_weight(weights, t) * trust[t];
        sums->weight += ic_lagged_weight(weights, t);
        for (int64_t i = 0; i < LAGS && weight > 0; i++)
            for (int64_t j = i; j < LAGS; j++) {
                double *restrict products = ic_frame(&sums->products, i * LAGS + j);
                const double *a = ic_frame(signals, t - i);
                const double *b = ic_frame(signals, t - j);
                for (int64_t c = 0; c < signals->channels; c++)
                    products[c] += weight * a[c] * b[c];
            }
    }
    return INFOCAP_OK;
}

/* The upper triangle, with time running both ways. */
static void covariance_of(const ic_lag_sums *sums, int64_t channel, double *covariance) {
    for (int64_t i = 0; i < LAGS; i++)
        for (int64_t j = i; j < LAGS; j++)
            covariance[i * LAGS + j] =
                (ic_frame(&sums->products, i * LAGS + j)[channel] +
                 ic_frame(&sums->products, (IC_ORDER - j) * LAGS + IC_ORDER - i)[channel]) /
                    (2 * sums->weight + 1e-9) +
                (i == j) * LEAST_VARIANCE;
}

static void usual_correlation(const ic_lag_sums *sums, double *usual) {
    double covariance[LAGS * LAGS] = {0};
    for (int64_t c = 0; c < sums->products.channels; c++) {
        covariance_of(sums, c, covariance);
        for (int i = 0; i < LAGS * LAGS; i++)
            usual[i] += covariance[i] / covariance[0] / (double)sums->products.channels;
    }
}

static infocap_status fit(infocap_context *context, const tables *t, const ic_lag_sums *sums,
                          const double *usual, int64_t channel, double floor,
                          autoregression *model) {
    double covariance[LAGS * LAGS];
    double band[LAGS * LAGS] = {0};
    covariance_of(sums, channel, covariance);
    const double borrowed = BORROWED / (BORROWED + sums->weight);
    for (int i = 0; i < LAGS; i++)
        for (int j = i; j < LAGS; j++)
            band[i * LAGS + j - i] =
                (1 - borrowed) * covariance[i * LAGS + j] +
                covariance[0] * (borrowed * usual[i * LAGS + j] + (i == j) * 1e-9) +
                (i == j) * floor;
    *model = (autoregression){.filter = {1}};
    IC_TRY(ic_banded_solve(context, band, LAGS, LAGS, model->filter, NULL));
    const double scale = 1 / sqrt(model->filter[0]);
    for (int i = 0; i < LAGS; i++)
        model->filter[i] *= scale;
    for (int f = 0; f < FREQUENCIES; f++) {
        double response = 1e-9 * model->filter[0] * model->filter[0];
        for (int i = 0; i < LAGS; i++)
            for (int j = 0; j < LAGS; j++)
                response += model->filter[i] * model->filter[j] * t->cosines[f][abs(i - j)];
        model->power[f] = 1 / response;
    }
    return INFOCAP_OK;
}

static void fill_tables(tables *t) {
    for (int f = 0; f < FREQUENCIES; f++) {
        const double omega = M_PI * (f + 0.5) / FREQUENCIES;
        for (int i = 0; i < LAGS; i++)
            t->cosines[f][i] = cos(omega * i);
        for (int k = 0; k < IC_SLOPE_TAPS; k++) {
            const double lag = k - (IC_SLOPE_TAPS - 1) / 2.0;
            t->slope_taps[f][k] = cos(omega * lag) * omega / 2 / sin(omega / 2) *
                                  cos(M_PI * lag / (IC_SLOPE_TAPS + 1)) / FREQUENCIES;
        }
    }
}

/* The slope's filter is a power of Wiener's, so that a mean which is mostly noise does not steer.
 */
static void add_channel(const tables *t, const autoregression *misses, const autoregression *mean,
                        double takes, double power, int64_t channel, ic_noise *noise) {
    for (int i = 0; i < LAGS; i++)
        ic_frame(&noise->whitener, i)[channel] = misses->filter[i];
    for (int f = 0; f < FREQUENCIES; f++) {
        const double ratio = fmax(takes * mean->power[f] / misses->power[f], 1);
        noise->log_ratio += log(1 + (ratio - 1) / takes) / FREQUENCIES;
        const double gain = pow(1 - 1 / ratio, power);
        for (int k = 0; k < IC_SLOPE_TAPS; k++)
            ic_frame(&noise->slope, k)[channel] += gain * t->slope_taps[f][k];
    }
}

infocap_status ic_noise_fit(infocap_context *context, ic_arena *arena, const ic_lag_sums *misses,
                            const ic_lag_sums *mean, double takes, ic_noise *noise) {
    const int64_t channels = mean->products.channels;
    *noise = (ic_noise){0};
    IC_TRY(ic_signals_new(context, arena, LAGS, channels, &noise->whitener));
    IC_TRY(ic_signals_new(context, arena, IC_SLOPE_TAPS, channels, &noise->slope));
    tables t;
    fill_tables(&t);
    double usual[2][LAGS * LAGS] = {{0}};
    usual_correlation(misses, usual[0]);
    usual_correlation(mean, usual[1]);
    for (int64_t c = 0; c < channels; c++) {
        autoregression models[2];
        double covariance[LAGS * LAGS];
        covariance_of(mean, c, covariance);
        const double floor =
            FLOOR_SHARE * fabs(covariance[0] + covariance[LAGS + 1] - 2 * covariance[1]);
        IC_TRY(fit(context, &t, misses, usual[0], c, floor, &models[0]));
        IC_TRY(fit(context, &t, mean, usual[1], c, floor / takes, &models[1]));
        add_channel(&t, &models[0], &models[1], takes, 1 + FEW_SAMPLES / (mean->weight + 1), c,
                    noise);
    }
    return INFOCAP_OK;
}
