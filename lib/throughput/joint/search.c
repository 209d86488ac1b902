#include "throughput/joint/search.h"

#include "core/parallel.h"
#include "linalg/factor.h"

enum {
    LEAST_ROWS = 16,
    CONSENSUS_ROUNDS = 2,
    MOST_CELLS = 1 << 25
};

/* Past this length, the step grows so that a search costs the same for each second. */
static const double LONG_S = 60;
static const double BRIEF_S = 4;
static const double DETOURS = 2; /* with cheaper ones, a trail wanders where the takes hold still */
static const double RIDGE = 0.2; /* of the features' mean variance */

int64_t ic_sketch_step(int64_t shortest, int64_t longest, double rate) {
    const double growth = sqrt(fmax((double)longest / rate / LONG_S, 1));
    return ic_max((int64_t)fmin(round(growth * ic_usual_step(rate)), (double)shortest / LEAST_ROWS),
                  (int64_t)ceil((double)longest / sqrt(MOST_CELLS)));
}

/* Beyond its ends, a trail goes on at its mean tempo. `next` remembers the place. */
static double follow(const ic_trail *trail, double frame, int64_t *next) {
    const double *from = trail->pairs;
    const double *to = trail->pairs + 2 * (trail->steps - 1);
    if (frame > from[0] && frame < to[0]) {
        while (trail->pairs[2 * *next] < frame)
            ++*next;
        to = trail->pairs + 2 * *next;
        from = to - 2;
    }
    return from[1] + (frame - from[0]) * (to[1] - from[1]) / (to[0] - from[0]);
}

infocap_status ic_warps_along(infocap_context *context, ic_arena *arena, const ic_trail *trails,
                              int64_t count, double rate, double step, double error,
                              ic_warps *warps) {
    /* The clock runs while at least two takes do. */
    double starts[2] = {INFINITY, INFINITY};
    double ends[2] = {-INFINITY, -INFINITY};
    for (const ic_trail *trail = trails; trail < trails + count; trail++) {
        const double end = trail->pairs[2 * (trail->steps - 1)];
        starts[1] = fmin(starts[1], fmax(starts[0], trail->pairs[0]));
        starts[0] = fmin(starts[0], trail->pairs[0]);
        ends[1] = fmax(ends[1], fmin(ends[0], end));
        ends[0] = fmax(ends[0], end);
    }
    IC_SCRATCH(context, scratch);
    ic_signals positions;
    ic_signals moments;
    const int64_t rows = (int64_t)ceil((ends[1] - starts[1]) / step) + 2;
    IC_TRY(ic_signals_new(context, scratch, rows, count, &positions));
    IC_TRY(ic_signals_new(context, scratch, rows, 1, &moments));
    for (int64_t k = 0; k < count; k++) {
        int64_t next = 0;
        IC_FOR (context, i, rows, 1) {
            ic_frame(&positions, i)[k] = follow(&trails[k], starts[1] + step * (double)i, &next);
            moments.values[i] += ic_frame(&positions, i)[k] / (double)count;
        }
    }
    return ic_warps_through(context, arena, moments.values, &positions, rate, error, warps);
}

typedef struct {
    const ic_ensemble *set;
    int64_t step, reference;
    ic_signals *sketches;
    ic_trail *trails;     /* with room for any */
    ic_signals consensus; /* the sum of all sketches along their trails, once there are some */
} round_of_trails;

static infocap_status add_along_trail(infocap_context *context, const round_of_trails *r,
                                      int64_t take, double factor, const ic_signals *sum) {
    const ic_signals *sketch = &r->sketches[take];
    int64_t next = 0;
    IC_FOR (context, i, sum->frames, sum->channels) {
        const int64_t row =
            llround(follow(&r->trails[take], (double)(i * r->step), &next) / (double)r->step);
        if (row >= 0 && row < sketch->frames)
            ic_add_scaled(ic_frame(sum, i), factor, ic_frame(sketch, row), sum->channels);
    }
    return INFOCAP_OK;
}

static infocap_status find_trail(infocap_context *context, int64_t take, void *shared) {
    const round_of_trails *r = shared;
    ic_trail *kept = &r->trails[take];
    const double last = (double)(r->set->takes[r->reference].frames - 1);
    ic_trail found = {0};
    IC_SCRATCH(context, scratch);
    ic_signals others = r->sketches[r->reference];
    if (r->consensus.values) {
        IC_TRY(IC_DUPLICATE(context, scratch, others.values, r->consensus.values,
                            others.frames * others.channels));
        IC_TRY(add_along_trail(context, r, take, -1, &others));
    }
    const double least =
        ic_least_overlap(&r->set->takes[r->reference], &r->set->takes[take], r->set->rate);
    if (take != r->reference || r->consensus.values)
        IC_TRY(ic_sketch_trail(context, scratch, &others, &r->sketches[take], r->step,
                               (ic_trail_rules){DETOURS, (int64_t)least, false, 0}, &found));
    double even[] = {0, 0, last, (double)(r->set->takes[take].frames - 1)};
    found = found.steps > 1 ? found : (ic_trail){even, 2, 0};
    memcpy(kept->pairs, found.pairs, (size_t)(2 * found.steps) * sizeof *found.pairs);
    *kept = (ic_trail){kept->pairs, found.steps, found.score};
    return INFOCAP_OK;
}

static infocap_status find_trails(infocap_context *context, ic_arena *arena, round_of_trails *r,
                                  double *score) {
    const int64_t rows = r->sketches[r->reference].frames;
    ic_signals room;
    IC_TRY(ic_signals_new(context, arena, r->set->count, 2 * rows + 4, &room));
    r->trails = IC_TRY_ARRAY(context, arena, ic_trail, r->set->count);
    for (int64_t k = 0; k < r->set->count; k++)
        r->trails[k].pairs = ic_frame(&room, k);
    IC_TRY(ic_parallel_for(context, r->set->count, find_trail, r));
    for (int64_t k = 0; k < r->set->count; k++)
        *score += r->trails[k].score;
    return INFOCAP_OK;
}

/* All other takes together are a clearer guide than a brief reference alone. */
static infocap_status follow_consensus(infocap_context *context, round_of_trails r) {
    const ic_signals *sketch = &r.sketches[r.reference];
    IC_SCRATCH(context, scratch);
    IC_TRY(ic_signals_new(context, scratch, sketch->frames, sketch->channels, &r.consensus));
    for (int64_t k = 0; k < r.set->count; k++)
        IC_TRY(add_along_trail(context, &r, k, 1, &r.consensus));
    return ic_parallel_for(context, r.set->count, find_trail, &r);
}

/* A posture that moves many channels then counts as much as any detail, and no more. */
static infocap_status decorrelate(infocap_context *context, ic_arena *arena, ic_signals *sketches,
                                  int64_t count) {
    const int64_t size = sketches->channels;
    IC_SCRATCH(context, scratch);
    double *whitener = IC_TRY_ARRAY(context, scratch, double, (size * size));
    for (int64_t k = 0; k < count; k++)
        IC_TRY(ic_add_gram(context, 1, ic_as_matrix(&sketches[k]), whitener, size));
    double trace = 1e-100;
    for (int64_t i = 0; i < size; i++)
        trace += whitener[i * size + i];
    IC_FOR (context, i, size, size)
        for (int64_t j = 0; j <= i; j++)
            whitener[i * size + j] =
                whitener[j * size + i] / trace * (double)size + (i == j) * RIDGE;
    IC_TRY(ic_whitener(context, whitener, size));
    for (ic_signals *sketch = sketches; sketch < sketches + count; sketch++) {
        const ic_matrix plain = ic_as_matrix(sketch);
        IC_TRY(ic_signals_new(context, arena, sketch->frames, size, sketch));
        IC_TRY(ic_multiply(context, plain, ic_transposed(ic_rows(whitener, size, size)),
                           sketch->values));
    }
    return INFOCAP_OK;
}

infocap_status ic_search_coarsely(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                  bool detail, int64_t *reference, double *step, ic_warps *warps) {
    const int64_t middle = (set->count - 1) / 2;
    const bool by_consensus = set->count > 2 && (double)set->takes->frames < BRIEF_S * set->rate;
    *warps = (ic_warps){0};
    if (detail && by_consensus)
        return INFOCAP_OK;
    IC_SCRATCH(context, scratch);
    round_of_trails best = {
        set,
        ic_sketch_step(set->takes[middle].frames, set->takes[set->count - 1].frames, set->rate),
        middle, .sketches = IC_TRY_ARRAY(context, scratch, ic_signals, set->count)};
    for (int64_t k = 0; k < set->count; k++)
        IC_TRY(ic_sketch_of(context, scratch, &set->takes[k], best.step, IC_SHARP_BANDS,
                            &best.sketches[k]));
    /* Fewer rows than features cannot tell how those are correlated. */
    if (detail && set->count * best.sketches[middle].frames < best.sketches->channels)
        return INFOCAP_OK;
    if (detail)
        IC_TRY(decorrelate(context, scratch, best.sketches, set->count));
    double scores[2] = {0, 0};
    IC_TRY(find_trails(context, scratch, &best, &scores[0]));
    /* The take of median length may be the botched one. */
    if (set->count > 2) {
        round_of_trails rival = best;
        rival.reference = middle + 1;
        IC_TRY(find_trails(context, scratch, &rival, &scores[1]));
        best = scores[1] > scores[0] ? rival : best;
        for (int round = 0; round < CONSENSUS_ROUNDS && by_consensus; round++)
            IC_TRY(follow_consensus(context, best));
    }
    *reference = best.reference;
    *step = (double)best.step;
    return ic_warps_along(context, arena, best.trails, set->count, set->rate, *step, *step, warps);
}
