/* Sorts a table's rows into recordings and sets, and judges the columns that nobody has named. */
#include "core/distinct.h"
#include "io/text/heading_meaning.h"
#include "study/study.h"

typedef struct {
    infocap_context *context;
    ic_arena *scratch;
    infocap_study *study;
    const infocap_table *table;
    const ic_table_column *files; /* or NULL */
    ic_row_groups set_groups;
    ic_partition sets, takes; /* of rows */
    bool guesses_sets;        /* `by` was not given */
} sorting;

static bool is_take_heading(const char *name) {
    return ic_heading_names_one(name, " trial take rep repetition ");
}

/* Such a column is a label even if it holds numbers. */
static bool is_set_heading(const char *name) {
    return ic_heading_names_one(name,
                                " person subject participant group condition session day week ");
}

static bool is_named(const infocap_study_settings *settings, const char *name) {
    return ic_find_name(settings->take, name) >= 0 || ic_find_name(settings->by, name) >= 0 ||
           ic_find_name(settings->points, name) >= 0;
}

/* The row numbers that a data frame was saved with. */
static bool is_row_index(const infocap_table *table, const ic_table_column *column) {
    return column == table->columns &&
           (!*column->name || strcmp(column->name, "Unnamed: 0") == 0) &&
           column->numbers[table->rows / 2] == floor(column->numbers[table->rows / 2]) &&
           column->numbers[table->rows - 1] == floor(column->numbers[table->rows - 1]);
}

/* Words that recur, as opposed to times, numbers with units or spoilt cells, and sparse notes. */
static infocap_status holds_labels(const sorting *job, const ic_table_column *column, bool *holds) {
    const int64_t rows = job->table->rows;
    if (ic_find_name(job->study->settings.drop, column->name) >= 0)
        return INFOCAP_OK;
    *holds = job->files || is_set_heading(column->name);
    if (*holds || column->first_text < 0 || ic_holds_clock_times(column))
        return INFOCAP_OK;
    int64_t words = 0;
    IC_FOR (job->context, r, rows, 1)
        words += isnan(column->numbers[r]) && *column->texts[r];
    IC_SCRATCH(job->context, scratch);
    int32_t *numbers = IC_TRY_RAW(job->context, scratch, int32_t, rows);
    int64_t distinct = 0;
    IC_TRY(ic_number_texts(job->context, column->texts, rows, numbers, &distinct));
    *holds = 2 * words > rows && IC_LEAST_ROWS_OF_A_LABEL * distinct <= rows;
    return INFOCAP_OK;
}

static infocap_status choose_labels(const sorting *job) {
    infocap_study_settings *settings = &job->study->settings;
    const infocap_table *table = job->table;
    ic_names *lists[] = {&settings->take, &settings->by};
    for (int is_by = 0; is_by < 2; is_by++) {
        if (lists[is_by]->items)
            continue;
        ic_names found = {IC_TRY_ARRAY(job->context, job->scratch, const char *, table->count), 0};
        for (const ic_table_column *each = table->columns; each < table->columns + table->count;
             each++) {
            if (is_named(settings, each->name) || (each == job->files && table->count > 1) ||
                is_row_index(table, each))
                continue;
            bool fits = !is_by && is_take_heading(each->name);
            if (is_by)
                IC_TRY(holds_labels(job, each, &fits));
            if (fits)
                found.items[found.count++] = each->name;
        }
        *lists[is_by] = (ic_names){IC_OR_RETURN(ic_copy_texts(job->context, &job->study->memory,
                                                              found.items, found.count)),
                                   found.count};
    }
    return INFOCAP_OK;
}

static infocap_status check_labels(const sorting *job) {
    infocap_context *context = job->context;
    const infocap_study_settings *settings = &job->study->settings;
    const ic_names lists[] = {settings->by, settings->take, settings->points};
    for (int64_t l = 0; l < IC_COUNT(lists); l++)
        for (int64_t i = 0; i < lists[l].count; i++)
            for (int64_t other = 0; other < l; other++)
                IC_REQUIRE(context, ic_find_name(lists[other], lists[l].items[i]) < 0,
                           "the label \"%s\" is named twice", lists[l].items[i]);
    IC_REQUIRE(context, job->files || settings->take.count > 0 || settings->cycles,
               "name the column that tells the takes apart ({take COLUMN}), or cut the recordings "
               "into cycles ({cycles!})");
    IC_REQUIRE(context, !job->files || settings->points.count == 0,
               "{points} is for a long table, not for a list of files");
    IC_REQUIRE(context, !settings->movement || ic_find_name(settings->by, settings->movement) >= 0,
               "{movement} must be one of the labels in {by}, and \"%s\" is not",
               settings->movement);
    return INFOCAP_OK;
}

/* Two files for one trial have lost a label, as to a * in the pattern. */
static infocap_status refuse_twin_files(const sorting *job, ic_row_groups takes) {
    const char **files = IC_TRY_ARRAY(job->context, job->scratch, const char *, takes.count);
    IC_FOR (job->context, r, job->table->rows, 16) {
        const char **first = &files[takes.of_row[r]];
        if (*first && strcmp(*first, job->files->texts[r]) != 0)
            return IC_FAIL(job->context, INFOCAP_ERROR_DATA,
                           "%s and %s have the same labels: add one that tells them apart, or give "
                           "{by} if they are repeats of each other",
                           *first, job->files->texts[r]);
        *first = job->files->texts[r];
    }
    return INFOCAP_OK;
}

static infocap_status divide_into_takes(sorting *job) {
    infocap_context *context = job->context;
    const infocap_study_settings *settings = &job->study->settings;
    const int64_t rows = job->table->rows;
    const infocap_status status =
        ic_divide_rows(context, job->scratch, job->table, settings->by, &job->set_groups);
    if (status == INFOCAP_ERROR_DATA && job->guesses_sets)
        ic_extend_message(context, ": fill it in or, if that column does not tell sets apart, "
                                   "name those that do in {by}");
    IC_TRY(status);
    ic_row_groups takes = job->set_groups;
    IC_TRY(ic_divide_rows(context, job->scratch, job->table, settings->take, &takes));
    if (job->files && job->guesses_sets && settings->take.count > 0)
        IC_TRY(refuse_twin_files(job, takes));
    if (job->files)
        IC_TRY(ic_divide_rows(context, job->scratch, job->table,
                              (ic_names){(const char *[]){job->files->name}, 1}, &takes));
    IC_TRY(ic_partition_new(context, job->scratch, takes.of_row, NULL, rows, takes.count,
                            &job->takes));
    return ic_partition_new(context, job->scratch, job->set_groups.of_row, NULL, rows,
                            job->set_groups.count, &job->sets);
}

static infocap_status refuse_repeated_file(const sorting *job) {
    int32_t *numbers = IC_TRY_RAW(job->context, job->scratch, int32_t, job->table->rows);
    int64_t distinct = 0;
    IC_TRY(ic_number_texts(job->context, job->files->texts, job->table->rows, numbers, &distinct));
    IC_FOR (job->context, r, job->table->rows, 1)
        if (numbers[r] != r)
            return IC_FAIL(job->context, INFOCAP_ERROR_DATA, "%s is listed twice",
                           job->files->texts[r]);
    return INFOCAP_OK;
}

/* A list's paths start from its own folder. */
static const char *listed_path(const sorting *job, const char *path) {
    const char *list = job->table->source;
    const char *slash = list && *path != '/' ? strrchr(list, '/') : NULL;
    return ic_text(job->context, &job->study->memory, "%.*s%s", slash ? (int)(slash + 1 - list) : 0,
                   slash ? list : "", path);
}

static infocap_status name_rows(const sorting *job, int64_t row, const char **name) {
    const infocap_study_settings *settings = &job->study->settings;
    ic_label words = {""};
    for (int64_t i = 0; i < settings->by.count + settings->take.count; i++) {
        const ic_table_column *column = NULL;
        IC_TRY(ic_find_table_column(job->context, job->table,
                                    i < settings->by.count
                                        ? settings->by.items[i]
                                        : settings->take.items[i - settings->by.count],
                                    &column));
        ic_add_item(&words, column->name, ic_cell_text(column, row, &(ic_label){""}));
    }
    *name = ic_copy_text(job->context, &job->study->memory, *words.text ? words.text : "the table");
    return INFOCAP_OK;
}

static infocap_status list_recordings(const sorting *job) {
    infocap_study *study = job->study;
    study->set_count = job->sets.count;
    study->first = IC_TRY_ARRAY(job->context, &study->memory, int64_t, study->set_count + 1);
    study->recordings = IC_TRY_ARRAY(job->context, &study->memory, ic_recording, job->takes.count);
    IC_FOR (job->context, t, job->takes.count, 256) {
        const int64_t row = *ic_part_members(&job->takes, t);
        study->first[job->set_groups.of_row[row] + 1] = t + 1;
        if (job->files)
            study->recordings[t].name = listed_path(job, job->files->texts[row]);
        else
            IC_TRY(name_rows(job, row, &study->recordings[t].name));
        if (!study->recordings[t].name)
            return INFOCAP_ERROR_MEMORY;
    }
    return INFOCAP_OK;
}

static infocap_status find_families(const sorting *job) {
    infocap_study *study = job->study;
    ic_row_groups families = study->settings.movement ? (ic_row_groups){0} : job->set_groups;
    for (int64_t i = 0; study->settings.movement && i < study->settings.by.count; i++) {
        const char **name = &study->settings.by.items[i];
        IC_TRY(ic_divide_rows(job->context, job->scratch, job->table,
                              (ic_names){name, strcmp(*name, study->settings.movement) != 0},
                              &families));
    }
    study->family = IC_TRY_ARRAY(job->context, &study->memory, int32_t, study->set_count);
    IC_FOR (job->context, s, study->set_count, 1)
        study->family[s] = families.of_row[*ic_part_members(&job->sets, s)];
    return ic_partition_new(job->context, &study->memory, study->family, NULL, study->set_count,
                            families.count, &study->families);
}

static infocap_status keep_codes_as_text(const sorting *job, ic_set_label *label) {
    const int64_t sets = job->study->set_count;
    bool is_text = false;
    IC_TRY(ic_are_codes(job->context, label->texts, label->numbers, sets, &is_text));
    IC_FOR (job->context, s, sets, 1)
        is_text |= *label->texts[s] && isnan(label->numbers[s]);
    label->numbers = is_text ? NULL : label->numbers;
    return INFOCAP_OK;
}

static infocap_status add_label(const sorting *job, const ic_table_column *column) {
    infocap_context *context = job->context;
    infocap_study *study = job->study;
    ic_set_label *label = &study->labels[study->label_count++];
    *label = (ic_set_label){IC_OR_RETURN(ic_copy_text(context, &study->memory, column->name)),
                            IC_TRY_ARRAY(context, &study->memory, const char *, study->set_count),
                            IC_TRY_ARRAY(context, &study->memory, double, study->set_count)};
    IC_FOR (context, s, study->set_count, 256) {
        const int64_t row = *ic_part_members(&job->sets, s);
        label->texts[s] = IC_OR_RETURN(
            ic_copy_text(context, &study->memory, ic_cell_text(column, row, &(ic_label){""})));
        label->numbers[s] = column->numbers[row];
    }
    return column->texts ? keep_codes_as_text(job, label) : INFOCAP_OK;
}

static bool are_alike(const ic_table_column *column, int64_t a, int64_t b) {
    const double x = column->numbers[a];
    const double y = column->numbers[b];
    if (isnan(x) && isnan(y))
        return column->first_text < 0 || strcmp(column->texts[a], column->texts[b]) == 0;
    return x == y;
}

/* Sets `part` to the first in which the column changes, or to -1. */
static infocap_status find_change(infocap_context *context, const ic_table_column *column,
                                  const ic_partition *parts, int64_t *part) {
    for (*part = 0; *part < parts->count; ++*part) {
        const int64_t *rows = ic_part_members(parts, *part);
        IC_FOR (context, i, ic_part_size(parts, *part), 4)
            if (!are_alike(column, rows[0], rows[i]))
                return INFOCAP_OK;
    }
    *part = -1;
    return INFOCAP_OK;
}

static infocap_status leave_out(const sorting *job, const ic_table_column *column) {
    return ic_notice(job->context, &job->study->memory, &job->study->notices,
                     "left out the column \"%s\", which holds notes and no movement", column->name);
}

/* A column of text that changes within a take. */
static infocap_status judge_text(const sorting *job, const ic_table_column *column, int64_t take,
                                 bool *used) {
    *used = ic_holds_clock_times(column);
    if (*used)
        return INFOCAP_OK;
    int64_t blanks = 0;
    int64_t numbers = 0;
    IC_FOR (job->context, r, job->table->rows, 1) {
        blanks += !*column->texts[r];
        numbers += !isnan(column->numbers[r]);
    }
    const double *values = NULL;
    if (2 * numbers > job->table->rows - blanks)
        return ic_column_numbers(job->context, job->table, column->name, &values);
    if (2 * blanks > job->table->rows)
        return leave_out(job, column);
    return IC_FAIL(
        job->context, INFOCAP_ERROR_DATA,
        "the column \"%s\" changes within one take (%s): add it to {by} if it tells sets apart, to "
        "{take} if takes, to {points} if it names a joint or an animal, or else to {drop}",
        column->name, job->study->recordings[take].name);
}

/* A column that nobody named is movement if it changes within a take. If it changes only between
 * sets, it is a label of theirs, such as an age. Numbers that never change are a still channel. */
static infocap_status judge_column(const sorting *job, const ic_table_column *column, bool *used) {
    infocap_context *context = job->context;
    infocap_study *study = job->study;
    int64_t take = -1;
    int64_t set = -1;
    int64_t whole = -1;
    IC_TRY(find_change(context, column, &job->takes, &take));
    *used = take >= 0;
    const int64_t dropped = ic_find_name(study->settings.drop, column->name);
    if (dropped >= 0) {
        study->dropped_columns.items[study->dropped_columns.count++] =
            study->settings.drop.items[dropped];
        *used = column->first_text < 0; /* so that the other channels keep their numbers */
        return INFOCAP_OK;
    }
    if (*used)
        return column->first_text < 0 ? ic_refuse_steps(context, study, column, &job->takes)
                                      : judge_text(job, column, take, used);
    IC_TRY(find_change(context, column, &job->sets, &set));
    const ic_partition all = {1, (int64_t[]){0, job->table->rows}, job->sets.members};
    IC_TRY(find_change(context, column, &all, &whole));
    *used = !job->files && column->first_text < 0 && whole < 0;
    if (*used)
        return INFOCAP_OK;
    if (set < 0)
        return add_label(job, column);
    if (study->settings.take.count == 0 && is_take_heading(column->name))
        return INFOCAP_OK;
    if (job->guesses_sets)
        IC_TRY(ic_refuse_mixed_set(context, study, column, &job->takes, set));
    return ic_notice(context, &study->memory, &study->notices,
                     "a set has takes that differ in \"%s\" (the first is %s): if those are no "
                     "repeats of each other, add it to {by}",
                     column->name, ic_set_name(study, set).text);
}

static infocap_status judge_columns(const sorting *job, bool *used) {
    infocap_study *study = job->study;
    const infocap_table *table = job->table;
    study->labels = IC_TRY_ARRAY(job->context, &study->memory, ic_set_label, table->count);
    study->dropped_columns.items =
        IC_TRY_ARRAY(job->context, &study->memory, const char *, table->count);
    for (int64_t i = 0; i < study->settings.by.count; i++) {
        const ic_table_column *column = NULL;
        IC_TRY(ic_find_table_column(job->context, table, study->settings.by.items[i], &column));
        IC_TRY(add_label(job, column));
    }
    for (int64_t c = 0; c < table->count; c++) {
        const ic_table_column *column = &table->columns[c];
        if (column == job->files || is_named(&study->settings, column->name) ||
            is_row_index(table, column))
            continue;
        IC_TRY(judge_column(job, column, &used[c]));
    }
    return INFOCAP_OK;
}

infocap_status ic_sort_into_sets(infocap_context *context, infocap_study *study,
                                 const infocap_table *table, const ic_table_column *files) {
    IC_SCRATCH(context, scratch);
    sorting job = {context, scratch, study, table, .files = files};
    bool *used = IC_TRY_ARRAY(context, scratch, bool, table->count);
    job.guesses_sets = !study->settings.by.items;
    IC_TRY(choose_labels(&job));
    if (job.guesses_sets && !files)
        IC_TRY(ic_refuse_points_as_sets(context, study->settings.by));
    IC_TRY(check_labels(&job));
    IC_TRY(divide_into_takes(&job));
    if (files)
        IC_TRY(refuse_repeated_file(&job));
    IC_TRY(list_recordings(&job));
    IC_TRY(find_families(&job));
    IC_TRY(judge_columns(&job, used));
    const double *index = is_row_index(table, table->columns) ? table->columns->numbers : NULL;
    return files ? INFOCAP_OK : ic_gather_cells(context, study, table, &job.takes, used, index);
}
