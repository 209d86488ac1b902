#include "io/takes/clocks.h"

#include "io/takes/timing.h"
#include "io/text/time_headings.h"
#include "sequence/stamps.h"

enum {
    MOST_NAMED_CLOCKS = 64
};

/* A computer stamps the rows that it receives this unevenly, and its clock drifts this much. */
static const double JITTER_SECONDS = 0.02;
static const double DRIFT = 2e-4;

/* Two stamps of the same rows may differ freely, short of this share of their whole span. */
static const double LOOSE_SHARE = 0.1;

typedef struct {
    int64_t column, number; /* the number counts clocks from 1 */
    double *stamps;
    double unit;      /* as in ic_layout */
    int64_t rows;     /* before the blanks or zeros that pad it; 0 if it is no clock after all */
    int64_t run;      /* the channels before it, which is the same for neighbouring clocks */
    int64_t channels; /* that are on it */
    const char *heading;
    bool differs; /* from the clock that is read */
} time_column;

static bool is_time(const ic_layout *layout, const ic_body *body, int64_t c) {
    const ic_column_role role = layout->columns[c].role;
    return body->beside[c] && (role == IC_COLUMN_TIME || role == IC_COLUMN_CLOCK);
}

/* A time that starts again, or that mostly stands still, belongs to trials or events. */
static infocap_status count_rows(infocap_context *context, time_column *time, int64_t rows) {
    while (rows > 1 &&
           (isnan(time->stamps[rows - 1]) || (time->stamps[rows - 1] == 0 && time->stamps[0] >= 0)))
        rows--;
    int64_t rises = 0;
    bool falls = false;
    IC_FOR (context, t, rows - 1, 1) {
        rises += time->stamps[t + 1] > time->stamps[t];
        falls |= time->stamps[t + 1] < time->stamps[t];
    }
    const bool spans = isfinite(time->stamps[rows - 1] - time->stamps[0]);
    time->rows = spans && !falls && 2 * rises >= rows ? rows : 0;
    return INFOCAP_OK;
}

static double step_of(const time_column *time) {
    return (time->stamps[time->rows - 1] - time->stamps[0]) / (double)(time->rows - 1);
}

/* A running total, such as of the time in contact, never outruns the clock, and stalls or falters
 * where a faster sensor's clock would tick on. */
static bool is_running_total(const time_column *own, const time_column *other) {
    const double factor = own->unit > 0 && other->unit > 0 ? other->unit / own->unit : 1;
    const int64_t steps = ic_min(own->rows, other->rows) - 1;
    const double mean = step_of(other);
    int64_t stalls = 0, uneven = 0;
    for (int64_t t = 0; t < steps; t++) {
        const double step = other->stamps[t + 1] - other->stamps[t];
        if (step * factor > (1 + LOOSE_SHARE) * (own->stamps[t + 1] - own->stamps[t]))
            return false;
        stalls += t > 0 && step == 0 && other->stamps[t] == other->stamps[t - 1];
        uneven += fabs(step / mean - 1) > 0.6;
    }
    return stalls > 0 || 5 * uneven > steps;
}

/* A data frame tells a repeated heading apart as time.1. */
static bool are_headed_alike(const time_column *a, const time_column *b) {
    const size_t length = strcspn(a->heading, ".");
    return strcspn(b->heading, ".") == length && memcmp(a->heading, b->heading, length) == 0;
}

/* Uneven steps that two clocks share show that they stamped the same moments. */
static bool shares_jitter(const time_column *own, const time_column *other, double factor) {
    const ic_stamps stamps = ic_stamps_of(own->stamps, own->rows);
    const double mean = step_of(own);
    double apart = 0, uneven = 0;
    for (int64_t t = 1; t < ic_min(own->rows, other->rows); t++) {
        const double step = own->stamps[t] - own->stamps[t - 1];
        apart += fabs((other->stamps[t] - other->stamps[t - 1]) * factor - step);
        uneven += fabs(step - mean);
    }
    return 4 * apart < uneven && ic_stamps_rate(&stamps, 1) == 0;
}

/* Whether two clocks may start apart and still be of the same moments, as time and trial_time are.
 * Those of two sensors that merely tick alike need not be. */
static bool has_own_origin(const time_column *own, const time_column *other, double factor) {
    const ic_clock_name a = ic_clock_name_of(own->heading), b = ic_clock_name_of(other->heading);
    const int dated =
        (ic_unix_unit(own->stamps, own->rows) > 0) + (ic_unix_unit(other->stamps, other->rows) > 0);
    if (dated < 2 && a.owner.count + b.owner.count == 0 &&
        (!ic_same_word(a.origin, b.origin) || (dated == 1 && !are_headed_alike(own, other))))
        return true;
    return shares_jitter(own, other, factor);
}

static bool seems_seconds(const time_column *time) {
    return time->unit == 1 || (time->unit == 0 && ic_is_step_in_seconds(step_of(time)));
}

/* `leads` says that the other clock has channels of its own, and must then agree row by row. Clocks
 * that state no unit may be in s and ms, unless they are headed alike or end in different rows. */
static bool agree(const time_column *own, const time_column *other, bool leads) {
    const bool stated = own->unit > 0 && other->unit > 0;
    const double step = step_of(own);
    const bool alike = are_headed_alike(own, other) || (leads && own->rows != other->rows);
    const double factor = stated  ? other->unit / own->unit
                          : alike ? 1
                                  : pow(1000, round(log10(step / step_of(other)) / 3));
    if (!leads)
        return !(stated || (seems_seconds(own) && seems_seconds(other))) ||
               fabs(step_of(other) * factor / step - 1) < LOOSE_SHARE;
    const double span = step * (double)(own->rows - 1);
    const double jitter = JITTER_SECONDS / (own->unit > 0 ? own->unit : 1);
    const double slack = fmax(step, fmin(jitter, LOOSE_SHARE / 2 * span));
    const double origin =
        has_own_origin(own, other, factor) ? other->stamps[0] * factor - own->stamps[0] : 0;
    for (int64_t t = 0; t < ic_min(own->rows, other->rows); t++)
        if (fabs(other->stamps[t] * factor - origin - own->stamps[t]) >
            slack + DRIFT * (own->stamps[t] - own->stamps[0]))
            return false;
    return true;
}

static ic_label describe(const time_column *time) {
    ic_label label;
    ic_format(label.text, sizeof label.text,
              "clock %" PRId64 " (column %" PRId64 ", %.60s) starts at %.10g and advances by %.6g",
              time->number, time->column + 1, time->heading, time->stamps[0], step_of(time));
    return label;
}

static infocap_status list_clocks(const ic_table *table, const ic_layout *layout,
                                  const ic_timing *timing, const ic_body *body, time_column *all,
                                  int64_t *count) {
    time_column first = {.stamps = timing->stamps, .unit = timing->unit};
    if (first.stamps)
        IC_TRY(count_rows(table->context, &first, body->take->frames));
    for (int64_t c = 0, channels = 0; c < layout->count; c++) {
        channels += layout->columns[c].role == IC_COLUMN_CHANNEL;
        if (!is_time(layout, body, c))
            continue;
        const bool is_main = body->beside[c] == timing->stamps;
        all[*count] = (time_column){.column = c,
                                    .number = *count + 1,
                                    .stamps = body->beside[c],
                                    .unit = is_main ? timing->unit : layout->columns[c].time_unit,
                                    .run = channels,
                                    .heading = ic_cell(&table->header, c)};
        IC_TRY(count_rows(table->context, &all[*count], body->take->frames));
        *count += all[*count].rows > 0 &&
                  (is_main || first.rows == 0 || !is_running_total(&first, &all[*count]));
    }
    return INFOCAP_OK;
}

/* A clock stands before its channels, unless each one, to the table's end, stands after them. */
static void assign_by_place(time_column *all, int64_t count, int64_t channels,
                            time_column **clock_of) {
    bool trails = all[count - 1].run == channels;
    for (int64_t i = 0; i < count; i++)
        trails &= all[i].run > (i > 0 ? all[i - 1].run : 0);
    for (int64_t i = 0; i < count; i++) {
        const int64_t first = !trails ? all[i].run : i > 0 ? all[i - 1].run : 0;
        const int64_t end = trails ? all[i].run : i + 1 < count ? all[i + 1].run : channels;
        for (int64_t c = first; c < end; c++)
            clock_of[c] = &all[i];
    }
}

/* Clocks that all stand together have only the channels that bear their names. */
static infocap_status assign_by_name(infocap_context *context, time_column *all, int64_t count,
                                     const infocap_sequence *take, time_column **clock_of) {
    for (int64_t i = 0; take->names && i < ic_min(count, MOST_NAMED_CLOCKS); i++) {
        const ic_clock_name name = ic_clock_name_of(all[i].heading);
        IC_FOR (context, c, name.owner.count > 0 ? take->channels : 0, IC_LABEL_SIZE)
            if (ic_clock_owns(&name, take->names[c]))
                clock_of[c] = &all[i];
    }
    return INFOCAP_OK;
}

static infocap_status keep_unmarked(infocap_context *context, const time_column *own,
                                    const bool *marks, ic_body *body) {
    body->take->frames = own->rows;
    if (!memchr(marks, true, (size_t)body->take->channels))
        return INFOCAP_OK;
    IC_OWNED infocap_sequence *all = IC_TAKE(body->take);
    IC_TRY(ic_sequence_without(context, all, marks, &body->take));
    return ic_note_channels(context, body->take, all, marks,
                            "as they are on another clock, left out");
}

infocap_status ic_keep_one_clock(const ic_table *table, const ic_layout *layout, ic_timing *timing,
                                 ic_body *body) {
    infocap_context *context = table->context;
    const int64_t chosen = table->reader->clock;
    if (!chosen && ic_column_of(layout, IC_COLUMN_CLOCK) < 0)
        return INFOCAP_OK;
    const int64_t channels = body->take->channels;
    IC_SCRATCH(context, scratch);
    time_column *all = IC_TRY_ARRAY(context, scratch, time_column, layout->count);
    bool *marks = IC_TRY_ARRAY(context, scratch, bool, channels);
    int64_t count = 0;
    IC_TRY(list_clocks(table, layout, timing, body, all, &count));
    IC_REQUIRE(context, chosen <= count,
               "%s has %" PRId64 " clock%s, so there is no clock %" PRId64, table->file->path,
               IC_PLURAL(count), chosen);
    const time_column *own = all;
    for (int64_t i = 0; i < count; i++)
        own = (chosen ? i + 1 == chosen : all[i].stamps == timing->stamps) ? &all[i] : own;
    time_column **clock_of = IC_TRY_ARRAY(context, scratch, time_column *, channels);
    const bool together = count < 2 || all[0].run == all[count - 1].run;
    if (together)
        IC_TRY(assign_by_name(context, all, count, body->take, clock_of));
    else
        assign_by_place(all, count, channels, clock_of);
    IC_FOR (context, c, channels, 1)
        if (clock_of[c])
            clock_of[c]->channels++;
    for (time_column *other = all; other < all + count; other++) {
        IC_TRY(ic_poll(context));
        const bool leads =
            other->channels > 0 && (together ? own->channels > 0 : other->run != own->run);
        other->differs = other != own && !agree(own, other, leads);
        if (other->differs && !chosen)
            return IC_FAIL(
                context, INFOCAP_ERROR_FORMAT,
                "%s has columns on different clocks, so a row is not one moment: %s, but "
                "%s; read the channels of one at a time ({clock NUMBER}) or, if the rows "
                "are in step, keep one column of time",
                table->file->path, describe(own).text, describe(other).text);
    }
    IC_FOR (context, c, channels, 1)
        marks[c] =
            clock_of[c] && clock_of[c]->differs && (together || clock_of[c]->run != own->run);
    if (!chosen)
        return INFOCAP_OK;
    timing->stamps = own->stamps;
    timing->unit = own->unit;
    return keep_unmarked(context, own, marks, body);
}
