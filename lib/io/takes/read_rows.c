/* Reads the rows of a table, in chunks on threads. */
#include "core/parallel.h"
#include "io/takes/table_values.h"
#include "io/text/bare_row.h"
#include "io/text/chunks.h"
#include "io/text/number.h"

enum {
    POLL_ROWS = 256
};

/* What was found in a chunk. */
typedef struct {
    int64_t first_row, rows;
    ic_row_tally short_rows;
    /* Line numbers, or 0: of the first row of empty cells, of the first that follows data, and of
     * the last row of data. */
    int64_t empty, empty_after_data, last_data;
} chunk;

typedef struct {
    const ic_table *table;
    const ic_layout *layout;
    ic_chunks plan;
    chunk *chunks;
    ic_destination *destinations;
    int64_t needed_cells; /* up to the last column that is used */
    int64_t first_channel;
    double *const *beside;
    bool is_timed; /* by times or frame numbers */
    atomic_bool has_clock;
} reading;

static infocap_status read_split_row(reading *job, ic_table *table, chunk *part, int64_t row) {
    IC_TRY(ic_table_check_width(table, job->layout->count));
    if (table->row.count > 0 && table->written_cells < job->needed_cells) {
        if (table->delimiter == ' ' && table->written_cells > job->first_channel)
            return IC_TABLE_FAIL(table, -1,
                                 "the row has %" PRId64 " of %" PRId64
                                 " cells, and spaces do not show which are missing",
                                 table->written_cells, job->layout->count);
        ic_tally_row(&part->short_rows, table->row.line);
    }
    for (int64_t c = 0; c < job->layout->count; c++) {
        const ic_destination to = job->destinations[c];
        if (!to.first)
            continue;
        double *value = &to.first[row * to.stride];
        const char *cell = ic_cell(&table->row, c);
        const ic_column_role role = job->layout->columns[c].role;
        if ((role != IC_COLUMN_TIME && role != IC_COLUMN_CLOCK) || !ic_parse_clock(cell, value))
            IC_TRY(ic_table_number(table, c, value));
        else if (role == IC_COLUMN_TIME)
            atomic_store(&job->has_clock, true);
    }
    return INFOCAP_OK;
}

/* Judges a row with no cell filled, and notes it if only the caller could tell. */
static bool is_lost_frame(const reading *job, const ic_table *table, chunk *part) {
    if (job->is_timed || (table->written_cells < job->needed_cells && job->layout->count > 1))
        return false;
    if (table->reader->empty_rows != INFOCAP_EMPTY_ROWS_REFUSE)
        return table->reader->empty_rows == INFOCAP_EMPTY_ROWS_GAP;
    if (!part->empty)
        part->empty = table->row.line;
    if (!part->empty_after_data && part->last_data)
        part->empty_after_data = table->row.line;
    return false;
}

static infocap_status read_chunk(infocap_context *context, int64_t index, void *shared) {
    reading *job = shared;
    const ic_chunk *place = &job->plan.items[index];
    chunk *part = &job->chunks[index];
    part->first_row = place->first_row;
    IC_SCRATCH(context, scratch);
    ic_table table = ic_table_fork(job->table, context, scratch, place->lines);
    int64_t rows = 0;
    while (table.lines.next < table.lines.end) {
        if (table.lines.number % POLL_ROWS == 0)
            IC_TRY(ic_progress(context, (double)rows / (double)(place->most_rows + 1)));
        const int64_t row = part->first_row + rows;
        const char *next = rows < place->most_rows ? ic_read_bare_row(&table, job->destinations,
                                                                      job->layout->count, row)
                                                   : NULL;
        if (next) {
            table.lines.next = next;
            table.lines.number++;
        } else {
            IC_TRY(ic_table_split(&table));
            if (ic_is_comment(table.row_start.next))
                continue;
            if (table.row.count == 0 && !is_lost_frame(job, &table, part))
                continue;
            IC_TRY(read_split_row(job, &table, part, row));
        }
        part->last_data = table.lines.number;
        rows++;
    }
    part->rows = rows;
    return INFOCAP_OK;
}

static infocap_status no_rows(const ic_table *table) {
    return IC_FAIL(table->context, INFOCAP_ERROR_FORMAT, "%s has no rows of data",
                   table->file->path);
}

static infocap_status check_size(const reading *job, int64_t rows) {
    const ic_table *table = job->table;
    if (rows == 0)
        return no_rows(table);
    if (rows * job->layout->count > ic_most_values(table))
        return IC_FAIL(table->context, INFOCAP_ERROR_LIMIT,
                       "%s is too small to hold %" PRId64 " rows of %" PRId64 " columns",
                       table->file->path, rows, job->layout->count);
    return INFOCAP_OK;
}

static infocap_status assign_columns(reading *job, ic_arena *arena, const ic_body *cells) {
    const ic_layout *layout = job->layout;
    job->destinations = IC_TRY_ARRAY(job->table->context, arena, ic_destination, layout->count);
    job->beside = cells->beside;
    job->first_channel = ic_column_of(layout, IC_COLUMN_CHANNEL);
    job->is_timed =
        ic_column_of(layout, IC_COLUMN_TIME) >= 0 || ic_column_of(layout, IC_COLUMN_FRAME) >= 0;
    double *channel = cells->take->values;
    for (int64_t c = 0; c < layout->count; c++) {
        job->destinations[c] = layout->columns[c].role == IC_COLUMN_CHANNEL
                                   ? (ic_destination){channel++, cells->take->channels}
                                   : (ic_destination){cells->beside[c], 1};
        job->needed_cells = job->destinations[c].first ? c + 1 : job->needed_cells;
    }
    return INFOCAP_OK;
}

static void move_rows(double *values, int64_t width, const chunk *part, int64_t to) {
    if (values && to != part->first_row)
        memmove(values + to * width, values + part->first_row * width,
                (size_t)(part->rows * width) * sizeof *values);
}

static void add_tally(ic_row_tally *sum, ic_row_tally more) {
    sum->first_line = sum->count > 0 ? sum->first_line : more.first_line;
    sum->count += more.count;
}

/* A spreadsheet writes a blank row just as pandas writes a lost frame. */
static infocap_status refuse_empty_rows(const reading *job) {
    int64_t line = 0;
    bool after_data = false;
    for (const chunk *part = job->chunks; part < job->chunks + job->plan.count; part++) {
        if (line == 0)
            line = after_data ? part->empty : part->empty_after_data;
        if (line > 0 && part->last_data > line)
            return IC_FAIL_AT(job->table->context, job->table->file, line,
                              "this row is empty, and no time or frame number shows whether it is "
                              "a lost frame: say which ({empty_rows=gap} or {empty_rows=skip})");
        after_data |= part->rows > 0;
    }
    return INFOCAP_OK;
}

/* Closes the room that comments and rows of empty cells did not use. */
static infocap_status join_chunks(const reading *job, infocap_sequence *take) {
    infocap_context *context = job->table->context;
    ic_row_tally short_rows = {0};
    take->frames = 0;
    for (const chunk *part = job->chunks; part < job->chunks + job->plan.count; part++) {
        move_rows(take->values, take->channels, part, take->frames);
        for (int64_t c = 0; c < job->layout->count; c++)
            move_rows(job->beside[c], 1, part, take->frames);
        take->frames += part->rows;
        add_tally(&short_rows, part->short_rows);
    }
    if (short_rows.count > 0 && !job->layout->ragged)
        IC_TRY(IC_NOTE(context, take,
                       "rows that end early (%" PRId64 ", the first on line %" PRId64
                       ") were completed with gaps",
                       short_rows.count, short_rows.first_line));
    return take->frames > 0 ? INFOCAP_OK : no_rows(job->table);
}

infocap_status ic_read_rows(ic_table *table, const ic_layout *layout, ic_body *body) {
    infocap_context *context = table->context;
    IC_TRY(ic_table_find_decimal_mark(table, table->lines));
    IC_SCRATCH(context, scratch);
    reading job = {.table = table, .layout = layout};
    IC_TRY(ic_chunks_new(table, scratch, layout->count == 1, &job.plan));
    IC_TRY(check_size(&job, job.plan.most_rows));
    job.chunks = IC_TRY_ARRAY(context, scratch, chunk, job.plan.count);
    IC_TRY(ic_body_new(table, layout, job.plan.most_rows, body));
    IC_TRY(assign_columns(&job, scratch, body));
    IC_STAGE(context, 0.1, 1);
    IC_TRY(ic_parallel_for(context, job.plan.count, read_chunk, &job));
    IC_TRY(refuse_empty_rows(&job));
    body->has_clock_times = atomic_load(&job.has_clock);
    return join_chunks(&job, body->take);
}
