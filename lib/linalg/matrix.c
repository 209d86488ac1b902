#include "linalg/matrix.h"

#include "platform/platform.h"

#include <cblas.h>
#include <float.h>

/* With the prefix that some builds of OpenBLAS have. */
#define SYMBOL_OF(function) TEXT_OF(function)
#define TEXT_OF(name) #name

enum {
    MOST_VOLUME = 1 << 18, /* rows times columns times depth; more wakes OpenBLAS's threads */
    MOST_DEPTH = 160,
    TILE_COLUMNS = 64,
    GRAM_COLUMNS = 24
};

static ic_matrix some_columns(ic_matrix a, int64_t first, int64_t most) {
    return ic_transposed(ic_some_rows(ic_transposed(a), first, most));
}

static bool lies_by_rows(ic_matrix a) {
    return a.column_stride == 1 && a.row_stride >= a.columns;
}

/* The plain name resolves to the host's BLAS first, and R's may be the slow reference one. */
static __typeof__(cblas_dgemm) *dgemm_of(infocap_context *context) {
    if (!context->dgemm)
        context->dgemm = ic_linked_function(SYMBOL_OF(cblas_dgemm));
    if (!context->dgemm)
        context->dgemm = (void *)cblas_dgemm;
    return (__typeof__(cblas_dgemm) *)context->dgemm;
}

/* product = a b + kept * product, with the rows of the product `stride` apart. */
static void multiply_tile(infocap_context *context, ic_matrix a, ic_matrix b, double kept,
                          double *product, int64_t stride) {
    dgemm_of(context)(
        CblasRowMajor, lies_by_rows(a) ? CblasNoTrans : CblasTrans,
        lies_by_rows(b) ? CblasNoTrans : CblasTrans, (int)a.rows, (int)b.columns, (int)a.columns, 1,
        a.values, (int)(lies_by_rows(a) ? a.row_stride : a.column_stride), b.values,
        (int)(lies_by_rows(b) ? b.row_stride : b.column_stride), kept, product, (int)stride);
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

static infocap_status multiply(infocap_context *context, ic_matrix a, ic_matrix b, double kept,
                               bool upper, double *product, int64_t stride) {
    IC_SCRATCH(context, scratch);
    IC_TRY(lay_out(context, scratch, &a));
    IC_TRY(lay_out(context, scratch, &b));
    const int64_t width = upper ? GRAM_COLUMNS : TILE_COLUMNS;
    for (int64_t k = 0; k < b.rows; k += MOST_DEPTH)
        for (int64_t column = 0; column < b.columns; column += width) {
            const ic_matrix right = some_columns(ic_some_rows(b, k, MOST_DEPTH), column, width);
            const ic_matrix left =
                ic_some_rows(some_columns(a, k, MOST_DEPTH), 0, upper ? column + width : a.rows);
            const int64_t height = MOST_VOLUME / (right.rows * right.columns) / 4 * 4;
            for (int64_t row = 0; row < left.rows; row += height) {
                IC_TRY(ic_poll(context));
                multiply_tile(context, ic_some_rows(left, row, height), right, k == 0 ? kept : 1,
                              product + row * stride + column, stride);
            }
        }
    return INFOCAP_OK;
}

infocap_status ic_multiply(infocap_context *context, ic_matrix a, ic_matrix b, double *product) {
    return b.rows == 0 ? ic_fill_values(context, product, 0, a.rows * b.columns)
                       : multiply(context, a, b, 0, false, product, b.columns);
}

infocap_status ic_add_product(infocap_context *context, ic_matrix a, ic_matrix b, bool upper,
                              double *sum, int64_t stride) {
    return multiply(context, a, b, 1, upper, sum, stride);
}

infocap_status ic_weighted_gram(infocap_context *context, ic_matrix a, const double *weights,
                                double *gram) {
    IC_SCRATCH(context, scratch);
    IC_TRY(lay_out(context, scratch, &a));
    double *weighted =
        weights ? IC_TRY_RAW(context, scratch, double, (a.rows * a.columns)) : NULL;
    IC_FOR (context, r, weights ? a.rows : 0, a.columns)
        for (int64_t c = 0; c < a.columns; c++)
            weighted[r * a.columns + c] = weights[r] * ic_row(a, r)[c * a.column_stride];
    IC_TRY(ic_fill_values(context, gram, 0, a.columns * a.columns));
    IC_TRY(ic_add_product(context, ic_transposed(a),
                          weights ? ic_rows(weighted, a.rows, a.columns) : a, true, gram,
                          a.columns));
    IC_FOR (context, r, a.columns, a.columns)
        for (int64_t c = 0; c < r; c++)
            gram[r * a.columns + c] = gram[c * a.columns + r];
    return INFOCAP_OK;
}

infocap_status ic_gram(infocap_context *context, ic_matrix a, double *gram) {
    return ic_weighted_gram(context, a, NULL, gram);
}

double ic_largest_magnitude(ic_matrix a) {
    double largest = 0;
    for (int64_t r = 0; r < a.rows; r++) {
        double in_row = 0;
        for (int64_t c = 0; c < a.columns; c++) {
            const double magnitude = fabs(ic_row(a, r)[c * a.column_stride]);
            in_row = magnitude > in_row ? magnitude : in_row;
        }
        largest = in_row > largest ? in_row : largest;
    }
    return largest;
}

double ic_unit_scale(double magnitude) {
    int exponent = 0;
    frexp(magnitude, &exponent);
    return ldexp(1, (int)ic_min(-exponent, DBL_MAX_EXP - 1));
}
