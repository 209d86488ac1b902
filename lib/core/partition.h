/* Items gathered into numbered parts, in linear time. */
#ifndef IC_PARTITION_H
#define IC_PARTITION_H

#include "core/memory.h"

/* Part p holds the items members[first[p]] to members[first[p + 1] - 1], in their own order. */
typedef struct {
    int64_t count;
    int64_t *first, *members;
} ic_partition;

static inline int64_t ic_part_size(const ic_partition *partition, int64_t part) {
    return partition->first[part + 1] - partition->first[part];
}

static inline const int64_t *ic_part_members(const ic_partition *partition, int64_t part) {
    return partition->members + partition->first[part];
}

/* Gathers members[i] (or i, if `members` is NULL) into part numbers[i] of `parts`. */
infocap_status ic_partition_new(infocap_context *context, ic_arena *arena, const int32_t *numbers,
                                const int64_t *members, int64_t count, int64_t parts,
                                ic_partition *out);

#endif
