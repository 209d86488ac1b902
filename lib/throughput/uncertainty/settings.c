#include "throughput/uncertainty/settings.h"

#include "stats/level.h"

enum {
    FEWEST_SURROGATES = 19, /* which allows p = 0.05 */
    MOST_SURROGATES = 1000000
};

static const infocap_uncertainty_settings DEFAULTS = {.level = 0.95, .surrogates = 99, .seed = 1};

const infocap_uncertainty_settings *
ic_uncertainty_or_default(const infocap_uncertainty_settings *settings) {
    return settings ? settings : &DEFAULTS;
}

infocap_status infocap_uncertainty_settings_new(infocap_context *context,
                                                infocap_uncertainty_settings **out) {
    IC_BEGIN_OUT(context, out);
    infocap_uncertainty_settings *settings = *out =
        IC_TRY_HANDLE(context, infocap_uncertainty_settings);
    const ic_arena memory = settings->memory;
    *settings = DEFAULTS;
    settings->memory = memory;
    return INFOCAP_OK;
}

void infocap_uncertainty_settings_free(infocap_uncertainty_settings *settings) {
    ic_handle_free(settings);
}

infocap_status infocap_uncertainty_settings_set_level(infocap_context *context,
                                                      infocap_uncertainty_settings *settings,
                                                      double level) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    return ic_set_level(context, level, &settings->level);
}

infocap_status infocap_uncertainty_settings_set_surrogates(infocap_context *context,
                                                           infocap_uncertainty_settings *settings,
                                                           int64_t surrogates) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    IC_REQUIRE(context, surrogates >= FEWEST_SURROGATES && surrogates <= MOST_SURROGATES,
               "the number of surrogates must be from %d to %d, not %" PRId64, FEWEST_SURROGATES,
               MOST_SURROGATES, surrogates);
    settings->surrogates = surrogates;
    settings->has_surrogates = true;
    return INFOCAP_OK;
}

infocap_status infocap_uncertainty_settings_set_seed(infocap_context *context,
                                                     infocap_uncertainty_settings *settings,
                                                     int64_t seed) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    settings->seed = seed;
    settings->has_seed = true;
    return INFOCAP_OK;
}

infocap_status infocap_uncertainty_settings_set_test(infocap_context *context,
                                                     infocap_uncertainty_settings *settings,
                                                     int32_t test) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    settings->test = test != 0;
    settings->has_test = true;
    return INFOCAP_OK;
}

infocap_status ic_check_test_options(infocap_context *context,
                                     const infocap_uncertainty_settings *settings) {
    /* Settings that say nothing of a test may be serving intervals and tests of pairs too. */
    if (!settings || !settings->has_test || settings->test)
        return INFOCAP_OK;
    IC_REQUIRE(context, !settings->has_surrogates, "{surrogates} needs {test!}");
    IC_REQUIRE(context, !settings->has_seed, "{seed} needs {test!}");
    return INFOCAP_OK;
}

infocap_status ic_measure_if_possible(infocap_context *context, const infocap_estimator *estimator,
                                      const infocap_aligner *aligner, const infocap_sequence *x,
                                      const infocap_sequence *y, infocap_throughput **out) {
    const infocap_status status =
        infocap_throughput_measure(context, estimator, aligner, x, y, out);
    if (status != INFOCAP_ERROR_DATA && status != INFOCAP_ERROR_UNBOUNDED)
        return status;
    context->message[0] = '\0';
    return INFOCAP_OK;
}

infocap_report *ic_put_measurement(infocap_report *report, const infocap_throughput *measured) {
    ic_put_text(report, "estimator", ic_estimator_type_of(&measured->settings)->name);
    ic_put_number(report, "bps", measured->estimate.bps);
    ic_put_inputs(report, measured->alignment);
    infocap_report *settings = ic_put_record(report, "settings");
    ic_put_estimator(settings, &measured->settings);
    ic_put_aligner(ic_put_record(settings, "alignment"), &measured->alignment->settings);
    return settings;
}
