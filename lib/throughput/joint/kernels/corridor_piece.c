#include "throughput/joint/kernels/corridor_piece.h"

#include <stdlib.h>

static const double BARRED = -1e30;

static void bend_from(const ic_corridor_sweep *s, int64_t slope, int64_t neighbour,
                      uint8_t *earlier) {
    const int64_t width = s->rules.width;
    const double penalty = s->rules.penalty;
    double *restrict scores = s->scores + slope * width;
    const double *restrict rivals = s->scores + neighbour * width;
    uint8_t *restrict origins = earlier + slope * width;
    const uint8_t *restrict rival_origins = earlier + neighbour * width;
    for (int64_t d = 0; d < width; d++) {
        const double rival = rivals[d] - penalty;
        const uint8_t taken = (uint8_t) - (rival > scores[d]);
        origins[d] = (uint8_t)((rival_origins[d] & taken) | (origins[d] & ~taken));
        scores[d] = rival > scores[d] ? rival : scores[d];
    }
}

/* The penalty is linear, so a pass each way finds the best of all earlier slopes. */
static void bend(const ic_corridor_sweep *s, uint8_t *earlier) {
    for (int64_t slope = 0; slope < s->slopes; slope++)
        memset(earlier + slope * s->rules.width, (int)slope, (size_t)s->rules.width);
    for (int64_t slope = 1; slope < s->slopes; slope++)
        bend_from(s, slope, slope - 1, earlier);
    for (int64_t slope = s->slopes - 2; slope >= 0; slope--)
        bend_from(s, slope, slope + 1, earlier);
}

static void extend(const ic_corridor_sweep *s, int64_t slope, int64_t rows) {
    const int64_t width = s->rules.width;
    const int64_t rise = slope - s->rules.steepest;
    const int64_t from = ic_max(-rise, 0);
    const int64_t count = width - llabs(rise);
    double *scores = s->scores + slope * width;
    for (int64_t row = 0; row < rows; row++) {
        const int64_t offset = from + llround((double)(rise * row) / (double)s->rules.span);
        ic_add_scaled(scores + from, 1, s->likeness + row * (rows + width - 1) + row + offset,
                      count);
    }
    memmove(scores + from + rise, scores + from, (size_t)count * sizeof *scores);
    for (int64_t d = 0; d < llabs(rise); d++)
        scores[rise > 0 ? d : count + d] = BARRED;
}

void IC_AT_LEVEL(ic_corridor_piece)(const ic_corridor_sweep *sweep, int64_t piece, int64_t rows) {
    bend(sweep, sweep->earlier + piece * sweep->slopes * sweep->rules.width);
    for (int64_t slope = 0; slope < sweep->slopes; slope++)
        extend(sweep, slope, rows);
}
