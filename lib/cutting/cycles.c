/* Turns a recording's rhythm into cuts. */
#include "cutting/cuts.h"
#include "cutting/rests.h"
#include "cutting/rhythm.h"
#include "cutting/scaling.h"
#include "stats/sample.h"

enum {
    LEAST_FRAMES = 24,
    LEAST_CYCLES = 2
};

/* Less than this share of a channel's variance is rounding. */
static const double LEAST_VARIANCE = 1e-10;
/* A pose is near another within this share of the lap's reach. A cycle is whole if it starts and
 * ends near the cut. */
static const double NEAR = 0.2;
/* A cycle is left out if it pauses for this share of a period, or if its cost passes so many times
 * the median and a margin. */
static const double LONGEST_HOLD = 0.5;
static const double UNLIKE_TIMES = 2;
static const double UNLIKE_MARGIN = 0.1;
/* To keep a tenth more of the recording is worth cutting at the mean speed and not at rest. */
static const double KEEPING_WORTH = 10;
/* An example must match some stretch better than its own mean pose does. */
static const double EXAMPLE_MAX_COST = 1;

/* With an example, no search has picked the cycle from among many. */
static const double EXAMPLE_CLARITY = 0.7;
/* A cut is timed by the movement within this share of a period. */
static const double TIMING_REACH = 0.4;

typedef struct {
    ic_signals *take;
    ic_rests rests;
    ic_rhythm rhythm;
    ic_signals poses;  /* before each place of the mean lap */
    double *speeds;    /* at each, as a share of their mean */
    double *distances; /* room for one from each pose */
    ic_cut *rows;      /* the whole cycles */
    int64_t count;
} cutter;

static infocap_status standardise(infocap_context *context, ic_arena *arena,
                                  const infocap_sequence *recording, ic_signals *take) {
    ic_scaling scaling;
    IC_TRY(ic_scaling_of(context, arena, recording, &scaling));
    IC_TRY(ic_signals_new(context, arena, recording->frames - recording->lead_in, scaling.count,
                          take));
    IC_FOR (context, t, take->frames, take->channels) {
        const double *frame = recording->values + (recording->lead_in + t) * recording->channels;
        for (int64_t c = 0; c < take->channels; c++) {
            const ic_scale *scale = &scaling.items[c];
            ic_frame(take, t)[c] = (frame[scale->channel] - scale->mean) * scale->gain;
        }
    }
    return INFOCAP_OK;
}

/* Takes out each channel's steady advance, such as that of a walker through the room, and scales
 * what is left. A channel that only advances, such as a counter, becomes 0. */
static infocap_status remove_advance(infocap_context *context, const ic_signals *take) {
    IC_SCRATCH(context, scratch);
    double *slopes = IC_TRY_ARRAY(context, scratch, double, take->channels);
    double *gains = IC_TRY_ARRAY(context, scratch, double, take->channels);
    const double frames = (double)take->frames;
    const double middle = (frames - 1) / 2;
    const double unit = sqrt(12 / (frames * frames - 1));
    IC_FOR (context, t, take->frames, take->channels)
        ic_add_scaled(slopes, ((double)t - middle) * unit / frames, ic_frame(take, t),
                      take->channels);
    for (int64_t c = 0; c < take->channels; c++) {
        const double left = 1 - slopes[c] * slopes[c];
        gains[c] = left > LEAST_VARIANCE ? 1 / sqrt(left) : 0;
    }
    IC_FOR (context, t, take->frames, take->channels)
        for (int64_t c = 0; c < take->channels; c++)
            ic_frame(take, t)[c] =
                gains[c] * (ic_frame(take, t)[c] - slopes[c] * ((double)t - middle) * unit);
    return INFOCAP_OK;
}

/* The mean lap's poses come from its velocities, which drift does not touch. */
static infocap_status measure_lap(infocap_context *context, ic_arena *arena, cutter *c) {
    const ic_rhythm *r = &c->rhythm;
    const int64_t period = r->cycle.frames;
    const int64_t channels = c->take->channels;
    IC_SCRATCH(context, scratch);
    ic_signals velocity;
    ic_signals mean;
    IC_TRY(ic_signals_blur(context, scratch, c->take, (double)r->step, 1, r->step, &velocity));
    IC_TRY(ic_signals_new(context, scratch, period, channels, &mean));
    IC_TRY(ic_mean_lap(context, &velocity, &r->laps, &mean));
    IC_TRY(ic_signals_centre(context, &mean));
    IC_TRY(ic_signals_new(context, arena, period + 1, channels, &c->poses));
    c->speeds = IC_TRY_ARRAY(context, arena, double, period);
    c->distances = IC_TRY_ARRAY(context, arena, double, period + 1);
    c->rows = IC_TRY_RAW(context, arena, ic_cut, r->laps.places[r->rows.frames - 1] / period + 2);
    IC_FOR (context, j, period, channels) {
        const double *step = ic_frame(&mean, j);
        c->speeds[j] = sqrt(ic_dot(step, step, channels)) + 1e-100;
        for (int64_t f = 0; f < channels; f++)
            ic_frame(&c->poses, j + 1)[f] = ic_frame(&c->poses, j)[f] + step[f];
    }
    const double usual = ic_mean(c->speeds, period);
    for (int64_t j = 0; j < period; j++)
        c->speeds[j] /= usual;
    return INFOCAP_OK;
}

/* The places after a cut that are far from the pose there. */
static ic_run away_from(const cutter *c, int64_t cut) {
    const int64_t period = c->rhythm.cycle.frames;
    double farthest = 0;
    for (int64_t j = 0; j <= period; j++) {
        const double *pose = ic_frame(&c->poses, (cut + j) % period);
        double squares = 0;
        for (int64_t f = 0; f < c->poses.channels; f++)
            squares += pow(pose[f] - ic_frame(&c->poses, cut)[f], 2);
        farthest = fmax(farthest, c->distances[j] = sqrt(squares));
    }
    ic_run away = {1, period - 1};
    while (away.first < away.end && c->distances[away.first] < NEAR * farthest)
        away.first++;
    while (away.first < away.end && c->distances[away.end] < NEAR * farthest)
        away.end--;
    return away;
}

/* Lists the whole cycles that begin at a place, and gives the rows of their laps. A pause near the
 * cut falls between two cycles. */
static int64_t list_cycles(cutter *c, int64_t cut) {
    const ic_run away = away_from(c, cut);
    const int64_t *places = c->rhythm.laps.places;
    const bool *paused = c->rhythm.laps.paused;
    const int64_t period = c->rhythm.cycle.frames;
    const int64_t rows = c->rhythm.rows.frames;
    const int64_t step = c->rhythm.step;
    int64_t covered = 0;
    c->count = 0;
    for (int64_t t = 0; t < rows;) {
        const int64_t first = t;
        const int64_t origin = places[t] - (places[t] + period - cut) % period;
        ic_cut cycle = {t, rows, 0, NULL};
        int64_t held = 0;
        for (; t < rows && places[t] < origin + period; t++) {
            const int64_t place = places[t] - origin;
            if (paused[t] && place < away.first)
                cycle.start = t + 1;
            else if (paused[t] && place >= away.end)
                cycle.stop = ic_min(cycle.stop, t);
            else
                held += paused[t];
        }
        cycle.stop = ic_min(cycle.stop, t);
        const bool whole = (first > 0 || places[0] - origin <= away.first) &&
                           (t < rows || places[rows - 1] - origin >= away.end - 1);
        if (whole && cycle.stop > cycle.start && (double)held <= LONGEST_HOLD * (double)period) {
            c->rows[c->count++] = cycle;
            const ic_run frames =
                ic_restore_rests(&c->rests, (ic_run){cycle.start * step,
                                                     ic_min(cycle.stop * step, c->take->frames)});
            covered += frames.end > frames.first ? t - first : 0;
        }
    }
    return covered;
}

/* The slowest place, unless another keeps clearly more of the recording. */
static infocap_status choose_cut(infocap_context *context, cutter *c, int64_t *cut) {
    const int64_t period = c->rhythm.cycle.frames;
    const int64_t rows = c->rhythm.rows.frames;
    double best = -INFINITY;
    IC_FOR (context, j, period, rows + period * c->poses.channels) {
        const double speed = (c->speeds[(j + period - 1) % period] + c->speeds[j]) / 2;
        const double covered = (double)list_cycles(c, j) / (double)rows;
        if (KEEPING_WORTH * covered - speed > best) {
            best = KEEPING_WORTH * covered - speed;
            *cut = j;
        }
    }
    return INFOCAP_OK;
}

/* The cost is one less the cosine between a cycle's rows and the mean lap's. */
static infocap_status drop_unlike(infocap_context *context, cutter *c, int64_t *dropped) {
    const ic_rhythm *r = &c->rhythm;
    const int64_t features = r->rows.channels;
    IC_SCRATCH(context, scratch);
    double *costs = IC_TRY_RAW(context, scratch, double, c->count);
    IC_FOR (context, i, c->count, r->cycle.frames * features) {
        double shared = 0;
        double own = 1e-100;
        double usual = 1e-100;
        for (int64_t t = c->rows[i].start; t < c->rows[i].stop; t++) {
            const double *row = ic_frame(&r->rows, t);
            const double *mean = ic_frame(&r->cycle, r->laps.places[t] % r->cycle.frames);
            shared += ic_dot(row, mean, features);
            own += ic_dot(row, row, features);
            usual += ic_dot(mean, mean, features);
        }
        costs[i] = c->rows[i].cost = fmax(1 - shared / sqrt(own * usual), 0);
    }
    const double limit = UNLIKE_TIMES * ic_median(costs, c->count) + UNLIKE_MARGIN;
    int64_t kept = 0;
    for (int64_t i = 0; i < c->count; i++)
        if (c->rows[i].cost <= limit)
            c->rows[kept++] = c->rows[i];
    *dropped = c->count - kept;
    c->count = kept;
    return INFOCAP_OK;
}

/* The frame at which a cut before row `at` falls. Each row around it gives an estimate, from its
 * place in the lap, which counts the more the faster the movement is there. */
static int64_t time_cut(const cutter *c, int64_t at, int64_t place) {
    const ic_rhythm *r = &c->rhythm;
    const int64_t period = r->cycle.frames;
    const double reach = TIMING_REACH * (double)period;
    const double pace = r->period / (double)period;
    double sum = 0;
    double total = 0;
    for (int64_t side = -1; side <= 1; side += 2)
        for (int64_t t = side < 0 ? at - 1 : at; t >= 0 && t < r->rows.frames; t += side) {
            const double ahead = (double)(r->laps.places[t] - place) + 0.5;
            if (r->laps.paused[t] || fabs(ahead) >= reach)
                break;
            const double weight =
                pow(c->speeds[r->laps.places[t] % period], 2) * (1 - fabs(ahead) / reach);
            sum += weight * (((double)t + 0.5) * (double)r->step - ahead * pace);
            total += weight;
        }
    const double frame = total > 0 ? sum / total : (double)(at * r->step);
    return llround(ic_clamp(frame, 0, (double)c->take->frames));
}

static infocap_status add_cycles(infocap_context *context, const cutter *c, int64_t cut,
                                 int64_t lead_in, infocap_cuts *cuts) {
    const int64_t period = c->rhythm.cycle.frames;
    int64_t stop = 0;
    IC_FOR (context, i, c->count, period) {
        const ic_cut rows = c->rows[i];
        const int64_t first = c->rhythm.laps.places[rows.start];
        const int64_t origin = first - (first + period - cut) % period;
        const int64_t start = ic_max(time_cut(c, rows.start, origin), stop);
        stop = ic_max(time_cut(c, rows.stop, origin + period), start);
        const ic_run frames = ic_restore_rests(&c->rests, (ic_run){start, stop});
        if (frames.end > frames.first)
            IC_TRY(ic_cuts_add(
                context, cuts,
                (ic_cut){lead_in + frames.first, lead_in + frames.end, rows.cost, NULL}));
    }
    return INFOCAP_OK;
}

static infocap_status find_rhythm(infocap_context *context, ic_arena *arena,
                                  const infocap_sequence *recording,
                                  const infocap_sequence *example, cutter *c) {
    if (!example)
        return ic_find_rhythm(context, arena, c->take, NULL, &c->rhythm);
    IC_OWNED infocap_cuts *best = NULL;
    IC_TRY(infocap_cuts_search(context, example, recording, 1, EXAMPLE_MAX_COST, &best));
    if (best->count == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "no stretch of %s is like the example cycle",
                       ic_source_label(recording));
    ic_stretch match = {0, 0};
    IC_FOR (context, t, c->take->frames, 1) {
        const int64_t frame = recording->lead_in + c->rests.frames[t];
        match.first += frame < best->items[0].start;
        match.length += frame >= best->items[0].start && frame < best->items[0].stop;
    }
    return ic_find_rhythm(context, arena, c->take, &match, &c->rhythm);
}

infocap_status infocap_cuts_find_cycles(infocap_context *context, const infocap_sequence *recording,
                                        const infocap_sequence *example, infocap_cuts **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, recording);
    IC_SCRATCH(context, scratch);
    ic_signals take;
    IC_TRY(standardise(context, scratch, recording, &take));
    if (take.frames < LEAST_FRAMES)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "%s has %" PRId64 " frame%s, and finding cycles needs %d",
                       ic_source_label(recording), IC_PLURAL(take.frames), LEAST_FRAMES);
    IC_TRY(remove_advance(context, &take));
    const int64_t moving = take.channels;
    cutter c = {.take = &take};
    IC_TRY(ic_shorten_rests(context, scratch, &take, &c.rests));
    IC_TRY(find_rhythm(context, scratch, recording, example, &c));
    if (c.rhythm.clarity < (example ? EXAMPLE_CLARITY : 1))
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "%s has no cycles: nothing in it repeats more closely than noise does",
                       ic_source_label(recording));
    IC_TRY(measure_lap(context, scratch, &c));
    int64_t cut = 0;
    int64_t unlike = 0;
    if (!example)
        IC_TRY(choose_cut(context, &c, &cut));
    list_cycles(&c, cut);
    IC_TRY(drop_unlike(context, &c, &unlike));
    IC_OWNED infocap_cuts *cuts = NULL;
    IC_TRY(ic_cuts_new(context, recording, IC_CUT_CYCLES, &cuts));
    cuts->settings.example = example != NULL;
    IC_TRY(add_cycles(context, &c, cut, recording->lead_in, cuts));
    if (cuts->count < LEAST_CYCLES)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s holds fewer than two whole cycles",
                       ic_source_label(recording));
    IC_TRY(ic_cuts_summarise(context, cuts));
    if (cuts->left_out > 0)
        IC_TRY(ic_notice(context, &cuts->memory, &cuts->notices,
                         "%.1f%% of the recording is left out: its ends, any pauses, and %" PRId64
                         " cycle%s unlike the rest",
                         100 * cuts->left_out, IC_PLURAL(unlike)));
    if (take.channels < moving)
        IC_TRY(ic_notice(context, &cuts->memory, &cuts->notices,
                         "the cuts follow %" PRId64 " of the %" PRId64
                         " channels that move, as the others repeat less; the cycles hold them all",
                         take.channels, moving));
    *out = IC_TAKE(cuts);
    return INFOCAP_OK;
}
