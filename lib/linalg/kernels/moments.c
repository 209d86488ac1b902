#include "linalg/kernels/moments.h"

static void add(ic_matrix a, double scale, const double *origin, double *restrict sums,
                double *restrict squares) {
    for (int64_t r = 0; r < a.rows; r++)
        for (int64_t c = 0; c < a.columns; c++) {
            const double difference = ic_row(a, r)[c] * scale - origin[c] * scale;
            sums[c] += difference;
            squares[c] += difference * difference;
        }
}

static void standardize(ic_matrix a, double scale, const double *means, const double *factors,
                        double *restrict to, int64_t stride) {
    for (int64_t r = 0; r < a.rows; r++)
        for (int64_t c = 0; c < a.columns; c++)
            to[r * stride + c] = (ic_row(a, r)[c] * scale - means[c]) * factors[c];
}

const ic_moments_kernel IC_AT_LEVEL(ic_moments) = {add, standardize};
