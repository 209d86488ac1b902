#include "throughput/joint/sums.h"

#include "linalg/eigen.h"

enum {
    ROWS_PER_CHANNEL = 8,
    SPARE_ROWS = 200,
    LEAST_SPARE_ROWS = 10
};

/* The share of a step's variance that rounding may leave of a sum, times the square of the number
 * of channels: the more there are, the nearer smooth ones come to being sums by chance. */
static const double EXACT = 5e-4;
static const double STILL = 1e-6; /* a step, in standard deviations */

/* The steps from frame to frame, at even places of all takes. Each gets the same length, so that a
 * glitch cannot outweigh the rest, and then each channel does. */
static infocap_status sample_steps(infocap_context *context, ic_arena *arena,
                                   const ic_ensemble *set, ic_signals *steps) {
    const int64_t each = ic_ceil_div(ROWS_PER_CHANNEL * set->channels + SPARE_ROWS, set->count);
    IC_TRY(ic_signals_new(context, arena, each * set->count + 1, set->channels, steps));
    double *squares = ic_frame(steps, each * set->count);
    steps->frames = 0;
    for (const ic_signals *take = set->takes; take < set->takes + set->count; take++) {
        const int64_t rows = ic_min(each, take->frames - 1);
        IC_FOR (context, i, rows, set->channels) {
            const double *frame = ic_frame(take, i * (take->frames - 1) / rows);
            const double length =
                sqrt(ic_squared_distance(frame, frame + set->channels, set->channels));
            if (length < STILL)
                continue;
            double *step = ic_frame(steps, steps->frames++);
            for (int64_t c = 0; c < set->channels; c++) {
                step[c] = (frame[set->channels + c] - frame[c]) / length;
                squares[c] += step[c] * step[c];
            }
        }
    }
    IC_FOR (context, t, steps->frames, set->channels)
        for (int64_t c = 0; c < set->channels; c++)
            ic_frame(steps, t)[c] /= sqrt(squares[c] + 1e-200);
    return INFOCAP_OK;
}

/* Each row of `relations` weighs the channels to a sum of zero, and the rows are orthonormal. The
 * channel with the most weight in them goes, so the order of the channels does not matter. */
static infocap_status drop_heaviest(infocap_context *context, const ic_signals *relations,
                                    bool *subset) {
    const int64_t size = relations->channels;
    IC_SCRATCH(context, scratch);
    double *projector = IC_TRY_RAW(context, scratch, double, (size + 1) * size);
    double *column = projector + size * size;
    IC_TRY(ic_gram(context, ic_as_matrix(relations), projector));
    for (int64_t left = relations->frames; left > 0; left--) {
        int64_t heaviest = 0;
        for (int64_t c = 1; c < size; c++)
            heaviest =
                projector[c * size + c] > projector[heaviest * size + heaviest] ? c : heaviest;
        subset[heaviest] = false;
        memcpy(column, projector + heaviest * size, (size_t)size * sizeof *column);
        IC_FOR (context, c, size, size)
            ic_add_scaled(projector + c * size, -column[c] / column[heaviest], column, size);
    }
    return INFOCAP_OK;
}

static infocap_status drop_from(infocap_context *context, const double *correlation, int64_t size,
                                bool *subset, int64_t *dropped) {
    IC_SCRATCH(context, scratch);
    double *own = IC_TRY_RAW(context, scratch, double, (size * size));
    IC_FOR (context, i, size, size) {
        for (int64_t j = 0; j < size; j++)
            own[i * size + j] = subset[i] && subset[j] ? correlation[i * size + j] : 0;
        own[i * size + i] = 1;
    }
    ic_spectrum spectrum;
    IC_TRY(ic_spectrum_new(context, scratch, own, size, &spectrum));
    for (*dropped = 0; spectrum.values[size - 1 - *dropped] < EXACT / (double)(size * size);)
        ++*dropped;
    if (*dropped == 0)
        return INFOCAP_OK;
    IC_TRY(ic_spectrum_vectors(context, &spectrum, size, own));
    return drop_heaviest(context, &(ic_signals){*dropped, size, own + (size - *dropped) * size},
                         subset);
}

infocap_status ic_drop_sums(infocap_context *context, const ic_ensemble *set, bool *subsets,
                            int64_t count) {
    const int64_t size = set->channels;
    IC_SCRATCH(context, scratch);
    ic_signals steps;
    IC_TRY(sample_steps(context, scratch, set, &steps));
    /* In too few steps, every channel is a sum of others. */
    if (steps.frames < 2 * size + LEAST_SPARE_ROWS)
        return INFOCAP_OK;
    double *correlation = IC_TRY_RAW(context, scratch, double, (size * size));
    IC_TRY(ic_gram(context, ic_as_matrix(&steps), correlation));
    int64_t dropped = 0;
    IC_TRY(drop_from(context, correlation, size, subsets, &dropped));
    for (int64_t s = 1, any = dropped; s < count && any; s++)
        IC_TRY(drop_from(context, correlation, size, subsets + s * size, &dropped));
    return INFOCAP_OK;
}
