#include "commands.h"
#include "joint.h"
#include "output.h"
#include "print.h"
#include "settings.h"
#include "take_set.h"
#include "takes.h"

#include <math.h>

static const cli_option options[] = {
    {"level", "P", "of the confidence interval (default 0.95)"},
    {"test", NULL, "test joint's result against unrelated takes"},
    {"surrogates", "N", "for that test (default 99)"},
    {"seed", "N", "of that test (default 1)"},
    {"details", NULL, "also list each take's part, and joint's spectrum and channels"},
    {"template", "FILE", "write joint's mean movement as CSV"},
    {0}};

static void print_means(infocap_report *const *reports, int count) {
    static const cli_column columns[] = {{"bps", "bit/s", 2},
                                         {"low", "from", 2},
                                         {"high", "to", 2},
                                         {"standard_error", "standard error", 2},
                                         {"used_takes", "takes", 0},
                                         {"pairs", "pairs", 0},
                                         {0}};
    printf("Mean throughput of the pairs, with its %g%% confidence interval (alignment: %s)\n",
           100 * cli_report_number(reports[0], "settings.level"),
           cli_report_text(reports[0], "settings.alignment.method"));
    cli_print_estimates((const infocap_report *const *)reports, count, columns);
}

static void print_joint(const infocap_report *report) {
    cli_print_joint_estimate(report, report, cli_report_number(report, "settings.level"));
    if (!isnan(cli_report_number(report, "p")))
        printf("Against unrelated takes: p = %.3g (%.0f surrogates)\n",
               cli_report_number(report, "p"), cli_report_number(report, "settings.surrogates"));
    const long long channels = infocap_report_rows(infocap_report_find(report, "terms"));
    printf("From %.0f takes of %lld channel%s at %g frames/s\n",
           cli_report_number(report, "used_takes"), channels, channels == 1 ? "" : "s",
           cli_report_number(report, "rate"));
    cli_print_joint_groups(report);
}

static void print_results(const cli_call *call, infocap_report *const *reports, int count) {
    const infocap_report *joint = cli_is_joint(reports[count - 1]) ? reports[count - 1] : NULL;
    if (joint != reports[0])
        print_means(reports, count);
    if (joint) {
        fputs(count > 1 ? "\n" : "", stdout);
        print_joint(joint);
    }
    for (int i = 0; i < count && cli_has(call, "details"); i++) {
        printf("\nTakes under %s\n", cli_report_text(reports[i], "estimator"));
        cli_print_table(infocap_report_find(reports[i], "takes"), NULL);
    }
    if (joint && cli_has(call, "details"))
        cli_print_joint_details(joint);
    cli_print_left_out(reports[0]);
    cli_print_all_notices(stdout, reports, count);
}

static void write_template(const cli_call *call, const infocap_report *report,
                           const infocap_sequence *first) {
    const infocap_report *values = infocap_report_find(report, "template");
    const int64_t channels = infocap_report_columns(values);
    const char **names = cli_allocate((size_t)channels, sizeof *names);
    for (int64_t c = 0; c < channels; c++)
        names[c] = infocap_sequence_channel_name(first, c);
    infocap_sequence *mean = NULL;
    cli_check(call, infocap_sequence_new(call->context, infocap_report_numbers(values),
                                         infocap_report_rows(values), channels, channels, 1,
                                         cli_report_number(report, "rate"), names[0] ? names : NULL,
                                         &mean));
    cli_write_take(call, call->operand_count, mean, cli_text(call, "template", ""));
    infocap_sequence_free(mean);
}

static infocap_report *measure(const cli_call *call, const cli_take_set *set) {
    const bool joint = set->kind == INFOCAP_ESTIMATOR_JOINT;
    infocap_uncertainty_settings *settings = cli_new_uncertainty_settings(call);
    infocap_repeats *summary = NULL;
    infocap_report *report = NULL;
    if (joint || !cli_all_estimators(call))
        cli_check(call, infocap_uncertainty_settings_set_test(call->context, settings,
                                                              cli_wants_test(call)));
    cli_check(call, infocap_repeats_measure(call->context, settings, set->estimator, set->aligner,
                                            set->takes, call->operand_count, &summary));
    cli_check(call, infocap_repeats_report(call->context, summary, &report));
    infocap_repeats_free(summary);
    infocap_uncertainty_settings_free(settings);
    if (joint && cli_has(call, "template"))
        write_template(call, report, set->takes[0]);
    return report;
}

static void run(cli_call *call) {
    const char *template = cli_text(call, "template", NULL);
    if (cli_has(call, "replace") && !template)
        cli_usage_error("--replace needs --template");
    if (template && cli_chosen_estimators(call).last != INFOCAP_ESTIMATOR_JOINT)
        cli_usage_error("--template applies to the joint estimator only");
    if (template)
        cli_check_output(call, call->operand_count, template);
    cli_run_on_set(call, measure, print_results);
}

const cli_command cli_repeats = {
    "repeats",
    "FILE FILE...",
    2,
    CLI_ANY_NUMBER,
    "Measure the throughput of two or more takes of one movement.\n" CLI_HOW_ALIGNED,
    {cli_estimator_options, cli_group_options, options, cli_output_options, cli_json_options,
     cli_take_options, cli_aligner_options},
    run};
