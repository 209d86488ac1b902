#ifndef IC_KERNELS_MOMENTS_H
#define IC_KERNELS_MOMENTS_H

#include "core/cpu.h"
#include "linalg/matrix.h"

/* Passes over a few rows, whose column stride is 1. Each first multiplies them by `scale`. */
typedef struct {
    /* Adds up each column's differences from the row `origin`, and their squares. */
    void (*add)(ic_matrix a, double scale, const double *origin, double *sums, double *squares);
    /* Subtracts the means and multiplies by the factors. The rows of `to` are `stride` apart. */
    void (*standardize)(ic_matrix a, double scale, const double *means, const double *factors,
                        double *to, int64_t stride);
} ic_moments_kernel;

IC_DECLARE_KERNEL(const ic_moments_kernel, ic_moments);

#endif
