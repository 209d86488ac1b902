/* ISO 9241-9 throughput: the effective index of difficulty over the mean time, for each sequence
 * of trials, averaged per person and then over people. See docs/iso.md. */
#ifndef INFOCAP_ISO_H
#define INFOCAP_ISO_H

#include <infocap/compare.h>
#include <infocap/trials.h>

typedef struct infocap_iso_settings infocap_iso_settings;
typedef struct infocap_iso infocap_iso;

/* Settings with their defaults. */
INFOCAP_API infocap_status infocap_iso_settings_new(infocap_context *context,
                                                    infocap_iso_settings **out);

/* Frees settings. */
INFOCAP_API void infocap_iso_settings_free(infocap_iso_settings *settings);

/* With 1, effective width takes in the spread across the task axis too. The default is 0. */
INFOCAP_API infocap_status infocap_iso_settings_set_bivariate(infocap_context *context,
                                                              infocap_iso_settings *settings,
                                                              int32_t bivariate);

/* The level of the intervals across people. The default is 0.95. */
INFOCAP_API infocap_status infocap_iso_settings_set_level(infocap_context *context,
                                                          infocap_iso_settings *settings,
                                                          double level);

/* The fewest trials that give a sequence a throughput: at least 2, and 3 by default. */
INFOCAP_API infocap_status infocap_iso_settings_set_min_trials(infocap_context *context,
                                                               infocap_iso_settings *settings,
                                                               int64_t trials);

/* The share by which distances, or widths, may differ within a sequence. The default is 0.005. */
INFOCAP_API infocap_status infocap_iso_settings_set_tolerance(infocap_context *context,
                                                              infocap_iso_settings *settings,
                                                              double tolerance);

/* Seconds to take off every time. The default is the trials' own dwell, or 0. */
INFOCAP_API infocap_status infocap_iso_settings_set_dwell(infocap_context *context,
                                                          infocap_iso_settings *settings,
                                                          double seconds);

/* Names the grouping columns that the table `groups` has a row for each combination of. Sequences
 * stay apart in all others, and are averaged over them. The default is those of a trial set. */
INFOCAP_API infocap_status infocap_iso_settings_set_by(infocap_context *context,
                                                       infocap_iso_settings *settings,
                                                       const char *const *names, int64_t count);

/* Asks for the levels of `factor` to be compared across people, and for a failure if they cannot
 * be. By default the first column of `by`, or the only condition, is compared where possible.
 * Either argument may be NULL. The confidence level stays that of `settings`, and `options` must
 * have no `by` or `beside`. */
INFOCAP_API infocap_status
infocap_iso_settings_set_contrasts(infocap_context *context, infocap_iso_settings *settings,
                                   const char *factor, const infocap_compare_settings *options);

/* The throughput of trials that have end points or overshoots. `settings` may be NULL. A sequence
 * of trials that gives no throughput is reported with its `problem` and left out of the means; if
 * that leaves none, the call fails with INFOCAP_ERROR_DATA. */
INFOCAP_API infocap_status infocap_iso_throughput(infocap_context *context,
                                                  const infocap_trials *trials,
                                                  const infocap_iso_settings *settings,
                                                  infocap_iso **out);

/* Frees a result. */
INFOCAP_API void infocap_iso_free(infocap_iso *iso);

/* The mean of the people's means, in bits per second. It is NaN for several conditions, whose
 * own means are in the report's `groups`; an empty `by` asks for the mean over them. */
INFOCAP_API double infocap_iso_bps(const infocap_iso *iso);

/* Everything in the result: `bps` with its interval, 1/b and the error rate; the columns that
 * each group is `averaged_over`; the tables `sequences` (in the log's order), `people`, `groups`
 * and `by_person`; and `compared`, which is a report of infocap_compare. */
INFOCAP_API infocap_status infocap_iso_report(infocap_context *context, const infocap_iso *iso,
                                              infocap_report **out);

#endif
