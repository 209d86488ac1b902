#include "align/match_frames.h"

#include "align/kernels/path_cost.h"
infocap_status ic_channel_factors(infocap_context *context, ic_arena *arena,
                                  const infocap_aligner *aligner, const ic_side *x,
                                  double **factors) {
    if (aligner->pattern_count == 0 && aligner->weight_count == 0)
        return INFOCAP_OK;
    const int64_t channels = x->raw.columns;
    IC_REQUIRE(context, aligner->weight_count == 0 || aligner->weight_count == channels,
               "there are %" PRId64 " weights for the %" PRId64 " channels of %s",
               aligner->weight_count, channels, ic_side_label(x).text);
    int32_t *chosen = IC_TRY_ARRAY(context, arena, int32_t, channels);
    *factors = IC_TRY_ARRAY(context, arena, double, x->count);
    IC_TRY(infocap_sequence_match(context, x->take.sequence, aligner->patterns,
                                  aligner->pattern_count, chosen));
    for (int64_t c = 0; c < x->count; c++)
        if (aligner->pattern_count == 0 || chosen[x->channels[c]])
            (*factors)[c] = aligner->weight_count ? sqrt(aligner->weights[x->channels[c]]) : 1;
    return INFOCAP_OK;
}

/* What is aligned. `factors` has one entry per used channel, or is NULL for ones. */
static infocap_status features_of(infocap_context *context, ic_arena *arena, const ic_side *side,
                                  bool standardized, const double *factors, ic_matrix *features) {
    const ic_matrix source = standardized ? side->values : side->raw;
    bool unchanged = side->count == source.columns;
    int64_t count = 0;
    for (int64_t c = 0; c < side->count; c++) {
        unchanged &= (standardized || side->channels[c] == c) && (!factors || factors[c] == 1);
        count += !factors || factors[c] > 0;
    }
    *features = source;
    if (unchanged)
        return INFOCAP_OK;
    if (count == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "no varying channel is left to align on: the chosen ones are constant or "
                       "have a weight of 0");
    double *next = IC_TRY_RAW(context, arena, double, (source.rows * count));
    *features = ic_rows(next, source.rows, count);
    for (int64_t t = 0; t < source.rows; t++)
        for (int64_t c = 0; c < side->count; c++)
            if (!factors || factors[c] > 0)
                *next++ = ic_row(source, t)[standardized ? c : side->channels[c]] *
                          (factors ? factors[c] : 1);
    return INFOCAP_OK;
}

/* An excerpt has other means and deviations than the take that it is from, so x gets those of y. */
static infocap_status standardize_like_y(infocap_context *context, ic_arena *arena,
                                         const ic_pair *pair, ic_matrix *values) {
    const ic_side *x = &pair->x;
    const ic_side *y = &pair->y;
    double *next = IC_TRY_RAW(context, arena, double, (x->raw.rows * x->count));
    *values = ic_rows(next, x->raw.rows, x->count);
    IC_FOR (context, t, x->raw.rows, x->count)
        for (int64_t c = 0; c < x->count; c++, next++) {
            const int64_t own = y->channels[c];
            *next = (ic_row(x->raw, t)[x->channels[c]] * y->scale - y->means[own]) *
                    (1 / y->deviations[own]);
            if (!isfinite(*next))
                return IC_FAIL_OVERFLOW(context);
        }
    return INFOCAP_OK;
}

static infocap_status follow_given_path(infocap_context *context, ic_arena *arena, ic_path given,
                                        const ic_pair *pair, ic_path *path) {
    const ic_step end = given.steps[given.count - 1];
    const int64_t x_frames = pair->x.take.sequence->frames;
    const int64_t y_frames = pair->y.take.sequence->frames;
    IC_REQUIRE(context, end.x < x_frames && end.y < y_frames,
               "the path ends at frames (%" PRId64 ", %" PRId64 "), but counting from 0 the takes "
               "end at (%" PRId64 ", %" PRId64 ")",
               end.x, end.y, x_frames - 1, y_frames - 1);
    IC_TRY(ic_path_after(context, arena, given, ic_pair_lead_in(pair), path));
    IC_REQUIRE(context, path->count > 0, "the path covers only a calibration pose");
    return INFOCAP_OK;
}

static infocap_status follow_fixed_path(infocap_context *context, ic_arena *arena,
                                        const infocap_aligner *aligner, const ic_pair *pair,
                                        ic_matrix x, ic_matrix y, ic_dtw_result *result) {
    const int64_t common = ic_min(x.rows, y.rows);
    IC_TRY(aligner->given.count
               ? follow_given_path(context, arena, aligner->given, pair, &result->path)
               : ic_path_uniform(context, arena, common, common, &result->path));
    result->cost = IC_KERNEL(context, ic_path_cost)(result->path, x, y, aligner->step_penalty);
    return isfinite(result->cost) ? INFOCAP_OK : IC_FAIL_OVERFLOW(context);
}

infocap_status ic_match_frames(infocap_context *context, ic_arena *arena,
                               const infocap_aligner *aligner, const ic_pair *pair, bool cost_only,
                               ic_matching *matching) {
    *matching = (ic_matching){0};
    IC_TRY(ic_aligner_check(context, aligner));
    IC_SCRATCH(context, scratch);
    double *factors = NULL;
    IC_TRY(ic_channel_factors(context, scratch, aligner, &pair->x, &factors));
    ic_matrix x;
    ic_matrix y;
    ic_side sought = pair->x;
    if (aligner->standardize && !pair->foreign && (aligner->open_begin || aligner->open_end))
        IC_TRY(standardize_like_y(context, scratch, pair, &sought.values));
    IC_TRY(features_of(context, scratch, &sought, aligner->standardize, factors, &x));
    IC_TRY(features_of(context, scratch, &pair->y, aligner->standardize,
                       pair->foreign ? NULL : factors, &y));
    if (aligner->given.count || aligner->method == INFOCAP_ALIGN_NONE)
        return follow_fixed_path(context, arena, aligner, pair, x, y, &matching->dtw);

    ic_frame_span *window = NULL;
    if (aligner->window != INFOCAP_WINDOW_NONE)
        IC_TRY(ic_window_spans(context, scratch, aligner->window, aligner->window_size, x.rows,
                               y.rows, &window));
    const ic_dtw_options options = {
        .window = window,
        .penalty = aligner->step_penalty,
        .limit_slope = aligner->limit_slope,
        .open_begin = aligner->open_begin,
        .open_end = aligner->open_end,
        .cost_only = cost_only && aligner->method == INFOCAP_ALIGN_DTW,
    };
    if (aligner->method == INFOCAP_ALIGN_DTW)
        return ic_dtw(context, arena, x, y, &options, &matching->dtw);
    const bool uniform = pair->foreign || aligner->ctw_start == INFOCAP_CTW_START_UNIFORM;
    return ic_ctw(context, arena, x, y, aligner, &options, uniform, matching);
}
