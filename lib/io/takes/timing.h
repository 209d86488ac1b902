/* Turns a file's frame numbers and time stamps into a rate or, failing that, into times. */
#ifndef IC_TIMING_H
#define IC_TIMING_H

#include "io/reader.h"

typedef struct {
    double *numbers;     /* one per frame, or NULL */
    double *stamps;      /* one per frame, or NULL */
    double *nanoseconds; /* to add to the stamps, or NULL */
    double unit;         /* of the stamps, as in ic_layout */
    double noted_rate;   /* in a comment, which counts unless the stamps have a unit; or 0 */
} ic_timing;

/* Adds any nanoseconds to the stamps. */
infocap_status ic_join_split_stamps(infocap_context *context, const ic_timing *timing,
                                    int64_t frames);

/* `sequence->rate` comes in as the stored rate, or 0. Frames that are evenly spaced get a rate
 * and no times; frames with jumps in their numbers get both; irregular ones get times only. */
infocap_status ic_apply_timing(infocap_context *context, const infocap_reader *reader,
                               const ic_file *file, const ic_timing *given,
                               infocap_sequence *sequence);

/* The unit, in seconds, in which two or more stamps are plausible Unix times; else 0. */
double ic_unix_unit(const double *stamps, int64_t count);

/* Whether times that state no unit and advance by this much are taken for seconds. */
bool ic_is_step_in_seconds(double step);

/* Lets times of day go on past midnight. */
infocap_status ic_carry_days(infocap_context *context, double *stamps, int64_t frames);

#endif
