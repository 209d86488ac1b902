/* The second-order autoregression of one channel, to which one more predictor can be added.
 * It orthogonalises in place, because a LAPACK call per channel would cost more than the DTW. */
#ifndef IC_AUTOREGRESSION_H
#define IC_AUTOREGRESSION_H

#include "align/pair.h"
#include "core/cpu.h"

enum {
    IC_LAGS = 2,
    IC_PREDICTORS = IC_LAGS + 1
};

typedef struct {
    int64_t count;     /* of predicted frames */
    double *residuals; /* one per predicted frame */
    double rss;
    double intercept, slopes[IC_PREDICTORS]; /* of lag 1, lag 2 and the extra predictor */

    /* The orthogonal predictors, and each as a sum of the original ones and a constant. */
    double *basis[IC_PREDICTORS];
    double squares[IC_PREDICTORS];
    double recipes[IC_PREDICTORS][IC_PREDICTORS + 1];
} ic_autoregression;

infocap_status ic_autoregression_new(infocap_context *context, ic_arena *arena, int64_t length,
                                     ic_autoregression *fit);

typedef void ic_regression_kernel(ic_autoregression *fit, const double *values);

/* Fits the lags of a series of `length` values. */
IC_DECLARE_KERNEL(ic_regression_kernel, ic_autoregression_fit);

/* Then refits with one more predictor, which has a value for each predicted frame. */
IC_DECLARE_KERNEL(ic_regression_kernel, ic_autoregression_add);

/* In place. Gives zeros unless the values deviate by more than `least`. */
typedef void ic_standardize_kernel(double *values, int64_t count, double least);
IC_DECLARE_KERNEL(ic_standardize_kernel, ic_standardize);

/* The standardised error below which a prediction of a channel counts as exact. */
double ic_resolution(const ic_side *side, int64_t channel);

/* Rissanen's two-part code length of `count` Gaussian residuals, in bits. */
double ic_stochastic_complexity(double rss, int64_t count, int parameters);

/* Adds what each frame saves when residuals `after` replace `before`; `bits` in all. */
void ic_add_frame_bits(const double *before, const double *after, int64_t count, double bits,
                       double *frame_bits);

#endif
