/* Plain tables: CSV, TSV and the like. */
#include "io/takes/column_roles.h"
#include "io/takes/notes.h"
#include "io/takes/tracks.h"
#include "io/text/vector_cells.h"

infocap_status ic_read_plain(infocap_context *context, const infocap_reader *reader,
                             const ic_file *file, infocap_sequence **out) {
    IC_SCRATCH(context, scratch);
    ic_table table;
    ic_spread_file spread;
    IC_TRY(ic_spread_vectors(context, scratch, file, &spread));
    IC_TRY(ic_table_open(context, scratch, reader, &spread.file, &table));
    IC_TRY(ic_table_find_header(&table));
    IC_TRY(ic_name_vector_parts(&table, &spread));
    if (table.header.count == 1 && strchr(table.header.cells[0], ',') && !reader->decimal_mark)
        return IC_FAIL_AT(
            context, file, table.header.line,
            "the whole header is one cell: if whole rows are in quotes, remove those; if "
            "there is one column, name its decimal mark ({decimal})");
    double least_rate = 0, most_rate = 0;
    IC_TRY(ic_read_column_rates(&table, &least_rate, &most_rate));
    IC_TRY(ic_table_find_decimal_mark(&table, table.lines));
    const ic_lines rows = table.lines;
    ic_layout layout = {.noted_rate = least_rate == most_rate ? most_rate : 0};
    IC_TRY(ic_describe_columns(&table, &layout));
    ic_apply_notes((ic_lines){spread.file.bytes, rows.next, 0}, &layout);
    if (least_rate < most_rate && ic_column_of(&layout, IC_COLUMN_CLOCK) < 0)
        return IC_FAIL(
            context, INFOCAP_ERROR_FORMAT,
            "%s has columns on different clocks, of %.8g and %.8g Hz, so a row is not one "
            "moment: export one rate at a time, or each channel with its times",
            file->path, least_rate, most_rate);
    IC_BODY(body);
    IC_TRY(ic_read_rows(&table, &layout, &body));
    ic_layout final = layout;
    IC_TRY(ic_spread_tracks(&table, rows, &final, &body));
    IC_OWNED infocap_sequence *take = NULL;
    IC_TRY(ic_body_finish(&table, &final, &body, &take));
    IC_TRY(ic_notice_columns(&table, &layout, take));
    *out = IC_TAKE(take);
    return INFOCAP_OK;
}
