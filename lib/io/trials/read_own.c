/* Reads back a log that we wrote. */
#include "io/text/heading_meaning.h"
#include "io/trials/own_log.h"

const char *ic_own_heading(int role) {
    return role == IC_ROLE_TIME    ? "time_s"
           : role == IC_ROLE_DWELL ? "included_dwell_s"
                                   : ic_role_name(role);
}

bool ic_is_fixed_heading(const char *heading) {
    const ic_span text = ic_span_of(heading);
    for (int role = 0; role <= IC_ROLE_TRIAL; role++)
        if (ic_span_is(text, ic_own_heading(role)))
            return true;
    return ic_span_is(text, IC_OWN_LOG_MARK) || ic_span_is(text, IC_AMPLITUDE_HEADING) ||
           ic_span_is(text, IC_SHAPE_HEADING);
}

static bool ends_with(const char *text, const char *suffix) {
    return strlen(text) > strlen(suffix) &&
           strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

size_t ic_own_name_length(const char *heading) {
    return strlen(heading) - (ends_with(heading, IC_TEXT_SUFFIX)     ? strlen(IC_TEXT_SUFFIX)
                              : ends_with(heading, IC_NUMBER_SUFFIX) ? strlen(IC_NUMBER_SUFFIX)
                                                                     : 0);
}

static bool heads(const char *heading, const char *name) {
    return ic_own_name_length(heading) == strlen(name) && strncmp(heading, name, strlen(name)) == 0;
}

static int group_role(const char *heading) {
    for (int role = IC_ROLE_PERSON; role < IC_ROLES; role++)
        if (heads(heading, ic_role_name(role)))
            return role;
    return -1;
}

bool ic_is_text_group(const char *name) {
    return group_role(name) >= 0 && group_role(name) != IC_ROLE_GAIN;
}

static int64_t column_of(const ic_table_row *header, const char *heading) {
    for (int64_t c = 0; c < header->count; c++)
        if (ic_cell_is(header, c, heading))
            return c;
    return -1;
}

static const char *heading_for(const ic_table_row *header, int role) {
    if (role <= IC_ROLE_TRIAL)
        return ic_cell(header, column_of(header, ic_own_heading(role)));
    for (int64_t c = 0; c < header->count; c++)
        if (group_role(header->cells[c]) == role)
            return header->cells[c];
    return "";
}

infocap_status ic_log_recognise_own(ic_log *log) {
    const ic_lines top = log->table.lines;
    for (int r = 0; !log->source.leader && !log->is_own && r < IC_MOST_TITLE_LINES; r++) {
        IC_TRY(ic_table_next(&log->table));
        log->is_own = column_of(&log->table.row, IC_OWN_LOG_MARK) >= 0;
    }
    if (!log->is_own) {
        log->table.lines = top;
        return INFOCAP_OK;
    }
    IC_TRY(ic_table_keep(&log->table, &log->table.header));
    ic_log_options *options =
        IC_TRY_COPY(log->context, log->arena, ic_log_options, log->options, 1);
    for (int role = 0; role < IC_ROLES; role++)
        if (!options->headings[role])
            options->headings[role] = heading_for(&log->table.header, role);
    log->options = options;
    log->is_described = true;
    return INFOCAP_OK;
}

static const char *without_apostrophe(const char *cell) {
    return cell + (*cell == '\'' && ic_is_formula(cell));
}

/* A column of the trials that were kept. */
typedef struct {
    const char *name; /* NULL if the caller does not want it */
    bool is_text, is_numeric;
    const char **labels;
    double *numbers;
} group_column;

static infocap_status open_group(ic_log *log, ic_arena *arena, int64_t column,
                                 group_column *group) {
    const char *heading = without_apostrophe(ic_cell(&log->table.header, column));
    int role = IC_ROLE_PERSON;
    while (role < IC_ROLES && log->fields[role].column != column)
        role++;
    if (!*heading || ic_is_fixed_heading(heading) || ic_log_is_pooled(log, column) ||
        (role == IC_ROLES && group_role(heading) >= 0))
        return INFOCAP_OK;
    IC_TRY(ic_check_utf8(log->context, &log->file, log->table.header.line, heading));
    group->name =
        IC_OR_RETURN(role < IC_ROLES ? ic_role_name(role)
                                     : ic_text(log->context, arena, "%.*s",
                                               (int)ic_own_name_length(heading), heading));
    group->labels = IC_TRY_RAW(log->context, arena, const char *, log->count);
    group->numbers = IC_TRY_RAW(log->context, arena, double, log->count);
    group->is_numeric = ends_with(heading, IC_NUMBER_SUFFIX);
    group->is_text =
        !group->is_numeric && (ends_with(heading, IC_TEXT_SUFFIX) || ic_is_text_group(group->name));
    return INFOCAP_OK;
}

static infocap_status read_cell(ic_table *rows, int64_t column, int64_t trial,
                                group_column *group) {
    const char *label = without_apostrophe(ic_cell(&rows->row, column));
    if (trial > 0 && strcmp(label, group->labels[trial - 1]) == 0) {
        group->labels[trial] = group->labels[trial - 1];
        group->numbers[trial] = group->numbers[trial - 1];
        return INFOCAP_OK;
    }
    IC_TRY(ic_check_utf8(rows->context, rows->file, rows->row.line, label));
    group->labels[trial] = IC_OR_RETURN(ic_copy_text(rows->context, rows->arena, label));
    const char *cell = ic_cell(&rows->row, column);
    double *number = &group->numbers[trial];
    *number = NAN;
    group->is_text |=
        !group->is_numeric && !ic_is_missing(cell) && !ic_parse_any_cell(cell, number);
    return group->is_text ? INFOCAP_OK : ic_table_number(rows, column, number);
}

/* Logs that were put end to end may differ in these. */
static infocap_status check_conventions(const ic_log *log, ic_table *rows,
                                        const int64_t columns[3]) {
    double version = NAN;
    IC_TRY(ic_table_number(rows, columns[0], &version));
    if (version != IC_OWN_LOG_VERSION)
        return IC_TABLE_FAIL(rows, columns[0], "this library reads logs of version %d",
                             IC_OWN_LOG_VERSION);
    const char *const used[] = {
        log->options->has_amplitude ? NULL : ic_amplitude_name(log->amplitude),
        log->options->has_target_shape ? NULL : ic_target_shape_name(log->target_shape)};
    for (int c = 0; c < 2; c++)
        if (used[c] && columns[c + 1] >= 0 && !ic_cell_is(&rows->row, columns[c + 1], used[c]))
            return IC_TABLE_FAIL(rows, columns[c + 1],
                                 "all trials of a log share one convention, here %s", used[c]);
    return INFOCAP_OK;
}

infocap_status ic_log_restore_groups(ic_log *log, infocap_trials *trials) {
    const ic_table_row *header = &log->table.header;
    const int64_t stated[] = {column_of(header, IC_OWN_LOG_MARK),
                              column_of(header, IC_AMPLITUDE_HEADING),
                              column_of(header, IC_SHAPE_HEADING)};
    const int64_t count = header->count;
    IC_SCRATCH(log->context, scratch);
    group_column *groups = IC_TRY_ARRAY(log->context, scratch, group_column, count);
    for (int64_t g = 0, found = 0; g < count; g++) {
        IC_TRY(open_group(log, scratch, g, &groups[g]));
        found += groups[g].name != NULL;
        if (found > IC_MAX_GROUP_COLUMNS)
            return IC_FAIL_AT(log->context, &log->file, header->line,
                              "column %" PRId64 " is past the limit of %d grouping columns", g + 1,
                              IC_MAX_GROUP_COLUMNS);
    }
    ic_table rows = ic_table_fork(&log->table, log->context, scratch, log->first_row);
    for (int64_t i = 0; i < log->count; i++) {
        do
            IC_TRY(ic_table_next(&rows));
        while (rows.row.count > 0 && rows.row.line < log->lines[i]);
        IC_TRY(check_conventions(log, &rows, stated));
        for (int64_t g = 0; g < count; g++)
            if (groups[g].name)
                IC_TRY(read_cell(&rows, g, i, &groups[g]));
    }
    for (const group_column *group = groups; group < groups + count; group++) {
        if (!group->name)
            continue;
        if (ic_trials_group(trials, group->name))
            return IC_FAIL_AT(log->context, &log->file, header->line,
                              "two grouping columns are called \"%s\"", group->name);
        IC_TRY(group->is_text ? infocap_trials_set_group(log->context, trials, group->name,
                                                         group->labels, log->count)
                              : infocap_trials_set_group_numbers(log->context, trials, group->name,
                                                                 group->numbers, log->count));
    }
    return INFOCAP_OK;
}
