/* The cycle of a recording, and how the recording goes round it. */
#ifndef IC_RHYTHM_H
#define IC_RHYTHM_H

#include "cutting/laps.h"

typedef struct {
    int64_t step;     /* frames to a row */
    ic_signals rows;  /* the recording's sketch */
    ic_signals cycle; /* the mean lap of that */
    ic_laps laps;
    double period;   /* in frames, without pauses */
    double repeated; /* the variance that a lap shares with the one before, over all rows */
    double *shares;  /* the same for each channel, as a share of its variance */
    double clarity;  /* how alike the laps are; following makes those of noise at most 1 */
} ic_rhythm;

/* Tries cycles of all lengths in a standardised recording, or the one in the frames of `example`.
 * The take keeps only the channels in which the rhythm was found. Without any, its clarity is 0. */
infocap_status ic_find_rhythm(infocap_context *context, ic_arena *arena, ic_signals *take,
                              const ic_stretch *example, ic_rhythm *rhythm);

/* The mean of the rows at each of a lap's places. One without rows is like the one before. */
infocap_status ic_mean_lap(infocap_context *context, const ic_signals *rows, const ic_laps *laps,
                           const ic_signals *mean);

#endif
