#include "align/sketch.h"

#include "stats/sample.h"

enum {
    ENOUGH_FEATURES = 24,
    CHANCE_ROWS = 24
};

/* In units of a chance likeness. */
static const double PENALTY = 0.5;

/* Takes of few channels need many bands to tell moments apart. Blurs are in steps. */
static const struct {
    double blur;
    int derivative;
} BANDS[] = {{1, 1}, {2, 0}, {3, 1}, {2, 2}, {1, 2}, {0.5, 1}};

/* Evens out the sizes of the channels and tames their peaks. */
static infocap_status compress(infocap_context *context, const ic_signals *band,
                               const ic_signals *sketch, int64_t first) {
    IC_SCRATCH(context, scratch);
    double *sizes = IC_TRY_RAW(context, scratch, double, band->frames);
    IC_FOR (context, c, band->channels, band->frames) {
        for (int64_t t = 0; t < band->frames; t++)
            sizes[t] = fabs(ic_frame(band, t)[c]);
        const double limit = 2 * ic_mean(sizes, band->frames) + 1e-100;
        for (int64_t t = 0; t < band->frames; t++) {
            const double value = ic_frame(band, t)[c];
            ic_frame(sketch, t)[first + c] = value / sqrt(limit * limit + value * value);
        }
    }
    return INFOCAP_OK;
}

infocap_status ic_sketch_of(infocap_context *context, ic_arena *arena, const ic_signals *take,
                            int64_t step, int64_t least_bands, ic_signals *sketch) {
    const int64_t bands =
        ic_min(ic_max(ic_ceil_div(ENOUGH_FEATURES, take->channels), least_bands), IC_COUNT(BANDS));
    const int64_t features = bands * take->channels;
    IC_TRY(ic_signals_new(context, arena, ic_ceil_div(take->frames, step), features, sketch));
    for (int64_t b = 0; b < bands; b++) {
        IC_SCRATCH(context, scratch);
        ic_signals band;
        IC_TRY(ic_signals_blur(context, scratch, take, BANDS[b].blur * (double)step,
                               BANDS[b].derivative, step, &band));
        if (BANDS[b].derivative == 0)
            IC_TRY(ic_signals_centre(context, &band));
        IC_TRY(compress(context, &band, sketch, b * take->channels));
    }
    IC_FOR (context, t, sketch->frames, features) {
        double *row = ic_frame(sketch, t);
        const double length = sqrt(ic_dot(row, row, features) + 0.01 * (double)features);
        for (int64_t f = 0; f < features; f++)
            row[f] /= length;
    }
    return INFOCAP_OK;
}

double ic_detour_cost(const ic_signals *a, const ic_signals *b) {
    double squares = 0;
    for (int64_t i = 0; i < CHANCE_ROWS; i++)
        for (int64_t j = 0; j < CHANCE_ROWS; j++)
            squares +=
                pow(ic_dot(ic_frame(a, (4 * i + 1) * a->frames / CHANCE_ROWS / 4),
                           ic_frame(b, (4 * j + 3) * b->frames / CHANCE_ROWS / 4), a->channels),
                    2);
    return PENALTY * sqrt(squares) / CHANCE_ROWS;
}

infocap_status ic_sketch_trail(infocap_context *context, ic_arena *arena, const ic_signals *a,
                               const ic_signals *b, int64_t step, ic_trail_rules rules,
                               ic_trail *trail) {
    rules.penalty *= ic_detour_cost(a, b);
    rules.least = ic_max(rules.least / step, 2);
    IC_TRY(ic_best_trail(context, arena, ic_as_matrix(a), ic_as_matrix(b), &rules, trail));
    for (int64_t i = 0; i < 2 * trail->steps; i++)
        trail->pairs[i] *= (double)step;
    return INFOCAP_OK;
}
