/* An estimator's settings. */
#include "throughput/estimator.h"

static const double DEFAULT_SHARE = 0.9;

static const ic_estimator_type *const types[] = {
    [INFOCAP_ESTIMATOR_ADDITIVE] = &ic_additive,
    [INFOCAP_ESTIMATOR_RESIDUAL] = &ic_residual,
    [INFOCAP_ESTIMATOR_JOINT] = &ic_joint,
};

infocap_status infocap_estimator_new(infocap_context *context, infocap_estimator_kind kind,
                                     infocap_estimator **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE(context, (unsigned)kind < IC_COUNT(types), "%d is not an estimator", (int)kind);
    infocap_estimator *estimator = *out = IC_TRY_HANDLE(context, infocap_estimator);
    estimator->kind = kind;
    estimator->residual_share = DEFAULT_SHARE;
    return INFOCAP_OK;
}

void infocap_estimator_free(infocap_estimator *estimator) {
    ic_handle_free(estimator);
}

infocap_status infocap_estimator_run_beside(infocap_context *context, infocap_estimator *estimator,
                                            infocap_estimator_kind kind) {
    IC_SET(context, estimator, beside, estimator->beside | 1U << kind,
           (unsigned)kind < IC_COUNT(types), "%d is not an estimator", (int)kind);
}

static bool runs(const infocap_estimator *estimator, infocap_estimator_kind kind) {
    return estimator->kind == kind || estimator->beside >> kind & 1;
}

infocap_status ic_check_aligner_serves(infocap_context *context, const infocap_aligner *aligner,
                                       const infocap_estimator *estimator) {
    estimator = ic_estimator_or_default(estimator);
    IC_REQUIRE(context,
               !aligner || !ic_aligner_is_tuned(aligner) ||
                   runs(estimator, INFOCAP_ESTIMATOR_ADDITIVE) ||
                   runs(estimator, INFOCAP_ESTIMATOR_RESIDUAL),
               "joint finds its own warps from all channels, so the settings of DTW and CTW have "
               "no effect: leave them out, or choose another {estimator}");
    return INFOCAP_OK;
}

static infocap_status require_residual(infocap_context *context, const infocap_estimator *estimator,
                                       bool is_default) {
    IC_BEGIN(context);
    IC_REQUIRE(context, is_default || !estimator || runs(estimator, INFOCAP_ESTIMATOR_RESIDUAL),
               "the share of variance and the penalty apply to the residual estimator only");
    return INFOCAP_OK;
}

infocap_status infocap_estimator_set_residual_share(infocap_context *context,
                                                    infocap_estimator *estimator, double share) {
    IC_TRY(require_residual(context, estimator, share == DEFAULT_SHARE));
    IC_SET(context, estimator, residual_share, share, share > 0 && share <= 1,
           "the share of variance must be above 0 and at most 1, not %g", share);
}

infocap_status infocap_estimator_set_residual_penalty(infocap_context *context,
                                                      infocap_estimator *estimator,
                                                      infocap_residual_penalty penalty) {
    IC_TRY(require_residual(context, estimator, penalty == INFOCAP_RESIDUAL_PENALTY_MDL));
    IC_SET(context, estimator, residual_penalty, penalty,
           (unsigned)penalty <= INFOCAP_RESIDUAL_PENALTY_HALF_NAT, "%d is not a penalty",
           (int)penalty);
}

infocap_status infocap_estimator_add_group(infocap_context *context, infocap_estimator *estimator,
                                           const char *name, const char *const *patterns,
                                           int64_t count) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, estimator);
    IC_REQUIRE(context, runs(estimator, INFOCAP_ESTIMATOR_JOINT),
               "only the joint estimator measures groups of channels");
    if (estimator->kind != INFOCAP_ESTIMATOR_JOINT)
        return INFOCAP_OK;
    IC_REQUIRE(context, name && *name, "a group of channels needs a name");
    IC_REQUIRE(context, patterns && count > 0, "group \"%s\" names no channels", name);
    IC_REQUIRE_ARRAY(context, patterns, count);
    for (int64_t g = 0; g < estimator->group_count; g++)
        IC_REQUIRE(context, strcmp(estimator->groups[g].name, name) != 0,
                   "there are two groups named \"%s\"", name);
    ic_arena *memory = &estimator->memory;
    IC_TRY(IC_RESERVE(context, memory, estimator->groups, estimator->group_capacity,
                      estimator->group_count + 1));
    const ic_channel_group group = {IC_OR_RETURN(ic_copy_text(context, memory, name)),
                                    IC_OR_RETURN(ic_copy_texts(context, memory, patterns, count)),
                                    count};
    estimator->groups[estimator->group_count++] = group;
    return INFOCAP_OK;
}

const infocap_estimator *ic_estimator_or_default(const infocap_estimator *estimator) {
    static const infocap_estimator DEFAULT = {.kind = INFOCAP_ESTIMATOR_JOINT};
    return estimator ? estimator : &DEFAULT;
}

infocap_estimator ic_estimator_settings(const infocap_estimator *estimator) {
    infocap_estimator copy = *estimator;
    copy.memory = (ic_arena){0};
    copy.groups = NULL;
    copy.group_count = copy.group_capacity = 0;
    return copy;
}

const ic_estimator_type *ic_estimator_type_of(const infocap_estimator *estimator) {
    return types[estimator->kind];
}

void ic_put_estimator(infocap_report *settings, const infocap_estimator *estimator) {
    const ic_estimator_type *type = ic_estimator_type_of(estimator);
    ic_put_text(settings, "estimator", type->name);
    if (type->put_settings)
        type->put_settings(settings, estimator);
}
