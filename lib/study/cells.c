/* The numbers of a long table, take by take, with one row for each time. */
#include "core/distinct.h"
#include "core/sort.h"
#include "io/text/heading_meaning.h"
#include "study/study.h"

enum {
    MOST_WIDENING = 16, /* cells for each that the table has */
    FREE_CELLS = 1 << 20
};

/* More than rounding makes of even steps, and less than a lost frame does. */
static const double UNEVEN_STEPS = 1.75;
/* The squared change over one row, as a share of that over two, is a quarter in a smooth movement.
 * It is 1 or more where the rows of two takes mingle. */
static const double ONE_MOVEMENT = 0.5;

typedef struct {
    const char *name;
    const double *values;
    ic_heading heading;
} data_column;

typedef struct {
    infocap_context *context;
    ic_arena *scratch;
    infocap_study *study;
    const infocap_table *table;
    const ic_partition *takes;
    data_column *columns;
    int64_t count;
    const data_column *clock; /* frame numbers or else times; or NULL */
} gathering;

bool ic_holds_clock_times(const ic_table_column *column) {
    double seconds = 0;
    return column->first_text >= 0 && ic_parse_clock(column->texts[column->first_text], &seconds);
}

static infocap_status read_clock(const gathering *job, const ic_table_column *from,
                                 data_column *to) {
    double *seconds = IC_TRY_RAW(job->context, job->scratch, double, job->table->rows);
    IC_FOR (job->context, r, job->table->rows, 32)
        if (!ic_parse_clock(from->texts[r], &seconds[r]))
            return IC_FAIL(
                job->context, INFOCAP_ERROR_FORMAT, "%s: %s is \"%s\", which is not a time",
                ic_name_row(job->context, job->table, r).text, from->name, from->texts[r]);
    *to = (data_column){.name = "time_s", .values = seconds};
    return INFOCAP_OK;
}

static bool is_timing(const data_column *column) {
    return column->heading.role == IC_COLUMN_FRAME || column->heading.role == IC_COLUMN_TIME;
}

static int merit_as_clock(const data_column *column) {
    if (!column || !is_timing(column))
        return 0;
    return column->heading.doubtful ? 1 : column->heading.role == IC_COLUMN_TIME ? 2 : 3;
}

static infocap_status list_columns(gathering *job, const bool *used) {
    infocap_context *context = job->context;
    const infocap_table *table = job->table;
    job->columns = IC_TRY_ARRAY(context, job->scratch, data_column, table->count + 1);
    const char **names = IC_TRY_ARRAY(context, job->scratch, const char *, table->count);
    int32_t *numbers = IC_TRY_ARRAY(context, job->scratch, int32_t, table->count);
    for (int64_t c = 0; c < table->count; c++) {
        if (!used[c])
            continue;
        data_column *column = &job->columns[job->count];
        *column =
            (data_column){.name = table->columns[c].name, .values = table->columns[c].numbers};
        if (table->columns[c].first_text >= 0)
            IC_TRY(read_clock(job, &table->columns[c], column));
        column->heading = ic_heading_of(column->name, "");
        job->clock = merit_as_clock(column) > merit_as_clock(job->clock) ? column : job->clock;
        names[job->count++] = column->name;
    }
    if (job->count == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "no column changes within a take: a long table has a row for each frame, "
                       "and a list of files a column called file");
    int64_t distinct = 0;
    IC_TRY(ic_number_texts(context, names, job->count, numbers, &distinct));
    for (int64_t c = 0; c < job->count; c++)
        if (numbers[c] != c)
            return IC_FAIL(context, INFOCAP_ERROR_FORMAT, "the table has two columns called \"%s\"",
                           names[c]);
    return INFOCAP_OK;
}

/* Rising row numbers serve as frame numbers, if they show that rows were lost. */
static infocap_status number_frames(gathering *job, const double *index) {
    double *frames = IC_TRY_RAW(job->context, job->scratch, double, job->table->rows);
    bool any_lost = false;
    for (int64_t t = 0; t < job->takes->count; t++) {
        const int64_t *rows = ic_part_members(job->takes, t);
        const int64_t size = ic_part_size(job->takes, t);
        double least = INFINITY;
        double most = -INFINITY;
        IC_FOR (job->context, i, size - 1, 1) {
            least = fmin(least, index[rows[i + 1]] - index[rows[i]]);
            most = fmax(most, index[rows[i + 1]] - index[rows[i]]);
        }
        if (least < 0 && most > 0)
            return IC_FAIL(job->context, INFOCAP_ERROR_DATA,
                           "the row numbers of one take (%s) are out of order, as sorting can "
                           "leave them, and no column of times shows the order: sort the rows by "
                           "their numbers or, if they are right, use {ignore_frame_numbers!}",
                           job->study->recordings[t].name);
        const bool lost = least > 0 && most > least;
        any_lost |= lost;
        IC_FOR (job->context, i, size, 1)
            frames[rows[i]] = lost ? index[rows[i]] : (double)i;
    }
    if (any_lost)
        job->columns[job->count++] = (data_column){"frame", frames, ic_heading_of("frame", "")};
    return INFOCAP_OK;
}

static infocap_status make_room(const gathering *job, int64_t rows, int64_t width) {
    infocap_study *study = job->study;
    study->headings =
        (ic_names){IC_TRY_ARRAY(job->context, &study->memory, const char *, width), width};
    study->cells = IC_TRY_RAW(job->context, &study->memory, double, (rows * width));
    return INFOCAP_OK;
}

typedef struct {
    double time;
    int64_t row;
} timed_row;

static int by_time(const void *a, const void *b) {
    const timed_row *x = a;
    const timed_row *y = b;
    if (x->time != y->time)
        return x->time < y->time ? -1 : 1;
    return x->row < y->row ? -1 : 1;
}

static infocap_status have_even_times(const gathering *job, const timed_row *order, int64_t size,
                                      bool *even) {
    double shortest = INFINITY;
    double longest = 0;
    IC_FOR (job->context, i, size - 1, 1) {
        shortest = fmin(shortest, order[i + 1].time - order[i].time);
        longest = fmax(longest, order[i + 1].time - order[i].time);
    }
    *even = longest <= UNEVEN_STEPS * shortest;
    return INFOCAP_OK;
}

static infocap_status are_one_movement(const gathering *job, const timed_row *order, int64_t size,
                                       bool *one) {
    double excess = 0;
    for (const data_column *each = job->columns; each < job->columns + job->count; each++) {
        double over_one = 0;
        double over_two = 0;
        IC_FOR (job->context, i, each->heading.role == IC_COLUMN_CHANNEL ? size - 2 : 0, 4) {
            const double next = each->values[order[i + 1].row] - each->values[order[i].row];
            const double later = each->values[order[i + 2].row] - each->values[order[i].row];
            over_one += isnan(next + later) ? 0 : next * next;
            over_two += isnan(next + later) ? 0 : later * later;
        }
        excess += over_one > 0 ? over_one / over_two - ONE_MOVEMENT : 0;
    }
    *one = excess < 0;
    return INFOCAP_OK;
}

/* Lists a take's rows in the order of their times, if that makes one even series, or one movement
 * of rows that were in no such order at all. Any other disorder may be two takes or a clock that
 * wraps, and is left for the reader to refuse. */
static infocap_status order_rows(const gathering *job, int64_t take, timed_row *order) {
    const int64_t *rows = ic_part_members(job->takes, take);
    const int64_t size = ic_part_size(job->takes, take);
    int64_t falls = 0;
    bool is_timed = job->clock && !job->study->reader.ignore_frame_numbers;
    IC_FOR (job->context, i, size, 1) {
        order[i] = (timed_row){is_timed ? job->clock->values[rows[i]] : 0, rows[i]};
        is_timed &= !isnan(order[i].time);
        falls += i > 0 && order[i].time < order[i - 1].time;
    }
    if (!is_timed || falls == 0)
        return INFOCAP_OK;
    IC_TRY(ic_sort_items(job->context, order, size, sizeof *order, by_time));
    bool is_one_take = false;
    IC_TRY(have_even_times(job, order, size, &is_one_take));
    if (!is_one_take && 4 * falls > size)
        IC_TRY(are_one_movement(job, order, size, &is_one_take));
    IC_FOR (job->context, i, is_one_take ? 0 : size, 1)
        order[i].row = rows[i];
    return INFOCAP_OK;
}

static infocap_status copy_rows(const gathering *job) {
    infocap_study *study = job->study;
    IC_TRY(make_room(job, job->table->rows, job->count));
    for (int64_t c = 0; c < job->count; c++) {
        study->headings.items[c] =
            IC_OR_RETURN(ic_copy_text(job->context, &study->memory, job->columns[c].name));
    }
    IC_FOR (job->context, t, job->takes->count, 1) {
        ic_recording *take = &study->recordings[t];
        take->first_row = job->takes->first[t];
        take->rows = ic_part_size(job->takes, t);
        const int64_t *rows = ic_part_members(job->takes, t);
        if (!job->clock && rows[take->rows - 1] - rows[0] >= take->rows)
            return IC_FAIL(
                job->context, INFOCAP_ERROR_DATA,
                "the rows of one take (%s) lie apart, and no column of times shows that they "
                "belong together: add the label that tells them apart to {by} or {take}",
                take->name);
        IC_SCRATCH(job->context, scratch);
        timed_row *order = IC_TRY_RAW(job->context, scratch, timed_row, take->rows);
        IC_TRY(order_rows(job, t, order));
        double *cells = study->cells + take->first_row * job->count;
        IC_FOR (job->context, i, take->rows, job->count)
            for (int64_t c = 0; c < job->count; c++)
                cells[i * job->count + c] = job->columns[c].values[order[i].row];
    }
    return INFOCAP_OK;
}

/* Gives each row its place among the distinct times of all takes. */
static infocap_status place_rows(const gathering *job, int64_t *places, int64_t *count) {
    infocap_context *context = job->context;
    IC_SCRATCH(context, scratch);
    timed_row *sorted = IC_TRY_RAW(context, scratch, timed_row, job->table->rows);
    for (int64_t t = 0; t < job->takes->count; t++) {
        const int64_t *rows = ic_part_members(job->takes, t);
        const int64_t size = ic_part_size(job->takes, t);
        IC_FOR (context, i, size, 1) {
            sorted[i] = (timed_row){job->clock->values[rows[i]], rows[i]};
            if (isnan(sorted[i].time))
                return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s has no %s",
                               ic_name_row(context, job->table, rows[i]).text, job->clock->name);
        }
        IC_TRY(ic_sort_items(context, sorted, size, sizeof *sorted, by_time));
        ic_recording *take = &job->study->recordings[t];
        take->first_row = *count;
        IC_FOR (context, i, size, 1) {
            *count += i == 0 || sorted[i].time != sorted[i - 1].time;
            places[sorted[i].row] = *count - 1;
        }
        take->rows = *count - take->first_row;
    }
    return INFOCAP_OK;
}

static infocap_status name_point(const gathering *job, int64_t row, ic_label *name) {
    const ic_names points = job->study->settings.points;
    *name = (ic_label){""};
    for (int64_t i = 0; i < points.count; i++) {
        const ic_table_column *column = NULL;
        IC_TRY(ic_find_table_column(job->context, job->table, points.items[i], &column));
        const size_t used = strlen(name->text);
        ic_format(name->text + used, sizeof name->text - used, "%s%s", i ? "." : "",
                  ic_cell_text(column, row, &(ic_label){""}));
    }
    return INFOCAP_OK;
}

/* Puts the columns of time and frame numbers first, and counts them: all points share those. */
static infocap_status share_timing(gathering *job, int64_t *shared) {
    data_column *sorted = IC_TRY_ARRAY(job->context, job->scratch, data_column, job->count);
    int64_t count = 0;
    for (int own = 0; own < 2; own++) {
        *shared = count;
        for (const data_column *each = job->columns; each < job->columns + job->count; each++)
            if (own != (each == job->clock || merit_as_clock(each) > 1))
                sorted[count++] = *each;
    }
    job->columns = sorted;
    return INFOCAP_OK;
}

static infocap_status name_wide_columns(const gathering *job, ic_row_groups points,
                                        int64_t shared) {
    infocap_study *study = job->study;
    const char **headings = study->headings.items;
    const int64_t own = job->count - shared;
    IC_FOR (job->context, r, job->table->rows, 1) {
        const char **names = headings + shared + points.of_row[r] * own;
        if (*names)
            continue;
        ic_label point;
        IC_TRY(name_point(job, r, &point));
        for (int64_t c = 0; c < own; c++) {
            names[c] = IC_OR_RETURN(ic_text(job->context, &study->memory, "%s.%s", point.text,
                                            job->columns[shared + c].name));
        }
    }
    for (int64_t c = 0; c < shared; c++) {
        headings[c] =
            IC_OR_RETURN(ic_copy_text(job->context, &study->memory, job->columns[c].name));
    }
    return INFOCAP_OK;
}

/* Gives each point columns of its own. */
static infocap_status widen(gathering *job) {
    infocap_context *context = job->context;
    const infocap_table *table = job->table;
    ic_row_groups points = {0};
    IC_TRY(ic_divide_rows(context, job->scratch, table, job->study->settings.points, &points));
    int64_t shared = 0;
    IC_TRY(share_timing(job, &shared));
    const int64_t own = job->count - shared;
    if (!job->clock || own == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "{points} needs a column of times or frame numbers, and one of movement");
    int64_t *places = IC_TRY_RAW(context, job->scratch, int64_t, table->rows);
    int64_t rows = 0;
    IC_TRY(place_rows(job, places, &rows));
    if (rows * points.count > MOST_WIDENING * table->rows + FREE_CELLS / own)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                       "few of the %" PRId64 " points have a row at any one %s: they need the same "
                       "names in every take, and the same times",
                       points.count, job->clock->name);
    const int64_t width = shared + points.count * own;
    IC_TRY(make_room(job, rows, width));
    IC_TRY(name_wide_columns(job, points, shared));
    IC_TRY(ic_fill_values(context, job->study->cells, NAN, rows * width));
    bool *filled = IC_TRY_ARRAY(context, job->scratch, bool, (rows * points.count));
    IC_FOR (context, r, table->rows, job->count) {
        bool *is_filled = &filled[places[r] * points.count + points.of_row[r]];
        if (*is_filled) {
            ic_label point;
            IC_TRY(name_point(job, r, &point));
            return IC_FAIL(context, INFOCAP_ERROR_DATA,
                           "%s is its take's second row for %s at %s %.15g: add the label that "
                           "tells them apart to {by}, {take} or {points}",
                           ic_name_row(context, table, r).text, point.text, job->clock->name,
                           job->clock->values[r]);
        }
        *is_filled = true;
        double *row = job->study->cells + places[r] * width;
        for (int64_t c = 0; c < job->count; c++)
            if (c >= shared || !(row[c] <= job->columns[c].values[r]))
                row[c < shared ? c : c + points.of_row[r] * own] = job->columns[c].values[r];
    }
    return INFOCAP_OK;
}

infocap_status ic_gather_cells(infocap_context *context, infocap_study *study,
                               const infocap_table *table, const ic_partition *takes,
                               const bool *used, const double *index) {
    const infocap_reader *reader = &study->reader;
    IC_REQUIRE(context,
               reader->format <= INFOCAP_FORMAT_TABLE && !reader->skeleton && !reader->positions &&
                   !reader->empty_rows,
               "{format}, {skeleton}, {positions} and {empty_rows} are for files of one recording, "
               "not for a long table");
    IC_SCRATCH(context, scratch);
    gathering job = {context, scratch, study, table, .takes = takes};
    IC_TRY(list_columns(&job, used));
    if (index && !job.clock && !reader->ignore_frame_numbers)
        IC_TRY(number_frames(&job, index));
    return study->settings.points.count > 0 ? widen(&job) : copy_rows(&job);
}
