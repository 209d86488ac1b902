/* Tables that are already in memory, such as data frames, by the rules of plain files. */
#include "io/takes/column_roles.h"
#include "io/takes/table_values.h"
#include "io/text/columns_as_text.h"

static infocap_status copy_cells(const ic_table *table, const ic_layout *layout,
                                 const infocap_sequence *cells, ic_body *body) {
    IC_TRY(ic_body_new(table, layout, cells->frames, body));
    double *next = body->take->values;
    IC_FOR (table->context, t, cells->frames, cells->channels)
        for (int64_t c = 0; c < cells->channels; c++) {
            const double value = cells->values[t * cells->channels + c];
            if (layout->columns[c].role == IC_COLUMN_CHANNEL)
                *next++ = value;
            else if (body->beside[c])
                body->beside[c][t] = value;
        }
    return ic_notices_append(table->context, &body->take->memory, &body->take->notices,
                             &cells->notices);
}

static infocap_status read_numbers(infocap_context *context, const infocap_reader *reader,
                                   const infocap_sequence *cells, const int32_t *skipped,
                                   const bool *clocks, infocap_sequence **out) {
    IC_SCRATCH(context, scratch);
    const ic_file file = {.path = ic_spelling(context, "TABLE", "the table")};
    ic_table table = {.context = context,
                      .arena = scratch,
                      .reader = reader,
                      .file = &file,
                      .header = {cells->names, cells->channels, 1}};
    ic_layout layout = {0};
    IC_TRY(ic_describe_numbers(&table, cells, skipped, clocks, &layout));
    IC_BODY(body);
    IC_TRY(copy_cells(&table, &layout, cells, &body));
    const int64_t time = ic_column_of(&layout, IC_COLUMN_TIME);
    body.has_clock_times = clocks && time >= 0 && clocks[time];
    IC_TRY(ic_body_finish(&table, &layout, &body, out));
    return ic_notice_columns(&table, &layout, *out);
}

static infocap_status finish(infocap_context *context, const infocap_reader *reader,
                             infocap_sequence **take, infocap_sequence **out) {
    (*take)->source = ic_spelling(context, "TABLE", "the table"); /* for messages only */
    IC_TRY(ic_finish_take(context, reader, *take));
    (*take)->source = NULL;
    *out = IC_TAKE(*take);
    return INFOCAP_OK;
}

infocap_status infocap_sequence_from_table(infocap_context *context, const infocap_reader *reader,
                                           const double *values, int64_t rows, int64_t columns,
                                           int64_t row_stride, int64_t column_stride,
                                           const char *const *headings, const int32_t *skipped,
                                           infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, headings);
    reader = ic_reader_or_default(reader);
    IC_OWNED infocap_sequence *cells = NULL;
    IC_TRY(infocap_sequence_new(context, values, rows, columns, row_stride, column_stride, 0,
                                headings, &cells));
    IC_OWNED infocap_sequence *take = NULL;
    IC_TRY(read_numbers(context, reader, cells, skipped, NULL, &take));
    return finish(context, reader, &take, out);
}

/* Whether a column of text may hold values that only the reader of files can make out. */
static infocap_status find_values(infocap_context *context, const ic_table_column *column,
                                  int64_t rows, bool *found) {
    IC_FOR (context, r, column->texts ? rows : 0, 16) {
        const char *digits = column->texts[r] + strspn(column->texts[r], "([<-+., ");
        *found = *digits >= '0' && *digits <= '9' && (!column->rank || strpbrk(digits, ".,:"));
        if (*found)
            return INFOCAP_OK;
    }
    return INFOCAP_OK;
}

/* Such as the start of the session, in every row. */
static bool is_one_moment(const ic_table_column *column, int64_t rows) {
    double seconds = 0;
    return column->first_text == 0 && rows > 1 && ic_parse_clock(column->texts[0], &seconds) &&
           strcmp(column->texts[0], column->texts[rows - 1]) == 0;
}

/* Gives the column its seconds as numbers, if every cell is a clock time. */
static infocap_status read_clock(infocap_context *context, ic_arena *arena, ic_table_column *column,
                                 int64_t rows, bool *is_clock) {
    double *seconds = IC_TRY_RAW(context, arena, double, rows);
    IC_FOR (context, r, rows, 64)
        if (!ic_parse_clock(column->texts[r], &seconds[r]))
            return INFOCAP_OK;
    column->numbers = seconds;
    *is_clock = true;
    return INFOCAP_OK;
}

/* Numbers, clock times and plain labels need not become text, which is ten times slower. */
static infocap_status read_columns(infocap_context *context, const infocap_reader *reader,
                                   const infocap_table *table, infocap_sequence **out) {
    IC_SCRATCH(context, scratch);
    infocap_table shown = *table;
    IC_TRY(IC_DUPLICATE(context, scratch, shown.columns, table->columns, table->count));
    int32_t *skipped = IC_TRY_ARRAY(context, scratch, int32_t, table->count);
    bool *clocks = IC_TRY_ARRAY(context, scratch, bool, table->count);
    const char **names = IC_TRY_ARRAY(context, scratch, const char *, table->count);
    const char **labels = IC_TRY_RAW(context, scratch, const char *, table->rows);
    IC_FOR (context, r, table->rows, 1)
        labels[r] = "label";
    bool has_names = false;
    bool needs_text = false;
    for (int64_t c = 0; c < table->count; c++) {
        ic_table_column *column = &shown.columns[c];
        bool has_values = false;
        const bool is_moment = is_one_moment(column, table->rows);
        IC_TRY(find_values(context, column, is_moment ? 0 : table->rows, &has_values));
        skipped[c] = !has_values && (column->first_text >= 0 || column->rank);
        column->texts = is_moment || (skipped[c] && column->rank) ? labels : column->texts;
        if (has_values && column->first_text == 0)
            IC_TRY(read_clock(context, scratch, column, table->rows, &clocks[c]));
        needs_text |= has_values && column->first_text >= 0 && !clocks[c];
        names[c] = column->name;
        has_names |= *column->name != '\0';
    }
    if (needs_text || (!has_names && table->rows > 0)) {
        ic_file file;
        IC_TRY(ic_columns_as_text(context, scratch, &shown, "NaN", &file));
        return ic_read_plain(context, reader, &file, out);
    }
    IC_OWNED infocap_sequence *cells = NULL;
    IC_TRY(ic_sequence_new(context, table->rows, table->count, &cells));
    cells->names = names;
    IC_FOR (context, r, table->rows, table->count)
        for (int64_t c = 0; c < table->count; c++)
            cells->values[r * table->count + c] = skipped[c] ? NAN : shown.columns[c].numbers[r];
    return read_numbers(context, reader, cells, skipped, clocks, out);
}

infocap_status infocap_sequence_from_columns(infocap_context *context, const infocap_reader *reader,
                                             const infocap_table *table, infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    reader = ic_reader_or_default(reader);
    IC_TRY(ic_check_columns(context, reader, table));
    IC_OWNED infocap_sequence *take = NULL;
    IC_TRY(read_columns(context, reader, table, &take));
    return finish(context, reader, &take, out);
}
