/* DeepLabCut tables: header rows for the scorer, the individuals if there are several, the body
 * parts and the coordinates, over a first column of frame numbers. */
#include "io/takes/confidence.h"

/* Two of the three rows suffice, so that a damaged file is refused and not read as a plain table.
 */
bool ic_is_deeplabcut(const ic_file *file) {
    static const char *const keys[] = {"scorer", "bodyparts", "coords"};
    int found = 0;
    for (int64_t i = 0; i < IC_COUNT(keys); i++) {
        ic_lines lines = ic_lines_of(file);
        found += ic_seek_key(&lines, keys[i], IC_MOST_TITLE_LINES + i);
    }
    return found >= 2;
}

static infocap_status add_columns(ic_table *table, const ic_table_row *individuals,
                                  const ic_table_row *parts, ic_layout *layout) {
    const ic_table_row *axes = &table->row;
    for (int64_t c = 1; c < axes->count; c++) {
        const bool rates = ic_cell_is(axes, c, "likelihood");
        if (!rates && !ic_cell_is(axes, c, "x") && !ic_cell_is(axes, c, "y") &&
            !ic_cell_is(axes, c, "z")) {
            IC_TRY(ic_add_column(table, layout, IC_COLUMN_SKIPPED));
            continue;
        }
        const char *individual = ic_cell(individuals, c);
        const char *owner = IC_OR_RETURN(ic_text(table->context, table->arena, "%s%s%s", individual,
                                                 *individual ? ":" : "", ic_cell(parts, c)));
        IC_TRY(ic_add_channel(table, layout, owner, axes->cells[c], INFOCAP_CHANNEL_OTHER));
        if (rates)
            layout->columns[c].role = IC_COLUMN_CONFIDENCE;
    }
    return ic_assign_confidences(table, layout);
}

infocap_status ic_read_deeplabcut(infocap_context *context, const infocap_reader *reader,
                                  const ic_file *file, infocap_sequence **out) {
    IC_SCRATCH(context, scratch);
    ic_table table;
    IC_TRY(ic_table_open(context, scratch, reader, file, &table));
    ic_table_row individuals = {0};
    ic_table_row parts;
    ic_lines top = table.lines;
    if (ic_seek_key(&top, "individuals", IC_MOST_TITLE_LINES)) {
        IC_TRY(ic_table_seek(&table, "individuals", "DeepLabCut"));
        IC_TRY(ic_table_keep(&table, &individuals));
    }
    IC_TRY(ic_table_seek(&table, "bodyparts", "DeepLabCut"));
    IC_TRY(ic_table_keep(&table, &parts));
    IC_TRY(ic_table_seek(&table, "coords", "DeepLabCut"));
    ic_layout layout = {0};
    IC_TRY(ic_add_column(&table, &layout, IC_COLUMN_FRAME));
    IC_TRY(add_columns(&table, &individuals, &parts, &layout));
    return ic_read_body(&table, &layout, out);
}
