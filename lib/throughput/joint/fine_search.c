/* Each channel is split into octaves, and the takes are read along a guide. Two frames score the
 * Gaussian log-likelihood ratio of their bands being correlated, less its mean for unrelated ones.
 */
#include "throughput/joint/corridor.h"
#include "throughput/joint/search.h"

enum {
    OCTAVES = 4,
    OCTAVE_DERIVATIVE = 4,
    QUICK_CELLS = 1 << 22
};

static const double PIECE_S = 0.28;
static const double BEND_NATS = 1;
static const double CLIP = 3.7; /* in mean sizes */
/* It looks around an even tempo, for the faintest likeness that is worth it. */
static const double LEAST_REACH_S = 3;
static const double SWING = 0.35; /* the largest change of tempo from the guide's */
static const double FASTEST_GUIDE = 1.25;
static const double FAINT_NATS_PER_S = 7;
/* A trail is straighter than it is exact, so the first warps follow it loosely. In steps. */
static const double LOOSENESS = 10;

/* Row t of `near` lies opposite row t + reach of `far`, of which only `rows` hold the take. */
typedef struct {
    int64_t step, reach;
    ic_signals near, far, rows;
} search;

static double blur_of(int64_t octave) {
    return ldexp(1.2, (int)octave);
}

/* The independent values that an octave has in a row. */
static double values_of(int64_t octave) {
    return 0.45 / blur_of(octave);
}

/* Writes a band of unit variance, with its glitches tamed, to a column of `features`. */
static void standardize(const ic_signals *band, int64_t channel, const ic_signals *features,
                        int64_t column) {
    double size = 1e-100;
    for (int64_t t = 0; t < band->frames; t++)
        size += fabs(ic_frame(band, t)[channel]);
    const double limit = CLIP * size / (double)band->frames;
    double power = 1e-100;
    for (int64_t t = 0; t < band->frames; t++) {
        const double value = ic_frame(band, t)[channel];
        power +=
            pow(ic_frame(features, t)[column] = value / sqrt(limit * limit + value * value), 2);
    }
    const double gain = sqrt((double)band->frames / power);
    for (int64_t t = 0; t < band->frames; t++)
        ic_frame(features, t)[column] *= gain;
}

static infocap_status split(infocap_context *context, const ic_signals *take, int64_t step,
                            const ic_signals *features) {
    for (int64_t octave = 0; octave < OCTAVES; octave++) {
        IC_SCRATCH(context, scratch);
        ic_signals band;
        IC_TRY(ic_signals_blur(context, scratch, take, blur_of(octave) * (double)step,
                               OCTAVE_DERIVATIVE, step, &band));
        IC_FOR (context, c, band.channels, band.frames)
            standardize(&band, c, features, octave * band.channels + c);
    }
    return INFOCAP_OK;
}

/* With two more columns than bands, the dot product of two rows becomes their score. */
static infocap_status weigh(infocap_context *context, const search *s, double rate) {
    const int64_t channels = (s->near.channels - 2) / OCTAVES;
    const int64_t bands = OCTAVES * channels;
    const double values_per_s = 2 * values_of(0) * rate / (double)s->step * (double)channels;
    const double r = sqrt(1 - exp(-2 * FAINT_NATS_PER_S / values_per_s));
    for (int side = 0; side < 2; side++)
        IC_FOR (context, t, (side ? s->rows : s->near).frames, bands) {
            double *row = ic_frame(side ? &s->rows : &s->near, t);
            row[bands + 1 - side] = 1;
            for (int64_t octave = 0; octave < OCTAVES; octave++) {
                const double weight = values_of(octave) * r / (1 - r * r);
                for (int64_t f = octave * channels; f < (octave + 1) * channels; f++) {
                    row[bands + side] += weight * r * (1 - row[f] * row[f]) / 2;
                    row[f] *= side ? 1 : weight;
                }
            }
        }
    return INFOCAP_OK;
}

/* The guide pairs the middles of x and y. */
static infocap_status find_trail(infocap_context *context, ic_arena *arena, const ic_signals *x,
                                 const ic_signals *y, double rate, double reach, ic_trail *trail) {
    search s = {ic_fine_step(rate), .reach = (int64_t)reach / ic_fine_step(rate)};
    const int64_t rows = ic_ceil_div(x->frames, s.step);
    const int64_t y_rows = ic_ceil_div(y->frames, s.step);
    const int64_t far_rows = ic_max(rows + 2 * s.reach, y_rows);
    const int64_t y_first = (far_rows - y_rows) / 2;
    const int64_t corner = (far_rows - rows - 2 * s.reach) / 2;
    IC_SCRATCH(context, scratch);
    IC_TRY(ic_signals_new(context, scratch, rows, OCTAVES * x->channels + 2, &s.near));
    IC_TRY(ic_signals_new(context, scratch, far_rows, s.near.channels, &s.far));
    s.rows = (ic_signals){y_rows, s.far.channels, ic_frame(&s.far, y_first)};
    s.far = (ic_signals){far_rows - corner, s.far.channels, ic_frame(&s.far, corner)};
    IC_TRY(split(context, x, s.step, &s.near));
    IC_TRY(split(context, y, s.step, &s.rows));
    IC_TRY(weigh(context, &s, rate));
    const int64_t span = ic_max(1, llround(PIECE_S * rate / (double)s.step));
    const ic_corridor corridor = {2 * s.reach + 1, span, (int64_t)ceil(SWING * (double)span),
                                  BEND_NATS};
    double *offsets = IC_TRY_RAW(context, scratch, double, rows);
    *trail = (ic_trail){.pairs = IC_TRY_RAW(context, arena, double, 2 * rows)};
    IC_TRY(ic_corridor_offsets(context, ic_as_matrix(&s.near), ic_as_matrix(&s.far), &corridor,
                               offsets));
    IC_FOR (context, row, rows, 1) {
        const double y_row = (double)(row + corner - y_first) + offsets[row];
        if (y_row >= 0 && y_row <= (double)(y_rows - 1)) {
            trail->pairs[2 * trail->steps] = (double)(row * s.step);
            trail->pairs[2 * trail->steps++ + 1] = y_row * (double)s.step;
        }
    }
    return INFOCAP_OK;
}

/* The frames to either side that a search of x can afford. */
static double affordable_reach(const ic_signals *x, double rate) {
    return fmax(QUICK_CELLS / 2.0 * pow((double)ic_fine_step(rate), 2) / (double)x->frames,
                LEAST_REACH_S * rate);
}

infocap_status ic_fine_past_trail(infocap_context *context, ic_arena *arena, const ic_signals *take,
                                  double rate, int64_t shortest, ic_trail *trail) {
    const int64_t reach =
        (int64_t)fmin(4 * affordable_reach(take, rate), (double)(take->frames - shortest) / 4);
    const int64_t lag = shortest + reach;
    const ic_signals later = {take->frames - lag, take->channels, ic_frame(take, lag)};
    const ic_signals earlier = {later.frames, take->channels, take->values};
    IC_TRY(find_trail(context, arena, &later, &earlier, rate, (double)reach, trail));
    for (int64_t i = 0; i < trail->steps; i++)
        trail->pairs[2 * i] += (double)lag;
    return INFOCAP_OK;
}

infocap_status ic_fine_trail(infocap_context *context, ic_arena *arena, const ic_signals *x,
                             const ic_signals *y, double rate, ic_trail *trail) {
    /* A longer take may be slower or may hold more, so the guide's tempo lies between. */
    const double tempo =
        ic_clamp(sqrt((double)y->frames / (double)x->frames), 1 / FASTEST_GUIDE, FASTEST_GUIDE);
    IC_SCRATCH(context, scratch);
    ic_signals guided;
    IC_TRY(ic_signals_new(context, scratch, (int64_t)((double)(y->frames - 1) / tempo) + 1,
                          y->channels, &guided));
    IC_FOR (context, t, guided.frames, guided.channels)
        ic_signals_read(context, y, tempo * (double)t, ic_frame(&guided, t));
    const double all = (double)(x->frames + guided.frames) / 2 - ic_least_overlap(x, y, rate);
    IC_TRY(
        find_trail(context, arena, x, &guided, rate, fmin(all, affordable_reach(x, rate)), trail));
    for (int64_t i = 0; i < trail->steps; i++)
        trail->pairs[2 * i + 1] *= tempo;
    return INFOCAP_OK;
}

infocap_status ic_search_finely(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                int64_t reference, ic_warps *warps) {
    *warps = (ic_warps){0};
    const double step = (double)ic_fine_step(set->rate);
    IC_SCRATCH(context, scratch);
    ic_trail *trails = IC_TRY_ARRAY(context, scratch, ic_trail, set->count);
    const ic_signals *x = &set->takes[reference];
    const double last = (double)(x->frames - 1);
    double itself[] = {0, 0, last, last};
    trails[reference] = (ic_trail){itself, 2, 0};
    for (int64_t k = 0; k < set->count; k++) {
        if (k == reference)
            continue;
        const ic_signals *y = &set->takes[k];
        IC_TRY(ic_fine_trail(context, scratch, x, y, set->rate, &trails[k]));
        if (trails[k].steps < IC_LEAST_FRAMES ||
            (double)trails[k].steps * step < ic_least_overlap(x, y, set->rate) / 2)
            return INFOCAP_OK;
    }
    return ic_warps_along(context, arena, trails, set->count, set->rate, step, LOOSENESS * step,
                          warps);
}
