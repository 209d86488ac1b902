/* Vectors are seldom quoted, even among commas, so they are spread before the table is split. */
#include "io/text/vector_cells.h"

enum {
    MOST_PARTS = 4,
    LONGEST_VECTOR = 160,
    SEARCHED_BYTES = 1 << 18
};

static const char OPENERS[] = "([<";
static const char CLOSERS[] = ")]>";

typedef struct {
    ic_span text; /* up to the delimiter or the end of the line */
    int count;    /* of parts; 0 unless it is a vector */
    ic_span parts[MOST_PARTS];
} cell;

typedef struct {
    int parts;    /* of its first vector; in the end 0 unless it is a column of vectors */
    int64_t lead; /* of vectors over other cells */
} column;

typedef struct {
    infocap_context *context;
    ic_arena *arena;
    char delimiter;
    column *columns;
    int64_t width, column_capacity; /* the most cells in a row that has a vector */
    char *text;
    int64_t size, capacity;
} spreader;

typedef struct {
    char text[LONGEST_VECTOR];
} short_text;

static short_text text_of(ic_span span) {
    short_text copy = {""};
    span = ic_trim_cell(span);
    const int64_t quotes = span.end - span.start > 1 && *span.start == '"';
    const int64_t length = ic_min(span.end - span.start - 2 * quotes, LONGEST_VECTOR - 1);
    memcpy(copy.text, span.start + quotes, (size_t)length);
    return copy;
}

static bool is_number(ic_span span) {
    double value = 0;
    return ic_parse_any_cell(text_of(span).text, &value);
}

/* The end of the vector that opens at `at`, or NULL. Without a space, a comma may be a decimal
 * mark, so it parts only numbers that have a point. */
static const char *scan_vector(const char *at, cell *found) {
    const char *opener = *at ? strchr(OPENERS, *at++) : NULL;
    const char *end =
        opener ? memchr(at, CLOSERS[opener - OPENERS], strnlen(at, LONGEST_VECTOR)) : NULL;
    if (!end)
        return NULL;
    const bool spaced = ic_find_bytes(at, (size_t)(end - at), ", ", 2);
    int count = 0;
    for (const char *stop = at; stop < end; at = stop + 1) {
        stop = ic_find_bytes(at, (size_t)(end - at), ", ", 1 + spaced);
        stop = stop ? stop : end;
        const ic_span part = ic_trim_cell((ic_span){at, stop});
        const bool fits = is_number(part) && (spaced || memchr(at, '.', (size_t)(stop - at)));
        if (count == MOST_PARTS || !(fits || ic_span_is(part, "nan")))
            return NULL;
        found->parts[count++] = part;
    }
    found->count = count > 1 ? count : 0;
    return count > 1 ? end + 1 : NULL;
}

static cell scan_cell(const char *start, char delimiter) {
    cell found = {0};
    const char *at = start + strspn(start, delimiter == '\t' ? " " : " \t");
    bool quoted = *at == '"';
    at += quoted;
    const char *after = scan_vector(at, &found);
    for (at = after ? after : at; quoted && *at; at++)
        if (*at == '"')
            quoted = at[1] == '"' && at++;
    const char stops[] = {'\r', '\n', delimiter, delimiter == ' ' ? '\t' : '\0', '\0'};
    found.text = (ic_span){start, at + strcspn(at, stops)};
    if (after && after + strspn(after, "\" \t") < found.text.end)
        found.count = 0;
    return found;
}

static bool ends_row(const cell *last) {
    return strchr("\r\n", *last->text.end);
}

/* What stands beside the last vector near the top, which is past any titles; 0 if there is none. */
static char find_delimiter(const ic_file *file) {
    const size_t size = (size_t)ic_min(file->size, SEARCHED_BYTES);
    bool has_opener = false;
    for (const char *opener = OPENERS; *opener; opener++)
        has_opener |= memchr(file->bytes, *opener, size) != NULL;
    for (const char *at = file->bytes + size; has_opener && at-- > file->bytes;) {
        cell found;
        const char *end = *at == '(' || *at == '[' || *at == '<' ? scan_vector(at, &found) : NULL;
        if (!end)
            continue;
        while (at > file->bytes && strchr("\" ", at[-1]))
            at--;
        const char sides[] = {(char)(at > file->bytes ? at[-1] : '\n'), end[strspn(end, "\" ")]};
        for (int64_t i = 0; i < IC_COUNT(sides); i++)
            if (sides[i] && strchr("\t;,|", sides[i]))
                return sides[i];
        return strchr("\r\n", sides[0]) && strchr("\r\n", sides[1]) ? '\t' : ' ';
    }
    return 0;
}

static infocap_status survey_row(spreader *job, const char **at) {
    bool has_vector = false;
    for (int64_t c = 0;; c++) {
        const cell next = scan_cell(*at, job->delimiter);
        IC_TRY(IC_RESERVE(job->context, job->arena, job->columns, job->column_capacity, c + 1));
        column *own = &job->columns[c];
        own->parts = own->parts ? own->parts : next.count;
        own->lead += next.count ? 2 : -!ic_is_missing(text_of(next.text).text);
        has_vector |= next.count > 0;
        job->width = has_vector ? ic_max(job->width, c + 1) : job->width;
        *at = ends_row(&next) ? ic_past_line_end(next.text.end) : next.text.end + 1;
        if (ends_row(&next))
            return INFOCAP_OK;
    }
}

/* The text grows by zeroed room, which ends it as a file ends. */
static infocap_status put(spreader *job, ic_span text) {
    const int64_t length = text.end - text.start;
    IC_TRY(IC_RESERVE(job->context, job->arena, job->text, job->capacity,
                      job->size + length + IC_FILE_PADDING));
    memcpy(job->text + job->size, text.start, (size_t)length);
    job->size += length;
    return INFOCAP_OK;
}

/* A heading, unit or gap stands for each part. A lone number does not: it leaves gaps. */
static infocap_status put_cell(spreader *job, const cell *next, int parts) {
    const ic_span quote = ic_span_of(parts && next->count == parts ? "\"" : "");
    for (int i = 0; i < ic_max(parts, 1); i++) {
        IC_TRY(put(job, (ic_span){&job->delimiter, &job->delimiter + (i > 0)}));
        IC_TRY(put(job, quote));
        if (*quote.start || i == 0 || !is_number(next->text))
            IC_TRY(put(job, *quote.start ? next->parts[i] : next->text));
        IC_TRY(put(job, quote));
    }
    return INFOCAP_OK;
}

/* A lone title, or a header that already names each part, is left as it is. */
static bool fits_columns(const spreader *job, const char *at) {
    for (int64_t c = 0;; c++) {
        const cell next = scan_cell(at, job->delimiter);
        if (c >= job->width && *text_of(next.text).text)
            return false;
        if (ends_row(&next))
            return c > 0 || job->width == 1 || next.count > 0;
        at = next.text.end + 1;
    }
}

static infocap_status put_row(spreader *job, const char **at) {
    const int64_t width = fits_columns(job, *at) ? job->width : 0;
    for (int64_t c = 0;; c++) {
        const cell next = scan_cell(*at, job->delimiter);
        IC_TRY(put_cell(job, &next, c < width ? job->columns[c].parts : 0));
        *at = ends_row(&next) ? ic_past_line_end(next.text.end) : next.text.end + 1;
        IC_TRY(put(job, (ic_span){next.text.end, *at}));
        if (ends_row(&next))
            return INFOCAP_OK;
    }
}

static infocap_status each_row(spreader *job, const ic_file *file,
                               infocap_status (*visit)(spreader *job, const char **at)) {
    for (const char *at = file->bytes; *at;) {
        IC_TRY(ic_poll(job->context));
        IC_TRY(visit(job, &at));
    }
    return INFOCAP_OK;
}

infocap_status ic_spread_vectors(infocap_context *context, ic_arena *arena, const ic_file *file,
                                 ic_spread_file *spread) {
    *spread = (ic_spread_file){*file, ""};
    spreader job = {context, arena, .delimiter = find_delimiter(file)};
    if (!job.delimiter)
        return INFOCAP_OK;
    IC_TRY(each_row(&job, file, survey_row));
    char *parts = IC_TRY_ARRAY(context, arena, char, (MOST_PARTS * job.width + 1));
    char *end = parts;
    for (column *own = job.columns; own < job.columns + job.width; own++) {
        own->parts = own->lead > 0 ? own->parts : 0;
        end = ic_write_bytes(end, own->parts ? "xyzw" : " ", (size_t)ic_max(own->parts, 1));
    }
    if (!strchr(parts, 'x'))
        return INFOCAP_OK;
    IC_TRY(each_row(&job, file, put_row));
    *spread = (ic_spread_file){{file->path, job.text, job.size, file->rows}, parts};
    return INFOCAP_OK;
}

infocap_status ic_name_vector_parts(ic_table *table, const ic_spread_file *spread) {
    const char **names = table->header.cells;
    const char *shared = NULL;
    for (int64_t c = 0; c < table->header.count && spread->parts[c]; c++) {
        if (spread->parts[c] == 'x')
            shared = strcmp(names[c], ic_cell(&table->header, c + 1)) == 0 ? names[c] : "";
        if (spread->parts[c] != ' ' && shared && *shared)
            names[c] = IC_OR_RETURN(
                ic_text(table->context, table->arena, "%s.%c", shared, spread->parts[c]));
    }
    return INFOCAP_OK;
}
