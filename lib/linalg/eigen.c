/* LAPACK's symmetric drivers wake OpenBLAS's threads, in some versions at any size. So the
 * tridiagonal form comes from its routines for general and for band matrices, which do not. */
#include "linalg/eigen.h"

#include "linalg/factor.h"

#include <lapacke.h>

enum {
    MOST_REFLECTED = 90 /* dger wakes OpenBLAS's threads for more than 8,192 values */
};

/* The Hessenberg form of a symmetric matrix is tridiagonal. */
static infocap_status reflect(infocap_context *context, const double *matrix, double scale,
                              const ic_spectrum *s) {
    const lapack_int n = (lapack_int)s->size;
    for (int64_t i = 0; i < s->size * s->size; i++)
        s->axes[i] = matrix[i] * scale;
    double work[MOST_REFLECTED];
    IC_TRY(IC_LAPACK(context, dgehrd, LAPACK_COL_MAJOR, n, 1, n, s->axes, n, s->factors, work, n));
    for (int64_t i = 0; i < n; i++) {
        s->diagonal[i] = s->axes[i * (n + 1)];
        s->off_diagonal[i] = i + 1 < n ? s->axes[i * (n + 1) + 1] : 0;
    }
    return INFOCAP_OK;
}

/* On a band as wide as the matrix. It takes about twice as long. */
static infocap_status rotate(infocap_context *context, const double *matrix, double scale,
                             const ic_spectrum *s) {
    const int64_t size = s->size;
    IC_SCRATCH(context, scratch);
    double *band = IC_TRY_RAW(context, scratch, double, ((size + 1) * size));
    IC_FOR (context, r, size, size)
        for (int64_t c = r; c < size; c++)
            band[r * size + c - r] = matrix[r * size + c] * scale;
    const lapack_int n = (lapack_int)size;
    return IC_LAPACK(context, dsbtrd, LAPACK_COL_MAJOR, 'V', 'L', n, n - 1, band, n, s->diagonal,
                     s->off_diagonal, s->axes, n, band + size * size);
}

infocap_status ic_spectrum_new(infocap_context *context, ic_arena *arena, const double *matrix,
                               int64_t size, ic_spectrum *spectrum) {
    IC_TRY(ic_require_finite(context, matrix, size * size));
    double *space = IC_TRY_RAW(context, arena, double, ((size + 5) * size));
    const ic_spectrum s = *spectrum = (ic_spectrum){.size = size,
                                                    .values = space,
                                                    .rising = space + size,
                                                    .diagonal = space + 2 * size,
                                                    .off_diagonal = space + 3 * size,
                                                    .factors = space + 4 * size,
                                                    .axes = space + 5 * size};
    const double scale = ic_unit_scale(ic_largest_magnitude(ic_rows(matrix, size, size)));
    IC_TRY((size <= MOST_REFLECTED ? reflect : rotate)(context, matrix, scale, &s));
    IC_TRY(ic_poll(context));
    memcpy(s.rising, s.diagonal, (size_t)size * sizeof *space);
    memcpy(s.values, s.off_diagonal, (size_t)(size - 1) * sizeof *space);
    IC_TRY(IC_LAPACK(context, dsterf, (lapack_int)size, s.rising, s.values));
    for (int64_t i = 0; i < size; i++)
        s.values[i] = s.rising[size - 1 - i] / scale;
    return ic_poll(context);
}

/* By the QR method. Like the next function, it writes those of the tridiagonal form, by rising
 * eigenvalue. */
static infocap_status all_vectors(infocap_context *context, const ic_spectrum *s, double *vectors) {
    const lapack_int n = (lapack_int)s->size;
    IC_SCRATCH(context, scratch);
    double *work = IC_TRY_RAW(context, scratch, double, 4 * s->size);
    memcpy(work, s->diagonal, (size_t)n * sizeof *work);
    memcpy(work + n, s->off_diagonal, (size_t)(n - 1) * sizeof *work);
    return IC_LAPACK(context, dsteqr, LAPACK_COL_MAJOR, 'I', n, work, work + n, vectors, n,
                     work + 2 * s->size);
}

/* By inverse iteration, which takes the whole tridiagonal matrix as block 1. It parts equal
 * eigenvalues by a share of their size, so they are all shifted away from zero. */
static infocap_status leading_vectors(infocap_context *context, const ic_spectrum *s, int64_t count,
                                      double *vectors) {
    const lapack_int n = (lapack_int)s->size;
    IC_SCRATCH(context, scratch);
    double *work = IC_TRY_RAW(context, scratch, double, 7 * s->size);
    double *diagonal = work + 5 * s->size, *values = diagonal + n;
    const double shift = fabs(s->rising[n - 1]) + 2 * fabs(s->rising[0]);
    for (int64_t i = 0; i < n; i++) {
        diagonal[i] = s->diagonal[i] + shift;
        values[i] = s->rising[i] + shift;
    }
    lapack_int *blocks = IC_TRY_RAW(context, scratch, lapack_int, 2 * count + n);
    for (int64_t i = 0; i < count; i++)
        blocks[i] = 1;
    return IC_LAPACK(context, dstein, LAPACK_COL_MAJOR, n, diagonal, s->off_diagonal,
                     (lapack_int)count, values + n - count, blocks, &n, vectors, n, work,
                     blocks + 2 * count, blocks + count);
}

/* From the axes of the tridiagonal form to those of the matrix. */
static infocap_status turn_back(infocap_context *context, const ic_spectrum *s, ic_matrix found,
                                double *vectors) {
    const lapack_int n = (lapack_int)s->size;
    if (n > MOST_REFLECTED)
        return ic_multiply(context, found, ic_rows(s->axes, n, n), vectors);
    IC_TRY(ic_copy_values(context, vectors, found.values, found.rows * n));
    double work[MOST_REFLECTED];
    return IC_LAPACK(context, dormhr, LAPACK_COL_MAJOR, 'L', 'N', n, (lapack_int)found.rows, 1, n,
                     s->axes, n, s->factors, vectors, n, work, n);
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
    IC_TRY(count == size ? all_vectors(context, spectrum, vectors)
                         : leading_vectors(context, spectrum, count, vectors));
    IC_TRY(turn_back(context, spectrum, ic_rows(vectors, count, size), rising));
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
