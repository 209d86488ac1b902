#include "throughput/throughput.h"

#include "align/kernels/path_cost.h"
#include "throughput/copies.h"
#include "throughput/profile.h"

/* The share of a call's progress that aligning stands for. */
static const double ALIGNING = 0.9;

static infocap_status align(infocap_context *context, const infocap_aligner *aligner,
                            const ic_matching *known, const ic_pair *pair,
                            infocap_throughput *result) {
    IC_STAGE(context, 0, known ? 0 : ALIGNING);
    IC_TRY(ic_alignment_new(context, aligner, pair, known, &result->alignment));
    ic_handle_adopt(&result->memory, result->alignment);
    return INFOCAP_OK;
}

/* The joint estimator's warp, rounded to frames, stands in for the aligner's path. */
static infocap_status align_by_joint(infocap_context *context, const infocap_aligner *aligner,
                                     const ic_pair *pair, infocap_throughput *result) {
    const ic_estimate *estimate = &result->estimate;
    const ic_step lead_in = ic_pair_lead_in(pair);
    IC_SCRATCH(context, scratch);
    ic_path path = {IC_TRY_RAW(context, scratch, ic_step, estimate->frames), estimate->frames};
    IC_FOR (context, t, path.count, 1)
        path.steps[t] =
            (ic_step){lead_in.x + estimate->first_frame + t, llround(estimate->positions[t])};
    ic_path in_pair;
    IC_TRY(ic_path_after(context, scratch, path, lead_in, &in_pair));
    const ic_matching matching = {
        {path, IC_KERNEL(context, ic_path_cost)(in_pair, pair->x.values, pair->y.values, 0), NULL},
        .by_joint = true};
    return align(context, aligner, &matching, pair, result);
}

static infocap_status estimate(infocap_context *context, const ic_matching *known,
                               ic_estimate_input input, infocap_throughput *result) {
    if (ic_is_joint(input.estimator) && ic_aligner_searches(input.aligner)) {
        IC_TRY(ic_estimate_run(context, &result->memory, &input, &result->estimate));
        if (known) {
            IC_TRY(align(context, input.aligner, known, input.pair, result));
            result->passed_on = result->alignment;
        }
        return align_by_joint(context, input.aligner, input.pair, result);
    }
    IC_TRY(align(context, input.aligner, known, input.pair, result));
    IC_STAGE(context, known ? 0 : ALIGNING, 1);
    IC_SCRATCH(context, scratch);
    IC_TRY(ic_alignment_pair_path(context, scratch, result->alignment, &input.path));
    return ic_estimate_run(context, &result->memory, &input, &result->estimate);
}

infocap_status ic_throughput_new(infocap_context *context, const infocap_estimator *estimator,
                                 const infocap_aligner *aligner, const ic_matching *known,
                                 const infocap_uncertainty_settings *test,
                                 const infocap_sequence *x, const infocap_sequence *y,
                                 infocap_throughput **out) {
    estimator = ic_estimator_or_default(estimator);
    aligner = ic_aligner_or_default(aligner);
    IC_REQUIRE(context, x && y, "take %s is NULL", x ? "y" : "x");
    IC_SCRATCH(context, scratch);
    ic_pair pair;
    IC_TRY(ic_estimation_pair(context, scratch, estimator, aligner, (ic_take){x, "x"},
                              (ic_take){y, "y"}, &pair));
    IC_TRY(ic_refuse_copies(context, &pair));
    IC_OWNED infocap_throughput *result = IC_TRY_HANDLE(context, infocap_throughput);
    result->settings = ic_estimator_settings(estimator);
    result->channels = pair.x.count;
    const ic_estimate_input input = {estimator, aligner, &pair, .test = test};
    IC_TRY(estimate(context, known, input, result));
    IC_TRY(
        ic_notices_append(context, &result->memory, &result->notices, &result->alignment->notices));
    IC_TRY(
        ic_notices_append(context, &result->memory, &result->notices, &result->estimate.notices));
    *out = IC_TAKE(result);
    return INFOCAP_OK;
}

infocap_status infocap_throughput_measure(infocap_context *context,
                                          const infocap_estimator *estimator,
                                          const infocap_aligner *aligner, const infocap_sequence *x,
                                          const infocap_sequence *y, infocap_throughput **out) {
    IC_BEGIN_OUT(context, out);
    IC_TRY(ic_check_aligner_serves(context, aligner, estimator));
    return ic_throughput_new(context, estimator, aligner, NULL, NULL, x, y, out);
}

infocap_status infocap_throughput_remeasure(infocap_context *context,
                                            const infocap_estimator *estimator,
                                            const infocap_throughput *earlier,
                                            const infocap_sequence *x, const infocap_sequence *y,
                                            infocap_throughput **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, earlier);
    const infocap_alignment *alignment =
        earlier->passed_on ? earlier->passed_on : earlier->alignment;
    IC_REQUIRE(context,
               x && y && x->frames == alignment->frames.x && y->frames == alignment->frames.y &&
                   x->lead_in == alignment->lead_in.x && y->lead_in == alignment->lead_in.y,
               "the takes are not those of the earlier result");
    const ic_matching *known = alignment->matching.by_joint ? NULL : &alignment->matching;
    return ic_throughput_new(context, estimator, &alignment->settings, known, NULL, x, y, out);
}

void infocap_throughput_free(infocap_throughput *throughput) {
    ic_handle_free(throughput);
}

double infocap_throughput_bps(const infocap_throughput *throughput) {
    return throughput ? throughput->estimate.bps : NAN;
}

double infocap_throughput_bits(const infocap_throughput *throughput) {
    return throughput ? throughput->estimate.bits : NAN;
}

int64_t infocap_throughput_frames(const infocap_throughput *throughput) {
    return throughput ? throughput->estimate.frames : 0;
}

int32_t infocap_throughput_too_short(const infocap_throughput *throughput) {
    return throughput && throughput->estimate.too_short;
}

const infocap_alignment *infocap_throughput_alignment(const infocap_throughput *throughput) {
    return throughput ? throughput->alignment : NULL;
}

infocap_status infocap_throughput_report(infocap_context *context,
                                         const infocap_throughput *throughput,
                                         infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, throughput);
    const ic_estimate *estimate = &throughput->estimate;
    const infocap_alignment *alignment = throughput->alignment;
    infocap_report *report = ic_report_start(context);
    ic_put_text(report, "estimator", ic_estimator_type_of(&throughput->settings)->name);
    ic_put_number(report, "bps", estimate->bps);
    ic_put_number(report, "bits", estimate->bits);
    ic_put_integer(report, "frames", estimate->frames);
    ic_put_index(report, "first_frame", alignment->lead_in.x + estimate->first_frame);
    ic_put_integer(report, "channels", throughput->channels);
    ic_put_inputs(report, alignment);
    ic_put_notices(report, &throughput->notices);
    ic_put_estimator(ic_put_record(report, "settings"), &throughput->settings);
    ic_estimator_type_of(&throughput->settings)->put_details(report, estimate);
    IC_PUT_ARRAY(report, "frame_bits", estimate->frame_bits, estimate->frames);
    ic_put_profile(report, throughput);
    ic_put_alignment(ic_put_record(report, "alignment"), alignment);
    return ic_report_finish(report, out);
}
