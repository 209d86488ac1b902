/* From the caller's takes to an ensemble: one order, one scale, and the channels that count. */
#ifndef IC_INTAKE_H
#define IC_INTAKE_H

#include "align/pair.h"
#include "throughput/joint/ensemble.h"

enum {
    IC_AXES = 3
};

/* The channels of which another is the length or the speed; mostly none. */
typedef struct {
    int64_t count, channels[IC_AXES];
} ic_axes;

typedef struct {
    const ic_take *takes;    /* as the caller gave them, with their channels matched */
    int64_t *ranks;          /* each take of the ensembles as a position among those */
    ic_ensemble whole;       /* all channels */
    double *origins, *units; /* a channel of the whole is its value less the origin, in the unit */
    ic_ensemble set;         /* the channels that count */
    int64_t *counted;        /* those as channels of the whole */
    int64_t *stand_ins;      /* for each channel of the whole: the counted one that has it, or -1 */
    ic_axes *axes;           /* for each channel of the whole */
} ic_intake;

/* `sides` has each take's usable channels and moments. Takes without a rate get `rate`. */
infocap_status ic_intake_of(infocap_context *context, ic_arena *arena, const ic_take *takes,
                            const ic_side *sides, int64_t count, double rate, ic_notices *notices,
                            ic_intake *intake);

/* Keeps the takes that are their own originals. */
void ic_intake_keep(ic_intake *intake, const int64_t *originals);

#endif
