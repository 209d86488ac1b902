#include "commands.h"
#include "joint.h"
#include "print.h"
#include "settings.h"
#include "takes.h"
#include "uncertainty.h"

#include <stdio.h>
#include <string.h>

static const cli_option options[] = {
    {"details", NULL, "also list each channel or component, and joint's spectrum"}, {0}};

static int measure(const cli_call *call, infocap_report **reports, cli_uncertainty *extras) {
    const cli_estimators chosen = cli_chosen_estimators(call);
    infocap_context *context = call->context;
    infocap_aligner *aligner = cli_new_aligner(call, INFOCAP_ALIGN_CTW);
    infocap_sequence **takes = cli_read_takes(call, 2);
    infocap_throughput *earlier = NULL;
    int count = 0;
    for (infocap_estimator_kind kind = chosen.first; kind <= chosen.last; kind++) {
        infocap_estimator *estimator = cli_new_estimator(call, kind);
        infocap_throughput *result = NULL;
        cli_check(call, earlier ? infocap_throughput_remeasure(context, estimator, earlier,
                                                               takes[0], takes[1], &result)
                                : infocap_throughput_measure(context, estimator, aligner, takes[0],
                                                             takes[1], &result));
        extras[count] = cli_measure_uncertainty(call, estimator, aligner, takes);
        cli_check(call, infocap_throughput_report(context, result, &reports[count++]));
        infocap_estimator_free(estimator);
        infocap_throughput_free(earlier);
        earlier = result;
    }
    infocap_throughput_free(earlier);
    infocap_aligner_free(aligner);
    cli_free_takes(takes, 2);
    return count;
}

static void print_inputs(const infocap_report *report) {
    printf("x: %s (%.0f frames)\n", cli_printable(cli_report_text(report, "x_source")),
           cli_report_number(report, "alignment.x_frames"));
    printf("y: %s (%.0f frames)\n", cli_printable(cli_report_text(report, "y_source")),
           cli_report_number(report, "alignment.y_frames"));
    const double channels = cli_report_number(report, "channels");
    printf("%.0f channel%s at %g frames/s\n", channels, channels == 1 ? "" : "s",
           cli_report_number(report, "rate"));
    cli_print_left_out(report);
    if (strcmp(cli_report_text(report, "alignment.method"), "joint") != 0)
        cli_print_alignment(infocap_report_find(report, "alignment"));
}

static void print_estimates(infocap_report *const *reports, int count) {
    static const cli_column columns[] = {
        {"bps", "bit/s", 2}, {"bits", "bits", 1}, {"frames", "frames", 0}, {0}};
    puts("\nThroughput of x given y");
    cli_print_estimates((const infocap_report *const *)reports, count, columns);
}

static void print_joint(const infocap_report *report, const infocap_report *interval) {
    putchar('\n');
    cli_print_joint_estimate(report, interval ? interval : report,
                             interval ? cli_report_number(interval, "settings.level")
                                      : cli_report_number(report, "level"));
    cli_print_joint_timing(report);
    cli_print_joint_groups(report);
}

static void print_details(const infocap_report *report) {
    if (cli_is_joint(report)) {
        cli_print_joint_details(report);
        return;
    }
    printf("\nTerms of %s\n", cli_report_text(report, "estimator"));
    cli_print_table(infocap_report_find(report, "terms"),
                    CLI_COLUMNS("name", "bps", "bits", "complexity", "conditional_complexity"));
}

static void print_results(const cli_call *call, infocap_report *const *reports,
                          const cli_uncertainty *extras, int count) {
    const bool joint_alone = cli_is_joint(reports[0]);
    print_inputs(reports[0]);
    if (!joint_alone)
        print_estimates(reports, count);
    if (cli_is_joint(reports[count - 1]))
        print_joint(reports[count - 1], extras[count - 1].interval);
    if (!joint_alone)
        cli_print_intervals(reports, extras, count);
    cli_print_tests(reports, extras, count);
    for (int i = 0; i < count && cli_has(call, "details"); i++)
        print_details(reports[i]);
    cli_print_all_notices(stdout, reports, count);
}

static void run(cli_call *call) {
    infocap_report **reports = cli_allocate(cli_chosen_estimators(call).last + 1, sizeof *reports);
    cli_uncertainty *extras = cli_allocate(cli_chosen_estimators(call).last + 1, sizeof *extras);
    const int count = measure(call, reports, extras);
    if (cli_has(call, "json"))
        cli_estimators_json(call, reports, extras, count);
    else
        print_results(call, reports, extras, count);
    for (int i = 0; i < count; i++) {
        infocap_report_free(reports[i]);
        infocap_report_free(extras[i].interval);
        infocap_report_free(extras[i].test);
    }
}

const cli_command cli_throughput = {
    "throughput",
    "X Y",
    2,
    2,
    "Measure the bits per second that take Y gives about take X.\n" CLI_HOW_ALIGNED,
    {cli_estimator_options, cli_group_options, options, cli_uncertainty_options, cli_json_options,
     cli_take_options, cli_aligner_options, cli_path_options},
    run};
