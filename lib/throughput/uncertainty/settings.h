/* The settings that intervals, tests and summaries share. */
#ifndef IC_UNCERTAINTY_SETTINGS_H
#define IC_UNCERTAINTY_SETTINGS_H

#include "throughput/throughput.h"

#include <infocap/uncertainty.h>

struct infocap_uncertainty_settings {
    ic_arena memory;
    double level;
    int64_t surrogates, seed;
    bool test;
    bool has_test, has_surrogates, has_seed; /* whether the caller set these */
};

/* The defaults if `settings` is NULL. */
const infocap_uncertainty_settings *
ic_uncertainty_or_default(const infocap_uncertainty_settings *settings);

/* For a summary of repeats, whose only use for random numbers is its test. */
infocap_status ic_check_test_options(infocap_context *context,
                                     const infocap_uncertainty_settings *settings);

/* As infocap_throughput_measure, but takes that allow no estimate give NULL and no failure. */
infocap_status ic_measure_if_possible(infocap_context *context, const infocap_estimator *estimator,
                                      const infocap_aligner *aligner, const infocap_sequence *x,
                                      const infocap_sequence *y, infocap_throughput **out);

/* Puts the estimator's name, its bit/s, the takes and the settings of the measurement. Returns the
 * record of settings, for the caller to add its own. */
infocap_report *ic_put_measurement(infocap_report *report, const infocap_throughput *measured);

#endif
