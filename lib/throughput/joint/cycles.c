/* The mean movement is searched for its own past, which gives one cycle. Matched against that cycle
 * over and over, it gives a clock with an even period, on which the warps are refined again. */
#include "throughput/joint/cycles.h"

#include "cutting/laps.h"
#include "throughput/joint/search.h"

static const double SHORTEST_PERIOD_S = 0.4;
static const double SKETCHED_HZ = 15;
/* A beat that is less like its own past than this hides no phrase. */
static const double STEADY_BEAT = 0.5;
static const double FEWEST_CYCLES = 1.7;
/* Shorter stretches are often alike by chance. */
static const double LEAST_REPEAT_S = 0.8;
static const int TRIAL_ROUNDS = 2;
static const int FEW_ROUNDS = 4; /* for settled warps at another step */
/* Shares of the takes' likeness. Real cycles pass the first within the trial. */
static const double HOPELESS = 0.4;
static const double UNLIKE = 0.6;
static const double ALIKE = 0.8;

typedef struct {
    bool fine;
    double hurdle;   /* a sketch's rows count by how far their likeness exceeds this */
    double likeness; /* of a row along the trail that was found, beyond the hurdle */
} attempt;

/* What is searched: the mean movement itself by the fine search, or else its sketch. */
typedef struct {
    double rate;
    int64_t step;
    ic_signals rows;
    ic_stretch cycle;
} subject;

/* Chooses a cycle of median length near the middle, or none. */
static infocap_status find_example(infocap_context *context, attempt *a, subject *s) {
    IC_SCRATCH(context, scratch);
    ic_trail trail;
    const int64_t shortest = (int64_t)fmax(SHORTEST_PERIOD_S * s->rate, IC_LEAST_FRAMES);
    IC_TRY(a->fine ? ic_fine_past_trail(context, scratch, &s->rows, s->rate, shortest, &trail)
                   : ic_sketch_trail(context, scratch, &s->rows, &s->rows, s->step,
                                     (ic_trail_rules){1, shortest, true, a->hurdle}, &trail));
    a->likeness = trail.score / (double)(trail.steps + 1);
    return ic_usual_cycle(context, &trail, s->step, shortest, &s->cycle);
}

/* The trail from the movement's sketch to its example over and over. */
static infocap_status follow_coarsely(infocap_context *context, ic_arena *arena, const subject *s,
                                      ic_trail *trail) {
    const ic_signals example = {s->cycle.length, s->rows.channels,
                                ic_frame(&s->rows, s->cycle.first)};
    IC_SCRATCH(context, scratch);
    ic_laps laps;
    IC_TRY(ic_follow_laps(context, scratch, &s->rows, &example, -INFINITY, &laps));
    *trail = (ic_trail){.pairs = IC_TRY_RAW(context, arena, double, 2 * s->rows.frames)};
    IC_FOR (context, t, s->rows.frames, 1)
        if (t + 1 == s->rows.frames || laps.places[t] < laps.places[t + 1]) {
            trail->pairs[2 * trail->steps] = (double)(t * s->step);
            trail->pairs[2 * trail->steps++ + 1] = (double)(laps.places[t] * s->step);
        }
    return INFOCAP_OK;
}

static infocap_status follow_finely(infocap_context *context, ic_arena *arena, const subject *s,
                                    ic_trail *trail) {
    const int64_t rows = s->rows.frames;
    IC_SCRATCH(context, scratch);
    ic_signals tiled;
    IC_TRY(ic_signals_new(context, scratch, rows, s->rows.channels, &tiled));
    IC_FOR (context, t, tiled.frames, tiled.channels)
        memcpy(ic_frame(&tiled, t),
               ic_frame(&s->rows,
                        s->cycle.first + (t + s->cycle.length - s->cycle.first % s->cycle.length) %
                                             s->cycle.length),
               (size_t)tiled.channels * sizeof(double));
    return ic_fine_trail(context, arena, &s->rows, &tiled, s->rate, trail);
}

/* Leaves the warps empty if there are too few cycles. */
static infocap_status start_warps(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                  const ic_warps *plain, attempt *a, double *error,
                                  ic_warps *warps) {
    const bool fine = a->fine;
    const int64_t frames = (int64_t)plain->span + 1;
    IC_SCRATCH(context, scratch);
    ic_signals mean;
    IC_TRY(ic_mean_movement(context, scratch, set, plain, 0, set->count,
                            (ic_overlap){0, (double)(frames - 1)}, frames, frames, &mean));
    subject s = {set->rate, fine ? 1 : ic_sketch_step(frames, frames, set->rate), .rows = mean};
    if (!fine)
        IC_TRY(ic_sketch_of(context, scratch, &mean, s.step, IC_SHARP_BANDS, &s.rows));
    IC_TRY(find_example(context, a, &s));
    if (s.cycle.length == 0 || (double)s.rows.frames < FEWEST_CYCLES * (double)s.cycle.length)
        return INFOCAP_OK;
    ic_trail trail;
    IC_TRY((fine ? follow_finely : follow_coarsely)(context, scratch, &s, &trail));
    const double *last = trail.pairs + 2 * ic_max(trail.steps - 1, 0);
    /* At a few frames a second, a fine trail can stand still in the cycle. */
    if (trail.steps < 2 || last[0] - trail.pairs[0] < plain->span / 2 || last[1] <= trail.pairs[1])
        return INFOCAP_OK;
    ic_signals positions;
    double *moments = IC_TRY_RAW(context, scratch, double, trail.steps);
    IC_TRY(ic_signals_new(context, scratch, trail.steps, set->count, &positions));
    const double tempo = (last[0] - trail.pairs[0]) / (last[1] - trail.pairs[1]);
    IC_FOR (context, i, trail.steps, set->count) {
        moments[i] = tempo * trail.pairs[2 * i + 1];
        for (int64_t k = 0; k < set->count; k++)
            ic_frame(&positions, i)[k] = ic_warp_position(plain, k, trail.pairs[2 * i]);
    }
    *error = fine ? *error : fmax((double)s.step, ic_usual_step(set->rate));
    IC_TRY(ic_warps_through(context, arena, moments, &positions, set->rate,
                            fmax(*error, ic_usual_step(set->rate)), warps));
    warps->period = tempo * (double)(s.cycle.length * s.step);
    return INFOCAP_OK;
}

static infocap_status fold(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                           const ic_warps *warps, ic_ensemble *phrases) {
    const int64_t period = ic_max((int64_t)ceil(warps->period), IC_LEAST_FRAMES);
    const double step = warps->period / (double)period;
    const int64_t frames = (int64_t)(warps->span / step) + 1;
    *phrases = (ic_ensemble){set->count,  set->channels,
                             set->rate,   IC_TRY_ARRAY(context, arena, ic_signals, set->count),
                             set->top_hz, true};
    for (int64_t k = 0; k < set->count; k++)
        IC_TRY(ic_mean_movement(context, arena, set, warps, k, k + 1,
                                (ic_overlap){0, step * (double)(frames - 1)}, frames, period,
                                &phrases->takes[k]));
    return INFOCAP_OK;
}

/* The likeness of cycles as a share of that of the takes, where both were refined at one step. */
static double share_of(const ic_registration *cyclic, const ic_registration *plain) {
    const double takes = (double)cyclic->warps.count;
    /* Of the pairs of cycles, so many are the same cycle of two takes, and alike in any case. */
    const double same = (takes - 1) / (takes * cyclic->warps.span / cyclic->warps.period - 1);
    return (cyclic->fit.log_ratio / (plain->fit.log_ratio + 1e-100) - same) / (1 - same);
}

static infocap_status try_search(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                 const ic_registration *plain, attempt *a, ic_cycles *cycles) {
    IC_SCRATCH(context, scratch);
    ic_registration cyclic = {0};
    double step = plain->step;
    IC_TRY(start_warps(context, scratch, set, &plain->warps, a, &step, &cyclic.warps));
    if (cyclic.warps.span < FEWEST_CYCLES * cyclic.warps.period || cyclic.warps.count == 0)
        return INFOCAP_OK;
    IC_TRY(ic_settle(context, set, step, TRIAL_ROUNDS, &cyclic));
    ic_registration held = *plain;
    if (plain->step != cyclic.step) {
        IC_TRY(IC_DUPLICATE(context, scratch, held.warps.controls, plain->warps.controls,
                            set->count * plain->warps.size));
        IC_TRY(ic_refine_warps(context, set, cyclic.step, FEW_ROUNDS, &held.warps, &held.fit));
    }
    if (share_of(&cyclic, &held) < HOPELESS)
        return INFOCAP_OK;
    IC_TRY(ic_refine_warps(context, set, cyclic.step, IC_ROUNDS - TRIAL_ROUNDS, &cyclic.warps,
                           &cyclic.fit));
    cycles->weight = ic_ramp(share_of(&cyclic, &held), UNLIKE, ALIKE) *
                     ic_ramp((cyclic.warps.span - cyclic.warps.period) / set->rate, LEAST_REPEAT_S,
                             2 * LEAST_REPEAT_S);
    if (cycles->weight == 0)
        return INFOCAP_OK;
    /* What needed fine warps between takes needs them between cycles. */
    if (plain->search == IC_FINE_SEARCH && plain->step < cyclic.step)
        IC_TRY(ic_refine_warps(context, set, plain->step, FEW_ROUNDS, &cyclic.warps, &cyclic.fit));
    cycles->count = cyclic.warps.span / cyclic.warps.period;
    cycles->registration.fit =
        (ic_warp_fit){cyclic.fit.warp_nats / cycles->count, cyclic.fit.freedom / cycles->count, 0};
    IC_TRY(fold(context, arena, set, &cyclic.warps, &cycles->phrases));
    return ic_warps_in_step(context, arena, &cycles->phrases, &cycles->registration.warps);
}

infocap_status ic_find_phrase(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                              const ic_registration *plain, double mean_hz, ic_cycles *cycles) {
    *cycles = (ic_cycles){.count = 1};
    if (plain->warps.span <
        fmax((SHORTEST_PERIOD_S + LEAST_REPEAT_S) * set->rate, 2 * IC_LEAST_FRAMES))
        return INFOCAP_OK;
    attempt first = {0};
    IC_TRY(try_search(context, arena, set, plain, &first, cycles));
    /* A beat's trail is longer than a phrase's, and can win although it is less alike. */
    if (cycles->weight == 0 && first.likeness > STEADY_BEAT)
        IC_TRY(
            try_search(context, arena, set, plain, &(attempt){.hurdle = first.likeness}, cycles));
    /* The plain sketch may have failed the takes too, or be too coarse for their likeness. */
    const bool fine =
        plain->search != IC_PLAIN_SEARCH || (plain->step > 0 && mean_hz > SKETCHED_HZ);
    if (cycles->weight == 0 && fine)
        IC_TRY(try_search(context, arena, set, plain, &(attempt){.fine = true}, cycles));
    return INFOCAP_OK;
}
