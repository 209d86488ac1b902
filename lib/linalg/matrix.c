#include "linalg/matrix.h"

#include "platform/platform.h"

#include <cblas.h>
#include <float.h>

/* With the prefix that some builds of OpenBLAS have. */
#define SYMBOL_OF(function) TEXT_OF(function)
#define TEXT_OF(name) #name

enum {
    MOST_VOLUME = 1 << 18, /* rows times columns times depth; more wakes OpenBLAS's threads */
    MOST_DOTTED = 8192,    /* likewise, for ddot */
    TILE = 64,
    FEW_COLUMNS = 3,
    LOWER_ROWS = 32
};

static ic_matrix some_columns(ic_matrix a, int64_t first, int64_t most) {
    return ic_transposed(ic_some_rows(ic_transposed(a), first, most));
}

static bool lies_by_rows(ic_matrix a) {
    return a.column_stride == 1 && a.row_stride >= a.columns;
}

/* The plain name resolves to the host's BLAS first, and R's may be the slow reference one. */
static void *routine_of(void **known, const char *name, void *plain) {
    if (!*known)
        *known = ic_linked_function(name);
    if (!*known)
        *known = plain;
    return *known;
}

#define BLAS(context, known, routine)                                                              \
    ((__typeof__(routine) *)routine_of(&(context)->known, SYMBOL_OF(routine), (void *)(routine)))

static enum CBLAS_TRANSPOSE turn_of(ic_matrix a) {
    return lies_by_rows(a) ? CblasNoTrans : CblasTrans;
}

static int lead_of(ic_matrix a) {
    return (int)(lies_by_rows(a) ? a.row_stride : a.column_stride);
}

/* Copies a matrix along its shorter stride, unless BLAS can read it as it is. */
static infocap_status lay_out(infocap_context *context, ic_arena *arena, ic_matrix *a) {
    if (lies_by_rows(*a) || lies_by_rows(ic_transposed(*a)))
        return INFOCAP_OK;
    const bool by_rows = a->column_stride < a->row_stride;
    const ic_matrix from = by_rows ? *a : ic_transposed(*a);
    double *copy = IC_TRY_RAW(context, arena, double, (from.rows * from.columns));
    IC_FOR (context, r, from.rows, from.columns)
        for (int64_t c = 0; c < from.columns; c++)
            copy[r * from.columns + c] = ic_row(from, r)[c * from.column_stride];
    const ic_matrix to = ic_rows(copy, from.rows, from.columns);
    *a = by_rows ? to : ic_transposed(to);
    return INFOCAP_OK;
}

/* product = factor a b + kept product, with the rows of the product `stride` apart. */
static infocap_status multiply(infocap_context *context, double factor, ic_matrix a, ic_matrix b,
                               double kept, double *product, int64_t stride) {
    IC_SCRATCH(context, scratch);
    IC_TRY(lay_out(context, scratch, &a));
    IC_TRY(lay_out(context, scratch, &b));
    for (int64_t k = 0; k < b.rows; k += TILE)
        for (int64_t column = 0; column < b.columns; column += TILE) {
            const ic_matrix right = some_columns(ic_some_rows(b, k, TILE), column, TILE);
            const int64_t height = MOST_VOLUME / (right.rows * right.columns) / 4 * 4;
            for (int64_t row = 0; row < a.rows; row += height) {
                IC_TRY(ic_poll(context));
                const ic_matrix left = some_columns(ic_some_rows(a, row, height), k, TILE);
                BLAS(context, dgemm, cblas_dgemm)
                (CblasRowMajor, turn_of(left), turn_of(right), (int)left.rows, (int)right.columns,
                 (int)right.rows, factor, left.values, lead_of(left), right.values, lead_of(right),
                 k == 0 ? kept : 1, product + row * stride + column, (int)stride);
            }
        }
    return INFOCAP_OK;
}

infocap_status ic_multiply(infocap_context *context, ic_matrix a, ic_matrix b, double *product) {
    return b.rows == 0 ? ic_fill_values(context, product, 0, a.rows * b.columns)
                       : multiply(context, 1, a, b, 0, product, b.columns);
}

infocap_status ic_multiply_lower(infocap_context *context, ic_matrix a, ic_matrix b,
                                 double *product) {
    for (int64_t row = 0; row < a.rows; row += LOWER_ROWS)
        IC_TRY(ic_multiply(context,
                           some_columns(ic_some_rows(a, row, LOWER_ROWS), 0, row + LOWER_ROWS),
                           ic_some_rows(b, 0, row + LOWER_ROWS), product + row * b.columns));
    return INFOCAP_OK;
}

infocap_status ic_add_product(infocap_context *context, ic_matrix a, ic_matrix b, double *sum,
                              int64_t stride) {
    return multiply(context, 1, a, b, 1, sum, stride);
}

/* OpenBLAS takes a process-wide lock for each dsyrk, at which threads with small ones would queue.
 * It takes none for ddot. */
static void add_narrow_gram(double factor, ic_matrix a, double *sum, int64_t stride) {
    for (int64_t i = 0; i < a.columns; i++)
        for (int64_t j = i; j < a.columns; j++)
            sum[i * stride + j] +=
                factor * cblas_ddot((int)a.rows, a.values + i * a.column_stride, (int)a.row_stride,
                                    a.values + j * a.column_stride, (int)a.row_stride);
}

infocap_status ic_add_gram(infocap_context *context, double factor, ic_matrix a, double *sum,
                           int64_t stride) {
    IC_SCRATCH(context, scratch);
    IC_TRY(lay_out(context, scratch, &a));
    if (a.columns <= FEW_COLUMNS) {
        IC_FOR (context, piece, ic_ceil_div(a.rows, MOST_DOTTED), MOST_DOTTED)
            add_narrow_gram(factor, ic_some_rows(a, piece * MOST_DOTTED, MOST_DOTTED), sum, stride);
        return INFOCAP_OK;
    }
    for (int64_t k = 0; k < a.rows; k += TILE)
        for (int64_t column = 0; column < a.columns; column += TILE) {
            IC_TRY(ic_poll(context));
            const ic_matrix rows = ic_some_rows(a, k, TILE);
            const ic_matrix tile = some_columns(rows, column, TILE);
            const ic_matrix turned = ic_transposed(tile);
            BLAS(context, dsyrk, cblas_dsyrk)
            (CblasRowMajor, CblasUpper, turn_of(turned), (int)tile.columns, (int)tile.rows, factor,
             tile.values, lead_of(turned), 1, sum + column * (stride + 1), (int)stride);
            if (column > 0)
                IC_TRY(multiply(context, factor, ic_transposed(some_columns(rows, 0, column)), tile,
                                1, sum + column, stride));
        }
    return INFOCAP_OK;
}

infocap_status ic_gram(infocap_context *context, ic_matrix a, double *gram) {
    IC_TRY(ic_fill_values(context, gram, 0, a.columns * a.columns));
    IC_TRY(ic_add_gram(context, 1, a, gram, a.columns));
    IC_FOR (context, r, a.columns, a.columns)
        for (int64_t c = 0; c < r; c++)
            gram[r * a.columns + c] = gram[c * a.columns + r];
    return INFOCAP_OK;
}

infocap_status ic_weighted_gram(infocap_context *context, ic_matrix a, const double *weights,
                                double *gram) {
    IC_SCRATCH(context, scratch);
    double *weighted = IC_TRY_RAW(context, scratch, double, (a.rows * a.columns));
    IC_FOR (context, r, a.rows, a.columns)
        for (int64_t c = 0; c < a.columns; c++)
            weighted[r * a.columns + c] = weights[r] * ic_row(a, r)[c * a.column_stride];
    return ic_multiply(context, ic_transposed(a), ic_rows(weighted, a.rows, a.columns), gram);
}

static double larger(double value, double largest) {
    return fabs(value) > largest ? fabs(value) : largest;
}

/* Four maxima, so that the comparisons do not wait for each other. */
double ic_largest_magnitude(ic_matrix a) {
    if (a.column_stride == 1 && a.row_stride == a.columns)
        a = ic_rows(a.values, 1, a.rows * a.columns);
    double largest[4] = {0};
    for (int64_t r = 0; r < a.rows; r++) {
        int64_t c = 0;
        for (; c + 4 <= a.columns; c += 4)
            for (int64_t i = 0; i < 4; i++)
                largest[i] = larger(ic_row(a, r)[(c + i) * a.column_stride], largest[i]);
        for (; c < a.columns; c++)
            largest[0] = larger(ic_row(a, r)[c * a.column_stride], largest[0]);
    }
    return larger(larger(largest[0], largest[1]), larger(largest[2], largest[3]));
}

double ic_unit_scale(double magnitude) {
    int exponent = 0;
    frexp(magnitude, &exponent);
    return ldexp(1, (int)ic_min(-exponent, DBL_MAX_EXP - 1));
}
