/* Rows and cells. */
#include "io/text/table.h"

enum {
    MOST_CELLS = 4 * IC_MAX_CHANNELS
};

typedef struct {
    ic_table *table;
    ic_span rest; /* of the line */
    int64_t used; /* of the table's text, which has room for that rest */
} splitter;

ic_span ic_trim_cell(ic_span text) {
    for (;;) {
        const bool wide = text.end - text.start >= 2;
        if (text.start < text.end && (*text.start == ' ' || *text.start == '\t'))
            text.start++;
        else if (text.start < text.end && (text.end[-1] == ' ' || text.end[-1] == '\t'))
            text.end--;
        else if (wide && memcmp(text.start, "\u00A0", 2) == 0)
            text.start += 2;
        else if (wide && memcmp(text.end - 2, "\u00A0", 2) == 0)
            text.end -= 2;
        else
            return text;
    }
}

static infocap_status store_cell(splitter *split, ic_span cell) {
    ic_table *table = split->table;
    cell = ic_trim_cell(cell);
    const int64_t length = cell.end - cell.start;
    if (table->written_cells == MOST_CELLS)
        return IC_FAIL(table->context, INFOCAP_ERROR_LIMIT,
                       "%s, line %" PRId64 ": the row is past the limit of %d cells",
                       table->file->path, table->row.line, MOST_CELLS);
    memmove(table->text + split->used, cell.start, (size_t)length);
    table->text[split->used + length] = '\0';
    split->used += length + 1;
    table->written_cells++;
    if (length > 0)
        table->row.count = table->written_cells;
    return INFOCAP_OK;
}

static infocap_status unclosed(const ic_table *table) {
    return IC_TABLE_FAIL(table, table->written_cells, "the quote that opens here is not closed");
}

/* Goes on to the next line, after `begun` bytes of a cell. */
static infocap_status take_line(splitter *split, int64_t begun) {
    ic_table *table = split->table;
    if (table->lines.next - table->row_start.next > IC_MAX_LINE_BYTES ||
        !ic_next_line(&table->lines, &split->rest))
        return unclosed(table);
    return IC_RESERVE(table->context, table->arena, table->text, table->text_capacity,
                      split->used + begun + (split->rest.end - split->rest.start) + 1);
}

static bool ends_cell(const splitter *split, const char *at) {
    const char delimiter = split->table->delimiter;
    return at == split->rest.end || *at == delimiter || (delimiter == ' ' && *at == '\t');
}

static const char *past_padding(const splitter *split, const char *at) {
    while (!ends_cell(split, at) && (*at == ' ' || *at == '\t'))
        at++;
    return at;
}

/* Once a row has gone past a line break, a stray quote is an error. Else one that opened by mistake
 * would swallow the rows up to the next. */
static bool is_strict(const ic_table *table) {
    return table->lines.number > table->row.line;
}

static infocap_status split_plain(splitter *split) {
    const char *start = split->rest.start;
    const char *end = start;
    while (!ends_cell(split, end))
        end++;
    if (is_strict(split->table) && memchr(start, '"', (size_t)(end - start)))
        return unclosed(split->table);
    split->rest.start = end;
    return store_cell(split, (ic_span){start, end});
}

/* The cell may hold delimiters, doubled quotes and, except in a comment, line breaks. */
static infocap_status split_quoted(splitter *split) {
    ic_table *table = split->table;
    ic_span *rest = &split->rest;
    rest->start++;
    for (int64_t length = 0;;) {
        char *cell = table->text + split->used;
        if (rest->start == rest->end) {
            if (ic_is_comment(table->row_start.next))
                return INFOCAP_OK;
            cell[length++] = '\n';
            IC_TRY(take_line(split, length));
            continue;
        }
        const char next = *rest->start++;
        if (next == '"' && *rest->start == '"') {
            rest->start++;
        } else if (next == '"' && ends_cell(split, past_padding(split, rest->start))) {
            rest->start = past_padding(split, rest->start);
            return store_cell(split, (ic_span){cell, cell + length});
        } else if (next == '"' && is_strict(table)) {
            return unclosed(table);
        }
        cell[length++] = next;
    }
}

static infocap_status split_row(ic_table *table) {
    splitter split = {.table = table};
    IC_TRY(take_line(&split, 0));
    for (ic_span *rest = &split.rest;; rest->start++) {
        rest->start = past_padding(&split, rest->start);
        const bool blank_line = rest->start == rest->end && table->written_cells == 0;
        if (*rest->start == '"')
            IC_TRY(split_quoted(&split));
        else if (table->delimiter == ' ' ? !ends_cell(&split, rest->start) : !blank_line)
            IC_TRY(split_plain(&split));
        if (rest->start == rest->end)
            return INFOCAP_OK;
    }
}

infocap_status ic_table_split(ic_table *table) {
    table->row_start = table->lines;
    table->row.line = table->lines.number + 1;
    table->row.count = table->written_cells = 0;
    if (table->lines.next >= table->lines.end)
        return INFOCAP_OK;
    IC_TRY(ic_poll(table->context));
    IC_TRY(split_row(table));
    IC_TRY(IC_RESERVE(table->context, table->arena, table->row.cells, table->cell_capacity,
                      table->row.count));
    const char *cell = table->text;
    for (int64_t c = 0; c < table->row.count; c++, cell += strlen(cell) + 1)
        table->row.cells[c] = cell;
    return INFOCAP_OK;
}

infocap_status ic_table_next(ic_table *table) {
    do {
        IC_TRY(ic_table_split(table));
        if (ic_is_comment(table->row_start.next))
            table->row.count = 0;
    } while (table->row.count == 0 && table->lines.next < table->lines.end);
    return INFOCAP_OK;
}

infocap_status ic_table_open(infocap_context *context, ic_arena *arena,
                             const infocap_reader *reader, const ic_file *file, ic_table *table) {
    reader = ic_reader_or_default(reader);
    *table = (ic_table){.context = context,
                        .arena = arena,
                        .reader = reader,
                        .file = file,
                        .lines = ic_lines_of(file),
                        .delimiter = ',',
                        .decimal_mark = (char)(file->rows ? '.' : reader->decimal_mark)};
    return file->rows ? INFOCAP_OK : ic_table_find_delimiter(table);
}

ic_table ic_table_fork(const ic_table *table, infocap_context *context, ic_arena *arena,
                       ic_lines lines) {
    ic_table fork = *table;
    fork.context = context;
    fork.arena = arena;
    fork.lines = lines;
    fork.row = (ic_table_row){0};
    fork.text = NULL;
    fork.text_capacity = fork.cell_capacity = 0;
    return fork;
}

infocap_status ic_table_keep(ic_table *table, ic_table_row *kept) {
    *kept = table->row;
    kept->cells = IC_OR_RETURN(
        ic_copy_texts(table->context, table->arena, table->row.cells, table->row.count));
    return INFOCAP_OK;
}

infocap_status ic_table_number(ic_table *table, int64_t column, double *value) {
    IC_TRY(ic_table_find_decimal_mark(table, table->row_start));
    const char *cell = ic_cell(&table->row, column);
    if (*cell && ic_parse_cell(cell, table->decimal_mark, value))
        return INFOCAP_OK;
    *value = NAN;
    if (ic_is_missing(cell))
        return INFOCAP_OK;
    IC_TRY(ic_check_utf8(table->context, table->file, table->row.line, cell));
    if (ic_parse_any_cell(cell, value))
        return IC_TABLE_FAIL(table, column, "\"%s\" does not fit the table's decimal %s", cell,
                             table->decimal_mark == '.' ? "point" : "comma");
    char shown[64];
    ic_format(shown, sizeof shown, "%s", cell);
    return IC_TABLE_FAIL(table, column, "\"%s\" is not a number", shown);
}

infocap_status ic_table_check_width(const ic_table *table, int64_t columns) {
    if (table->row.count <= columns)
        return INFOCAP_OK;
    return IC_TABLE_FAIL(table, -1,
                         "the row has %" PRId64 " cells, but the table has %" PRId64 " columns%s",
                         table->row.count, columns,
                         table->delimiter == ',' ? "; a number with a comma needs quotes" : "");
}

void ic_table_locate(const ic_table *table, int64_t column) {
    const char *name = ic_cell(&table->header, column);
    char place[IC_LABEL_SIZE] = "";
    if (column >= 0)
        ic_format(place, sizeof place, ", column %" PRId64 "%s%s%s", column + 1, *name ? " (" : "",
                  name, *name ? ")" : "");
    ic_prefix_message(table->context, "%s, %s%s: ", table->file->path,
                      IC_LINE(table->file, table->row.line), place);
}
