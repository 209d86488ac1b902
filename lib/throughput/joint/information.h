/* The information in a registered pair, band by band: how much better the takes fit in phase than
 * a quarter turn apart. All amounts are in nats. */
#ifndef IC_INFORMATION_H
#define IC_INFORMATION_H

#include "throughput/joint/spectra.h"

/* Where each amount lies in a row of them. The first subset has all channels, and comes first. */
typedef struct {
    int64_t subset_count, stretches;
    const bool *subsets; /* a flag for each channel of each */
    int64_t profile;     /* the first subset's nats in each of the even stretches of the clock */
    int64_t shares;      /* those nats shared among the channels */
    int64_t alone;       /* the nats of each channel by itself */
    int64_t size;
} ic_ledger;

ic_ledger ic_ledger_for(const bool *subsets, int64_t subset_count, int64_t stretches,
                        int64_t channels);

typedef struct {
    const ic_ensemble *set;
    const ic_warps *warps;
    const ic_ledger *ledger;
    ic_overlap clock;
    ic_band_scale scale;
    int64_t bands;
} ic_information_plan;

ic_information_plan ic_information_plan_for(const ic_ensemble *set, const ic_warps *warps,
                                            const ic_ledger *ledger, ic_overlap clock);

typedef struct {
    double hz, centre_hz; /* the part of the spectrum that it stands for */
    double log_hz;        /* of 1 Hz plus the centre */
    double variance;      /* of its nats, over such pairs of takes */
    /* A lower bound on its nats, which is negative for takes that move oppositely and has far less
     * noise; and the variance of that by chance. */
    double likeness, chance_variance;
    double uncoupled_variance; /* what that would be if the channels were independent */
} ic_band_summary;

typedef struct {
    int64_t x, y;
    ic_overlap overlap;
    ic_band_summary *bands; /* these two start as zeros */
    ic_signals amounts;     /* a row for each band */
} ic_pair_information;

infocap_status ic_measure_pair(infocap_context *context, const ic_information_plan *plan,
                               const ic_pair_information *pair);

/* Adds amounts that follow each other evenly through an overlap to the stretches of the clock. */
void ic_spread_over(const ic_information_plan *plan, ic_overlap overlap, const double *amounts,
                    int64_t count, double *stretches);

/* Adds amounts that are spread evenly over `count` cells from `from` to `to` to the cells of
 * `sums`, which are 1 wide and start at 0. */
void ic_rebin(const double *amounts, int64_t count, double from, double to, double *sums,
              int64_t cells);

#endif
