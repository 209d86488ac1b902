/* Lays two takes out for the kernel. */
#include "align/grid.h"

#include "align/kernels/pack.h"
#include "align/kernels/path_cost.h"
#include "linalg/kernels/copy.h"

#include <float.h>

enum {
    LINE_DOUBLES = 8,
    PACK_FRAMES = 64,
    EDGE_PADDING = 2 * IC_CHUNK,
    LEAST_SCREENED_CHANNELS = 16
};

static void pack(const infocap_context *context, const ic_grid *grid, ic_matrix frames,
                 double factor, double *to, int64_t stride) {
    IC_KERNEL(context, ic_copy_matrix)(ic_transposed(frames), to, stride);
    const ic_packed packed = {to, frames.rows, frames.columns, stride};
    IC_KERNEL(context, ic_pack)->centre(packed, grid->origin, grid->scale, factor);
}

/* Twice the most that single precision can add to a cost, as a share of the two squared norms. */
static double slack_of(const ic_grid *grid) {
    return (double)(grid->x.columns + 8) * FLT_EPSILON;
}

static float *narrowed(infocap_context *context, ic_arena *arena, const ic_grid *grid,
                       const double *packed, int64_t stride) {
    const ic_packed take = {(double *)packed, stride, grid->x.columns, stride};
    float *rough = IC_RAW_ARRAY(context, arena, float, ((take.channels + 1) * stride));
    if (rough)
        IC_KERNEL(context, ic_pack)->narrow(take, slack_of(grid), rough);
    return rough;
}

infocap_status ic_grid_pack_strip(infocap_context *context, ic_arena *arena, const ic_grid *grid,
                                  int64_t index, ic_strip *strip) {
    const int64_t height = grid->kernel->strip_rows;
    const ic_matrix frames = ic_some_rows(grid->x, index * height, height);
    strip->rows = frames.rows;
    double *packed = IC_OR_RETURN(ic_allocate(context, arena, (frames.columns + 1) * height,
                                              sizeof *packed, frames.rows < height));
    pack(context, grid, frames, grid->problem.expanded ? -2 : 1, packed, height);
    strip->x = packed;
    strip->exact = (ic_frame_span){0, grid->y.rows - 1};
    if (!grid->exact)
        return INFOCAP_OK;
    strip->exact = grid->exact[index];
    strip->rough_x = IC_OR_RETURN(narrowed(context, arena, grid, packed, height));
    return INFOCAP_OK;
}

/* Packed y runs backwards. Before it lies padding, which also holds what the kernel prefetches. */
static int64_t frame_zero_of(const ic_grid *grid) {
    return IC_Y_PADDING + grid->y.rows - 1;
}

static infocap_status pack_y(infocap_context *context, ic_arena *arena, ic_grid *grid) {
    const ic_matrix y = grid->y;
    /* An odd number of cache lines keeps the channels out of each other's cache sets. */
    const int64_t stride =
        (ic_ceil_div(y.rows + IC_Y_PADDING + IC_Y_PADDING, LINE_DOUBLES) | 1) * LINE_DOUBLES;
    double *packed = IC_TRY_RAW(context, arena, double, ((y.columns + 1) * stride));
    for (int64_t k = 0; k <= y.columns; k++) {
        memset(packed + k * stride, 0, IC_Y_PADDING * sizeof *packed);
        memset(packed + k * stride + IC_Y_PADDING + y.rows, 0,
               (size_t)(stride - IC_Y_PADDING - y.rows) * sizeof *packed);
    }
    for (int64_t j = 0; j < y.rows; j += PACK_FRAMES) {
        IC_TRY(ic_poll(context));
        const ic_matrix backwards = {ic_row(y, y.rows - 1 - j), ic_min(PACK_FRAMES, y.rows - j),
                                     y.columns, -y.row_stride, 1};
        pack(context, grid, backwards, 1, packed + IC_Y_PADDING + j, stride);
    }
    grid->problem.y = packed + frame_zero_of(grid);
    grid->problem.y_stride = stride;
    const double *norms = packed + y.columns * stride;
    grid->largest_y_norm =
        grid->problem.expanded ? ic_largest_magnitude(ic_rows(norms, 1, stride)) : 0;
    return INFOCAP_OK;
}

/* Single precision must hold the norms, and its errors must be small beside the hint's cost. */
static bool is_worth_screening(const infocap_context *context, const ic_grid *grid) {
    const double error = slack_of(grid) * grid->largest_y_norm * (double)grid->options->hint.count;
    const int64_t bytes = (grid->y.columns + 1) * grid->problem.y_stride * (int64_t)sizeof(float);
    return grid->problem.expanded && grid->x.columns >= LEAST_SCREENED_CHANNELS &&
           grid->bound > 1e-15 && grid->bound < 1e30 && error < 0.01 * grid->bound &&
           bytes < ic_memory_left(context) / 8;
}

infocap_status ic_grid_screen(infocap_context *context, ic_arena *arena, ic_grid *grid) {
    if (!is_worth_screening(context, grid))
        return INFOCAP_OK;
    const float *rough = IC_OR_RETURN(narrowed(
        context, arena, grid, grid->problem.y - frame_zero_of(grid), grid->problem.y_stride));
    grid->exact = IC_TRY_RAW(context, arena, ic_frame_span, grid->strips);
    grid->problem.rough_y = rough + frame_zero_of(grid);
    /* Wide enough for the best path in most pairs of unrelated dances. */
    const int64_t margin = 64 + grid->y.rows / 16;
    const ic_path hint = grid->options->hint;
    for (int64_t i = 0, strip = -1; i < hint.count; i++) {
        if (hint.steps[i].x >= (strip + 1) * grid->kernel->strip_rows)
            grid->exact[++strip].first = hint.steps[i].y - margin;
        grid->exact[strip].last = hint.steps[i].y + margin;
    }
    return INFOCAP_OK;
}

bool ic_grid_is_exact_along(const ic_grid *grid, ic_path path) {
    const int height_bits = __builtin_ctzll((uint64_t)grid->kernel->strip_rows);
    for (int64_t i = 0; grid->exact && i < path.count; i++) {
        const ic_frame_span exact = grid->exact[path.steps[i].x >> height_bits];
        if (path.steps[i].y < exact.first || path.steps[i].y > exact.last)
            return false;
    }
    return true;
}

static double *new_edge(infocap_context *context, ic_arena *arena, int64_t columns) {
    const int64_t size = EDGE_PADDING + columns + EDGE_PADDING;
    double *edge = IC_RAW_ARRAY(context, arena, double, size);
    if (!edge)
        return NULL;
    for (int64_t i = 0; i < size; i++)
        edge[i] = INFINITY;
    return edge + EDGE_PADDING;
}

static void find_chunks(ic_grid *grid) {
    const int64_t height = grid->kernel->strip_rows;
    for (int64_t strip = 0; strip < grid->strips; strip++) {
        const int64_t top = strip * height;
        const int64_t bottom = ic_min(top + height, grid->x.rows) - 1;
        grid->chunks[strip] =
            (ic_range){ic_grid_span(grid, top).first / IC_CHUNK,
                       (ic_grid_span(grid, bottom).last + height - 1) / IC_CHUNK + 1};
    }
}

/* The margin is for rounding. An open end needs the totals of the whole last row. */
static double bound_from_hint(const infocap_context *context, ic_matrix x, ic_matrix y,
                              const ic_dtw_options *options) {
    if (options->hint.count == 0 || options->open_end)
        return INFINITY;
    const double cost = IC_KERNEL(context, ic_path_cost)(options->hint, x, y, options->penalty);
    return cost > IC_TINY_TOTAL ? cost * (1 + 1e-6) : INFINITY;
}

infocap_status ic_grid_new(infocap_context *context, ic_arena *arena, ic_matrix x, ic_matrix y,
                           const ic_dtw_options *options, bool expanded, double scale,
                           ic_grid *grid) {
    *grid = (ic_grid){
        .kernel = IC_KERNEL(context, ic_sweep),
        .problem = {.channels = x.columns,
                    .expanded = expanded,
                    .penalty = options->penalty * scale * scale,
                    .limit_slope = options->limit_slope},
        .options = options,
        .x = x,
        .y = y,
        /* A frame, not the mean: whole numbers then stay whole, and their ties exact. */
        .origin = expanded ? ic_row(x, x.rows / 2) : NULL,
        .scale = scale,
        .bound = bound_from_hint(context, x, y, options) * scale * scale,
    };
    grid->strips = ic_ceil_div(x.rows, grid->kernel->strip_rows);
    grid->chunks = IC_TRY_RAW(context, arena, ic_range, grid->strips);
    grid->swept = IC_TRY_RAW(context, arena, ic_range, grid->strips);
    grid->edge = IC_OR_RETURN(new_edge(context, arena, y.rows));
    grid->straight_edge = IC_OR_RETURN(new_edge(context, arena, y.rows));
    find_chunks(grid);
    /* A path enters the first row diagonally, from a total of zero. */
    for (int64_t j = -1; j < (options->open_begin ? y.rows - 1 : 0); j++)
        grid->edge[j] = 0;
    if (isfinite(grid->bound) && !options->window && scale == 1)
        IC_TRY(ic_remainder_new(context, arena, x, y, grid->bound / (double)options->hint.count,
                                &grid->remainder));
    return pack_y(context, arena, grid);
}
