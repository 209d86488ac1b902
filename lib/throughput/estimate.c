/* The steps that every estimator shares. */
#include "throughput/autoregression.h"
#include "throughput/estimator.h"

enum {
    QUICK_LOOK_FRAMES = 16
};

/* Lines and pure tones have no innovation, so their code length would be minus infinity. Nearly
 * every channel is cleared by a look at its first frames. */
static infocap_status screen_predictable(infocap_context *context, const ic_side *side,
                                         int64_t channel, const char **reason) {
    const double allowed = pow(ic_resolution(side, channel), 2) * (double)side->raw.rows;
    const int64_t lengths[] = {ic_min(QUICK_LOOK_FRAMES, side->raw.rows), side->raw.rows};
    for (int64_t i = 0; i < IC_COUNT(lengths); i++) {
        IC_SCRATCH(context, scratch);
        ic_autoregression fit;
        IC_TRY(ic_autoregression_new(context, scratch, lengths[i], &fit));
        double *series = IC_TRY_RAW(context, scratch, double, lengths[i]);
        for (int64_t t = 0; t < lengths[i]; t++)
            series[t] = ic_side_standardized(side, t, channel);
        IC_KERNEL(context, ic_autoregression_fit)(&fit, series);
        if (fit.rss > allowed)
            return INFOCAP_OK;
    }
    *reason = "predicted exactly by its own past";
    return ic_poll(context);
}

static infocap_status require_rate(infocap_context *context, ic_take take) {
    if (take.sequence->rate > 0)
        return INFOCAP_OK;
    return IC_FAIL(context, INFOCAP_ERROR_DATA,
                   "%s has no frame rate%s: give the rate in frames per second",
                   ic_take_label(take.sequence, take.role).text,
                   take.sequence->source ? ", because the file stores none" : "");
}

static ic_pair_rules rules_for(const infocap_estimator *estimator) {
    return (ic_pair_rules){.standardize = true,
                           .least_frames = ic_estimator_type_of(estimator)->least_frames,
                           .screen = screen_predictable};
}

infocap_status ic_estimation_side(infocap_context *context, ic_arena *arena,
                                  const infocap_estimator *estimator, ic_take take, ic_side *side) {
    const ic_pair_rules rules = rules_for(estimator);
    IC_TRY(ic_side_new(context, arena, take, &rules, side));
    return require_rate(context, take);
}

infocap_status ic_estimation_pair(infocap_context *context, ic_arena *arena,
                                  const infocap_estimator *estimator,
                                  const infocap_aligner *aligner, ic_take x, ic_take y,
                                  ic_pair *pair) {
    ic_pair_rules rules = rules_for(estimator);
    rules.x_is_excerpt = aligner->open_begin || aligner->open_end;
    IC_TRY(ic_pair_new(context, arena, x, y, &rules, pair));
    IC_TRY(require_rate(context, x));
    return require_rate(context, y);
}

infocap_status ic_estimate_run(infocap_context *context, ic_arena *arena,
                               const ic_estimate_input *input, ic_estimate *estimate) {
    *estimate = (ic_estimate){0};
    IC_TRY(ic_estimator_type_of(input->estimator)->estimate(context, arena, input, estimate));
    if (ic_is_joint(input->estimator))
        return INFOCAP_OK;
    const double per_second = input->pair->x.take.sequence->rate / (double)estimate->frames;
    estimate->bps = estimate->bits * per_second;
    for (int64_t i = 0; i < estimate->term_count; i++)
        estimate->terms[i].bps = estimate->terms[i].bits * per_second;
    return INFOCAP_OK;
}

infocap_status ic_estimate_open(infocap_context *context, ic_arena *arena, int64_t first,
                                int64_t last, ic_estimate *estimate) {
    estimate->first_frame = first;
    estimate->frames = ic_max(last - first + 1, 0);
    if (estimate->frames < IC_LEAST_CODED_FRAMES)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "the alignment leaves too few frames to code: %" PRId64
                       ", where at least %d are needed",
                       estimate->frames, IC_LEAST_CODED_FRAMES);
    estimate->frame_bits = IC_TRY_ARRAY(context, arena, double, estimate->frames);
    return INFOCAP_OK;
}

infocap_report *ic_put_terms(infocap_report *report, const ic_estimate *estimate) {
    double complexity = 0;
    for (int64_t i = 0; i < estimate->term_count; i++)
        complexity += estimate->terms[i].complexity;
    ic_put_number(report, "complexity", complexity);
    ic_put_number(report, "conditional_complexity", complexity - estimate->bits);
    infocap_report *terms = ic_put_table(report, "terms", estimate->term_count);
    IC_PUT_COLUMN(terms, estimate->terms, name);
    IC_PUT_COLUMN(terms, estimate->terms, bits);
    IC_PUT_COLUMN(terms, estimate->terms, bps);
    IC_PUT_COLUMN(terms, estimate->terms, complexity);
    IC_PUT_COLUMN(terms, estimate->terms, conditional_complexity);
    return terms;
}

const char *ic_channel_name(infocap_context *context, ic_arena *arena,
                            const infocap_sequence *sequence, int64_t channel) {
    const char *name = infocap_sequence_channel_name(sequence, channel);
    return name ? ic_copy_text(context, arena, name)
                : ic_text(context, arena, "%" PRId64, channel + 1);
}

infocap_status ic_unbounded(infocap_context *context, const ic_pair *pair, const char *what) {
    return IC_FAIL(context, INFOCAP_ERROR_UNBOUNDED,
                   "%s predicts %s of %s exactly, so the information is unbounded: is a take, or "
                   "one of its channels, compared with itself?",
                   ic_side_label(&pair->y).text, what, ic_side_label(&pair->x).text);
}
