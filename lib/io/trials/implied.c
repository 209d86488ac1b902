/* Works out what a log implies but does not state. */
#include "core/wildcards.h"
#include "io/trials/log.h"
#include "pointing/axis.h"

/* In bits. Beyond it, a column headed ID numbers people or rows. */
static const double MOST_DIFFICULTY = 16;

static infocap_status plan_time(ic_log *log) {
    const ic_field *fields = log->fields;
    if (fields[IC_ROLE_ONSET].present)
        IC_TRY(ic_log_require(log, IC_ROLE_STAMP));
    if (fields[IC_ROLE_STAMP].present && fields[IC_ROLE_TIME].present)
        return IC_FAIL(log->context, INFOCAP_ERROR_ARGUMENT,
                       "name the column of times or that of time stamps, but not both");
    log->fields[IC_ROLE_TIME].present |= fields[IC_ROLE_STAMP].present;
    return INFOCAP_OK;
}

static infocap_status plan_start(ic_log *log) {
    ic_field *fields = log->fields;
    const int32_t dimensions = ic_log_dimensions(log, IC_ROLE_TARGET);
    const int32_t of_end = ic_log_dimensions(log, IC_ROLE_END);
    log->follows_selections =
        dimensions > 0 && !fields[IC_ROLE_START].present &&
        !log->options->headings[IC_ROLE_START] &&
        (of_end == dimensions ? !fields[IC_ROLE_OVERSHOOT].present
                              : of_end == 0 && !fields[IC_ROLE_DISTANCE].present);
    if (fields[IC_ROLE_TIME].present &&
        (log->follows_selections ||
         (fields[IC_ROLE_STAMP].present && !fields[IC_ROLE_ONSET].present)))
        IC_TRY(ic_log_follow_selections(log));
    if (!log->follows_selections)
        return INFOCAP_OK;
    log->amplitude = INFOCAP_AMPLITUDE_DISCRETE; /* as the start holds the overshoot before */
    for (int c = 0; c < dimensions; c++)
        fields[IC_ROLE_START + c].present = true;
    return IC_LOG_NOTICE(log, "derived: each start is the %s of the row before",
                         of_end ? "selection" : "target");
}

static infocap_status plan_difficulty(ic_log *log) {
    ic_field *fields = log->fields;
    if (!fields[IC_ROLE_DIFFICULTY].present)
        return INFOCAP_OK;
    const bool has_width =
        fields[IC_ROLE_WIDTH].present || log->options->width > 0 || log->options->width_count > 0;
    IC_REQUIRE(log->context, !has_width || !fields[IC_ROLE_DISTANCE].present,
               "%s has distances and widths, so {columns[difficulty]=HEADING} would have no effect",
               log->file.path);
    const char *what = has_width                          ? "the distance"
                       : fields[IC_ROLE_DISTANCE].present ? "the width"
                                                          : "the distance, for a width of 1,";
    log->stated_width = 1;
    fields[IC_ROLE_DISTANCE].present = true;
    fields[IC_ROLE_WIDTH].present |= !has_width;
    return IC_LOG_NOTICE(log, "derived: %s from %s, taken as log2(D/W + 1)", what,
                         ic_log_heading(log, IC_ROLE_DIFFICULTY));
}

infocap_status ic_log_plan_implied(ic_log *log) {
    const ic_field *fields = log->fields;
    const char *const *named = log->options->headings;
    IC_TRY(plan_time(log));
    IC_TRY(plan_start(log));
    IC_TRY(plan_difficulty(log));
    const int32_t dimensions = ic_log_dimensions(log, IC_ROLE_TARGET);
    log->infers_outcomes = dimensions > 0 && ic_log_dimensions(log, IC_ROLE_END) == dimensions &&
                           !fields[IC_ROLE_SUCCESS].present && !fields[IC_ROLE_ERRORS].present &&
                           !named[IC_ROLE_SUCCESS] && !named[IC_ROLE_ERRORS] &&
                           fields[IC_ROLE_START].present;
    log->judges_end_points = log->infers_outcomes;
    if (!fields[IC_ROLE_STAMP].present)
        return INFOCAP_OK;
    return IC_LOG_NOTICE(log, "derived: each time is %s less %s",
                         ic_log_heading(log, IC_ROLE_STAMP),
                         fields[IC_ROLE_ONSET].present ? ic_log_heading(log, IC_ROLE_ONSET)
                                                       : "that of the row before");
}

static bool has_label(const ic_log *log, const ic_table_row *row, const char *pattern) {
    for (int role = IC_ROLE_PERSON; role < IC_MAX_FIELDS; role++)
        if (log->fields[role].column >= 0 &&
            ic_fits_wildcards(pattern, ic_cell(row, log->fields[role].column)))
            return true;
    for (int64_t l = 0; l < log->source.label_count; l++)
        if (ic_fits_wildcards(pattern, log->source.labels[l]))
            return true;
    return false;
}

double ic_log_width(const ic_log *log, const ic_table_row *row) {
    const ic_log_options *options = log->options;
    for (int64_t r = 0; r < options->width_count; r++)
        if (has_label(log, row, options->widths[r].pattern))
            return options->widths[r].width;
    if (options->width > 0)
        return options->width;
    return log->fields[IC_ROLE_WIDTH].column < 0 ? log->stated_width
                                                 : log->fields[IC_ROLE_WIDTH].value;
}

static infocap_status derive_time(ic_log *log, int64_t line) {
    ic_field *fields = log->fields;
    const bool has_onset = fields[IC_ROLE_ONSET].present;
    const double from = has_onset ? fields[IC_ROLE_ONSET].value : log->origins[log->row].stamp;
    fields[IC_ROLE_TIME].value = fields[IC_ROLE_STAMP].value - from;
    log->opens |= !has_onset && isnan(from);
    if (!(fields[IC_ROLE_TIME].value < 0))
        return INFOCAP_OK;
    return IC_FAIL_AT(log->context, &log->file, line,
                      "the time stamp goes back, from %.15g in %s to %.15g in %s", from,
                      ic_log_heading(log, IC_ROLE_ONSET), fields[IC_ROLE_STAMP].value,
                      ic_log_heading(log, IC_ROLE_STAMP));
}

static infocap_status derive_sizes(ic_log *log, int64_t line) {
    ic_field *fields = log->fields;
    const double bits = fields[IC_ROLE_DIFFICULTY].value;
    if (bits <= 0 || bits > MOST_DIFFICULTY)
        return IC_FAIL_AT(log->context, &log->file, line,
                          "%s is %g, which is no index of difficulty: name the columns of the "
                          "distance and the width ({columns[distance]=HEADING})",
                          ic_log_heading(log, IC_ROLE_DIFFICULTY), bits);
    if (fields[IC_ROLE_DISTANCE].column < 0)
        fields[IC_ROLE_DISTANCE].value = fields[IC_ROLE_WIDTH].value * (exp2(bits) - 1);
    else
        fields[IC_ROLE_WIDTH].value = fields[IC_ROLE_DISTANCE].value / (exp2(bits) - 1);
    return INFOCAP_OK;
}

static void derive_from_points(ic_log *log) {
    ic_field *fields = log->fields;
    double start[IC_MAX_DIMENSIONS] = {0}, target[IC_MAX_DIMENSIONS] = {0};
    double end[IC_MAX_DIMENSIONS] = {0};
    ic_log_point(log, IC_ROLE_START, start);
    ic_log_point(log, IC_ROLE_TARGET, target);
    ic_log_point(log, IC_ROLE_END, end);
    const ic_axis axis = ic_axis_between(start, target, IC_MAX_DIMENSIONS);
    const bool is_band = log->target_shape == INFOCAP_TARGET_BAND;
    if (log->measures_distance)
        fields[IC_ROLE_DISTANCE].value =
            log->follows_selections ? log->origins[log->row].step : axis.length;
    log->opens |= log->follows_selections && !isnan(target[0]) &&
                  ((log->measures_distance && isnan(fields[IC_ROLE_DISTANCE].value)) ||
                   (is_band && log->judges_end_points && isnan(start[0])));
    if (!log->judges_end_points)
        return;
    const double off = is_band ? fabs(ic_axis_offset(&axis, end).along - axis.length)
                               : ic_axis_between(target, end, IC_MAX_DIMENSIONS).length;
    const double reach = fields[IC_ROLE_WIDTH].value / 2 + log->hit_margin;
    /* A trial that took its time and made no selection is a miss. */
    const bool is_known =
        isnan(off) ? log->infers_outcomes && fields[IC_ROLE_TIME].value > 0 : !isnan(reach);
    fields[IC_ROLE_SUCCESS].value =
        is_known ? (double)(off <= reach + IC_AXIS_ROUNDING * fmax(axis.length, reach)) : NAN;
}

static infocap_status derive_success(ic_log *log, int64_t line) {
    ic_field *fields = log->fields;
    const double errors = fields[IC_ROLE_ERRORS].value;
    if (fields[IC_ROLE_SUCCESS].column < 0 || isnan(fields[IC_ROLE_SUCCESS].value))
        fields[IC_ROLE_SUCCESS].value = 1 - errors;
    if (fields[IC_ROLE_SUCCESS].value != errors)
        return INFOCAP_OK;
    return IC_FAIL_AT(log->context, &log->file, line,
                      "the columns %s and %s disagree on the outcome: name the one to use "
                      "({columns[success]=HEADING} or {columns[errors]=HEADING})",
                      ic_log_heading(log, IC_ROLE_SUCCESS), ic_log_heading(log, IC_ROLE_ERRORS));
}

infocap_status ic_log_derive(ic_log *log, const ic_table_row *row, int64_t line) {
    ic_field *fields = log->fields;
    log->opens = false;
    fields[IC_ROLE_WIDTH].value = ic_log_width(log, row);
    for (int c = 0; log->follows_selections && c < IC_MAX_DIMENSIONS; c++)
        fields[IC_ROLE_START + c].value = log->origins[log->row].point[c];
    if (fields[IC_ROLE_STAMP].present)
        IC_TRY(derive_time(log, line));
    if (fields[IC_ROLE_DIFFICULTY].present)
        IC_TRY(derive_sizes(log, line));
    if (log->measures_distance || log->judges_end_points)
        derive_from_points(log);
    return fields[IC_ROLE_ERRORS].present ? derive_success(log, line) : INFOCAP_OK;
}

infocap_status ic_log_settle_implied(ic_log *log) {
    IC_TRY(ic_log_restore_distances(log));
    if (log->measures_distance)
        IC_TRY(
            IC_LOG_NOTICE(log, "derived: each distance is that from the %s to the target",
                          log->follows_selections || log->has_steps ? "target before" : "start"));
    if (!log->infers_outcomes)
        return INFOCAP_OK;
    int64_t misses = 0;
    IC_FOR (log->context, i, log->count, 1)
        misses += log->fields[IC_ROLE_SUCCESS].values[i] == 0;
    if (2 * misses <= log->count || log->options->has_target_shape)
        return IC_LOG_NOTICE(log, "derived: a hit ends within W/2 of its target's centre%s",
                             log->target_shape == INFOCAP_TARGET_BAND ? " along the task axis"
                                                                      : "");
    log->fields[IC_ROLE_SUCCESS].present = false;
    return IC_LOG_NOTICE(log, "no outcomes are derived, as most selections lie over W/2 from their "
                              "target's centre; if the targets are bars, use {target_shape=band}");
}
