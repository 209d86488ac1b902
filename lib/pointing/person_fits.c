#include "pointing/person_fits.h"

#include "pointing/grouping.h"
#include "table/table.h"

static const ic_person_term TERMS[IC_PERSON_TERMS] = {
    {"fitts_a", "a", INFOCAP_MODEL_FITTS, 0},
    {"fitts_b", "b", INFOCAP_MODEL_FITTS, 1},
    {"shannon_a", "a", INFOCAP_MODEL_SHANNON, 0},
    {"shannon_b", "b", INFOCAP_MODEL_SHANNON, 1},
    {"welford_a", "a", INFOCAP_MODEL_WELFORD, 0},
    {"welford_b1", "b1", INFOCAP_MODEL_WELFORD, 1},
    {"welford_b2", "b2", INFOCAP_MODEL_WELFORD, 2},
    {"shannon_welford_a", "a", INFOCAP_MODEL_SHANNON_WELFORD, 0},
    {"shannon_welford_b", "b", INFOCAP_MODEL_SHANNON_WELFORD, 1},
    {"k", "k", INFOCAP_MODEL_SHANNON_WELFORD, 2}};

const ic_person_term *ic_person_terms(void) {
    return TERMS;
}

ic_person_fit ic_person_fit_of(const ic_cells *cells, const infocap_fit *fit, double dwell) {
    const double misses = (double)(cells->trials - cells->hits);
    ic_person_fit made = {.error_rate =
                              cells->log->has_success ? misses / (double)cells->trials : NAN,
                          .k_se = fit ? fit->k.se : NAN};
    double conditions = 0;
    for (const ic_trial_cell *cell = cells->items; cell < cells->items + cells->count; cell++) {
        made.time += cell->hits > 0 ? cell->mean : 0;
        conditions += cell->hits > 0;
    }
    made.time = conditions > 0 ? made.time / conditions - dwell : NAN;
    for (const ic_person_term *t = TERMS; t < TERMS + IC_PERSON_TERMS; t++)
        made.coefficients[t->model][t->index] = infocap_fit_coefficient(fit, t->model, t->index);
    return made;
}

static infocap_status fit_person(infocap_context *context, const infocap_trials *trials,
                                 const int64_t *members, int64_t count,
                                 const ic_fit_options *options, ic_person_fit *out) {
    IC_SCRATCH(context, scratch);
    ic_cells cells;
    IC_TRY(ic_cells_new(context, scratch, trials, members, count, options->tolerance, &cells));
    IC_OWNED infocap_fit *fit = NULL;
    IC_TRY(ic_fit_cells(context, &cells, options, &fit));
    *out = ic_person_fit_of(&cells, fit->no_fit ? NULL : fit, options->dwell);
    out->first_trial = members[0];
    return ic_poll(context);
}

infocap_status ic_fit_people(infocap_context *context, ic_arena *arena,
                             const infocap_trials *trials, const int64_t *members, int64_t count,
                             const ic_fit_options *options, ic_person_fits *out) {
    *out = (ic_person_fits){0};
    const ic_factor *person = ic_trials_group(trials, "person");
    if (!person)
        return INFOCAP_OK;
    IC_SCRATCH(context, scratch);
    ic_partition people;
    IC_TRY(ic_group_listed(context, scratch, &(ic_factors){{person}, 1}, members, count, &people));
    if (people.count < 2)
        return INFOCAP_OK;
    IC_FOR (context, i, members ? count : 0, 1)
        people.members[i] = members[people.members[i]];
    ic_person_fit *items = IC_TRY_ARRAY(context, arena, ic_person_fit, people.count);
    ic_fit_options plain = *options;
    plain.bootstrap = 0;
    for (int64_t p = 0; p < people.count; p++) {
        IC_TRY(fit_person(context, trials, ic_part_members(&people, p), ic_part_size(&people, p),
                          &plain, &items[p]));
        items[p].person = IC_OR_RETURN(
            ic_copy_text(context, arena, ic_factor_label(person, items[p].first_trial)));
    }
    *out = (ic_person_fits){items, people.count};
    return INFOCAP_OK;
}

double ic_person_estimate(const ic_person_fit *person, infocap_model model, int index) {
    const bool is_loose = model == INFOCAP_MODEL_SHANNON_WELFORD && isnan(person->k_se);
    return is_loose ? NAN : person->coefficients[model][index];
}

double ic_person_time(const ic_person_fit *person, infocap_model model, const double *factors) {
    const double *c = person->coefficients[model];
    const double of_width = model == INFOCAP_MODEL_SHANNON_WELFORD ? -c[1] * c[2] : c[2];
    return c[0] + c[1] * factors[1] + of_width * factors[2];
}

void ic_put_person_fits(infocap_report *record, ic_person_fits people) {
    if (people.count == 0) {
        ic_put_none(record, "people");
        return;
    }
    infocap_report *table = ic_put_table(record, "people", people.count);
    IC_PUT_COLUMN(table, people.items, person);
    for (const ic_person_term *t = TERMS; t < TERMS + IC_PERSON_TERMS; t++)
        IC_PUT_COLUMN_AS(table, t->heading, INFOCAP_REPORT_NUMBER, people.items,
                         coefficients[t->model][t->index]);
    IC_PUT_COLUMN(table, people.items, k_se);
}

static infocap_status read_people(infocap_context *context, ic_arena *arena,
                                  const infocap_table *table, ic_person_fits *out) {
    const ic_table_column *names = NULL;
    const double *values = NULL;
    IC_TRY(ic_find_table_column(context, table, "person", &names));
    IC_REQUIRE(context, names->texts, "the column \"person\" must hold text");
    IC_TRY(ic_column_numbers(context, table, "k_se", &values));
    ic_person_fit *items = IC_TRY_ARRAY(context, arena, ic_person_fit, table->rows);
    const char **labels = IC_OR_RETURN(ic_copy_texts(context, arena, names->texts, table->rows));
    IC_FOR (context, r, table->rows, 1)
        items[r] = (ic_person_fit){.person = labels[r], .k_se = values[r]};
    for (const ic_person_term *t = TERMS; t < TERMS + IC_PERSON_TERMS; t++) {
        IC_TRY(ic_column_numbers(context, table, t->heading, &values));
        IC_FOR (context, r, table->rows, 1)
            items[r].coefficients[t->model][t->index] = values[r];
    }
    *out = (ic_person_fits){items, table->rows};
    return INFOCAP_OK;
}

infocap_status infocap_fit_with_people(infocap_context *context, const infocap_fit *fit,
                                       const infocap_table *people, infocap_fit **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, fit);
    IC_REQUIRE_POINTER(context, people);
    IC_OWNED infocap_fit *copy = NULL;
    IC_TRY(ic_fit_start(context, &fit->options, fit->count, &copy));
    IC_TRY(read_people(context, &copy->memory, people, &copy->people));
    IC_TRY(ic_copy_bytes(context, copy->points, fit->points,
                         (size_t)fit->count * sizeof *fit->points));
    IC_TRY(ic_fit_solve(context, copy));
    copy->bootstrap_low = fit->bootstrap_low;
    copy->bootstrap_high = fit->bootstrap_high;
    *out = IC_TAKE(copy);
    return INFOCAP_OK;
}
