#include "compare/settings.h"

#include "stats/level.h"

static const infocap_compare_settings DEFAULTS = {.level = 0.95};

const infocap_compare_settings *ic_compare_or_default(const infocap_compare_settings *settings) {
    return settings ? settings : &DEFAULTS;
}

infocap_status infocap_compare_settings_new(infocap_context *context,
                                            infocap_compare_settings **out) {
    IC_BEGIN_OUT(context, out);
    *out = IC_TRY_HANDLE(context, infocap_compare_settings);
    (*out)->level = DEFAULTS.level;
    return INFOCAP_OK;
}

void infocap_compare_settings_free(infocap_compare_settings *settings) {
    ic_handle_free(settings);
}

infocap_status infocap_compare_settings_set_level(infocap_context *context,
                                                  infocap_compare_settings *settings,
                                                  double level) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    return ic_set_level(context, level, &settings->level);
}

infocap_status infocap_compare_settings_set_paired(infocap_context *context,
                                                   infocap_compare_settings *settings,
                                                   int32_t paired) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    settings->has_paired = true;
    settings->paired = paired != 0;
    return INFOCAP_OK;
}

infocap_status infocap_compare_settings_set_skip_incomplete(infocap_context *context,
                                                            infocap_compare_settings *settings,
                                                            int32_t skip) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    settings->skip_incomplete = skip != 0;
    return INFOCAP_OK;
}

infocap_status infocap_compare_settings_set_reference(infocap_context *context,
                                                      infocap_compare_settings *settings,
                                                      const char *label) {
    IC_SET_KEPT(context, settings, reference, ic_keep_text, label);
}

infocap_status infocap_compare_settings_set_by(infocap_context *context,
                                               infocap_compare_settings *settings,
                                               const char *const *names, int64_t count) {
    IC_SET_KEPT(context, settings, by, ic_keep_distinct_names, names, count);
}

infocap_status infocap_compare_settings_set_order(infocap_context *context,
                                                  infocap_compare_settings *settings,
                                                  const char *const *labels, int64_t count) {
    IC_SET_KEPT(context, settings, order, ic_keep_distinct_names, labels, count);
}

infocap_status infocap_compare_settings_set_beside(infocap_context *context,
                                                   infocap_compare_settings *settings,
                                                   const char *const *names, int64_t count) {
    IC_SET_KEPT(context, settings, beside, ic_keep_distinct_names, names, count);
}
