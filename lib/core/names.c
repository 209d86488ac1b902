#include "core/names.h"

enum {
    MOST_NAMES = 10000
};

int64_t ic_find_name(ic_names names, const char *name) {
    for (int64_t i = 0; i < names.count; i++)
        if (strcmp(names.items[i], name) == 0)
            return i;
    return -1;
}

infocap_status ic_keep_text(infocap_context *context, ic_arena *arena, const char *text,
                            const char **kept) {
    IC_REQUIRE_POINTER(context, text);
    *kept = IC_OR_RETURN(ic_copy_text(context, arena, text));
    return INFOCAP_OK;
}

infocap_status ic_keep_names(infocap_context *context, ic_arena *arena, const char *const *names,
                             int64_t count, ic_names *kept) {
    IC_REQUIRE_ARRAY(context, names, count);
    IC_REQUIRE(context, count <= MOST_NAMES, "%" PRId64 " names are past the limit of %d", count,
               MOST_NAMES);
    for (int64_t i = 0; i < count; i++)
        IC_REQUIRE(context, names[i], "name %" PRId64 " is NULL", i + 1);
    const char **items = IC_OR_RETURN(ic_copy_texts(context, arena, names, count));
    *kept = (ic_names){items, count};
    return INFOCAP_OK;
}

infocap_status ic_keep_distinct_names(infocap_context *context, ic_arena *arena,
                                      const char *const *names, int64_t count, ic_names *kept) {
    ic_names copy;
    IC_TRY(ic_keep_names(context, arena, names, count, &copy));
    IC_FOR (context, i, count, count)
        IC_REQUIRE(context, ic_find_name(copy, names[i]) == i, "\"%s\" is named twice", names[i]);
    *kept = copy;
    return INFOCAP_OK;
}
