/* A column's heading and its first values decide what it is. */
#include "io/takes/column_roles.h"

#include "io/takes/column_samples.h"
#include "io/takes/confidence.h"
#include "io/takes/quaternions.h"
#include "io/takes/timing.h"
#include "io/text/heading_meaning.h"
#include "io/text/number.h"
#include "io/text/time_headings.h"

enum {
    LEAST_RAMP_ROWS = 10,
    LISTED_NAMES = 6,
    NEAR_COLUMNS = 32
};

/* Only the first column can be an index without saying so. */
static ic_column_role role_of_unnamed(const ic_table *table, int64_t c, const ic_profile *column) {
    if (column->written == 0)
        return IC_COLUMN_SKIPPED;
    if (c > 0)
        return IC_COLUMN_CHANNEL;
    if (table->header.count > 0 && !column->fractional)
        return IC_COLUMN_FRAME;
    if (table->header.count > 0)
        return ic_rises(column) ? IC_COLUMN_TIME : IC_COLUMN_CHANNEL;
    if (ic_rises(column) &&
        (table->reader->time_unit > 0 || ic_unix_unit(column->values, column->numbers) > 0))
        return IC_COLUMN_TIME;
    if (column->numbers < LEAST_RAMP_ROWS)
        return IC_COLUMN_CHANNEL;
    if (ic_counts_rows(column))
        return IC_COLUMN_FRAME;
    return ic_is_ramp(column) ? IC_COLUMN_TIME : IC_COLUMN_CHANNEL;
}

static bool is_guarded(const ic_table *table, int64_t c, const ic_profile *column) {
    const char *name = ic_cell(&table->header, c);
    return name[0] == '\'' && (ic_needs_apostrophe(name) || column->rating.is_suspect);
}

/* ROS splits a stamp into whole seconds and, in the next column, nanoseconds. */
static bool is_split_stamp(const ic_table *table, int64_t c, const ic_profile *column) {
    return !column->fractional && ic_heading_of(ic_cell(&table->header, c), "").time_unit == 1 &&
           ic_heading_of(ic_cell(&table->header, c + 1), "").time_unit == 1e-9 &&
           !is_guarded(table, c + 1, column + 1);
}

/* The last word of time_thumb is no unit if a channel nearby is the thumb's. */
static bool may_name_unit(const ic_table *table, int64_t c) {
    const char *name = ic_cell(&table->header, c);
    if (!ic_has_unknown_suffix(name))
        return false;
    const ic_clock_name clock = ic_clock_name_of(name);
    for (int64_t near = c - NEAR_COLUMNS; near <= c + NEAR_COLUMNS; near++)
        if (near != c && ic_clock_owns(&clock, ic_cell(&table->header, near)))
            return false;
    return true;
}

static ic_heading judge(const ic_table *table, int64_t c, int64_t width, ic_profile *column) {
    const char *name = ic_cell(&table->header, c);
    ic_heading heading = ic_heading_of(name, ic_cell(&table->units, c));
    const bool is_time = heading.role == IC_COLUMN_TIME;
    heading.doubtful &= !is_time || !is_split_stamp(table, c, column);
    if (is_time)
        ic_drop_padding(column);
    if (column->rating.verdict == IC_RATES)
        heading.role = IC_COLUMN_CONFIDENCE;
    else if (column->clocks > column->numbers + column->texts)
        heading = (ic_heading){.role = IC_COLUMN_TIME, .doubtful = !is_time};
    else if (column->numbers == 0 && column->texts > (is_time ? 0 : column->measures))
        heading.role = is_time && !heading.doubtful ? IC_COLUMN_TIME : IC_COLUMN_SKIPPED;
    else if (!*name)
        heading.role = width == 1 ? IC_COLUMN_CHANNEL : role_of_unnamed(table, c, column);
    else if (is_guarded(table, c, column) || (heading.must_be_even && !ic_is_ramp(column)) ||
             (heading.doubtful && !(is_time ? ic_rises(column) : ic_is_index(column))))
        heading.role = IC_COLUMN_CHANNEL;
    else if ((heading.role != IC_COLUMN_CHANNEL && column->numbers == 0) ||
             (heading.may_be_label && column->written == 0) ||
             (heading.role == IC_COLUMN_CONFIDENCE && column->texts > 0))
        heading.role = IC_COLUMN_SKIPPED;
    if (heading.role == IC_COLUMN_TIME && heading.time_unit == 0 && may_name_unit(table, c))
        heading.time_unit = -1;
    return heading;
}

/* A least confidence says that the table has confidences. */
static infocap_status settle_doubt(const ic_table *table, int64_t c, ic_heading *heading) {
    if (table->reader->min_confidence > 0) {
        heading->role = IC_COLUMN_CONFIDENCE;
        return INFOCAP_OK;
    }
    const char *name = ic_cell(&table->header, c);
    return IC_FAIL(table->context, INFOCAP_ERROR_FORMAT,
                   "%s: column %" PRId64
                   "%s%.60s%s may be the confidence of the point beside it, or movement: for a "
                   "confidence, give the least that counts ({min_confidence 0.01}); for movement, "
                   "start the headings of such columns with an apostrophe",
                   table->file->path, c + 1, *name ? " (" : "", name, *name ? ")" : "");
}

/* Of several time columns, the best has rising numbers, a unit and a plain heading. Durations such
 * as "reaction time", which do not rise, are no clock at all. */
static void choose_time_column(const ic_table *table, const ic_profile *columns,
                               ic_heading *headings, ic_layout *layout) {
    int64_t best = -1;
    int best_merit = 0;
    for (int64_t c = 0; c < layout->count; c++) {
        if (headings[c].role != IC_COLUMN_TIME)
            continue;
        const bool plain = ic_span_starts(ic_span_of(ic_cell(&table->header, c)), "time");
        const bool advances =
            ic_rises(&columns[c]) || columns[c].clocks > 0 || is_split_stamp(table, c, &columns[c]);
        const int merit = 16 * advances + 8 * plain + 4 * ic_rises(&columns[c]) +
                          2 * (headings[c].time_unit > 0) + !headings[c].doubtful;
        layout->columns[c].role = IC_COLUMN_SKIPPED;
        if (c > 0 && is_split_stamp(table, c - 1, &columns[c - 1]))
            continue;
        if (advances && columns[c].texts == 0 && !is_split_stamp(table, c, &columns[c]))
            layout->columns[c] =
                (ic_column){.role = IC_COLUMN_CLOCK, .time_unit = headings[c].time_unit};
        if ((advances || plain) && merit > best_merit) {
            best = c;
            best_merit = merit;
        }
    }
    if (best >= 0) {
        layout->columns[best].role = IC_COLUMN_TIME;
        layout->time_unit = headings[best].time_unit;
        if (is_split_stamp(table, best, &columns[best]))
            layout->columns[best + 1].role = IC_COLUMN_NANOSECONDS;
    }
}

/* Whether the header repeats itself, as in x, y, x, y, under a row that names each group. */
static bool has_groups(const ic_table *table) {
    const ic_table_row *header = &table->header;
    for (int64_t c = 0; table->above.count > 1 && c < header->count - 1; c++)
        if (ic_cell_is(header, c, header->cells[header->count - 1]))
            return true;
    return false;
}

static infocap_status add_column(ic_table *table, ic_layout *layout, const char *group,
                                 const ic_profile *column, ic_heading heading) {
    if ((heading.role != IC_COLUMN_CHANNEL && heading.role != IC_COLUMN_CONFIDENCE) ||
        table->header.count == 0)
        return ic_add_column(table, layout, heading.role);
    const char *name = ic_cell(&table->header, layout->count);
    char generated[32];
    ic_format(generated, sizeof generated, "column%" PRId64, layout->count + 1);
    name = *name ? name + is_guarded(table, layout->count, column) : generated;
    IC_TRY(ic_add_channel(table, layout, *group ? group : name, *group ? name : "", heading.kind));
    ic_column *added = &layout->columns[layout->count - 1];
    added->role = heading.role;
    added->unit_unknown = heading.unit_unknown;
    added->may_be_angle = heading.may_be_angle;
    added->length = heading.length;
    return INFOCAP_OK;
}

/* Resampling would average the rows of one time, and so mix the things that they follow. */
static infocap_status refuse_turns(const ic_table *table, const ic_profile *columns,
                                   const ic_layout *layout) {
    const int64_t time = ic_column_of(layout, IC_COLUMN_TIME);
    for (int64_t c = 0; time >= 0 && c < layout->count; c++)
        if (layout->columns[c].role != IC_COLUMN_NANOSECONDS &&
            ic_takes_turns(&columns[c], &columns[time]))
            return IC_FAIL(table->context, INFOCAP_ERROR_FORMAT,
                           "%s: each time has one row for each value of column %" PRId64
                           " (%s): a take needs one row per time, with each joint, marker or "
                           "finger in columns of its own",
                           table->file->path, c + 1, ic_cell(&table->header, c));
    return INFOCAP_OK;
}

/* The unnamed row numbers of a data frame may count other rows too, such as other people's. */
static void prefer_named_frames(const ic_table *table, const ic_profile *columns,
                                const ic_heading *headings, ic_layout *layout) {
    for (int64_t c = 1; c < layout->count; c++)
        if (headings[0].role == IC_COLUMN_FRAME && !*ic_cell(&table->header, 0) &&
            headings[c].role == IC_COLUMN_FRAME && !headings[c].doubtful &&
            ic_is_index(&columns[c]))
            layout->columns[0].role = IC_COLUMN_SKIPPED;
}

/* 0 unless the column counts frames under a heading, such as "sample" or emg_frame. */
static double counter_step(const ic_table *table, const ic_profile *columns,
                           const ic_layout *layout, int64_t c) {
    ic_words words = {0};
    ic_add_words(&words, ic_cell(&table->header, c));
    const ic_column_role role = layout->columns[c].role;
    if (words.count == 0 || role == IC_COLUMN_CHANNEL || !ic_is_index(&columns[c]) ||
        (role != IC_COLUMN_FRAME && !ic_word_in(words.items[words.count - 1], " frame ")))
        return 0;
    double least = INFINITY;
    for (int64_t i = 1; i < columns[c].numbers; i++)
        least = fmin(least, fabs(columns[c].values[i] - columns[c].values[i - 1]));
    return least;
}

/* Without times, counters that each have channels of their own are the only clocks. */
static infocap_status refuse_two_counters(const ic_table *table, const ic_profile *columns,
                                          const ic_layout *layout) {
    if (table->reader->ignore_frame_numbers || ic_column_of(layout, IC_COLUMN_TIME) >= 0)
        return INFOCAP_OK;
    int64_t all = 0, channels = 0, first = -1, before_first = 0;
    for (int64_t c = 0; c < layout->count; c++)
        all += layout->columns[c].role == IC_COLUMN_CHANNEL;
    double first_step = 0;
    for (int64_t c = 0; c < layout->count; c++) {
        channels += layout->columns[c].role == IC_COLUMN_CHANNEL;
        const double step = counter_step(table, columns, layout, c);
        if (step > 0 && first < 0)
            first = c, first_step = step, before_first = channels;
        if (step > 0 && step != first_step && channels > before_first &&
            (before_first > 0 || channels < all))
            return IC_FAIL(table->context, INFOCAP_ERROR_FORMAT,
                           "%s may have columns on different clocks: the frame numbers advance by "
                           "%.15g under %.60s, but by %.15g under %.60s"
                           "; save their channels apart or, if each row is one moment, use "
                           "{ignore_frame_numbers!}",
                           table->file->path, first_step, ic_cell(&table->header, first), step,
                           ic_cell(&table->header, c));
    }
    return INFOCAP_OK;
}

static infocap_status lay_out(ic_table *table, const infocap_sequence *cells, ic_profile *columns,
                              int64_t width, ic_layout *layout) {
    IC_SCRATCH(table->context, scratch);
    ic_rating *ratings = IC_TRY_ARRAY(table->context, scratch, ic_rating, width);
    IC_TRY(ic_find_ratings(table, cells, width, ratings));
    ic_heading *headings = IC_TRY_ARRAY(table->context, scratch, ic_heading, width);
    const bool grouped = has_groups(table);
    const char *group = "";
    layout->is_plain = true;
    for (int64_t c = 0; c < width; c++) {
        IC_TRY(ic_poll(table->context));
        group = grouped && *ic_cell(&table->above, c) ? table->above.cells[c] : group;
        columns[c].rating = ratings[c];
        headings[c] = judge(table, c, width, &columns[c]);
        if (ratings[c].verdict == IC_MAY_RATE && headings[c].role == IC_COLUMN_CHANNEL)
            IC_TRY(settle_doubt(table, c, &headings[c]));
        IC_TRY(add_column(table, layout, group, &columns[c], headings[c]));
    }
    for (int64_t c = 0; c < width; c++)
        for (int i = 0; headings[c].role == IC_COLUMN_CONFIDENCE && i < ratings[c].rated; i++)
            layout->columns[ratings[c].first + i].confidence = c + 1;
    choose_time_column(table, columns, headings, layout);
    prefer_named_frames(table, columns, headings, layout);
    IC_TRY(refuse_two_counters(table, columns, layout));
    ic_mark_quaternions(layout, columns);
    IC_TRY(ic_assign_confidences(table, layout));
    return refuse_turns(table, columns, layout);
}

infocap_status ic_describe_columns(ic_table *table, ic_layout *layout) {
    infocap_context *context = table->context;
    int64_t width = table->header.count;
    if (width == 0)
        IC_TRY(ic_widest_row(table, &width));
    IC_SCRATCH(context, scratch);
    ic_profile *columns = IC_TRY_ARRAY(context, scratch, ic_profile, width);
    IC_TRY(ic_profile_columns(table, scratch, width, columns));
    return lay_out(table, NULL, columns, width, layout);
}

infocap_status ic_describe_numbers(ic_table *table, const infocap_sequence *cells,
                                   const int32_t *skipped, const bool *clocks, ic_layout *layout) {
    IC_SCRATCH(table->context, scratch);
    ic_profile *columns = IC_TRY_ARRAY(table->context, scratch, ic_profile, cells->channels);
    for (int64_t c = 0; c < cells->channels; c++) {
        IC_TRY(ic_poll(table->context));
        columns[c].texts = skipped && skipped[c];
        if (!columns[c].texts)
            ic_profile_channel(cells, c, &columns[c]);
        if (clocks && clocks[c]) {
            columns[c].clocks = columns[c].numbers;
            columns[c].numbers = 0;
        }
    }
    return lay_out(table, cells, columns, cells->channels, layout);
}

static bool only_rises(const infocap_sequence *take) {
    const double *last = take->values + (take->frames - 1) * take->channels;
    for (const double *value = take->values; value < last; value += take->channels)
        if (!(value[take->channels] >= *value))
            return false;
    return take->channels > 1 && take->frames >= LEAST_RAMP_ROWS && *last > take->values[0];
}

infocap_status ic_notice_columns(const ic_table *table, const ic_layout *layout,
                                 infocap_sequence *take) {
    char list[LISTED_NAMES * 48] = "";
    int64_t count = 0;
    for (int64_t c = 0; c < layout->count; c++) {
        const char *name = ic_cell(&table->header, c);
        const ic_column_role role = layout->columns[c].role;
        if ((role != IC_COLUMN_SKIPPED && role < IC_COLUMN_CLOCK) || !*name ||
            count++ >= LISTED_NAMES)
            continue;
        ic_format(list + strlen(list), 48, "%s%s", *list ? ", " : "", name);
    }
    if (count > 0)
        IC_TRY(IC_NOTE(table->context, take, "columns that are not movement were left out: %s%s",
                       list, count > LISTED_NAMES ? " and more" : ""));
    const ic_column_role first = layout->count > 0 ? layout->columns[0].role : IC_COLUMN_SKIPPED;
    if (table->header.count == 0 && first == IC_COLUMN_CHANNEL && only_rises(take))
        return IC_NOTE(table->context, take,
                       "the first column never falls, and was read as movement: if it is time, "
                       "name its unit ({time_unit})");
    if (table->header.count > 0 || (first != IC_COLUMN_FRAME && first != IC_COLUMN_TIME))
        return INFOCAP_OK;
    return IC_NOTE(table->context, take,
                   "the first column rises and was read as %s; a header would settle it",
                   first == IC_COLUMN_TIME ? "time" : "frame numbers");
}
