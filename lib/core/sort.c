#include "core/sort.h"

/* Merges the `front` sorted items at `items` with the rest. */
static infocap_status merge(infocap_context *context, char *items, int64_t front, int64_t count,
                            size_t size, ic_compare_fn *compare) {
    IC_SCRATCH(context, scratch);
    char *left = IC_OR_RETURN(ic_allocate(context, scratch, front, size, 0));
    IC_TRY(ic_copy_bytes(context, left, items, (size_t)front * size));
    const char *left_end = left + (size_t)front * size;
    char *right = items + (size_t)front * size;
    const char *right_end = items + (size_t)count * size;
    IC_FOR (context, i, count, 1) {
        if (left == left_end)
            break;
        char **next = right < right_end && compare(right, left) < 0 ? &right : &left;
        memcpy(items + (size_t)i * size, *next, size);
        *next += size;
    }
    return INFOCAP_OK;
}

/* Unlike qsort, this keeps equal items in their order on every system. `spare` holds half of them.
 */
static void sort_batch(char *items, size_t count, size_t size, ic_compare_fn *compare,
                       char *spare) {
    if (count < 2)
        return;
    char *right = items + count / 2 * size;
    const char *const right_end = items + count * size;
    sort_batch(items, count / 2, size, compare, spare);
    sort_batch(right, count - count / 2, size, compare, spare);
    char *left = spare;
    const char *const left_end = ic_write_bytes(spare, items, count / 2 * size);
    for (; left < left_end && right < right_end; items += size) {
        const bool from_right = compare(right, left) < 0;
        if (size == sizeof(double)) /* which needs no call */
            memcpy(items, from_right ? right : left, sizeof(double));
        else
            memcpy(items, from_right ? right : left, size);
        right += from_right * size;
        left += !from_right * size;
    }
    memcpy(items, left, (size_t)(left_end - left));
}

infocap_status ic_sort_items(infocap_context *context, void *items, int64_t count, size_t size,
                             ic_compare_fn *compare) {
    if (count <= IC_FOR_BATCH) {
        IC_SCRATCH(context, scratch);
        max_align_t small[64];
        char *spare = (size_t)count / 2 * size <= sizeof small
                          ? (char *)small
                          : IC_OR_RETURN(ic_allocate(context, scratch, count / 2, size, 0));
        sort_batch(items, (size_t)count, size, compare, spare);
        return ic_poll(context);
    }
    const int64_t front = count / 2;
    IC_TRY(ic_sort_items(context, items, front, size, compare));
    IC_TRY(
        ic_sort_items(context, (char *)items + (size_t)front * size, count - front, size, compare));
    return merge(context, items, front, count, size, compare);
}
