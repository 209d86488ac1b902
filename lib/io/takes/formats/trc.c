/* Track row column files: a row of keys, a row of their values, marker names over every third
 * column, a row of X1 Y1 Z1 labels, then frame number, time and coordinates. */
#include "io/takes/lost_points.h"
#include "io/takes/table_values.h"

typedef struct {
    double rate;
    int64_t frames, markers;
    ic_unit unit;
} trc_header;

bool ic_is_trc(const ic_file *file) {
    ic_lines lines = ic_lines_of(file);
    return ic_seek_key(&lines, "PathFileType", IC_MOST_TITLE_LINES);
}

/* Some writers separate the header's cells otherwise than the data's, so each line decides. */
static infocap_status split_again(ic_table *table) {
    table->lines = table->row_start;
    const char *line = table->lines.next;
    const char first = line[strcspn(line, "\t;,|\r\n")];
    table->delimiter = (char)(first && strchr("\t;,|", first) ? first : ' ');
    return ic_table_split(table);
}

static infocap_status read_settings(ic_table *table, trc_header *header) {
    IC_TRY(ic_table_seek(table, "DataRate", "TRC"));
    IC_TRY(split_again(table));
    ic_table_row keys;
    IC_TRY(ic_table_keep(table, &keys));
    IC_TRY(ic_table_next(table));
    if (table->row.count < 2)
        IC_TRY(split_again(table));
    *header = (trc_header){0, -1, -1, IC_UNIT_UNKNOWN};
    for (int64_t c = 0; c < keys.count; c++) {
        const char *value = ic_cell(&table->row, c);
        if (ic_cell_is(&keys, c, "DataRate"))
            header->rate = ic_declared_rate(value);
        else if (ic_cell_is(&keys, c, "NumFrames"))
            header->frames = ic_declared_count(value);
        else if (ic_cell_is(&keys, c, "NumMarkers"))
            header->markers = ic_declared_count(value);
        else if (ic_cell_is(&keys, c, "Units"))
            header->unit = ic_declared_unit(value);
    }
    return INFOCAP_OK;
}

/* Names stand over their markers' first columns or, if spaces separate them, side by side. */
static infocap_status add_named_markers(ic_table *table, ic_layout *layout) {
    const ic_table_row *names = &table->row;
    bool in_place = true;
    for (int64_t c = 2; c < names->count; c++)
        in_place &= !*names->cells[c] || (c - 2) % 3 == 0;
    for (int64_t c = 2; c < names->count; c += in_place ? 3 : 1)
        if (in_place || *names->cells[c])
            IC_TRY(ic_add_point(table, layout, names->cells[c], layout->count / 3 + 1));
    return INFOCAP_OK;
}

static infocap_status skip_axis_labels(ic_table *table) {
    IC_TRY(ic_table_next(table));
    const char *start = table->row_start.next;
    if (ic_lower(start[strspn(start, "\t;,|\" ")]) != 'x')
        table->lines = table->row_start;
    return ic_table_find_delimiter(table);
}

static infocap_status read_layout(ic_table *table, ic_layout *layout) {
    IC_TRY(ic_table_next(table));
    IC_TRY(split_again(table));
    if (!ic_span_starts(ic_span_of(ic_cell(&table->row, 0)), "Frame") ||
        !ic_span_starts(ic_span_of(ic_cell(&table->row, 1)), "Time"))
        return IC_TABLE_FAIL(table, -1, "expected Frame#, Time and the names of the markers");
    IC_TRY(ic_add_column(table, layout, IC_COLUMN_FRAME));
    IC_TRY(ic_add_column(table, layout, IC_COLUMN_TIME));
    IC_TRY(add_named_markers(table, layout));
    IC_TRY(skip_axis_labels(table));
    int64_t widest = 0;
    IC_TRY(ic_widest_row(table, &widest));
    if (widest > layout->count && (widest - 2) % 3 != 0)
        return INFOCAP_OK; /* not whole markers: reading that row will name it */
    while (layout->count < widest)
        IC_TRY(ic_add_point(table, layout, "", layout->count / 3 + 1));
    return INFOCAP_OK;
}

infocap_status ic_read_trc(infocap_context *context, const infocap_reader *reader,
                           const ic_file *file, infocap_sequence **out) {
    IC_SCRATCH(context, scratch);
    ic_table table;
    IC_TRY(ic_table_open(context, scratch, reader, file, &table));
    trc_header header;
    IC_TRY(read_settings(&table, &header));
    ic_layout layout = {.rate = header.rate, .time_unit = 1, .ragged = true};
    IC_TRY(read_layout(&table, &layout));
    IC_OWNED infocap_sequence *take = NULL;
    IC_TRY(ic_read_body(&table, &layout, &take));
    IC_TRY(ic_notice_count(context, take, "frames", header.frames, take->frames));
    IC_TRY(ic_notice_count(context, take, "markers", header.markers, take->channels / 3));
    ic_state_length_unit(take, header.unit);
    IC_TRY(ic_find_lost_markers(context, take));
    *out = IC_TAKE(take);
    return INFOCAP_OK;
}
