/* The stretch along which two series of features are most alike. Unlike DTW it adds up likeness,
 * so a longer trail is a better one, and it keeps the tempo between half and double. */
#ifndef IC_TRAIL_H
#define IC_TRAIL_H

#include "linalg/matrix.h"

typedef struct {
    double penalty; /* for each step off the diagonal */
    /* The trail runs from where either series starts to where either ends, and covers at least
     * this many rows. With `earlier`, it pairs each row with one at least this much before it. */
    int64_t least;
    bool earlier;
    double hurdle; /* is taken off every likeness */
} ic_trail_rules;

typedef struct {
    double *pairs; /* a row of a, a row of b, and so on */
    int64_t steps;
    double score;
} ic_trail;

infocap_status ic_best_trail(infocap_context *context, ic_arena *arena, ic_matrix a, ic_matrix b,
                             const ic_trail_rules *rules, ic_trail *trail);

#endif
