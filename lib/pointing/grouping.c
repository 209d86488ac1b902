#include "pointing/grouping.h"

#include "core/report.h"
#include "core/sort.h"

static infocap_status refuse_column(infocap_context *context, const infocap_trials *trials,
                                    const char *name) {
    char known[IC_MESSAGE_SIZE / 2] = "none";
    size_t used = 0;
    for (int64_t g = 0; g < trials->group_count; g++) {
        ic_format(known + used, sizeof known - used, "%s%s", g ? ", " : "", trials->groups[g].name);
        used = strlen(known);
    }
    return IC_FAIL(context, INFOCAP_ERROR_ARGUMENT,
                   "the trials have no grouping column \"%s\"; they have %s", name, known);
}

bool ic_divides_sets(const char *name) {
    return strcmp(name, "block") != 0 && strcmp(name, "sequence") != 0 &&
           strncmp(name, IC_SEQUENCE_PREFIX, strlen(IC_SEQUENCE_PREFIX)) != 0;
}

infocap_status ic_keep_group_names(infocap_context *context, ic_arena *arena,
                                   const char *const *names, int64_t count, const char ***kept,
                                   int64_t *kept_count) {
    IC_REQUIRE(context, count >= 0 && count <= IC_MAX_GROUP_COLUMNS,
               "sets are made by 0 to %d columns, not %" PRId64, IC_MAX_GROUP_COLUMNS, count);
    IC_REQUIRE_ARRAY(context, names, count);
    const char **copy = IC_OR_RETURN(ic_copy_texts(context, arena, names, count));
    ic_release(arena, *kept);
    *kept = copy;
    *kept_count = count;
    return INFOCAP_OK;
}

void ic_factors_beside(const infocap_trials *trials, const ic_factors *chosen, ic_factors *out) {
    out->count = 0;
    for (const ic_factor *g = trials->groups; g < trials->groups + trials->group_count; g++) {
        bool is_beside = g->levels > 1 && ic_divides_sets(g->name);
        for (int64_t f = 0; f < chosen->count; f++)
            is_beside &= chosen->items[f] != g;
        if (is_beside)
            out->items[out->count++] = g;
    }
}

ic_trial_words ic_varying_names(const ic_factors *factors) {
    ic_trial_words names = {""};
    for (int64_t f = 0; f < factors->count; f++) {
        const size_t used = strlen(names.text);
        if (factors->items[f]->levels > 1)
            ic_format(names.text + used, sizeof names.text - used, "%s%s", used ? ", " : "",
                      factors->items[f]->name);
    }
    return names;
}

infocap_status ic_note_merged(infocap_context *context, ic_arena *arena, ic_notices *notices,
                              const infocap_trials *trials, const ic_factors *chosen,
                              const char *what) {
    ic_factors merged;
    ic_factors_beside(trials, chosen, &merged);
    if (merged.count == 0)
        return INFOCAP_OK;
    return ic_notice(context, arena, notices, "%s over %s", what, ic_varying_names(&merged).text);
}

/* Levels are numbered in order of first appearance, so equal partitions have equal numbers. */
bool ic_is_alias(const ic_factor *factor, const ic_factor *other, int64_t count) {
    return factor->levels == other->levels &&
           memcmp(factor->level, other->level, (size_t)count * sizeof *factor->level) == 0;
}

infocap_status ic_choose_factors(infocap_context *context, const infocap_trials *trials,
                                 const char *const *names, int64_t count, ic_factors *out) {
    out->count = 0;
    if (!names) {
        for (const ic_factor *g = trials->groups; g < trials->groups + trials->group_count; g++)
            if (ic_divides_sets(g->name))
                out->items[out->count++] = g;
        return INFOCAP_OK;
    }
    for (int64_t i = 0; i < count; i++) {
        const ic_factor *factor = ic_group_called(trials, names[i]);
        if (!factor)
            return refuse_column(context, trials, names[i]);
        for (int64_t j = 0; j < i; j++)
            IC_REQUIRE(context, out->items[j] != factor, "the column \"%s\" is named twice",
                       names[i]);
        out->items[out->count++] = factor;
    }
    return INFOCAP_OK;
}

infocap_status ic_group_listed(infocap_context *context, ic_arena *arena, const ic_factors *factors,
                               const int64_t *listed, int64_t count, ic_partition *out) {
    IC_SCRATCH(context, scratch);
    int32_t *numbers = IC_TRY_ARRAY(context, scratch, int32_t, count);
    uint64_t *keys = IC_TRY_RAW(context, scratch, uint64_t, count);
    int64_t parts = 1;
    for (int64_t f = 0; f < factors->count; f++) {
        const ic_factor *factor = factors->items[f];
        if (factor->levels == 1)
            continue;
        IC_FOR (context, i, count, 1)
            keys[i] =
                (uint64_t)(numbers[i] * factor->levels + factor->level[listed ? listed[i] : i]);
        IC_TRY(ic_number_keys(context, keys, count, numbers, &parts));
    }
    return ic_partition_new(context, arena, numbers, NULL, count, parts, out);
}

infocap_status ic_group_trials(infocap_context *context, ic_arena *arena,
                               const infocap_trials *trials, const ic_factors *factors,
                               ic_partition *out) {
    return ic_group_listed(context, arena, factors, NULL, trials->count, out);
}

infocap_status ic_group_blocks(infocap_context *context, ic_arena *arena,
                               const infocap_trials *trials, ic_partition *out) {
    ic_factors factors = {0};
    for (int64_t g = 0; g < trials->group_count; g++)
        factors.items[factors.count++] = &trials->groups[g];
    if (trials->lines)
        factors.items[factors.count++] = &trials->sources;
    return ic_group_trials(context, arena, trials, &factors, out);
}

infocap_status ic_default_sets(infocap_context *context, ic_arena *arena,
                               const infocap_trials *trials, ic_sets *out) {
    IC_TRY(ic_choose_factors(context, trials, NULL, 0, &out->factors));
    IC_TRY(ic_group_trials(context, arena, trials, &out->factors, &out->parts));
    out->first_trials = IC_TRY_ARRAY(context, arena, int64_t, out->parts.count);
    IC_FOR (context, s, out->parts.count, 1)
        out->first_trials[s] = ic_part_members(&out->parts, s)[0];
    return INFOCAP_OK;
}

infocap_status ic_note_sets_apart(infocap_context *context, ic_arena *arena, ic_notices *notices,
                                  const ic_sets *sets, const char *what) {
    if (sets->parts.count < 2)
        return INFOCAP_OK;
    return ic_notice(context, arena, notices,
                     "the trials differ in %s, so %s are given for each set only; to pool a "
                     "column, read the log with {pool HEADING}",
                     ic_varying_names(&sets->factors).text, what);
}

typedef struct {
    double value;
    int64_t number, uses;
} distinct_value;

static int by_value(const void *a, const void *b) {
    const double x = ((const distinct_value *)a)->value;
    const double y = ((const distinct_value *)b)->value;
    return (x > y) - (x < y);
}

/* Values that count as one, numbered in rising order. */
typedef struct {
    int64_t count;
    int32_t *of_item;
    double *means;
} clusters;

static infocap_status cluster(infocap_context *context, ic_arena *arena, const double *values,
                              int64_t count, double tolerance, clusters *out) {
    int32_t *numbers = IC_TRY_RAW(context, arena, int32_t, count);
    int64_t distinct = 0;
    IC_TRY(ic_number_values(context, values, count, numbers, &distinct));
    distinct_value *sorted = IC_TRY_ARRAY(context, arena, distinct_value, distinct);
    int32_t *cluster_of = IC_TRY_ARRAY(context, arena, int32_t, distinct);
    *out = (clusters){0, numbers, IC_TRY_ARRAY(context, arena, double, distinct)};
    IC_FOR (context, i, count, 1)
        sorted[numbers[i]] = (distinct_value){values[i], numbers[i], sorted[numbers[i]].uses + 1};
    IC_TRY(ic_sort_items(context, sorted, distinct, sizeof *sorted, by_value));
    for (int64_t i = 0; i < distinct; out->count++) {
        const double least = sorted[i].value;
        double excess = 0;
        double uses = 0;
        do {
            IC_TRY(ic_poll(context));
            excess += (sorted[i].value - least) * (double)sorted[i].uses;
            uses += (double)sorted[i].uses;
            cluster_of[sorted[i++].number] = (int32_t)out->count;
        } while (i < distinct && sorted[i].value - least <= tolerance * fabs(least));
        out->means[out->count] = least + excess / uses;
    }
    IC_FOR (context, i, count, 1)
        numbers[i] = cluster_of[numbers[i]];
    return INFOCAP_OK;
}

/* Numbers the pairs that occur, in rising order. `room` holds `count` values. */
static infocap_status cross(infocap_context *context, ic_arena *arena, const clusters *first,
                            const clusters *second, int64_t count, double *room, clusters *out) {
    const int64_t possible = first->count * second->count;
    if (possible > count) {
        IC_FOR (context, i, count, 1)
            room[i] = (double)(first->of_item[i] * second->count + second->of_item[i]);
        return cluster(context, arena, room, count, 0, out);
    }
    int32_t *numbers = IC_TRY_ARRAY(context, arena, int32_t, possible);
    int32_t *pairs = IC_TRY_RAW(context, arena, int32_t, count);
    IC_FOR (context, i, count, 1) {
        pairs[i] = (int32_t)(first->of_item[i] * second->count + second->of_item[i]);
        numbers[pairs[i]] = 1;
    }
    *out = (clusters){.of_item = pairs};
    IC_FOR (context, p, possible, 1)
        numbers[p] = numbers[p] ? (int32_t)out->count++ : 0;
    IC_FOR (context, i, count, 1)
        pairs[i] = numbers[pairs[i]];
    return INFOCAP_OK;
}

infocap_status ic_group_conditions(infocap_context *context, ic_arena *arena,
                                   const double *distance, const double *width,
                                   const int64_t *members, int64_t count, double tolerance,
                                   ic_conditions *out) {
    IC_SCRATCH(context, scratch);
    double *values = IC_TRY_RAW(context, scratch, double, count);
    clusters distances, widths, pairs;
    IC_FOR (context, i, count, 1)
        values[i] = distance[members ? members[i] : i];
    IC_TRY(cluster(context, scratch, values, count, tolerance, &distances));
    IC_FOR (context, i, count, 1)
        values[i] = width[members ? members[i] : i];
    IC_TRY(cluster(context, scratch, values, count, tolerance, &widths));
    IC_TRY(cross(context, scratch, &distances, &widths, count, values, &pairs));

    out->distance = IC_TRY_ARRAY(context, arena, double, pairs.count);
    out->width = IC_TRY_ARRAY(context, arena, double, pairs.count);
    IC_FOR (context, i, count, 1) {
        out->distance[pairs.of_item[i]] = distances.means[distances.of_item[i]];
        out->width[pairs.of_item[i]] = widths.means[widths.of_item[i]];
    }
    return ic_partition_new(context, arena, pairs.of_item, members, count, pairs.count,
                            &out->parts);
}

ic_trial_words ic_group_label(const ic_factors *factors, int64_t trial) {
    ic_trial_words words = {"all trials"};
    size_t used = 0;
    for (int64_t f = 0; f < factors->count; f++) {
        const char *label = ic_factor_label(factors->items[f], trial);
        if (!*label)
            continue;
        ic_format(words.text + used, sizeof words.text - used, "%s%s %s", used ? ", " : "",
                  factors->items[f]->name, label);
        used = strlen(words.text);
    }
    return words;
}

static infocap_status gather_labels(infocap_context *context, const ic_factor *factor,
                                    const int64_t *listed, int64_t count, ic_label_cell *cells) {
    IC_FOR (context, i, count, 1) {
        if (factor->numbers)
            cells[i].number = ic_factor_number(factor, listed ? listed[i] : i);
        else
            cells[i].label = ic_factor_label(factor, listed ? listed[i] : i);
    }
    return INFOCAP_OK;
}

infocap_status ic_put_factor(infocap_context *context, infocap_report *parent, const char *name,
                             const ic_factor *factor, const int64_t *listed, int64_t count) {
    IC_SCRATCH(context, scratch);
    ic_label_cell *cells = IC_TRY_RAW(context, scratch, ic_label_cell, count);
    IC_TRY(gather_labels(context, factor, listed, count, cells));
    ic_put_vector(parent, name, factor->numbers ? INFOCAP_REPORT_NUMBER : INFOCAP_REPORT_TEXT,
                  cells, count, sizeof *cells);
    return INFOCAP_OK;
}

infocap_status ic_put_labels(infocap_context *context, infocap_report *table, int64_t position,
                             const char *name, bool are_numbers, const ic_label_cell *cells) {
    IC_SCRATCH(context, scratch);
    while (infocap_report_find(table, name))
        name = IC_OR_RETURN(ic_text(context, scratch, "group_%s", name));
    ic_put_vector(table, name, are_numbers ? INFOCAP_REPORT_NUMBER : INFOCAP_REPORT_TEXT, cells,
                  infocap_report_rows(table), sizeof *cells);
    ic_move_last_child(table, position);
    return INFOCAP_OK;
}

infocap_status ic_put_group_columns(infocap_context *context, infocap_report *table,
                                    const ic_factors *factors, const int64_t *listed) {
    IC_SCRATCH(context, scratch);
    const int64_t rows = infocap_report_rows(table);
    ic_label_cell *cells = IC_TRY_RAW(context, scratch, ic_label_cell, rows);
    for (int64_t f = 0; f < factors->count; f++) {
        const ic_factor *factor = factors->items[f];
        IC_TRY(gather_labels(context, factor, listed, rows, cells));
        IC_TRY(ic_put_labels(context, table, f, factor->name, factor->numbers != NULL, cells));
    }
    return INFOCAP_OK;
}
