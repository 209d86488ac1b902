/* Models of pointing time, from distance D and target width W, with logarithms to base 2:
 *
 *     fitts            a + b log(D / W)
 *     shannon          a + b log(D / W + 1)
 *     welford          a + b1 log D + b2 log W
 *     shannon_welford  a + b log((D + W) / W^k)
 *
 * Every distance given to a call is to the target's centre, and every time includes any dwell;
 * the settings say what to take off. NULL settings are the defaults. */
#ifndef INFOCAP_FIT_H
#define INFOCAP_FIT_H

#include <infocap/table.h>
#include <infocap/trials.h>

typedef struct infocap_fit_settings infocap_fit_settings;
typedef struct infocap_fit infocap_fit;

typedef enum infocap_model {
    INFOCAP_MODEL_FITTS = 0,
    INFOCAP_MODEL_SHANNON = 1,
    INFOCAP_MODEL_WELFORD = 2,
    INFOCAP_MODEL_SHANNON_WELFORD = 3
} infocap_model;

/* What is fitted: the median or mean time of each condition, or every single trial. */
typedef enum infocap_summary {
    INFOCAP_SUMMARY_MEDIAN = 0,
    INFOCAP_SUMMARY_MEAN = 1,
    INFOCAP_SUMMARY_SINGLE = 2
} infocap_summary;

/* Makes settings for fits, analyses and design checks, with the defaults named below. */
INFOCAP_API infocap_status infocap_fit_settings_new(infocap_context *context,
                                                    infocap_fit_settings **out);

/* Frees settings. Results made with them stay valid. */
INFOCAP_API void infocap_fit_settings_free(infocap_fit_settings *settings);

/* Subtracts this many seconds from every time. The default is 0, or the dwell that trials carry. */
INFOCAP_API infocap_status infocap_fit_settings_set_dwell(infocap_context *context,
                                                          infocap_fit_settings *settings,
                                                          double seconds);

/* With 1, measures distance to the target's edge, D - W / 2. The default is 0, but 1 for trials
 * that carry a dwell. */
INFOCAP_API infocap_status infocap_fit_settings_set_edge(infocap_context *context,
                                                         infocap_fit_settings *settings,
                                                         int32_t edge);

/* With 1, sets the conventions of Matlack et al.: a dwell of 1 s, or that which the trials carry,
 * and edge distance. With 0, turns both off. */
INFOCAP_API infocap_status infocap_fit_settings_set_dwell_task(infocap_context *context,
                                                               infocap_fit_settings *settings,
                                                               int32_t dwell_task);

/* Sets how the trials of a condition are summarised. The default is their median. */
INFOCAP_API infocap_status infocap_fit_settings_set_summary(infocap_context *context,
                                                            infocap_fit_settings *settings,
                                                            infocap_summary summary);

/* With 1, the default, weights each median or mean by its number of trials. */
INFOCAP_API infocap_status infocap_fit_settings_set_weighted(infocap_context *context,
                                                             infocap_fit_settings *settings,
                                                             int32_t weighted);

/* Distances, or widths, that differ by at most this share count as one. The default is 0.005. */
INFOCAP_API infocap_status infocap_fit_settings_set_tolerance(infocap_context *context,
                                                              infocap_fit_settings *settings,
                                                              double tolerance);

/* Sets the confidence level of all intervals. The default is 0.95. */
INFOCAP_API infocap_status infocap_fit_settings_set_level(infocap_context *context,
                                                          infocap_fit_settings *settings,
                                                          double level);

/* Sets the resamples for the bootstrap interval of k: 100 to 1,000,000, or the default 0 for no
 * such interval. 2,000 is usual. */
INFOCAP_API infocap_status infocap_fit_settings_set_bootstrap(infocap_context *context,
                                                              infocap_fit_settings *settings,
                                                              int64_t resamples);

/* Seeds the bootstrap. The default is 1. */
INFOCAP_API infocap_status infocap_fit_settings_set_seed(infocap_context *context,
                                                         infocap_fit_settings *settings,
                                                         int64_t seed);

/* Fits the four models to rows as they are, which may be trials or summaries of conditions; the
 * `summary` and `weighted` settings play no part. `weights` may be NULL; rows of weight 0 are left
 * out. It takes three conditions or more. Given the `points` and `settings` of a fit's report, this
 * rebuilds that fit, all but its bootstrap interval. */
INFOCAP_API infocap_status infocap_fit_new(infocap_context *context, const double *distance,
                                           const double *width, const double *time,
                                           const double *weights, int64_t count,
                                           const infocap_fit_settings *settings, infocap_fit **out);

/* Fits the four models to all successful trials as one set, with no screening. Trials of several
 * people, sessions or conditions are refused, unless the settings have an empty list of columns to
 * split the trials by; any other list is refused. */
INFOCAP_API infocap_status infocap_fit_trials(infocap_context *context,
                                              const infocap_trials *trials,
                                              const infocap_fit_settings *settings,
                                              infocap_fit **out);

/* A copy of a fit that has the people's own coefficients too. Given the table `people` of a fit's
 * report, this completes what infocap_fit_new rebuilt. */
INFOCAP_API infocap_status infocap_fit_with_people(infocap_context *context, const infocap_fit *fit,
                                                   const infocap_table *people, infocap_fit **out);

/* Frees a fit. */
INFOCAP_API void infocap_fit_free(infocap_fit *fit);

/* A model's coefficient by position: a, then b or b1, then b2 or k. NaN if it is not identified. */
INFOCAP_API double infocap_fit_coefficient(const infocap_fit *fit, infocap_model model,
                                           int64_t index);

/* Shannon-Welford's k; NaN if it cannot be identified, as with a single width. */
INFOCAP_API double infocap_fit_k(const infocap_fit *fit);

/* A model's adjusted R squared, or NaN. */
INFOCAP_API double infocap_fit_adj_r2(const infocap_fit *fit, infocap_model model);

/* The p value of the F-test of shannon within shannon_welford; NaN if there is no test. */
INFOCAP_API double infocap_fit_p(const infocap_fit *fit);

/* Everything in a fit: a record for each model, f_test, points, shannon_by_width, people,
 * settings and notices. */
INFOCAP_API infocap_status infocap_fit_report(infocap_context *context, const infocap_fit *fit,
                                              infocap_report **out);

/* A table, `predictions`, of a model's movement time at each distance and width, with the
 * confidence interval (`low`, `high`) and the prediction interval (`new_low`, `new_high`), marked
 * where the distance, the width or their ratio lies outside the range that was fitted. */
INFOCAP_API infocap_status infocap_fit_predict(infocap_context *context, const infocap_fit *fit,
                                               infocap_model model, const double *distance,
                                               const double *width, int64_t count,
                                               infocap_report **out);

/* As infocap_fit_predict, over the fitted range: `steps` (2 to 1,000) `distances` by as many
 * `widths`, evenly spaced in their logarithms. The width changes fastest. */
INFOCAP_API infocap_status infocap_fit_surface(infocap_context *context, const infocap_fit *fit,
                                               infocap_model model, int64_t steps,
                                               infocap_report **out);

/* Compares two fits over the range that they share, on a grid like that of
 * infocap_fit_surface: which is faster, where and by how much, at the first one's confidence level.
 * Also tests their difference in k. If both pool several people, those are the units, and they are
 * paired if two or more are in both. Other fits count as independent. */
INFOCAP_API infocap_status infocap_fit_compare(infocap_context *context, const infocap_fit *first,
                                               const infocap_fit *second, infocap_model model,
                                               int64_t steps, infocap_report **out);

/* As infocap_fit_compare, for fits that must each pool several people: the same ones if `paired`,
 * and else different ones, whatever their labels. */
INFOCAP_API infocap_status infocap_fit_compare_people(infocap_context *context,
                                                      const infocap_fit *first,
                                                      const infocap_fit *second,
                                                      infocap_model model, int64_t steps,
                                                      int32_t paired, infocap_report **out);

/* Says whether planned conditions, with trials[i] successful trials each, can identify k, and how
 * wide its interval will be. `b` (seconds per bit) and `k` are the values expected, and `noise` is
 * the standard deviation of one trial's time within a condition, in seconds. */
INFOCAP_API infocap_status infocap_design_check(infocap_context *context, const double *distance,
                                                const double *width, const int64_t *trials,
                                                int64_t count, double noise, double b, double k,
                                                const infocap_fit_settings *settings,
                                                infocap_report **out);

#endif
