/* What GNU's <string.h> has, and that of other systems lacks. */
#ifndef IC_BYTES_H
#define IC_BYTES_H

#include <stdbool.h>
#include <string.h>

/* As mempcpy: returns the end of the copy. */
static inline char *ic_write_bytes(char *to, const char *from, size_t count) {
    return (char *)memcpy(to, from, count) + count;
}

/* As stpcpy: returns the closing zero of the copy. */
static inline char *ic_write_text(char *to, const char *text) {
    return ic_write_bytes(to, text, strlen(text) + 1) - 1;
}

/* As memmem, for a few bytes. */
static inline const char *ic_find_bytes(const char *bytes, size_t size, const char *wanted,
                                        size_t count) {
    for (const char *at = bytes; size - (size_t)(at - bytes) >= count; at++) {
        at = memchr(at, *wanted, size - (size_t)(at - bytes) - count + 1);
        if (!at || memcmp(at, wanted, count) == 0)
            return at;
    }
    return NULL;
}

/* As memrchr. */
static inline const char *ic_find_last(const char *bytes, char wanted, size_t size) {
    while (size-- > 0)
        if (bytes[size] == wanted)
            return bytes + size;
    return NULL;
}

/* As strsep: cuts the first piece off `rest`, which is NULL after the last. */
static inline char *ic_cut_at(char **rest, char separator) {
    char *piece = *rest;
    *rest = piece ? strchr(piece, separator) : NULL;
    if (*rest)
        *(*rest)++ = '\0';
    return piece;
}

static inline char ic_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* Whether two texts differ in case at most. Unlike strncasecmp, the same in every locale. */
static inline bool ic_same_letters(const char *a, size_t a_length, const char *b, size_t b_length) {
    if (a_length != b_length)
        return false;
    for (size_t i = 0; i < a_length; i++)
        if (ic_lower(a[i]) != ic_lower(b[i]))
            return false;
    return true;
}

#endif
