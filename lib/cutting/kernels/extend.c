#include "cutting/kernels/extend.h"

#include "platform/vector.h"

typedef struct {
    ic_vector costs, starts;
} matches;

IC_INLINE matches matches_at(ic_partial_matches row, int64_t j) {
    return (matches){ic_load(row.costs + j), ic_load(row.starts + j)};
}

IC_INLINE matches one_match(ic_partial_matches row, int64_t j) {
    return (matches){ic_splat(row.costs[j]), ic_splat(row.starts[j])};
}

/* The same matches, each a column later. To load them so would stall on the row just stored. */
IC_INLINE matches delay(matches *held, matches next) {
    const matches delayed = {ic_shift_in(held->costs, next.costs),
                             ic_shift_in(held->starts, next.starts)};
    *held = next;
    return delayed;
}

IC_INLINE matches cheaper(matches a, matches b) {
    return (matches){ic_minimum(a.costs, b.costs),
                     ic_select(a.costs < b.costs, a.starts, b.starts)};
}

void IC_AT_LEVEL(ic_extend_matches)(const double *distances, const double *earlier,
                                    ic_partial_matches above, ic_partial_matches two_above,
                                    int64_t width, ic_partial_matches row) {
    matches held[] = {one_match(above, -1), one_match(above, -2), one_match(two_above, -1)};
    for (int64_t j = 0; j < width; j += IC_LANES) {
        const matches even = delay(&held[0], matches_at(above, j));
        const matches slow = delay(&held[1], even);
        matches fast = delay(&held[2], matches_at(two_above, j));
        fast.costs += ic_load(earlier + j);
        const matches best = cheaper(cheaper(fast, slow), even);
        ic_store(row.costs + j, best.costs + ic_load(distances + j));
        ic_store(row.starts + j, best.starts);
    }
}
