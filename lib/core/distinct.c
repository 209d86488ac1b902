/* Numbers distinct items with a hash table that grows with their number, not with the input. */
#include "core/distinct.h"

#include "core/hash.h"

typedef struct {
    const uint64_t *keys;     /* the items, or the hashes of `texts` */
    const char *const *texts; /* or NULL */
    int32_t *slots;           /* one more than the position of an item's first appearance */
    int bits;
} item_table;

static int32_t *slot_of(const item_table *table, int64_t item) {
    const uint64_t key = table->keys[item];
    const uint64_t mask = (UINT64_C(1) << table->bits) - 1;
    uint64_t at = (key ^ key >> 32) * 0x9E3779B97F4A7C15U >> (64 - table->bits);
    for (; table->slots[at]; at = (at + 1) & mask) {
        const int32_t other = table->slots[at] - 1;
        if (table->keys[other] == key &&
            (!table->texts || strcmp(table->texts[other], table->texts[item]) == 0))
            break;
    }
    return &table->slots[at];
}

static infocap_status grow(infocap_context *context, ic_arena *arena, item_table *table) {
    int32_t *old = table->slots;
    const int64_t old_size = old ? INT64_C(1) << table->bits : 0;
    table->bits += 2;
    table->slots = IC_TRY_ARRAY(context, arena, int32_t, INT64_C(1) << table->bits);
    IC_FOR (context, i, old_size, 1)
        if (old[i])
            *slot_of(table, old[i] - 1) = old[i];
    ic_release(arena, old);
    return INFOCAP_OK;
}

static infocap_status number_items(infocap_context *context, const uint64_t *keys,
                                   const char *const *texts, int64_t count, int32_t *numbers,
                                   int64_t *distinct) {
    IC_SCRATCH(context, scratch);
    item_table table = {keys, texts, NULL, 5};
    IC_TRY(grow(context, scratch, &table));
    int32_t seen = 0;
    IC_FOR (context, i, count, 1) {
        if (i > 0 && (texts ? texts[i] == texts[i - 1] : keys[i] == keys[i - 1])) {
            numbers[i] = numbers[i - 1]; /* labels come in runs */
            continue;
        }
        int32_t *slot = slot_of(&table, i);
        if (*slot) {
            numbers[i] = numbers[*slot - 1];
            continue;
        }
        *slot = (int32_t)i + 1;
        numbers[i] = seen++;
        if (seen > INT64_C(1) << (table.bits - 1))
            IC_TRY(grow(context, scratch, &table));
    }
    *distinct = seen;
    return INFOCAP_OK;
}

infocap_status ic_number_keys(infocap_context *context, const uint64_t *keys, int64_t count,
                              int32_t *numbers, int64_t *distinct) {
    return number_items(context, keys, NULL, count, numbers, distinct);
}

infocap_status ic_number_values(infocap_context *context, const double *values, int64_t count,
                                int32_t *numbers, int64_t *distinct) {
    IC_SCRATCH(context, scratch);
    uint64_t *keys = IC_TRY_RAW(context, scratch, uint64_t, count);
    IC_FOR (context, i, count, 1) {
        const double value = isnan(values[i]) ? NAN : values[i] + 0.0; /* one NaN, one zero */
        memcpy(&keys[i], &value, sizeof value);
    }
    return number_items(context, keys, NULL, count, numbers, distinct);
}

infocap_status ic_number_texts(infocap_context *context, const char *const *texts, int64_t count,
                               int32_t *numbers, int64_t *distinct) {
    IC_SCRATCH(context, scratch);
    uint64_t *hashes = IC_TRY_RAW(context, scratch, uint64_t, count);
    IC_FOR (context, i, count, 1)
        hashes[i] = i > 0 && texts[i] == texts[i - 1] ? hashes[i - 1] : ic_hash_text(texts[i]);
    return number_items(context, hashes, texts, count, numbers, distinct);
}
