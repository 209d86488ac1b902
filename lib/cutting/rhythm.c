/* Cycles are proposed in a few windows at each of a series of scales, an octave apart. One that
 * holds in its window is followed through the whole recording. That is done again on the channels
 * that repeat, while many do not. */
#include "cutting/rhythm.h"

#include "cutting/clarity.h"

enum {
    WINDOW_ROWS = 384,
    MOST_WINDOWS = 6,
    SHORTEST_ROWS = 8,
    ENOUGH_ROWS = 24, /* to a cycle; a finer scale then adds nothing */
    LEAST_ROWS = 4,
    LONGEST_STEP = 4, /* for a coarser scale, the recording is thinned */
    ROUNDS = 3,
    MOST_SCALES = 32,
    MOST_CANDIDATES = MOST_SCALES * MOST_WINDOWS
};

/* A pause is worth this share of the usual likeness to the mean lap. */
static const double PAUSE_WORTH = 0.5;
/* The clarity in its window from which a cycle is followed further. */
static const double PROMISING = 0.7;
static const double SAME_PERIOD = 0.2;
/* A shorter cycle is preferred if it repeats this share as much. */
static const double NEARLY = 0.92;
/* A channel is idle if it repeats less than this share as well as the best one. */
static const double IDLE = 0.5;
/* So many of them are worth another search. All searches then cost at most four times the first. */
static const double MANY_IDLE = 0.25;
/* Of the progress that is left, a search gets this share. */
static const double SEARCH_SHARE = 0.8;

typedef struct {
    int64_t offered; /* the recording's channels, of which some may have been set aside */
    ic_rhythm items[MOST_CANDIDATES];
    int64_t count;
    /* The clarity and shares of the clearest cycle, even if it held nowhere. */
    double clearest;
    double *shares;
} candidates;

infocap_status ic_mean_lap(infocap_context *context, const ic_signals *rows, const ic_laps *laps,
                           const ic_signals *mean) {
    IC_SCRATCH(context, scratch);
    double *counts = IC_TRY_ARRAY(context, scratch, double, mean->frames);
    IC_TRY(ic_fill_values(context, mean->values, 0, mean->frames * mean->channels));
    IC_FOR (context, t, rows->frames, rows->channels)
        if (!laps->paused[t]) {
            const int64_t place = laps->places[t] % mean->frames;
            ic_add_scaled(ic_frame(mean, place), 1, ic_frame(rows, t), rows->channels);
            counts[place]++;
        }
    IC_FOR (context, j, mean->frames, mean->channels)
        for (int64_t f = 0; f < mean->channels && counts[j] > 0; f++)
            ic_frame(mean, j)[f] /= counts[j];
    IC_FOR (context, j, mean->frames, mean->channels)
        for (int64_t side = -1; side <= 1 && counts[j] == 0; side += 2)
            ic_add_scaled(ic_frame(mean, j), 0.5,
                          ic_frame(mean, (j + side + mean->frames) % mean->frames), mean->channels);
    return INFOCAP_OK;
}

/* The rows of a lap, in the mean and without pauses; 0 if there are too few laps. */
static double rows_to_a_lap(const ic_rhythm *r) {
    const int64_t rows = r->rows.frames;
    const double laps =
        (double)(r->laps.places[rows - 1] - r->laps.places[0]) / (double)r->cycle.frames;
    int64_t moving = 0;
    for (int64_t t = 0; t < rows; t++)
        moving += !r->laps.paused[t];
    return laps < 1 ? 0 : (double)moving / laps;
}

/* Brings the mean lap to the mean tempo, so that the recording's may stray as far to each side. */
static infocap_status even_tempo(infocap_context *context, ic_arena *arena, ic_rhythm *r) {
    const ic_signals old = r->cycle;
    const int64_t length = llround(rows_to_a_lap(r));
    if (length < LEAST_ROWS || length == old.frames)
        return INFOCAP_OK;
    IC_TRY(ic_signals_new(context, arena, length, old.channels, &r->cycle));
    IC_FOR (context, j, length, old.channels) {
        const int64_t below = j * old.frames / length;
        const double share = (double)(j * old.frames % length) / (double)length;
        double *row = ic_frame(&r->cycle, j);
        ic_add_scaled(row, 1 - share, ic_frame(&old, below), old.channels);
        ic_add_scaled(row, share, ic_frame(&old, (below + 1) % old.frames), old.channels);
    }
    return INFOCAP_OK;
}

/* The first round follows the example, and each later one the mean lap of the round before. */
static infocap_status follow(infocap_context *context, ic_arena *arena, const ic_signals *take,
                             ic_stretch example, candidates *known, ic_rhythm *r) {
    IC_TRY(ic_signals_new(context, arena, example.length, r->rows.channels, &r->cycle));
    IC_TRY(ic_copy_values(context, r->cycle.values, ic_frame(&r->rows, example.first),
                          example.length * r->rows.channels));
    double pause = ic_detour_cost(&r->rows, &r->cycle);
    for (int round = 0; round < ROUNDS; round++) {
        IC_SCRATCH(context, scratch);
        IC_TRY(ic_follow_laps(context, round + 1 < ROUNDS ? scratch : arena, &r->rows, &r->cycle,
                              pause, &r->laps));
        IC_TRY(ic_mean_lap(context, &r->rows, &r->laps, &r->cycle));
        pause = PAUSE_WORTH / (double)r->cycle.frames *
                ic_dot(r->cycle.values, r->cycle.values, r->cycle.frames * r->cycle.channels);
        if (round + 1 < ROUNDS)
            IC_TRY(even_tempo(context, arena, r));
    }
    r->shares = IC_TRY_ARRAY(context, arena, double, take->channels);
    IC_TRY(ic_judge_rhythm(context, take, known->offered, r));
    if (r->clarity <= known->clearest)
        return INFOCAP_OK;
    known->clearest = r->clarity;
    return ic_copy_values(context, known->shares, r->shares, take->channels);
}

static infocap_status follow_at(infocap_context *context, ic_arena *arena, const ic_signals *take,
                                int64_t step, ic_stretch example, candidates *known,
                                ic_rhythm *rhythm) {
    *rhythm = (ic_rhythm){.step = step};
    IC_TRY(ic_sketch_of(context, arena, take, step, IC_SMOOTH_BANDS, &rhythm->rows));
    return follow(context, arena, take, example, known, rhythm);
}

static infocap_status try_example(infocap_context *context, ic_arena *arena, const ic_signals *take,
                                  ic_stretch example, candidates *known, ic_rhythm *rhythm) {
    if (example.length < LEAST_ROWS)
        return INFOCAP_OK;
    const int64_t step = ic_max(example.length / (2 * (int64_t)ENOUGH_ROWS), 1);
    return follow_at(context, arena, take, step,
                     (ic_stretch){example.first / step, example.length / step}, known, rhythm);
}

/* Whether a cycle has been followed closely enough, or is several of one that has. */
static bool is_known(const candidates *known, int64_t step, double period) {
    for (const ic_rhythm *r = known->items; r < known->items + known->count; r++)
        if ((r->step == step || (r->clarity > 1 && r->cycle.frames >= ENOUGH_ROWS)) &&
            fabs(period / r->period - 1) < SAME_PERIOD)
            return true;
    return false;
}

typedef struct {
    ic_signals take;
    int64_t thinning; /* the recording's frames to one of these */
    int64_t step;     /* these to a row */
} scale;

static infocap_status try_window(infocap_context *context, ic_arena *arena, const scale *at,
                                 ic_stretch window, candidates *known) {
    const ic_signals *take = &at->take;
    const int64_t step = at->step;
    const int64_t first = window.first * step;
    const ic_signals part = {ic_min(window.length * step, take->frames - first), take->channels,
                             ic_frame(take, first)};
    const int64_t shortest = step == 1 ? LEAST_ROWS - 1 : SHORTEST_ROWS * step;
    IC_SCRATCH(context, scratch);
    ic_rhythm local = {.step = step};
    ic_trail past;
    ic_stretch example;
    IC_TRY(ic_sketch_of(context, scratch, &part, step, IC_SMOOTH_BANDS, &local.rows));
    IC_TRY(ic_sketch_trail(context, scratch, &local.rows, &local.rows, step,
                           (ic_trail_rules){1, shortest, true, 0}, &past));
    IC_TRY(ic_usual_cycle(context, &past, step, shortest, &example));
    const int64_t whole_step = step * at->thinning;
    if (example.length == 0 || is_known(known, whole_step, (double)(example.length * whole_step)))
        return INFOCAP_OK;
    if (part.frames < take->frames) {
        IC_TRY(follow(context, scratch, &part, example, known, &local));
        if (local.clarity < PROMISING)
            return INFOCAP_OK;
    }
    example.first += window.first;
    ic_rhythm *found = &known->items[known->count++];
    IC_TRY(follow_at(context, arena, take, step, example, known, found));
    found->step = whole_step;
    found->period *= (double)at->thinning;
    return INFOCAP_OK;
}

/* Each is made from the one before, so that all together cost a fixed share of the first. */
static infocap_status make_scales(infocap_context *context, ic_arena *arena, const ic_signals *take,
                                  scale *scales, int *count) {
    scales[0] = (scale){*take, 1, 1};
    for (*count = 1; take->frames >> *count >= 2 * (int64_t)ENOUGH_ROWS; ++*count) {
        const scale *finer = &scales[*count - 1];
        scale *next = &scales[*count];
        *next = *finer;
        *(finer->step < LONGEST_STEP ? &next->step : &next->thinning) *= 2;
        if (next->thinning > 1)
            IC_TRY(ic_signals_blur(context, arena, &finer->take, 1, 0, 2, &next->take));
    }
    return INFOCAP_OK;
}

static infocap_status try_scales(infocap_context *context, ic_arena *arena, const ic_signals *take,
                                 candidates *known, ic_rhythm *rhythm) {
    IC_SCRATCH(context, scratch);
    scale scales[MOST_SCALES];
    int count = 0;
    IC_TRY(make_scales(context, scratch, take, scales, &count));
    for (int i = count - 1; i >= 0; i--) {
        IC_TRY(ic_progress(context, 1 - (i + 1.0) / count));
        const int64_t rows = ic_ceil_div(scales[i].take.frames, scales[i].step);
        const int64_t length = ic_min(rows, WINDOW_ROWS);
        const int64_t windows = ic_min(ic_ceil_div(rows, WINDOW_ROWS), MOST_WINDOWS);
        for (int64_t w = 0; w < windows; w++) {
            const int64_t first = (rows - length) * (2 * w + 1) / (2 * windows);
            IC_TRY(try_window(context, arena, &scales[i], (ic_stretch){first, length}, known));
        }
    }
    for (const ic_rhythm *r = known->items; r < known->items + known->count; r++)
        if (r->clarity > 1 && r->repeated > rhythm->repeated)
            *rhythm = *r;
    const double enough = NEARLY * rhythm->repeated;
    for (const ic_rhythm *r = known->items; r < known->items + known->count; r++)
        if (r->clarity > 1 && r->repeated > enough &&
            (r->period < (1 - SAME_PERIOD) * rhythm->period ||
             (r->period < (1 + SAME_PERIOD) * rhythm->period && r->step < rhythm->step)))
            *rhythm = *r;
    return INFOCAP_OK;
}

/* `busy` gets no channels if few are idle. */
static infocap_status without_idle(infocap_context *context, ic_arena *arena, ic_signals take,
                                   const double *shares, ic_signals *busy) {
    IC_SCRATCH(context, scratch);
    int64_t *channels = IC_TRY_RAW(context, scratch, int64_t, take.channels);
    double least = 0;
    int64_t count = 0;
    for (int64_t c = 0; c < take.channels; c++)
        least = fmax(least, IDLE * shares[c]);
    for (int64_t c = 0; c < take.channels; c++)
        if (shares[c] > least)
            channels[count++] = c;
    *busy = (ic_signals){0};
    if (count == 0 || (double)count > (1 - MANY_IDLE) * (double)take.channels)
        return INFOCAP_OK;
    IC_TRY(ic_signals_new(context, arena, take.frames, count, busy));
    IC_FOR (context, t, take.frames, count)
        for (int64_t c = 0; c < count; c++)
            ic_frame(busy, t)[c] = ic_frame(&take, t)[channels[c]];
    return INFOCAP_OK;
}

infocap_status ic_find_rhythm(infocap_context *context, ic_arena *arena, ic_signals *take,
                              const ic_stretch *example, ic_rhythm *rhythm) {
    const int64_t offered = take->channels;
    *rhythm = (ic_rhythm){0};
    double done = 0;
    for (ic_signals busy = *take; busy.channels > 0; done += (1 - done) * SEARCH_SHARE) {
        IC_STAGE(context, done, done + (1 - done) * SEARCH_SHARE);
        IC_SCRATCH(context, scratch);
        candidates *known = IC_TRY_ARRAY(context, scratch, candidates, 1);
        known->offered = offered;
        known->shares = IC_TRY_ARRAY(context, scratch, double, busy.channels);
        ic_rhythm found = {0};
        IC_TRY(example ? try_example(context, arena, &busy, *example, known, &found)
                       : try_scales(context, arena, &busy, known, &found));
        if (found.clarity > fmin(rhythm->clarity, 1)) {
            *rhythm = found;
            *take = busy;
        }
        IC_TRY(
            without_idle(context, arena, busy, found.shares ? found.shares : known->shares, &busy));
    }
    return INFOCAP_OK;
}
