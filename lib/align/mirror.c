/* The cheapest path is the same in both directions unless several tie, since the order of the
 * steps or rounding then decides. Standardised paths tie where frames recur: in rests, among coarse
 * values, or in a copy that was reversed or reflected. All of these repeat a frame's length. */
#include "align/mirror.h"

enum {
    ROUNDING_BITS = 12 /* of a double, which the comparison ignores */
};

typedef struct {
    uint64_t *slots;
    int bits;
} length_set;

/* False if the set had the length already. */
static bool add_length(const length_set *seen, double length) {
    uint64_t key = 0;
    memcpy(&key, &length, sizeof key);
    key = (key >> ROUNDING_BITS) + 1;
    uint64_t slot = key * 0x9E3779B97F4A7C15U >> (64 - seen->bits);
    while (seen->slots[slot] && seen->slots[slot] != key)
        slot = (slot + 1) & ((UINT64_C(1) << seen->bits) - 1);
    const bool is_new = !seen->slots[slot];
    seen->slots[slot] = key;
    return is_new;
}

static infocap_status add_frames(infocap_context *context, ic_matrix take, const double *factors,
                                 const length_set *seen, bool *all_new) {
    for (int64_t t = 0; *all_new && t < take.rows; t++) {
        IC_TRY(ic_poll(context));
        const double *frame = ic_row(take, t);
        double square = 0;
        for (int64_t c = 0; c < take.columns; c++)
            square += frame[c] * frame[c] * (factors ? factors[c] : 1);
        *all_new = add_length(seen, square);
    }
    return INFOCAP_OK;
}

infocap_status ic_path_mirrors(infocap_context *context, const infocap_aligner *aligner,
                               const ic_pair *pair, bool *mirrors) {
    *mirrors =
        aligner->standardize && !aligner->open_begin && !aligner->open_end &&
        (aligner->window == INFOCAP_WINDOW_NONE || aligner->window == INFOCAP_WINDOW_SAKOE_CHIBA);
    if (!*mirrors)
        return INFOCAP_OK;
    IC_SCRATCH(context, scratch);
    double *factors = NULL;
    IC_TRY(ic_channel_factors(context, scratch, aligner, &pair->x, &factors));
    const uint64_t frames = (uint64_t)(pair->x.values.rows + pair->y.values.rows);
    length_set seen = {.bits = 65 - __builtin_clzll(frames)};
    seen.slots = IC_TRY_ARRAY(context, scratch, uint64_t, INT64_C(1) << seen.bits);
    IC_TRY(add_frames(context, pair->x.values, factors, &seen, mirrors));
    return add_frames(context, pair->y.values, factors, &seen, mirrors);
}
