/* Makes a trials handle of the rows that were read. */
#include "core/finite.h"
#include "io/trials/own_log.h"
#include "pointing/copied_logs.h"
#include "pointing/geometry.h"
#include "pointing/grouping.h"

static infocap_status set_values(const ic_log *log, infocap_trials *trials) {
    const ic_field *fields = log->fields;
    const char **sources = IC_TRY_RAW(log->context, log->arena, const char *, log->count);
    /* Dividing by 1000 rounds once, where multiplying by 0.001 would round twice. */
    const double per_second = 1 / log->time_unit;
    trials->has_success = fields[IC_ROLE_SUCCESS].present;
    IC_FOR (log->context, i, log->count, 1) {
        trials->distance[i] = fields[IC_ROLE_DISTANCE].values[i];
        trials->width[i] = fields[IC_ROLE_WIDTH].values[i];
        trials->time[i] = fields[IC_ROLE_TIME].values[i] / per_second;
        trials->success[i] = !trials->has_success || fields[IC_ROLE_SUCCESS].values[i] == 1;
        sources[i] = log->file.path;
    }
    trials->amplitude = log->amplitude;
    trials->target_shape = log->target_shape;
    trials->rows = log->file.rows;
    IC_TRY(infocap_trials_set_origin(log->context, trials, sources, log->lines, log->count));
    return ic_trials_check(log->context, trials);
}

static infocap_status set_dwell(const ic_log *log, infocap_trials *trials) {
    const double *dwells = log->fields[IC_ROLE_DWELL].values;
    IC_FOR (log->context, i, dwells ? log->count : 0, 1)
        if (!(dwells[i] == dwells[0] && dwells[i] >= 0 && isfinite(dwells[i])))
            return IC_FAIL_AT(log->context, &log->file, log->lines[i],
                              "the dwell in %s must be 0 or more, and the same in every row; read "
                              "the trials of each dwell apart with {where}",
                              ic_log_heading(log, IC_ROLE_DWELL));
    const double per_second = 1 / (log->dwell_unit > 0 ? log->dwell_unit : log->time_unit);
    return dwells ? infocap_trials_set_dwell(log->context, trials, dwells[0] / per_second)
                  : INFOCAP_OK;
}

/* A point's coordinates row by row, or NULL if the log lacks it. */
static infocap_status interleave(const ic_log *log, int role, int32_t dimensions, double **out) {
    if (!log->fields[role].present)
        return INFOCAP_OK;
    *out = IC_TRY_RAW(log->context, log->arena, double, (log->count * dimensions));
    for (int32_t c = 0; c < dimensions; c++) {
        IC_TRY(ic_log_require(log, role + c));
        IC_FOR (log->context, i, log->count, 1)
            (*out)[i * dimensions + c] = log->fields[role + c].values[i];
    }
    return INFOCAP_OK;
}

infocap_status ic_log_set_geometry(ic_log *log, infocap_trials *trials) {
    const int32_t of_start = ic_log_dimensions(log, IC_ROLE_START);
    const int32_t of_target = ic_log_dimensions(log, IC_ROLE_TARGET);
    const int32_t of_end = ic_log_dimensions(log, IC_ROLE_END);
    if (of_end > 0 && (of_start == 0 || of_target == 0))
        return IC_LOG_NOTICE(log, "the end points are not used, as no column holds the %s_x",
                             of_start == 0 ? "start" : "target");
    if (of_start == 0 || of_target == 0)
        return INFOCAP_OK;
    const int32_t dimensions = (int32_t)ic_max(of_start, ic_max(of_target, of_end));
    double *start = NULL, *target = NULL, *end = NULL;
    IC_TRY(interleave(log, IC_ROLE_START, dimensions, &start));
    IC_TRY(interleave(log, IC_ROLE_TARGET, dimensions, &target));
    IC_TRY(interleave(log, IC_ROLE_END, dimensions, &end));
    IC_TRY(infocap_trials_set_points(log->context, trials, start, target, end, log->count,
                                     dimensions));
    if (!log->points)
        return INFOCAP_OK;
    return infocap_trials_set_paths(log->context, trials, log->points, log->samples, 2,
                                    log->lengths, log->count);
}

static infocap_status set_group(ic_log *log, int role, const char **labels,
                                infocap_trials *trials) {
    const ic_field *field = &log->fields[role];
    const char *name = role < IC_ROLES ? ic_role_name(role) : log->options->headings[role];
    if (ic_trials_group(trials, name))
        return IC_FAIL(log->context, INFOCAP_ERROR_ARGUMENT,
                       "%s: two grouping columns would be called \"%s\"", log->file.path, name);
    bool numeric = field->values != NULL;
    IC_FOR (log->context, i, log->count, 1) {
        labels[i] = ic_log_label(log, role, i);
        numeric = numeric && !isinf(field->values[i]);
    }
    if (numeric)
        return infocap_trials_set_group_numbers(log->context, trials, name, field->values,
                                                log->count);
    return infocap_trials_set_group(log->context, trials, name, labels, log->count);
}

/* A "condition" that only names the pairs of distance and width, or their difficulty, must not
 * split the trial sets. */
static infocap_status reconsider_condition(ic_log *log, infocap_trials *trials) {
    const ic_factor *condition = ic_trials_group(trials, "condition");
    if (!condition || condition->levels < 2 || log->options->headings[IC_ROLE_CONDITION])
        return INFOCAP_OK;
    bool names_targets = false;
    IC_TRY(ic_names_targets(log->context, trials, condition, &names_targets));
    if (!names_targets)
        return INFOCAP_OK;
    trials->group_count--;
    for (int64_t g = condition - trials->groups; g < trials->group_count; g++)
        trials->groups[g] = trials->groups[g + 1];
    return INFOCAP_OK;
}

/* Tells the runs of one condition in one block apart by their trial numbers. */
static infocap_status number_runs(const ic_log *log, const int64_t *members, int64_t count,
                                  double *runs) {
    const double *numbers = log->fields[IC_ROLE_TRIAL].values;
    runs[members[0]] = 1;
    for (int64_t m = 1; m < count; m++) {
        IC_TRY(ic_poll(log->context));
        const int64_t i = members[m], before = members[m - 1];
        const bool restarts = numbers[i] <= numbers[before];
        const bool is_first = numbers[i] == 0 || numbers[i] == numbers[members[0]] ||
                              log->unselected.count + log->openings.count > 0;
        if (restarts ? !is_first : i != before + 1)
            return IC_FAIL_AT(log->context, &log->file, log->lines[i],
                              "trial %g is out of order; the rows must be as they were recorded, "
                              "since their order defines the sequences",
                              numbers[i]);
        runs[i] = runs[before] + restarts;
    }
    return INFOCAP_OK;
}

static infocap_status find_sequences(const ic_log *log, infocap_trials *trials) {
    ic_factor sizes[2] = {{0}};
    ic_factors factors = {{&sizes[0], &sizes[1]}, 2};
    for (int s = 0; s < 2; s++) {
        sizes[s].level = IC_TRY_RAW(log->context, log->arena, int32_t, log->count);
        IC_TRY(ic_number_values(log->context, s ? trials->width : trials->distance, log->count,
                                sizes[s].level, &sizes[s].levels));
    }
    for (int64_t g = 0; g < trials->group_count; g++)
        factors.items[factors.count++] = &trials->groups[g];
    ic_partition parts;
    IC_TRY(ic_group_trials(log->context, log->arena, trials, &factors, &parts));
    double *runs = IC_TRY_ARRAY(log->context, log->arena, double, log->count);
    IC_FOR (log->context, p, parts.count, 1)
        IC_TRY(number_runs(log, ic_part_members(&parts, p), ic_part_size(&parts, p), runs));
    return infocap_trials_set_group_numbers(log->context, trials, "sequence", runs, log->count);
}

static infocap_status set_groups(ic_log *log, infocap_trials *trials) {
    const char **labels = IC_TRY_RAW(log->context, log->arena, const char *, log->count);
    for (int role = IC_ROLE_PERSON; role < IC_MAX_FIELDS; role++)
        if (log->fields[role].present)
            IC_TRY(set_group(log, role, labels, trials));
    IC_TRY(reconsider_condition(log, trials));
    IC_TRY(ic_log_add_factors(log, trials));
    if (!log->numbers_trials || !log->fields[IC_ROLE_TRIAL].present ||
        ic_trials_group(trials, "sequence") ||
        !ic_all_finite(log->fields[IC_ROLE_TRIAL].values, log->count))
        return INFOCAP_OK;
    return find_sequences(log, trials);
}

infocap_status ic_log_build(ic_log *log, infocap_trials **out) {
    IC_OWNED infocap_trials *trials = NULL;
    IC_TRY(ic_trials_new(log->context, log->count, &trials));
    IC_TRY(ic_log_settle_implied(log));
    IC_TRY(set_values(log, trials));
    IC_TRY(set_dwell(log, trials));
    if (!log->is_own)
        IC_TRY(ic_log_clear_marks(log));
    IC_TRY(ic_log_set_geometry(log, trials));
    if (log->fields[IC_ROLE_OVERSHOOT].present)
        IC_TRY(infocap_trials_set_overshoots(log->context, trials,
                                             log->fields[IC_ROLE_OVERSHOOT].values,
                                             log->fields[IC_ROLE_COVERED].values, log->count));
    const ic_field *before = &log->fields[IC_ROLE_OVERSHOOT_BEFORE];
    if (before->present && log->amplitude == INFOCAP_AMPLITUDE_SERIAL)
        IC_TRY(
            infocap_trials_set_overshoots_before(log->context, trials, before->values, log->count));
    IC_TRY(log->is_own ? ic_log_restore_groups(log, trials) : set_groups(log, trials));
    IC_TRY(ic_log_set_path_labels(log, trials));
    IC_TRY(ic_check_geometry(log->context, trials));
    IC_TRY(ic_refuse_pasted_trials(log->context, trials));
    IC_TRY(ic_log_note_oddities(log, trials));
    IC_TRY(ic_notices_append(log->context, &trials->memory, &trials->notices, &log->notices));
    *out = IC_TAKE(trials);
    return INFOCAP_OK;
}
