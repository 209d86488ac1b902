/* The steps of LAPACK's dsbevx, on a band as wide as the matrix. The routines for full matrices
 * wake OpenBLAS's threads, in some versions at any size. */
#include "linalg/eigen.h"

#include "linalg/factor.h"

#include <lapacke.h>

infocap_status ic_spectrum_new(infocap_context *context, ic_arena *arena, const double *matrix,
                               int64_t size, ic_spectrum *spectrum) {
    IC_TRY(ic_require_finite(context, matrix, size * size));
    IC_SCRATCH(context, scratch);
    double *space = IC_TRY_ARRAY(context, arena, double, ((size + 4) * size));
    double *band = IC_TRY_RAW(context, scratch, double, ((size + 1) * size));
    double *work = band + size * size;
    const ic_spectrum s = *spectrum = (ic_spectrum){
        size, space, space + size, space + 2 * size, space + 3 * size, space + 4 * size};
    const double scale = ic_unit_scale(ic_largest_magnitude(ic_rows(matrix, size, size)));
    IC_FOR (context, r, size, size)
        for (int64_t c = r; c < size; c++)
            band[r * size + c - r] = matrix[r * size + c] * scale;
    const lapack_int n = (lapack_int)size;
    IC_TRY(IC_LAPACK(context, dsbtrd, LAPACK_COL_MAJOR, 'V', 'L', n, n - 1, band, n, s.diagonal,
                     s.off_diagonal, s.axes, n, work));
    IC_TRY(ic_poll(context));
    memcpy(s.rising, s.diagonal, (size_t)size * sizeof *work);
    memcpy(work, s.off_diagonal, (size_t)size * sizeof *work);
    IC_TRY(IC_LAPACK(context, dsterf, n, s.rising, work));
    for (int64_t i = 0; i < size; i++)
        s.values[i] = s.rising[size - 1 - i] / scale;
    return INFOCAP_OK;
}

/* By the QR method. Like the next function, it writes the vectors by rising eigenvalue. */
static infocap_status all_vectors(infocap_context *context, const ic_spectrum *s, double *vectors) {
    const lapack_int n = (lapack_int)s->size;
    IC_SCRATCH(context, scratch);
    double *work = IC_TRY_RAW(context, scratch, double, 4 * s->size);
    memcpy(work, s->diagonal, (size_t)n * sizeof *work);
    memcpy(work + n, s->off_diagonal, (size_t)n * sizeof *work);
    IC_TRY(ic_copy_values(context, vectors, s->axes, s->size * s->size));
    return IC_LAPACK(context, dsteqr, LAPACK_COL_MAJOR, 'V', n, work, work + n, vectors, n,
                     work + 2 * s->size);
}

/* By inverse iteration, which takes the whole tridiagonal matrix as block 1. */
static infocap_status leading_vectors(infocap_context *context, const ic_spectrum *s, int64_t count,
                                      double *vectors) {
    const lapack_int n = (lapack_int)s->size;
    IC_SCRATCH(context, scratch);
    double *found = IC_TRY_RAW(context, scratch, double, ((count + 5) * n));
    lapack_int *blocks = IC_TRY_RAW(context, scratch, lapack_int, 2 * count + n);
    for (int64_t i = 0; i < count; i++)
        blocks[i] = 1;
    IC_TRY(IC_LAPACK(context, dstein, LAPACK_COL_MAJOR, n, s->diagonal, s->off_diagonal,
                     (lapack_int)count, s->rising + n - count, blocks, &n, found, n,
                     found + count * n, blocks + 2 * count, blocks + count));
    return ic_multiply(context, ic_rows(found, count, n), ic_rows(s->axes, n, n), vectors);
}

void ic_normalise_axis(double *vector, int64_t size) {
    const double large = 0.4 * ic_largest_magnitude(ic_rows(vector, 1, size));
    const double *entry = vector;
    while (fabs(*entry) < large)
        entry++;
    const double factor = copysign(1 / sqrt(ic_dot(vector, vector, size)), *entry);
    for (int64_t i = 0; i < size; i++)
        vector[i] *= factor;
}

infocap_status ic_spectrum_vectors(infocap_context *context, const ic_spectrum *spectrum,
                                   int64_t count, double *vectors) {
    const int64_t size = spectrum->size;
    IC_SCRATCH(context, scratch);
    double *rising = IC_TRY_RAW(context, scratch, double, (count * size));
    IC_TRY(count == size ? all_vectors(context, spectrum, rising)
                         : leading_vectors(context, spectrum, count, rising));
    IC_FOR (context, i, count, size) {
        memcpy(vectors + i * size, rising + (count - 1 - i) * size, (size_t)size * sizeof *rising);
        ic_normalise_axis(vectors + i * size, size);
    }
    return INFOCAP_OK;
}

infocap_status ic_eigen(infocap_context *context, double *matrix, int64_t size,
                        double *eigenvalues) {
    IC_SCRATCH(context, scratch);
    ic_spectrum spectrum;
    IC_TRY(ic_spectrum_new(context, scratch, matrix, size, &spectrum));
    memcpy(eigenvalues, spectrum.values, (size_t)size * sizeof *eigenvalues);
    return ic_spectrum_vectors(context, &spectrum, size, matrix);
}

int64_t ic_count_to_share(const double *values, int64_t count, double share) {
    double total = 0;
    for (int64_t i = 0; i < count; i++)
        total += values[i];
    int64_t kept = 0;
    double sum = 0;
    while (kept < count && sum < share * total)
        sum += values[kept++];
    return kept;
}
