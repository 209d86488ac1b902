/* Overlapping bands of a pair's Fourier coefficients. */
#ifndef IC_BANDS_H
#define IC_BANDS_H

#include "throughput/joint/kernels/family.h"
#include "throughput/joint/spectra.h"

/* A raised cosine over the bins from `first` to before `end`. */
typedef struct {
    int64_t first, end;
    double *weights;
    double hz; /* the area under it */
    double centre_hz;
    double freedom; /* the effective number of independent real values while moving */
} ic_band;

infocap_status ic_band_at(infocap_context *context, ic_arena *arena, const ic_spectra *spectra,
                          double centre, double reach, ic_band *band);

/* Lowers the share by which each channel counts where its power falls far below that at lower
 * frequencies. What a low-pass has left there is mostly the trace of the taper and the warps. */
infocap_status ic_band_fade(infocap_context *context, const ic_spectra *spectra,
                            const ic_band *band, double *shares);

/* Of the channels, over both takes. */
infocap_status ic_band_correlation(infocap_context *context, const ic_spectra *spectra,
                                   const ic_band *band, double *correlation);

/* The band as complex signals over the overlap. `floors` gets what was added to each channel's
 * scatter. */
infocap_status ic_band_mix(infocap_context *context, ic_arena *arena, const ic_spectra *spectra,
                           const ic_band *band, ic_band_mixtures *mixtures, double *floors);

#endif
