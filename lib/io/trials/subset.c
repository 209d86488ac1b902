/* Keeps the rows that the caller's expression selects. */
#include "io/trials/log.h"
#include "pointing/serial_amplitude.h"

enum {
    NUMBER_SIZE = 32
};

/* Where a name in the expression gets its value. */
typedef struct ic_operand {
    const char *label; /* from the file's path, or NULL */
    int64_t column;    /* or -1, for a value that was derived */
    int role;
    char number[NUMBER_SIZE];
} operand;

static infocap_status bind(ic_log *log, const char *name, operand *out) {
    *out = (operand){.column = ic_log_column_headed(log, name), .role = ic_role_named(name)};
    for (int64_t l = 0; l < log->source.label_count; l++)
        if (strcmp(log->source.names[l], name) == 0 ||
            (out->role >= IC_ROLE_TRIAL && ic_role_named(log->source.names[l]) == out->role))
            out->label = log->source.labels[l];
    if (out->label || out->column >= 0)
        return INFOCAP_OK;
    if (out->role < 0 || !log->fields[out->role].present)
        return ic_log_refuse_heading(log, name);
    out->column = log->fields[out->role].column;
    return INFOCAP_OK;
}

static infocap_status bind_all(ic_log *log) {
    const ic_row_filter *filter = &log->options->filter;
    log->operands = IC_TRY_ARRAY(log->context, log->arena, operand, filter->name_count);
    log->operand_cells = IC_TRY_ARRAY(log->context, log->arena, const char *, filter->name_count);
    for (int64_t n = 0; n < filter->name_count; n++)
        IC_TRY(bind(log, filter->names[n], &log->operands[n]));
    return INFOCAP_OK;
}

static const char *cell_of(const ic_log *log, const ic_table_row *row, operand *from, char mark) {
    if (from->label || from->column >= 0)
        return from->label ? from->label : ic_cell(row, from->column);
    if (isnan(log->fields[from->role].value))
        return "";
    ic_format(from->number, NUMBER_SIZE, "%.15g", log->fields[from->role].value);
    char *point = strchr(from->number, '.');
    if (point)
        *point = mark;
    return from->number;
}

static bool tests_role(const ic_log *log, int role) {
    bool found = false;
    for (int64_t n = 0; n < log->options->filter.name_count; n++) {
        const operand *each = &log->operands[n];
        found |= each->column >= 0 ? each->column == log->fields[role].column : each->role == role;
    }
    return found;
}

static bool is_unmeasured_miss(const ic_log *log) {
    bool lacks = false;
    for (int role = 0; log->fields[IC_ROLE_SUCCESS].value == 0 && role <= IC_ROLE_TIME; role++)
        lacks |= isnan(log->fields[role].value) && tests_role(log, role);
    return lacks && log->fields[IC_ROLE_SUCCESS].present;
}

infocap_status ic_log_select(ic_log *log, const ic_table_row *row, int64_t line, bool *selected) {
    const ic_row_filter *filter = &log->options->filter;
    const ic_log *leader = log->source.leader;
    *selected = true;
    if (!filter->text || log->of_samples)
        return INFOCAP_OK;
    if (leader) {
        *selected = log->tested >= leader->tested || leader->selected[log->tested];
        log->tested++;
        return INFOCAP_OK;
    }
    if (!log->operands)
        IC_TRY(bind_all(log));
    const char mark = log->table.decimal_mark == ',' ? ',' : '.';
    for (int64_t n = 0; n < filter->name_count; n++)
        log->operand_cells[n] = cell_of(log, row, &log->operands[n], mark);
    if (ic_row_filter_test(log->context, filter, log->operand_cells, mark, selected) !=
        INFOCAP_OK) {
        ic_prefix_message(log->context, "%s, %s: ", log->file.path, IC_LINE(&log->file, line));
        return INFOCAP_ERROR_FORMAT;
    }
    IC_TRY(IC_RESERVE(log->context, log->arena, log->selected, log->selected_capacity,
                      log->tested + 1));
    log->selected[log->tested++] = *selected;
    if (is_unmeasured_miss(log))
        ic_tally_row(&log->unmeasured_misses[*selected], line);
    return INFOCAP_OK;
}

infocap_status ic_log_refuse_unselected_misses(const ic_log *log) {
    if (!log->operands || log->count == 0 || tests_role(log, IC_ROLE_SUCCESS) ||
        tests_role(log, IC_ROLE_ERRORS))
        return INFOCAP_OK;
    const ic_row_tally blank = log->unmeasured_misses[false], misses = log->unselected_misses;
    if (blank.count >= IC_MANY_MISSES && log->unmeasured_misses[true].count == 0)
        return IC_FAIL_AT(log->context, &log->file, blank.first_line,
                          "{where} leaves out all %" PRId64
                          " misses that lack a value which it tests, "
                          "and would falsify the error rate: keep them with \"or COLUMN == NA\", "
                          "or test the outcome too",
                          blank.count);
    if (misses.count >= IC_MANY_MISSES && misses.count == log->unselected.count)
        return IC_FAIL_AT(
            log->context, &log->file, misses.first_line,
            "{where} leaves out %" PRId64
            " trials, all of them misses, and would falsify the error rate: "
            "outlier rules keep such trials for it; if you do want hits alone, test the outcome",
            misses.count);
    return INFOCAP_OK;
}

static infocap_status read_unfiltered(const ic_log *log, ic_arena *arena, infocap_trials **out) {
    infocap_reader reader = *log->table.reader;
    reader.log_options = IC_TRY_COPY(log->context, arena, ic_log_options, reader.log_options, 1);
    reader.log_options->filter = (ic_row_filter){0};
    ic_log whole;
    IC_TRY(ic_log_read(log->context, arena, &reader, &log->file, log->source, &whole));
    return ic_log_build(&whole, out);
}

infocap_status ic_log_carry_overshoots(const ic_log *log, infocap_trials *trials) {
    infocap_context *context = log->context;
    if (log->unselected.count == 0 || trials->amplitude != INFOCAP_AMPLITUDE_SERIAL)
        return INFOCAP_OK;
    IC_SCRATCH(context, scratch);
    IC_OWNED infocap_trials *whole = NULL;
    const infocap_status status = read_unfiltered(log, scratch, &whole);
    if (status == INFOCAP_ERROR_FORMAT || status == INFOCAP_ERROR_DATA)
        return ic_notice(context, &trials->memory, &trials->notices,
                         "%s: the rows that {where} left out cannot be read with the rest, so no "
                         "serial amplitude gains their overshoot",
                         log->file.path);
    IC_TRY(status);
    double *all = NULL, *gains = IC_TRY_RAW(context, scratch, double, trials->count);
    IC_TRY(ic_overshoots_before(context, scratch, whole, &all));
    int64_t at = 0;
    IC_FOR (context, i, trials->count, 1) {
        while (at + 1 < whole->count && whole->lines[at] < trials->lines[i])
            at++;
        gains[i] = all ? all[at] : NAN;
    }
    return infocap_trials_set_overshoots_before(context, trials, gains, trials->count);
}
