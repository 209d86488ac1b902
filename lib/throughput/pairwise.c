#include "throughput/pairwise.h"

#include "align/mirror.h"
#include "core/parallel.h"
#include "platform/platform.h"
#include "throughput/copies.h"

typedef struct {
    infocap_pairwise *result;
    const ic_take *takes;
    const ic_step *pairs;
    atomic_bool busy; /* guards the result's arena */
} job;

/* A fault of the pair marks its cell; any other failure ends the call. */
static infocap_status mark(infocap_context *context, job *work, ic_step cell,
                           infocap_status status) {
    if (status != INFOCAP_ERROR_UNBOUNDED && status != INFOCAP_ERROR_DATA)
        return status;
    infocap_pairwise *result = work->result;
    while (atomic_exchange(&work->busy, true))
        ic_yield();
    const char *reason = ic_copy_text(context, &result->memory, context->message);
    atomic_store(&work->busy, false);
    result->reasons[cell.x * result->count + cell.y] = reason;
    result->unbounded[cell.x * result->count + cell.y] = status == INFOCAP_ERROR_UNBOUNDED;
    return reason ? INFOCAP_OK : INFOCAP_ERROR_MEMORY;
}

/* Aligns first, unless the path is known. */
static infocap_status measure_cell(infocap_context *context, ic_arena *arena,
                                   infocap_pairwise *result, ic_step cell, const ic_pair *pair,
                                   ic_path *path) {
    if (path->count == 0 && !ic_is_joint(&result->estimator)) {
        ic_matching matching;
        IC_TRY(ic_match_frames(context, arena, &result->aligner, pair, false, &matching));
        *path = matching.dtw.path;
    }
    IC_STAGE(context, 0, 0);
    const ic_estimate_input input = {&result->estimator, &result->aligner, pair, *path, NULL};
    ic_estimate estimate;
    IC_TRY(ic_estimate_run(context, arena, &input, &estimate));
    const int64_t at = cell.x * result->count + cell.y;
    if (estimate.too_short)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s",
                       estimate.notices.items[estimate.notices.count - 1]);
    result->bps[at] = estimate.bps;
    result->bits[at] = estimate.bits;
    result->frames[at] = estimate.frames;
    result->channels[at] = pair->x.count;
    return INFOCAP_OK;
}

static void copy_cell(infocap_pairwise *result, ic_step cell, ic_step mirror) {
    const int64_t from = cell.x * result->count + cell.y;
    const int64_t to = mirror.x * result->count + mirror.y;
    result->bps[to] = result->bps[from];
    result->bits[to] = result->bits[from];
    result->frames[to] = result->frames[from];
    result->channels[to] = result->channels[from];
    result->reasons[to] = result->reasons[from];
    result->unbounded[to] = result->unbounded[from];
}

static infocap_status measure_pair(infocap_context *context, int64_t index, void *shared) {
    job *work = shared;
    const ic_step cell = work->pairs[index];
    const ic_step mirror = {cell.y, cell.x};
    IC_SCRATCH(context, scratch);
    ic_pair pair;
    infocap_status paired =
        ic_estimation_pair(context, scratch, &work->result->estimator, &work->result->aligner,
                           work->takes[cell.x], work->takes[cell.y], &pair);
    if (paired == INFOCAP_OK)
        paired = ic_refuse_copies(context, &pair);
    if (paired != INFOCAP_OK) {
        IC_TRY(mark(context, work, cell, paired));
        return mark(context, work, mirror, paired);
    }
    ic_path path = {0};
    IC_TRY(mark(context, work, cell,
                measure_cell(context, scratch, work->result, cell, &pair, &path)));
    if (ic_is_joint(&work->result->estimator)) {
        copy_cell(work->result, cell, mirror);
        return INFOCAP_OK;
    }
    bool mirrors = false;
    IC_TRY(ic_path_mirrors(context, &work->result->aligner, &pair, &mirrors));
    pair = ic_pair_swapped(pair);
    ic_path_swap(path);
    if (!mirrors)
        path.count = 0;
    return mark(context, work, mirror,
                measure_cell(context, scratch, work->result, mirror, &pair, &path));
}

/* Pairing a take with itself finds its own faults, and the channels that it can never use. */
static infocap_status describe_take(infocap_context *context, infocap_pairwise *result,
                                    ic_take take, const char **name) {
    IC_SCRATCH(context, scratch);
    ic_pair alone;
    IC_TRY(ic_estimation_pair(context, scratch, &result->estimator, &result->aligner, take, take,
                              &alone));
    for (int64_t i = 0; i < alone.left_out_count; i++) {
        IC_TRY(IC_RESERVE(context, &result->memory, result->left_out, result->left_out_capacity,
                          result->left_out_count + 1));
        ic_unusable_channel *channel = &result->left_out[result->left_out_count++];
        channel->take = name - result->names;
        channel->index = alone.left_out[i].index;
        channel->reason = alone.left_out[i].reason;
        channel->name = IC_OR_RETURN(ic_text(context, &result->memory, "%s",
                                             alone.left_out[i].name ? alone.left_out[i].name : ""));
    }
    const char *source = take.sequence->source;
    *name = IC_OR_RETURN(ic_copy_text(context, &result->memory, source ? source : take.role));
    return INFOCAP_OK;
}

infocap_status ic_pairwise_open(infocap_context *context, const infocap_estimator *estimator,
                                const infocap_aligner *aligner, const ic_take *takes, int64_t count,
                                infocap_pairwise **out) {
    IC_TRY(ic_check_aligner_serves(context, aligner, estimator));
    aligner = ic_aligner_or_default(aligner);
    IC_REQUIRE(context, !aligner->given.count, "one path cannot serve several pairs of takes");
    infocap_pairwise *result = *out = IC_TRY_HANDLE(context, infocap_pairwise);
    result->estimator = ic_estimator_settings(ic_estimator_or_default(estimator));
    IC_TRY(ic_aligner_copy(context, &result->memory, aligner, &result->aligner));
    result->count = count;
    result->names = IC_TRY_ARRAY(context, &result->memory, const char *, count);
    for (int64_t i = 0; i < count; i++)
        IC_TRY(describe_take(context, result, takes[i], &result->names[i]));
    return ic_take_notices(context, &result->memory, &result->notices, takes, count);
}

static infocap_status open_cells(infocap_context *context, infocap_pairwise *result) {
    ic_arena *memory = &result->memory;
    const int64_t cells = result->count * result->count;
    result->bps = IC_TRY_RAW(context, memory, double, cells);
    result->bits = IC_TRY_RAW(context, memory, double, cells);
    result->frames = IC_TRY_ARRAY(context, memory, int64_t, cells);
    result->channels = IC_TRY_ARRAY(context, memory, int64_t, cells);
    result->reasons = IC_TRY_ARRAY(context, memory, const char *, cells);
    result->unbounded = IC_TRY_ARRAY(context, memory, bool, cells);
    for (int64_t i = 0; i < cells; i++)
        result->bps[i] = result->bits[i] = NAN;
    return INFOCAP_OK;
}

/* Each pair once, with the lower position first, however it was listed. NULL lists them all. */
static infocap_status choose_pairs(infocap_context *context, ic_arena *arena, int64_t count,
                                   const int64_t *listed, int64_t listed_count, ic_path *pairs) {
    bool *chosen = IC_TRY_ARRAY(context, arena, bool, (count * count));
    *pairs = (ic_path){IC_TRY_ARRAY(context, arena, ic_step, (count * (count - 1) / 2)), 0};
    for (int64_t i = 0; i < listed_count; i++) {
        const int64_t low = ic_min(listed[2 * i], listed[2 * i + 1]);
        const int64_t high = ic_max(listed[2 * i], listed[2 * i + 1]);
        IC_REQUIRE(context, low >= 0 && low < high && high < count,
                   "pair %" PRId64 " must hold two different positions from 0 to %" PRId64, i + 1,
                   count - 1);
        chosen[low * count + high] = true;
    }
    for (int64_t x = 0; x < count; x++)
        for (int64_t y = x + 1; y < count; y++)
            if (!listed || chosen[x * count + y])
                pairs->steps[pairs->count++] = (ic_step){x, y};
    return INFOCAP_OK;
}

static infocap_status measure(infocap_context *context, const infocap_estimator *estimator,
                              const infocap_aligner *aligner, const infocap_sequence *const *takes,
                              int64_t count, const int64_t *listed, int64_t listed_count,
                              infocap_pairwise **out) {
    IC_SCRATCH(context, scratch);
    ic_take *matched = NULL;
    ic_path pairs;
    IC_TRY(ic_match_takes(context, scratch, takes, count, &matched));
    IC_TRY(choose_pairs(context, scratch, count, listed, listed_count, &pairs));
    IC_OWNED infocap_pairwise *result = NULL;
    IC_TRY(ic_pairwise_open(context, estimator, aligner, matched, count, &result));
    IC_TRY(open_cells(context, result));
    job work = {result, matched, pairs.steps, false};
    IC_TRY(ic_parallel_for(context, pairs.count, measure_pair, &work));
    context->message[0] = '\0'; /* a marked cell is no failure of the call */
    *out = IC_TAKE(result);
    return INFOCAP_OK;
}

infocap_status infocap_pairwise_measure(infocap_context *context,
                                        const infocap_estimator *estimator,
                                        const infocap_aligner *aligner,
                                        const infocap_sequence *const *takes, int64_t count,
                                        infocap_pairwise **out) {
    IC_BEGIN_OUT(context, out);
    return measure(context, estimator, aligner, takes, count, NULL, 0, out);
}

infocap_status infocap_pairwise_measure_some(infocap_context *context,
                                             const infocap_estimator *estimator,
                                             const infocap_aligner *aligner,
                                             const infocap_sequence *const *takes, int64_t count,
                                             const int64_t *pairs, int64_t pair_count,
                                             infocap_pairwise **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE(context, pairs && pair_count >= 0, "the pairs are missing");
    return measure(context, estimator, aligner, takes, count, pairs, pair_count, out);
}
