#include "linalg/columns.h"

#include "linalg/kernels/moments.h"

enum {
    BATCH_ROWS = 64,
    PANEL_COLUMNS = 8,
    ROWS_AHEAD = 48
};

infocap_status ic_column_moments(infocap_context *context, ic_matrix a, double scale,
                                 double *restrict means, double *restrict deviations) {
    /* Summing differences from the first row keeps a large offset out of the rounding. */
    const double *first = a.values;
    for (int64_t c = 0; c < a.columns; c++)
        means[c] = deviations[c] = 0;
    const ic_moments_kernel *kernel = IC_KERNEL(context, ic_moments);
    IC_FOR (context, i, ic_ceil_div(a.rows, BATCH_ROWS), BATCH_ROWS * a.columns)
        kernel->add(ic_some_rows(a, i * BATCH_ROWS, BATCH_ROWS), scale, first, means, deviations);
    for (int64_t c = 0; c < a.columns; c++) {
        const double mean = means[c] / (double)a.rows;
        deviations[c] = sqrt(fmax(deviations[c] / (double)a.rows - mean * mean, 0));
        means[c] = first[c] * scale + mean;
    }
    return INFOCAP_OK;
}

infocap_status ic_standardize_columns(infocap_context *context, ic_matrix a, double scale,
                                      const double *means, const double *deviations,
                                      const int64_t *listed, int64_t count, double *to) {
    IC_SCRATCH(context, scratch);
    double *factors = IC_TRY_RAW(context, scratch, double, count);
    for (int64_t c = 0; c < count; c++)
        factors[c] = 1 / deviations[listed[c]];
    const ic_moments_kernel *kernel = IC_KERNEL(context, ic_moments);
    IC_FOR (context, i, ic_ceil_div(a.rows, BATCH_ROWS), BATCH_ROWS * count) {
        const ic_matrix rows = ic_some_rows(a, i * BATCH_ROWS, BATCH_ROWS);
        /* Neighbouring columns go together, as they fill vectors. */
        for (int64_t c = 0, end = 1; c < count; c = end++) {
            while (end < count && listed[end] == listed[end - 1] + 1)
                end++;
            kernel->standardize(ic_part(rows, 0, rows.rows, listed[c], end - c), scale,
                                means + listed[c], factors + c, to + i * BATCH_ROWS * count + c,
                                count);
        }
    }
    return INFOCAP_OK;
}

infocap_status ic_column_reader_new(infocap_context *context, ic_arena *arena, ic_matrix a,
                                    const int64_t *rows, int64_t count, ic_column_reader *reader) {
    const int64_t width = ic_min(PANEL_COLUMNS, a.columns);
    *reader =
        (ic_column_reader){a, rows, count, IC_TRY_RAW(context, arena, double, (width * count))};
    return INFOCAP_OK;
}

static const double *listed_row(const ic_column_reader *reader, int64_t index) {
    return ic_row(reader->a, reader->rows ? reader->rows[index] : index);
}

static void fill_panel(const ic_column_reader *reader, int64_t first) {
    const int64_t width = ic_min(PANEL_COLUMNS, reader->a.columns - first);
    const int64_t count = reader->count;
    for (int64_t i = 0; i < count; i++) {
        const double *ahead = listed_row(reader, ic_min(i + ROWS_AHEAD, count - 1)) + first;
        __builtin_prefetch(ahead);
        __builtin_prefetch(ahead + width - 1);
        const double *row = listed_row(reader, i) + first;
        for (int64_t c = 0; c < width; c++)
            reader->panel[c * count + i] = row[c];
    }
}

const double *ic_read_column(const ic_column_reader *reader, int64_t column) {
    if (column % PANEL_COLUMNS == 0)
        fill_panel(reader, column);
    return reader->panel + column % PANEL_COLUMNS * reader->count;
}
