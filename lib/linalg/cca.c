#include "linalg/cca.h"

#include "linalg/factor.h"

/* Singular values come from their squares, so smaller ones than this share are rounding. */
static const double LEAST_SINGULAR_SHARE = 1e-7;

/* Writes the whitener of a shrunk diagonal block; zeros if the block has no variance. */
static infocap_status whiten(infocap_context *context, ic_matrix block, double ridge,
                             double *whitener) {
    const int64_t size = block.rows;
    double trace = 0;
    for (int64_t i = 0; i < size; i++)
        trace += ic_row(block, i)[i];
    IC_FOR (context, r, size, size) {
        for (int64_t c = 0; c < size; c++)
            whitener[r * size + c] = c <= r ? (1 - ridge) * ic_row(block, c)[r] : 0;
        whitener[r * size + r] += ridge * trace / (double)size;
    }
    return trace == 0 ? INFOCAP_OK : ic_whitener(context, whitener, size);
}

/* Turns eigenvalues into singular values, and counts those to keep. */
static int64_t count_components(const double *squares, int64_t count, double share,
                                double *values) {
    for (int64_t i = 0; i < count; i++)
        values[i] = sqrt(fmax(squares[i], 0));
    while (count > 0 && values[count - 1] <= LEAST_SINGULAR_SHARE * values[0])
        count--;
    return ic_count_to_share(values, count, share);
}

infocap_status ic_cca(infocap_context *context, ic_arena *arena, const double *covariance,
                      int64_t x_columns, int64_t y_columns, double ridge, double share,
                      ic_directions *directions) {
    const int64_t p = x_columns;
    const int64_t q = y_columns;
    const ic_matrix both = ic_rows(covariance, p + q, p + q);
    IC_SCRATCH(context, scratch);
    double *x_whitener = IC_TRY_RAW(context, scratch, double, (p * p));
    double *y_whitener = IC_TRY_RAW(context, scratch, double, (q * q));
    double *work = IC_TRY_RAW(context, scratch, double, (p * q));
    double *cross = IC_TRY_RAW(context, scratch, double, (p * q));
    double *left = IC_TRY_RAW(context, scratch, double, (p * p));
    double *singular = IC_TRY_RAW(context, scratch, double, p);
    double *x = IC_TRY_RAW(context, arena, double, (p * p));
    double *y = IC_TRY_RAW(context, arena, double, (p * q));
    IC_TRY(whiten(context, ic_part(both, 0, p, 0, p), ridge, x_whitener));
    IC_TRY(whiten(context, ic_part(both, p, q, p, q), ridge, y_whitener));
    const ic_matrix x_back = ic_transposed(ic_rows(x_whitener, p, p));
    const ic_matrix y_back = ic_transposed(ic_rows(y_whitener, q, q));

    /* The singular vectors of the whitened cross-covariance, from the eigenvectors of its square.
     */
    IC_TRY(ic_multiply_lower(context, ic_rows(x_whitener, p, p), ic_part(both, 0, p, p, q), work));
    IC_TRY(ic_multiply_lower(context, ic_rows(y_whitener, q, q), ic_transposed(ic_rows(work, p, q)),
                             cross));
    IC_TRY(ic_gram(context, ic_rows(cross, q, p), left));
    ic_spectrum spectrum;
    IC_TRY(ic_spectrum_new(context, scratch, left, p, &spectrum));
    const int64_t kept = count_components(spectrum.values, ic_min(p, q), share, singular);
    IC_TRY(ic_spectrum_vectors(context, &spectrum, kept, left));
    const ic_matrix left_vectors = ic_transposed(ic_rows(left, kept, p));
    IC_TRY(ic_multiply(context, ic_rows(cross, q, p), left_vectors, work));
    for (int64_t r = 0; r < q; r++)
        for (int64_t c = 0; c < kept; c++)
            work[r * kept + c] /= singular[c];

    IC_TRY(ic_multiply(context, x_back, left_vectors, x));
    IC_TRY(ic_multiply(context, y_back, ic_rows(work, q, kept), y));
    *directions = (ic_directions){ic_rows(x, p, kept), ic_rows(y, q, kept)};
    return INFOCAP_OK;
}
