/* Tables of named columns from text: from a file, from the caller, or from a report. */
#include "io/text/heading_meaning.h"
#include "table/table.h"

#include <infocap/report.h>

static void set_cell(ic_table_column *column, int64_t row, const char *text, char decimal_mark) {
    column->texts[row] = text;
    if (*text && ic_parse_cell(text, decimal_mark, &column->numbers[row]))
        return;
    column->numbers[row] = NAN;
    if (column->first_text < 0 && !ic_is_missing(text))
        column->first_text = row;
}

/* Labels come in runs, whose cells share one text. */
static void repeat_cell(const ic_table_column *column, int64_t row) {
    column->texts[row] = column->texts[row - 1];
    column->numbers[row] = column->numbers[row - 1];
}

infocap_status infocap_table_add_texts(infocap_context *context, infocap_table *table,
                                       const char *name, const char *const *names,
                                       int64_t name_count, const int32_t *codes, int64_t count,
                                       infocap_label_order order) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, table);
    IC_REQUIRE_POINTER(context, name);
    IC_REQUIRE_ARRAY(context, names, name_count);
    IC_REQUIRE_ARRAY(context, codes, count);
    IC_REQUIRE(context, (unsigned)order <= INFOCAP_LABELS_RANKED, "there is no order %d",
               (int)order);
    IC_REQUIRE_ROWS(context, table, name, count);
    IC_FOR (context, r, count, 1)
        IC_REQUIRE(context, codes[r] < name_count,
                   "the column \"%s\" has the code %d, but only %" PRId64 " names", name,
                   (int)codes[r], name_count);
    const char **texts = IC_OR_RETURN(ic_copy_texts(context, &table->memory, names, name_count));
    /* As in a file, where spaces around a cell are no part of it. */
    IC_FOR (context, i, name_count, 16) {
        const ic_span text = ic_trim_cell(ic_span_of(texts[i]));
        *(char *)text.end = '\0';
        texts[i] = text.start;
    }
    int32_t *rank = NULL;
    if (order != INFOCAP_LABELS_FOUND)
        IC_TRY(IC_DUPLICATE(context, &table->memory, rank, codes, count));
    ic_table_column *column = NULL;
    IC_TRY(ic_new_table_column(context, table, name, true, &column));
    column->rank = rank;
    column->is_ranked = order == INFOCAP_LABELS_RANKED;
    IC_FOR (context, r, count, 16) {
        if (r == 0 || codes[r] != codes[r - 1])
            set_cell(column, r, codes[r] < 0 ? "" : texts[codes[r]], '.');
        else
            repeat_cell(column, r);
    }
    return INFOCAP_OK;
}

static infocap_status copy_column(infocap_context *context, const infocap_report *node,
                                  infocap_table *table) {
    const bool is_text = infocap_report_kind_of(node) == INFOCAP_REPORT_TEXT;
    ic_table_column *column = NULL;
    IC_TRY(ic_new_table_column(context, table, infocap_report_name(node), is_text, &column));
    IC_FOR (context, r, table->rows, 64) {
        const char *text = infocap_report_text(node, r);
        column->numbers[r] = infocap_report_number(node, r);
        if (!text)
            continue;
        text = IC_OR_RETURN(ic_copy_text(context, &table->memory, text));
        set_cell(column, r, text, '.');
    }
    return INFOCAP_OK;
}

infocap_status infocap_table_from_report(infocap_context *context, const infocap_report *report,
                                         const char *path, infocap_table **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, path);
    const infocap_report *node = infocap_report_find(report, path);
    IC_REQUIRE(context, infocap_report_kind_of(node) == INFOCAP_REPORT_TABLE,
               "the report has no table called \"%s\"", path);
    IC_OWNED infocap_table *table = NULL;
    IC_TRY(infocap_table_new(context, infocap_report_rows(node), &table));
    for (int64_t c = 0; c < infocap_report_children(node); c++)
        IC_TRY(copy_column(context, infocap_report_child(node, c), table));
    *out = IC_TAKE(table);
    return INFOCAP_OK;
}

/* A cell without the apostrophe that keeps a spreadsheet from taking it for a formula. */
static const char *unguarded(const char *cell) {
    return cell + (*cell == '\'' && ic_is_formula(cell));
}

/* Rows of labels look like headings, so their contents cannot tell which row is the header. */
static infocap_status read_header(ic_table *text) {
    do {
        IC_TRY(ic_table_next(text));
    } while (text->row.count == 1);
    if (text->row.count == 0)
        return IC_FAIL(text->context, INFOCAP_ERROR_FORMAT, "%s has no row of two or more headings",
                       text->file->path);
    for (int64_t c = 0; c < text->row.count; c++)
        IC_TRY(ic_check_utf8(text->context, text->file, text->row.line, text->row.cells[c]));
    return ic_table_keep(text, &text->header);
}

static infocap_status next_row(ic_table *text) {
    while (text->lines.next < text->lines.end) {
        IC_TRY(ic_table_split(text));
        if (!ic_is_comment(text->row_start.next) && text->row.count > 0)
            return ic_table_check_width(text, text->header.count);
        if (text->row.count > 0 && text->written_cells == text->header.count)
            return IC_TABLE_FAIL(text, 0,
                                 "this may be a comment, or a label that starts with #: delete "
                                 "the row, or put the label in quotes");
    }
    text->row.count = 0;
    return INFOCAP_OK;
}

/* As though every line that is neither empty nor a comment were a row. */
static infocap_status most_rows(const ic_table *text, int64_t *rows) {
    ic_lines lines = text->lines;
    for (ic_span line; ic_next_line(&lines, &line);) {
        *rows += line.start < line.end && !ic_is_comment(line.start);
        if (lines.number % IC_FOR_BATCH == 0)
            IC_TRY(ic_poll(text->context));
    }
    if (*rows * text->header.count > ic_most_values(text))
        return IC_FAIL(text->context, INFOCAP_ERROR_LIMIT,
                       "%s has far more headings than its rows have cells", text->file->path);
    return INFOCAP_OK;
}

static infocap_status read_rows(ic_table *text, infocap_table *table) {
    /* Each cell's end takes the place of a delimiter or of a line's end. */
    char *pool = IC_TRY_RAW(text->context, &table->memory, char, text->file->size + 1);
    table->lines = IC_TRY_RAW(text->context, &table->memory, int64_t, table->rows);
    for (table->rows = 0;; table->rows++) {
        const int64_t r = table->rows;
        IC_TRY(next_row(text));
        if (text->row.count == 0)
            return INFOCAP_OK;
        table->lines[r] = text->row.line;
        for (int64_t c = 0; c < text->row.count; c++) {
            const char *cell = unguarded(text->row.cells[c]);
            if (r > 0 && strcmp(cell, table->columns[c].texts[r - 1]) == 0) {
                repeat_cell(&table->columns[c], r);
                continue;
            }
            const size_t size = strlen(cell) + 1;
            set_cell(&table->columns[c], r, memcpy(pool, cell, size), text->decimal_mark);
            pool += size;
            if (isnan(table->columns[c].numbers[r]))
                IC_TRY(ic_check_utf8(text->context, text->file, text->row.line, cell));
        }
    }
}

infocap_status infocap_table_read(infocap_context *context, const infocap_reader *reader,
                                  const char *path, infocap_table **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, path);
    IC_SCRATCH(context, scratch);
    ic_file file;
    IC_TRY(ic_load_text(context, scratch, ic_reader_or_default(reader), path, &file));
    ic_table text;
    IC_TRY(ic_table_open(context, scratch, reader, &file, &text));
    IC_TRY(read_header(&text));
    IC_TRY(ic_table_find_decimal_mark(&text, text.lines));
    int64_t rows = 0;
    IC_TRY(most_rows(&text, &rows));
    IC_OWNED infocap_table *table = NULL;
    IC_TRY(infocap_table_new(context, rows, &table));
    table->source = IC_OR_RETURN(ic_copy_text(context, &table->memory, path));
    for (int64_t c = 0; c < text.header.count; c++) {
        ic_table_column *column = NULL;
        IC_TRY(ic_new_table_column(context, table, unguarded(text.header.cells[c]), true, &column));
    }
    IC_TRY(read_rows(&text, table));
    *out = IC_TAKE(table);
    return INFOCAP_OK;
}
