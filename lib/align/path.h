/* Warping paths. */
#ifndef IC_PATH_H
#define IC_PATH_H

#include "linalg/matrix.h"

/* A frame of x and the frame of y that it is paired with. */
typedef struct {
    int64_t x, y;
} ic_step;

typedef struct {
    ic_step *steps;
    int64_t count;
} ic_path;

/* The straight line from the first frames to the last. */
infocap_status ic_path_uniform(infocap_context *context, ic_arena *arena, int64_t x_frames,
                               int64_t y_frames, ic_path *path);

/* The steps from `origin` on, with frames counted from there. */
infocap_status ic_path_after(infocap_context *context, ic_arena *arena, ic_path path,
                             ic_step origin, ic_path *shifted);

/* Exchanges the roles of x and y. */
void ic_path_swap(ic_path path);

bool ic_path_equal(ic_path a, ic_path b);

/* Sets partners[t] to the first frame of y that is paired with frame t of x, for each t that the
 * path covers. */
void ic_path_partners(ic_path path, int64_t *partners);

#endif
