#include "linalg/least_squares.h"

#include "linalg/factor.h"

#include <lapacke.h>

enum {
    WORK_SIZE = 16 * IC_MAX_TERMS,
    MOST_ROWS_AT_ONCE = 8192 / (IC_MAX_TERMS + 1) /* dger wakes OpenBLAS's threads for more */
};

static const double RANK_TOLERANCE = 1e-7;

/* The weighted design, column by column, with the response last. */
typedef struct {
    double *values;
    int64_t rows, columns, filled;
} weighted_table;

/* Replaces a full table by the triangle of its QR factorisation, which poses the same problem. */
static infocap_status condense(infocap_context *context, weighted_table *table) {
    const lapack_int m = (lapack_int)table->rows;
    const lapack_int n = (lapack_int)table->columns;
    double reflectors[IC_MAX_TERMS + 1];
    double work[WORK_SIZE];
    IC_TRY(ic_require_finite(context, table->values, table->rows * table->columns));
    IC_TRY(IC_LAPACK(context, dgeqr2, LAPACK_COL_MAJOR, m, n, table->values, m, reflectors, work));
    LAPACKE_dlaset_work(LAPACK_COL_MAJOR, 'L', m - 1, n, 0, 0, table->values + 1, m);
    table->filled = table->columns;
    return ic_poll(context);
}

static infocap_status weigh(infocap_context *context, ic_matrix design, const double *response,
                            const double *weights, weighted_table *table) {
    for (int64_t r = 0; r < design.rows; r++) {
        if (table->filled == table->rows)
            IC_TRY(condense(context, table));
        const double scale = weights ? sqrt(weights[r]) : 1;
        const double *row = design.values + r * design.row_stride;
        double *to = table->values + table->filled++;
        for (int64_t c = 0; c < design.columns; c++)
            to[c * table->rows] = scale * row[c * design.column_stride];
        to[design.columns * table->rows] = scale * response[r];
    }
    return ic_require_finite(context, table->values, table->rows * table->columns);
}

static int64_t rank_of(const double *triangle, int64_t rows, int64_t columns) {
    int64_t rank = 0;
    while (rank < ic_min(rows, columns) &&
           fabs(triangle[rank * rows + rank]) > RANK_TOLERANCE * fabs(triangle[0]))
        rank++;
    return rank;
}

static infocap_status condition_of(infocap_context *context, const double *triangle,
                                   lapack_int rows, lapack_int size, double *condition) {
    double copy[IC_MAX_TERMS * IC_MAX_TERMS] = {0};
    double singular[IC_MAX_TERMS];
    double work[WORK_SIZE];
    LAPACKE_dlacpy_work(LAPACK_COL_MAJOR, 'U', size, size, triangle, rows, copy, size);
    IC_TRY(IC_LAPACK(context, dgesvd, LAPACK_COL_MAJOR, 'N', 'N', size, size, copy, size, singular,
                     NULL, 1, NULL, 1, work, WORK_SIZE));
    *condition = singular[0] / singular[size - 1];
    return INFOCAP_OK;
}

/* `inverse` is that of the triangle, and `rotated` is Q' times the response. */
static void solve(const double *inverse, const double *rotated, const lapack_int *pivots,
                  int64_t rows, ic_solution *solution) {
    for (int64_t r = 0; r < solution->terms; r++) {
        const int64_t term = pivots[r] - 1;
        solution->coefficients[term] = 0;
        for (int64_t c = 0; c < solution->terms; c++) {
            solution->root[term][c] = c < r ? 0 : inverse[c * rows + r];
            solution->coefficients[term] += solution->root[term][c] * rotated[c];
        }
    }
    solution->rss = 0;
    for (int64_t r = solution->terms; r < rows; r++)
        solution->rss += rotated[r] * rotated[r];
}

infocap_status ic_least_squares(infocap_context *context, ic_matrix design, const double *response,
                                const double *weights, ic_solution *solution) {
    *solution = (ic_solution){.terms = design.columns, .rss = NAN, .condition = NAN};
    for (int64_t term = 0; term < IC_MAX_TERMS; term++)
        solution->coefficients[term] = solution->root[term][0] = NAN;
    if (design.rows == 0)
        return INFOCAP_OK;
    IC_SCRATCH(context, scratch);
    const int64_t rows = ic_min(design.rows, MOST_ROWS_AT_ONCE);
    double *table = IC_TRY_RAW(context, scratch, double, (design.columns + 1) * rows);
    IC_TRY(weigh(context, design, response, weights,
                 &(weighted_table){table, rows, design.columns + 1, 0}));

    const lapack_int m = (lapack_int)rows;
    const lapack_int n = (lapack_int)design.columns;
    lapack_int pivots[IC_MAX_TERMS] = {0};
    double reflectors[IC_MAX_TERMS];
    double work[WORK_SIZE];
    IC_TRY(IC_LAPACK(context, dgeqp3, LAPACK_COL_MAJOR, m, n, table, m, pivots, reflectors, work,
                     WORK_SIZE));
    solution->rank = rank_of(table, m, n);
    if (solution->rank < n)
        return INFOCAP_OK;
    double *rotated = table + design.columns * rows;
    IC_TRY(IC_LAPACK(context, dormqr, LAPACK_COL_MAJOR, 'L', 'T', m, 1, n, table, m, reflectors,
                     rotated, m, work, WORK_SIZE));
    IC_TRY(condition_of(context, table, m, n, &solution->condition));
    IC_TRY(IC_LAPACK(context, dtrtri, LAPACK_COL_MAJOR, 'U', 'N', n, table, m));
    solve(table, rotated, pivots, m, solution);
    return ic_require_finite(context, &solution->rss, 1);
}

double ic_solution_value(const ic_solution *solution, const double *factors) {
    double sum = 0;
    for (int64_t term = 0; term < solution->terms; term++)
        sum += solution->coefficients[term] * factors[term];
    return sum;
}

double ic_solution_covariance(const ic_solution *solution, const double *a, const double *b) {
    double sum = 0;
    for (int64_t c = 0; c < solution->terms; c++) {
        double along_a = 0;
        double along_b = 0;
        for (int64_t term = 0; term < solution->terms; term++) {
            along_a += a[term] * solution->root[term][c];
            along_b += b[term] * solution->root[term][c];
        }
        sum += along_a * along_b;
    }
    return sum;
}
