#include "throughput/joint/magnitudes.h"

#include "throughput/joint/derived.h"

enum {
    AXES = 3,
    KINDS = 3,
    MOST_ROWS = 400,
    MOST_TAKES = 8,
    LEAST_ROWS = 30
};

static const double BLUR_S = 0.01;
/* How far a filter may take a length below zero, in standard deviations. */
static const double UNDERSHOOT = 0.2;
/* The share of its variance that a length may keep, and a speed, whose differences may have been
 * taken in many ways. */
static const double LEFT_SHARES[] = {1e-3, 0.06};

static double zero_of(const ic_intake *intake, int64_t channel) {
    return -intake->origins[intake->counted[channel]] / intake->units[intake->counted[channel]];
}

/* A row has the squares of all channels, of their blurred velocities, and of their blurs. */
static infocap_status gather(infocap_context *context, ic_arena *arena, const ic_intake *intake,
                             ic_signals *squares) {
    const ic_ensemble *set = &intake->set;
    const int64_t channels = set->channels;
    const int64_t takes = ic_min(set->count, MOST_TAKES);
    const double blur = fmax(BLUR_S * set->rate, 0.7);
    const double scale =
        ic_unit_scale(ic_largest_magnitude(ic_rows(intake->units, 1, intake->whole.channels)));
    IC_TRY(ic_signals_new(context, arena, MOST_ROWS, KINDS * channels, squares));
    squares->frames = 0;
    for (const ic_signals *take = set->takes + set->count - takes; take < set->takes + set->count;
         take++) {
        const int64_t step = ic_ceil_div(take->frames, MOST_ROWS / takes);
        const int64_t margin = (int64_t)ceil(4 * blur / (double)step);
        IC_SCRATCH(context, scratch);
        ic_signals values;
        ic_signals velocities;
        IC_TRY(ic_signals_blur(context, scratch, take, blur, 0, step, &values));
        IC_TRY(ic_signals_blur(context, scratch, take, blur, 1, step, &velocities));
        for (int64_t t = margin; t < values.frames - margin; t++) {
            double *row = ic_frame(squares, squares->frames++);
            for (int64_t c = 0; c < channels; c++) {
                const double unit = scale * intake->units[intake->counted[c]];
                row[c] = pow(unit * (ic_frame(take, t * step)[c] - zero_of(intake, c)), 2);
                row[2 * channels + c] =
                    pow(unit * (ic_frame(&values, t)[c] - zero_of(intake, c)), 2);
                row[channels + c] = pow(unit * ic_frame(&velocities, t)[c], 2);
            }
        }
    }
    return INFOCAP_OK;
}

typedef struct {
    ic_signals squares, covariance;
    const int64_t *sources;
    int64_t target, order;             /* 1 for a speed */
    int64_t own, count, columns[AXES]; /* of the squares: the target's, and those of its axes */
} guess;

/* Adds the square with which the sum correlates best with the target's. */
static bool add_axis(guess *g) {
    const int64_t channels = g->squares.channels / KINDS;
    double most = 0;
    int64_t best = -1;
    for (int64_t c = 0; c < channels; c++) {
        bool fresh = g->sources[c] != g->target;
        double shared = 0;
        double variance = 1e-300;
        g->columns[g->count] = g->order * channels + c;
        for (int64_t i = 0; i <= g->count; i++) {
            const double *row = ic_frame(&g->covariance, g->columns[i]);
            fresh &= i == g->count || g->columns[i] != g->columns[g->count];
            shared += row[g->own];
            for (int64_t j = 0; j <= g->count; j++)
                variance += row[g->columns[j]];
        }
        if (fresh && shared / sqrt(variance) > most) {
            most = shared / sqrt(variance);
            best = g->columns[g->count];
        }
    }
    g->columns[g->count++] = best;
    return best >= 0;
}

/* A speed has a unit of its own, so it need only be in proportion. */
static bool is_length(const guess *g) {
    double sum = 0;
    double own = 0;
    double guessed = 1e-300;
    double products = 0;
    for (int64_t t = 0; t < g->squares.frames; t++) {
        const double *row = ic_frame(&g->squares, t);
        double square = 0;
        for (int64_t i = 0; i < g->count; i++)
            square += row[g->columns[i]];
        sum += sqrt(row[g->own]);
        own += row[g->own];
        guessed += square;
        products += sqrt(square * row[g->own]);
    }
    const double left =
        g->order ? own - products * products / guessed : own - 2 * products + guessed;
    return left < LEFT_SHARES[g->order] * (own - sum * sum / (double)g->squares.frames);
}

/* The length of one axis is a channel that moves much like it, which may yet add detail. */
static bool is_magnitude(guess *g) {
    for (g->order = 0; g->order < 2; g->order++) {
        g->own = g->target + 2 * g->order * g->squares.channels / KINDS;
        for (g->count = 0; g->count < AXES && add_axis(g);)
            if (is_length(g))
                return g->order + g->count > 1;
    }
    return false;
}

static bool is_never_negative(const ic_intake *intake, int64_t channel) {
    const ic_ensemble *set = &intake->set;
    const double least = zero_of(intake, channel) - UNDERSHOOT;
    for (const ic_signals *take = set->takes; take < set->takes + set->count; take++)
        for (int64_t t = 0; t < take->frames; t += 1 + take->frames / MOST_ROWS)
            if (ic_frame(take, t)[channel] < least)
                return false;
    return true;
}

static infocap_status prepare(infocap_context *context, ic_arena *arena, const ic_intake *intake,
                              guess *g) {
    IC_TRY(gather(context, arena, intake, &g->squares));
    IC_SCRATCH(context, scratch);
    ic_signals centred = g->squares;
    IC_TRY(IC_DUPLICATE(context, scratch, centred.values, g->squares.values,
                        centred.frames * centred.channels));
    IC_TRY(ic_signals_centre(context, &centred));
    IC_TRY(ic_signals_new(context, arena, centred.channels, centred.channels, &g->covariance));
    return ic_gram(context, ic_as_matrix(&centred), g->covariance.values);
}

infocap_status ic_find_magnitudes(infocap_context *context, const ic_intake *intake,
                                  int64_t *sources) {
    const int64_t channels = intake->set.channels;
    IC_SCRATCH(context, scratch);
    guess g = {.sources = sources};
    IC_FOR (context, c, channels, MOST_ROWS * intake->set.count) {
        if (sources[c] != c || !is_never_negative(intake, c))
            continue;
        if (!g.squares.values)
            IC_TRY(prepare(context, scratch, intake, &g));
        g.target = c;
        if (g.squares.frames < LEAST_ROWS || !is_magnitude(&g))
            continue;
        for (int64_t other = 0; other < channels; other++)
            intake->magnitudes[intake->counted[other]] |= sources[other] == c;
        ic_derive(sources, channels, c, g.columns[0] % channels);
    }
    return INFOCAP_OK;
}
