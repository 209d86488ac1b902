/* The Fourier coefficients of a registered pair of takes. */
#ifndef IC_SPECTRA_H
#define IC_SPECTRA_H

#include "throughput/joint/warps.h"

/* A scale of frequency on which every band reaches 1 to either side. A band's reach is a share of
 * its frequency, but no more than its channels need. */
typedef struct {
    double widest_hz;
} ic_band_scale;

ic_band_scale ic_band_scale_for(int64_t channels, double seconds);

double ic_place_of(ic_band_scale scale, double hz);

/* A bin's row has the channels of x + iy, then those of x - iy. */
typedef struct {
    int64_t bins, channels;
    double seconds;
    bool periodic; /* then the bins are the harmonics, and there is no taper */
    ic_signals real, imaginary;
    double *places;
    ic_signals drops;  /* of each channel's acceleration: its power over the mean up to that bin */
    ic_signals moving; /* from ic_time_moving */
} ic_spectra;

/* The logarithm of a drop at which a low-pass has begun to empty the spectrum. */
static const double IC_FADING_DROP = -3.5;

static inline double ic_bin_hz(const ic_spectra *spectra, int64_t bin) {
    return ((double)bin + (spectra->periodic ? 1 : 0.5)) / spectra->seconds;
}

static inline double ic_moving_share(const ic_spectra *spectra) {
    return spectra->moving.values[spectra->moving.frames - 1];
}

infocap_status ic_spectra_of(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                             const ic_warps *warps, int64_t x, int64_t y, ic_overlap overlap,
                             ic_band_scale scale, ic_spectra *spectra);

/* The factor by which the taper raises the variance of a sum over frequencies. */
double ic_taper_inflation(const ic_spectra *spectra);

#endif
