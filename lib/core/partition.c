#include "core/partition.h"

infocap_status ic_partition_new(infocap_context *context, ic_arena *arena, const int32_t *numbers,
                                const int64_t *members, int64_t count, int64_t parts,
                                ic_partition *out) {
    int64_t *first = IC_TRY_ARRAY(context, arena, int64_t, parts + 2);
    int64_t *sorted = IC_TRY_RAW(context, arena, int64_t, count);
    /* Counted two places on, so that filling a part moves its cursor to the next one's start. */
    IC_FOR (context, i, count, 1)
        first[numbers[i] + 2]++;
    IC_FOR (context, p, parts, 1)
        first[p + 2] += first[p + 1];
    IC_FOR (context, i, count, 1)
        sorted[first[numbers[i] + 1]++] = members ? members[i] : i;
    *out = (ic_partition){parts, first, sorted};
    return INFOCAP_OK;
}
