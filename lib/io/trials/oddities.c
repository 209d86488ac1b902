/* What a trial log says clearly, but probably by mistake. */
#include "io/trials/log.h"
#include "pointing/grouping.h"

enum {
    /* With this many rows to a label, or rising in a row, chance is an unlikely explanation. */
    MANY_ROWS = 6,
    MANY_RISES = 10,
    MOST_MEANS = 36
};

/* In seconds. Most of a log's times lie outside these only if their unit is off by a thousand. */
static const double QUICKEST = 0.02, SLOWEST = 100;

/* A label in lower case, without the spaces and the punctuation that a typist may vary. */
static const char *plain_label(const ic_log *log, const char *label) {
    char *plain = ic_copy_text(log->context, log->arena, label);
    size_t length = 0;
    for (const char *at = label; plain && *at; at++)
        if (!strchr(" _.-", *at) || (at[1] >= '0' && at[1] <= '9'))
            plain[length++] = ic_lower(*at);
    if (plain)
        plain[length] = '\0';
    return plain;
}

/* Tells of the first label that splits a set by what may be a slip. */
static infocap_status note_labels(ic_log *log, const ic_factor *group) {
    ic_partition rows;
    IC_TRY(ic_partition_new(log->context, log->arena, group->level, NULL, log->count, group->levels,
                            &rows));
    const char **plain = IC_TRY_ARRAY(log->context, log->arena, const char *, group->levels);
    int32_t *alike = IC_TRY_ARRAY(log->context, log->arena, int32_t, group->levels);
    IC_FOR (log->context, l, group->levels, 1) {
        plain[l] = IC_OR_RETURN(plain_label(log, group->labels[l]));
    }
    int64_t distinct = 0;
    IC_TRY(ic_number_texts(log->context, plain, group->levels, alike, &distinct));
    IC_FOR (log->context, l, group->levels, 1) {
        const int64_t line = log->lines[ic_part_members(&rows, l)[0]];
        if (!*group->labels[l])
            return IC_LOG_NOTICE(log,
                                 "%s is the first row that has no %s; such rows "
                                 "form a group of their own",
                                 IC_LINE(&log->file, line), group->name);
        if (alike[l] != l)
            return IC_LOG_NOTICE(log, "%s: the %s \"%s\" is kept apart from \"%s\"",
                                 IC_LINE(&log->file, line), group->name, group->labels[l],
                                 group->labels[alike[l]]);
        if (ic_part_size(&rows, l) == 1)
            return IC_LOG_NOTICE(log, "%s is the only row whose %s is \"%s\"",
                                 IC_LINE(&log->file, line), group->name, group->labels[l]);
    }
    return INFOCAP_OK;
}

/* Time stamps rise by a trial's length in nearly every row, even where the target stays as hard. A
 * table of means may rise too, but has each condition once. */
static infocap_status refuse_stamps(ic_log *log, const infocap_trials *trials) {
    int64_t rises = 0;
    IC_FOR (log->context, i, trials->count - 1, 1)
        rises += trials->time[i + 1] - trials->time[i] > IC_SHORTEST_TRIAL_SECONDS;
    if (!ic_rise_as_stamps(rises, trials->count) || log->options->headings[IC_ROLE_TIME] ||
        log->fields[IC_ROLE_TIME].column < 0)
        return INFOCAP_OK;
    ic_conditions pairs;
    IC_TRY(ic_group_conditions(log->context, log->arena, trials->distance, trials->width, NULL,
                               trials->count, IC_CONDITION_TOLERANCE, &pairs));
    if (pairs.parts.count == trials->count && trials->count <= MOST_MEANS)
        return INFOCAP_OK;
    return IC_FAIL(log->context, INFOCAP_ERROR_DATA,
                   "%s: the column %s rises from each row to the next, as time stamps do: name the "
                   "column of movement times ({columns[time]=HEADING}), or take their steps "
                   "({columns[stamp]=HEADING})",
                   log->file.path, ic_cell(&log->table.header, log->fields[IC_ROLE_TIME].column));
}

/* A word that comes before numbered blocks is practice more often than not, in any language. */
static infocap_status refuse_unnumbered_block(const ic_log *log, const ic_factor *blocks) {
    if (!blocks || blocks->levels < 2 || log->fields[IC_ROLE_PRACTICE].present ||
        log->options->headings[IC_ROLE_PRACTICE] || ic_is_missing(blocks->labels[0]))
        return INFOCAP_OK;
    IC_FOR (log->context, l, blocks->levels, 1)
        if ((strpbrk(blocks->labels[l], "0123456789") != NULL) != (l > 0))
            return INFOCAP_OK;
    return IC_FAIL_AT(log->context, &log->file, log->lines[0],
                      "the block \"%s\" comes before the numbered ones, and may be practice: leave "
                      "it out with {where}, or keep it with {columns[practice]=}",
                      blocks->labels[0]);
}

/* One person's times may be in another unit than the rest. */
static infocap_status refuse_time_unit(const ic_log *log, const infocap_trials *trials) {
    IC_SCRATCH(log->context, scratch);
    ic_sets sets;
    IC_TRY(ic_default_sets(log->context, scratch, trials, &sets));
    IC_FOR (log->context, s, log->is_own ? 0 : sets.parts.count, 1) {
        const int64_t count = ic_part_size(&sets.parts, s);
        int64_t quick = 0, slow = 0;
        IC_FOR (log->context, m, count, 1) {
            const double time = trials->time[ic_part_members(&sets.parts, s)[m]];
            quick += time < QUICKEST;
            slow += time > SLOWEST;
        }
        if (ic_max(quick, slow) >= ic_max(MANY_ROWS, count / 2 + 1))
            return IC_FAIL_AT(log->context, &log->file, log->lines[sets.first_trials[s]],
                              "most trials of this set would take %s %g s, so the unit of time is "
                              "wrong: correct the times, their heading or, if that names no unit, "
                              "{time_unit}",
                              quick > slow ? "under" : "over", quick > slow ? QUICKEST : SLOWEST);
    }
    return INFOCAP_OK;
}

infocap_status ic_log_note_oddities(ic_log *log, const infocap_trials *trials) {
    IC_TRY(refuse_stamps(log, trials));
    IC_TRY(refuse_time_unit(log, trials));
    IC_TRY(refuse_unnumbered_block(log, ic_trials_group(trials, "block")));
    for (const ic_factor *g = trials->groups; g < trials->groups + trials->group_count; g++)
        if (g->levels > 1 && g->levels * MANY_ROWS <= trials->count)
            IC_TRY(note_labels(log, g));
    int64_t rises = 0;
    while (rises + 1 < trials->count && trials->time[rises + 1] > trials->time[rises])
        rises++;
    if (rises < MANY_RISES || rises + 1 < trials->count)
        return INFOCAP_OK;
    return IC_LOG_NOTICE(log, "the times rise from each row to the next; if they are time stamps, "
                              "name the column of movement times ({columns[time]=HEADING})");
}
