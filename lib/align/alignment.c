#include "align/alignment.h"

static infocap_status copy_left_out(infocap_context *context, infocap_alignment *alignment,
                                    const ic_pair *pair) {
    ic_arena *memory = &alignment->memory;
    alignment->left_out_count = pair->left_out_count;
    alignment->left_out =
        IC_TRY_COPY(context, memory, ic_left_out, pair->left_out, pair->left_out_count);
    for (int64_t i = 0; i < pair->left_out_count; i++) {
        const char **name = &alignment->left_out[i].name;
        *name = IC_OR_RETURN(ic_copy_text(context, memory, *name ? *name : ""));
    }
    return INFOCAP_OK;
}

static infocap_status copy_take(infocap_context *context, infocap_alignment *alignment,
                                ic_take take, const char **source) {
    if (take.sequence->source) {
        *source = IC_OR_RETURN(ic_copy_text(context, &alignment->memory, take.sequence->source));
    }
    return ic_take_notices(context, &alignment->memory, &alignment->notices, &take, 1);
}

static infocap_status add_path_notices(infocap_context *context, infocap_alignment *alignment,
                                       const ic_pair *pair, ic_path path) {
    const infocap_aligner *settings = &alignment->settings;
    const ic_step first = path.steps[0];
    const ic_step last = path.steps[path.count - 1];
    const ic_step covered = {last.x - first.x + 1, last.y - first.y + 1};
    if (pair->foreign)
        IC_TRY(ic_notice(context, &alignment->memory, &alignment->notices,
                         "the takes have different channels, so CTW started from a uniform warp"));
    if ((settings->given.count || settings->method == INFOCAP_ALIGN_NONE) &&
        (covered.x < pair->x.raw.rows || covered.y < pair->y.raw.rows))
        IC_TRY(ic_notice(context, &alignment->memory, &alignment->notices,
                         "only %" PRId64 " of the %" PRId64 " frames of x and %" PRId64
                         " of the %" PRId64 " frames of y are paired",
                         covered.x, pair->x.raw.rows, covered.y, pair->y.raw.rows));
    return INFOCAP_OK;
}

/* So that they count frames as the path does: no path stops in a calibration pose. */
static infocap_status pad_end_costs(infocap_context *context, infocap_alignment *alignment) {
    double *costs = alignment->matching.dtw.end_costs;
    const int64_t lead_in = alignment->lead_in.y;
    if (!costs || lead_in == 0)
        return INFOCAP_OK;
    double *padded = IC_TRY_RAW(context, &alignment->memory, double, alignment->frames.y);
    for (int64_t j = 0; j < alignment->frames.y; j++)
        padded[j] = j < lead_in ? INFINITY : costs[j - lead_in];
    ic_release(&alignment->memory, costs);
    alignment->matching.dtw.end_costs = padded;
    return INFOCAP_OK;
}

static infocap_status find_matching(infocap_context *context, infocap_alignment *alignment,
                                    const ic_pair *pair) {
    IC_TRY(ic_match_frames(context, &alignment->memory, &alignment->settings, pair, false,
                           &alignment->matching));
    const ic_path path = alignment->matching.dtw.path;
    for (int64_t i = 0; i < path.count; i++) {
        path.steps[i].x += alignment->lead_in.x;
        path.steps[i].y += alignment->lead_in.y;
    }
    return pad_end_costs(context, alignment);
}

static infocap_status copy_matching(infocap_context *context, infocap_alignment *alignment,
                                    const ic_matching *known) {
    alignment->matching = *known;
    return ic_dtw_result_keep(context, &alignment->memory, alignment->frames.y,
                              &alignment->matching.dtw);
}

infocap_status ic_alignment_new(infocap_context *context, const infocap_aligner *aligner,
                                const ic_pair *pair, const ic_matching *known,
                                infocap_alignment **out) {
    IC_OWNED infocap_alignment *alignment = IC_TRY_HANDLE(context, infocap_alignment);
    const infocap_sequence *x = pair->x.take.sequence;
    const infocap_sequence *y = pair->y.take.sequence;
    alignment->frames = (ic_step){x->frames, y->frames};
    alignment->lead_in = ic_pair_lead_in(pair);
    alignment->rate = x->rate;
    IC_TRY(ic_aligner_copy(context, &alignment->memory, aligner, &alignment->settings));
    IC_TRY(copy_left_out(context, alignment, pair));
    IC_TRY(copy_take(context, alignment, pair->x.take, &alignment->x_source));
    IC_TRY(copy_take(context, alignment, pair->y.take, &alignment->y_source));
    IC_TRY(known ? copy_matching(context, alignment, known)
                 : find_matching(context, alignment, pair));
    IC_TRY(add_path_notices(context, alignment, pair, alignment->matching.dtw.path));
    *out = IC_TAKE(alignment);
    return INFOCAP_OK;
}

infocap_status ic_alignment_pair_path(infocap_context *context, ic_arena *arena,
                                      const infocap_alignment *alignment, ic_path *path) {
    return ic_path_after(context, arena, alignment->matching.dtw.path, alignment->lead_in, path);
}

static infocap_status pair_for(infocap_context *context, ic_arena *arena,
                               const infocap_aligner *aligner, const infocap_sequence *x,
                               const infocap_sequence *y, ic_pair *pair) {
    IC_REQUIRE(context, x && y, "take %s is NULL", x ? "y" : "x");
    const ic_pair_rules rules = {
        .standardize = aligner->standardize,
        .allow_foreign = aligner->method == INFOCAP_ALIGN_CTW && !aligner->given.count,
        .allow_partly_foreign = aligner->ctw_start == INFOCAP_CTW_START_UNIFORM,
        .x_is_excerpt = aligner->open_begin || aligner->open_end,
        .least_frames = aligner->standardize || aligner->method == INFOCAP_ALIGN_CTW ? 2 : 1,
    };
    return ic_pair_new(context, arena, (ic_take){x, "x"}, (ic_take){y, "y"}, &rules, pair);
}

infocap_status infocap_align(infocap_context *context, const infocap_aligner *aligner,
                             const infocap_sequence *x, const infocap_sequence *y,
                             infocap_alignment **out) {
    IC_BEGIN_OUT(context, out);
    aligner = ic_aligner_or_default(aligner);
    IC_SCRATCH(context, scratch);
    ic_pair pair;
    IC_TRY(pair_for(context, scratch, aligner, x, y, &pair));
    return ic_alignment_new(context, aligner, &pair, NULL, out);
}

infocap_status infocap_align_arrays(infocap_context *context, const infocap_aligner *aligner,
                                    const double *x, int64_t x_frames, const double *y,
                                    int64_t y_frames, int64_t channels, infocap_alignment **out) {
    IC_BEGIN_OUT(context, out);
    IC_SCRATCH(context, scratch);
    infocap_sequence first, second;
    IC_TRY(ic_sequence_borrow(context, scratch, x, x_frames, channels, &first));
    IC_TRY(ic_sequence_borrow(context, scratch, y, y_frames, channels, &second));
    return infocap_align(context, aligner, &first, &second, out);
}

infocap_status infocap_align_cost(infocap_context *context, const infocap_aligner *aligner,
                                  const infocap_sequence *x, const infocap_sequence *y,
                                  double *cost) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, cost);
    *cost = NAN;
    aligner = ic_aligner_or_default(aligner);
    IC_SCRATCH(context, scratch);
    ic_pair pair;
    ic_matching matching;
    IC_TRY(pair_for(context, scratch, aligner, x, y, &pair));
    IC_TRY(ic_match_frames(context, scratch, aligner, &pair, true, &matching));
    *cost = matching.dtw.cost;
    return INFOCAP_OK;
}

void infocap_alignment_free(infocap_alignment *alignment) {
    ic_handle_free(alignment);
}

int64_t infocap_alignment_steps(const infocap_alignment *alignment) {
    return alignment ? alignment->matching.dtw.path.count : 0;
}

const int64_t *infocap_alignment_path(const infocap_alignment *alignment) {
    return alignment ? (const int64_t *)alignment->matching.dtw.path.steps : NULL;
}

double infocap_alignment_cost(const infocap_alignment *alignment) {
    return alignment ? alignment->matching.dtw.cost : NAN;
}

void ic_put_alignment(infocap_report *record, const infocap_alignment *alignment) {
    const ic_matching *matching = &alignment->matching;
    const ic_path path = matching->dtw.path;
    ic_put_text(record, "method",
                matching->by_joint ? "joint" : ic_aligner_name(&alignment->settings));
    ic_put_number(record, "cost", matching->dtw.cost);
    ic_put_integer(record, "steps", path.count);
    ic_put_integer(record, "x_frames", alignment->frames.x);
    ic_put_integer(record, "y_frames", alignment->frames.y);
    ic_put_integer(record, "rounds", matching->rounds);
    ic_put_integer(record, "components", matching->components);
    ic_put_text(record, "stop", matching->stop);
    ic_put_aligner(ic_put_record(record, "settings"), &alignment->settings);
    ic_put_matrix(record, "path", INFOCAP_REPORT_INDEX, path.steps, path.count, 2);
    if (matching->dtw.end_costs)
        IC_PUT_ARRAY(record, "end_costs", matching->dtw.end_costs, alignment->frames.y);
    else
        ic_put_none(record, "end_costs");
}

void ic_put_inputs(infocap_report *record, const infocap_alignment *alignment) {
    ic_put_text(record, "x_source", alignment->x_source);
    ic_put_text(record, "y_source", alignment->y_source);
    ic_put_number(record, "rate", alignment->rate > 0 ? alignment->rate : NAN);
    infocap_report *table = ic_put_table(record, "left_out", alignment->left_out_count);
    IC_PUT_INDEX_COLUMN(table, alignment->left_out, index);
    IC_PUT_COLUMN(table, alignment->left_out, name);
    IC_PUT_COLUMN(table, alignment->left_out, reason);
    IC_PUT_COLUMN(table, alignment->left_out, take);
}

infocap_status infocap_alignment_report(infocap_context *context,
                                        const infocap_alignment *alignment, infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, alignment);
    infocap_report *report = ic_report_start(context);
    ic_put_alignment(report, alignment);
    ic_put_inputs(report, alignment);
    ic_put_notices(report, &alignment->notices);
    return ic_report_finish(report, out);
}
