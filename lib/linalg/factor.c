/* LAPACK works by columns, so its upper triangle is our lower one and no copy is needed. */
#include "linalg/factor.h"

#include "core/finite.h"

#include <lapacke.h>

enum {
    MAX_SIZE = 30000,      /* LAPACK's workspace sizes are 32-bit */
    MOST_SIZE_AT_ONCE = 32 /* products are faster for more; from 64, dpotrf wakes threads */
};

infocap_status ic_require_finite(infocap_context *context, const double *values, int64_t count) {
    if (count > (int64_t)MAX_SIZE * MAX_SIZE)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                       "a matrix of %" PRId64 " elements is too large to factorise", count);
    if (!ic_all_finite(values, count))
        return IC_FAIL(context, INFOCAP_ERROR_NUMERIC,
                       "the values are so large that their products overflow; rescale them");
    return INFOCAP_OK;
}

infocap_status ic_lapack_result(infocap_context *context, const char *routine, int info) {
    if (info != 0)
        return IC_FAIL(context, INFOCAP_ERROR_NUMERIC,
                       "a matrix is singular or too ill-conditioned (%s returned %d)", routine,
                       info);
    return INFOCAP_OK;
}

/* Reads the lower triangle of a square part of a matrix, and writes only that. */
static infocap_status whiten_at_once(infocap_context *context, double *corner, int64_t size,
                                     int64_t stride) {
    const lapack_int n = (lapack_int)size;
    const lapack_int lead = (lapack_int)stride;
    IC_TRY(IC_LAPACK(context, dpotrf, LAPACK_COL_MAJOR, 'U', n, corner, lead));
    return IC_LAPACK(context, dtrtri, LAPACK_COL_MAJOR, 'U', 'N', n, corner, lead);
}

/* Whitens `count` more variables: regresses them on the `done` before, and whitens the rest. */
static infocap_status whiten_more(infocap_context *context, double *matrix, int64_t size,
                                  int64_t done, int64_t count) {
    const ic_matrix all = ic_rows(matrix, size, size);
    const ic_matrix earlier = ic_part(all, 0, done, 0, done);
    IC_SCRATCH(context, scratch);
    double *factor = IC_TRY_RAW(context, scratch, double, (count * (2 * done + count)));
    double *scaled = factor + count * done;
    double *explained = scaled + count * done;
    double *rows = matrix + done * size;
    IC_TRY(ic_multiply_lower(context, earlier, ic_transposed(ic_part(all, done, count, 0, done)),
                             factor));
    IC_TRY(ic_gram(context, ic_rows(factor, done, count), explained));
    for (int64_t r = 0; r < count; r++)
        ic_add_scaled(rows + r * size + done, -1, explained + r * count, r + 1);
    IC_TRY(ic_require_finite(context, explained, count * count));
    IC_TRY(whiten_at_once(context, rows + done, count, size));
    IC_TRY(ic_multiply(context, ic_part(all, done, count, done, count),
                       ic_transposed(ic_rows(factor, done, count)), scaled));
    IC_TRY(ic_multiply(context, ic_rows(scaled, count, done), earlier, factor));
    for (int64_t r = 0; r < count; r++)
        for (int64_t c = 0; c < done; c++)
            rows[r * size + c] = -factor[r * done + c];
    return INFOCAP_OK;
}

infocap_status ic_whitener(infocap_context *context, double *matrix, int64_t size) {
    IC_TRY(ic_require_finite(context, matrix, size * size));
    for (int64_t r = 0; r < size; r++)
        for (int64_t c = r + 1; c < size; c++)
            matrix[r * size + c] = 0;
    IC_TRY(whiten_at_once(context, matrix, ic_min(size, MOST_SIZE_AT_ONCE), size));
    for (int64_t done = MOST_SIZE_AT_ONCE; done < size; done += MOST_SIZE_AT_ONCE)
        IC_TRY(whiten_more(context, matrix, size, done, ic_min(size - done, MOST_SIZE_AT_ONCE)));
    return INFOCAP_OK;
}

infocap_status ic_banded_solve(infocap_context *context, double *band, int64_t size, int64_t width,
                               double *b, double *log_determinant) {
    IC_TRY(ic_require_finite(context, band, size * width));
    const lapack_int n = (lapack_int)size;
    const lapack_int lead = (lapack_int)width;
    IC_TRY(IC_LAPACK(context, dpbtrf, LAPACK_COL_MAJOR, 'L', n, lead - 1, band, lead));
    if (b) {
        IC_TRY(ic_require_finite(context, b, size));
        IC_TRY(IC_LAPACK(context, dpbtrs, LAPACK_COL_MAJOR, 'L', n, lead - 1, 1, band, lead, b, n));
    }
    if (!log_determinant)
        return INFOCAP_OK;
    *log_determinant = 0;
    IC_FOR (context, r, size, 1)
        *log_determinant += 2 * log(band[r * width]);
    return INFOCAP_OK;
}
