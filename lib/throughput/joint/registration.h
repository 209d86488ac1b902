/* Puts the takes of a set on one clock. */
#ifndef IC_REGISTRATION_H
#define IC_REGISTRATION_H

#include "align/aligner.h"
#include "throughput/joint/refine.h"

typedef struct {
    ic_warps warps;
    ic_warp_fit fit;
    double step;       /* at which the fit was made */
    int64_t reference; /* the take against which the others were searched */
    bool fine;         /* by the fine search */
} ic_registration;

/* Refines warps that are about `error` frames off. */
infocap_status ic_settle(infocap_context *context, const ic_ensemble *set, double error,
                         ic_registration *found);

infocap_status ic_register(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                           ic_registration *found);

/* Refines a copy of `from` further, at another step. */
infocap_status ic_refine_copy(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                              const ic_registration *from, double step, int rounds,
                              ic_registration *found);

/* A rival from the fine search. Its warps may be empty. */
infocap_status ic_register_finely(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                  int64_t reference, ic_registration *found);

/* Starts from a path, whose x is the first take. */
infocap_status ic_register_along(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                 ic_path path, ic_registration *found);

#endif
