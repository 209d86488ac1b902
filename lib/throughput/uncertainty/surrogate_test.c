/* Ranks the throughput given y among the throughputs given surrogates of y. */
#include "core/parallel.h"
#include "stats/sample.h"
#include "throughput/joint/joint.h"
#include "throughput/uncertainty/surrogate.h"

struct infocap_surrogate_test {
    ic_arena memory;
    infocap_throughput *measured;
    int64_t surrogates, seed;
    double *surrogate_bps; /* NaN where one could not be measured */
    double p, surrogate_mean, surrogate_deviation;
    ic_notices notices;
};

typedef struct {
    infocap_surrogate_test *test;
    const infocap_sequence *x;
    const ic_side *y;
    ic_surrogate_model model;
} job;

static infocap_status measure_surrogate(infocap_context *context, int64_t index, void *shared) {
    const job *work = shared;
    ic_random random = ic_random_new((uint64_t)work->test->seed, (uint64_t)index);
    IC_OWNED infocap_sequence *surrogate = NULL;
    IC_TRY(ic_surrogate_draw(context, &work->model, work->y, &random, &surrogate));
    const infocap_throughput *measured = work->test->measured;
    IC_OWNED infocap_throughput *result = NULL;
    IC_TRY(ic_measure_if_possible(context, &measured->settings, &measured->alignment->settings,
                                  work->x, surrogate, &result));
    work->test->surrogate_bps[index] = infocap_throughput_bps(result);
    return INFOCAP_OK;
}

static infocap_status measure_surrogates(infocap_context *context, infocap_surrogate_test *test,
                                         const infocap_sequence *x, const infocap_sequence *y) {
    IC_SCRATCH(context, scratch);
    ic_pair pair;
    IC_TRY(ic_estimation_pair(context, scratch, &test->measured->settings,
                              &test->measured->alignment->settings, (ic_take){x, "x"},
                              (ic_take){y, "y"}, &pair));
    job work = {.test = test, .x = x, .y = &pair.y};
    IC_TRY(ic_surrogate_model_fit(context, scratch, pair.y.values, y->rate, &work.model));
    return ic_parallel_for(context, test->surrogates, measure_surrogate, &work);
}

/* A tie counts against y. */
static infocap_status rank(infocap_context *context, infocap_surrogate_test *test) {
    IC_SCRATCH(context, scratch);
    double *scores = IC_TRY_RAW(context, scratch, double, test->surrogates);
    int64_t scored = 0;
    int64_t as_high = 0;
    for (int64_t i = 0; i < test->surrogates; i++) {
        if (!isnan(test->surrogate_bps[i]))
            scores[scored++] = test->surrogate_bps[i];
        as_high += test->surrogate_bps[i] >= test->measured->estimate.bps;
    }
    test->p = (double)(as_high + 1) / (double)(scored + 1);
    test->surrogate_mean = ic_mean(scores, scored);
    test->surrogate_deviation = ic_standard_deviation(scores, scored);
    if (scored == test->surrogates)
        return INFOCAP_OK;
    return ic_notice(context, &test->memory, &test->notices,
                     "p rests on the %" PRId64 " of %" PRId64 " surrogates that could be measured",
                     scored, test->surrogates);
}

infocap_status infocap_surrogate_test_measure(infocap_context *context,
                                              const infocap_uncertainty_settings *settings,
                                              const infocap_estimator *estimator,
                                              const infocap_aligner *aligner,
                                              const infocap_sequence *x, const infocap_sequence *y,
                                              infocap_surrogate_test **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE(context, !ic_aligner_or_default(aligner)->given.count,
               "the surrogate test aligns each surrogate afresh, which a given path does not "
               "allow: choose an alignment method");
    IC_TRY(ic_check_aligner_serves(context, aligner, estimator));
    settings = ic_uncertainty_or_default(settings);
    IC_OWNED infocap_surrogate_test *test = IC_TRY_HANDLE(context, infocap_surrogate_test);
    test->surrogates = settings->surrogates;
    test->seed = settings->seed;
    test->surrogate_bps = IC_TRY_RAW(context, &test->memory, double, test->surrogates);
    const bool joint = ic_is_joint(ic_estimator_or_default(estimator));
    const double first_share = joint ? 1 : 1 / (double)(test->surrogates + 1);
    {
        IC_STAGE(context, 0, first_share);
        IC_TRY(
            ic_throughput_new(context, estimator, aligner, NULL, settings, x, y, &test->measured));
        ic_handle_adopt(&test->memory, test->measured);
    }
    IC_STAGE(context, first_share, 1);
    IC_TRY(ic_notices_append(context, &test->memory, &test->notices, &test->measured->notices));
    const ic_joint_result *own = joint ? ic_joint_result_of(&test->measured->estimate) : NULL;
    IC_TRY(own ? ic_copy_values(context, test->surrogate_bps, own->surrogate_bps, test->surrogates)
               : measure_surrogates(context, test, x, y));
    IC_TRY(rank(context, test));
    test->p = own ? own->p : test->p;
    *out = IC_TAKE(test);
    return INFOCAP_OK;
}

void infocap_surrogate_test_free(infocap_surrogate_test *test) {
    ic_handle_free(test);
}

double infocap_surrogate_test_bps(const infocap_surrogate_test *test) {
    return test ? test->measured->estimate.bps : NAN;
}

double infocap_surrogate_test_p(const infocap_surrogate_test *test) {
    return test ? test->p : NAN;
}

infocap_status infocap_surrogate_test_report(infocap_context *context,
                                             const infocap_surrogate_test *test,
                                             infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, test);
    infocap_report *report = ic_report_start(context);
    infocap_report *settings = ic_put_measurement(report, test->measured);
    ic_put_integer(settings, "surrogates", test->surrogates);
    ic_put_integer(settings, "seed", test->seed);
    ic_put_number(report, "p", test->p);
    ic_put_number(report, "surrogate_mean", test->surrogate_mean);
    ic_put_number(report, "surrogate_sd", test->surrogate_deviation);
    IC_PUT_ARRAY(report, "surrogate_bps", test->surrogate_bps, test->surrogates);
    ic_put_notices(report, &test->notices);
    return ic_report_finish(report, out);
}
