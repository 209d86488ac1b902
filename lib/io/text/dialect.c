/* Finds a table's delimiter and decimal mark from its numbers. */
#include "io/text/heading_meaning.h"

enum {
    SAMPLE_BYTES = 4096,
    LEAST_NUMERIC_LINES = 12,
    DECISIVE_CELLS = 50
};

/* The first lines, as far as it takes to get past titles and into the numbers. */
static ic_lines sample_of(ic_lines lines) {
    ic_lines sample = lines;
    int64_t numeric = 0;
    ic_span line;
    while ((numeric < LEAST_NUMERIC_LINES || lines.next - sample.next < SAMPLE_BYTES) &&
           lines.number - sample.number < IC_MOST_SAMPLE_ROWS && ic_next_line(&lines, &line)) {
        int64_t digits = 0;
        for (const char *at = line.start; at < line.end; at++)
            digits += *at >= '0' && *at <= '9';
        numeric += 3 * digits > line.end - line.start;
    }
    sample.end = lines.next;
    return sample;
}

static const char DELIMITERS[] = "\t;,| ";

static bool borders_cell(char c) {
    return c == '\n' || c == '\r' || strchr(DELIMITERS, c);
}

/* The closing quote of a cell that opens with the quote at `at`; NULL if it has none. */
static const char *closing_quote(const char *at, const char *end) {
    do {
        at = memchr(at + 1, '"', (size_t)(end - at - 1));
    } while (at && ++at < end && *at == '"');
    return at && borders_cell(*at) ? at - 1 : NULL;
}

/* What stands only within quoted cells is text, however many numbers it seems to part. */
static bool occurs_unquoted(ic_lines sample, char delimiter) {
    if (!memchr(sample.next, delimiter, (size_t)(sample.end - sample.next)))
        return false;
    for (const char *at = sample.next; at < sample.end; at++) {
        if (*at == delimiter)
            return true;
        const bool opens = *at == '"' && (at == sample.next || borders_cell(at[-1]));
        const char *close = opens ? closing_quote(at, sample.end) : NULL;
        at = close ? close : at;
    }
    return false;
}

/* How well the delimiter splits the current row: one, and the bytes that turn out to be numbers. */
static int64_t row_score(const ic_table *table) {
    int64_t bytes = 0;
    bool hides_delimiter = false;
    for (int64_t c = 0; c < table->row.count; c++) {
        const char *cell = table->row.cells[c];
        double value = 0;
        if (ic_parse_any_cell(cell, &value))
            bytes += (int64_t)strlen(cell);
        else
            hides_delimiter |= strpbrk(cell, ",;|") != NULL;
        hides_delimiter |= *cell && cell[strlen(cell) - 1] == ',';
    }
    if (table->written_cells < 2)
        return 0;
    if (table->delimiter != ' ')
        return 1 + bytes;
    /* Spaces also occur within cells, so they count only where nothing else could delimit. */
    const size_t length = (size_t)(table->lines.next - table->row_start.next);
    double first = 0;
    const bool tabbed_text = memchr(table->row_start.next, '\t', length) &&
                             !ic_parse_any_cell(ic_cell(&table->row, 0), &first);
    return hides_delimiter || tabbed_text ? 0 : bytes;
}

static infocap_status score_delimiter(ic_table *table, ic_lines sample, int64_t *score) {
    table->lines = sample;
    while (table->lines.next < sample.end) {
        const infocap_status status = ic_table_next(table);
        if (status == INFOCAP_OK)
            *score += table->row.count > 0 ? row_score(table) : 0;
        else if (status != INFOCAP_ERROR_FORMAT) /* the wrong delimiter can unbalance quotes */
            return status;
    }
    table->context->message[0] = '\0';
    return INFOCAP_OK;
}

infocap_status ic_table_find_delimiter(ic_table *table) {
    const ic_lines start = table->lines;
    const ic_lines sample = sample_of(start);
    const size_t size = (size_t)(sample.end - sample.next);
    const bool commas_are_decimal = table->decimal_mark == ',' && !memchr(sample.next, '"', size);
    char best = ';';
    int64_t best_score = 0;
    for (const char *candidate = DELIMITERS; *candidate; candidate++) {
        if (!occurs_unquoted(sample, *candidate) || (*candidate == ',' && commas_are_decimal))
            continue;
        int64_t score = 0;
        table->delimiter = *candidate;
        IC_TRY(score_delimiter(table, sample, &score));
        /* Runs of spaces lose empty cells, so they must be clearly better. */
        if (score > best_score + (*candidate == ' ' ? best_score / 2 : 0)) {
            best = *candidate;
            best_score = score;
        }
    }
    table->delimiter = (char)(best_score > 0 ? best : '\t');
    table->lines = start;
    return INFOCAP_OK;
}

/* A cell is open if it can be read with either decimal mark, as 1.234 and 1,234 can. */
typedef struct {
    char open[16]; /* the column's first, or "" */
    int64_t open_line;
    bool trailing_zero; /* it has an open cell such as 1.240 */
    bool settled;       /* it has a number, other than 0, that is not open */
    bool hundreds;      /* it has one such as 980 */
    bool decimals;      /* it has one such as 9,5 */
    bool mixed;         /* it has open cells with either mark */
    bool grouped;       /* it has one such as 1.240,5 */
} column_evidence;

typedef struct {
    int64_t points, commas; /* cells that can be read with that decimal mark only */
    column_evidence *columns;
    int64_t count;
} evidence;

static infocap_status weigh_row(const ic_table *scan, evidence *seen) {
    IC_TRY(IC_RESERVE(scan->context, scan->arena, seen->columns, seen->count, scan->row.count));
    for (int64_t c = 0; c < scan->row.count; c++) {
        const char *cell = scan->row.cells[c];
        column_evidence *column = &seen->columns[c];
        double value = 0;
        const bool point = ic_parse_cell(cell, '.', &value);
        const bool comma = ic_parse_cell(cell, ',', &value);
        const char *mark = strpbrk(cell, ".,");
        seen->points += point && !comma;
        seen->commas += comma && !point;
        if (point && comma && mark) {
            column->trailing_zero |= mark[3] == '0';
            column->mixed |= *column->open && !strchr(column->open, *mark);
            if (!*column->open) {
                ic_format(column->open, sizeof column->open, "%s", cell);
                column->open_line = scan->row.line;
            }
        } else if ((point || comma) && value != 0) {
            column->settled = true;
            column->hundreds |= fabs(value) >= 100 && fabs(value) < 1000;
            column->decimals |= mark != NULL;
            column->grouped |= strchr(cell, point ? ',' : '.') != NULL;
        }
    }
    return INFOCAP_OK;
}

/* Deciding looks at every column, so as many cells are weighed first, however short the rows. */
static infocap_status weigh_rows(ic_table *scan, evidence *seen) {
    int64_t cells = 0;
    do {
        IC_TRY(ic_table_next(scan));
        IC_TRY(weigh_row(scan, seen));
        cells += scan->row.count;
    } while (scan->row.count > 0 && cells < seen->count);
    return INFOCAP_OK;
}

/* Returns a column in doubt, or -1. The rarer mark groups thousands only if its column bears that
 * out: tables are sometimes mixed, and one mistyped cell can make the majority. */
static int64_t decide_by_majority(const evidence *seen, char delimiter, char *mark) {
    *mark = seen->commas > seen->points ? ',' : '.';
    const bool is_custom = delimiter == ',' && *mark == '.';
    for (int64_t c = 0; c < seen->count; c++) {
        const column_evidence *column = &seen->columns[c];
        const bool thousands =
            column->grouped || (is_custom ? column->hundreds || !column->decimals
                                          : column->hundreds && !column->decimals);
        if (*column->open && (column->mixed || !strchr(column->open, *mark)) && !thousands)
            return c;
    }
    return -1;
}

/* Whether a number such as 980 stands in any column but one of frame numbers. */
static bool has_hundreds(const evidence *seen, const ic_table_row *header) {
    for (int64_t c = 0; c < seen->count; c++)
        if (seen->columns[c].hundreds &&
            ic_heading_of(ic_cell(header, c), "").role != IC_COLUMN_FRAME)
            return true;
    return false;
}

/* As decide_by_majority, when no cell is decisive. No way of writing decimals gives both 980 and
 * 1.240, so those are thousands. Otherwise the mark is decimal if the delimiter makes that likely
 * and no whole number casts doubt. */
static int64_t decide_by_custom(const evidence *seen, const ic_table *table, char *mark) {
    const char delimiter = table->delimiter;
    const bool hundreds = has_hundreds(seen, &table->header);
    char written = 0;
    bool thousands = false;
    int64_t doubtful = -1;
    for (int64_t c = seen->count - 1; c >= 0; c--) {
        const column_evidence *column = &seen->columns[c];
        if (!*column->open)
            continue;
        const char own = strchr(column->open, ',') ? ',' : '.';
        if (column->mixed || (written && own != written))
            return c;
        written = own;
        thousands |= column->hundreds && column->trailing_zero;
        const bool custom = own == '.' && (delimiter == ',' || !column->hundreds);
        if (delimiter == ';' ? column->settled : !custom)
            doubtful = c;
        if (delimiter == ';' && own == '.' && hundreds && doubtful < 0)
            doubtful = c;
    }
    *mark = (written == ',') != thousands ? ',' : '.';
    return thousands ? -1 : doubtful;
}

infocap_status ic_table_find_decimal_mark(ic_table *table, ic_lines from) {
    if (table->decimal_mark)
        return INFOCAP_OK;
    const char sign_of_commas = table->delimiter == ',' ? '"' : ',';
    if (table->delimiter != ';' &&
        !memchr(from.next, sign_of_commas, (size_t)(from.end - from.next))) {
        table->decimal_mark = '.';
        return INFOCAP_OK;
    }
    IC_SCRATCH(table->context, scratch);
    ic_table scan = ic_table_fork(table, table->context, scratch, from);
    evidence seen = {0};
    char mark = '.';
    do {
        IC_TRY(weigh_rows(&scan, &seen));
    } while (scan.row.count > 0 && (seen.points + seen.commas < DECISIVE_CELLS ||
                                    decide_by_majority(&seen, scan.delimiter, &mark) >= 0));
    const int64_t doubtful = seen.points + seen.commas > 0
                                 ? decide_by_majority(&seen, scan.delimiter, &mark)
                                 : decide_by_custom(&seen, &scan, &mark);
    if (doubtful < 0 || !seen.columns) {
        table->decimal_mark = mark;
        return INFOCAP_OK;
    }
    scan.row.line = seen.columns[doubtful].open_line;
    return IC_TABLE_FAIL(&scan, doubtful,
                         "\"%s\" may have decimals or thousands, and no other number settles it: "
                         "name the decimal mark ({decimal=point} or {decimal=comma})",
                         seen.columns[doubtful].open);
}
