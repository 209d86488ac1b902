/* In as many steps as a block has rows, a path stays within two blocks by two. So each of those
 * steps costs at least the least of four gaps, and DTW over the blocks adds these up. */
#include "align/remainder.h"

#include "align/kernels/balls.h"

enum {
    LEAST_SIDE_BITS = 3,
    MOST_BLOCKS = 512,
    LEAST_BLOCKS = 32,
    LEAST_DRIFTS = 2, /* in a step's cost; with fewer, the balls along the path overlap */
    DRIFT_SAMPLES = 16
};

static double smaller(double a, double b) {
    return a < b ? a : b;
}

/* The mean squared distance that a take covers within a block. */
static double drift(ic_matrix take, int64_t side) {
    double sum = 0;
    for (int64_t i = 0; i < DRIFT_SAMPLES; i++) {
        const int64_t t = (take.rows - side) * i / DRIFT_SAMPLES;
        sum += ic_squared_distance(ic_row(take, t), ic_row(take, t + side), take.columns);
    }
    return sum / DRIFT_SAMPLES;
}

static infocap_status find_gaps(infocap_context *context, ic_matrix x, ic_matrix y, int64_t side,
                                ic_matrix blocks, double *gaps) {
    const ic_balls_kernel *kernel = IC_KERNEL(context, ic_balls);
    const int64_t size = x.columns + 1;
    IC_SCRATCH(context, scratch);
    double *x_balls = IC_TRY_RAW(context, scratch, double, ((blocks.rows + 1) * size));
    double *group = IC_TRY_ARRAY(context, scratch, double, (size * IC_BALL_GROUP));
    double *ball = x_balls + blocks.rows * size;
    IC_FOR (context, i, blocks.rows, side * size)
        kernel->enclose(ic_some_rows(x, i * side, side), x_balls + i * size);
    IC_FOR (context, j, blocks.columns, (side + blocks.rows) * size) {
        const int64_t place = j % IC_BALL_GROUP;
        kernel->enclose(ic_some_rows(y, j * side, side), ball);
        for (int64_t k = 0; k < size; k++)
            group[k * IC_BALL_GROUP + place] = ball[k];
        if (place == IC_BALL_GROUP - 1 || j == blocks.columns - 1)
            kernel->gaps(ic_rows(x_balls, blocks.rows, size), group, gaps + j - place,
                         blocks.row_stride);
    }
    return INFOCAP_OK;
}

/* Replaces the gaps by the bounds. Both have a barred row and column past the last. */
static void add_up(ic_matrix blocks, int64_t side, double *values) {
    const int64_t stride = blocks.row_stride;
    for (int64_t j = 0; j <= blocks.columns; j++)
        values[blocks.rows * stride + j] = INFINITY;
    for (int64_t i = 0; i < blocks.rows; i++)
        values[i * stride + blocks.columns] = INFINITY;
    for (double *row = values; row < values + blocks.rows * stride; row += stride)
        for (int64_t j = 0; j < blocks.columns; j++)
            row[j] = (double)side * smaller(smaller(row[j], row[j + 1]),
                                            smaller(row[stride + j], row[stride + j + 1]));
    for (int64_t i = blocks.rows - 1; i >= 0; i--) {
        double *row = values + i * stride;
        int64_t j = blocks.columns;
        while (i >= blocks.rows - 2 && j > blocks.columns - 2)
            row[--j] = 0; /* the path may end sooner than that many steps */
        for (double total = row[j]; --j >= 0;)
            row[j] = total = row[j] + smaller(total, smaller(row[stride + j], row[stride + j + 1]));
    }
}

infocap_status ic_remainder_new(infocap_context *context, ic_arena *arena, ic_matrix x, ic_matrix y,
                                double step_cost, ic_remainder *remainder) {
    *remainder = (ic_remainder){.side_bits = LEAST_SIDE_BITS};
    while (ic_max(x.rows, y.rows) >> remainder->side_bits > MOST_BLOCKS)
        remainder->side_bits++;
    const int64_t side = (int64_t)1 << remainder->side_bits;
    ic_matrix blocks = {NULL, ic_ceil_div(x.rows, side), ic_ceil_div(y.rows, side), 0, 1};
    blocks.row_stride = blocks.columns + IC_BALL_GROUP;
    const int64_t room = (blocks.rows + IC_BALL_GROUP) * (blocks.row_stride + x.columns);
    if (ic_min(blocks.rows, blocks.columns) < LEAST_BLOCKS ||
        room * (int64_t)sizeof(double) > ic_memory_left(context) / 8 ||
        step_cost < LEAST_DRIFTS * (drift(x, side) + drift(y, side)))
        return INFOCAP_OK;
    double *values = IC_TRY_RAW(context, arena, double, ((blocks.rows + 1) * blocks.row_stride));
    IC_TRY(find_gaps(context, x, y, side, blocks, values));
    add_up(blocks, side, values);
    blocks.values = values;
    remainder->blocks = blocks;
    return INFOCAP_OK;
}
