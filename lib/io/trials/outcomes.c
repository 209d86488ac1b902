/* What a log says about each trial: hit or miss, practice or not. */
#include "io/text/words.h"
#include "io/trials/log.h"

infocap_status ic_log_parse_flag(ic_table *table, int role, int64_t column, double *value) {
    const char *cell = ic_cell(&table->row, column);
    if ((*cell == '0' || *cell == '1') && !cell[1]) {
        *value = *cell - '0';
        return INFOCAP_OK;
    }
    const bool outcome = role < IC_ROLE_PRACTICE;
    const bool hit = outcome && ic_cell_in(cell, " hit success correct ok ");
    const bool miss =
        outcome && ic_cell_in(cell, " miss missed error fail failed failure incorrect timeout ");
    *value = NAN;
    if (hit || miss)
        *value = hit == (role == IC_ROLE_SUCCESS);
    else if (role == IC_ROLE_PRACTICE &&
             (ic_names_practice(cell, true) || ic_cell_in(cell, " test main experiment real ")))
        *value = ic_names_practice(cell, true);
    else if (ic_cell_in(cell, " true t yes y wahr ja vrai oui verdadero ") ||
             (!outcome && ic_cell_in(cell, " x ")))
        *value = 1;
    else if (ic_cell_in(cell, " false f no n falsch nein faux non falso "))
        *value = 0;
    else if (ic_is_missing(cell) || ic_parse_any_cell(cell, value))
        IC_TRY(ic_table_number(table, column, value));
    else
        *value = -1;
    if (role == IC_ROLE_ERRORS && *value > 1 && *value == floor(*value))
        *value = 1;
    if (*value == 0 || *value == 1 || isnan(*value))
        return INFOCAP_OK;
    IC_TRY(ic_check_utf8(table->context, table->file, table->row.line, cell));
    return IC_TABLE_FAIL(table, column,
                         "\"%s\" is not %s1 or 0, yes or no, or true or false; to ignore the "
                         "column, use {columns[%s]=}",
                         cell, role == IC_ROLE_ERRORS ? "a count, " : "", ic_role_name(role));
}

/* Programs that write only "true", or only an error, leave the other outcome blank. */
static infocap_status learn_blanks(ic_log *log, int role) {
    IC_SCRATCH(log->context, scratch);
    ic_table scan = ic_table_fork(&log->table, log->context, scratch, log->first_row);
    const int64_t column = log->fields[role].column;
    bool seen[2] = {false, false};
    do {
        IC_TRY(ic_table_next(&scan));
        double value = NAN;
        const infocap_status status = ic_log_parse_flag(&scan, role, column, &value);
        /* A repeated header is no flag, and any other row is refused in its turn. */
        IC_TRY(status == INFOCAP_ERROR_FORMAT ? INFOCAP_OK : status);
        if (status == INFOCAP_OK && !isnan(value))
            seen[(value == 1) == (role == IC_ROLE_SUCCESS)] = true;
    } while (scan.row.count > 0 && !(seen[0] && seen[1]));
    log->context->message[0] = '\0';
    log->knows_blanks = true;
    log->blank_success = seen[0] == seen[1] ? NAN : (double)seen[0];
    return INFOCAP_OK;
}

infocap_status ic_log_fill_outcome(ic_log *log, int64_t line) {
    ic_field *success = &log->fields[IC_ROLE_SUCCESS];
    const int role = success->column >= 0 ? IC_ROLE_SUCCESS : IC_ROLE_ERRORS;
    if (!isnan(success->value) || log->fields[role].column < 0 || !log->first_row.next)
        return INFOCAP_OK;
    if (!log->knows_blanks)
        IC_TRY(learn_blanks(log, role));
    success->value = log->blank_success;
    if (!isnan(success->value))
        ic_tally_row(&log->blank_outcomes, line);
    return INFOCAP_OK;
}
