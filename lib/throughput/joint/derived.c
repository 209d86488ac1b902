#include "throughput/joint/derived.h"

#include "core/sort.h"
#include "linalg/factor.h"
#include "sequence/sequence.h"

enum {
    REACH = 3,
    TAPS = 2 * REACH + 1,
    MOST_ROWS = 400,
    MOST_TAKES = 8,
    LEAST_ROWS = 4 * TAPS
};

/* The test is on accelerations blurred over this time, where neither drift nor noise dominates. */
static const double BLUR_S = 0.018;
static const double MOST_S = 30; /* of a take */
static const double LEFT_SHARE = 1e-3;

typedef struct {
    double left; /* the share of the target's variance that the source leaves */
    int64_t target, source;
} link;

/* A row for each of some frames; channel c at lag j is in column j * channels + c. */
static infocap_status gather(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                             ic_signals *lagged) {
    const double blur = fmax(BLUR_S * set->rate, 0.7);
    /* Derivatives are often computed in another way near the first and last frames. */
    const int64_t margin = (int64_t)(3 * blur) + REACH + 2;
    const int64_t takes = ic_min(set->count, MOST_TAKES);
    IC_TRY(ic_signals_new(context, arena, MOST_ROWS, TAPS * set->channels, lagged));
    lagged->frames = 0;
    for (int64_t k = set->count - takes; k < set->count; k++) {
        const ic_signals *take = &set->takes[k];
        const int64_t frames =
            ic_min(take->frames, (int64_t)fmin(fmax(MOST_S * set->rate, MOST_ROWS), IC_MAX_FRAMES));
        const int64_t rows = ic_min(frames - 2 * margin, MOST_ROWS / takes);
        IC_SCRATCH(context, scratch);
        ic_signals bends;
        IC_TRY(ic_signals_blur(
            context, scratch,
            &(ic_signals){frames, take->channels, ic_frame(take, (take->frames - frames) / 2)},
            blur, 2, 1, &bends));
        for (int64_t i = 0; i < rows; i++)
            memcpy(ic_frame(lagged, lagged->frames++),
                   ic_frame(&bends, margin - REACH + i * (frames - 2 * margin) / rows),
                   (size_t)lagged->channels * sizeof(double));
    }
    return INFOCAP_OK;
}

/* Sets the share of each target's variance that a source's neighbouring frames leave. */
static infocap_status regress(infocap_context *context, const ic_signals *lagged,
                              const double *products, int64_t source, double *left) {
    const int64_t channels = lagged->channels / TAPS;
    double whitener[TAPS * TAPS];
    IC_TRY(ic_gram(
        context,
        (ic_matrix){lagged->values + source, lagged->frames, TAPS, lagged->channels, channels},
        whitener));
    const double ridge = 1e-10 * whitener[REACH * TAPS + REACH] + 1e-100;
    for (int64_t j = 0; j < TAPS; j++)
        whitener[j * TAPS + j] += ridge + 1e-10 * whitener[j * TAPS + j];
    IC_TRY(ic_whitener(context, whitener, TAPS));
    for (int64_t target = 0; target < channels; target++) {
        const double *row = products + target * lagged->channels;
        left[target] = 1;
        for (int64_t i = 0; i < TAPS; i++) {
            double part = 0;
            for (int64_t j = 0; j <= i; j++)
                part += whitener[i * TAPS + j] * row[j * channels + source];
            left[target] -= part * part / (row[REACH * channels + target] + 1e-100);
        }
    }
    return INFOCAP_OK;
}

/* Exact copies tie, and then the later one is the derived one. */
static int by_left(const void *a, const void *b) {
    const link *x = a;
    const link *y = b;
    if (x->left != y->left)
        return x->left < y->left ? -1 : 1;
    return x->source != y->source ? (int)(x->source - y->source) : (int)(x->target - y->target);
}

void ic_derive(int64_t *sources, int64_t channels, int64_t target, int64_t source) {
    source = sources[source];
    for (int64_t c = 0; c < channels; c++)
        sources[c] = sources[c] == target ? source : sources[c];
}

infocap_status ic_find_sources(infocap_context *context, const ic_ensemble *set, int64_t *sources) {
    const int64_t channels = set->channels;
    for (int64_t c = 0; c < channels; c++)
        sources[c] = c;
    IC_SCRATCH(context, scratch);
    ic_signals lagged;
    ic_signals products;
    IC_TRY(gather(context, scratch, set, &lagged));
    if (lagged.frames < LEAST_ROWS)
        return INFOCAP_OK;
    IC_TRY(ic_signals_new(context, scratch, channels + 1, lagged.channels, &products));
    const ic_matrix all = ic_as_matrix(&lagged);
    IC_TRY(ic_multiply(context,
                       ic_transposed(ic_part(all, 0, all.rows, REACH * channels, channels)), all,
                       products.values));
    double *left = ic_frame(&products, channels);
    link *links = NULL;
    int64_t count = 0;
    int64_t capacity = 0;
    for (int64_t source = 0; source < channels; source++) {
        IC_TRY(regress(context, &lagged, products.values, source, left));
        for (int64_t target = 0; target < channels; target++)
            if (target != source && left[target] < LEFT_SHARE) {
                IC_TRY(IC_RESERVE(context, scratch, links, capacity, count + 1));
                links[count++] = (link){fmax(left[target], 1e-8), target, source};
            }
    }
    if (count > 0)
        IC_TRY(ic_sort_items(context, links, count, sizeof *links, by_left));
    for (int64_t i = 0; i < count; i++)
        if (sources[links[i].target] == links[i].target)
            ic_derive(sources, channels, links[i].target, links[i].source);
    return INFOCAP_OK;
}
