#include "throughput/joint/bands.h"

#include "throughput/joint/kernels/fourier.h"

/* What other channels leave of a channel counts only above this share of its noise. */
static const double RIDGE = 1e-3;
/* Keeps parents from being chosen for what they explain by chance. */
static const double GUIDE_RIDGE = 1e-2;
/* In log units. A band with fewer values may dip so far by chance. */
static const double SILENT_DROP = -6.5;
static const double LEAST_FADING_VALUES = 5;

static int64_t first_bin_above(const ic_spectra *spectra, double place) {
    int64_t low = 0;
    for (int64_t high = spectra->bins; low < high;) {
        const int64_t middle = (low + high) / 2;
        if (spectra->places[middle] > place)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

infocap_status ic_band_at(infocap_context *context, ic_arena *arena, const ic_spectra *spectra,
                          double centre, double reach, ic_band *band) {
    *band = (ic_band){.first = first_bin_above(spectra, centre - 0.999 * reach),
                      .end = first_bin_above(spectra, centre + 0.999 * reach)};
    band->weights = IC_TRY_RAW(context, arena, double, band->end - band->first);
    double sum = 1e-100;
    double squares = 1e-100;
    for (int64_t k = band->first; k < band->end; k++) {
        /* The first harmonic also stands for the frequencies down to 0. */
        const double width = k == 0 && spectra->periodic ? 1.5 : 1;
        const double weight = width * (1 + cos(M_PI * (spectra->places[k] - centre) / reach)) / 2;
        band->weights[k - band->first] = weight;
        sum += weight;
        band->centre_hz += weight * ic_bin_hz(spectra, k);
        squares += weight * weight;
    }
    band->freedom = 2 * sum * sum / squares * ic_moving_share(spectra);
    band->hz = sum / spectra->seconds;
    band->centre_hz /= sum;
    return INFOCAP_OK;
}

infocap_status ic_band_fade(infocap_context *context, const ic_spectra *spectra,
                            const ic_band *band, double *shares) {
    if (band->freedom < LEAST_FADING_VALUES)
        return INFOCAP_OK;
    IC_SCRATCH(context, scratch);
    ic_signals drops;
    IC_TRY(ic_signals_new(context, scratch, 1, spectra->channels, &drops));
    IC_FOR (context, k, band->end - band->first, spectra->channels)
        ic_add_scaled(drops.values, band->weights[k] / (band->hz * spectra->seconds),
                      ic_frame(&spectra->drops, band->first + k), spectra->channels);
    for (int64_t c = 0; c < spectra->channels; c++)
        shares[c] = fmin(shares[c], ic_ramp(log(drops.values[c]), SILENT_DROP, IC_FADING_DROP));
    return INFOCAP_OK;
}

/* `size` rows of real parts and as many of imaginary ones, of which those past the band are 0. */
static infocap_status weigh_band(infocap_context *context, ic_arena *arena,
                                 const ic_spectra *spectra, const ic_band *band, int64_t size,
                                 ic_signals *rows) {
    IC_TRY(ic_signals_new(context, arena, 2 * size, spectra->real.channels, rows));
    IC_FOR (context, i, band->end - band->first, rows->channels) {
        const double gain = sqrt(band->weights[i]);
        ic_add_scaled(ic_frame(rows, i), gain, ic_frame(&spectra->real, band->first + i),
                      rows->channels);
        ic_add_scaled(ic_frame(rows, size + i), gain,
                      ic_frame(&spectra->imaginary, band->first + i), rows->channels);
    }
    return INFOCAP_OK;
}

infocap_status ic_band_correlation(infocap_context *context, const ic_spectra *spectra,
                                   const ic_band *band, double *correlation) {
    const int64_t channels = spectra->channels;
    IC_SCRATCH(context, scratch);
    ic_signals rows;
    ic_signals scales;
    IC_TRY(weigh_band(context, scratch, spectra, band, band->end - band->first, &rows));
    IC_TRY(ic_signals_new(context, scratch, 1, channels, &scales));
    IC_TRY(ic_gram(context, ic_rows(rows.values, 2 * rows.frames, channels), correlation));
    for (int64_t c = 0; c < channels; c++)
        scales.values[c] = 1 / sqrt(correlation[c * channels + c] + 1e-200);
    IC_FOR (context, i, channels, channels) {
        for (int64_t j = 0; j < channels; j++)
            correlation[i * channels + j] *= scales.values[i] * scales.values[j];
        correlation[i * channels + i] = 1 + GUIDE_RIDGE;
    }
    return INFOCAP_OK;
}

/* The share of all the time in which the takes have moved, up to a share of it from -1 to 1. */
static double moved_until(const ic_spectra *spectra, double share) {
    const double at = (share - floor(share)) * (double)(spectra->moving.frames - 1);
    const double *before = spectra->moving.values + (int64_t)at;
    return floor(share) * ic_moving_share(spectra) + before[0] +
           (at - floor(at)) * (before[1] - before[0]);
}

/* With p = x + iy and q = x - iy, x + y and x - y are (p + iq) and (p - iq) over the root of 2,
 * but for a phase. The transform ran the wrong way, so time is read backwards. */
static infocap_status mix_in_time(infocap_context *context, const ic_spectra *spectra,
                                  const ic_signals *rows, const ic_band_mixtures *mixtures) {
    const int64_t times = mixtures->times;
    double moved = moved_until(spectra, -0.5 / (double)times);
    IC_FOR (context, t, times, rows->channels) {
        const double before = moved;
        moved = moved_until(spectra, ((double)t + 0.5) / (double)times);
        mixtures->weights[t] = (moved - before) * (double)times;
        const double gain = sqrt(mixtures->weights[t]);
        const double *re = ic_frame(rows, (times - t) % times);
        const double *im = ic_frame(rows, times + (times - t) % times);
        for (int64_t p = 0, q = mixtures->channels; p < mixtures->channels; p++, q++) {
            ic_mixtures *values = mixtures->values + 2 * times * p + t;
            values[0] = gain * (ic_mixtures){re[p], re[q], (re[p] - im[q]) * M_SQRT1_2,
                                             (re[p] + im[q]) * M_SQRT1_2};
            values[times] = gain * (ic_mixtures){im[p], im[q], (im[p] + re[q]) * M_SQRT1_2,
                                                 (im[p] - re[q]) * M_SQRT1_2};
        }
    }
    return INFOCAP_OK;
}

infocap_status ic_band_mix(infocap_context *context, ic_arena *arena, const ic_spectra *spectra,
                           const ic_band *band, ic_band_mixtures *mixtures, double *floors) {
    const int64_t channels = spectra->channels;
    const int64_t times = ic_fourier_size(band->end - band->first);
    const int64_t cells = channels * channels;
    IC_SCRATCH(context, scratch);
    ic_signals rows;
    IC_TRY(weigh_band(context, scratch, spectra, band, times, &rows));
    double *work = IC_TRY_RAW(context, scratch, double, ic_max(4 * times * channels, 3 * cells));
    *mixtures = (ic_band_mixtures){channels, times, IC_TRY_RAW(context, arena, ic_mixtures, cells),
                                   IC_TRY_RAW(context, arena, ic_mixtures, 2 * times * channels),
                                   IC_TRY_RAW(context, arena, double, times)};
    IC_KERNEL(context, ic_fourier)(rows.values, times, rows.channels, work);
    IC_TRY(mix_in_time(context, spectra, &rows, mixtures));
    for (int m = 0; m < 3; m++)
        IC_TRY(ic_gram(
            context,
            (ic_matrix){(const double *)mixtures->values + m, 2 * times, channels, 4, 8 * times},
            work + m * cells));
    IC_FOR (context, i, cells, 1) {
        const double *gram = work + i;
        mixtures->scatter[i] = (ic_mixtures){gram[0], gram[cells], gram[2 * cells],
                                             gram[0] + gram[cells] - gram[2 * cells]};
    }
    for (int64_t c = 0; c < channels; c++) {
        ic_mixtures *own = mixtures->scatter + c * channels + c;
        floors[c] = RIDGE * fmin((*own)[2], (*own)[3]) + 1e-10 * (*own)[0] + 1e-60;
        *own += floors[c];
    }
    return INFOCAP_OK;
}
