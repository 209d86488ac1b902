/* The information that one take of a movement gives about another, in bits per second. */
#ifndef INFOCAP_THROUGHPUT_H
#define INFOCAP_THROUGHPUT_H

#include <infocap/align.h>

/* An estimator holds settings; once set, threads may share it. */
typedef struct infocap_estimator infocap_estimator;
typedef struct infocap_throughput infocap_throughput;

typedef enum infocap_estimator_kind {
    INFOCAP_ESTIMATOR_ADDITIVE = 0, /* Roos and Oulasvirta 2011: channels one by one */
    INFOCAP_ESTIMATOR_RESIDUAL = 1, /* Oulasvirta et al. 2013: components of the residuals */
    INFOCAP_ESTIMATOR_JOINT = 2     /* the mutual information rate; see docs/estimators.md */
} infocap_estimator_kind;

/* What each component of the residual estimator is charged. */
typedef enum infocap_residual_penalty {
    INFOCAP_RESIDUAL_PENALTY_MDL = 0,     /* log2(n) / 2 bits */
    INFOCAP_RESIDUAL_PENALTY_HALF_NAT = 1 /* log2(e) / 2 bits */
} infocap_residual_penalty;

/* Makes an estimator. Wherever one is asked for, NULL means joint. */
INFOCAP_API infocap_status infocap_estimator_new(infocap_context *context,
                                                 infocap_estimator_kind kind,
                                                 infocap_estimator **out);

/* Frees an estimator. */
INFOCAP_API void infocap_estimator_free(infocap_estimator *estimator);

/* Says that another kind of estimator is given the same settings. Those that are for that kind
 * alone are then passed over here, where they would otherwise be refused. */
INFOCAP_API infocap_status infocap_estimator_run_beside(infocap_context *context,
                                                        infocap_estimator *estimator,
                                                        infocap_estimator_kind kind);

/* The share of variance that the residual estimator's components must reach, above 0 and at most
 * 1 (default 0.9). */
INFOCAP_API infocap_status infocap_estimator_set_residual_share(infocap_context *context,
                                                                infocap_estimator *estimator,
                                                                double share);

/* The residual estimator's penalty (default INFOCAP_RESIDUAL_PENALTY_MDL). */
INFOCAP_API infocap_status infocap_estimator_set_residual_penalty(infocap_context *context,
                                                                  infocap_estimator *estimator,
                                                                  infocap_residual_penalty penalty);

/* Has the joint estimator also measure the channels of x that these patterns match (see
 * infocap_sequence_match). Groups may overlap. Their rates are in the report of a pair or a set. */
INFOCAP_API infocap_status infocap_estimator_add_group(infocap_context *context,
                                                       infocap_estimator *estimator,
                                                       const char *name,
                                                       const char *const *patterns, int64_t count);

/* Aligns the takes and measures the throughput of x given y. They need the same channels and a
 * known, equal frame rate. A NULL aligner means CTW with its defaults. The joint estimator finds
 * its own warp in place of DTW's or CTW's, refuses their settings, and gives the same rate in both
 * directions. */
INFOCAP_API infocap_status infocap_throughput_measure(
    infocap_context *context, const infocap_estimator *estimator, const infocap_aligner *aligner,
    const infocap_sequence *x, const infocap_sequence *y, infocap_throughput **out);

/* Measures the takes of an earlier result with another estimator, with the same aligner. Its path
 * is used again if that result has one, or was remeasured from one that has. So a chain of
 * estimators, in any order, aligns once. */
INFOCAP_API infocap_status infocap_throughput_remeasure(
    infocap_context *context, const infocap_estimator *estimator, const infocap_throughput *earlier,
    const infocap_sequence *x, const infocap_sequence *y, infocap_throughput **out);

/* Frees a result. */
INFOCAP_API void infocap_throughput_free(infocap_throughput *throughput);

/* Bits per second: rate * bits / frames. Where y saves less than its model costs, this is
 * negative. The joint estimator gives its bits over the mean of the two takes' durations in the
 * overlap: never less than zero, and NaN if they are too short to tell. */
INFOCAP_API double infocap_throughput_bps(const infocap_throughput *throughput);

/* The bits that knowing y saves in coding x. */
INFOCAP_API double infocap_throughput_bits(const infocap_throughput *throughput);

/* The number of frames of x that were coded. */
INFOCAP_API int64_t infocap_throughput_frames(const infocap_throughput *throughput);

/* 1 if the joint estimator found nothing in takes so short that this proves nothing; else 0. */
INFOCAP_API int32_t infocap_throughput_too_short(const infocap_throughput *throughput);

/* The alignment that was used. */
INFOCAP_API const infocap_alignment *
infocap_throughput_alignment(const infocap_throughput *throughput);

/* Everything in a result, with each channel's or component's bits and coefficients (`terms`), the
 * bits over time, the channels left out, notices and settings. The joint estimator adds its
 * overlap and timing, and what infocap_repeats_report has for a set. */
INFOCAP_API infocap_status infocap_throughput_report(infocap_context *context,
                                                     const infocap_throughput *throughput,
                                                     infocap_report **out);

#endif
