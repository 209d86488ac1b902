/* Finds the header of a plain table among its title rows. The columns that hold numbers further
 * down tell them apart: the header is the last row of text in those columns before the numbers. */
#include "io/text/heading_meaning.h"

enum {
    ENOUGH_NUMERIC_ROWS = 40,
    SURELY_NUMBERED_COLUMNS = 6 /* no row of data counts this far by chance */
};

typedef struct {
    ic_table_row row;
    ic_lines before, after;
    bool comment;
    const char *types; /* per cell: 'n' a number, 'd' a damaged one, 't' text, '-' missing */
} sample_row;

typedef struct {
    sample_row *rows;
    int64_t count, capacity;
    int64_t width;  /* of the data */
    int64_t *votes; /* per column; positive if it holds numbers */
    int64_t numeric_columns;
} sample;

typedef struct {
    int64_t numbers, damaged, texts; /* in the numeric columns */
    int64_t filled;
} tally;

/* A damaged number, such as (1.5), 12 mm or #DIV/0!, must not pass for a heading. */
static bool is_damaged_number(const char *cell) {
    if (*cell == '#')
        return !ic_is_comment(cell);
    const char *digits = cell + strspn(cell, "(<>~$+-= ");
    const size_t length = strspn(digits, "0123456789.,");
    return length > 0 && strchr(" )-%", digits[length]) && strcspn(digits, "0123456789") < length;
}

static char type_of(const char *cell) {
    double value = 0;
    if (ic_parse_any_cell(cell, &value))
        return 'n';
    if (ic_is_missing(cell))
        return '-';
    return is_damaged_number(cell) ? 'd' : 't';
}

static infocap_status add_row(ic_table *scan, sample *top) {
    IC_TRY(IC_RESERVE(scan->context, scan->arena, top->rows, top->capacity, top->count + 1));
    sample_row *added = &top->rows[top->count++];
    IC_TRY(ic_table_keep(scan, &added->row));
    char *types = IC_TRY_ARRAY(scan->context, scan->arena, char, added->row.count + 1);
    added->before = scan->row_start;
    added->after = scan->lines;
    added->comment = ic_is_comment(added->before.next);
    added->types = types;
    const char **cells = added->row.cells;
    if (added->comment && cells[0][1] != '\0') { /* NumPy writes its header as a comment */
        cells[0] += strspn(cells[0], "# ");
    } else if (added->comment && scan->delimiter == ' ') {
        added->row.cells = ++cells;
        added->row.count--;
    }
    for (int64_t c = 0; c < added->row.count; c++)
        types[c] = type_of(cells[c]);
    return INFOCAP_OK;
}

static infocap_status take_sample(ic_table *scan, sample *top) {
    int64_t run = 0; /* of rows that have numbers */
    while (run < ENOUGH_NUMERIC_ROWS && top->count < IC_MOST_SAMPLE_ROWS &&
           scan->lines.next < scan->lines.end) {
        IC_TRY(ic_table_split(scan));
        if (scan->row.count == 0)
            continue;
        IC_TRY(add_row(scan, top));
        const sample_row *last = &top->rows[top->count - 1];
        run = strchr(last->types, 'n') && !last->comment ? run + 1 : 0;
    }
    return INFOCAP_OK;
}

/* The later half of the rows with numbers stands for the data. */
static infocap_status find_numeric_columns(ic_table *scan, sample *top) {
    int64_t widest = 0;
    int64_t voters = 0;
    for (int64_t r = 0; r < top->count; r++) {
        widest = ic_max(widest, top->rows[r].row.count);
        voters += !top->rows[r].comment && strchr(top->rows[r].types, 'n');
    }
    top->votes = IC_TRY_ARRAY(scan->context, scan->arena, int64_t, widest);
    voters = ic_ceil_div(voters, 2);
    for (int64_t r = top->count - 1; voters > 0; r--) {
        const sample_row *row = &top->rows[r];
        if (row->comment || !strchr(row->types, 'n'))
            continue;
        voters--;
        top->width = ic_max(top->width, row->row.count);
        for (int64_t c = 0; c < row->row.count; c++)
            top->votes[c] += 2 * (row->types[c] == 'n') - (row->types[c] == 't');
    }
    for (int64_t c = 0; c < widest; c++)
        top->numeric_columns += top->votes[c] > 0;
    return INFOCAP_OK;
}

static tally tally_row(const sample *top, const sample_row *row) {
    tally sum = {0};
    for (int64_t c = 0; c < row->row.count; c++) {
        sum.numbers += top->votes[c] > 0 && row->types[c] == 'n';
        sum.damaged += top->votes[c] > 0 && row->types[c] == 'd';
        sum.texts += top->votes[c] > 0 && row->types[c] == 't';
        sum.filled += *row->row.cells[c] != '\0';
    }
    return sum;
}

static bool is_count(const char *cell, int64_t count) {
    char text[24];
    ic_format(text, sizeof text, "%" PRId64, count);
    return strcmp(cell, text) == 0;
}

/* Whether the headings are the columns' numbers, as in "time,1,2" or pandas's ",0,1" and "0,1". */
static bool numbers_its_columns(const sample *top, int64_t r) {
    const ic_table_row *row = &top->rows[r].row;
    const int64_t labels = top->rows[r].types[0] != 'n';
    const int64_t first = labels && is_count(ic_cell(row, 1), 1);
    if (row->count < top->width || row->count < 2 + labels || r + 1 == top->count)
        return false;
    for (int64_t c = labels; c < row->count; c++)
        if (!is_count(row->cells[c], first + c - labels))
            return false;
    if (labels)
        return top->votes[0] > 0;
    const ic_table_row *next = &top->rows[r + 1].row;
    int64_t decimals = 0;
    for (int64_t c = 0; c < next->count; c++)
        decimals += strpbrk(next->cells[c], ".,") != NULL;
    return decimals == next->count || (decimals > 0 && row->count >= SURELY_NUMBERED_COLUMNS);
}

/* Names such as "1 X" look damaged, so the first full row of text has the benefit of the doubt. */
static bool is_heading_row(const sample *top, int64_t r, bool is_first) {
    const sample_row *row = &top->rows[r];
    const tally sum = tally_row(top, row);
    if (row->comment && row->row.count != top->width)
        return false;
    return sum.texts + (is_first ? sum.damaged : 0) > sum.numbers + (is_first ? 0 : sum.damaged) &&
           2 * sum.filled >= top->width &&
           (sum.filled > 1 || top->width == 1 || row->types[0] == '-');
}

static bool is_unit_row(const ic_table_row *row) {
    static const char *const units[] = {
        "",        "-",       "s",      "sec",  "seconds", "ms",   "us",     "\u00B5s", "ns",
        "m",       "cm",      "mm",     "px",   "deg",     "rad",  "\u00B0", "m/s",     "n",
        "degrees", "radians", "pixels", "%",    "g",       "v",    "mv",     "uv",      "hz",
        "#",       "m/s2",    "m/s^2",  "mm/s", "deg/s",   "rad/s"};
    int64_t known = 0;
    for (int64_t c = 0; c < row->count; c++) {
        bool found = row->cells[c][0] == '[' || row->cells[c][0] == '(' ||
                     ic_declared_unit(row->cells[c]) ||
                     ic_seconds_in(ic_span_of(row->cells[c])) > 0;
        for (int64_t i = 0; !found && i < IC_COUNT(units); i++)
            found = ic_cell_is(row, c, units[i]);
        known += found;
    }
    return 3 * known > 2 * row->count;
}

/* Dashes under the header say "no unit", unless the data too has dashes, for gaps. */
static bool has_unit_row(const sample *top, int64_t header) {
    if (header + 2 >= top->count)
        return false;
    const sample_row *under = &top->rows[header + 1];
    if (strpbrk(under->types, "nd") || !is_unit_row(&under->row))
        return false;
    if (strchr(under->types, 't'))
        return true;
    for (int64_t r = header + 2; r < top->count; r++)
        for (int64_t c = 0; c < top->rows[r].row.count; c++)
            if (ic_cell_is(&top->rows[r].row, c, "-"))
                return false;
    return true;
}

/* The header's position in the sample, or -1. */
static int64_t choose_header(const sample *top) {
    int64_t header = -1;
    bool is_first = true;
    for (int64_t r = 0; r < top->count; r++) {
        const sample_row *row = &top->rows[r];
        const tally sum = tally_row(top, row);
        if (is_first && numbers_its_columns(top, r))
            return r;
        if (!row->comment && sum.texts == 0 && sum.numbers > 0 &&
            2 * (sum.numbers + sum.damaged) > top->numeric_columns)
            break;
        if (!is_heading_row(top, r, is_first) ||
            (!is_first && (row->comment || sum.numbers > 0) && !top->rows[header].comment))
            continue;
        if (header < 0 || r != header + 1 || !has_unit_row(top, header))
            header = r;
        is_first &= sum.filled < top->width;
    }
    return header;
}

/* With no numbers to go by, the header is the first of the widest rows. */
static int64_t first_widest(const sample *top) {
    int64_t best = -1;
    for (int64_t r = 0; r < top->count; r++)
        if (!top->rows[r].comment &&
            (best < 0 || top->rows[r].row.count > top->rows[best].row.count))
            best = r;
    return best;
}

/* R's write.table gives its row numbers no heading. */
static bool lacks_first_heading(const sample *top, int64_t header) {
    for (int64_t r = header + 1; r < top->count; r++)
        if (top->rows[r].row.count != top->rows[header].row.count + 1 ||
            !is_count(top->rows[r].row.cells[0], r - header))
            return false;
    return header + 1 < top->count;
}

static infocap_status copy_row(ic_table *table, const ic_table_row *from, bool shift,
                               ic_table_row *to) {
    *to = (ic_table_row){NULL, from->count + shift, from->line};
    to->cells = IC_TRY_ARRAY(table->context, table->arena, const char *, to->count);
    const char **cells =
        IC_OR_RETURN(ic_copy_texts(table->context, table->arena, from->cells, from->count));
    for (int64_t c = 0; c < to->count; c++)
        to->cells[c] = c < shift ? "" : cells[c - shift];
    return INFOCAP_OK;
}

static infocap_status skip_titles(ic_table *table, const sample *top) {
    int64_t r = 0;
    while (top->rows[r].comment || (r + 1 < top->count && top->rows[r].types[0] == 't' &&
                                    top->votes[0] > 0 && top->rows[r].row.count < top->width))
        if (++r == top->count)
            return INFOCAP_OK;
    const sample_row *first = &top->rows[r];
    table->lines = first->before;
    if (r > 0 && !top->rows[r - 1].comment && table->delimiter == ',' && top->width == 2 &&
        !memchr(first->before.next, '.', (size_t)(first->after.next - first->before.next)))
        return IC_FAIL_AT(table->context, table->file, first->row.line,
                          "this may be two columns under a title, or one with decimal commas: give "
                          "each column a heading, or name the decimal mark ({decimal=comma})");
    return INFOCAP_OK;
}

infocap_status ic_table_find_header(ic_table *table) {
    IC_SCRATCH(table->context, scratch);
    ic_table scan = ic_table_fork(table, table->context, scratch, table->lines);
    sample top = {0};
    IC_TRY(take_sample(&scan, &top));
    if (top.count == 0)
        return INFOCAP_OK;
    IC_TRY(find_numeric_columns(&scan, &top));
    int64_t header = top.rows[0].row.line == 1 ? 0 : -1; /* columns come with their headings */
    if (!table->file->rows)
        header = top.numeric_columns > 0 ? choose_header(&top) : first_widest(&top);
    if (header < 0)
        return skip_titles(table, &top);
    const bool shift = lacks_first_heading(&top, header);
    IC_TRY(copy_row(table, &top.rows[header].row, shift, &table->header));
    for (int64_t c = 0; c < table->header.count; c++)
        IC_TRY(
            ic_check_utf8(table->context, table->file, table->header.line, table->header.cells[c]));
    if (header > 0 && !top.rows[header - 1].comment)
        IC_TRY(copy_row(table, &top.rows[header - 1].row, false, &table->above));
    const bool has_units = has_unit_row(&top, header);
    if (has_units)
        IC_TRY(copy_row(table, &top.rows[header + 1].row, false, &table->units));
    table->lines = top.rows[header + has_units].after;
    return INFOCAP_OK;
}
