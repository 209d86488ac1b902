/* Plans the passes of one alignment, checks their precision, and traces the path. */
#include "align/dtw.h"

#include "align/grid.h"
#include "align/kernels/path_cost.h"

#include <float.h>

enum {
    LEAST_EXPANDED_CHANNELS = 8,
    LEAST_DRAFTED_FRAMES = 400,
    DRAFT_STRIDE = 8,
    SCREENED_ATTEMPTS = 2,
    SMALLEST_TILE = 64,
    USUAL_TILE = 1024,
    /* Past this, repeating the tiles along the path is as fast as storing every back-pointer. */
    MOST_POINTER_BYTES = 32 << 20,
    MOST_CHECKPOINT_BYTES = 128 << 20
};

/* Expanded costs stand only if rounding cannot have moved any total by this share of the best. */
static const double EXPANSION_TOLERANCE = 1e-8;

typedef struct {
    ic_grid grid;
    ic_pass pass; /* the latest one */
    ic_checkpoints checkpoints;
    ic_step end;
    double total;
    bool may_screen;
} solver;

static int64_t pointer_words(const ic_grid *grid, const ic_pass *pass, int64_t strip) {
    const ic_range chunks = ic_pass_chunks(grid, pass, strip);
    return (chunks.to - chunks.from) * grid->kernel->strip_rows;
}

static int64_t pointer_bytes(const ic_grid *grid, const ic_pass *pass) {
    int64_t words = 0;
    for (int64_t strip = pass->strips.from; strip < pass->strips.to; strip++)
        words += pointer_words(grid, pass, strip);
    return words * (int64_t)sizeof(uint64_t);
}

static infocap_status add_pointers(infocap_context *context, ic_arena *arena, const ic_grid *grid,
                                   ic_pass *pass) {
    const int64_t count = pass->strips.to - pass->strips.from;
    pass->pointers = IC_TRY_RAW(context, arena, uint64_t *, count);
    uint64_t *words = IC_OR_RETURN(ic_allocate(context, arena, pointer_bytes(grid, pass), 1, 0));
    for (int64_t i = 0; i < count; i++) {
        pass->pointers[i] = words;
        words += pointer_words(grid, pass, pass->strips.from + i);
    }
    return INFOCAP_OK;
}

static int64_t tiled_bytes(const ic_grid *grid, int64_t side) {
    const int64_t width = ic_min(side, grid->y.rows) + IC_CHUNK + IC_CHUNK;
    return ic_checkpoints_bytes(grid, side) + ic_min(side, grid->x.rows + IC_CHUNK) * width / 4;
}

/* The usual tile, or the nearest that fits; if none does, the one that needs least. */
static int64_t choose_tile(const ic_grid *grid, int64_t budget) {
    int64_t side = USUAL_TILE;
    while (tiled_bytes(grid, side) > budget) {
        if (tiled_bytes(grid, 2 * side) < tiled_bytes(grid, side))
            side *= 2;
        else if (side > SMALLEST_TILE && tiled_bytes(grid, side / 2) < tiled_bytes(grid, side))
            side /= 2;
        else
            break;
    }
    return side;
}

static int64_t pointer_budget(const infocap_context *context) {
    return ic_min(ic_memory_left(context) / 2, MOST_POINTER_BYTES);
}

static infocap_status plan_storage(infocap_context *context, ic_arena *arena, solver *s) {
    const int64_t budget = ic_memory_left(context) / 2;
    const int64_t all_pointers = pointer_bytes(&s->grid, &s->pass);
    if (all_pointers > pointer_budget(context)) {
        const int64_t side = choose_tile(&s->grid, ic_min(budget, MOST_CHECKPOINT_BYTES));
        if (tiled_bytes(&s->grid, side) < all_pointers) {
            s->pass.checkpoints = &s->checkpoints;
            return ic_checkpoints_new(context, arena, &s->grid, side, &s->checkpoints);
        }
    }
    return add_pointers(context, arena, &s->grid, &s->pass);
}

/* Only its path can show that a screened pass was exact. */
static bool needs_path(const solver *s) {
    return !s->grid.options->cost_only || s->grid.exact;
}

static infocap_status find_total(infocap_context *context, ic_arena *arena, ic_matrix x,
                                 ic_matrix y, const ic_dtw_options *options, bool expanded,
                                 double scale, solver *s) {
    ic_arena_free(arena);
    IC_TRY(ic_grid_new(context, arena, x, y, options, expanded, scale, &s->grid));
    if (s->may_screen)
        IC_TRY(ic_grid_screen(context, arena, &s->grid));
    s->pass = (ic_pass){.strips = {0, s->grid.strips}, .chunks = {0, INT64_MAX}};
    if (needs_path(s))
        IC_TRY(plan_storage(context, arena, s));
    IC_STAGE(context, 0, s->pass.checkpoints ? 0.95 : 1);
    IC_TRY(ic_pass_run(context, &s->grid, &s->pass));
    const double *totals = s->grid.edge;
    s->end = (ic_step){x.rows - 1, y.rows - 1};
    for (int64_t j = y.rows - 2; options->open_end && j >= 0; j--)
        if (totals[j] <= totals[s->end.y])
            s->end.y = j;
    s->total = totals[s->end.y];
    return INFOCAP_OK;
}

/* A cell's rounding error is at most (channels + 4) * epsilon * (|x|^2 + |y|^2), and
 * |x|^2 <= 2 |y|^2 + 2 cost, so apart from an error relative to the cost itself, |y| bounds it. */
static bool expansion_held(const solver *s) {
    const double per_cell =
        (double)(s->grid.x.columns + 4) * DBL_EPSILON * 3 * s->grid.largest_y_norm;
    const double error = per_cell * (double)(s->grid.x.rows + s->grid.y.rows);
    return s->total < s->grid.bound && s->total > IC_TINY_TOTAL &&
           error <= EXPANSION_TOLERANCE * s->total;
}

static infocap_status solve(infocap_context *context, ic_arena *arena, ic_matrix x, ic_matrix y,
                            const ic_dtw_options *options, solver *s) {
    if (x.columns >= LEAST_EXPANDED_CHANNELS) {
        IC_TRY(find_total(context, arena, x, y, options, true, 1, s));
        if (expansion_held(s))
            return INFOCAP_OK;
    }
    IC_TRY(find_total(context, arena, x, y, options, false, 1, s));
    if (s->total < IC_TINY_TOTAL) {
        const double scale = ic_unit_scale(fmax(ic_largest_magnitude(x), ic_largest_magnitude(y)));
        if (scale > 1 / sqrt(sqrt(IC_TINY_TOTAL)))
            IC_TRY(find_total(context, arena, x, y, options, false, scale, s));
    }
    if (isfinite(s->total))
        return INFOCAP_OK;
    if (options->limit_slope)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "the slope limit admits no path between takes of %" PRId64 " and %" PRId64
                       " frames%s",
                       x.rows, y.rows, options->window ? " within the window" : "");
    return IC_FAIL_OVERFLOW(context);
}

/* Repeats the part of a tile that lies above and to the left of a cell, with back-pointers. */
static infocap_status repeat_tile(infocap_context *context, ic_arena *tile, solver *s, ic_step at) {
    const int64_t height = s->grid.kernel->strip_rows;
    const int64_t side = s->checkpoints.side;
    s->pass = (ic_pass){.strips = {at.x / side * side / height, at.x / height + 1},
                        .chunks = {(at.y + at.x % height) / side * side / IC_CHUNK,
                                   (at.y + height - 1) / IC_CHUNK + 1},
                        .checkpoints = &s->checkpoints,
                        .repeats = true};
    ic_arena_free(tile);
    IC_TRY(add_pointers(context, tile, &s->grid, &s->pass));
    IC_STAGE(context, 0.95, 0.95);
    return ic_pass_run(context, &s->grid, &s->pass);
}

/* Writes the path backwards from the end of its room, then moves it to the front. */
static infocap_status trace(infocap_context *context, solver *s, ic_path *path) {
    IC_SCRATCH(context, tile);
    const int64_t height = s->grid.kernel->strip_rows;
    const int height_bits = __builtin_ctzll((uint64_t)height);
    ic_step *const end = path->steps + s->grid.x.rows + s->grid.y.rows;
    ic_step *first = end;
    bool must_be_diagonal = false;
    for (ic_step at = s->end; at.x >= 0;) {
        if ((end - first) % IC_FOR_BATCH == 0)
            IC_TRY(ic_poll(context));
        const int64_t strip = at.x >> height_bits;
        const int64_t row = at.x & (height - 1);
        const int64_t step = at.y + row;
        if (!s->pass.pointers || strip < s->pass.strips.from ||
            step / IC_CHUNK < s->pass.chunks.from)
            IC_TRY(repeat_tile(context, tile, s, at));
        const int64_t chunk = step / IC_CHUNK - ic_pass_chunks(&s->grid, &s->pass, strip).from;
        const uint64_t word = s->pass.pointers[strip - s->pass.strips.from][chunk * height + row];
        const uint64_t bits = word >> 2 * (IC_CHUNK - 1 - step % IC_CHUNK);
        const bool side = (bits & IC_FROM_SIDE) && !must_be_diagonal;
        *--first = at;
        at.x -= !side || !(bits & IC_SIDE_IS_LEFT);
        at.y -= !side || (bits & IC_SIDE_IS_LEFT);
        must_be_diagonal = side && s->grid.problem.limit_slope;
    }
    path->count = end - first;
    memmove(path->steps, first, (size_t)path->count * sizeof *first);
    return INFOCAP_OK;
}

static bool is_worth_a_draft(ic_matrix x, ic_matrix y, const ic_dtw_options *options) {
    return ic_min(x.rows, y.rows) >= LEAST_DRAFTED_FRAMES && options->hint.count == 0 &&
           !options->window && !options->limit_slope && !options->open_begin && !options->open_end;
}

static ic_matrix thinned(ic_matrix take) {
    take.rows = ic_ceil_div(take.rows, DRAFT_STRIDE);
    take.row_stride *= DRAFT_STRIDE;
    return take;
}

/* A hint, from aligning every few frames and joining those pairs up. */
static infocap_status draft_path(infocap_context *context, ic_arena *arena, ic_matrix x,
                                 ic_matrix y, double penalty, ic_path *path) {
    *path = (ic_path){IC_TRY_RAW(context, arena, ic_step, x.rows + y.rows), 1};
    IC_STAGE(context, 0, 0);
    ic_dtw_result coarse;
    IC_TRY(ic_dtw(context, arena, thinned(x), thinned(y), &(ic_dtw_options){.penalty = penalty},
                  &coarse));
    ic_step at = path->steps[0] = (ic_step){0, 0};
    for (int64_t i = 1; i <= coarse.path.count; i++) {
        ic_step goal = {x.rows - 1, y.rows - 1};
        if (i < coarse.path.count)
            goal = (ic_step){coarse.path.steps[i].x * DRAFT_STRIDE,
                             coarse.path.steps[i].y * DRAFT_STRIDE};
        while (at.x < goal.x || at.y < goal.y)
            at = path->steps[path->count++] =
                (ic_step){at.x + (at.x < goal.x), at.y + (at.y < goal.y)};
    }
    return INFOCAP_OK;
}

static infocap_status solve_and_trace(infocap_context *context, ic_arena *arena, ic_matrix x,
                                      ic_matrix y, const ic_dtw_options *options, solver *s,
                                      ic_dtw_result *result) {
    IC_TRY(solve(context, arena, x, y, options, s));
    result->cost = s->total / s->grid.scale / s->grid.scale;
    for (int64_t j = 0; result->end_costs && j < y.rows; j++)
        result->end_costs[j] = s->grid.edge[j] / s->grid.scale / s->grid.scale;
    if (!needs_path(s))
        return INFOCAP_OK;
    IC_TRY(trace(context, s, &result->path));
    result->cost = IC_KERNEL(context, ic_path_cost)(result->path, x, y, options->penalty);
    return INFOCAP_OK;
}

infocap_status ic_dtw(infocap_context *context, ic_arena *arena, ic_matrix x, ic_matrix y,
                      const ic_dtw_options *options, ic_dtw_result *result) {
    *result = (ic_dtw_result){.path.steps = IC_TRY_RAW(context, arena, ic_step, x.rows + y.rows)};
    result->end_costs = options->open_end ? IC_TRY_RAW(context, arena, double, y.rows) : NULL;
    IC_SCRATCH(context, scratch);
    IC_SCRATCH(context, draft);
    ic_dtw_options hinted = *options;
    if (is_worth_a_draft(x, y, options))
        IC_TRY(draft_path(context, draft, x, y, options->penalty, &hinted.hint));
    /* A cost alone must not need much memory. */
    const bool may_trace = !options->cost_only || x.rows * y.rows / 4 < pointer_budget(context);
    solver s;
    int attempts = 0;
    do {
        s.may_screen = may_trace && attempts++ < SCREENED_ATTEMPTS;
        IC_TRY(solve_and_trace(context, scratch, x, y, &hinted, &s, result));
        hinted.hint = result->path; /* if it strayed into lower bounds, it is all but the best */
    } while (!ic_grid_is_exact_along(&s.grid, result->path));
    if (options->cost_only)
        result->path.count = 0;
    return INFOCAP_OK;
}

infocap_status ic_dtw_result_keep(infocap_context *context, ic_arena *arena, int64_t y_frames,
                                  ic_dtw_result *result) {
    result->path.steps =
        IC_TRY_COPY(context, arena, ic_step, result->path.steps, result->path.count);
    if (!result->end_costs)
        return INFOCAP_OK;
    result->end_costs = IC_TRY_COPY(context, arena, double, result->end_costs, y_frames);
    return INFOCAP_OK;
}
