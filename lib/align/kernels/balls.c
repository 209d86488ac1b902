#include "align/kernels/balls.h"

#include "platform/vector.h"

/* Covers rounding in the distances and the radii. */
static const double RADIUS_MARGIN = 1 + 1e-6;
static const double LARGEST_SQUARE = 1e300;

static void enclose(ic_matrix frames, double *restrict ball) {
    memset(ball, 0, (size_t)frames.columns * sizeof *ball);
    for (int64_t t = 0; t < frames.rows; t++)
        ic_add_scaled(ball, 1 / (double)frames.rows, ic_row(frames, t), frames.columns);
    double largest = 0;
    for (int64_t t = 0; t < frames.rows; t++) {
        const double square = ic_squared_distance(ic_row(frames, t), ball, frames.columns);
        largest = square > largest ? square : largest;
    }
    ball[frames.columns] = sqrt(largest) * RADIUS_MARGIN;
}

static void gaps(ic_matrix x, const double *group, double *restrict squares, int64_t stride) {
    const int64_t channels = x.columns - 1;
    for (int64_t i = 0; i < x.rows; i++, squares += stride) {
        const double *ball = ic_row(x, i);
        ic_vector sums[IC_BALL_GROUP / IC_LANES] = {0};
        for (int64_t k = 0; k < channels; k++) {
            IC_UNROLL
            for (int64_t v = 0; v < IC_COUNT(sums); v++) {
                const ic_vector apart = ball[k] - ic_load(group + k * IC_BALL_GROUP + v * IC_LANES);
                sums[v] += apart * apart;
            }
        }
        IC_UNROLL
        for (int64_t v = 0; v < IC_COUNT(sums); v++)
            ic_store(squares + v * IC_LANES, ic_minimum(sums[v], ic_splat(LARGEST_SQUARE)));
        for (int64_t j = 0; j < IC_BALL_GROUP; j++) {
            const double distance = sqrt(squares[j]);
            const double radii = ball[channels] + group[channels * IC_BALL_GROUP + j];
            const double gap = distance - (radii < distance ? radii : distance);
            squares[j] = gap * gap;
        }
    }
}

const ic_balls_kernel IC_AT_LEVEL(ic_balls) = {enclose, gaps};
