#include "pointing/by_person.h"

#include "compare/compare.h"
#include "table/table.h"

enum {
    COMPARED_MEASURES = 3,
    MOST_LEVELS_UNASKED = 20 /* the contrasts grow with the square */
};

static infocap_status copy_settings(infocap_context *context, ic_arena *arena,
                                    const infocap_compare_settings *from,
                                    infocap_compare_settings *to) {
    const ic_names order = from->order;
    const char **labels =
        order.items ? IC_OR_RETURN(ic_copy_texts(context, arena, order.items, order.count)) : NULL;
    const char *reference =
        from->reference ? IC_OR_RETURN(ic_copy_text(context, arena, from->reference)) : NULL;
    *to = (infocap_compare_settings){.has_paired = from->has_paired,
                                     .paired = from->paired,
                                     .skip_incomplete = from->skip_incomplete,
                                     .order = {labels, order.count},
                                     .reference = reference};
    return INFOCAP_OK;
}

infocap_status ic_request_contrasts(infocap_context *context, ic_arena *arena,
                                    const infocap_compare_settings *settings, const char *factor,
                                    ic_contrast_request *request) {
    settings = ic_compare_or_default(settings);
    IC_REQUIRE(context, !settings->by.items && !settings->beside.items,
               "the trials' grouping decides which parts and columns are compared; for others, "
               "compare the table by_person");
    ic_contrast_request made = {
        true, factor ? IC_OR_RETURN(ic_copy_text(context, arena, factor)) : NULL, {.level = 0}};
    IC_TRY(copy_settings(context, arena, settings, &made.settings));
    *request = made;
    return INFOCAP_OK;
}

ic_factors ic_person_first(const ic_factor *person, const ic_factors *factors) {
    ic_factors listed = {{person}, 1};
    for (int64_t f = 0; f < factors->count; f++)
        if (factors->items[f] != person)
            listed.items[listed.count++] = factors->items[f];
    return listed;
}

static bool is_taken(const ic_person_rows *rows, const infocap_table *table, const char *name) {
    bool taken = false;
    for (int64_t m = 0; m < rows->measure_count; m++)
        taken |= strcmp(rows->measures[m].name, name) == 0;
    for (int64_t c = 0; c < table->count; c++)
        taken |= strcmp(table->columns[c].name, name) == 0;
    return taken;
}

static infocap_status add_labels(infocap_context *context, const ic_person_rows *rows,
                                 const ic_factor *factor, infocap_table *table) {
    const char *name = factor->name;
    while (is_taken(rows, table, name))
        name = IC_OR_RETURN(ic_text(context, &table->memory, "group_%s", name));
    const char **labels =
        IC_OR_RETURN(ic_copy_texts(context, &table->memory, factor->labels, factor->levels));
    ic_table_column *column = NULL;
    IC_TRY(ic_new_table_column(context, table, name, !factor->numbers, &column));
    column->first_text = factor->numbers ? -1 : 0;
    IC_FOR (context, r, rows->rows, 1) {
        column->numbers[r] = ic_factor_number(factor, rows->first_trials[r]);
        if (column->texts)
            column->texts[r] = labels[factor->level[rows->first_trials[r]]];
    }
    return INFOCAP_OK;
}

static infocap_status fill_table(infocap_context *context, const ic_person_rows *rows,
                                 infocap_table *table) {
    table->rows = rows->rows;
    table->places = IC_TRY_ARRAY(context, &table->memory, const char *, rows->rows);
    IC_FOR (context, r, rows->rows, 64) {
        const ic_trial_words place = ic_trial_label(rows->trials, rows->first_trials[r]);
        table->places[r] = IC_OR_RETURN(ic_copy_text(context, &table->memory, place.text));
    }
    for (int64_t f = 0; f < rows->labels.count; f++)
        IC_TRY(add_labels(context, rows, rows->labels.items[f], table));
    for (const ic_measure *m = rows->measures; m < rows->measures + rows->measure_count; m++) {
        ic_table_column *column = NULL;
        IC_TRY(ic_new_table_column(context, table, m->name, false, &column));
        IC_FOR (context, r, rows->rows, 1)
            memcpy(&column->numbers[r], (const char *)m->values + (size_t)r * m->stride,
                   sizeof(double));
    }
    return INFOCAP_OK;
}

/* The position of the factor among the labels, or 0. */
static int64_t find_factor(const ic_person_rows *rows, const ic_contrast_request *request) {
    int64_t first = 0;
    int64_t varying = 0;
    const ic_factor *named =
        request->factor ? ic_group_called(rows->trials, request->factor) : NULL;
    for (int64_t f = rows->labels.count - 1; f > 0; f--) {
        const ic_factor *label = rows->labels.items[f];
        if (named && strcmp(label->name, named->name) == 0)
            return f;
        first = label->levels > 1 ? f : first;
        varying += label->levels > 1;
    }
    return !request->factor && (varying == 1 || rows->conditions_are_named) ? first : 0;
}

static bool has_values(const infocap_table *table, const ic_table_column *column) {
    for (int64_t r = 0; r < table->rows; r++)
        if (!isnan(column->numbers[r]))
            return true;
    return false;
}

/* The other conditions part the table. Of the measures, the first that exists leads. */
static infocap_status choose_columns(infocap_context *context, ic_arena *arena,
                                     const ic_person_rows *rows, int64_t factor,
                                     ic_by_person *out) {
    const ic_table_column *columns = out->table->columns;
    ic_names parts = {IC_TRY_ARRAY(context, arena, const char *, rows->labels.count), 0};
    ic_names values = {IC_TRY_ARRAY(context, arena, const char *, COMPARED_MEASURES), 0};
    for (int64_t f = 1; f < rows->labels.count; f++)
        if (f != factor && rows->labels.items[f]->levels > 1)
            parts.items[parts.count++] = columns[f].name;
    const ic_table_column *measures = columns + rows->labels.count;
    for (int64_t m = 0; m < COMPARED_MEASURES; m++)
        if (has_values(out->table, &measures[m]))
            values.items[values.count++] = measures[m].name;
    if (values.count == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "no trial has a time or an outcome");
    out->value = values.items[0];
    out->factor = columns[factor].name;
    out->person = columns[0].name;
    out->settings.by = parts;
    out->settings.beside = (ic_names){values.items + 1, values.count - 1};
    return INFOCAP_OK;
}

static infocap_status put_comparison(infocap_context *context, infocap_report *record,
                                     const ic_by_person *people) {
    return ic_put_comparison(context, record, &people->settings, people->table, people->value,
                             people->factor, people->person);
}

static infocap_status try_comparison(infocap_context *context, ic_arena *arena, ic_notices *notices,
                                     const ic_by_person *people) {
    IC_OWNED infocap_report *draft = IC_OR_RETURN(ic_report_start(context));
    IC_OWNED infocap_report *report = NULL;
    IC_TRY(put_comparison(context, draft, people));
    IC_TRY(ic_report_finish(IC_TAKE(draft), &report));
    const infocap_report *found = infocap_report_find(report, "notices");
    for (int64_t i = 0; i < infocap_report_rows(found); i++)
        IC_TRY(ic_notice(context, arena, notices, "%s", infocap_report_text(found, i)));
    return INFOCAP_OK;
}

static infocap_status refuse_factor(infocap_context *context, const ic_person_rows *rows,
                                    const char *factor) {
    char names[IC_MESSAGE_SIZE / 2] = "";
    for (int64_t f = 1; f < rows->labels.count; f++)
        ic_format(names + strlen(names), sizeof names - strlen(names), "%s%s", f > 1 ? ", " : "",
                  rows->labels.items[f]->name);
    return IC_FAIL(context, INFOCAP_ERROR_ARGUMENT,
                   "{factor COLUMN} must name a condition that the trials are grouped by (%s)%s%s",
                   *names ? names : "there is none", factor ? ", not " : "", factor ? factor : "");
}

infocap_status ic_tabulate_people(infocap_context *context, ic_arena *arena, ic_notices *notices,
                                  const ic_person_rows *rows, const ic_contrast_request *request,
                                  double level, ic_by_person *out) {
    const ic_factor *person = rows ? ic_trials_group(rows->trials, "person") : NULL;
    IC_REQUIRE(context, person || !request->asked,
               "conditions are compared across people; name their column with "
               "{columns[person]=HEADING}");
    if (!rows)
        return INFOCAP_OK;
    IC_OWNED infocap_table *table = IC_TRY_HANDLE(context, infocap_table);
    IC_TRY(fill_table(context, rows, table));
    out->table = IC_TAKE(table);
    ic_handle_adopt(arena, out->table);

    const int64_t factor = find_factor(rows, request);
    if (request->asked && factor == 0)
        return refuse_factor(context, rows, request->factor);
    if (!request->asked && (factor == 0 || !person || person->levels < 2))
        return INFOCAP_OK;
    const ic_factor *condition = rows->labels.items[factor];
    if (!request->asked && condition->levels > MOST_LEVELS_UNASKED)
        return ic_notice(context, arena, notices,
                         "the %" PRId64 " levels of %s are compared only if {factor} names it",
                         condition->levels, condition->name);
    IC_TRY(copy_settings(context, arena, &request->settings, &out->settings));
    out->settings.level = level;
    out->settings.skip_incomplete |= !request->asked;
    infocap_status status = choose_columns(context, arena, rows, factor, out);
    if (status == INFOCAP_OK)
        status = try_comparison(context, arena, notices, out);
    if (request->asked || (status != INFOCAP_ERROR_DATA && status != INFOCAP_ERROR_ARGUMENT))
        return status;
    out->factor = NULL;
    char cause[IC_MESSAGE_SIZE];
    ic_format(cause, sizeof cause, "%s", context->message);
    *context->message = *context->settings = '\0';
    return ic_notice(context, arena, notices, "the levels of %s are not compared: %s",
                     condition->name, cause);
}

infocap_status ic_put_by_person(infocap_context *context, infocap_report *report,
                                const ic_by_person *people) {
    if (people->table)
        ic_put_columns(report, "by_person", people->table);
    else
        ic_put_none(report, "by_person");
    if (people->factor)
        return put_comparison(context, ic_put_record(report, "compared"), people);
    ic_put_none(report, "compared");
    return INFOCAP_OK;
}
