/* A phrase that each take performs several times. */
#ifndef IC_CYCLES_H
#define IC_CYCLES_H

#include "throughput/joint/registration.h"

typedef struct {
    /* From 0 to 1: how sure it is that cycles are as alike as the takes are. */
    double weight;
    double count;
    ic_ensemble phrases;          /* each take's mean cycle */
    ic_registration registration; /* of those */
} ic_cycles;

/* `mean_hz` is that of the nats along the plain warps. */
infocap_status ic_find_phrase(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                              const ic_registration *plain, double mean_hz, ic_cycles *cycles);

#endif
