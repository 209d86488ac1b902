/* Puts the takes of a set on one clock. */
#ifndef IC_REGISTRATION_H
#define IC_REGISTRATION_H

#include "align/aligner.h"
#include "throughput/joint/refine.h"

typedef enum {
    IC_PLAIN_SEARCH,
    IC_DETAILED_SEARCH,
    IC_FINE_SEARCH /* against the reference of an earlier one */
} ic_search;

typedef struct {
    ic_warps warps;
    ic_warp_fit fit;
    double step;       /* at which the fit was made */
    int64_t reference; /* the take against which the others were searched */
    ic_search search;
} ic_registration;

enum {
    IC_ROUNDS = 12
};

/* Refines warps that are about `error` frames off, for so many rounds at the last step. */
infocap_status ic_settle(infocap_context *context, const ic_ensemble *set, double error, int rounds,
                         ic_registration *found);

/* All but the plain search may leave the warps empty. */
infocap_status ic_register(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                           ic_search search, ic_registration *found);

/* Starts from a path, whose x is the first take. */
infocap_status ic_register_along(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                 ic_path path, ic_registration *found);

#endif
