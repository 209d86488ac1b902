/* What all estimators take and give. */
#ifndef IC_ESTIMATOR_H
#define IC_ESTIMATOR_H

#include "align/aligner.h"
#include "align/pair.h"

#include <infocap/uncertainty.h>

enum {
    IC_LEAST_CODED_FRAMES = 14 /* with fewer, fitting noise gains more than the penalties take */
};

typedef struct {
    const char *name;
    const char **patterns;
    int64_t pattern_count;
} ic_channel_group;

struct infocap_estimator {
    ic_arena memory;
    infocap_estimator_kind kind;
    unsigned beside; /* a bit for each kind that is given the same settings */
    double residual_share;
    infocap_residual_penalty residual_penalty;
    ic_channel_group *groups;
    int64_t group_count, group_capacity;
};

/* Frames count as in the pair. The path covers consecutive frames of x, though perhaps not all. */
typedef struct {
    const infocap_estimator *estimator;
    const infocap_aligner *aligner;           /* which made the path */
    const ic_pair *pair;                      /* standardised */
    ic_path path;                             /* empty if the estimator finds its own timing */
    const infocap_uncertainty_settings *test; /* for the joint estimator's test; or NULL */
} ic_estimate_input;

/* One channel or component. Complexities are code lengths in bits, without y and with it. */
typedef struct {
    const char *name;
    double bits, bps, complexity, conditional_complexity;
} ic_term;

typedef struct {
    double bits, bps;
    int64_t first_frame, frames; /* the coded frames of x */
    double *frame_bits;          /* per coded frame; they add up to `bits` */
    const double
        *positions; /* in y as it counts its frames, if the estimator finds its own timing */
    ic_term *terms;
    int64_t term_count;
    bool too_short; /* to tell anything: the bits are NaN, and the last notice says so */
    void *details;  /* the estimator's own */
    ic_notices notices;
} ic_estimate;

typedef struct {
    const char *name;
    /* All that the estimate points to goes in `arena`. */
    infocap_status (*estimate)(infocap_context *context, ic_arena *arena,
                               const ic_estimate_input *input, ic_estimate *estimate);
    void (*put_details)(infocap_report *report, const ic_estimate *estimate);
    /* Adds the settings that apply to it; or NULL. */
    void (*put_settings)(infocap_report *settings, const infocap_estimator *estimator);
    int64_t least_frames; /* of a take */
} ic_estimator_type;

extern const ic_estimator_type ic_additive, ic_residual, ic_joint;

/* The joint estimator if `estimator` is NULL. */
const infocap_estimator *ic_estimator_or_default(const infocap_estimator *estimator);

static inline bool ic_is_joint(const infocap_estimator *estimator) {
    return estimator->kind == INFOCAP_ESTIMATOR_JOINT;
}

/* Refuses settings of DTW and CTW where joint, which finds its own warps, runs alone. */
infocap_status ic_check_aligner_serves(infocap_context *context, const infocap_aligner *aligner,
                                       const infocap_estimator *estimator);

/* A copy that points to nothing, for a result to keep: it has no groups. */
infocap_estimator ic_estimator_settings(const infocap_estimator *estimator);

const ic_estimator_type *ic_estimator_type_of(const infocap_estimator *estimator);

void ic_put_estimator(infocap_report *settings, const infocap_estimator *estimator);

/* A pair as the estimators need it: with rates, and without channels that carry nothing. */
infocap_status ic_estimation_pair(infocap_context *context, ic_arena *arena,
                                  const infocap_estimator *estimator,
                                  const infocap_aligner *aligner, ic_take x, ic_take y,
                                  ic_pair *pair);

/* The same for one take of a set. */
infocap_status ic_estimation_side(infocap_context *context, ic_arena *arena,
                                  const infocap_estimator *estimator, ic_take take, ic_side *side);

infocap_status ic_estimate_run(infocap_context *context, ic_arena *arena,
                               const ic_estimate_input *input, ic_estimate *estimate);

/* Sets the coded frames, `first` to `last`, and makes room for their bits. */
infocap_status ic_estimate_open(infocap_context *context, ic_arena *arena, int64_t first,
                                int64_t last, ic_estimate *estimate);

/* Puts the code lengths and the table of terms, which it returns. */
infocap_report *ic_put_terms(infocap_report *report, const ic_estimate *estimate);

/* A copy of the name of a channel; its number from 1 if it has none. */
const char *ic_channel_name(infocap_context *context, ic_arena *arena,
                            const infocap_sequence *sequence, int64_t channel);

/* The failure for a channel or component of x that y predicts exactly. */
infocap_status ic_unbounded(infocap_context *context, const ic_pair *pair, const char *what);

#endif
