/* Factorisations of symmetric matrices. All matrices are contiguous, row by row. */
#ifndef IC_FACTOR_H
#define IC_FACTOR_H

#include "linalg/eigen.h"

/* Replaces a positive definite C by the lower triangular W for which W C W' = I. */
infocap_status ic_whitener(infocap_context *context, double *matrix, int64_t size);

/* Solves C x = b for a positive definite C whose row r is given from its diagonal rightwards, in
 * `width` elements at band[r * width]. Overwrites the band, and b with x. That and the logarithm
 * may be NULL. Join small systems into one, since threads queue at a lock for each b. */
infocap_status ic_banded_solve(infocap_context *context, double *band, int64_t size, int64_t width,
                               double *b, double *log_determinant);

/* For the input of a factorisation, which could hang on Inf. */
infocap_status ic_require_finite(infocap_context *context, const double *values, int64_t count);

infocap_status ic_lapack_result(infocap_context *context, const char *routine, int info);

/* Calls a routine and checks its result. */
#define IC_LAPACK(context, routine, ...)                                                           \
    ic_lapack_result(context, #routine, LAPACKE_##routine##_work(__VA_ARGS__))

#endif
