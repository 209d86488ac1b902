#include "io/takes/column_samples.h"

#include "sequence/stamps.h"

enum {
    LEAST_TURN_ROWS = 8
};

/* FNV-1a. */
static void add_key(ic_profile *column, const void *cell, size_t size) {
    uint32_t key = 2166136261U;
    for (size_t i = 0; i < size; i++)
        key = (key ^ ((const uint8_t *)cell)[i]) * 16777619U;
    if (column->written < IC_PROFILE_ROWS)
        column->keys[column->written] = key;
    column->written++;
}

static bool is_measure(const char *cell, char mark) {
    double value = 0;
    const char *end = ic_scan_number(cell, mark, &value);
    return end && memchr(cell, mark, (size_t)(end - cell)) && !strpbrk(end, "0123456789");
}

static void add_number(ic_profile *column, double value) {
    if (ic_marks_loss(value))
        return;
    column->falls |= column->numbers > 0 && value < column->values[column->numbers - 1];
    column->fractional |= value != floor(value);
    column->values[column->numbers++] = value;
}

static void add_cell(ic_profile *column, const char *cell, char mark) {
    double value = 0;
    if (!*cell || strcmp(cell, "NA") == 0) /* R's blank */
        return;
    add_key(column, cell, strlen(cell));
    if (column->numbers == IC_PROFILE_ROWS)
        return;
    if (ic_parse_cell(cell, mark, &value) || ic_parse_any_cell(cell, &value)) {
        add_number(column, value);
    } else if (ic_parse_clock(cell, &value)) {
        column->clocks++;
    } else if (!ic_is_missing(cell)) {
        column->texts++;
        column->measures += is_measure(cell, mark);
    }
}

/* Reads on while a column is still empty, since it may hold occasional text. */
infocap_status ic_profile_columns(const ic_table *table, ic_arena *arena, int64_t width,
                                  ic_profile *columns) {
    ic_table scan = ic_table_fork(table, table->context, arena, table->lines);
    int64_t first_empty = 0;
    for (int64_t r = 0; r < IC_PROFILE_ROWS || first_empty < width; r++) {
        IC_TRY(ic_table_next(&scan));
        if (scan.row.count == 0)
            break;
        IC_FOR (table->context, c, ic_min(width, scan.row.count), IC_PROFILE_ROWS)
            if (r < IC_PROFILE_ROWS || columns[c].written == 0)
                add_cell(&columns[c], scan.row.cells[c], table->decimal_mark);
        while (first_empty < width && columns[first_empty].written > 0)
            first_empty++;
    }
    return INFOCAP_OK;
}

void ic_profile_channel(const infocap_sequence *cells, int64_t channel, ic_profile *column) {
    for (int64_t t = 0; t < cells->frames && column->numbers < IC_PROFILE_ROWS; t++) {
        const double value = cells->values[t * cells->channels + channel];
        if (isnan(value))
            continue;
        add_number(column, value);
        add_key(column, &value, sizeof value);
    }
}

bool ic_rises(const ic_profile *column) {
    return column->numbers > 1 && !column->falls &&
           column->values[column->numbers - 1] > column->values[0];
}

void ic_drop_padding(ic_profile *column) {
    int64_t count = column->numbers;
    while (count > 0 && column->values[count - 1] == 0)
        count--;
    for (int64_t i = 1; i < count; i++)
        if (column->values[i] <= column->values[i - 1])
            return;
    if (count > 2) {
        column->numbers = count;
        column->falls = false;
    }
}

bool ic_counts_rows(const ic_profile *column) {
    int64_t unit_steps = 0;
    for (int64_t i = 1; i < column->numbers; i++)
        unit_steps += column->values[i] - column->values[i - 1] == 1;
    return unit_steps > 0 && !column->fractional && 10 * unit_steps >= 9 * (column->numbers - 1);
}

bool ic_is_index(const ic_profile *column) {
    for (int64_t i = 1; i < column->numbers; i++)
        if (column->values[i] <= column->values[i - 1])
            return ic_counts_rows(column);
    return column->numbers > 1 && !column->fractional;
}

bool ic_is_ramp(const ic_profile *column) {
    if (!ic_rises(column))
        return false;
    const ic_stamps stamps = ic_stamps_of(column->values, column->numbers);
    return ic_stamps_rate(&stamps, 1) > 0;
}

bool ic_takes_turns(const ic_profile *column, const ic_profile *time) {
    const int64_t rows = ic_min(IC_PROFILE_ROWS, ic_min(column->written, time->written));
    int64_t turn = 1;
    while (turn < rows && time->keys[turn] == time->keys[0])
        turn++;
    if (turn == 1 || rows < ic_max(2 * turn, LEAST_TURN_ROWS) || column->fractional)
        return false;
    for (int64_t r = 1; r < rows; r++)
        if (column->keys[r] != column->keys[r % turn] || column->keys[r] == column->keys[r - 1] ||
            (time->keys[r] == time->keys[r - 1]) != (r % turn > 0))
            return false;
    return true;
}
