/* How far a throughput can be trusted: a confidence interval, a test against "unrelated", and one
 * summary of a set of repeats. All three serve every estimator, and give the same result on any
 * number of threads. NULL settings mean the defaults, a NULL estimator joint, and a NULL aligner
 * CTW with its defaults. */
#ifndef INFOCAP_UNCERTAINTY_H
#define INFOCAP_UNCERTAINTY_H

#include <infocap/throughput.h>

typedef struct infocap_uncertainty_settings infocap_uncertainty_settings;
typedef struct infocap_interval infocap_interval;
typedef struct infocap_surrogate_test infocap_surrogate_test;
typedef struct infocap_repeats infocap_repeats;

/* Makes settings with the defaults given below. */
INFOCAP_API infocap_status infocap_uncertainty_settings_new(infocap_context *context,
                                                            infocap_uncertainty_settings **out);

/* Frees settings. */
INFOCAP_API void infocap_uncertainty_settings_free(infocap_uncertainty_settings *settings);

/* The confidence level of intervals, from 0.5 to 0.999 (default 0.95). */
INFOCAP_API infocap_status infocap_uncertainty_settings_set_level(
    infocap_context *context, infocap_uncertainty_settings *settings, double level);

/* The number of surrogates in a test, from 19 to 1,000,000 (default 99). Each costs one
 * measurement, and p is at least 1 / (surrogates + 1). */
INFOCAP_API infocap_status infocap_uncertainty_settings_set_surrogates(
    infocap_context *context, infocap_uncertainty_settings *settings, int64_t surrogates);

/* The seed of all random numbers (default 1). */
INFOCAP_API infocap_status infocap_uncertainty_settings_set_seed(
    infocap_context *context, infocap_uncertainty_settings *settings, int64_t seed);

/* Whether a summary of repeats by the joint estimator is also tested against unrelated takes
 * (default 0). Once it is set to 0, a summary refuses a seed or surrogates, as they do nothing. */
INFOCAP_API infocap_status infocap_uncertainty_settings_set_test(
    infocap_context *context, infocap_uncertainty_settings *settings, int32_t test);

/* Measures the throughput of x given y, with a confidence interval for the mean that this
 * estimator and aligner would give over many such pairs of takes. */
INFOCAP_API infocap_status infocap_interval_measure(
    infocap_context *context, const infocap_uncertainty_settings *settings,
    const infocap_estimator *estimator, const infocap_aligner *aligner, const infocap_sequence *x,
    const infocap_sequence *y, infocap_interval **out);

/* Frees an interval. */
INFOCAP_API void infocap_interval_free(infocap_interval *interval);

/* The estimate in bit/s, as infocap_throughput_bps gives it. */
INFOCAP_API double infocap_interval_bps(const infocap_interval *interval);

/* The lower limit in bit/s; NaN if the takes allow none, and a notice then says why. */
INFOCAP_API double infocap_interval_low(const infocap_interval *interval);

/* The upper limit in bit/s, or NaN as for the lower. */
INFOCAP_API double infocap_interval_high(const infocap_interval *interval);

/* The estimate and its limits, with the standard error, notices and settings. */
INFOCAP_API infocap_status infocap_interval_report(infocap_context *context,
                                                   const infocap_interval *interval,
                                                   infocap_report **out);

/* Tests whether y says more about x than an unrelated take would. Each surrogate moves in the
 * manner of y but at random, and is aligned with x afresh, so a given path is refused. */
INFOCAP_API infocap_status infocap_surrogate_test_measure(
    infocap_context *context, const infocap_uncertainty_settings *settings,
    const infocap_estimator *estimator, const infocap_aligner *aligner, const infocap_sequence *x,
    const infocap_sequence *y, infocap_surrogate_test **out);

/* Frees a test. */
INFOCAP_API void infocap_surrogate_test_free(infocap_surrogate_test *test);

/* The estimate in bit/s, as infocap_throughput_bps gives it. */
INFOCAP_API double infocap_surrogate_test_bps(const infocap_surrogate_test *test);

/* The share of the takes and their surrogates that score at least as high as the takes. */
INFOCAP_API double infocap_surrogate_test_p(const infocap_surrogate_test *test);

/* The estimate and p, with the bit/s of each surrogate and their mean, notices and settings. */
INFOCAP_API infocap_status infocap_surrogate_test_report(infocap_context *context,
                                                         const infocap_surrogate_test *test,
                                                         infocap_report **out);

/* The throughput of a set of takes of one movement, with a confidence interval for its mean over
 * further takes. The joint estimator fits one model to two or more. The others average all ordered
 * pairs of three or more that can be measured. A take that copies an earlier one is left out. */
INFOCAP_API infocap_status infocap_repeats_measure(infocap_context *context,
                                                   const infocap_uncertainty_settings *settings,
                                                   const infocap_estimator *estimator,
                                                   const infocap_aligner *aligner,
                                                   const infocap_sequence *const *takes,
                                                   int64_t count, infocap_repeats **out);

/* Frees a summary. */
INFOCAP_API void infocap_repeats_free(infocap_repeats *repeats);

/* The bit/s that two of the takes share; NaN if the joint estimator finds them too short to tell.
 */
INFOCAP_API double infocap_repeats_bps(const infocap_repeats *repeats);

/* The same in bits per take. */
INFOCAP_API double infocap_repeats_bits(const infocap_repeats *repeats);

/* The p of the test against unrelated takes; NaN unless the settings asked for it. */
INFOCAP_API double infocap_repeats_p(const infocap_repeats *repeats);

/* The lower limit in bit/s; NaN if the takes allow none, and a notice then says why. */
INFOCAP_API double infocap_repeats_low(const infocap_repeats *repeats);

/* The upper limit in bit/s, or NaN as for the lower. */
INFOCAP_API double infocap_repeats_high(const infocap_repeats *repeats);

/* The estimate and its limits, with the standard error, each take's part, the matrix of the pairs
 * that were measured, notices and settings. The joint estimator adds the information over
 * frequency, time, channels and groups, the mean movement with its spread, and the warps. */
INFOCAP_API infocap_status infocap_repeats_report(infocap_context *context,
                                                  const infocap_repeats *repeats,
                                                  infocap_report **out);

#endif
