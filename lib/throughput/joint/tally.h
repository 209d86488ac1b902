/* The information of a registered set: that of about two pairs for each take, over the bands that
 * count. Amounts are in nats. */
#ifndef IC_TALLY_H
#define IC_TALLY_H

#include "throughput/joint/information.h"
#include "throughput/joint/registration.h"

typedef struct {
    int64_t x, y;
    double seconds, nats; /* both 0 if the takes hardly overlap */
} ic_pair_tally;

typedef struct {
    ic_overlap clock; /* from the start of the first overlap to the end of the last */
    int64_t pair_count;
    ic_pair_tally *pairs;
    /* Means over the pairs that overlap. */
    double seconds, variance;
    double mean_hz;   /* of the nats, whatever their sign */
    double *amounts;  /* a row of the ledger */
    double *covered;  /* the seconds of each stretch of the profile that were measured */
    double *spectrum; /* in the cells of ic_spectrum_edge */
    /* The likeness beyond what warps gain by chance, and its standard deviation by chance. */
    double evidence, chance;
    double scatter; /* the part of that which grows only with the root of the length */
} ic_tally;

double ic_spectrum_edge(int64_t cell, double rate);
int64_t ic_spectrum_cells(double rate);

infocap_status ic_tally_of(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                           const ic_registration *registration, const ic_ledger *ledger,
                           ic_tally *tally);

#endif
