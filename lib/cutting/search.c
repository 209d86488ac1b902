/* Subsequence DTW in which each frame of the query counts once, and the tempo stays between half
 * and double. One sweep gives the best match that ends at each frame. Only where that runs into a
 * match that has been taken is it swept again. */
#include "cutting/cuts.h"
#include "cutting/kernels/extend.h"
#include "cutting/scaling.h"
#include "linalg/matrix.h"
#include "sequence/reconcile.h"

enum {
    TILE_ROWS = 160,
    TILE_COLUMNS = 128,
    LINE = IC_EXTEND_PADDING + TILE_COLUMNS, /* with room for the margin */
    LEAST_QUERY_FRAMES = 3
};

static const double USUAL_MAX_COST = 0.5;

/* What a row of the query hands on from one tile to the next. */
typedef struct {
    double costs[IC_EXTEND_MARGIN], starts[IC_EXTEND_MARGIN];
} margin;

typedef struct {
    const infocap_sequence *recording;
    ic_scaling scaling;
    /* Two more columns than channels make the product of a row and a frame their distance. */
    ic_matrix query;
    double spread; /* the query's squared distances from its mean */
    double *frames, *distances;
    margin *margins;
    ic_partial_matches whole; /* by last frame */
    bool *taken;
    int32_t *winners; /* a tournament of last frames: entry i is the better of 2i and 2i + 1 */
} sweep;

static infocap_status load_query(infocap_context *context, ic_arena *arena,
                                 const infocap_sequence *query, const int64_t *partners, sweep *s) {
    const int64_t channels = s->scaling.count;
    const int64_t rows = query->frames - query->lead_in;
    double *values = IC_TRY_ARRAY(context, arena, double, rows *(channels + 2));
    s->query = ic_rows(values, rows, channels + 2);
    IC_FOR (context, c, channels, rows) {
        const ic_scale scale = s->scaling.items[c];
        const double *from =
            query->values + query->lead_in * query->channels + partners[scale.channel];
        double mean = 0;
        for (int64_t i = 0; i < rows; i++) {
            const double value = (from[i * query->channels] - scale.mean) * scale.gain;
            double *row = values + i * (channels + 2);
            row[c] = -2 * value;
            row[channels] = 1;
            row[channels + 1] += value * value;
            s->spread += pow(value - mean, 2) * (double)i / (double)(i + 1);
            mean += (value - mean) / (double)(i + 1);
        }
    }
    return INFOCAP_OK;
}

static void load_frames(const sweep *s, int64_t first, int64_t width, int64_t padded) {
    const int64_t channels = s->scaling.count;
    const int64_t stride = s->recording->channels;
    double *restrict squares = s->frames + channels * padded;
    memset(s->frames, 0, (size_t)((channels + 2) * padded) * sizeof *s->frames);
    for (int64_t c = 0; c < channels; c++) {
        const ic_scale scale = s->scaling.items[c];
        const double *from = s->recording->values + first * stride + scale.channel;
        double *restrict to = s->frames + c * padded;
        for (int64_t j = 0; j < width; j++) {
            to[j] = (from[j * stride] - scale.mean) * scale.gain;
            squares[j] += to[j] * to[j];
        }
    }
    for (int64_t j = 0; j < width; j++)
        squares[padded + j] = 1;
}

static void swap_margin(ic_partial_matches row, int64_t width, margin *kept) {
    memcpy(row.costs - IC_EXTEND_MARGIN, kept->costs, sizeof kept->costs);
    memcpy(row.starts - IC_EXTEND_MARGIN, kept->starts, sizeof kept->starts);
    memcpy(kept->costs, row.costs + width - IC_EXTEND_MARGIN, sizeof kept->costs);
    memcpy(kept->starts, row.starts + width - IC_EXTEND_MARGIN, sizeof kept->starts);
}

static infocap_status sweep_columns(infocap_context *context, const sweep *s, int64_t first,
                                    int64_t width) {
    const int64_t padded = IC_EXTEND_PADDING * ic_ceil_div(width, IC_EXTEND_PADDING);
    ic_extend_matches_kernel *extend = IC_KERNEL(context, ic_extend_matches);
    _Alignas(IC_EXTEND_PADDING * sizeof(double)) double lines[3][2][LINE];
    ic_partial_matches rows[3];
    for (int k = 0; k < 3; k++)
        rows[k] =
            (ic_partial_matches){lines[k][0] + IC_EXTEND_PADDING, lines[k][1] + IC_EXTEND_PADDING};
    load_frames(s, first, width, padded);
    /* Before the query's first frame, a match may start anywhere for nothing. */
    for (int64_t j = -1; j < padded; j++) {
        rows[2].costs[j] = 0;
        rows[2].starts[j] = (double)(first + j + 1);
    }
    double *tile = s->distances + padded;
    for (int64_t i = 0; i < s->query.rows; i++) {
        if (i % TILE_ROWS == 0) {
            if (i > 0)
                memcpy(s->distances, tile + (TILE_ROWS - 1) * padded,
                       (size_t)padded * sizeof *tile);
            IC_TRY(ic_multiply(context, ic_some_rows(s->query, i, TILE_ROWS),
                               ic_rows(s->frames, s->query.columns, padded), tile));
        }
        const double *distances = tile + i % TILE_ROWS * padded;
        if (i == 0) {
            memcpy(rows[0].costs, distances, (size_t)padded * sizeof *tile);
            memcpy(rows[0].starts, rows[2].starts - 1, (size_t)padded * sizeof *tile);
        } else {
            extend(distances, distances - padded, rows[(i + 2) % 3], rows[(i + 1) % 3], padded,
                   rows[i % 3]);
        }
        swap_margin(rows[i % 3], width, &s->margins[i]);
    }
    const ic_partial_matches last = rows[(s->query.rows - 1) % 3];
    memcpy(s->whole.costs + first, last.costs, (size_t)width * sizeof *tile);
    memcpy(s->whole.starts + first, last.starts, (size_t)width * sizeof *tile);
    return INFOCAP_OK;
}

/* Finds the matches that lie within these frames. */
static infocap_status sweep_frames(infocap_context *context, const sweep *s, int64_t first,
                                   int64_t end, bool reporting) {
    for (int64_t i = 0; i < s->query.rows; i++)
        s->margins[i] = (margin){{INFINITY, INFINITY}, {0, 0}};
    for (int64_t t = first; t < end; t += TILE_COLUMNS) {
        IC_TRY(reporting ? ic_progress(context, (double)t / (double)end) : ic_poll(context));
        IC_TRY(sweep_columns(context, s, t, ic_min(TILE_COLUMNS, end - t)));
    }
    return INFOCAP_OK;
}

/* Replays the tournament for last frames whose costs have changed. */
static infocap_status replay(infocap_context *context, const sweep *s, int64_t first, int64_t end) {
    const double *costs = s->whole.costs;
    int64_t low = (s->recording->frames + first) / 2;
    for (int64_t high = (s->recording->frames + end - 1) / 2; high > 0; low /= 2, high /= 2)
        IC_FOR (context, back, high - ic_max(low, 1) + 1, 1) {
            const int32_t *pair = s->winners + 2 * (high - back);
            const bool tied = costs[pair[0]] == costs[pair[1]];
            s->winners[high - back] =
                pair[tied ? pair[1] < pair[0] : costs[pair[1]] < costs[pair[0]]];
        }
    return INFOCAP_OK;
}

static infocap_status take_frames(infocap_context *context, const sweep *s, ic_cut match) {
    for (int64_t t = match.start; t < match.stop; t++) {
        s->taken[t] = true;
        s->whole.costs[t] = INFINITY;
    }
    return replay(context, s, match.start, match.stop);
}

/* Sweeps again until the best match lies in free frames. That can only raise costs, so those that
 * have not been renewed cannot hide a better match. */
static infocap_status renew_best(infocap_context *context, const sweep *s) {
    while (isfinite(s->whole.costs[s->winners[1]])) {
        const int64_t last = s->winners[1];
        int64_t first = last;
        while ((double)first > s->whole.starts[last] && !s->taken[first - 1])
            first--;
        if ((double)first == s->whole.starts[last])
            break;
        int64_t end = last + 1;
        const int64_t reach = ic_min(last + s->query.rows / 4, s->recording->frames);
        while (end < reach && !s->taken[end] && s->whole.starts[end] < (double)first)
            end++;
        IC_TRY(sweep_frames(context, s, first, end, false));
        IC_TRY(replay(context, s, first, end));
    }
    return INFOCAP_OK;
}

static infocap_status collect(infocap_context *context, sweep *s, infocap_cuts *cuts) {
    const int64_t frames = s->recording->frames;
    IC_SCRATCH(context, scratch);
    s->frames = IC_TRY_RAW(context, scratch, double, s->query.columns *TILE_COLUMNS);
    s->distances = IC_TRY_RAW(context, scratch, double, (int64_t)(TILE_ROWS + 1) * TILE_COLUMNS);
    s->margins = IC_TRY_RAW(context, scratch, margin, s->query.rows);
    s->whole.costs = IC_TRY_RAW(context, scratch, double, frames);
    s->whole.starts = IC_TRY_RAW(context, scratch, double, frames);
    s->taken = IC_TRY_ARRAY(context, scratch, bool, frames);
    s->winners = IC_TRY_RAW(context, scratch, int32_t, 2 * frames);
    IC_TRY(ic_fill_values(context, s->whole.costs, INFINITY, s->recording->lead_in));
    IC_TRY(sweep_frames(context, s, s->recording->lead_in, frames, true));
    IC_FOR (context, t, frames, 1)
        s->winners[frames + t] = (int32_t)t;
    IC_TRY(replay(context, s, 0, frames));
    const double limit = cuts->settings.max_cost >= 0 ? cuts->settings.max_cost : INFINITY;
    while (cuts->settings.count < 0 || cuts->count < cuts->settings.count) {
        IC_TRY(renew_best(context, s));
        const int64_t last = s->winners[1];
        const double cost = fmax(s->whole.costs[last], 0) / s->spread;
        if (cuts->count == 0 && isfinite(cost) && cost > limit)
            return ic_notice(context, &cuts->memory, &cuts->notices,
                             "there is no match: the best stretch costs %.3g, and the limit is %g",
                             cost, limit);
        if (!isfinite(cost) || cost > limit)
            break;
        const ic_cut match = {(int64_t)s->whole.starts[last], last + 1, cost, NULL};
        IC_TRY(ic_cuts_add(context, cuts, match));
        IC_TRY(take_frames(context, s, match));
    }
    if (cuts->count < cuts->settings.count)
        IC_TRY(ic_notice(context, &cuts->memory, &cuts->notices,
                         "there are only %" PRId64 " of the %" PRId64 " matches asked for",
                         cuts->count, cuts->settings.count));
    return INFOCAP_OK;
}

infocap_status infocap_cuts_search(infocap_context *context, const infocap_sequence *query,
                                   const infocap_sequence *recording, int64_t count,
                                   double max_cost, infocap_cuts **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, query);
    IC_REQUIRE_POINTER(context, recording);
    IC_REQUIRE(context, count >= -1, "the count of matches cannot be %" PRId64, count);
    IC_REQUIRE(context, max_cost >= 0 || max_cost == -1, "the highest cost of a match cannot be %g",
               max_cost);
    const ic_take sought = {query, "to find"};
    ic_take searched = {recording, "to cut"};
    const int64_t rows = query->frames - query->lead_in;
    IC_TRY(ic_sequence_check_usable(context, query, sought.role));
    IC_TRY(ic_sequence_check_usable(context, recording, searched.role));
    IC_TRY(ic_match_rates(context, sought, searched));
    if (rows < LEAST_QUERY_FRAMES || rows > 2 * (recording->frames - recording->lead_in))
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "%s has %" PRId64 " frame%s, but needs from %d to twice the %" PRId64
                       " of the recording",
                       ic_take_label(query, sought.role).text, IC_PLURAL(rows), LEAST_QUERY_FRAMES,
                       recording->frames - recording->lead_in);
    IC_SCRATCH(context, scratch);
    int64_t *partners = IC_TRY_ARRAY(context, scratch, int64_t, query->channels);
    IC_TRY(ic_match_channels(context, sought, searched, partners));
    IC_TRY(ic_reconcile(context, scratch, sought, &searched, partners, true));
    IC_TRY(ic_match_channels(context, searched, sought, partners));
    sweep s = {.recording = searched.sequence};
    IC_TRY(ic_scaling_of(context, scratch, s.recording, &s.scaling));
    IC_TRY(load_query(context, scratch, query, partners, &s));
    if (!(s.spread > 0 && isfinite(s.spread)))
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "%s does not move on the scale of the recording's channels",
                       ic_take_label(query, sought.role).text);
    IC_OWNED infocap_cuts *cuts = NULL;
    IC_TRY(ic_cuts_new(context, s.recording, IC_CUT_MATCHES, &cuts));
    cuts->settings.count = count;
    cuts->settings.max_cost = count < 0 && max_cost < 0 ? USUAL_MAX_COST : max_cost;
    IC_TRY(collect(context, &s, cuts));
    IC_TRY(ic_cuts_summarise(context, cuts));
    *out = IC_TAKE(cuts);
    return INFOCAP_OK;
}
