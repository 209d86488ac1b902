#include "compare/design.h"

#include "core/sort.h"

static int compare_entries(const void *a, const void *b) {
    const ic_entry *x = a;
    const ic_entry *y = b;
    if (x->part != y->part)
        return x->part < y->part ? -1 : 1;
    if (x->level != y->level)
        return x->level - y->level;
    if (x->person != y->person)
        return x->person - y->person;
    return x->row < y->row ? -1 : 1;
}

ic_row_name ic_name_part(const ic_design *design, int64_t row) {
    ic_row_name name = {""};
    for (int64_t b = 0; b < design->settings->by.count; b++) {
        const ic_factor *by = &design->by[b];
        const size_t used = strlen(name.text);
        ic_format(name.text + used, sizeof name.text - used, "%s %s \"%s\"", b ? "," : " with",
                  by->name, by->labels[by->level[row]]);
    }
    return name;
}

/* Named levels are one step apart. */
static infocap_status put_in_order(infocap_context *context, ic_arena *arena, ic_names order,
                                   int64_t rows, ic_factor *factor) {
    int32_t *place = IC_TRY_ARRAY(context, arena, int32_t, factor->levels);
    factor->positions = IC_TRY_ARRAY(context, arena, double, order.count);
    for (int64_t l = 0; l < factor->levels; l++) {
        while (place[l] < order.count && strcmp(order.items[place[l]], factor->labels[l]) != 0)
            place[l]++;
        IC_REQUIRE(context, place[l] < order.count, "{order} lacks %s \"%s\"", factor->name,
                   factor->labels[l]);
    }
    IC_REQUIRE(context, order.count == factor->levels,
               "{order} has %" PRId64 " levels, but %s has %" PRId64, order.count, factor->name,
               factor->levels);
    IC_FOR (context, r, rows, 1)
        factor->level[r] = place[factor->level[r]];
    for (int64_t l = 0; l < order.count; l++)
        factor->positions[l] = (double)l;
    factor->labels = order.items;
    return INFOCAP_OK;
}

static infocap_status check_roles(infocap_context *context, ic_names by, const char *factor,
                                  const char *person) {
    IC_REQUIRE(context, !person || strcmp(person, factor) != 0,
               "\"%s\" cannot be both the factor and the person", factor);
    for (int64_t b = 0; b < by.count; b++)
        IC_REQUIRE(context,
                   strcmp(by.items[b], factor) != 0 &&
                       (!person || strcmp(by.items[b], person) != 0),
                   "\"%s\" is the factor or the person, so it cannot be in {by} too", by.items[b]);
    return INFOCAP_OK;
}

static infocap_status sort_entries(infocap_context *context, ic_arena *arena, ic_design *design) {
    const int64_t rows = design->table->rows;
    const ic_names by = design->settings->by;
    ic_entry *entries = design->entries = IC_TRY_RAW(context, arena, ic_entry, rows);
    design->by = IC_TRY_ARRAY(context, arena, ic_factor, by.count);
    IC_FOR (context, r, rows, 1)
        entries[r] = (ic_entry){0, design->factor.level[r],
                                design->person.level ? design->person.level[r] : (int32_t)r, r};
    double combinations = 1;
    for (int64_t b = 0; b < by.count; b++) {
        IC_TRY(ic_column_levels(context, arena, design->table, by.items[b], &design->by[b]));
        combinations *= (double)design->by[b].levels;
        if (combinations > 1e18)
            return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                           "the columns in {by} have too many labels");
        IC_FOR (context, r, rows, 1)
            entries[r].part = entries[r].part * design->by[b].levels + design->by[b].level[r];
    }
    return ic_sort_items(context, entries, rows, sizeof *entries, compare_entries);
}

static infocap_status find_pairing(infocap_context *context, ic_design *design) {
    IC_SCRATCH(context, scratch);
    const ic_entry **last = IC_TRY_ARRAY(context, scratch, const ic_entry *, design->person.levels);
    IC_FOR (context, r, design->table->rows, 1) {
        const ic_entry *entry = &design->entries[r];
        const ic_entry *before = last[entry->person];
        design->paired |= before && before->part == entry->part && before->level != entry->level;
        last[entry->person] = entry;
    }
    return INFOCAP_OK;
}

infocap_status ic_find_design(infocap_context *context, ic_arena *arena,
                              const infocap_compare_settings *settings, const infocap_table *table,
                              const char *factor, const char *person, ic_design *design) {
    *design = (ic_design){.settings = settings, .table = table, .paired = settings->paired};
    IC_REQUIRE(context, person || (settings->has_paired && !settings->paired),
               "name the column of people with {person COLUMN}; if each row is another person, "
               "set {paired} to false");
    IC_TRY(check_roles(context, settings->by, factor, person));
    IC_TRY(ic_column_levels(context, arena, table, factor, &design->factor));
    const int64_t levels = design->factor.levels;
    if (levels < 2 || levels > IC_MOST_LEVELS)
        return IC_FAIL(context, levels < 2 ? INFOCAP_ERROR_DATA : INFOCAP_ERROR_LIMIT,
                       "a comparison needs from 2 to %d levels, and %s has %" PRId64,
                       IC_MOST_LEVELS, factor, levels);
    if (settings->order.items)
        IC_TRY(put_in_order(context, arena, settings->order, table->rows, &design->factor));
    if (person)
        IC_TRY(ic_column_levels(context, arena, table, person, &design->person));
    IC_TRY(sort_entries(context, arena, design));
    return settings->has_paired ? INFOCAP_OK : find_pairing(context, design);
}
