#include "io/takes/tracks.h"

#include "core/distinct.h"

typedef struct {
    int64_t count, first_frame, frames;
    const char **names; /* per track */
    int32_t *of_row;
} tracks;

static infocap_status read_tracks(ic_table *table, ic_arena *arena, ic_lines lines, int64_t column,
                                  int64_t rows, tracks *found) {
    ic_table scan = ic_table_fork(table, table->context, arena, lines);
    const char **labels = IC_TRY_ARRAY(table->context, arena, const char *, rows);
    found->of_row = IC_TRY_ARRAY(table->context, arena, int32_t, rows);
    found->names = IC_TRY_ARRAY(table->context, arena, const char *, rows);
    char *text = NULL; /* the labels, one after another */
    for (int64_t r = 0, size = 0, capacity = 0; r < rows; r++) {
        IC_TRY(ic_table_next(&scan));
        const char *cell = ic_cell(&scan.row, column);
        cell = ic_is_missing(cell) ? "untracked" : cell;
        IC_TRY(IC_RESERVE(table->context, arena, text, capacity, size + (int64_t)strlen(cell) + 1));
        size = ic_write_text(text + size, cell) + 1 - text;
    }
    IC_FOR (table->context, r, rows, 1)
        labels[r] = r > 0 ? strchr(labels[r - 1], '\0') + 1 : text;
    IC_TRY(ic_number_texts(table->context, labels, rows, found->of_row, &found->count));
    IC_FOR (table->context, r, rows, 1)
        found->names[found->of_row[r]] = labels[r];
    return INFOCAP_OK;
}

static infocap_status find_frames(const ic_table *table, const double *numbers, int64_t rows,
                                  int64_t width, tracks *found) {
    double least = INFINITY, most = -INFINITY;
    IC_FOR (table->context, r, rows, 1) {
        if (!(numbers[r] == floor(numbers[r]) && fabs(numbers[r]) < 1e15))
            return IC_FAIL(table->context, INFOCAP_ERROR_FORMAT,
                           "%s: row %" PRId64 " of the data has no frame number", table->file->path,
                           r + 1);
        least = fmin(least, numbers[r]);
        most = fmax(most, numbers[r]);
    }
    if ((most - least + 1) * (double)found->count * (double)width > (double)ic_most_values(table))
        return IC_FAIL(table->context, INFOCAP_ERROR_LIMIT,
                       "%s is too small to hold %" PRId64 " tracks in frames %.15g to %.15g: join "
                       "the pieces of each animal's track first",
                       table->file->path, found->count, least, most);
    found->first_frame = (int64_t)least;
    found->frames = (int64_t)(most - least) + 1;
    return INFOCAP_OK;
}

static bool is_per_track(const ic_column *column) {
    return column->role == IC_COLUMN_CHANNEL || column->role == IC_COLUMN_CONFIDENCE;
}

/* The columns once for each track, of which only channels and confidences are used. */
static infocap_status widen_layout(ic_table *table, const ic_layout *layout, const tracks *found,
                                   ic_layout *wide) {
    for (int64_t k = 0; k < found->count; k++)
        for (const ic_column *column = layout->columns; column < layout->columns + layout->count;
             column++) {
            if (!is_per_track(column)) {
                IC_TRY(ic_add_column(table, wide, IC_COLUMN_SKIPPED));
                continue;
            }
            const char *name = IC_OR_RETURN(
                ic_text(table->context, table->arena, "%s:%s", found->names[k], column->name));
            IC_TRY(ic_add_channel(table, wide, name, "", column->kind));
            ic_column *added = &wide->columns[wide->count - 1];
            *added = *column;
            added->name = name;
            added->confidence += added->confidence ? k * layout->count : 0;
        }
    return INFOCAP_OK;
}

static infocap_status move_rows(const ic_table *table, const ic_layout *layout, const tracks *found,
                                const ic_body *from, ic_body *to) {
    infocap_context *context = table->context;
    const int64_t channels = from->take->channels;
    const double *numbers = from->beside[ic_column_of(layout, IC_COLUMN_FRAME)];
    IC_SCRATCH(context, scratch);
    bool *filled = IC_TRY_ARRAY(context, scratch, bool, (found->frames * found->count));
    IC_TRY(ic_fill_values(context, to->take->values, NAN, found->frames * to->take->channels));
    for (int64_t c = 0; c < found->count * layout->count; c++)
        if (to->beside[c])
            IC_TRY(ic_fill_values(context, to->beside[c], NAN, found->frames));
    IC_FOR (context, r, from->take->frames, layout->count) {
        const int64_t t = (int64_t)numbers[r] - found->first_frame;
        const int64_t track = found->of_row[r];
        const int64_t place = t * found->count + track;
        if (filled[place])
            return IC_FAIL(context, INFOCAP_ERROR_FORMAT,
                           "%s: frame %.15g has two rows of \"%s\": give each animal its own track",
                           table->file->path, numbers[r], found->names[track]);
        filled[place] = true;
        memcpy(to->take->values + place * channels, from->take->values + r * channels,
               (size_t)channels * sizeof(double));
        for (int64_t c = 0; c < layout->count; c++)
            if (layout->columns[c].role == IC_COLUMN_CONFIDENCE)
                to->beside[track * layout->count + c][t] = from->beside[c][r];
    }
    return ic_notices_append(context, &to->take->memory, &to->take->notices, &from->take->notices);
}

infocap_status ic_spread_tracks(ic_table *table, ic_lines rows, ic_layout *layout, ic_body *body) {
    int64_t column = 0;
    while (column < layout->count && !ic_cell_is(&table->header, column, "track"))
        column++;
    const int64_t numbers = ic_column_of(layout, IC_COLUMN_FRAME);
    if (column == layout->count || layout->columns[column].role != IC_COLUMN_SKIPPED ||
        numbers < 0 || ic_column_of(layout, IC_COLUMN_TIME) >= 0)
        return INFOCAP_OK;
    IC_SCRATCH(table->context, scratch);
    tracks found = {0};
    IC_TRY(read_tracks(table, scratch, rows, column, body->take->frames, &found));
    if (found.count < 2)
        return INFOCAP_OK;
    IC_TRY(find_frames(table, body->beside[numbers], body->take->frames, layout->count, &found));
    ic_layout wide = {.noted_rate = layout->noted_rate, .is_plain = true};
    IC_TRY(widen_layout(table, layout, &found, &wide));
    IC_BODY(spread);
    IC_TRY(ic_body_new(table, &wide, found.frames, &spread));
    IC_TRY(move_rows(table, layout, &found, body, &spread));
    ic_body_cleanup(body);
    *body = (ic_body){.take = IC_TAKE(spread.take), .beside = spread.beside};
    *layout = wide;
    return INFOCAP_OK;
}
