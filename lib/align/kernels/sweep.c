#include "align/kernels/sweep.h"

#include "platform/vector.h"

/* Diagonal w holds, for each of the strip's vectors of rows, the costs against frames w, w - 1, ...
 * of y. One load of y so serves every vector, as in a matrix product, and vector v finds the costs
 * of step t on diagonal t - v * IC_LANES. */
enum {
    VECTORS = 4,
    ROWS = VECTORS * IC_LANES,
    BATCH = IC_REGISTERS == 32 ? 4 : IC_LANES == 4 ? 3 : 2, /* diagonals computed together */
    GROUP = 2 * BATCH,                                      /* as many, in single precision */
    PREFETCH_FRAMES = 24
};

IC_INLINE double *costs_at(ic_strip *strip, int64_t diagonal, int64_t vector) {
    return strip->costs[diagonal & (IC_COST_RING - 1)] + vector * IC_LANES;
}

IC_INLINE void compute_costs(const ic_sweep_problem *problem, ic_strip *strip, int64_t diagonal,
                             bool expanded) {
    const double *x = strip->x;
    const double *y = problem->y - diagonal;
    ic_vector sums[BATCH][VECTORS] = {0};
    for (int64_t k = 0; k < problem->channels; k++, x += ROWS, y += problem->y_stride) {
        __builtin_prefetch(y - PREFETCH_FRAMES);
        IC_UNROLL
        for (int64_t b = 0; b < BATCH; b++) {
            const ic_vector ys = ic_load(y - b);
            IC_UNROLL
            for (int64_t v = 0; v < VECTORS; v++) {
                const ic_vector xs = ic_load(x + v * IC_LANES);
                sums[b][v] += expanded ? xs * ys : (xs - ys) * (xs - ys);
            }
        }
    }
    IC_UNROLL
    for (int64_t b = 0; b < BATCH; b++) {
        IC_UNROLL
        for (int64_t v = 0; v < VECTORS; v++) {
            if (expanded)
                sums[b][v] += ic_load(x + v * IC_LANES) + ic_load(y - b);
            ic_store(costs_at(strip, diagonal + b, v), sums[b][v]);
        }
    }
}

/* Packing has lowered the norms by more than rounding can add. */
static void bound_costs(const ic_sweep_problem *problem, ic_strip *strip) {
    const float *x = strip->rough_x;
    const float *y = problem->rough_y - strip->next_cost;
    ic_singles sums[GROUP][VECTORS / 2] = {0};
    for (int64_t k = 0; k < problem->channels; k++, x += ROWS, y += problem->y_stride) {
        __builtin_prefetch(y - PREFETCH_FRAMES);
        IC_UNROLL
        for (int64_t b = 0; b < GROUP; b++) {
            IC_UNROLL
            for (int64_t v = 0; v < VECTORS; v += 2)
                sums[b][v / 2] += ic_load_singles(x + v * IC_LANES) * ic_load_singles_twice(y - b);
        }
    }
    IC_UNROLL
    for (int64_t b = 0; b < GROUP; b++) {
        IC_UNROLL
        for (int64_t v = 0; v < VECTORS; v++) {
            const ic_singles norms =
                ic_load_singles(x + v / 2 * 2 * IC_LANES) + ic_load_singles_twice(y - b);
            const ic_vector costs = ic_widen(sums[b][v / 2] + norms, v % 2);
            /* Pruning relies on totals that never fall. */
            ic_store(costs_at(strip, strip->next_cost + b, v),
                     costs - ic_minimum(costs, ic_splat(0)));
        }
    }
}

static void mask_costs(ic_strip *strip, bool computed) {
    static const double lane_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    for (int64_t diagonal = strip->next_cost; diagonal < strip->next_cost + GROUP; diagonal++) {
        const ic_vector columns = (double)diagonal - ic_load(lane_numbers);
        for (int64_t v = 0; v < VECTORS; v++) {
            double *costs = costs_at(strip, diagonal, v);
            const ic_mask inside = (columns >= ic_load(strip->first + v * IC_LANES)) &
                                   (columns <= ic_load(strip->last + v * IC_LANES));
            const ic_vector barred = ic_splat(INFINITY);
            ic_store(costs, computed ? ic_select(inside, ic_load(costs), barred) : barred);
        }
    }
}

static void compute_group(const ic_sweep_problem *problem, ic_strip *strip) {
    for (int64_t diagonal = strip->next_cost; diagonal < strip->next_cost + GROUP;
         diagonal += BATCH)
        if (problem->expanded)
            compute_costs(problem, strip, diagonal, true);
        else
            compute_costs(problem, strip, diagonal, false);
}

/* Groups start at multiples of their size, so that a repeated tile gets the same costs. */
static void fill_costs(const ic_sweep_problem *problem, ic_strip *strip, int64_t until) {
    strip->next_cost -= (strip->next_cost % GROUP + GROUP) % GROUP;
    for (; strip->next_cost < until; strip->next_cost += GROUP) {
        const int64_t lowest = strip->next_cost - IC_LANES + 1;
        const int64_t highest = strip->next_cost + GROUP - 1;
        const bool needed = highest >= strip->first[0] && lowest <= strip->last[ROWS - 1];
        if (needed && (highest < strip->exact.first || lowest > strip->exact.last))
            bound_costs(problem, strip);
        else if (needed)
            compute_group(problem, strip);
        if (lowest < strip->first[ROWS - 1] || highest > strip->last[0])
            mask_costs(strip, needed);
    }
}

typedef struct {
    bool penalised, limit_slope, record;
} variant;

typedef struct {
    ic_vector current[VECTORS], diagonal[VECTORS], straight[VECTORS];
    ic_bits pointers[VECTORS];
} front;

IC_INLINE ic_vector row_above(const ic_vector *totals, int64_t vector, double edge) {
    return ic_shift_in(vector ? totals[vector - 1] : ic_splat(edge), totals[vector]);
}

/* Vectors go from the last to the first, so that each still sees the previous step above it. */
IC_INLINE void advance(front *f, ic_strip *strip, int64_t step, double penalty, variant is) {
    IC_UNROLL
    for (int64_t v = VECTORS - 1; v >= 0; v--) {
        const ic_vector cost = ic_load(costs_at(strip, step - v * IC_LANES, v));
        const ic_vector above = row_above(f->current, v, strip->edge[step]);
        /* Under a slope limit, a side step must follow a diagonal one. */
        const ic_vector up =
            is.limit_slope ? row_above(f->straight, v, strip->straight_edge[step]) : above;
        const ic_vector left = is.limit_slope ? f->straight[v] : f->current[v];
        const ic_vector side = is.penalised ? ic_minimum(up, left) + penalty : ic_minimum(up, left);
        if (is.record) {
            const ic_bits shifted = (f->pointers[v] << 1) - (ic_bits)(side < f->diagonal[v]);
            f->pointers[v] = (shifted << 1) - (ic_bits)(left < up);
        }
        f->current[v] = cost + ic_minimum(f->diagonal[v], side);
        f->straight[v] = cost + f->diagonal[v];
        f->diagonal[v] = above;
    }
    if (is.limit_slope && strip->is_top)
        f->straight[0][0] = INFINITY; /* entering the first row is not a step */
}

IC_INLINE void run_chunk(ic_strip *strip, int64_t first_step, double penalty, uint64_t *pointers,
                         variant is) {
    front f;
    IC_UNROLL
    for (int64_t v = 0; v < VECTORS; v++) {
        f.current[v] = ic_load(strip->state.current + v * IC_LANES);
        f.diagonal[v] = ic_load(strip->state.diagonal + v * IC_LANES);
        f.straight[v] = ic_load(strip->state.straight + v * IC_LANES);
        f.pointers[v] = (ic_bits){0};
    }
    const int64_t last_row = strip->rows - 1;
    double totals[IC_CHUNK][IC_LANES];
    double straight_totals[IC_CHUNK][IC_LANES];
    for (int64_t i = 0; i < IC_CHUNK; i++) {
        advance(&f, strip, first_step + i, penalty, is);
        IC_UNROLL
        for (int64_t v = 0; v < VECTORS; v++) {
            if (v != last_row / IC_LANES)
                continue;
            ic_store(totals[i], f.current[v]);
            if (is.limit_slope)
                ic_store(straight_totals[i], f.straight[v]);
        }
    }
    for (int64_t i = 0; i < IC_CHUNK; i++) {
        strip->edge[first_step + i - last_row] = totals[i][last_row % IC_LANES];
        if (is.limit_slope)
            strip->straight_edge[first_step + i - last_row] =
                straight_totals[i][last_row % IC_LANES];
    }
    IC_UNROLL
    for (int64_t v = 0; v < VECTORS; v++) {
        ic_store(strip->state.current + v * IC_LANES, f.current[v]);
        ic_store(strip->state.diagonal + v * IC_LANES, f.diagonal[v]);
        if (is.limit_slope)
            ic_store(strip->state.straight + v * IC_LANES, f.straight[v]);
        if (is.record)
            ic_store((double *)pointers + v * IC_LANES, (ic_vector)f.pointers[v]);
    }
}

IC_INLINE void run_variant(const ic_sweep_problem *problem, ic_strip *strip, int64_t step,
                           uint64_t *pointers, bool record) {
    if (problem->limit_slope)
        run_chunk(strip, step, problem->penalty, pointers, (variant){true, true, record});
    else if (problem->penalty > 0)
        run_chunk(strip, step, problem->penalty, pointers, (variant){true, false, record});
    else
        run_chunk(strip, step, 0, pointers, (variant){false, false, record});
}

static void run(const ic_sweep_problem *problem, ic_strip *strip, int64_t from, int64_t to,
                uint64_t *pointers) {
    for (int64_t chunk = from; chunk < to; chunk++) {
        const int64_t step = chunk * IC_CHUNK;
        fill_costs(problem, strip, step + IC_CHUNK);
        if (pointers)
            run_variant(problem, strip, step, pointers + (chunk - from) * ROWS, true);
        else
            run_variant(problem, strip, step, NULL, false);
    }
}

const ic_sweep_kernel IC_AT_LEVEL(ic_sweep) = {ROWS, run};
