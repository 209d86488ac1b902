/* A column as labels. */
#include "core/distinct.h"
#include "core/sort.h"
#include "table/table.h"

typedef struct {
    double key;
    int64_t first_row;
} level_place;

static int compare_places(const void *a, const void *b) {
    const level_place *x = a;
    const level_place *y = b;
    if (x->key != y->key)
        return x->key < y->key ? -1 : 1;
    return x->first_row < y->first_row ? -1 : 1;
}

/* "none" and "-" stand for no number, but may well name a condition. */
static bool lacks_label(const ic_table_column *column, int64_t row) {
    static const char *const marks[] = {"", "NA", "NaN", "nan", "<NA>", "#N/A"};
    for (int64_t i = 0; column->texts && i < IC_COUNT(marks); i++)
        if (strcmp(column->texts[row], marks[i]) == 0)
            return true;
    return !column->texts && isnan(column->numbers[row]);
}

static infocap_status sort_levels(infocap_context *context, ic_arena *arena,
                                  const ic_table_column *column, int64_t rows, ic_factor *levels) {
    IC_SCRATCH(context, scratch);
    const int64_t count = levels->levels;
    bool is_numeric = true;
    IC_FOR (context, r, rows, 1)
        is_numeric &= isfinite(column->numbers[r]) != 0;
    level_place *places = IC_TRY_ARRAY(context, scratch, level_place, count);
    int32_t *sorted = IC_TRY_ARRAY(context, scratch, int32_t, count);
    const char **unsorted = IC_TRY_COPY(context, scratch, const char *, levels->labels, count);
    double *positions = IC_TRY_ARRAY(context, arena, double, count);
    levels->numbers = is_numeric ? positions : NULL;
    levels->positions = is_numeric || column->is_ranked ? positions : NULL;
    IC_FOR (context, i, rows, 1) {
        const int64_t r = rows - 1 - i;
        const double value = is_numeric ? column->numbers[r] : 0;
        places[levels->level[r]] = (level_place){column->rank ? column->rank[r] : value, r};
    }
    IC_TRY(ic_sort_items(context, places, count, sizeof *places, compare_places));
    IC_FOR (context, l, count, 64) {
        const int64_t r = places[l].first_row;
        sorted[levels->level[r]] = (int32_t)l;
        levels->labels[l] = unsorted[levels->level[r]];
        positions[l] = is_numeric ? column->numbers[r] : places[l].key;
    }
    IC_FOR (context, r, rows, 1)
        levels->level[r] = sorted[levels->level[r]];
    return INFOCAP_OK;
}

infocap_status ic_column_levels(infocap_context *context, ic_arena *arena,
                                const infocap_table *table, const char *name, ic_factor *levels) {
    const ic_table_column *column = NULL;
    IC_TRY(ic_find_table_column(context, table, name, &column));
    const int64_t rows = table->rows;
    IC_TRY(column->texts ? ic_factor_of_texts(context, arena, column->texts, rows, levels)
                         : ic_factor_of_numbers(context, arena, column->numbers, rows, levels));
    levels->name = IC_OR_RETURN(ic_copy_text(context, arena, name));
    int32_t seen = 0;
    IC_FOR (context, r, rows, 1) {
        if (levels->level[r] == seen && lacks_label(column, r))
            return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s has no %s",
                           ic_name_row(context, table, r).text, name);
        seen += levels->level[r] == seen;
    }
    return sort_levels(context, arena, column, rows, levels);
}

infocap_status ic_are_codes(infocap_context *context, const char *const *texts,
                            const double *numbers, int64_t count, bool *are_codes) {
    IC_SCRATCH(context, scratch);
    int32_t *values = IC_TRY_RAW(context, scratch, int32_t, count);
    int64_t distinct = 0;
    IC_TRY(ic_number_values(context, numbers, count, values, &distinct));
    const char **spellings = IC_TRY_ARRAY(context, scratch, const char *, distinct);
    *are_codes = false;
    IC_FOR (context, i, count, 4) {
        const char *text = texts[i];
        const char *first = spellings[values[i]] ? spellings[values[i]] : text;
        const bool is_padded = text[0] == '0' && text[1] >= '0' && text[1] <= '9';
        *are_codes |= !isnan(numbers[i]) &&
                      (is_padded || fabs(numbers[i]) >= 1e15 || strcmp(first, text) != 0);
        spellings[values[i]] = first;
    }
    return INFOCAP_OK;
}
