/* A comparison as a report. */
#include "compare/compare.h"

#include "compare/analysis.h"

typedef struct {
    infocap_context *context;
    const ic_design *design;
    infocap_report *record;
    const char **labels; /* room for a column */
} writer;

#define PUT_NUMBERS(table, name, rows, member)                                                     \
    IC_PUT_COLUMN_AS(table, name, INFOCAP_REPORT_NUMBER, rows, member)

/* `rows` are positions in the compared table, `stride` bytes apart. */
static void put_labels(const writer *out, infocap_report *table, const char *name,
                       const ic_factor *column, const int64_t *rows, size_t stride) {
    const int64_t count = infocap_report_rows(table);
    for (int64_t i = 0; i < count; i++)
        out->labels[i] = column->labels[column->level[rows[i * (int64_t)(stride / sizeof *rows)]]];
    IC_PUT_ARRAY(table, name, out->labels, count);
}

static infocap_report *start_table(const writer *out, const char *name, int64_t count,
                                   const int64_t *rows, size_t stride) {
    infocap_report *table = ic_put_table(out->record, name, count);
    for (int64_t b = 0; b < out->design->settings->by.count; b++)
        put_labels(out, table, out->design->by[b].name, &out->design->by[b], rows, stride);
    return table;
}

static infocap_report *start_findings(const writer *out, const char *name, const ic_findings *all) {
    return start_table(out, name, all->count, all->items ? &all->items->row : NULL,
                       sizeof *all->items);
}

static void put_estimates(infocap_report *table, const char *name, const ic_finding *rows) {
    IC_PUT_COLUMN(table, rows, people);
    PUT_NUMBERS(table, name, rows, test.estimate);
    PUT_NUMBERS(table, "se", rows, test.se);
    PUT_NUMBERS(table, "low", rows, test.low);
    PUT_NUMBERS(table, "high", rows, test.high);
}

static void put_tests(infocap_report *table, const char *name, const ic_finding *rows) {
    put_estimates(table, name, rows);
    PUT_NUMBERS(table, "t", rows, test.t);
    PUT_NUMBERS(table, "df", rows, test.df);
}

static void put_findings(const writer *out, const ic_column_analysis *analysis) {
    infocap_report *table = start_findings(out, "levels", &analysis->levels);
    IC_PUT_COLUMN_AS(table, "level", INFOCAP_REPORT_TEXT, analysis->levels.items, first);
    put_estimates(table, "mean", analysis->levels.items);
    PUT_NUMBERS(table, "sd", analysis->levels.items, test.sd);

    const ic_finding *contrasts = analysis->contrasts.items;
    table = start_findings(out, "contrasts", &analysis->contrasts);
    IC_PUT_COLUMN(table, contrasts, first);
    IC_PUT_COLUMN(table, contrasts, second);
    put_tests(table, "difference", contrasts);
    PUT_NUMBERS(table, "p", contrasts, adjusted_p);
    PUT_NUMBERS(table, "p_unadjusted", contrasts, test.p);
    IC_PUT_COLUMN(table, contrasts, effect_size);

    const ic_part_anova *parts = analysis->parts;
    table = start_table(out, "anova", analysis->part_count, &parts->row, sizeof *parts);
    PUT_NUMBERS(table, "f", parts, anova.f);
    PUT_NUMBERS(table, "df1", parts, anova.df1);
    PUT_NUMBERS(table, "df2", parts, anova.df2);
    PUT_NUMBERS(table, "epsilon", parts, anova.epsilon);
    PUT_NUMBERS(table, "p", parts, anova.p);
    PUT_NUMBERS(table, "p_uncorrected", parts, anova.p_uncorrected);
    PUT_NUMBERS(table, "eta_squared", parts, anova.eta_squared);

    table = start_findings(out, "trend", &analysis->trends);
    put_tests(table, "slope", analysis->trends.items);
    PUT_NUMBERS(table, "p", analysis->trends.items, test.p);
}

static void put_people(const writer *out, const ic_person_means *people) {
    const ic_design *design = out->design;
    const int64_t *rows = &people->items->first.row;
    infocap_report *table = start_table(out, "people", people->count, rows, sizeof *people->items);
    if (design->person.name)
        put_labels(out, table, "person", &design->person, rows, sizeof *people->items);
    put_labels(out, table, "level", &design->factor, rows, sizeof *people->items);
    IC_PUT_ARRAY(table, "value", people->values, people->count);
    IC_PUT_COLUMN(table, people->items, rows);
}

/* A label column with the name of a statistic would hide it. */
static infocap_status check_headings(const writer *out) {
    const ic_names by = out->design->settings->by;
    for (int64_t t = 0; t < infocap_report_children(out->record); t++) {
        const infocap_report *table = infocap_report_child(out->record, t);
        for (int64_t c = by.count; infocap_report_kind_of(table) == INFOCAP_REPORT_TABLE &&
                                   c < infocap_report_children(table);
             c++)
            for (int64_t b = 0; b < by.count; b++)
                IC_REQUIRE(
                    out->context,
                    strcmp(by.items[b], infocap_report_name(infocap_report_child(table, c))) != 0,
                    "the results have a column \"%s\" of their own; rename the one in {by}",
                    by.items[b]);
    }
    return INFOCAP_OK;
}

static infocap_status put_column(infocap_context *context, infocap_report *record,
                                 const ic_design *design, const char *value) {
    IC_SCRATCH(context, scratch);
    ic_column_analysis analysis;
    IC_TRY(ic_analyse_column(context, scratch, design, value, &analysis));
    const int64_t longest = ic_max(analysis.people.count, analysis.contrasts.count);
    const writer out = {context, design, record,
                        IC_TRY_ARRAY(context, scratch, const char *, longest)};
    const ic_factor *factor = &design->factor;
    ic_put_text(record, "value", value);
    ic_put_text(record, "factor", factor->name);
    ic_put_text(record, "person", design->person.name);
    ic_put_flag(record, "paired", design->paired);
    IC_PUT_ARRAY(record, "order", factor->labels, factor->levels);
    if (factor->positions)
        IC_PUT_ARRAY(record, "positions", factor->positions, factor->levels);
    else
        ic_put_none(record, "positions");
    put_findings(&out, &analysis);
    put_people(&out, &analysis.people);
    ic_put_notices(record, &analysis.notices);
    infocap_report *settings = ic_put_record(record, "settings");
    ic_put_number(settings, "level", design->settings->level);
    IC_PUT_ARRAY(settings, "by", design->settings->by.items, design->settings->by.count);
    ic_put_text(settings, "reference", design->settings->reference);
    ic_put_flag(settings, "skip_incomplete", design->settings->skip_incomplete);
    return check_headings(&out);
}

static bool has_numbers(const infocap_table *table, const char *name) {
    for (int64_t c = 0; c < table->count; c++)
        if (strcmp(table->columns[c].name, name) == 0)
            return table->columns[c].first_text < 0;
    return false;
}

infocap_status ic_put_comparison(infocap_context *context, infocap_report *record,
                                 const infocap_compare_settings *settings,
                                 const infocap_table *table, const char *value, const char *factor,
                                 const char *person) {
    IC_SCRATCH(context, scratch);
    settings = ic_compare_or_default(settings);
    ic_design design;
    IC_TRY(ic_find_design(context, scratch, settings, table, factor, person, &design));
    IC_TRY(put_column(context, record, &design, value));
    const char *bits = "bits";
    const bool adds_bits =
        !settings->beside.items && strcmp(value, "bps") == 0 && has_numbers(table, bits);
    const ic_names beside = adds_bits ? (ic_names){&bits, 1} : settings->beside;
    infocap_report *others = ic_put_record(record, "beside");
    for (int64_t i = 0; beside.items && i < beside.count; i++)
        IC_TRY(
            put_column(context, ic_put_record(others, beside.items[i]), &design, beside.items[i]));
    return INFOCAP_OK;
}

infocap_status infocap_compare(infocap_context *context, const infocap_compare_settings *settings,
                               const infocap_table *table, const char *value, const char *factor,
                               const char *person, infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, table);
    IC_REQUIRE_POINTER(context, value);
    IC_REQUIRE(context, factor, "name the column of levels with {factor COLUMN}");
    IC_OWNED infocap_report *report = IC_OR_RETURN(ic_report_start(context));
    IC_TRY(ic_put_comparison(context, report, settings, table, value, factor, person));
    return ic_report_finish(IC_TAKE(report), out);
}
