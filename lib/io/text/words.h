/* The words in a heading or a cell. */
#ifndef IC_WORDS_H
#define IC_WORDS_H

#include "io/text/lines.h"

enum {
    IC_MOST_WORDS = 16
};

typedef struct {
    ic_span items[IC_MOST_WORDS];
    int count;
} ic_words;

/* Words end at punctuation and before the capital in camelCase. */
void ic_add_words(ic_words *found, const char *at);

/* A list is words in lower case, each with a space before and after it. */
bool ic_word_in(ic_span word, const char *list);

/* Whether a whole cell is one of the words. */
static inline bool ic_cell_in(const char *cell, const char *list) {
    return *cell && !strchr(cell, ' ') && ic_word_in(ic_span_of(cell), list);
}

bool ic_same_word(ic_span a, ic_span b); /* in any case */

/* A word without the number at its end, as in score3. */
ic_span ic_unnumbered(ic_span word);

/* Where a heading has its unit: in the row of units, or else in brackets. */
ic_words ic_unit_words(const char *name, const char *unit_cell);

/* The seconds in a unit of time such as "ms"; 0 for any other word. */
double ic_seconds_in(ic_span word);

#endif
