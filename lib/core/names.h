/* Lists of names, as settings keep them. */
#ifndef IC_NAMES_H
#define IC_NAMES_H

#include "core/core.h"

typedef struct {
    const char **items; /* NULL if not given */
    int64_t count;
} ic_names;

/* The place of a name in a list, or -1. */
int64_t ic_find_name(ic_names names, const char *name);

/* Check and copy what a caller gives to a setter. After a failure `kept` is as it was. */
infocap_status ic_keep_text(infocap_context *context, ic_arena *arena, const char *text,
                            const char **kept);
infocap_status ic_keep_names(infocap_context *context, ic_arena *arena, const char *const *names,
                             int64_t count, ic_names *kept);
infocap_status ic_keep_distinct_names(infocap_context *context, ic_arena *arena,
                                      const char *const *names, int64_t count, ic_names *kept);

/* The body of a setter that keeps its arguments in a member of `settings`, by one of those. */
#define IC_SET_KEPT(context, settings, member, keep, ...)                                          \
    IC_BEGIN(context);                                                                             \
    IC_REQUIRE_POINTER(context, settings);                                                         \
    return keep(context, &(settings)->memory, __VA_ARGS__, &(settings)->member)

#endif
