/* Tables of named columns from text: from a file, from the caller, or from a report. */
#include "core/parallel.h"
#include "io/text/chunks.h"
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

typedef struct {
    const ic_table *text;
    infocap_table *table;
    ic_chunks chunks;
    char *pool; /* as long as the file: a cell's end takes the place of a delimiter or line's end */
    int64_t *rows;          /* of each chunk */
    ic_table_column *parts; /* for each chunk, its part of each column */
} reading;

static infocap_status read_row(const ic_table *text, ic_table_column *parts, int64_t r,
                               char **pool) {
    for (int64_t c = 0; c < text->header.count; c++) {
        const char *cell = unguarded(ic_cell(&text->row, c));
        if (r > 0 && strcmp(cell, parts[c].texts[r - 1]) == 0) {
            repeat_cell(&parts[c], r);
            continue;
        }
        const size_t size = strlen(cell) + 1;
        set_cell(&parts[c], r, *cell ? memcpy(*pool, cell, size) : "", text->decimal_mark);
        *pool += *cell ? size : 0;
        if (isnan(parts[c].numbers[r]))
            IC_TRY(ic_check_utf8(text->context, text->file, text->row.line, cell));
    }
    return INFOCAP_OK;
}

static infocap_status read_chunk(infocap_context *context, int64_t index, void *shared) {
    const reading *job = shared;
    const ic_chunk *chunk = &job->chunks.items[index];
    const infocap_table *table = job->table;
    ic_table_column *parts = job->parts + index * table->count;
    for (int64_t c = 0; c < table->count; c++)
        parts[c] = (ic_table_column){.texts = table->columns[c].texts + chunk->first_row,
                                     .numbers = table->columns[c].numbers + chunk->first_row,
                                     .first_text = -1};
    IC_SCRATCH(context, scratch);
    ic_table text = ic_table_fork(job->text, context, scratch, chunk->lines);
    char *pool = job->pool + (chunk->lines.next - text.file->bytes);
    for (int64_t r = 0;; r++) {
        IC_TRY(next_row(&text));
        if (text.row.count == 0) {
            job->rows[index] = r;
            return INFOCAP_OK;
        }
        table->lines[chunk->first_row + r] = text.row.line;
        IC_TRY(read_row(&text, parts, r, &pool));
    }
}

/* Closes the room that comments and rows of empty cells did not use. */
static infocap_status join_chunks(infocap_context *context, const reading *job) {
    infocap_table *table = job->table;
    table->rows = 0;
    IC_FOR (context, i, job->chunks.count, IC_FOR_BATCH) {
        const size_t rows = (size_t)job->rows[i];
        memmove(table->lines + table->rows, table->lines + job->chunks.items[i].first_row,
                rows * sizeof *table->lines);
        for (int64_t c = 0; c < table->count; c++) {
            const ic_table_column *part = &job->parts[i * table->count + c];
            ic_table_column *column = &table->columns[c];
            memmove(column->texts + table->rows, part->texts, rows * sizeof *part->texts);
            memmove(column->numbers + table->rows, part->numbers, rows * sizeof *part->numbers);
            if (column->first_text < 0 && part->first_text >= 0)
                column->first_text = table->rows + part->first_text;
        }
        table->rows += job->rows[i];
    }
    return INFOCAP_OK;
}

static infocap_status read_rows(infocap_context *context, reading *job) {
    infocap_table *table = job->table;
    IC_SCRATCH(context, scratch);
    job->pool = IC_TRY_RAW(context, &table->memory, char, job->text->file->size + 1);
    table->lines = IC_TRY_RAW(context, &table->memory, int64_t, table->rows);
    job->rows = IC_TRY_RAW(context, scratch, int64_t, job->chunks.count);
    job->parts = IC_TRY_RAW(context, scratch, ic_table_column, (job->chunks.count * table->count));
    IC_STAGE(context, 0.1, 1);
    IC_TRY(ic_parallel_for(context, job->chunks.count, read_chunk, job));
    return join_chunks(context, job);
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
    reading job = {.text = &text};
    IC_TRY(ic_chunks_new(&text, scratch, false, &job.chunks));
    if (job.chunks.most_rows * text.header.count > ic_most_values(&text))
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                       "%s has far more headings than its rows have cells", file.path);
    IC_OWNED infocap_table *table = NULL;
    IC_TRY(infocap_table_new(context, job.chunks.most_rows, &table));
    table->source = IC_OR_RETURN(ic_copy_text(context, &table->memory, path));
    for (int64_t c = 0; c < text.header.count; c++) {
        ic_table_column *column = NULL;
        IC_TRY(ic_raw_table_column(context, table, unguarded(text.header.cells[c]), true, &column));
    }
    job.table = table;
    IC_TRY(read_rows(context, &job));
    *out = IC_TAKE(table);
    return INFOCAP_OK;
}
