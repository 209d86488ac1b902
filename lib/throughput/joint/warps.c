#include "throughput/joint/warps.h"

#include "linalg/factor.h"

enum {
    LEAST_KNOT_FRAMES = 4,
    INVERSE_STEPS = 48
};

static const double KNOT_S = 0.15;
/* How much the tempo is first taken to change from knot to knot. */
static const double USUAL_BEND = 0.05;
static const double SLOWEST_TEMPO = 0.1;
static const double FADE_S = 0.2;

ic_basis ic_basis_at(const ic_warps *warps, double moment) {
    const double knots = moment / ic_knot_spacing(warps);
    const int64_t first = (int64_t)ic_clamp(knots, 0, (double)(warps->size - 4));
    const double u = ic_clamp(knots - (double)first, 0, 1);
    const double beyond = knots - (double)first - u;
    const double v = 1 - u;
    return (ic_basis){
        first,
        {v * v * (v / 6 - beyond / 2), 2 / 3.0 + u * (u * (u / 2 - 1) + beyond * (1.5 * u - 2)),
         2 / 3.0 + v * (v * (v / 2 - 1) - beyond * (1.5 * v - 2)), u * u * (u / 6 + beyond / 2)}};
}

double ic_warp_position(const ic_warps *warps, int64_t take, double moment) {
    const ic_basis basis = ic_basis_at(warps, moment);
    const double *controls = warps->controls + take * warps->size + basis.first;
    return (basis.weights[0] * controls[0] + basis.weights[1] * controls[1]) +
           (basis.weights[2] * controls[2] + basis.weights[3] * controls[3]);
}

/* The inverse of ic_warp_position. */
static double moment_at(const ic_warps *warps, int64_t take, double position) {
    const double start = ic_warp_position(warps, take, 0);
    const double end = ic_warp_position(warps, take, warps->span);
    double early = fmin(position - start, 0) / SLOWEST_TEMPO;
    double late = warps->span + fmax(position - end, 0) / SLOWEST_TEMPO;
    for (int i = 0; i < INVERSE_STEPS; i++) {
        const double middle = (early + late) / 2;
        *(ic_warp_position(warps, take, middle) < position ? &early : &late) = middle;
    }
    return (early + late) / 2;
}

void ic_warp_keep_rising(const ic_warps *warps, int64_t take) {
    double *controls = warps->controls + take * warps->size;
    for (int64_t j = 1; j < warps->size; j++)
        controls[j] = fmax(controls[j], controls[j - 1] + SLOWEST_TEMPO * ic_knot_spacing(warps));
}

static void add_square(double *band, int64_t first, const double *terms, int count, double weight) {
    for (int i = 0; i < count; i++)
        for (int j = i; j < count; j++)
            band[(first + i) * IC_WARP_REACH + j - i] += weight * terms[i] * terms[j];
}

void ic_add_bending(double *band, int64_t size, double stiffness) {
    for (int64_t j = 0; j + 2 < size; j++)
        add_square(band, j, (const double[]){1, -2, 1}, 3, stiffness);
}

static infocap_status fit_warp(infocap_context *context, const double *moments,
                               const ic_signals *positions, double error, const ic_warps *warps,
                               int64_t take) {
    IC_SCRATCH(context, scratch);
    ic_signals band;
    IC_TRY(ic_signals_new(context, scratch, warps->size, IC_WARP_REACH, &band));
    double *controls = warps->controls + take * warps->size;
    IC_FOR (context, i, positions->frames, 1) {
        const ic_basis basis = ic_basis_at(warps, moments[i] - moments[0]);
        add_square(band.values, basis.first, basis.weights, 4, 1);
        for (int j = 0; j < 4; j++)
            controls[basis.first + j] += basis.weights[j] * ic_frame(positions, i)[take];
    }
    ic_add_bending(band.values, warps->size, warps->stiffness * error * error);
    IC_TRY(ic_banded_solve(context, band.values, warps->size, IC_WARP_REACH, controls, NULL));
    ic_warp_keep_rising(warps, take);
    return INFOCAP_OK;
}

infocap_status ic_warps_through(infocap_context *context, ic_arena *arena, const double *moments,
                                const ic_signals *positions, double rate, double error,
                                ic_warps *warps) {
    const double span = moments[positions->frames - 1] - moments[0];
    const int64_t pieces = ic_max(1, (int64_t)(span / fmax(KNOT_S * rate, LEAST_KNOT_FRAMES)));
    *warps = (ic_warps){positions->channels, pieces + 3, span,
                        .stiffness = pow(USUAL_BEND * span / (double)pieces, -2)};
    warps->controls = IC_TRY_ARRAY(context, arena, double, (warps->count * warps->size));
    for (int64_t take = 0; take < warps->count; take++)
        IC_TRY(fit_warp(context, moments, positions, error, warps, take));
    return INFOCAP_OK;
}

ic_overlap ic_overlap_of(const ic_ensemble *set, const ic_warps *warps, int64_t x, int64_t y) {
    if (set->periodic)
        return (ic_overlap){0, warps->span};
    return (ic_overlap){fmax(moment_at(warps, x, 0), moment_at(warps, y, 0)),
                        fmin(moment_at(warps, x, (double)(set->takes[x].frames - 1)),
                             moment_at(warps, y, (double)(set->takes[y].frames - 1)))};
}

infocap_status ic_warps_in_step(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                ic_warps *warps) {
    const ic_signals *middle = &set->takes[set->count / 2];
    const double margin = set->periodic ? IC_CYCLE_MARGIN : 0;
    const double span = (double)(middle->frames - 1) - 2 * margin;
    IC_SCRATCH(context, scratch);
    ic_signals ends;
    IC_TRY(ic_signals_new(context, scratch, 2, set->count, &ends));
    IC_TRY(ic_fill_values(context, ends.values, margin, set->count));
    IC_TRY(ic_fill_values(context, ic_frame(&ends, 1), margin + span, set->count));
    return ic_warps_through(context, arena, (const double[]){0, span}, &ends, set->rate, 1, warps);
}

infocap_status ic_mean_movement(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                const ic_warps *warps, int64_t first, int64_t end,
                                ic_overlap stretch, int64_t frames, int64_t period,
                                ic_signals *mean) {
    const int64_t channels = set->channels;
    const double step = (stretch.end - stretch.start) / (double)(frames - 1);
    /* A cycle that began or ended abruptly would put the same kink into every take's mean. */
    const double fade = FADE_S * set->rate;
    IC_SCRATCH(context, scratch);
    ic_signals latest;
    ic_signals weights;
    ic_signals steps;
    IC_TRY(ic_signals_new(context, scratch, period, channels, &steps));
    IC_TRY(ic_signals_new(context, scratch, 2, channels, &latest));
    IC_TRY(ic_signals_new(context, scratch, period, 1, &weights));
    for (int64_t k = first; k < end; k++) {
        double before = 0;
        IC_FOR (context, t, frames, channels) {
            const double position = ic_warp_position(warps, k, stretch.start + (double)t * step);
            ic_signals_read(context, &set->takes[k], position, ic_frame(&latest, t % 2));
            if (t > 0) {
                const double inside = period < frames ? (double)ic_min(t, frames - t) * step : fade;
                const double weight =
                    1e-9 + ic_ramp(inside, 0, fade) *
                               ic_ramp(ic_coverage(&set->takes[k], position, before, fade), 0, 1);
                double *sum = ic_frame(&steps, (t - 1) % period);
                ic_add_scaled(sum, weight, ic_frame(&latest, t % 2), channels);
                ic_add_scaled(sum, -weight, ic_frame(&latest, (t - 1) % 2), channels);
                weights.values[(t - 1) % period] += weight;
            }
            before = position;
        }
    }
    const int64_t margin = period < frames ? IC_CYCLE_MARGIN : 0;
    IC_TRY(
        ic_signals_new(context, arena, margin ? period + 1 + 2 * margin : frames, channels, mean));
    IC_FOR (context, t, mean->frames - 1, channels) {
        const int64_t phase = (t + period - margin) % period;
        for (int64_t c = 0; c < channels; c++)
            ic_frame(mean, t + 1)[c] =
                ic_frame(mean, t)[c] + ic_frame(&steps, phase)[c] / weights.values[phase];
    }
    return INFOCAP_OK;
}
