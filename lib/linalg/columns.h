/* The columns of a matrix whose column stride is 1. */
#ifndef IC_COLUMNS_H
#define IC_COLUMNS_H

#include "linalg/matrix.h"

/* The mean and standard deviation (divisor n) of each column of `scale` times a. */
infocap_status ic_column_moments(infocap_context *context, ic_matrix a, double scale,
                                 double *restrict means, double *restrict deviations);

/* Writes the listed columns, row by row, standardised by those moments. */
infocap_status ic_standardize_columns(infocap_context *context, ic_matrix a, double scale,
                                      const double *means, const double *deviations,
                                      const int64_t *listed, int64_t count, double *to);

/* Subtracts the mean of one contiguous column, perhaps in place, and returns it. */
static inline double ic_centre(const double *values, int64_t count, double *centred) {
    double sums[8] = {0};
    int64_t t = 0;
    for (; t + 8 <= count; t += 8)
        for (int64_t i = 0; i < 8; i++)
            sums[i] += values[t + i];
    for (; t < count; t++)
        sums[0] += values[t];
    const double mean = ic_sum_of_eight(sums) / (double)count;
    for (t = 0; t < count; t++)
        centred[t] = values[t] - mean;
    return mean;
}

/* Gives columns as contiguous arrays. It copies several at a time, because one pass over a long
 * matrix for each column would fetch every cache line many times. */
typedef struct {
    ic_matrix a;
    const int64_t *rows;
    int64_t count;
    double *panel;
} ic_column_reader;

/* Reads the `count` listed rows; with NULL, the first `count`. */
infocap_status ic_column_reader_new(infocap_context *context, ic_arena *arena, ic_matrix a,
                                    const int64_t *rows, int64_t count, ic_column_reader *reader);

/* Columns must be read in order from 0. Each is valid until the next is read. */
const double *ic_read_column(const ic_column_reader *reader, int64_t column);

#endif
