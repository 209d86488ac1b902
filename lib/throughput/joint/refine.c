#include "throughput/joint/refine.h"

#include "core/parallel.h"
#include "linalg/factor.h"
#include "throughput/joint/noise.h"

enum {
    REACH = IC_WARP_REACH,
    STIFFNESS_ROUNDS = 3
};

static const double BLUR = 0.55;     /* in steps */
static const double SETTLED = 0.003; /* in steps */
static const double LOOSEST_BEND = 0.3;
static const double STIFFEST_BEND = 1e-5;
/* Holds still the parts of a warp that nothing steers. Its unit is the inverse square of a step. */
static const double DAMPING = 0.02;
/* The errors' frames follow Student's t with these degrees of freedom, so glitches do not steer. */
static const double TAILS = 4;

/* Sample t is the step that a take makes from moment t to t + 1 of the sampled clock. */
typedef struct {
    ic_signals blurred;
    ic_signals misses; /* its steps, and then those less the mean's */
    double *weights;   /* 1 where the take has begun and not ended */
    double *trust;     /* small where its error was an outlier in the round before */
    double *strides;   /* in its own frames */
    double *band, *gradient;
} take_state;

typedef struct {
    const ic_ensemble *set;
    ic_warps *warps;
    double step;
    int64_t samples, period;
    take_state *takes;
    ic_signals mean; /* over takes and cycles, for one period */
    double *counts, *trust;
    ic_noise noise;
    /* For each sample: the first control that bears on it, how REACH of them move the whitened
     * channels, and the products of those effects. */
    int64_t *firsts;
    ic_signals effects, curvatures;
    ic_signals moves; /* of the controls, a frame for each take */
    double kept;      /* the share of the noise that subtracting the mean leaves */
    bool small;
} refinement;

static infocap_status each_take(infocap_context *context, refinement *r, ic_task *task) {
    IC_STAGE(context, 0, 0);
    return (r->small ? ic_serial_for : ic_parallel_for)(context, r->set->count, task, r);
}

static infocap_status read_take(infocap_context *context, int64_t index, void *shared) {
    const refinement *r = shared;
    const take_state *take = &r->takes[index];
    double position = ic_warp_position(r->warps, index, 0);
    ic_signals_read(context, &take->blurred, position, take->misses.values);
    IC_FOR (context, t, r->samples, r->set->channels) {
        const double next = ic_warp_position(r->warps, index, (double)(t + 1) * r->step);
        double *step = ic_frame(&take->misses, t);
        double *reached = ic_frame(&take->misses, t + 1);
        ic_signals_read(context, &take->blurred, next, reached);
        for (int64_t c = 0; c < r->set->channels; c++)
            step[c] = reached[c] - step[c];
        take->weights[t] =
            ic_coverage(&take->blurred, position - r->step / 2, next + r->step / 2, r->step);
        take->strides[t] = next - position;
        position = next;
    }
    return INFOCAP_OK;
}

static infocap_status subtract_mean(infocap_context *context, const refinement *r) {
    const int64_t channels = r->set->channels;
    memset(r->counts, 0, (size_t)r->period * sizeof *r->counts);
    IC_TRY(ic_fill_values(context, r->mean.values, 0, r->period * channels));
    for (const take_state *take = r->takes; take < r->takes + r->set->count; take++)
        for (int64_t t = 0; t < r->samples; t++)
            r->counts[t % r->period] += take->weights[t];
    for (const take_state *take = r->takes; take < r->takes + r->set->count; take++)
        IC_FOR (context, t, r->samples, channels)
            ic_add_scaled(ic_frame(&r->mean, t % r->period),
                          take->weights[t] / r->counts[t % r->period], ic_frame(&take->misses, t),
                          channels);
    for (const take_state *take = r->takes; take < r->takes + r->set->count; take++)
        IC_FOR (context, t, r->samples, channels)
            ic_add_scaled(ic_frame(&take->misses, t), -1, ic_frame(&r->mean, t % r->period),
                          channels);
    return INFOCAP_OK;
}

static infocap_status fit_noise(infocap_context *context, ic_arena *arena, refinement *r,
                                ic_warp_fit *fit) {
    ic_lag_sums misses;
    ic_lag_sums mean;
    IC_TRY(ic_lag_sums_new(context, arena, r->set->channels, &misses));
    IC_TRY(ic_lag_sums_new(context, arena, r->set->channels, &mean));
    for (int64_t t = 0; t < r->period; t++) {
        r->counts[t] = ic_clamp(r->counts[t] - 1, 0, 1);
        r->trust[t] = 1;
    }
    for (const take_state *take = r->takes; take < r->takes + r->set->count; take++) {
        for (int64_t t = 0; t < r->samples; t++) {
            take->weights[t] = fmin(take->weights[t], r->counts[t % r->period]);
            r->trust[t % r->period] =
                fmin(r->trust[t % r->period], (double)r->set->count * take->trust[t]);
        }
        IC_TRY(ic_lag_sums_add(context, &take->misses, take->weights, take->trust, &misses));
    }
    IC_TRY(ic_lag_sums_add(context, &r->mean, r->counts, r->trust, &mean));
    const double takes = fmax(misses.weight / (mean.weight + 1e-9), 2);
    misses.weight *= r->kept = 1 - 1 / takes;
    IC_TRY(ic_noise_fit(context, arena, &misses, &mean, takes, &r->noise));
    fit->log_ratio = r->noise.log_ratio;
    return INFOCAP_OK;
}

static void add_products(double *restrict sum, double factor, const double *a, const double *b,
                         int64_t count) {
    for (int64_t c = 0; c < count; c++)
        sum[c] += factor * a[c] * b[c];
}

/* The mean's step at a sample, which beyond the ends mirrors those before. */
static const double *mean_at(const refinement *r, int64_t t) {
    t = t < 0 ? -1 - t : t >= r->samples ? 2 * r->samples - 1 - t : t;
    return ic_frame(&r->mean, ic_max(0, t) % r->period);
}

/* Delaying the moments by d changes a step by the difference of slope * d at its two ends. */
static infocap_status find_effects(infocap_context *context, const refinement *r) {
    const int64_t channels = r->set->channels;
    IC_SCRATCH(context, scratch);
    ic_signals slopes;
    ic_signals filter;
    IC_TRY(ic_signals_new(context, scratch, r->samples + 1, channels, &slopes));
    IC_TRY(ic_signals_new(context, scratch, IC_ORDER + 2, channels, &filter));
    IC_FOR (context, t, slopes.frames, channels)
        for (int64_t k = 0; k < IC_SLOPE_TAPS; k++)
            add_products(ic_frame(&slopes, t), 1, ic_frame(&r->noise.slope, k),
                         mean_at(r, t + k - IC_SLOPE_TAPS / 2), channels);
    ic_add_scaled(filter.values, 1, r->noise.whitener.values, (IC_ORDER + 1) * channels);
    ic_add_scaled(ic_frame(&filter, 1), -1, r->noise.whitener.values, (IC_ORDER + 1) * channels);
    IC_TRY(ic_fill_values(context, r->effects.values, 0, r->effects.frames * channels));
    IC_FOR (context, t, r->samples, REACH * channels) {
        if (t < IC_ORDER)
            continue;
        r->firsts[t] = ic_basis_at(r->warps, (double)(t - IC_ORDER) * r->step).first;
        double *effects = ic_frame(&r->effects, t * REACH);
        for (int64_t lag = 0; lag < filter.frames; lag++) {
            const ic_basis basis = ic_basis_at(r->warps, (double)(t + 1 - lag) * r->step);
            for (int64_t j = 0, at = basis.first - r->firsts[t]; j < 4 && at < REACH; j++, at++)
                add_products(effects + at * channels, basis.weights[j], ic_frame(&filter, lag),
                             ic_frame(&slopes, t + 1 - lag), channels);
        }
        for (int64_t i = 0; i < REACH; i++)
            for (int64_t j = i; j < REACH; j++)
                ic_frame(&r->curvatures, t)[i * REACH + j - i] =
                    ic_dot(effects + i * channels, effects + j * channels, channels);
    }
    return INFOCAP_OK;
}

static infocap_status gather_equations(infocap_context *context, int64_t index, void *shared) {
    const refinement *r = shared;
    const take_state *take = &r->takes[index];
    const int64_t channels = r->set->channels;
    double *error = ic_frame(&take->misses, r->samples);
    memset(take->band, 0, (size_t)((r->warps->size + REACH) * REACH) * sizeof *take->band);
    memset(take->gradient, 0, (size_t)(r->warps->size + REACH) * sizeof *take->gradient);
    IC_FOR (context, t, r->samples, REACH * channels) {
        double weight = ic_lagged_weight(take->weights, t);
        if (weight == 0)
            continue;
        memset(error, 0, (size_t)channels * sizeof *error);
        for (int64_t lag = 0; lag <= IC_ORDER; lag++)
            add_products(error, 1, ic_frame(&r->noise.whitener, lag),
                         ic_frame(&take->misses, t - lag), channels);
        const double stride = take->strides[t - IC_ORDER / 2];
        const double size = ic_dot(error, error, channels) / (double)channels / r->kept;
        weight *= take->trust[t] = (TAILS + 1) / (TAILS + size);
        for (int64_t j = 0; j < REACH; j++)
            take->gradient[r->firsts[t] + j] -=
                weight / stride * ic_dot(error, ic_frame(&r->effects, t * REACH + j), channels);
        ic_add_scaled(take->band + r->firsts[t] * REACH, weight / (stride * stride),
                      ic_frame(&r->curvatures, t), (int64_t)REACH * REACH);
    }
    return INFOCAP_OK;
}

static double bend_at(const double *controls, int64_t j) {
    return controls[j] - 2 * controls[j + 1] + controls[j + 2];
}

/* The equations of all takes, as one band system. Without `moves`, gives only its determinant. */
static infocap_status solve(infocap_context *context, const refinement *r, double stiffness,
                            double *moves, double *log_determinant) {
    const int64_t size = r->warps->size;
    IC_SCRATCH(context, scratch);
    double *bands = IC_TRY_RAW(context, scratch, double, (r->warps->count * size * REACH));
    IC_FOR (context, k, r->warps->count, size * REACH) {
        double *band = memcpy(bands + k * size * REACH, r->takes[k].band,
                              (size_t)(size * REACH) * sizeof *band);
        ic_add_bending(band, size, stiffness);
        for (int64_t j = 0; j < size; j++)
            band[j * REACH] += 1e-12 * band[j * REACH] + DAMPING / (r->step * r->step);
        if (!moves)
            continue;
        double *move = memcpy(moves + k * size, r->takes[k].gradient, (size_t)size * sizeof *move);
        for (int64_t j = 0; j + 2 < size; j++) {
            const double pull = stiffness * bend_at(r->warps->controls + k * size, j);
            move[j] -= pull;
            move[j + 1] += 2 * pull;
            move[j + 2] -= pull;
        }
    }
    return ic_banded_solve(context, bands, r->warps->count * size, REACH, moves, log_determinant);
}

/* Without a period, the clock is the mean of the warps, and must stay so. */
static void centre_moves(const refinement *r) {
    for (int64_t j = 0; j < r->warps->size; j++) {
        double mean = 0;
        for (int64_t k = 0; k < r->warps->count; k++)
            mean += ic_frame(&r->moves, k)[j] / (double)r->warps->count;
        for (int64_t k = 0; k < r->warps->count; k++)
            ic_frame(&r->moves, k)[j] -= mean;
    }
}

/* Finds the moves, and then MacKay's next stiffness: the number of bends that the data determine,
 * over their sum of squares. That number follows from how the determinant grows with stiffness. */
static infocap_status find_moves(infocap_context *context, const refinement *r, ic_warp_fit *fit) {
    static const double NUDGE = 0.05;
    ic_warps *warps = r->warps;
    const double count = (double)warps->count;
    const double size = (double)warps->size;
    double looser = 0;
    double here = 0;
    IC_TRY(solve(context, r, warps->stiffness * exp(-NUDGE), NULL, &looser));
    IC_TRY(solve(context, r, warps->stiffness, r->moves.values, &here));
    const double determined = size - 2 - (here - looser) / NUDGE / count;
    if (warps->period == 0)
        centre_moves(r);
    double roughness = 1e-30;
    for (int64_t k = 0; k < warps->count; k++)
        for (int64_t j = 0; j + 2 < warps->size; j++)
            roughness += pow(bend_at(warps->controls + k * warps->size, j) +
                                 bend_at(ic_frame(&r->moves, k), j),
                             2) /
                         (count - (warps->period == 0));
    const double prior = (size - 2) * log(warps->stiffness) +
                         log(size * size * (size * size - 1) / 12) - 4 * log(r->step);
    fit->freedom = 2 + determined;
    fit->warp_nats = (here / count - prior + warps->stiffness * roughness) / 2;
    const double spacing = ic_knot_spacing(warps);
    warps->stiffness = ic_clamp(determined / roughness, pow(LOOSEST_BEND * spacing, -2),
                                pow(STIFFEST_BEND * spacing, -2));
    return INFOCAP_OK;
}

/* Returns the root mean square of the moves, in steps. */
static double make_moves(const refinement *r) {
    const ic_warps *warps = r->warps;
    double squares = 0;
    for (int64_t k = 0; k < warps->count; k++) {
        for (int64_t j = 0; j < warps->size; j++) {
            const double move = ic_frame(&r->moves, k)[j] / r->step;
            warps->controls[k * warps->size + j] += r->step * move / sqrt(1 + move * move);
            squares += move * move;
        }
        ic_warp_keep_rising(warps, k);
    }
    return sqrt(squares / (double)(warps->count * warps->size));
}

static infocap_status blur_take(infocap_context *context, ic_arena *arena, const refinement *r,
                                int64_t index) {
    take_state *take = &r->takes[index];
    const int64_t controls = r->warps->size + REACH;
    IC_TRY(ic_signals_blur(context, arena, &r->set->takes[index], BLUR * r->step, 0, 1,
                           &take->blurred));
    /* One more frame than it has samples serves as room to work in. */
    IC_TRY(ic_signals_new(context, arena, r->samples + 1, r->set->channels, &take->misses));
    take->misses.frames--;
    take->weights = IC_TRY_ARRAY(context, arena, double, 3 * r->samples + (REACH + 1) * controls);
    take->strides = take->weights + r->samples;
    take->trust = take->strides + r->samples;
    take->gradient = take->trust + r->samples;
    take->band = take->gradient + controls;
    return ic_fill_values(context, take->trust, 1, r->samples);
}

static infocap_status open_refinement(infocap_context *context, ic_arena *arena, double step,
                                      refinement *r) {
    const ic_warps *warps = r->warps;
    const double cycle = warps->period > 0 ? warps->period : warps->span;
    r->period = ic_max(llround(cycle / step), 2 * IC_ORDER + 2);
    r->step = cycle / (double)r->period;
    r->samples = ic_max(llround(warps->span / r->step), r->period);
    r->small = r->samples * r->set->channels * r->set->count < 20000;
    r->takes = IC_TRY_ARRAY(context, arena, take_state, r->set->count);
    r->counts = IC_TRY_ARRAY(context, arena, double, 2 * r->period);
    r->firsts = IC_TRY_ARRAY(context, arena, int64_t, r->samples);
    r->trust = r->counts + r->period;
    IC_TRY(ic_signals_new(context, arena, warps->count, warps->size, &r->moves));
    IC_TRY(ic_signals_new(context, arena, r->period, r->set->channels, &r->mean));
    IC_TRY(ic_signals_new(context, arena, r->samples * REACH, r->set->channels, &r->effects));
    IC_TRY(ic_signals_new(context, arena, r->samples, (int64_t)REACH * REACH, &r->curvatures));
    for (int64_t k = 0; k < r->set->count; k++)
        IC_TRY(blur_take(context, arena, r, k));
    return INFOCAP_OK;
}

infocap_status ic_refine_warps(infocap_context *context, const ic_ensemble *set, double step,
                               int rounds, ic_warps *warps, ic_warp_fit *fit) {
    IC_SCRATCH(context, scratch);
    refinement r = {.set = set, .warps = warps};
    IC_TRY(open_refinement(context, scratch, step, &r));
    for (int round = 0; round < rounds; round++) {
        IC_SCRATCH(context, model);
        IC_TRY(each_take(context, &r, read_take));
        IC_TRY(subtract_mean(context, &r));
        IC_TRY(fit_noise(context, model, &r, fit));
        IC_TRY(find_effects(context, &r));
        IC_TRY(each_take(context, &r, gather_equations));
        for (int i = 0; i < STIFFNESS_ROUNDS; i++)
            IC_TRY(find_moves(context, &r, fit));
        if (make_moves(&r) < SETTLED)
            break;
    }
    return INFOCAP_OK;
}
