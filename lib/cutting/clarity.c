/* Whether laps are more alike than following makes those of noise. */
#include "cutting/clarity.h"

enum {
    CHANCE_ROWS = 64
};

static const double FEWEST_LAPS = 1.7;
/* The likeness that following gives the laps of noise stays under a line in the chance likeness.
 * These were fitted to white noise, smooth noise and random walks. */
static const double NOISE_SLOPE = 2.3;
static const double NOISE_OFFSET = 0.1;
static const double LEAST_CHANCE = 0.2;
static const double NOISE_OF_FEW = 0.5;
/* To choose the channels that repeat best makes noise more alike still. */
static const double NOISE_OF_CHOICE = 0.4;

/* The recording at each row, less its mean over the period around. That mean is all drift. */
static infocap_status without_drift(infocap_context *context, ic_arena *arena,
                                    const ic_signals *take, const ic_rhythm *r, ic_signals *shape) {
    IC_SCRATCH(context, scratch);
    IC_TRY(ic_signals_blur(context, arena, take, 0.5 * (double)r->step, 0, r->step, shape));
    ic_signals sums;
    IC_TRY(ic_signals_new(context, scratch, shape->frames + 1, shape->channels, &sums));
    IC_FOR (context, i, shape->frames * shape->channels, 1)
        sums.values[i + shape->channels] = sums.values[i] + shape->values[i];
    const int64_t span = ic_min(r->cycle.frames, shape->frames);
    IC_FOR (context, t, shape->frames, shape->channels) {
        const int64_t from = ic_min(ic_max(t - span / 2, 0), shape->frames - span);
        for (int64_t c = 0; c < shape->channels; c++)
            ic_frame(shape, t)[c] -=
                (ic_frame(&sums, from + span)[c] - ic_frame(&sums, from)[c]) / (double)span;
    }
    return INFOCAP_OK;
}

/* How alike two rows are by chance: the mean of that for the rows, and for what the mean lap leaves
 * of them. The fewer the independent features, the higher it is. */
static infocap_status chance_likeness(infocap_context *context, const ic_rhythm *r,
                                      double *chance) {
    const int64_t features = r->rows.channels;
    IC_SCRATCH(context, scratch);
    ic_signals sample;
    IC_TRY(ic_signals_new(context, scratch, CHANCE_ROWS, features, &sample));
    *chance = 0;
    for (int residual = 0; residual < 2; residual++) {
        for (int64_t i = 0; i < CHANCE_ROWS; i++) {
            /* Even steps could keep time with the cycle; those of the golden ratio cannot. */
            const int64_t t = (int64_t)(fmod(0.618034 * (double)i, 1) * (double)r->rows.frames);
            double *row = ic_frame(&sample, i);
            memcpy(row, ic_frame(&r->rows, t), (size_t)features * sizeof *row);
            ic_add_scaled(row, -residual, ic_frame(&r->cycle, r->laps.places[t] % r->cycle.frames),
                          features);
            const double length = sqrt(ic_dot(row, row, features)) + 1e-100;
            for (int64_t f = 0; f < features; f++)
                row[f] /= length;
        }
        double squares = 0;
        IC_FOR (context, i, CHANCE_ROWS, CHANCE_ROWS * features)
            for (int64_t j = 0; j < i; j++)
                squares += pow(ic_dot(ic_frame(&sample, i), ic_frame(&sample, j), features), 2);
        *chance += sqrt(squares / (CHANCE_ROWS * (CHANCE_ROWS - 1) / 2.0)) / 2;
    }
    return INFOCAP_OK;
}

typedef struct {
    double shared, power;
} likeness;

static void compare(const double *a, const double *b, int64_t count, likeness *sum) {
    sum->shared += ic_dot(a, b, count);
    sum->power += (ic_dot(a, a, count) + ic_dot(b, b, count)) / 2;
}

static double fisher_z(likeness sum) {
    return atanh(ic_clamp(sum.shared / (sum.power + 1e-100), 0, 0.9999));
}

infocap_status ic_judge_rhythm(infocap_context *context, const ic_signals *take, int64_t offered,
                               ic_rhythm *r) {
    IC_SCRATCH(context, scratch);
    ic_signals shape;
    IC_TRY(without_drift(context, scratch, take, r, &shape));
    const int64_t *places = r->laps.places;
    const int64_t period = r->cycle.frames;
    likeness sketched = {0, 0};
    likeness *channels = IC_TRY_ARRAY(context, scratch, likeness, shape.channels);
    double moving = 0;
    double pairs = 0;
    int64_t before = 0;
    IC_FOR (context, t, shape.frames, shape.channels) {
        moving += !r->laps.paused[t];
        if (r->laps.paused[t] || places[t] - period < places[0])
            continue;
        while (places[before] < places[t] - period)
            before++;
        compare(ic_frame(&r->rows, t), ic_frame(&r->rows, before), r->rows.channels, &sketched);
        for (int64_t c = 0; c < shape.channels; c++)
            compare(ic_frame(&shape, t) + c, ic_frame(&shape, before) + c, 1, &channels[c]);
        pairs++;
    }
    const double laps = (double)(places[shape.frames - 1] - places[0]) / (double)period;
    if (laps < FEWEST_LAPS)
        return INFOCAP_OK;
    likeness recorded = {0, 0};
    for (int64_t c = 0; c < shape.channels; c++) {
        recorded.shared += channels[c].shared;
        recorded.power += channels[c].power;
        r->shares[c] = channels[c].shared / (channels[c].power + 1e-100);
    }
    double chance = 0;
    IC_TRY(chance_likeness(context, r, &chance));
    const double variance = fmin(recorded.power / pairs / (double)shape.channels, 1);
    const double of_noise = NOISE_SLOPE *
                            (atanh(ic_clamp(chance, LEAST_CHANCE, 0.9)) - NOISE_OFFSET) *
                            (1 + NOISE_OF_FEW / (laps - 1));
    const double chosen = (double)shape.channels;
    const double of_choice = NOISE_OF_CHOICE * log((double)offered / chosen) / sqrt(chosen);
    r->period = moving * (double)r->step / laps;
    r->repeated = recorded.shared / pairs * moving / (double)shape.frames;
    r->clarity =
        (fisher_z(sketched) + fisher_z(recorded)) / 2 * sqrt(variance) / (of_noise + of_choice);
    return INFOCAP_OK;
}
