/* Named columns, and their use as values or as labels. */
#ifndef IC_TABLE_COLUMNS_H
#define IC_TABLE_COLUMNS_H

#include "core/factor.h"

#include <infocap/table.h>

typedef struct {
    const char *name;
    const char **texts; /* per row, "" if missing; NULL if the column was given as numbers */
    double *numbers;    /* per row, NaN if missing or no number */
    int64_t first_text; /* the first row that is neither a number nor missing, or -1 */
    int32_t *rank;      /* per row, its label's place in the caller's order; or NULL */
    bool is_ranked;
} ic_table_column;

struct infocap_table {
    ic_arena memory;
    int64_t rows;
    ic_table_column *columns;
    int64_t count, capacity;
    const char *source;  /* the file, or NULL */
    int64_t *lines;      /* per row of a file */
    const char **places; /* per row, where it came from; or NULL */
};

#define IC_REQUIRE_ROWS(context, table, name, count)                                               \
    IC_REQUIRE(context, (count) == (table)->rows,                                                  \
               "the column \"%s\" has %" PRId64 " values for %" PRId64 " rows", name, count,       \
               (table)->rows)

/* Adds a column of NaN, and of "" too if it has `texts`. It moves when the next is added. */
infocap_status ic_new_table_column(infocap_context *context, infocap_table *table, const char *name,
                                   bool texts, ic_table_column **out);

/* The same with its cells unset, for a caller that sets them all or frees the table. */
infocap_status ic_raw_table_column(infocap_context *context, infocap_table *table, const char *name,
                                   bool texts, ic_table_column **out);

/* Adds all columns to a report, as a table. */
void ic_put_columns(infocap_report *parent, const char *name, const infocap_table *table);

/* Fails unless exactly one column has this heading. */
infocap_status ic_find_table_column(infocap_context *context, const infocap_table *table,
                                    const char *name, const ic_table_column **out);

/* "PATH, line N" or "row N of the table" in the caller's words and count, for messages. */
typedef struct {
    char text[400];
} ic_row_name;

ic_row_name ic_name_row(const infocap_context *context, const infocap_table *table, int64_t row);

/* A column's values. Text and infinite values are refused. */
infocap_status ic_column_numbers(infocap_context *context, const infocap_table *table,
                                 const char *name, const double **numbers);

/* The labels of a column, in their infocap_label_order. A missing label is refused. The result
 * does not point into the table. */
infocap_status ic_column_levels(infocap_context *context, ic_arena *arena,
                                const infocap_table *table, const char *name, ic_factor *levels);

/* Sets `are_codes` if the numbers would lose something of their texts, as of 007, or of 1.1 beside
 * 1.10. Texts that are no numbers are passed over. */
infocap_status ic_are_codes(infocap_context *context, const char *const *texts,
                            const double *numbers, int64_t count, bool *are_codes);

#endif
