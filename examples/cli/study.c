#include "commands.h"
#include "contrasts.h"
#include "joint.h"
#include "output.h"
#include "prepare.h"
#include "print.h"
#include "settings.h"
#include "takes.h"

#include <string.h>

static const cli_option options[] = {
    {"take", "LIST", "the labels that tell takes apart (default: trial, take, rep or repetition)"},
    {"by", "LIST", "the labels that tell sets apart (default: all others)"},
    {"points", "LIST", "the columns that name the joint or animal of a row"},
    {"pattern", "PATTERN", "labels the files by their paths, as in {person}/{trial}.c3d"},
    {"cycles", NULL, "take the cycles of each recording for its takes"},
    {"checks", NULL, "also measure halves of each set, half the rate and a low-pass"},
    {"movement", "LABEL", "with --checks, add a control of takes that differ in this label"},
    {"within", "LIST", "with --factor, compare apart for each value of these labels"},
    {"level", "P", "of the confidence intervals (default 0.95)"},
    {"test", NULL, "test joint's result against unrelated takes"},
    {"surrogates", "N", "for that test (default 99)"},
    {"seed", "N", "of that test (default 1)"},
    {"csv", "FILE", "write the table of sets as CSV; - is standard output"},
    {"details", NULL, "also list the notices of each set"},
    {0}};

typedef infocap_status list_setter(infocap_context *context, infocap_study_settings *settings,
                                   const char *const *items, int64_t count);
typedef infocap_status text_setter(infocap_context *context, infocap_study_settings *settings,
                                   const char *text);
typedef infocap_status number_setter(infocap_context *context, infocap_study_settings *settings,
                                     double value);

static void set_list(const cli_call *call, infocap_study_settings *settings, const char *name,
                     list_setter *set) {
    const cli_list list = cli_items(call, name);
    const bool is_empty = list.count == 1 && !*list.items[0];
    if (list.count > 0)
        cli_check(call, set(call->context, settings, list.items, is_empty ? 0 : list.count));
}

static void set_text(const cli_call *call, infocap_study_settings *settings, const char *name,
                     text_setter *set) {
    if (cli_values(call, name).count > 1)
        cli_usage_error("a study takes one --%s for all recordings", name);
    if (cli_has(call, name))
        cli_check(call, set(call->context, settings, cli_text(call, name, "")));
}

static void set_number(const cli_call *call, infocap_study_settings *settings, const char *name,
                       number_setter *set) {
    if (cli_has(call, name))
        cli_check(call, set(call->context, settings, cli_number(call, name, 0)));
}

static infocap_study *new_study(const cli_call *call) {
    infocap_context *context = call->context;
    infocap_study_settings *settings = NULL;
    cli_check(call, infocap_study_settings_new(context, &settings));
    set_list(call, settings, "take", infocap_study_settings_set_take);
    set_list(call, settings, "by", infocap_study_settings_set_by);
    set_list(call, settings, "points", infocap_study_settings_set_points);
    set_list(call, settings, "rename", infocap_study_settings_set_rename);
    set_list(call, settings, "keep", infocap_study_settings_set_keep);
    set_list(call, settings, "drop", infocap_study_settings_set_drop);
    set_text(call, settings, "pattern", infocap_study_settings_set_pattern);
    set_text(call, settings, "movement", infocap_study_settings_set_movement);
    set_text(call, settings, "trim", infocap_study_settings_set_trim);
    set_number(call, settings, "resample", infocap_study_settings_set_resample);
    set_number(call, settings, "bridge", infocap_study_settings_set_bridge);
    set_number(call, settings, "lowpass", infocap_study_settings_set_lowpass);
    cli_check(call, infocap_study_settings_set_cycles(context, settings, cli_has(call, "cycles")));
    cli_check(call, infocap_study_settings_set_checks(context, settings, cli_has(call, "checks")));
    cli_check(call,
              infocap_study_settings_set_drop_gaps(context, settings, cli_has(call, "drop-gaps")));
    cli_check(call, infocap_study_settings_set_fill_gaps(context, settings,
                                                         cli_integer(call, "fill-gaps", 0)));
    if (cli_has(call, "lowpass-order"))
        cli_check(call, infocap_study_settings_set_lowpass_order(
                            context, settings, (int32_t)cli_integer(call, "lowpass-order", 0)));
    infocap_reader *reader = cli_new_reader(call);
    cli_prepare_reader(call, reader, 0, 1);
    infocap_study *study = NULL;
    const infocap_status status =
        infocap_study_new(context, settings, reader, NULL, (const char *const *)call->operands,
                          call->operand_count, &study);
    infocap_reader_free(reader);
    infocap_study_settings_free(settings);
    cli_check(call, status);
    return study;
}

/* The call as if it had named every file that the study reads, so that none is written over. */
static cli_call with_all_files(const cli_call *call, const infocap_study *study) {
    cli_call all = *call;
    for (all.operand_count = 0; infocap_study_file(study, all.operand_count);)
        all.operand_count++;
    all.operands = cli_allocate((size_t)all.operand_count, sizeof *all.operands);
    for (int i = 0; i < all.operand_count; i++)
        all.operands[i] = cli_copy(infocap_study_file(study, i), SIZE_MAX);
    return all;
}

static infocap_report *measure(const cli_call *call, const infocap_study *study) {
    infocap_uncertainty_settings *uncertainty = cli_new_uncertainty_settings(call);
    cli_check(call, infocap_uncertainty_settings_set_test(call->context, uncertainty,
                                                          cli_wants_test(call)));
    infocap_estimator *estimator = cli_new_estimator(call, cli_chosen_estimators(call).last);
    infocap_aligner *aligner = cli_new_aligner(call, INFOCAP_ALIGN_CTW);
    infocap_report *report = NULL;
    cli_check(call, infocap_study_measure(call->context, study, uncertainty, estimator, aligner,
                                          &report));
    infocap_aligner_free(aligner);
    infocap_estimator_free(estimator);
    infocap_uncertainty_settings_free(uncertainty);
    return report;
}

/* Compares the sets or, each on its own, the checks. A check may fail for some people only. */
static infocap_status compare(const cli_call *call, const infocap_report *report, bool checks,
                              infocap_report **out) {
    infocap_context *context = call->context;
    infocap_compare_settings *settings = cli_compare_settings(call);
    const cli_list within = cli_items(call, "within");
    const char **by = cli_allocate((size_t)within.count + 1, sizeof *by);
    memcpy(by, within.items, (size_t)within.count * sizeof *by);
    by[within.count] = "check";
    cli_check(call, infocap_compare_settings_set_by(context, settings, by, within.count + checks));
    if (checks)
        cli_check(call, infocap_compare_settings_set_skip_incomplete(context, settings, 1));
    infocap_table *table = NULL;
    cli_check(call, infocap_table_from_report(context, report, checks ? "checks" : "sets", &table));
    const infocap_status status =
        infocap_compare(context, settings, table, "bps", cli_text(call, "factor", NULL),
                        cli_text(call, "person", NULL), out);
    infocap_table_free(table);
    infocap_compare_settings_free(settings);
    cli_progress_clear();
    return status;
}

static void print_sets(const cli_call *call, const infocap_report *report) {
    const infocap_report *sets = infocap_report_find(report, "sets");
    printf(
        "Throughput (%s) of each set, with its %g%% interval, from %lld channels at %g frames/s\n",
        cli_report_text(report, "estimator"), 100 * cli_report_number(report, "settings.level"),
        (long long)infocap_report_rows(infocap_report_find(report, "channel_names")),
        cli_report_number(report, "rate"));
    cli_grid grid = {0};
    for (int64_t row = -1; row < infocap_report_rows(sets); row++)
        for (int64_t c = 0; c + 1 < infocap_report_children(sets);
             c++) { /* the notes give reasons */
            const infocap_report *column = infocap_report_child(sets, c);
            if (strcmp(infocap_report_name(column), "p") == 0 && !cli_wants_test(call))
                continue;
            grid.columns += row < 0;
            if (row < 0 || infocap_report_text(column, row))
                cli_cell(&grid, "%s",
                         row < 0 ? infocap_report_name(column) : infocap_report_text(column, row));
            else
                cli_number_cell(&grid, infocap_report_number(column, row),
                                infocap_report_integers(column) ? 18 : 5);
        }
    cli_print_grid(&grid);
    cli_print_notices(report);
    const infocap_report *notices = infocap_report_find(report, "set_notices.notice");
    for (int64_t i = 0; cli_has(call, "details") && i < infocap_report_rows(notices); i++) {
        const infocap_report *table = infocap_report_find(report, "set_notices");
        fputs("Note on", stdout);
        for (int64_t c = 0; c < infocap_report_rows(infocap_report_find(report, "settings.by"));
             c++) {
            const infocap_report *label = infocap_report_child(table, c);
            if (infocap_report_text(label, i))
                printf(" %s", cli_printable(infocap_report_text(label, i)));
            else
                printf(" %.15g", infocap_report_number(label, i));
        }
        printf(": %s\n", cli_printable(infocap_report_text(notices, i)));
    }
    if (!cli_has(call, "details") && infocap_report_rows(notices) > 0)
        printf("Note: --details lists %lld more, on single sets\n",
               (long long)infocap_report_rows(notices));
}

static void print_checks(const infocap_report *report, const infocap_report *compared) {
    puts("\nChecks: mean bit/s, its ratio to that as measured, and the correlation over sets");
    cli_print_table(infocap_report_find(report, "agreement"), NULL);
    static const char *const paths[] = {"contrasts", "beside.bits.contrasts"};
    for (int i = 0; compared && i < 2; i++) {
        printf("\nContrasts of %s under each check:\n", i ? "bits" : "bps");
        cli_print_table(infocap_report_find(compared, paths[i]), NULL);
    }
    if (compared)
        cli_print_notices(compared);
}

static void check_usage(const cli_call *call) {
    static const char *const needs[][2] = {{"replace", "csv"}, {"within", "factor"}};
    for (size_t i = 0; i < sizeof needs / sizeof *needs; i++)
        if (cli_has(call, needs[i][0]) && !cli_has(call, needs[i][1]))
            cli_usage_error("--%s needs --%s", needs[i][0], needs[i][1]);
    for (const cli_option *each = cli_contrast_options; each->name; each++)
        if (cli_has(call, each->name) && !cli_has(call, "factor"))
            cli_usage_error("--%s needs --factor", each->name);
    if (cli_all_estimators(call))
        cli_usage_error("a study takes one estimator, not all");
    if (cli_has(call, "drop-unshared"))
        cli_usage_error(
            "a study always drops the channels that some takes lack: omit --drop-unshared");
    const bool fills_output = strcmp(cli_text(call, "csv", ""), "-") == 0;
    if (fills_output && (cli_has(call, "json") || cli_has(call, "factor") ||
                         cli_has(call, "checks") || cli_has(call, "details")))
        cli_usage_error("--csv - leaves standard output to the table: name a file for it");
    if (cli_has(call, "json") && cli_has(call, "details"))
        cli_usage_error("--json has the details already");
}

static void write_sets(const cli_call *call, const infocap_report *report, const char *path) {
    cli_check_output(call, call->operand_count, path);
    if (strcmp(path, "-") != 0) {
        cli_check(call, infocap_report_write_csv(call->context, report, "sets", path));
        return;
    }
    infocap_report *lines = NULL;
    cli_check(call, infocap_report_csv_lines(call->context, report, "sets", &lines));
    cli_print_data(cli_report_text(lines, "text"));
    infocap_report_free(lines);
    cli_print_new_notices(stderr, report, NULL);
}

/* The table comes out even if the comparison then fails. */
static void print_results(const cli_call *call, const infocap_report *report) {
    infocap_report *compared[2] = {NULL, NULL};
    infocap_status status = INFOCAP_OK;
    for (int i = 0; cli_has(call, "factor") && i <= cli_has(call, "checks") && !status; i++)
        status = compare(call, report, i, &compared[i]);
    if (cli_has(call, "json")) {
        putchar('{');
        cli_json_members(report);
        cli_json_member("comparison", compared[0]);
        cli_json_member("comparison_of_checks", compared[1]);
        puts("}");
    } else {
        print_sets(call, report);
        if (compared[0]) {
            putchar('\n');
            cli_print_contrasts(compared[0]);
        }
        if (cli_has(call, "checks"))
            print_checks(report, compared[1]);
    }
    fflush(stdout);
    infocap_report_free(compared[0]);
    infocap_report_free(compared[1]);
    cli_check(call, status);
}

static void run(cli_call *call) {
    check_usage(call);
    infocap_study *study = new_study(call);
    const char *csv = cli_text(call, "csv", NULL);
    const cli_call all = with_all_files(call, study);
    if (csv)
        cli_check_output(&all, all.operand_count, csv);
    infocap_report *report = measure(call, study);
    infocap_study_free(study);
    if (csv)
        write_sets(&all, report, csv);
    if (!csv || strcmp(csv, "-") != 0)
        print_results(call, report);
    infocap_report_free(report);
}

const cli_command cli_study = {
    "study",
    "FILE...",
    1,
    CLI_ANY_NUMBER,
    "Measure every set of takes in a study, and compare its conditions.\n"
    "FILE is a long table, a table that lists files, or a pattern such as '{person}/{trial}.c3d'.",
    {options, cli_contrast_options, cli_estimator_options, cli_group_options, cli_output_options,
     cli_json_options, cli_take_options, cli_aligner_options},
    run};
