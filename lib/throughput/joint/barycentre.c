/* The mean of several takes: on the joint estimator's smooth warps, unless an aligner is given. */
#include "align/barycentre.h"
#include "throughput/joint/registration.h"
#include "throughput/joint/template.h"

/* Of takes that state none. It only sets how finely the warps may bend. */
static const double USUAL_RATE = 100;

static infocap_status average_smoothly(infocap_context *context, const ic_take *takes,
                                       int64_t count, const ic_take *model,
                                       infocap_sequence *average) {
    IC_SCRATCH(context, scratch);
    ic_side *sides = IC_TRY_ARRAY(context, scratch, ic_side, count);
    const ic_pair_rules rules = {.standardize = true, .least_frames = IC_LEAST_FRAMES};
    for (int64_t k = 0; k < count; k++)
        IC_TRY(ic_side_new(context, scratch, takes[k], &rules, &sides[k]));
    ic_notices notices = {0};
    ic_intake intake;
    ic_registration found = {0};
    IC_TRY(ic_intake_of(context, scratch, takes, sides, count,
                        average->rate > 0 ? average->rate : USUAL_RATE, &notices, &intake));
    IC_TRY(ic_register(context, scratch, &intake.set, IC_PLAIN_SEARCH, &found));
    int64_t k = 0;
    while (intake.ranks[k] != model - takes)
        k++;
    ic_template template;
    IC_TRY(ic_template_of(context, scratch, &intake, count, &found.warps,
                          ic_overlap_of(&intake.set, &found.warps, k, k), average->frames,
                          &template));
    IC_TRY(ic_notices_append(context, &average->memory, &average->notices, &notices));
    IC_TRY(IC_NOTE(context, average, "the mean of %" PRId64 " takes on smooth warps", count));
    return ic_copy_values(context, average->values, template.mean.values,
                          average->frames * average->channels);
}

infocap_status infocap_barycentre(infocap_context *context, const infocap_aligner *aligner,
                                  const infocap_sequence *const *takes, int64_t count,
                                  int32_t rounds, infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE(context, rounds >= 1, "a barycentre needs at least one round, not %d", rounds);
    IC_REQUIRE(context, !aligner || !aligner->given.count, "one path cannot serve several takes");
    IC_SCRATCH(context, scratch);
    ic_take *matched = NULL;
    const ic_take *model = NULL;
    IC_OWNED infocap_sequence *average = NULL;
    IC_TRY(ic_match_takes(context, scratch, takes, count, &matched));
    IC_TRY(ic_barycentre_start(context, matched, count, &model, &average));
    bool smooth = !aligner;
    for (int64_t k = 0; k < count; k++)
        smooth &= takes[k]->frames - takes[k]->lead_in >= IC_LEAST_FRAMES;
    IC_TRY(smooth ? average_smoothly(context, matched, count, model, average)
                  : ic_barycentre_refine(context, ic_aligner_or_default(aligner), matched, count,
                                         rounds, average));
    *out = IC_TAKE(average);
    return INFOCAP_OK;
}
