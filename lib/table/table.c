#include "table/table.h"

#include "core/report.h"
#include "core/spelling.h"

enum {
    MOST_ROWS = 1 << 30
};

infocap_status infocap_table_new(infocap_context *context, int64_t rows, infocap_table **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE(context, rows >= 0 && rows <= MOST_ROWS,
               "a table has from 0 to %d rows, not %" PRId64, MOST_ROWS, rows);
    *out = IC_TRY_HANDLE(context, infocap_table);
    (*out)->rows = rows;
    return INFOCAP_OK;
}

void infocap_table_free(infocap_table *table) {
    ic_handle_free(table);
}

infocap_status ic_raw_table_column(infocap_context *context, infocap_table *table, const char *name,
                                   bool texts, ic_table_column **out) {
    ic_arena *memory = &table->memory;
    IC_TRY(IC_RESERVE(context, memory, table->columns, table->capacity, table->count + 1));
    const ic_table_column column = {
        .name = IC_OR_RETURN(ic_copy_text(context, memory, name)),
        .texts = texts ? IC_TRY_RAW(context, memory, const char *, table->rows) : NULL,
        .numbers = IC_TRY_RAW(context, memory, double, table->rows),
        .first_text = -1};
    *out = &table->columns[table->count++];
    **out = column;
    return INFOCAP_OK;
}

infocap_status ic_new_table_column(infocap_context *context, infocap_table *table, const char *name,
                                   bool texts, ic_table_column **out) {
    IC_TRY(ic_raw_table_column(context, table, name, texts, out));
    table->count--; /* so that a cancel leaves no column half filled */
    IC_TRY(ic_fill_values(context, (*out)->numbers, NAN, table->rows));
    IC_FOR (context, r, texts ? table->rows : 0, 1)
        (*out)->texts[r] = "";
    table->count++;
    return INFOCAP_OK;
}

infocap_status infocap_table_add_numbers(infocap_context *context, infocap_table *table,
                                         const char *name, const double *values, int64_t count) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, table);
    IC_REQUIRE_POINTER(context, name);
    IC_REQUIRE_ARRAY(context, values, count);
    IC_REQUIRE_ROWS(context, table, name, count);
    ic_table_column *column = NULL;
    IC_TRY(ic_new_table_column(context, table, name, false, &column));
    return ic_copy_values(context, column->numbers, values, count);
}

void ic_put_columns(infocap_report *parent, const char *name, const infocap_table *table) {
    infocap_report *columns = ic_put_table(parent, name, table->rows);
    for (int64_t c = 0; c < table->count; c++) {
        const ic_table_column *column = &table->columns[c];
        if (column->first_text < 0)
            IC_PUT_ARRAY(columns, column->name, column->numbers, table->rows);
        else
            IC_PUT_ARRAY(columns, column->name, column->texts, table->rows);
    }
}

infocap_status infocap_table_report(infocap_context *context, const infocap_table *table,
                                    infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, table);
    infocap_report *report = ic_report_start(context);
    ic_put_integer(report, "rows", table->rows);
    ic_put_columns(report, "columns", table);
    return ic_report_finish(report, out);
}

static const char *table_name(const infocap_table *table) {
    return table->source ? table->source : "the table";
}

ic_row_name ic_name_row(const infocap_context *context, const infocap_table *table, int64_t row) {
    ic_row_name name;
    if (table->places)
        ic_format(name.text, sizeof name.text, "%s", table->places[row]);
    else if (table->source)
        ic_format(name.text, sizeof name.text, "%s, line %" PRId64, table->source,
                  table->lines[row]);
    else
        ic_format(name.text, sizeof name.text, "%s of %s",
                  ic_count_row(row, ic_counts_from_zero(context)).text,
                  ic_spelling(context, "TABLE", "the table"));
    return name;
}

infocap_status ic_find_table_column(infocap_context *context, const infocap_table *table,
                                    const char *name, const ic_table_column **out) {
    char known[IC_MESSAGE_SIZE / 2] = "";
    *out = NULL;
    for (int64_t c = 0; c < table->count; c++) {
        const char *heading = table->columns[c].name;
        const size_t used = strlen(known);
        ic_format(known + used, sizeof known - used, "%s%s", used ? ", " : "", heading);
        if (strcmp(heading, name) != 0)
            continue;
        IC_REQUIRE(context, !*out, "%s has two columns called \"%s\"", table_name(table), name);
        *out = &table->columns[c];
    }
    IC_REQUIRE(context, *out, "%s has no column \"%s\"; it has %s", table_name(table), name,
               table->count ? known : "none");
    return INFOCAP_OK;
}

infocap_status ic_column_numbers(infocap_context *context, const infocap_table *table,
                                 const char *name, const double **numbers) {
    const ic_table_column *column = NULL;
    IC_TRY(ic_find_table_column(context, table, name, &column));
    if (column->first_text >= 0)
        return IC_FAIL(context, INFOCAP_ERROR_FORMAT, "%s: %s is \"%s\", which is not a number",
                       ic_name_row(context, table, column->first_text).text, name,
                       column->texts[column->first_text]);
    IC_FOR (context, r, table->rows, 1)
        if (isinf(column->numbers[r]))
            return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s: %s is infinite",
                           ic_name_row(context, table, r).text, name);
    *numbers = column->numbers;
    return INFOCAP_OK;
}
