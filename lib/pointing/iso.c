/* ISO 9241-9 throughput: its settings, its result and the result's report. */
#include "pointing/iso.h"

#include "core/report.h"
#include "pointing/geometry.h"

struct infocap_iso_settings {
    ic_arena memory;
    ic_iso_options options;
    const char **by; /* NULL for the default columns */
    int64_t by_count;
    ic_contrast_request contrasts;
};

/* Summaries of the sequences that agree in some columns. */
typedef struct {
    ic_factors factors;
    ic_iso_summary *rows;
    int64_t count;
} summaries;

struct infocap_iso {
    ic_arena memory;
    ic_iso_options options;
    infocap_amplitude amplitude;
    ic_factor groups[IC_MAX_GROUP_COLUMNS]; /* copies of the trials' */
    ic_factors all_groups;
    const ic_factor *person;
    ic_factors averaged; /* the columns that each group is a mean over, besides people */
    ic_iso_sequence *sequences;
    int64_t count;
    ic_iso_summary whole;
    summaries people, by_group;
    ic_by_person by_person;
    ic_outlier_counts outliers;
    ic_notices notices;
};

static const ic_iso_options DEFAULTS = {
    .level = 0.95, .tolerance = IC_CONDITION_TOLERANCE, .dwell = NAN, .min_trials = 3};

infocap_status infocap_iso_settings_new(infocap_context *context, infocap_iso_settings **out) {
    IC_BEGIN_OUT(context, out);
    *out = IC_TRY_HANDLE(context, infocap_iso_settings);
    (*out)->options = DEFAULTS;
    return INFOCAP_OK;
}

void infocap_iso_settings_free(infocap_iso_settings *settings) {
    ic_handle_free(settings);
}

infocap_status infocap_iso_settings_set_bivariate(infocap_context *context,
                                                  infocap_iso_settings *settings,
                                                  int32_t bivariate) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    settings->options.bivariate = bivariate != 0;
    return INFOCAP_OK;
}

infocap_status infocap_iso_settings_set_level(infocap_context *context,
                                              infocap_iso_settings *settings, double level) {
    IC_SET(context, settings, options.level, level, level > 0 && level < 1,
           "the level must lie between 0 and 1, not %g", level);
}

infocap_status infocap_iso_settings_set_min_trials(infocap_context *context,
                                                   infocap_iso_settings *settings, int64_t trials) {
    IC_SET(context, settings, options.min_trials, trials, trials >= 2,
           "a spread needs at least 2 trials, not %" PRId64, trials);
}

infocap_status infocap_iso_settings_set_tolerance(infocap_context *context,
                                                  infocap_iso_settings *settings,
                                                  double tolerance) {
    IC_SET(context, settings, options.tolerance, tolerance, tolerance >= 0 && tolerance < 1,
           "the tolerance must be at least 0 and below 1, not %g", tolerance);
}

infocap_status infocap_iso_settings_set_dwell(infocap_context *context,
                                              infocap_iso_settings *settings, double seconds) {
    IC_SET(context, settings, options.dwell, seconds, seconds >= 0 && isfinite(seconds),
           "the dwell must be 0 seconds or more, not %g", seconds);
}

infocap_status infocap_iso_settings_set_by(infocap_context *context, infocap_iso_settings *settings,
                                           const char *const *names, int64_t count) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    return ic_keep_group_names(context, &settings->memory, names, count, &settings->by,
                               &settings->by_count);
}

infocap_status infocap_iso_settings_set_contrasts(infocap_context *context,
                                                  infocap_iso_settings *settings,
                                                  const char *factor,
                                                  const infocap_compare_settings *options) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    return ic_request_contrasts(context, &settings->memory, options, factor, &settings->contrasts);
}

ic_iso_options ic_iso_options_of_fit(const infocap_fit_settings *settings) {
    ic_iso_options options = DEFAULTS;
    options.bivariate = settings->bivariate;
    options.level = settings->options.level;
    options.dwell = settings->options.dwell;
    options.tolerance = settings->options.tolerance;
    options.min_trials = settings->iso_min_trials ? settings->iso_min_trials : options.min_trials;
    return options;
}

static infocap_status copy_groups(infocap_context *context, const infocap_trials *trials,
                                  infocap_iso *iso) {
    for (int64_t g = 0; g < trials->group_count; g++) {
        const ic_factor *from = &trials->groups[g];
        ic_factor *to = &iso->groups[g];
        *to = (ic_factor){
            .name = IC_OR_RETURN(ic_copy_text(context, &iso->memory, from->name)),
            .levels = from->levels,
            .labels =
                IC_OR_RETURN(ic_copy_texts(context, &iso->memory, from->labels, from->levels)),
            .level = IC_TRY_COPY(context, &iso->memory, int32_t, from->level, trials->count)};
        if (from->numbers)
            to->numbers = IC_TRY_COPY(context, &iso->memory, double, from->numbers, from->levels);
        iso->all_groups.items[iso->all_groups.count++] = to;
    }
    return INFOCAP_OK;
}

/* Lists the result's own copies of columns, less that of the people. */
static void list_copies(const infocap_trials *trials, const ic_factors *factors, infocap_iso *iso,
                        ic_factors *out) {
    for (int64_t f = 0; f < factors->count; f++) {
        const ic_factor *copy = &iso->groups[factors->items[f] - trials->groups];
        if (copy != iso->person)
            out->items[out->count++] = copy;
    }
}

static infocap_status choose_groups(infocap_context *context, const infocap_trials *trials,
                                    const infocap_iso_settings *settings, infocap_iso *iso) {
    ic_factors chosen;
    IC_TRY(ic_choose_factors(context, trials, settings ? settings->by : NULL,
                             settings ? settings->by_count : 0, &chosen));
    const ic_factor *person = ic_trials_group(trials, "person");
    person = person ? person : ic_trials_group(trials, "file");
    if (person) {
        iso->person = &iso->groups[person - trials->groups];
        iso->people.factors = (ic_factors){{iso->person}, 1};
        chosen.items[chosen.count++] = person;
    }
    list_copies(trials, &chosen, iso, &iso->by_group.factors);
    ic_factors others;
    ic_factors_beside(trials, &chosen, &others);
    list_copies(trials, &others, iso, &iso->averaged);
    return ic_note_merged(context, &iso->memory, &iso->notices, trials, &chosen,
                          "each group's ISO throughput is a mean");
}

static bool is_same_condition(const infocap_iso *iso, int64_t trial, int64_t other) {
    const ic_factors *factors = &iso->by_group.factors;
    for (int64_t f = 0; f < factors->count; f++)
        if (factors->items[f]->level[trial] != factors->items[f]->level[other] &&
            ic_divides_sets(factors->items[f]->name))
            return false;
    return true;
}

// clang-format off
#define PERSON_FIELDS(X) X(bps) X(error_rate) X(time) X(intercept) X(slope) X(inverse_slope_bps)
#define SPREAD_FIELDS(X) \
    X(bps_sd) X(bps_low) X(bps_high) X(intercept_low) X(intercept_high) X(slope_low) X(slope_high) \
    X(inverse_slope_low) X(inverse_slope_high) X(pooled_error_rate)
// clang-format on
#define CLEAR_FIELD(name) out->name = NAN;

/* A mean over a pen and a mouse is the throughput of neither, so it keeps only its counts. */
static infocap_status summarise(infocap_context *context, const infocap_iso *iso,
                                const int64_t *listed, int64_t count, ic_iso_summary *out) {
    IC_TRY(
        ic_iso_summarise(context, iso->sequences, listed, count, iso->person, &iso->options, out));
    IC_FOR (context, s, count, 1)
        if (!is_same_condition(iso, iso->sequences[listed ? listed[s] : s].first_trial,
                               out->first_trial)) {
            PERSON_FIELDS(CLEAR_FIELD)
            SPREAD_FIELDS(CLEAR_FIELD)
        }
    return INFOCAP_OK;
}

static infocap_status summarise_by(infocap_context *context, ic_arena *arena,
                                   const infocap_iso *iso, summaries *table) {
    IC_SCRATCH(context, scratch);
    int64_t *firsts = IC_TRY_ARRAY(context, scratch, int64_t, iso->count);
    IC_FOR (context, s, iso->count, 1)
        firsts[s] = iso->sequences[s].first_trial;
    ic_partition parts;
    IC_TRY(ic_group_listed(context, scratch, &table->factors, firsts, iso->count, &parts));
    table->count = parts.count;
    table->rows = IC_TRY_ARRAY(context, arena, ic_iso_summary, parts.count);
    for (int64_t p = 0; p < parts.count; p++) {
        IC_TRY(ic_poll(context));
        IC_TRY(summarise(context, iso, ic_part_members(&parts, p), ic_part_size(&parts, p),
                         &table->rows[p]));
    }
    return INFOCAP_OK;
}

infocap_status ic_iso_note_omissions(infocap_context *context, ic_arena *arena, ic_notices *notices,
                                     const infocap_trials *trials, const ic_iso_sequence *sequences,
                                     int64_t count) {
    const ic_iso_sequence *first = NULL;
    int64_t unmeasured = 0;
    int64_t left_out = 0;
    for (const ic_iso_sequence *s = sequences; s < sequences + count; s++) {
        first = !first && s->problem ? s : first;
        left_out += s->problem != NULL;
        unmeasured += s->problem ? 0 : s->trials - s->measured;
    }
    if (unmeasured > 0)
        IC_TRY(ic_notice(context, arena, notices,
                         "%" PRId64 " trials lack a time, an end point or a task axis, and count "
                         "towards the error rate only",
                         unmeasured));
    if (!first)
        return INFOCAP_OK;
    char cause[IC_MESSAGE_SIZE];
    ic_format(cause, sizeof cause, "the first starts at %s (D %g, W %g, n = %" PRId64 "): %s",
              ic_trial_label(trials, first->first_trial).text, first->distance, first->width,
              first->trials, first->problem);
    if (left_out == count)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "no sequence has an ISO throughput; %s", cause);
    return ic_notice(context, arena, notices,
                     "%" PRId64 " of %" PRId64
                     " sequences have no throughput and are left out of the means; %s",
                     left_out, count, cause);
}

static infocap_status tabulate_people(infocap_context *context, const infocap_trials *trials,
                                      const infocap_iso_settings *settings, infocap_iso *iso) {
    const ic_contrast_request *request =
        settings ? &settings->contrasts : &(ic_contrast_request){0};
    if (!iso->person)
        return ic_tabulate_people(context, &iso->memory, &iso->notices, NULL, request,
                                  iso->options.level, &iso->by_person);
    IC_SCRATCH(context, scratch);
    summaries cells = {.factors = ic_person_first(iso->person, &iso->by_group.factors)};
    IC_TRY(summarise_by(context, scratch, iso, &cells));
    int64_t *firsts = IC_TRY_ARRAY(context, scratch, int64_t, cells.count);
    IC_FOR (context, r, cells.count, 1)
        firsts[r] = cells.rows[r].first_trial;
    const ic_measure measures[] = {
        IC_MEASURE(cells.rows, bps),        IC_MEASURE(cells.rows, time),
        IC_MEASURE(cells.rows, error_rate), IC_MEASURE(cells.rows, intercept),
        IC_MEASURE(cells.rows, slope),      IC_MEASURE(cells.rows, inverse_slope_bps)};
    const ic_person_rows rows = {trials,      cells.factors, settings && settings->by, firsts,
                                 cells.count, measures,      IC_COUNT(measures)};
    return ic_tabulate_people(context, &iso->memory, &iso->notices, &rows, request,
                              iso->options.level, &iso->by_person);
}

infocap_status infocap_iso_throughput(infocap_context *context, const infocap_trials *trials,
                                      const infocap_iso_settings *settings, infocap_iso **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, trials);
    const ic_iso_options *options = settings ? &settings->options : &DEFAULTS;
    if (!trials->end && !trials->overshoot)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "ISO throughput needs each trial's start, target and end points, or its "
                       "overshoot (dx), and these trials have neither");
    if (!trials->end && options->bivariate)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "bivariate throughput needs end points, and these trials have only their "
                       "overshoot along the task axis");
    IC_TRY(ic_check_geometry(context, trials));
    IC_OWNED infocap_iso *iso = IC_TRY_HANDLE(context, infocap_iso);
    iso->options = *options;
    iso->options.dwell = isnan(options->dwell) ? trials->dwell : options->dwell;
    iso->amplitude = trials->amplitude;
    IC_TRY(ic_outliers_append(context, &iso->memory, &iso->outliers, &trials->outliers));
    IC_TRY(ic_notices_append(context, &iso->memory, &iso->notices, &trials->notices));
    IC_TRY(copy_groups(context, trials, iso));
    IC_TRY(choose_groups(context, trials, settings, iso));
    if (iso->person && !ic_trials_group(trials, "person"))
        IC_TRY(ic_notice(context, &iso->memory, &iso->notices,
                         "no column names the people, so each file counts as one person; a "
                         "pattern of paths can name them"));
    IC_TRY(ic_iso_sequences(context, &iso->memory, trials, &iso->options, &iso->sequences,
                            &iso->count));
    IC_TRY(summarise(context, iso, NULL, iso->count, &iso->whole));
    IC_TRY(ic_iso_note_omissions(context, &iso->memory, &iso->notices, trials, iso->sequences,
                                 iso->count));
    if (isnan(iso->whole.bps) && !(settings && settings->by))
        IC_TRY(ic_notice(context, &iso->memory, &iso->notices,
                         "the trials differ in %s, so ISO throughput is given for each group only; "
                         "{by[]} asks for the mean of all",
                         ic_varying_names(&iso->by_group.factors).text));
    IC_TRY(summarise_by(context, &iso->memory, iso, &iso->people));
    IC_TRY(summarise_by(context, &iso->memory, iso, &iso->by_group));
    IC_TRY(tabulate_people(context, trials, settings, iso));
    *out = IC_TAKE(iso);
    return INFOCAP_OK;
}

void infocap_iso_free(infocap_iso *iso) {
    ic_handle_free(iso);
}

double infocap_iso_bps(const infocap_iso *iso) {
    return iso ? iso->whole.bps : NAN;
}

// clang-format off
#define SEQUENCE_FIELDS(X) \
    X(distance) X(width) X(id) X(trials) X(measured) X(effective_amplitude) X(effective_width) \
    X(effective_id) X(time) X(error_rate) X(bps) X(problem)
// clang-format on
#define PUT_FIELD(name) ic_put_number(report, #name, iso->whole.name);
#define PUT_COLUMN(name) IC_PUT_COLUMN(table, rows, name);

/* `rows` are sequences or summaries, which begin with their first trial. */
static infocap_status put_groups(infocap_context *context, infocap_report *table,
                                 const ic_factors *factors, const void *rows, size_t stride) {
    IC_SCRATCH(context, scratch);
    int64_t *firsts = IC_TRY_ARRAY(context, scratch, int64_t, infocap_report_rows(table));
    IC_FOR (context, r, infocap_report_rows(table), 1)
        memcpy(&firsts[r], (const char *)rows + (size_t)r * stride, sizeof *firsts);
    return ic_put_group_columns(context, table, factors, firsts);
}

static void put_names(infocap_report *record, const char *name, const ic_factors *factors) {
    const char *names[IC_MAX_GROUP_COLUMNS + 1];
    for (int64_t f = 0; f < factors->count; f++)
        names[f] = factors->items[f]->name;
    IC_PUT_ARRAY(record, name, names, factors->count);
}

static infocap_status put_summaries(infocap_context *context, infocap_report *report,
                                    const char *name, const summaries *from, bool spread) {
    infocap_report *table = ic_put_table(report, name, from->count);
    const ic_iso_summary *rows = from->rows;
    PUT_COLUMN(sequences)
    PERSON_FIELDS(PUT_COLUMN)
    if (spread) {
        PUT_COLUMN(people)
        SPREAD_FIELDS(PUT_COLUMN)
    }
    return put_groups(context, table, &from->factors, rows, sizeof *rows);
}

infocap_status infocap_iso_report(infocap_context *context, const infocap_iso *iso,
                                  infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, iso);
    IC_OWNED infocap_report *report = ic_report_start(context);
    PERSON_FIELDS(PUT_FIELD)
    SPREAD_FIELDS(PUT_FIELD)
    ic_put_integer(report, "people_count", iso->whole.people);
    ic_put_integer(report, "sequence_count", iso->whole.sequences);
    put_names(report, "averaged_over", &iso->averaged);
    infocap_report *settings = ic_put_record(report, "settings");
    put_names(settings, "by", &iso->by_group.factors);
    ic_put_flag(settings, "bivariate", iso->options.bivariate);
    ic_put_text(settings, "amplitude", ic_amplitude_name(iso->amplitude));
    ic_put_number(settings, "dwell", iso->options.dwell);
    ic_put_number(settings, "level", iso->options.level);
    ic_put_integer(settings, "min_trials", iso->options.min_trials);
    ic_put_number(settings, "tolerance", iso->options.tolerance);

    infocap_report *table = ic_put_table(report, "sequences", iso->count);
    const ic_iso_sequence *rows = iso->sequences;
    IC_PUT_INDEX_COLUMN(table, rows, first_trial);
    SEQUENCE_FIELDS(PUT_COLUMN)
    IC_TRY(put_groups(context, table, &iso->all_groups, rows, sizeof *rows));
    IC_TRY(put_summaries(context, report, "people", &iso->people, false));
    IC_TRY(put_summaries(context, report, "groups", &iso->by_group, true));
    IC_TRY(ic_put_by_person(context, report, &iso->by_person));
    ic_put_outliers(report, &iso->outliers);
    ic_put_notices(report, &iso->notices);
    return ic_report_finish(IC_TAKE(report), out);
}
