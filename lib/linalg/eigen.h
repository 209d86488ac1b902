/* Eigenproblems of symmetric matrices, which are contiguous, row by row. */
#ifndef IC_EIGEN_H
#define IC_EIGEN_H

#include "linalg/matrix.h"

/* The eigenvalues, and what is needed to find the leading eigenvectors. */
typedef struct {
    int64_t size;
    double *values;                           /* largest first */
    double *rising, *diagonal, *off_diagonal; /* of a scaled tridiagonal form */
    double *factors, *axes; /* that form's axes by rows or, if few, as LAPACK's reflectors */
} ic_spectrum;

infocap_status ic_spectrum_new(infocap_context *context, ic_arena *arena, const double *matrix,
                               int64_t size, ic_spectrum *spectrum);

/* Writes the first `count` eigenvectors, one per row. Unless that is all of them, the matrix must
 * not be zero. */
infocap_status ic_spectrum_vectors(infocap_context *context, const ic_spectrum *spectrum,
                                   int64_t count, double *vectors);

/* Replaces a matrix by all its eigenvectors, one per row, largest eigenvalue first. */
infocap_status ic_eigen(infocap_context *context, double *matrix, int64_t size,
                        double *eigenvalues);

/* Scales to length 1, with the first large entry positive: the sign would else follow rounding. */
void ic_normalise_axis(double *vector, int64_t size);

/* The fewest leading values that add up to `share` of the sum of all; 0 if that is not positive. */
int64_t ic_count_to_share(const double *values, int64_t count, double share);

#endif
