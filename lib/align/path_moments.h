/* The mean and covariance of the frames that a path pairs, x's channels before y's. From one round
 * of CTW to the next most steps stay, so only frames whose partners change are visited. */
#ifndef IC_PATH_MOMENTS_H
#define IC_PATH_MOMENTS_H

#include "align/path.h"

/* The frames of the other take that one frame is paired with. */
typedef struct {
    int64_t first, count;
} ic_partners;

typedef struct {
    ic_matrix x, y;            /* the takes about their own means, scaled near 1 */
    double *mean, *covariance; /* of which the upper triangle is written */
    ic_partners *of_x, *of_y;  /* for each frame, on the path that is summed */
    double *sums, *products;
} ic_path_moments;

/* Takes that are `centred` and scaled already, as standardised ones are, need no copy. */
infocap_status ic_path_moments_new(infocap_context *context, ic_arena *arena, ic_matrix x,
                                   ic_matrix y, bool centred, ic_path_moments *moments);

infocap_status ic_path_moments_move(infocap_context *context, ic_path_moments *moments,
                                    ic_path path);

#endif
