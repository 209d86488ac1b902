#include "study/study.h"

static infocap_status copy_reader(infocap_context *context, const infocap_reader *reader,
                                  infocap_study *study) {
    study->reader = *ic_reader_or_default(reader);
    study->reader.log_options = NULL;
    const char **texts[] = {&study->reader.encoding, &study->reader.skeleton};
    for (int64_t i = 0; i < IC_COUNT(texts); i++) {
        if (!*texts[i])
            continue;
        *texts[i] = IC_OR_RETURN(ic_copy_text(context, &study->memory, *texts[i]));
    }
    return INFOCAP_OK;
}

infocap_status ic_study_open(infocap_context *context, const infocap_study_settings *settings,
                             const infocap_reader *reader, infocap_study **out) {
    *out = IC_TRY_HANDLE(context, infocap_study);
    IC_TRY(ic_copy_study_settings(context, &(*out)->memory, settings, &(*out)->settings));
    return copy_reader(context, reader, *out);
}

infocap_status infocap_study_new(infocap_context *context, const infocap_study_settings *settings,
                                 const infocap_reader *reader, const infocap_table *table,
                                 const char *const *paths, int64_t count, infocap_study **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_ARRAY(context, paths, count);
    IC_REQUIRE(context, table || count > 0, "a study needs a table or files, and has none");
    IC_REQUIRE(context, !table || count == 0, "a study takes either a table or paths, not both");
    IC_FOR (context, i, count, 1)
        IC_REQUIRE_POINTER(context, paths[i]);
    IC_OWNED infocap_study *study = NULL;
    IC_TRY(ic_study_open(context, settings, reader, &study));
    IC_REQUIRE(context, !table || !study->settings.pattern,
               "{pattern} is for files, not for a table");
    IC_OWNED infocap_table *own = NULL;
    bool is_list = false;
    if (!table)
        IC_TRY(ic_table_of_paths(context, study, paths, count, &own, &is_list));
    table = table ? table : own;
    if (table->rows == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s has no rows",
                       table->source ? table->source : "the table");
    const ic_table_column *files = is_list ? table->columns : NULL;
    if (!is_list)
        IC_TRY(ic_find_file_column(context, table, &files));
    IC_TRY(ic_sort_into_sets(context, study, table, files));
    *out = IC_TAKE(study);
    return INFOCAP_OK;
}

void infocap_study_free(infocap_study *study) {
    ic_handle_free(study);
}

const char *infocap_study_file(const infocap_study *study, int64_t index) {
    if (!study || index < 0)
        return NULL;
    if (index < study->files.count)
        return study->files.items[index];
    index -= study->files.count;
    return !study->cells && index < study->first[study->set_count] ? study->recordings[index].name
                                                                   : NULL;
}

ic_label ic_set_name(const infocap_study *study, int64_t set) {
    ic_label name = {""};
    for (int64_t i = 0; i < study->settings.by.count; i++)
        ic_add_item(&name, study->labels[i].name, study->labels[i].texts[set]);
    return *name.text ? name : (ic_label){"the only set"};
}
