/* The lines and words of a decoded file. */
#ifndef IC_LINES_H
#define IC_LINES_H

#include "io/text/file.h"

/* A piece of a file; it does not end with a zero. */
typedef struct {
    const char *start, *end;
} ic_span;

/* For "%.*s" in a message: at most 60 bytes of a span, in whole characters. */
#define IC_SHOW(span) ic_shown_length(span), (span).start

static inline int ic_shown_length(ic_span span) {
    int length = (int)ic_min(span.end - span.start, 60);
    while (length > 0 && span.start + length < span.end && (span.start[length] & 0xC0) == 0x80)
        length--;
    return length;
}

/* A position in decoded text. Lines end with LF, CR, CR LF or CR CR LF. */
typedef struct {
    const char *next, *end;
    int64_t number; /* of the line last returned, from 1 */
} ic_lines;

static inline ic_lines ic_lines_of(const ic_file *file) {
    return (ic_lines){file->bytes, file->bytes + file->size, 0};
}

/* The start of the next line, given the end of a line's text. */
static inline const char *ic_past_line_end(const char *at) {
    if (at[0] != '\r')
        return at + (at[0] == '\n');
    if (at[1] == '\n')
        return at + 2;
    return at[1] == '\r' && at[2] == '\n' ? at + 3 : at + 1;
}

/* The next line without its end; false after the last. */
bool ic_next_line(ic_lines *lines, ic_span *line);

/* Takes the next run of characters other than space and tab off `rest`; false if there is none. */
bool ic_next_word(ic_span *rest, ic_span *word);

/* Whether the span equals, or starts with, an ASCII text in any case. */
bool ic_span_is(ic_span span, const char *text);
bool ic_span_starts(ic_span span, const char *text);

static inline ic_span ic_span_of(const char *text) {
    return (ic_span){text, text + strlen(text)};
}

/* Unlike tolower, the same in every locale. */
#endif
