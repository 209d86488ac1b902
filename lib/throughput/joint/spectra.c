#include "throughput/joint/spectra.h"

#include "throughput/joint/envelope.h"
#include "throughput/joint/kernels/fourier.h"

static const double CORNER_HZ = 4;
/* The ends of a take are arbitrary, and weigh most in a short one. So the taper at each end is this
 * share of the time plus these seconds, up to a limit. */
static const double TAPER_SHARE = 0.1;
static const double TAPER_S = 0.2;
static const double WIDEST_TAPER = 0.25;
/* A band reaches this share of its frequency plus 1 Hz, until it holds enough real values. */
static const double REACH_SHARE = 0.5;
static const double ENOUGH_VALUES = 8;
static const double VALUES_PER_CHANNEL = 2;
static const double LEAST_REACH_HZ = 0.6;
/* The channels are sized by their power below this, and the slope is found at places so far apart.
 */
static const double SIZING_HZ = 8;
static const double LEVEL_SPACING = 0.6;

ic_band_scale ic_band_scale_for(int64_t channels, double seconds) {
    const double values = ENOUGH_VALUES + VALUES_PER_CHANNEL * (double)channels;
    return (ic_band_scale){fmax(values * 3 / 8 / seconds, LEAST_REACH_HZ)};
}

double ic_place_of(ic_band_scale scale, double hz) {
    const double relative = fmin(hz, scale.widest_hz / REACH_SHARE - 1);
    return log1p(relative) / REACH_SHARE + (hz - relative) / scale.widest_hz;
}

static double taper_width(const ic_spectra *spectra) {
    return spectra->periodic ? 0 : fmin(TAPER_SHARE + TAPER_S / spectra->seconds, WIDEST_TAPER);
}

double ic_taper_inflation(const ic_spectra *spectra) {
    const double width = taper_width(spectra);
    return (1 - width * 93 / 64) / pow(1 - width * 5 / 4, 2);
}

/* Reads a take at even moments. Two differences flatten the spectrum of a usual movement. */
static infocap_status read_flattened(infocap_context *context, const ic_ensemble *set,
                                     const ic_warps *warps, int64_t take, ic_overlap overlap,
                                     const ic_signals *flat) {
    const double step = (overlap.end - overlap.start) / (double)flat->frames;
    const double leak = exp(-2 * M_PI * CORNER_HZ * step / set->rate);
    IC_SCRATCH(context, scratch);
    ic_signals latest;
    IC_TRY(ic_signals_new(context, scratch, 3, set->channels, &latest));
    IC_FOR (context, t, flat->frames + 2, set->channels) {
        double *now = ic_frame(&latest, t % 3);
        const double *before = ic_frame(&latest, (t + 2) % 3);
        const double *earliest = ic_frame(&latest, (t + 1) % 3);
        ic_signals_read(context, &set->takes[take],
                        ic_warp_position(warps, take, overlap.start + ((double)t - 0.5) * step),
                        now);
        for (int64_t c = 0; t >= 2 && c < set->channels; c++)
            ic_frame(flat, t - 2)[c] = now[c] - before[c] - leak * (before[c] - earliest[c]);
    }
    return INFOCAP_OK;
}

/* x is the real part and y the imaginary one. A turn moves the bins up by a half. */
static infocap_status transform(infocap_context *context, const ic_signals *x, const ic_signals *y,
                                const ic_spectra *spectra) {
    const int64_t size = x->frames;
    const int64_t channels = x->channels;
    const double turn = spectra->periodic ? 0 : M_PI / (double)size;
    const double edge = taper_width(spectra) * (double)size;
    IC_FOR (context, t, size, channels) {
        const double inside = (double)ic_min(t, size - 1 - t) + 0.5;
        const double taper = inside < edge ? pow(sin(M_PI / 2 * inside / edge), 2) : 1;
        const double re = taper * cos(turn * (double)t);
        const double im = -taper * sin(turn * (double)t);
        for (int64_t i = t * channels; i < (t + 1) * channels; i++) {
            const double real = x->values[i] * re - y->values[i] * im;
            y->values[i] = x->values[i] * im + y->values[i] * re;
            x->values[i] = real;
        }
    }
    IC_SCRATCH(context, scratch);
    double *work = IC_TRY_RAW(context, scratch, double, 2 * size * channels);
    IC_KERNEL(context, ic_fourier)(x->values, size, channels, work);
    IC_FOR (context, k, spectra->bins, channels)
        for (int64_t c = 0; c < channels; c++) {
            ic_frame(&spectra->real, k)[c] = ic_frame(x, k + spectra->periodic)[c];
            ic_frame(&spectra->imaginary, k)[c] = ic_frame(y, k + spectra->periodic)[c];
            ic_frame(&spectra->real, k)[channels + c] = ic_frame(x, size - 1 - k)[c];
            ic_frame(&spectra->imaginary, k)[channels + c] = -ic_frame(y, size - 1 - k)[c];
        }
    return INFOCAP_OK;
}

/* A local mean, through nodes that each gather the bins between their neighbours. */
static infocap_status smooth(infocap_context *context, const ic_spectra *spectra, double *values) {
    IC_SCRATCH(context, scratch);
    ic_signals nodes;
    IC_TRY(ic_signals_new(context, scratch,
                          (int64_t)(spectra->places[spectra->bins - 1] / LEVEL_SPACING) + 2, 2,
                          &nodes));
    IC_FOR (context, k, spectra->bins, 1) {
        const double at = spectra->places[k] / LEVEL_SPACING;
        const double up = at - floor(at);
        double *node = ic_frame(&nodes, (int64_t)at);
        node[0] += (1 - up) * values[k];
        node[1] += 1 - up;
        node[2] += up * values[k];
        node[3] += up;
    }
    IC_FOR (context, k, spectra->bins, 1) {
        const double at = spectra->places[k] / LEVEL_SPACING;
        const double up = at - floor(at);
        const double *node = ic_frame(&nodes, (int64_t)at);
        values[k] = ((1 - up) * node[0] + up * node[2]) / ((1 - up) * node[1] + up * node[3]);
    }
    return INFOCAP_OK;
}

static double power_at(const double *re, const double *im, int64_t p, int64_t q) {
    return re[p] * re[p] + im[p] * im[p] + re[q] * re[q] + im[q] * im[q] + 1e-60;
}

/* Turns the power of a flattened signal into that of its acceleration. */
static double emphasis_at(double hz) {
    return hz * hz / (hz * hz + CORNER_HZ * CORNER_HZ);
}

/* Takes out the slope that all channels share, midway between that of x + y and that of x - y, so
 * that what remains within a band biases both alike. Every mixture gets the same scaling, or
 * channels of pure noise would add information. */
static infocap_status level(infocap_context *context, const ic_spectra *spectra) {
    const int64_t channels = spectra->channels;
    IC_SCRATCH(context, scratch);
    double *levels = IC_TRY_ARRAY(context, scratch, double, spectra->bins + 2 * channels);
    double *sizes = levels + spectra->bins;
    double *below = sizes + channels;
    IC_FOR (context, k, spectra->bins, channels) {
        const double hz = ic_bin_hz(spectra, k);
        const double high = pow(hz / SIZING_HZ, 2);
        const double weight = 1 / ((1 + hz) * (1 + high * high * high));
        const double emphasis = emphasis_at(hz);
        for (int64_t c = 0; c < channels; c++) {
            const double power = power_at(ic_frame(&spectra->real, k),
                                          ic_frame(&spectra->imaginary, k), c, channels + c);
            sizes[c] += weight * power;
            below[c] += emphasis * power;
            ic_frame(&spectra->drops, k)[c] = emphasis * power * (double)(k + 1) / below[c];
        }
    }
    for (int64_t c = 0; c < channels; c++)
        sizes[c] = 1 / sizes[c];
    IC_FOR (context, k, spectra->bins, channels) {
        const double *re = ic_frame(&spectra->real, k);
        const double *im = ic_frame(&spectra->imaginary, k);
        double power = 0;
        double cross = 0;
        for (int64_t p = 0, q = channels; p < channels; p++, q++) {
            power += sizes[p] * power_at(re, im, p, q);
            cross += sizes[p] * 2 * (im[p] * re[q] - re[p] * im[q]);
        }
        levels[k] = log(power * sqrt(1 + 1e-7 - pow(cross / power, 2)));
    }
    IC_TRY(smooth(context, spectra, levels));
    /* What lies past a low-pass is not raised again, or rounding would help choose the parents. */
    double lower = 0;
    double sunk = 0;
    IC_FOR (context, k, spectra->bins, channels) {
        const double power = exp(levels[k]);
        lower += emphasis_at(ic_bin_hz(spectra, k)) * power;
        sunk = fmax(sunk, exp(IC_FADING_DROP) * lower / (double)(k + 1) / power);
        const double gain = 1 / sqrt(power * (1 + sunk * sunk));
        for (int64_t c = 0; c < 2 * channels; c++) {
            ic_frame(&spectra->real, k)[c] *= gain;
            ic_frame(&spectra->imaginary, k)[c] *= gain;
        }
    }
    return INFOCAP_OK;
}

infocap_status ic_spectra_of(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                             const ic_warps *warps, int64_t x, int64_t y, ic_overlap overlap,
                             ic_band_scale scale, ic_spectra *spectra) {
    const double frames = overlap.end - overlap.start;
    const int64_t size = ic_fourier_size((int64_t)ceil(frames));
    const int64_t bins =
        ic_max((int64_t)(frames * set->top_hz / set->rate - (set->periodic ? 0.5 : 0)), 1);
    *spectra = (ic_spectra){bins, set->channels, frames / set->rate, set->periodic,
                            .places = IC_TRY_ARRAY(context, arena, double, bins)};
    IC_TRY(ic_signals_new(context, arena, bins, 2 * set->channels, &spectra->real));
    IC_TRY(ic_signals_new(context, arena, bins, 2 * set->channels, &spectra->imaginary));
    IC_TRY(ic_signals_new(context, arena, bins, set->channels, &spectra->drops));
    IC_SCRATCH(context, scratch);
    ic_signals both;
    IC_TRY(ic_signals_new(context, scratch, 2 * size, set->channels, &both));
    const ic_signals halves[] = {{size, set->channels, both.values},
                                 {size, set->channels, ic_frame(&both, size)}};
    IC_TRY(read_flattened(context, set, warps, x, overlap, &halves[0]));
    IC_TRY(read_flattened(context, set, warps, y, overlap, &halves[1]));
    const double rate = (double)size / spectra->seconds;
    IC_TRY(ic_mute_glitches(context, halves, rate));
    IC_TRY(ic_time_moving(context, arena, halves, rate, &spectra->moving));
    IC_TRY(transform(context, &halves[0], &halves[1], spectra));
    IC_FOR (context, k, bins, 1)
        spectra->places[k] = ic_place_of(scale, ic_bin_hz(spectra, k));
    return level(context, spectra);
}
