/* Matrix views and products. BLAS gets pieces so small that OpenBLAS keeps to the calling thread.
 */
#ifndef IC_MATRIX_H
#define IC_MATRIX_H

#include "core/core.h"

/* Element (r, c) is values[r * row_stride + c * column_stride]. */
typedef struct {
    const double *values;
    int64_t rows, columns;
    int64_t row_stride, column_stride;
} ic_matrix;

/* A contiguous matrix, row by row. */
static inline ic_matrix ic_rows(const double *values, int64_t rows, int64_t columns) {
    return (ic_matrix){values, rows, columns, columns, 1};
}

static inline const double *ic_row(ic_matrix a, int64_t row) {
    return a.values + row * a.row_stride;
}

/* Fewer than `most` where the matrix ends. */
static inline ic_matrix ic_some_rows(ic_matrix a, int64_t first, int64_t most) {
    return (ic_matrix){ic_row(a, first), ic_min(most, a.rows - first), a.columns, a.row_stride,
                       a.column_stride};
}

static inline ic_matrix ic_transposed(ic_matrix a) {
    return (ic_matrix){a.values, a.columns, a.rows, a.column_stride, a.row_stride};
}

/* Part of a matrix whose column stride is 1. */
static inline ic_matrix ic_part(ic_matrix a, int64_t row, int64_t rows, int64_t column,
                                int64_t columns) {
    return (ic_matrix){ic_row(a, row) + column, rows, columns, a.row_stride, 1};
}

/* product = a b, written row by row. */
infocap_status ic_multiply(infocap_context *context, ic_matrix a, ic_matrix b, double *product);

/* The same in about half the time, where a is square and has zeros above its diagonal. */
infocap_status ic_multiply_lower(infocap_context *context, ic_matrix a, ic_matrix b,
                                 double *product);

/* gram = a' a, at about half the cost of a product. */
infocap_status ic_gram(infocap_context *context, ic_matrix a, double *gram);

/* gram = a' W a, where W has a weight for each row. */
infocap_status ic_weighted_gram(infocap_context *context, ic_matrix a, const double *weights,
                                double *gram);

/* sum += a b, with the rows of the sum `stride` apart. */
infocap_status ic_add_product(infocap_context *context, ic_matrix a, ic_matrix b, double *sum,
                              int64_t stride);

/* Likewise sum += factor a' a, in the upper triangle alone. */
infocap_status ic_add_gram(infocap_context *context, double factor, ic_matrix a, double *sum,
                           int64_t stride);

static inline double ic_sum_of_eight(const double sums[8]) {
    return (sums[0] + sums[4] + (sums[2] + sums[6])) + (sums[1] + sums[5] + (sums[3] + sums[7]));
}

/* These three are plain loops, as most vectors are too short to repay a call to BLAS. */
static inline double ic_dot(const double *a, const double *b, int64_t count) {
    double sums[8] = {0};
    int64_t i = 0;
    for (; i + 8 <= count; i += 8)
        for (int64_t k = 0; k < 8; k++)
            sums[k] += a[i + k] * b[i + k];
    double sum = ic_sum_of_eight(sums);
    for (; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* sum += factor * values. */
static inline void ic_add_scaled(double *sum, double factor, const double *values, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        sum[i] += factor * values[i];
}

/* Four sums, so that the additions do not wait for each other. */
static inline double ic_squared_distance(const double *x, const double *y, int64_t channels) {
    double sums[4] = {0};
    int64_t c = 0;
    for (; c + 4 <= channels; c += 4)
        for (int64_t i = 0; i < 4; i++)
            sums[i] += (x[c + i] - y[c + i]) * (x[c + i] - y[c + i]);
    double sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    for (; c < channels; c++)
        sum += (x[c] - y[c]) * (x[c] - y[c]);
    return sum;
}

double ic_largest_magnitude(ic_matrix a);

/* The power of two that brings `magnitude` near 1, so that squares stay in range. */
double ic_unit_scale(double magnitude);

#endif
