#include "io/text/words.h"

static bool is_letter(char c) {
    return (ic_lower(c) >= 'a' && ic_lower(c) <= 'z') || (c >= '0' && c <= '9') || (c & 0x80);
}

/* The bytes of a no-break or ideographic space, or a full-width bracket; else 0. */
static size_t wide_separator(const char *at) {
    static const char *const separators[] = {"\u00A0", "\u3000", "\uFF08", "\uFF09"};
    for (int64_t i = 0; (*at & 0x80) && i < IC_COUNT(separators); i++)
        if (strncmp(at, separators[i], strlen(separators[i])) == 0)
            return strlen(separators[i]);
    return 0;
}

void ic_add_words(ic_words *found, const char *at) {
    while (*at && found->count < IC_MOST_WORDS) {
        if (!is_letter(*at) || wide_separator(at)) {
            at += is_letter(*at) ? wide_separator(at) : 1;
            continue;
        }
        const char *start = at++;
        while (is_letter(*at) && !wide_separator(at) &&
               !(*at >= 'A' && *at <= 'Z' && at[-1] >= 'a' && at[-1] <= 'z'))
            at++;
        found->items[found->count++] = (ic_span){start, at};
    }
}

bool ic_word_in(ic_span word, const char *list) {
    char padded[32] = " ";
    const ptrdiff_t length = word.end - word.start;
    if (length + 3 > (ptrdiff_t)sizeof padded)
        return false;
    for (ptrdiff_t i = 0; i < length; i++)
        padded[i + 1] = ic_lower(word.start[i]);
    padded[length + 1] = ' ';
    return strstr(list, padded) != NULL;
}

bool ic_same_word(ic_span a, ic_span b) {
    return ic_same_letters(a.start, (size_t)(a.end - a.start), b.start, (size_t)(b.end - b.start));
}

ic_span ic_unnumbered(ic_span word) {
    while (word.end - word.start > 1 && word.end[-1] >= '0' && word.end[-1] <= '9')
        word.end--;
    return word;
}

ic_words ic_unit_words(const char *name, const char *unit_cell) {
    ic_words words = {0};
    const char *bracket = strpbrk(name, "([");
    ic_add_words(&words, *unit_cell ? unit_cell : bracket ? bracket : "");
    return words;
}

double ic_seconds_in(ic_span word) {
    static const struct {
        const char *names;
        double seconds;
    } units[] = {{" s sec secs second seconds ", 1},
                 {" ms msec msecs millis millisec millisecond milliseconds ", 1e-3},
                 {" us usec µs μs micros microsecond microseconds ", 1e-6},
                 {" ns nsec nsecs nanosec nanos nanosecond nanoseconds ", 1e-9},
                 {" min mins minute minutes ", 60},
                 {" h hr hrs hour hours ", 3600},
                 {" d day days ", 86400}};
    for (int64_t i = 0; i < IC_COUNT(units); i++)
        if (ic_word_in(word, units[i].names))
            return units[i].seconds;
    return 0;
}
