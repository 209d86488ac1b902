/* Groups the rows of a table by their labels. */
#include "core/distinct.h"
#include "core/sort.h"
#include "study/study.h"

typedef struct {
    uint64_t key;
    int32_t number;
} numbered_key;

static int by_key(const void *a, const void *b) {
    return ((const numbered_key *)a)->key < ((const numbered_key *)b)->key ? -1 : 1;
}

static infocap_status divide(infocap_context *context, const infocap_table *table, const char *name,
                             ic_row_groups *groups) {
    IC_SCRATCH(context, scratch);
    ic_factor levels;
    IC_TRY(ic_column_levels(context, scratch, table, name, &levels));
    uint64_t *keys = IC_TRY_RAW(context, scratch, uint64_t, table->rows);
    IC_FOR (context, r, table->rows, 1)
        keys[r] = (uint64_t)groups->of_row[r] << 32 | (uint32_t)levels.level[r];
    IC_TRY(ic_number_keys(context, keys, table->rows, groups->of_row, &groups->count));
    numbered_key *distinct = IC_TRY_ARRAY(context, scratch, numbered_key, groups->count);
    int32_t *places = IC_TRY_ARRAY(context, scratch, int32_t, groups->count);
    IC_FOR (context, r, table->rows, 1)
        distinct[groups->of_row[r]] = (numbered_key){keys[r], groups->of_row[r]};
    IC_TRY(ic_sort_items(context, distinct, groups->count, sizeof *distinct, by_key));
    IC_FOR (context, g, groups->count, 1)
        places[distinct[g].number] = (int32_t)g;
    IC_FOR (context, r, table->rows, 1)
        groups->of_row[r] = places[groups->of_row[r]];
    return INFOCAP_OK;
}

infocap_status ic_divide_rows(infocap_context *context, ic_arena *arena, const infocap_table *table,
                              ic_names columns, ic_row_groups *groups) {
    if (groups->of_row)
        IC_TRY(IC_DUPLICATE(context, arena, groups->of_row, groups->of_row, table->rows));
    else
        *groups = (ic_row_groups){IC_TRY_ARRAY(context, arena, int32_t, table->rows), 1};
    for (int64_t i = 0; i < columns.count; i++)
        IC_TRY(divide(context, table, columns.items[i], groups));
    return INFOCAP_OK;
}

const char *ic_cell_text(const ic_table_column *column, int64_t row, ic_label *buffer) {
    return column->texts ? column->texts[row] : ic_number_label(column->numbers[row], buffer->text);
}
