/* From the paths that a caller gives to one table. */
#include "core/distinct.h"
#include "io/text/words.h"
#include "platform/platform.h"
#include "study/study.h"

/* One row for each path: the path, and the pattern's labels. */
static infocap_status list_files(infocap_context *context, const ic_path_pattern *pattern,
                                 const char *const *paths, int64_t count, infocap_table **out) {
    IC_SCRATCH(context, scratch);
    const int64_t width = 1 + pattern->name_count;
    const char **cells = IC_TRY_ARRAY(context, scratch, const char *, (width * count));
    int32_t *rows = IC_TRY_ARRAY(context, scratch, int32_t, count);
    IC_TRY(infocap_table_new(context, count, out));
    IC_FOR (context, r, count, 1024) {
        const char *labels[1 + IC_MOST_PATH_LABELS] = {paths[r]};
        if (pattern->text)
            IC_TRY(ic_path_pattern_labels(context, scratch, pattern, paths[r], labels + 1));
        for (int64_t c = 0; c < width; c++)
            cells[c * count + r] = labels[c];
        rows[r] = (int32_t)r;
    }
    const bool has_own =
        ic_find_name((ic_names){(const char **)pattern->names, width - 1}, "file") >= 0;
    for (int64_t c = 0; c < width; c++) {
        const char *name = c > 0 ? pattern->names[c - 1] : has_own ? "" : "file";
        IC_TRY(
            infocap_table_add_texts(context, *out, name, cells + c * count, count, rows, count, 0));
    }
    return INFOCAP_OK;
}

/* The first label that the settings name and the list of files lacks, or NULL. */
static const char *label_within(const infocap_study_settings *settings, const infocap_table *list) {
    const ic_names lists[] = {settings->take, settings->by, settings->points};
    for (const ic_names *names = lists; names < lists + IC_COUNT(lists); names++)
        for (int64_t i = 0; i < names->count; i++) {
            int64_t c = 0;
            while (c < list->count && strcmp(list->columns[c].name, names->items[i]) != 0)
                c++;
            if (c == list->count)
                return names->items[i];
        }
    return NULL;
}

static infocap_status read_long_table(infocap_context *context, const infocap_study *study,
                                      const char *path, const char *label, infocap_table **out) {
    IC_SCRATCH(context, scratch);
    ic_factor levels;
    infocap_status status = infocap_table_read(context, &study->reader, path, out);
    if (status == INFOCAP_OK)
        status = ic_column_levels(context, scratch, *out, label, &levels);
    if (status == INFOCAP_ERROR_ARGUMENT || status == INFOCAP_ERROR_FORMAT)
        ic_prefix_message(context,
                          "\"%s\" is no label of the paths, so it must be a column: ", label);
    return status;
}

/* Copies `rows` cells, or repeats one if `step` is 0. */
static infocap_status copy_cells(infocap_context *context, const ic_table_column *from,
                                 int64_t first, int64_t step, int64_t rows, ic_table_column *to,
                                 int64_t at) {
    IC_FOR (context, r, rows, 2) {
        to->texts[at + r] = from->texts[first + r * step];
        to->numbers[at + r] = from->numbers[first + r * step];
    }
    if (to->first_text < 0 && from->first_text >= 0 && rows > 0)
        to->first_text = at + from->first_text * step;
    return INFOCAP_OK;
}

/* Joins long tables that have the same columns, and adds the labels of their paths. */
static infocap_status join_tables(infocap_context *context, const infocap_study *study,
                                  const infocap_table *list, const char *label,
                                  infocap_table **out) {
    IC_SCRATCH(context, scratch);
    const infocap_table **tables =
        IC_TRY_ARRAY(context, scratch, const infocap_table *, list->rows);
    IC_TRY(infocap_table_new(context, 0, out));
    infocap_table *joined = *out;
    for (int64_t i = 0; i < list->rows; i++) {
        IC_OWNED infocap_table *table = NULL;
        IC_TRY(read_long_table(context, study, list->columns->texts[i], label, &table));
        tables[i] = table;
        ic_handle_adopt(&joined->memory, IC_TAKE(table));
        joined->rows += tables[i]->rows;
        IC_REQUIRE(context, joined->rows <= IC_MAX_FRAMES, "the tables have over %d rows",
                   IC_MAX_FRAMES);
        if (tables[i]->count != tables[0]->count)
            return IC_FAIL(context, INFOCAP_ERROR_MISMATCH,
                           "%s has %" PRId64 " columns, but %s has %" PRId64, tables[i]->source,
                           tables[i]->count, tables[0]->source, tables[0]->count);
    }
    const int64_t labels = list->count - 1;
    for (int64_t c = 0; c < labels + tables[0]->count; c++) {
        const char *name =
            c < labels ? list->columns[c + 1].name : tables[0]->columns[c - labels].name;
        ic_table_column *to = NULL;
        IC_TRY(ic_new_table_column(context, joined, name, true, &to));
        for (int64_t i = 0, at = 0; i < list->rows; at += tables[i++]->rows) {
            const ic_table_column *from =
                c < labels ? &list->columns[c + 1] : &tables[i]->columns[c - labels];
            if (strcmp(from->name, name) != 0)
                IC_TRY(ic_find_table_column(context, tables[i], name, &from));
            IC_TRY(copy_cells(context, from, c < labels ? i : 0, c >= labels, tables[i]->rows, to,
                              at));
        }
        if (c < labels) /* a label of digits is still a label */
            to->first_text = 0;
    }
    return INFOCAP_OK;
}

static infocap_status note_tables(infocap_context *context, infocap_study *study,
                                  const char *const *paths, int64_t count) {
    study->files =
        (ic_names){IC_OR_RETURN(ic_copy_texts(context, &study->memory, paths, count)), count};
    return INFOCAP_OK;
}

infocap_status ic_table_of_paths(infocap_context *context, infocap_study *study,
                                 const char *const *paths, int64_t count, infocap_table **out,
                                 bool *is_list) {
    IC_SCRATCH(context, scratch);
    infocap_study_settings *settings = &study->settings;
    if (count == 1 && !settings->pattern && !ic_is_path_pattern(*paths)) {
        IC_TRY(note_tables(context, study, paths, count));
        return infocap_table_read(context, &study->reader, *paths, out);
    }
    if (count == 1 && (!settings->pattern || ic_is_folder(*paths))) {
        const char *whole = IC_OR_RETURN(
            settings->pattern ? ic_text(context, &study->memory, "%s/%s", *paths, settings->pattern)
                              : ic_copy_text(context, &study->memory, *paths));
        ic_paths found;
        ic_notices notices = {0};
        IC_TRY(ic_find_files(context, scratch, whole, &notices, &found));
        IC_TRY(ic_notices_append(context, &study->memory, &study->notices, &notices));
        settings->pattern = settings->pattern ? settings->pattern : whole;
        paths = found.items;
        count = found.count;
    }
    ic_path_pattern pattern = {0};
    if (settings->pattern)
        IC_TRY(ic_path_pattern_new(context, scratch, settings->pattern, &pattern));
    IC_OWNED infocap_table *list = NULL;
    IC_TRY(list_files(context, &pattern, paths, count, &list));
    const char *label = label_within(settings, list);
    IC_REQUIRE(context, label || pattern.name_count > 0 || settings->cycles || settings->by.items,
               "the files have no labels: give a {pattern} for their paths, such as %s, or a table "
               "that lists them",
               IC_EXAMPLE_PATTERN);
    *is_list = !label;
    if (*is_list) {
        *out = IC_TAKE(list);
        return INFOCAP_OK;
    }
    IC_TRY(note_tables(context, study, paths, count));
    IC_TRY(join_tables(context, study, list, label, out));
    ic_handle_adopt(&(*out)->memory, IC_TAKE(list));
    return INFOCAP_OK;
}

infocap_status ic_find_file_column(infocap_context *context, const infocap_table *table,
                                   const ic_table_column **column) {
    IC_SCRATCH(context, scratch);
    for (const ic_table_column *each = table->columns; each < table->columns + table->count;
         each++) {
        static const char *const headings[] = {"file",      "path",      "filename",  "filepath",
                                               "file_name", "file_path", "file name", "file path",
                                               "file.name", "file.path"};
        bool is_named = false;
        for (int64_t i = 0; i < IC_COUNT(headings); i++)
            is_named |= ic_span_is(ic_span_of(each->name), headings[i]);
        if (!is_named || each->first_text < 0)
            continue;
        int32_t *numbers = IC_TRY_RAW(context, scratch, int32_t, table->rows);
        int64_t distinct = 0;
        IC_TRY(ic_number_texts(context, each->texts, table->rows, numbers, &distinct));
        /* In a long table, each file would have many rows. */
        if (3 * distinct >= table->rows) {
            *column = each;
            break;
        }
    }
    return INFOCAP_OK;
}
