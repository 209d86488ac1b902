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

/* Bin k is at (k + 1/2) / seconds Hz. Its row has the channels of x + iy, then those of x - iy. */
typedef struct {
    int64_t bins, channels;
    double seconds;
    ic_signals real, imaginary;
    double *places;
    ic_signals drops; /* of each channel's acceleration: its power over the mean up to that bin */
} ic_spectra;

infocap_status ic_spectra_of(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                             const ic_warps *warps, int64_t x, int64_t y, ic_overlap overlap,
                             ic_band_scale scale, ic_spectra *spectra);

/* The factor by which the taper raises the variance of a sum over frequencies. */
double ic_taper_inflation(const ic_spectra *spectra);

#endif
