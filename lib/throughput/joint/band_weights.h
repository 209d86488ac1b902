/* How much each frequency band counts towards the information and the likeness of a set. */
#ifndef IC_BAND_WEIGHTS_H
#define IC_BAND_WEIGHTS_H

#include "throughput/joint/information.h"

typedef struct {
    double likeness, nats;
} ic_band_weight;

/* The weight of a band's likeness, from 0 to 1. */
double ic_band_share(const ic_band_summary *bands, int64_t count, int64_t band);

/* `bands` are means over the pairs of so many `takes`. */
infocap_status ic_weigh_bands(infocap_context *context, const ic_band_summary *bands, int64_t count,
                              int64_t takes, ic_band_weight *weights);

#endif
