#include "throughput/joint/magnitudes.h"

#include "throughput/joint/derived.h"

enum {
    MOST_ROWS = 400,
    LEAST_ROWS = 30
};

/* What a magnitude may be the length of: values, or their steps in one of three ways. */
static const double TAPS[][3] = {{0, 1, 0}, {-1, 0, 1}, {0, -1, 1}, {-1, 1, 0}};

/* How far a filter may take a length below zero, in standard deviations. */
static const double UNDERSHOOT = 0.2;
/* Of the variance. A channel that merely rises and falls with a speed leaves more. */
static const double LEFT_SHARE = 0.005;
/* What is left of that after the last axis of values. Among many, one always helps a little. */
static const double LAST_AXIS_SHARE = 0.05;

/* For each kind of taps, the squares of all channels at some frames, and their covariance. */
typedef struct {
    ic_signals squares, covariance;
    const int64_t *sources;
    int64_t channels, target, kind;
    int64_t count, columns[IC_AXES];
} guess;

static double zero_of(const ic_intake *intake, int64_t channel) {
    return -intake->origins[intake->counted[channel]] / intake->units[intake->counted[channel]];
}

static infocap_status gather(infocap_context *context, ic_arena *arena, const ic_intake *intake,
                             guess *g) {
    const ic_ensemble *set = &intake->set;
    const int64_t rows = ic_min(MOST_ROWS, set->count * (set->takes->frames - 2));
    const int64_t each = ic_ceil_div(rows, set->count);
    const int64_t width = IC_COUNT(TAPS) * g->channels;
    const double scale =
        ic_unit_scale(ic_largest_magnitude(ic_rows(intake->units, 1, intake->whole.channels)));
    IC_TRY(ic_signals_new(context, arena, rows, width, &g->squares));
    IC_FOR (context, i, rows, width) {
        const ic_signals *take = &set->takes[i % set->count];
        const double *before =
            ic_frame(take, (2 * (i / set->count) + 1) * (take->frames - 2) / (2 * each));
        double *square = ic_frame(&g->squares, i);
        for (int64_t kind = 0; kind < IC_COUNT(TAPS); kind++)
            for (int64_t c = 0; c < g->channels; c++) {
                double value = 0;
                for (int64_t j = 0; j < 3; j++)
                    value += TAPS[kind][j] * (before[j * g->channels + c] - zero_of(intake, c));
                *square++ = pow(scale * intake->units[intake->counted[c]] * value, 2);
            }
    }
    IC_SCRATCH(context, scratch);
    ic_signals centred = g->squares;
    IC_TRY(IC_DUPLICATE(context, scratch, centred.values, g->squares.values, rows * width));
    IC_TRY(ic_signals_centre(context, &centred));
    IC_TRY(ic_signals_new(context, arena, width, width, &g->covariance));
    return ic_gram(context, ic_as_matrix(&centred), g->covariance.values);
}

/* Adds the square with which the sum correlates best with the target's. */
static bool add_axis(guess *g) {
    double most = 0;
    int64_t best = -1;
    for (int64_t c = 0; c < g->channels; c++) {
        bool fresh = g->sources[c] != g->target;
        double shared = 0;
        double variance = 1e-300;
        g->columns[g->count] = g->kind * g->channels + c;
        for (int64_t i = 0; i <= g->count; i++) {
            const double *row = ic_frame(&g->covariance, g->columns[i]);
            fresh &= i == g->count || g->columns[i] != g->columns[g->count];
            shared += row[g->target];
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

/* A speed has a unit of its own. A length has not, or the mean of two heights would pass for one.
 */
static double share_left(const guess *g) {
    double sum = 0;
    double own = 0;
    double guessed = 1e-300;
    double products = 0;
    for (int64_t t = 0; t < g->squares.frames; t++) {
        const double *row = ic_frame(&g->squares, t);
        double square = 0;
        for (int64_t i = 0; i < g->count; i++)
            square += row[g->columns[i]];
        sum += sqrt(row[g->target]);
        own += row[g->target];
        guessed += square;
        products += sqrt(square * row[g->target]);
    }
    const double unit = g->kind ? products / guessed : 1;
    return fabs((own - 2 * unit * products + unit * unit * guessed) /
                (own - sum * sum / (double)g->squares.frames));
}

static bool is_magnitude(guess *g) {
    for (g->kind = 0; g->kind < IC_COUNT(TAPS); g->kind++) {
        double before = 0;
        for (g->count = 0; g->count < IC_AXES && add_axis(g);) {
            const double left = share_left(g);
            if (left < LEFT_SHARE && (g->kind > 0 || left < LAST_AXIS_SHARE * before))
                return true;
            before = left;
        }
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

infocap_status ic_find_magnitudes(infocap_context *context, const ic_intake *intake,
                                  int64_t *sources) {
    IC_SCRATCH(context, scratch);
    guess g = {.sources = sources, .channels = intake->set.channels};
    IC_FOR (context, c, g.channels, MOST_ROWS * intake->set.count) {
        if (sources[c] != c || !is_never_negative(intake, c))
            continue;
        if (!g.squares.values)
            IC_TRY(gather(context, scratch, intake, &g));
        g.target = c;
        if (g.squares.frames < LEAST_ROWS || !is_magnitude(&g))
            continue;
        ic_axes axes = {.count = g.count};
        for (int64_t i = 0; i < g.count; i++)
            axes.channels[i] = intake->counted[g.columns[i] % g.channels];
        for (int64_t other = 0; other < g.channels; other++)
            if (sources[other] == c)
                intake->axes[intake->counted[other]] = axes;
        ic_derive(sources, g.channels, c, g.columns[0] % g.channels);
    }
    return INFOCAP_OK;
}
