/* Recognises the programs that write trial logs, and reads each by its own conventions. */
#include "io/text/vector_cells.h"
#include "io/trials/own_log.h"

enum {
    MANY_ROWS = 3
};

static const double MILLISECOND = 1e-3;

/* In its 2D task, GoFitts counts a miss only beyond W/2 plus this many pixels. */
static const double GOFITTS_HIT_MARGIN = 1;

static void supply(ic_log *log, int role) {
    log->fields[role].present = true;
}

/* Checks that the columns make a log, and settles where the rest will come from. */
static infocap_status complete_roles(ic_log *log) {
    const ic_log_options *options = log->options;
    const int32_t dimensions = ic_log_dimensions(log, IC_ROLE_TARGET);
    log->measures_distance = !log->fields[IC_ROLE_DISTANCE].present && dimensions > 0 &&
                             ic_log_dimensions(log, IC_ROLE_START) == dimensions;
    if (log->measures_distance)
        supply(log, IC_ROLE_DISTANCE);
    log->amplitude = options->has_amplitude ? options->amplitude : log->amplitude;
    log->target_shape = options->has_target_shape ? options->target_shape : log->target_shape;
    if (options->width > 0 || options->width_count > 0) {
        if (log->fields[IC_ROLE_WIDTH].present)
            IC_TRY(IC_LOG_NOTICE(log, "the widths given replace the file's own"));
        supply(log, IC_ROLE_WIDTH);
    }
    if (log->fields[IC_ROLE_ERRORS].present || log->judges_end_points)
        supply(log, IC_ROLE_SUCCESS);
    IC_TRY(ic_log_require(log, IC_ROLE_DISTANCE));
    IC_TRY(ic_log_require(log, IC_ROLE_WIDTH));
    IC_TRY(ic_log_require(log, IC_ROLE_TIME));
    const double given = log->table.reader->time_unit;
    if (log->time_unit > 0 && given > 0 && given != log->time_unit)
        IC_TRY(IC_LOG_NOTICE(log, "times are in the file's own unit of %g s, not the one given",
                             log->time_unit));
    log->time_unit = log->time_unit > 0 ? log->time_unit : given;
    if (log->time_unit > 0)
        return INFOCAP_OK;
    const char *heading =
        ic_log_heading(log, log->fields[IC_ROLE_STAMP].present ? IC_ROLE_STAMP : IC_ROLE_TIME);
    return IC_FAIL_AT(log->context, &log->file, log->table.header.line,
                      "the column %s names no unit of time: give it ({time_unit=s} or "
                      "{time_unit=ms}), or write it in the heading, as in \"%s (ms)\"",
                      heading, heading);
}

/* The first row of data, which tells how the program was set up. */
static infocap_status peek(const ic_log *log, ic_table_row *first) {
    ic_table ahead = ic_table_fork(&log->table, log->context, log->arena, log->table.lines);
    IC_TRY(ic_table_next(&ahead));
    *first = ahead.row;
    return INFOCAP_OK;
}

/* GoFitts adds the last overshoot to each amplitude; FittsTaskTwo, its forerunner, does not. */
static void set_up_gofitts(ic_log *log, const ic_table_row *first) {
    const int64_t app = ic_log_column(log, "app");
    const bool gofitts = ic_cell_is(first, app, "FittsTask") || ic_cell_is(first, app, "GoFitts") ||
                         ic_log_column(log, "selectionmethod") >= 0;
    if (gofitts)
        log->amplitude = INFOCAP_AMPLITUDE_SERIAL;
    if (ic_cell_is(first, ic_log_column(log, "tasktype"), "1D"))
        log->target_shape = INFOCAP_TARGET_BAND;
    log->numbers_trials = gofitts || ic_cell_is(first, app, "FittsTaskTwo");
    log->is_described = log->numbers_trials;
}

/* FittsStudy's MT is the metronome's, whose pace MT% is a condition. Its Errors are those of the
 * whole condition. */
static void set_up_fittsstudy(ic_log *log, const ic_table_row *first, const char **presets) {
    presets[IC_ROLE_TIME] = "MTe";
    presets[IC_ROLE_ERRORS] = "Error?";
    const bool paced = ic_cell_is(first, ic_log_column(log, "metronome"), "1") ||
                       ic_cell_is(first, ic_log_column(log, "metronome"), "true");
    presets[IC_ROLE_CONDITION] = paced ? "MT%" : "";
    log->is_described = true;
    presets[IC_ROLE_SEQUENCE] = "Condition";
    log->time_unit = MILLISECOND;
    log->amplitude = INFOCAP_AMPLITUDE_STRAIGHT;
    const int64_t circular = ic_log_column(log, "circular");
    if (ic_cell_is(first, circular, "0") || ic_cell_is(first, circular, "false")) {
        log->target_shape = INFOCAP_TARGET_BAND;
        presets[IC_ROLE_OVERSHOOT] = "dx(1d)";
        presets[IC_ROLE_COVERED] = "ae(1d)";
    }
}

/* Our own tables state their conventions in columns. */
static void set_up_conventions(ic_log *log, const ic_table_row *first) {
    for (infocap_amplitude a = 0; ic_amplitude_name(a); a++)
        if (ic_cell_is(first, ic_log_column(log, "amplitudeconvention"), ic_amplitude_name(a)))
            log->amplitude = a;
    if (ic_cell_is(first, ic_log_column(log, "shapeconvention"), "band"))
        log->target_shape = INFOCAP_TARGET_BAND;
}

static bool holds_samples(const ic_log *log) {
    return !log->fields[IC_ROLE_DISTANCE].present && !log->fields[IC_ROLE_WIDTH].present &&
           !log->fields[IC_ROLE_TARGET].present && log->fields[IC_ROLE_TRIAL].present &&
           ic_log_column(log, "x") >= 0;
}

static infocap_status read_table(ic_log *log) {
    ic_table_row first;
    IC_TRY(peek(log, &first));
    const char *presets[IC_ROLES] = {0};
    if (!log->is_own && ic_log_column(log, "mte") >= 0 && ic_log_column(log, "practice") >= 0)
        set_up_fittsstudy(log, &first, presets);
    else if (!log->is_own)
        set_up_gofitts(log, &first);
    if (log->numbers_trials && ic_log_column(log, "trials") >= 0)
        IC_TRY(IC_LOG_NOTICE(log, "each row is the mean of a sequence, and counts as one trial; "
                                  "the sd1 file has the trials themselves"));
    IC_TRY(ic_log_assign(log, presets));
    if (holds_samples(log))
        return IC_FAIL_AT(log->context, &log->file, log->table.header.line,
                          "these look like cursor samples, not trials: give the trial log, and "
                          "this file with {paths}");
    set_up_conventions(log, &first);
    if (strchr(ic_cell(&first, log->fields[IC_ROLE_STAMP].column), ':'))
        log->time_unit = 1;
    IC_TRY(ic_log_plan_implied(log));
    IC_TRY(complete_roles(log));
    return ic_log_read_rows(log);
}

static infocap_status read_samples(ic_log *log) {
    log->of_samples = log->is_described = true;
    IC_TRY(ic_log_assign(log, NULL));
    IC_TRY(ic_log_require(log, IC_ROLE_PATH));
    IC_TRY(ic_log_require(log, IC_ROLE_TRIAL));
    return ic_log_read_rows(log);
}

/* One of the three rows of an sd3 trial: its times (part 0), or its x or y coordinates. */
static infocap_status read_trace_row(ic_log *log, int64_t marker, int part, int64_t samples) {
    static const char *const markers[] = {"t=", "x=", "y="};
    ic_table *table = &log->table;
    if (!ic_cell_is(&table->row, marker, markers[part]) || samples < 1)
        return IC_TABLE_FAIL(table, marker, "expected \"%s\" and then a trial's samples",
                             markers[part]);
    if (table->row.count - marker - 1 != samples)
        return IC_TABLE_FAIL(table, -1,
                             "the row has %" PRId64 " samples, but its times have %" PRId64,
                             table->row.count - marker - 1, samples);
    double *last = &log->fields[part == 0 ? IC_ROLE_TIME : IC_ROLE_END + part - 1].value;
    for (int64_t s = 0; s < samples; s++) {
        const double before = *last;
        IC_TRY(ic_table_number(table, marker + 1 + s, last));
        if (part > 0)
            log->points[2 * (log->samples + s) + part - 1] = *last;
        else if (s > 0 && *last < before)
            return IC_TABLE_FAIL(table, marker + 1 + s,
                                 "the time goes back from %g to %g; if points group the thousands, "
                                 "name the decimal mark ({decimal=comma})",
                                 before, *last);
    }
    return INFOCAP_OK;
}

static infocap_status read_trace(ic_log *log, int64_t marker) {
    ic_table *table = &log->table;
    const int64_t line = table->row.line;
    const int64_t samples = table->row.count - marker - 1;
    IC_TRY(IC_RESERVE(log->context, log->arena, log->points, log->point_capacity,
                      2 * (log->samples + samples)));
    IC_TRY(
        IC_RESERVE(log->context, log->arena, log->lengths, log->length_capacity, log->count + 1));
    for (int part = 0; part < 3; part++) {
        if (part > 0)
            IC_TRY(ic_table_next(table));
        IC_TRY(read_trace_row(log, marker, part, samples));
    }
    const int64_t before = log->count;
    IC_TRY(ic_log_parse(log));
    IC_TRY(ic_log_append(log, &table->row, line));
    log->lengths[before] = samples;
    log->samples += log->count > before ? samples : 0;
    return INFOCAP_OK;
}

/* GoFitts sd3. The current row is the header, whose last column marks the rows of a trial. */
static infocap_status read_traces(ic_log *log) {
    ic_table *table = &log->table;
    IC_TRY(ic_table_keep(table, &table->header));
    ic_table_row first;
    IC_TRY(peek(log, &first));
    set_up_gofitts(log, &first);
    const char *presets[IC_ROLES] = {[IC_ROLE_SEQUENCE] = ""}; /* found as for sd1 instead */
    IC_TRY(ic_log_assign(log, presets));
    supply(log, IC_ROLE_TIME);
    supply(log, IC_ROLE_END);
    supply(log, IC_ROLE_END + 1);
    log->time_unit = MILLISECOND;
    log->judges_end_points = true;
    log->hit_margin = log->target_shape == INFOCAP_TARGET_ROUND ? GOFITTS_HIT_MARGIN : 0;
    IC_TRY(complete_roles(log));
    IC_TRY(IC_LOG_NOTICE(log, "target centres are rounded to whole pixels here, so end points and "
                              "outcomes may differ from those of the sd1 file"));
    for (;;) {
        IC_TRY(ic_table_next(table));
        if (table->row.count == 0)
            return INFOCAP_OK;
        if (!ic_cell_is(&table->row, 0, "TRACE DATA") && !ic_cell_is(&table->row, 0, "App"))
            IC_TRY(read_trace(log, table->header.count - 1));
    }
}

static bool is_task_row(const ic_table_row *row) {
    return row->count == 2 && (ic_cell_is(row, 0, "1D") || ic_cell_is(row, 0, "2D")) &&
           (ic_cell_is(row, 1, "serial") || ic_cell_is(row, 1, "discrete"));
}

/* MacKenzie's format for one sequence. `above` holds the headings of its codes, the codes, and A
 * and W; the current row names the task. Trials are from, to and selected points, and ms. */
static infocap_status read_sequence(ic_log *log, const ic_table_row *above) {
    static const int roles[] = {IC_ROLE_START,      IC_ROLE_START + 1, IC_ROLE_TARGET,
                                IC_ROLE_TARGET + 1, IC_ROLE_END,       IC_ROLE_END + 1,
                                IC_ROLE_TIME};
    ic_table *table = &log->table;
    if (ic_cell_is(&table->row, 0, "1D"))
        log->target_shape = INFOCAP_TARGET_BAND;
    if (ic_cell_is(&table->row, 1, "serial"))
        log->amplitude = INFOCAP_AMPLITUDE_SERIAL;
    IC_TRY(ic_table_find_decimal_mark(table, table->lines));
    table->row = above[2];
    IC_TRY(ic_table_number(table, 0, &log->fields[IC_ROLE_DISTANCE].value));
    IC_TRY(ic_table_number(table, 1, &log->stated_width));
    *table = ic_table_fork(table, log->context, log->arena, table->lines);
    table->header = above[0];
    IC_TRY(ic_log_assign(log, NULL));
    table->header = (ic_table_row){0};
    supply(log, IC_ROLE_DISTANCE);
    supply(log, IC_ROLE_WIDTH);
    for (int64_t c = 0; c < IC_COUNT(roles); c++)
        supply(log, roles[c]);
    log->time_unit = MILLISECOND;
    log->judges_end_points = true;
    IC_TRY(complete_roles(log));
    for (;;) {
        IC_TRY(ic_table_next(table));
        if (table->row.count == 0)
            return INFOCAP_OK;
        if (table->row.count != IC_COUNT(roles))
            return IC_TABLE_FAIL(table, -1,
                                 "a trial is 7 numbers (x and y of the start, the target and the "
                                 "selection, and the time), but the row has %" PRId64,
                                 table->row.count);
        for (int64_t c = 0; c < IC_COUNT(roles); c++)
            IC_TRY(ic_table_number(table, c, &log->fields[roles[c]].value));
        IC_TRY(ic_log_append(log, &above[1], table->row.line));
    }
}

/* Reads the formats whose top is no plain header, if the file is one. */
static infocap_status read_special(ic_log *log, bool *done) {
    ic_table *table = &log->table;
    const ic_lines top = table->lines;
    ic_table_row above[3] = {0};
    *done = true;
    for (int r = 0; r < IC_MOST_TITLE_LINES; r++) {
        IC_TRY(ic_table_next(table));
        if (ic_cell_is(&table->row, table->row.count - 1, "{t_x_y}"))
            return read_traces(log);
        if (above[2].count == 2 && is_task_row(&table->row))
            return read_sequence(log, above);
        above[0] = above[1];
        above[1] = above[2];
        IC_TRY(ic_table_keep(table, &above[2]));
    }
    table->lines = top;
    *done = false;
    return INFOCAP_OK;
}

/* Vectors become coordinates, unless some are labels, such as a condition "(256, 32)". */
static infocap_status find_header(ic_log *log) {
    IC_TRY(ic_log_recognise_own(log));
    if (log->is_own)
        return INFOCAP_OK;
    const ic_table whole = log->table;
    ic_spread_file spread;
    IC_TRY(ic_spread_vectors(log->context, log->arena, &log->file, &spread));
    if (*spread.parts) {
        const ic_file *file = IC_TRY_COPY(log->context, log->arena, ic_file, &spread.file, 1);
        IC_TRY(ic_table_open(log->context, log->arena, whole.reader, file, &log->table));
        IC_TRY(ic_table_find_header(&log->table));
        bool has_labels = false;
        for (int64_t c = 0; spread.parts[c]; c++)
            has_labels |= spread.parts[c] == 'x' && ic_log_is_label(log, c);
        if (!has_labels)
            return ic_name_vector_parts(&log->table, &spread);
        log->table = whole;
    }
    return ic_table_find_header(&log->table);
}

/* The rows left out must be like the rest, or the error rate would be flattered. */
static infocap_status refuse_lost_misses(const ic_log *log) {
    const ic_row_tally lost = log->incomplete_misses, unjudged = log->unjudged;
    if (log->timeouts.count > 1)
        return IC_FAIL_AT(log->context, &log->file, log->timeouts.first_line,
                          "%" PRId64 " trials have neither an outcome nor a time and may be "
                          "timeouts, so leaving them out may falsify the error rate: write them "
                          "as misses or, if they were never run, select the others with {where}",
                          log->timeouts.count);
    if (lost.count + unjudged.count == 0)
        return INFOCAP_OK;
    int64_t kept = 0;
    IC_FOR (log->context, i, log->count, 1)
        kept += log->fields[IC_ROLE_SUCCESS].values[i] == 0;
    if (unjudged.count >= MANY_ROWS && unjudged.count > kept)
        return IC_FAIL_AT(log->context, &log->file, unjudged.first_line,
                          "%" PRId64 " trials lack only their outcome, and just %" PRId64
                          " are written as misses, so leaving them out may falsify the error rate: "
                          "fill the outcomes in, or remove those rows",
                          unjudged.count, kept);
    const bool only_misses = lost.count == log->incomplete.count;
    const double expected =
        (double)log->incomplete.count * (double)kept / (double)ic_max(log->count, 1);
    const bool too_many = only_misses || (double)lost.count > 2 * expected + 3 * sqrt(expected);
    if (lost.count == 0 || (kept > 0 && (lost.count < MANY_ROWS || !too_many)))
        return INFOCAP_OK;
    return IC_FAIL_AT(log->context, &log->file, lost.first_line,
                      "%s (%" PRId64 " of %" PRId64 "), so leaving them out would falsify the "
                      "error rate: give them their distance and width",
                      only_misses ? "every incomplete row is a miss"
                                  : "the incomplete rows hold more than their share of the misses",
                      lost.count, log->incomplete.count);
}

static infocap_status account_for_rows(ic_log *log) {
    const struct {
        ic_row_tally tally;
        const char *what;
    } tallies[] = {
        {log->incomplete, "incomplete rows left out"},
        {log->openings, "rows left out that follow no selection of their sequence"},
        {log->outliers, "spatial outliers left out, but for the error rate"},
        {log->blank_outcomes, log->blank_success == 1
                                  ? "blank outcomes taken for hits, as only misses are written"
                                  : "blank outcomes taken for misses, as only hits are written"}};
    if (log->practice.count > 0)
        IC_TRY(IC_LOG_NOTICE(
            log, "practice rows left out: %" PRId64 " ({columns[practice]=} keeps them)",
            log->practice.count));
    if (log->tested > 0 && !log->source.leader)
        IC_TRY(IC_LOG_NOTICE(
            log, "{where} left out %" PRId64 " of %" PRId64 " trials; misses among them: %" PRId64,
            log->unselected.count, log->tested, log->unselected_misses.count));
    for (int64_t i = 0; i < IC_COUNT(tallies); i++)
        if (tallies[i].tally.count > 0)
            IC_TRY(IC_LOG_NOTICE(log, "%s: %" PRId64 ", from %s on", tallies[i].what,
                                 tallies[i].tally.count,
                                 IC_LINE(&log->file, tallies[i].tally.first_line)));
    IC_TRY(ic_log_refuse_unselected_misses(log));
    return refuse_lost_misses(log);
}

infocap_status ic_log_read(infocap_context *context, ic_arena *arena, const infocap_reader *reader,
                           const ic_file *file, ic_log_source source, ic_log *log) {
    static const ic_log_options defaults;
    reader = ic_reader_or_default(reader);
    *log = (ic_log){.context = context,
                    .arena = arena,
                    .options = reader->log_options ? reader->log_options : &defaults,
                    .file = *file,
                    .source = source,
                    .stated_width = NAN};
    for (int role = 0; role < IC_MAX_FIELDS; role++)
        log->fields[role].column = -1;
    IC_TRY(ic_table_open(context, arena, reader, &log->file, &log->table));
    bool done = false;
    IC_TRY(read_special(log, &done));
    if (!done) {
        IC_TRY(find_header(log));
        if (log->table.header.count == 0)
            return IC_FAIL(context, INFOCAP_ERROR_FORMAT,
                           "%s has no row of headings, such as \"%s\", to say what it holds",
                           file->path, source.leader ? "trial,x,y" : "D,W,MT (ms)");
        IC_TRY(source.leader ? read_samples(log) : read_table(log));
    }
    return account_for_rows(log);
}
