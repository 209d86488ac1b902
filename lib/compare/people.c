/* One value for each person at each level. */
#include "compare/design.h"

typedef struct {
    infocap_context *context;
    ic_arena *arena;
    const ic_design *design;
    const char *value;
    ic_notices *notices;
    ic_person_means *means;
    int64_t *last_seen; /* per person: the start of the last level that has them, plus 1 */
    int64_t *left_out;  /* per person: the start of the last part that they left, plus 1 */
} averaging;

static bool same_level(const ic_entry *a, const ic_entry *b) {
    return a->part == b->part && a->level == b->level;
}

static infocap_status average_rows(const averaging *work, const double *numbers) {
    const infocap_table *table = work->design->table;
    ic_person_means *means = work->means;
    int64_t empty = 0;
    int64_t first_empty = table->rows;
    IC_FOR (work->context, r, table->rows, 4) {
        const ic_entry *entry = &work->design->entries[r];
        if (r == 0 || !same_level(entry, entry - 1) || entry->person != entry[-1].person)
            means->items[means->count++].first = *entry;
        if (isnan(numbers[entry->row])) {
            empty++;
            first_empty = ic_min(first_empty, entry->row);
            continue;
        }
        double *mean = &means->values[means->count - 1];
        *mean += (numbers[entry->row] - *mean) / (double)++means->items[means->count - 1].rows;
    }
    if (empty == 0)
        return INFOCAP_OK;
    return ic_notice(work->context, work->arena, work->notices,
                     "rows without %s are left out: %" PRId64 ", of which the first is %s",
                     work->value, empty, ic_name_row(work->context, table, first_empty).text);
}

/* `person` is one of their entries in the part. */
static infocap_status note_gap(const averaging *work, const ic_entry *person, int32_t level) {
    const ic_design *design = work->design;
    const ic_row_name row = ic_name_row(work->context, design->table, person->row);
    char gap[IC_MESSAGE_SIZE / 2];
    if (design->person.name)
        ic_format(gap, sizeof gap, "%s \"%s\" (%s) has no %s at %s \"%s\"%s", design->person.name,
                  design->person.labels[person->person], row.text, work->value, design->factor.name,
                  design->factor.labels[level], ic_name_part(design, person->row).text);
    else
        ic_format(gap, sizeof gap, "%s has no %s", row.text, work->value);
    if (design->settings->skip_incomplete)
        return ic_notice(work->context, work->arena, work->notices, "%s, and is left out", gap);
    ic_set_message(work->context, "%s; {skip_incomplete!} leaves such people out", gap);
    if (design->paired)
        ic_extend_message(work->context,
                          "; for different people at each level, set {paired} to false");
    return INFOCAP_ERROR_DATA;
}

/* Marks the people of a part who lack a value at one of its levels. */
static infocap_status find_gaps(const averaging *work, int64_t start, int64_t end) {
    const ic_person_level *items = work->means->items;
    for (int64_t first = start, next = start; first < end; first = next) {
        for (; next < end && same_level(&items[next].first, &items[first].first); next++)
            if (items[next].rows > 0)
                work->last_seen[items[next].first.person] = first + 1;
        IC_FOR (work->context, i, end - start, 1) {
            const ic_entry *entry = &items[start + i].first;
            if (work->last_seen[entry->person] == first + 1 ||
                work->left_out[entry->person] == start + 1)
                continue;
            IC_TRY(note_gap(work, entry, items[first].first.level));
            work->left_out[entry->person] = start + 1;
        }
    }
    return INFOCAP_OK;
}

static infocap_status keep_complete(const averaging *work) {
    ic_person_means *means = work->means;
    const bool paired = work->design->paired;
    int64_t kept = 0;
    for (int64_t start = 0, end = 0; start < means->count; start = end) {
        const ic_entry first = means->items[start].first;
        while (end < means->count && means->items[end].first.part == first.part)
            end++;
        if (paired)
            IC_TRY(find_gaps(work, start, end));
        const int64_t kept_before = kept;
        for (int64_t i = start; i < end; i++) {
            const ic_person_level item = means->items[i];
            if (!paired && item.rows == 0) {
                IC_TRY(note_gap(work, &item.first, item.first.level));
            } else if (!paired || work->left_out[item.first.person] != start + 1) {
                means->items[kept] = item;
                means->values[kept++] = means->values[i];
            }
        }
        if (kept == kept_before ||
            means->items[kept_before].first.level == means->items[kept - 1].first.level)
            return IC_FAIL(work->context, INFOCAP_ERROR_DATA,
                           "fewer than two levels of %s have %s%s%s", work->design->factor.name,
                           work->value, paired ? " from the same people" : "",
                           ic_name_part(work->design, first.row).text);
    }
    means->count = kept;
    return INFOCAP_OK;
}

infocap_status ic_average_people(infocap_context *context, ic_arena *arena, const ic_design *design,
                                 const char *value, ic_notices *notices, ic_person_means *means) {
    IC_SCRATCH(context, scratch);
    const double *numbers = NULL;
    IC_TRY(ic_column_numbers(context, design->table, value, &numbers));
    const int64_t rows = design->table->rows;
    *means = (ic_person_means){IC_TRY_ARRAY(context, arena, ic_person_level, rows),
                               IC_TRY_ARRAY(context, arena, double, rows), 0};
    const averaging work = {context,
                            arena,
                            design,
                            value,
                            notices,
                            means,
                            IC_TRY_ARRAY(context, scratch, int64_t, design->person.levels),
                            IC_TRY_ARRAY(context, scratch, int64_t, design->person.levels)};
    IC_TRY(average_rows(&work, numbers));
    return keep_complete(&work);
}
