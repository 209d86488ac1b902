/* A log of pointing trials. infocap_trials_new takes what every analysis needs, and the _set calls
 * add what else was recorded. Analyses only read the handle, so once it is complete it can be
 * shared between threads. Every `count` below is the number of trials, and all lengths are in one
 * unit of the caller's choice. A _set call that fails changes nothing. */
#ifndef INFOCAP_TRIALS_H
#define INFOCAP_TRIALS_H

#include <infocap/context.h>
#include <infocap/report.h>

typedef struct infocap_trials infocap_trials;

/* How the effective amplitude of a trial is measured. */
typedef enum infocap_amplitude {
    INFOCAP_AMPLITUDE_DISCRETE = 0, /* from the start point to the end point, along the task axis */
    INFOCAP_AMPLITUDE_SERIAL = 1,   /* the same, plus the overshoot of the trial before */
    INFOCAP_AMPLITUDE_STRAIGHT = 2  /* as discrete, but the straight distance when bivariate */
} infocap_amplitude;

/* What lies inside a target of width W. */
typedef enum infocap_target_shape {
    INFOCAP_TARGET_ROUND = 0, /* all within W/2 of its centre */
    INFOCAP_TARGET_BAND = 1   /* all within W/2 along the task axis, as in Fitts's tapping task */
} infocap_target_shape;

/* Trials with a distance to the target's centre, a target width and a time in seconds, all
 * positive. `success` is 1 for a hit and 0 for a miss, or NULL if outcomes were not recorded, and
 * then every trial counts as a hit. The time of a miss may be NaN. */
INFOCAP_API infocap_status infocap_trials_new(infocap_context *context, const double *distance,
                                              const double *width, const double *time,
                                              const int32_t *success, int64_t count,
                                              infocap_trials **out);

/* Frees trials. Results made from them stay valid. */
INFOCAP_API void infocap_trials_free(infocap_trials *trials);

/* The number of trials. */
INFOCAP_API int64_t infocap_trials_count(const infocap_trials *trials);

/* Sets the start point, the target's centre and the selected point of each trial, as `count` rows
 * of 1 to 3 coordinates. `end` may be NULL, and NaN marks a point that was not recorded. */
INFOCAP_API infocap_status infocap_trials_set_points(infocap_context *context,
                                                     infocap_trials *trials, const double *start,
                                                     const double *target, const double *end,
                                                     int64_t count, int32_t dimensions);

/* For logs without points: each trial's signed overshoot along the task axis (dx), and the
 * distance that it covered along that axis (Ae). `covered` may be NULL for distance + overshoot. */
INFOCAP_API infocap_status infocap_trials_set_overshoots(infocap_context *context,
                                                         infocap_trials *trials,
                                                         const double *overshoot,
                                                         const double *covered, int64_t count);

/* Sets how ISO throughput measures amplitude. The default is INFOCAP_AMPLITUDE_DISCRETE. */
INFOCAP_API infocap_status infocap_trials_set_amplitude(infocap_context *context,
                                                        infocap_trials *trials,
                                                        infocap_amplitude amplitude);

/* For trials with serial amplitude that may have lost their neighbours: the overshoot of the
 * selection before each. Where it is NaN or not set, it is taken from the row before. */
INFOCAP_API infocap_status infocap_trials_set_overshoots_before(infocap_context *context,
                                                                infocap_trials *trials,
                                                                const double *overshoot_before,
                                                                int64_t count);

/* Sets the shape that target re-entries are counted for. The default is INFOCAP_TARGET_ROUND. */
INFOCAP_API infocap_status infocap_trials_set_target_shape(infocap_context *context,
                                                           infocap_trials *trials,
                                                           infocap_target_shape shape);

/* Says that the trials come from a dwell task, so that their times include this many seconds. Fits
 * then subtract those and measure distance to the target's edge, unless their settings say
 * otherwise. */
INFOCAP_API infocap_status infocap_trials_set_dwell(infocap_context *context,
                                                    infocap_trials *trials, double seconds);

/* Adds or replaces a grouping column, of any name. By default a trial set is the trials that agree
 * in every column but "block", "sequence" and "sequence.NAME", and an ISO sequence those that agree
 * in all. "person" names the people that ISO throughput averages over. */
INFOCAP_API infocap_status infocap_trials_set_group(infocap_context *context,
                                                    infocap_trials *trials, const char *name,
                                                    const char *const *labels, int64_t count);

/* As infocap_trials_set_group, for a column of numbers such as "gain". NaN marks a missing one. */
INFOCAP_API infocap_status infocap_trials_set_group_numbers(infocap_context *context,
                                                            infocap_trials *trials,
                                                            const char *name, const double *values,
                                                            int64_t count);

/* Sets the cursor paths: `samples` rows of coordinates, trial after trial, of which lengths[i]
 * (possibly 0) belong to trial i. The points must be set first, with the same dimensions. */
INFOCAP_API infocap_status infocap_trials_set_paths(infocap_context *context,
                                                    infocap_trials *trials, const double *points,
                                                    int64_t samples, int32_t dimensions,
                                                    const int64_t *lengths, int64_t count);

/* Records the file and line (from 1) of each trial, which messages then name. */
INFOCAP_API infocap_status infocap_trials_set_origin(infocap_context *context,
                                                     infocap_trials *trials,
                                                     const char *const *sources,
                                                     const int64_t *lines, int64_t count);

/* Adds a sentence to the notices that reports carry. */
INFOCAP_API infocap_status infocap_trials_add_notice(infocap_context *context,
                                                     infocap_trials *trials, const char *notice);

/* The trials of `part_count` handles, one after another. What a part lacks is NaN or "". Unless
 * every part has a "person" column, a "file" column is added that keeps the parts apart. Logs
 * with different dwells, logs with and without outcomes, and a log that is a copy of another, are
 * refused. */
INFOCAP_API infocap_status infocap_trials_join(infocap_context *context,
                                               const infocap_trials *const *parts,
                                               int64_t part_count, infocap_trials **out);

/* The trials that these rules leave, and in `outliers` what each removed. They apply in this order:
 * "first=1" takes so many trials of each sequence; "spatial=2" those that end over so many widths
 * from the target, or cover under half the distance; "sd=3" times that are so many standard
 * deviations from the mean of their set, distance and width. A name alone has the limit shown. A
 * miss that the last two find only loses its end point, and stays in the error rate. */
INFOCAP_API infocap_status infocap_trials_drop_outliers(infocap_context *context,
                                                        const infocap_trials *trials,
                                                        const char *const *rules, int64_t count,
                                                        infocap_trials **out);

/* For a caller that is about to keep just the trials at these positions, from 0: fails if that
 * would falsify the error rate, by leaving out three or more misses and no hit, or by a limit on
 * time that drops three or more which have none. Trial sets that go as a whole do not count. */
INFOCAP_API infocap_status infocap_trials_check_subset(infocap_context *context,
                                                       const infocap_trials *trials,
                                                       const int64_t *positions, int64_t count);

/* Adds a row to the table `outliers` of reports, for a copy of trials: the rule `name` removed so
 * many of `before` trials, of which `misses_kept` stay in the error rate. No trial changes. */
INFOCAP_API infocap_status infocap_trials_add_outliers(infocap_context *context,
                                                       infocap_trials *trials, const char *name,
                                                       double limit, int64_t before,
                                                       int64_t removed, int64_t misses_kept);

/* Everything in the handle, named as the calls above take it, so that an equal handle can be made:
 * count, distance, width, time, success, dimensions, start, target, end, overshoot, covered,
 * amplitude, overshoot_before (whenever that is serial), target_shape, dwell, groups (a table),
 * path_points, path_lengths, sources, lines, outliers and notices. What was never set is
 * INFOCAP_REPORT_NONE. */
INFOCAP_API infocap_status infocap_trials_report(infocap_context *context,
                                                 const infocap_trials *trials,
                                                 infocap_report **out);

#endif
