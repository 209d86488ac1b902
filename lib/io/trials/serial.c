/* In a serial task, each movement starts where and when the selection before it was made. */
#include "core/hash.h"
#include "io/trials/log.h"
#include "pointing/axis.h"
#include "pointing/geometry.h"
#include "stats/sample.h"

enum {
    MOST_COLUMNS = 64, /* that may mark sequences, one to a bit */
    LEAST_RUN = 3,     /* rows of a sequence */
    PAUSE_MEDIANS = 10
};

/* Steps across a ring of targets fall this far short of its diameter, at most. */
static const double STEP_SHARE = 0.15;

typedef struct {
    double start[IC_MAX_DIMENSIONS], target[IC_MAX_DIMENSIONS], end[IC_MAX_DIMENSIONS];
    double distance, width, clock;
    uint64_t changes; /* the columns that differ from the row before */
    int64_t line;
    bool opens; /* no selection of its sequence comes before it */
} selection;

typedef struct {
    int64_t column;
    int role; /* or -1 */
    uint64_t hash;
    int64_t run, runs, short_runs;
} marker;

typedef struct {
    ic_log *log;
    ic_arena *arena;
    selection *rows;
    int64_t count, capacity;
    marker markers[MOST_COLUMNS];
    int marker_count;
    int clock_role;
} series;

static void choose_markers(series *job) {
    const ic_log *log = job->log;
    for (int role = 0; role < IC_MAX_FIELDS; role++)
        if ((role <= IC_ROLE_WIDTH || role >= IC_ROLE_TRIAL) && log->fields[role].column >= 0)
            job->markers[job->marker_count++] =
                (marker){.column = log->fields[role].column, .role = role};
    if (log->fields[IC_ROLE_PRACTICE].present)
        job->markers[job->marker_count++] =
            (marker){.column = log->fields[IC_ROLE_PRACTICE].column, .role = IC_ROLE_PRACTICE};
    for (int64_t c = 0; c < log->table.header.count && job->marker_count < MOST_COLUMNS; c++)
        if (!ic_log_has_role(log, c) && !ic_names_result(log->table.header.cells[c]))
            job->markers[job->marker_count++] = (marker){.column = c, .role = -1};
}

/* A trial's number marks a sequence when it falls, and any other column when it changes. */
static uint64_t find_changes(series *job, double trial_before) {
    uint64_t changes = 0;
    for (int m = 0; m < job->marker_count; m++) {
        marker *own = &job->markers[m];
        const uint64_t hash = ic_hash_text(ic_cell(&job->log->table.row, own->column));
        const bool changed = own->role == IC_ROLE_TRIAL
                                 ? job->log->fields[IC_ROLE_TRIAL].value < trial_before
                                 : hash != own->hash;
        if (changed && job->count > 0) {
            changes |= (uint64_t)1 << m;
            own->runs++;
            own->short_runs += own->run < LEAST_RUN;
            own->run = 0;
        }
        own->hash = hash;
        own->run++;
    }
    return changes;
}

static infocap_status scan_rows(series *job) {
    ic_log *log = job->log;
    const ic_lines top = log->table.lines;
    const int64_t notices = log->notices.count;
    for (bool more = true; more; log->row++) {
        IC_TRY(ic_log_next_row(log, &more));
        if (!more)
            break;
        const double trial_before = log->fields[IC_ROLE_TRIAL].value;
        IC_TRY(ic_table_check_width(&log->table, log->table.header.count));
        IC_TRY(ic_log_parse(log));
        IC_TRY(IC_RESERVE(log->context, job->arena, job->rows, job->capacity, job->count + 1));
        selection *row = &job->rows[job->count];
        *row = (selection){.distance = log->fields[IC_ROLE_DISTANCE].value,
                           .width = ic_log_width(log, &log->table.row),
                           .clock = log->fields[job->clock_role].value,
                           .changes = find_changes(job, trial_before),
                           .line = log->table.row.line};
        ic_log_point(log, IC_ROLE_START, row->start);
        ic_log_point(log, IC_ROLE_TARGET, row->target);
        ic_log_point(log, log->fields[IC_ROLE_END].present ? IC_ROLE_END : IC_ROLE_TARGET,
                     row->end);
        job->count++;
    }
    log->table.lines = top;
    log->notices.count = notices;
    log->row = 0;
    return INFOCAP_OK;
}

static double between(const double *from, const double *to) {
    return ic_axis_between(from, to, IC_MAX_DIMENSIONS).length;
}

static double step_to(const selection *row) {
    return between(row[-1].target, row->target);
}

static bool is_near(double length, double other) {
    return fabs(length - other) <= STEP_SHARE * other;
}

/* A width or a condition that changes from trial to trial does not interrupt the task. */
static infocap_status open_at_labels(series *job) {
    uint64_t marks = 0;
    for (int m = 0; m < job->marker_count; m++) {
        const marker *own = &job->markers[m];
        const bool is_stage = own->role == IC_ROLE_PERSON || own->role == IC_ROLE_SESSION ||
                              own->role == IC_ROLE_BLOCK || own->role == IC_ROLE_SEQUENCE;
        marks |= (uint64_t)(is_stage || 4 * own->short_runs <= own->runs) << m;
    }
    IC_FOR (job->log->context, i, job->count, 1)
        job->rows[i].opens = i == 0 || (job->rows[i].changes & marks) != 0;
    return INFOCAP_OK;
}

/* Where the targets keep one distance for many trials, an odd step leads to the next sequence. */
static infocap_status open_at_odd_steps(series *job) {
    int64_t steady = 0;
    IC_FOR (job->log->context, i, job->count - 2, 1)
        steady += is_near(step_to(&job->rows[i + 2]), step_to(&job->rows[i + 1]));
    IC_FOR (job->log->context, i, 3 * steady > 2 * job->count ? job->count - 3 : 0, 1) {
        selection *row = &job->rows[i + 2];
        row->opens |= !row[-1].opens && !row[1].opens && step_to(row - 1) > 0 &&
                      step_to(row + 1) > 0 && !is_near(step_to(row), step_to(row - 1)) &&
                      !is_near(step_to(row), step_to(row + 1));
    }
    return INFOCAP_OK;
}

/* A column such as "time" holds stamps if it rises in nine rows of ten. */
static infocap_status reconsider_time(series *job) {
    ic_log *log = job->log;
    const double unit = log->time_unit > 0 ? log->time_unit : log->table.reader->time_unit;
    int64_t rises = 0;
    IC_FOR (log->context, i, job->count - 1, 1)
        rises += (job->rows[i + 1].clock - job->rows[i].clock) * unit > IC_SHORTEST_TRIAL_SECONDS;
    if (!ic_rise_as_stamps(rises, job->count) || log->options->headings[IC_ROLE_TIME] ||
        !log->fields[IC_ROLE_END].present)
        return INFOCAP_OK;
    log->fields[IC_ROLE_STAMP] = log->fields[IC_ROLE_TIME];
    log->fields[IC_ROLE_TIME].column = -1;
    job->clock_role = IC_ROLE_STAMP;
    return INFOCAP_OK;
}

static infocap_status open_at_pauses(series *job) {
    ic_log *log = job->log;
    double *gaps = IC_TRY_RAW(log->context, job->arena, double, job->count);
    int64_t count = 0;
    double last = NAN, median = NAN;
    IC_FOR (log->context, i, job->count, 1) {
        const selection *row = &job->rows[i];
        last = row->opens ? NAN : last;
        if (row->clock < last)
            return IC_FAIL_AT(log->context, &log->file, row->line,
                              "the time stamp in %s goes back from %.15g to %.15g: the rows must "
                              "be in the order of their selections, with a column such as block "
                              "that changes where the clock starts again",
                              ic_log_heading(log, IC_ROLE_STAMP), last, row->clock);
        if (row->clock > last)
            gaps[count++] = row->clock - last;
        last = isnan(row->clock) ? last : row->clock;
    }
    if (count > 0)
        IC_TRY(ic_long_quantile(log->context, gaps, count, 0.5, &median));
    IC_FOR (log->context, i, job->count - 1, 1) {
        const double before = job->rows[i].clock;
        job->rows[i + 1].opens |=
            isnan(before) || job->rows[i + 1].clock - before > PAUSE_MEDIANS * median;
    }
    return INFOCAP_OK;
}

/* Whether the log's own starts, distances or targets show a return between trials. */
static infocap_status is_discrete(const series *job, bool *discrete) {
    const ic_field *fields = job->log->fields;
    int64_t steps = 0, strays = 0, repeats = 0;
    IC_FOR (job->log->context, i, fields[IC_ROLE_TARGET].present ? job->count - 1 : 0, 1) {
        const selection *row = &job->rows[i + 1];
        const bool retries =
            step_to(row) == 0 && between(row[-1].end, row->target) > row->width / 2;
        if (row->opens || retries || isnan(step_to(row)))
            continue;
        steps++;
        repeats += step_to(row) == 0;
        if (fields[IC_ROLE_START].present)
            strays += between(row[-1].end, row->start) > between(row->start, row->target) / 2;
        else if (fields[IC_ROLE_DISTANCE].present)
            strays += !is_near(step_to(row), row->distance) &&
                      !is_near(between(row[-1].end, row->target), row->distance);
    }
    *discrete = 3 * strays > steps || 20 * repeats > steps;
    return INFOCAP_OK;
}

/* Such as -1, -1 for a timeout. */
static bool is_mark(const selection *row, int32_t dimensions) {
    return row->end[0] == row->end[dimensions - 1] &&
           between(row->end, row->target) > IC_FAR_WIDTHS * row->width;
}

static infocap_status write_origins(const series *job) {
    ic_log *log = job->log;
    const int32_t dimensions = ic_log_dimensions(log, IC_ROLE_TARGET);
    log->origins = IC_TRY_RAW(log->context, log->arena, ic_origin, job->count + 1);
    int64_t opening = 0;
    IC_FOR (log->context, i, job->count, 1) {
        const selection *row = &job->rows[i];
        const bool follows = !row->opens && (dimensions == 0 || step_to(row) != 0);
        const bool is_placed = follows && dimensions > 0 && !is_mark(row - 1, dimensions);
        opening += row->opens;
        log->origins[i].step = follows ? step_to(row) : NAN;
        log->origins[i].stamp = follows ? row[-1].clock : NAN;
        for (int c = 0; c < IC_MAX_DIMENSIONS; c++)
            log->origins[i].point[c] = is_placed ? row[-1].end[c] : NAN;
    }
    log->origins[job->count] = (ic_origin){{NAN, NAN, NAN}, NAN, NAN};
    if (2 * opening <= job->count + 1)
        return INFOCAP_OK;
    /* A log that has its own times and distances is of use without starts. */
    log->follows_selections = false;
    if (job->clock_role != IC_ROLE_STAMP && log->fields[IC_ROLE_DISTANCE].present)
        return INFOCAP_OK;
    return IC_FAIL(log->context, INFOCAP_ERROR_FORMAT,
                   "%s: %" PRId64 " of %" PRId64 " rows differ in person, session, block or "
                   "sequence from the row before, so they do not start at its selection: put the "
                   "rows in their recorded order, one person after another",
                   log->file.path, opening, job->count);
}

/* From the target before, if the trial starts at the selection of it; else NaN. */
static double logged_step(const ic_log *log, int64_t trial) {
    double square = trial > 0 && trial < log->count ? 0 : NAN;
    for (int c = 0; c < ic_log_dimensions(log, IC_ROLE_END) && !isnan(square); c++) {
        const double *target = log->fields[IC_ROLE_TARGET + c].values;
        const bool follows = log->fields[IC_ROLE_START + c].values[trial] ==
                             log->fields[IC_ROLE_END + c].values[trial - 1];
        square += follows ? pow(target[trial] - target[trial - 1], 2) : NAN;
    }
    return sqrt(square);
}

infocap_status ic_log_restore_distances(ic_log *log) {
    if (!log->measures_distance || log->follows_selections ||
        ic_log_dimensions(log, IC_ROLE_END) != ic_log_dimensions(log, IC_ROLE_TARGET))
        return INFOCAP_OK;
    int64_t steady = 0;
    IC_FOR (log->context, i, log->count, 1)
        steady += is_near(logged_step(log, i), logged_step(log, i + 1));
    if (2 * steady <= log->count)
        return INFOCAP_OK;
    double *distance = log->fields[IC_ROLE_DISTANCE].values;
    const double *width = log->fields[IC_ROLE_WIDTH].values;
    IC_FOR (log->context, i, log->count, 1) {
        const double step = logged_step(log, i), next = logged_step(log, i + 1);
        if (step > 0)
            distance[i] = step;
        else if (next > 0 && fabs(distance[i] - next) <= width[i] + STEP_SHARE * next)
            distance[i] = next;
    }
    log->has_steps = true;
    return INFOCAP_OK;
}

infocap_status ic_log_follow_selections(ic_log *log) {
    IC_SCRATCH(log->context, scratch);
    const bool has_gaps = log->fields[IC_ROLE_STAMP].present && !log->fields[IC_ROLE_ONSET].present;
    series job = {
        .log = log, .arena = scratch, .clock_role = has_gaps ? IC_ROLE_STAMP : IC_ROLE_TIME};
    choose_markers(&job);
    IC_TRY(scan_rows(&job));
    IC_TRY(open_at_labels(&job));
    bool discrete = false;
    IC_TRY(is_discrete(&job, &discrete));
    if (discrete && has_gaps && !log->options->headings[IC_ROLE_STAMP])
        return IC_FAIL(
            log->context, INFOCAP_ERROR_FORMAT,
            "%s: the trials do not start at the selection before, so the steps of %s "
            "would include the way back: name the column of movement times "
            "({columns[time]=HEADING}) or of their beginnings ({columns[onset]=HEADING})",
            log->file.path, ic_log_heading(log, IC_ROLE_STAMP));
    log->follows_selections &= !discrete;
    if (!discrete && log->fields[IC_ROLE_TIME].column >= 0)
        IC_TRY(reconsider_time(&job));
    if (job.clock_role == IC_ROLE_STAMP)
        IC_TRY(open_at_pauses(&job));
    if (!discrete && !log->fields[IC_ROLE_DISTANCE].present)
        IC_TRY(open_at_odd_steps(&job));
    return write_origins(&job);
}
