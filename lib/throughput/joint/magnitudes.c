#include "throughput/joint/magnitudes.h"

#include "throughput/joint/derived.h"

enum {
    KINDS = 3,
    MOST_ROWS = 400,
    MOST_TAKES = 8,
    LEAST_ROWS = 30
};

static const double BLUR_S = 0.01;
/* How far a filter may take a length below zero, in standard deviations. */
static const double UNDERSHOOT = 0.2;
/* The share of its variance that a length may keep, and a speed, whose differences may have been
 * taken in several ways. A channel that merely rises and falls with a speed keeps more. */
static const double LEFT_SHARES[] = {1e-3, 0.008};
/* What is left of that share after a length's last axis. Among many, one always helps a little. */
static const double LAST_AXIS_SHARE = 0.05;

static double zero_of(const ic_intake *intake, int64_t channel) {
    return -intake->origins[intake->counted[channel]] / intake->units[intake->counted[channel]];
}

/* A row has all channels as recorded, their blurred velocities, and their blurs. */
static infocap_status gather(infocap_context *context, ic_arena *arena, const ic_intake *intake,
                             ic_signals *rows) {
    const ic_ensemble *set = &intake->set;
    const int64_t channels = set->channels;
    const int64_t takes = ic_min(set->count, MOST_TAKES);
    const double blur = fmax(BLUR_S * set->rate, 0.7);
    const double scale =
        ic_unit_scale(ic_largest_magnitude(ic_rows(intake->units, 1, intake->whole.channels)));
    IC_TRY(ic_signals_new(context, arena, MOST_ROWS, KINDS * channels, rows));
    rows->frames = 0;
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
            double *row = ic_frame(rows, rows->frames++);
            for (int64_t c = 0; c < channels; c++) {
                const double unit = scale * intake->units[intake->counted[c]];
                row[c] = unit * (ic_frame(take, t * step)[c] - zero_of(intake, c));
                row[2 * channels + c] = unit * (ic_frame(&values, t)[c] - zero_of(intake, c));
                row[channels + c] = unit * ic_frame(&velocities, t)[c];
            }
        }
    }
    return INFOCAP_OK;
}

typedef struct {
    ic_signals rows, covariance; /* the covariance is that of their squares */
    const int64_t *sources;
    int64_t target, order;                /* 1 for a speed */
    int64_t own, count, columns[IC_AXES]; /* in the rows: the target's, and those of its axes */
} guess;

/* Adds the square with which the sum correlates best with the target's. */
static bool add_axis(guess *g) {
    const int64_t channels = g->rows.channels / KINDS;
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

/* Of the variance of the axes' length. The target may lag a little, and a speed has a unit
 * of its own. A length has not: the mean of two heights is nearly in proportion to theirs. */
static double left_by_target(const guess *g) {
    const int64_t slope = g->rows.channels / KINDS + g->target;
    double sums[3][3] = {{0}};
    double total = 0;
    for (int64_t t = 0; t < g->rows.frames; t++) {
        const double *row = ic_frame(&g->rows, t);
        double square = 0;
        for (int64_t i = 0; i < g->count; i++)
            square += pow(row[g->columns[i]], 2);
        const double terms[] = {row[g->own], row[slope], sqrt(square)};
        total += terms[2];
        for (int i = 0; i < 3; i++)
            ic_add_scaled(sums[i], terms[i], terms, 3);
    }
    if (g->order == 0 && fabs(sums[0][2] - sums[0][0]) > 0.05 * sums[0][0])
        return 1;
    const double variance = sums[2][2] - total * total / (double)g->rows.frames;
    for (int i = 0; i < 2; i++)
        for (int j = i + 1; j < 3; j++)
            ic_add_scaled(sums[j], -sums[j][i] / sums[i][i], sums[i], 3);
    return variance > 0 ? sums[2][2] / variance : 1;
}

static bool is_magnitude(guess *g) {
    for (g->order = 0; g->order < 2; g->order++) {
        g->own = g->target + 2 * g->order * g->rows.channels / KINDS;
        double before = 0;
        for (g->count = 0; g->count < IC_AXES && add_axis(g);) {
            const double left = fabs(left_by_target(g));
            if (left < LEFT_SHARES[g->order] && (g->order == 1 || left < LAST_AXIS_SHARE * before))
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

static infocap_status prepare(infocap_context *context, ic_arena *arena, const ic_intake *intake,
                              guess *g) {
    IC_TRY(gather(context, arena, intake, &g->rows));
    IC_SCRATCH(context, scratch);
    ic_signals centred;
    IC_TRY(ic_signals_new(context, scratch, g->rows.frames, g->rows.channels, &centred));
    IC_FOR (context, i, centred.frames * centred.channels, 1)
        centred.values[i] = pow(g->rows.values[i], 2);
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
        if (!g.rows.values)
            IC_TRY(prepare(context, scratch, intake, &g));
        g.target = c;
        if (g.rows.frames < LEAST_ROWS || !is_magnitude(&g))
            continue;
        ic_axes axes = {.count = g.count};
        for (int64_t i = 0; i < g.count; i++)
            axes.channels[i] = intake->counted[g.columns[i] % channels];
        for (int64_t other = 0; other < channels; other++)
            if (sources[other] == c)
                intake->axes[intake->counted[other]] = axes;
        ic_derive(sources, channels, c, g.columns[0] % channels);
    }
    return INFOCAP_OK;
}
