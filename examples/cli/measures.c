#include "measures.h"

#include "fits.h"
#include "print.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_SEQUENCES_SHOWN = 40
};

const cli_option cli_measure_options[] = {
    {"bivariate", NULL, "ISO effective width from the spread along and across the task axis"},
    {"iso-min-trials", "N", "the fewest trials of an ISO sequence (default: 3)"},
    {"crossing-threshold", "LENGTH", "how far past the task axis a crossing goes (default: 0)"},
    {"direction-threshold", "LENGTH", "how far back a change of direction goes (default: 0)"},
    {"choices", "N", "report bit rates, for a task of selecting one among N"},
    {"pause", "SECONDS", "time between trials that counts towards bit rates (default: 0)"},
    {0}};

static infocap_iso_settings *iso_settings(const cli_call *call) {
    infocap_context *context = call->context;
    infocap_iso_settings *settings = NULL;
    cli_check(call, infocap_iso_settings_new(context, &settings));
    cli_check(call,
              infocap_iso_settings_set_bivariate(context, settings, cli_has(call, "bivariate")));
    if (cli_has(call, "level"))
        cli_check(call,
                  infocap_iso_settings_set_level(context, settings, cli_number(call, "level", 0)));
    if (cli_has(call, "tolerance"))
        cli_check(call, infocap_iso_settings_set_tolerance(context, settings,
                                                           cli_number(call, "tolerance", 0)));
    if (cli_has(call, "iso-min-trials"))
        cli_check(call, infocap_iso_settings_set_min_trials(
                            context, settings, cli_integer(call, "iso-min-trials", 0)));
    const cli_list by = cli_grouping(call);
    if (cli_has(call, "by"))
        cli_check(call, infocap_iso_settings_set_by(context, settings, by.items, by.count));
    infocap_compare_settings *contrasts = cli_asked_contrasts(call);
    if (contrasts)
        cli_check(call, infocap_iso_settings_set_contrasts(
                            context, settings, cli_text(call, "factor", NULL), contrasts));
    infocap_compare_settings_free(contrasts);
    return settings;
}

/* Trials that allow no ISO throughput still have their fits, so that is no failure. */
static void measure_iso(const cli_call *call, const infocap_trials *trials, double dwell,
                        cli_measures *out) {
    infocap_iso_settings *settings = iso_settings(call);
    cli_check(call, infocap_iso_settings_set_dwell(call->context, settings, dwell));
    infocap_iso *iso = NULL;
    const infocap_status status = infocap_iso_throughput(call->context, trials, settings, &iso);
    infocap_iso_settings_free(settings);
    if (status == INFOCAP_ERROR_DATA) {
        out->iso_problem = cli_printable(infocap_context_message(call->context));
        return;
    }
    cli_check(call, status);
    cli_check(call, infocap_iso_report(call->context, iso, &out->iso));
    infocap_iso_free(iso);
}

cli_measures cli_measure(const cli_call *call, const infocap_trials *trials, double dwell) {
    cli_measures measures = {.details = cli_has(call, "details")};
    measure_iso(call, trials, dwell, &measures);
    const infocap_status status =
        infocap_path_measures(call->context, trials, cli_number(call, "crossing-threshold", 0),
                              cli_number(call, "direction-threshold", 0), &measures.paths);
    const bool asked = cli_has(call, "paths") || cli_has(call, "crossing-threshold") ||
                       cli_has(call, "direction-threshold");
    cli_check(call, status == INFOCAP_ERROR_DATA && !asked ? INFOCAP_OK : status);
    if (cli_has(call, "choices"))
        cli_check(call,
                  infocap_trials_bit_rate(call->context, trials, cli_integer(call, "choices", 0),
                                          cli_number(call, "pause", 0), &measures.bit_rate));
    else if (cli_has(call, "pause"))
        cli_usage_error("--pause counts towards bit rates, which need --choices");
    return measures;
}

void cli_measures_json(const cli_measures *measures) {
    cli_json_member("iso", measures->iso);
    if (measures->iso_problem) {
        fputs(", \"iso_problem\": ", stdout);
        cli_json_text(measures->iso_problem);
    }
    cli_json_member("paths", measures->paths);
    cli_json_member("bit_rate", measures->bit_rate);
}

static bool varies(const infocap_report *column) {
    for (int64_t r = 1; r < infocap_report_rows(column); r++) {
        const char *text = infocap_report_text(column, r);
        if (text ? strcmp(text, infocap_report_text(column, 0)) != 0
                 : infocap_report_number(column, r) != infocap_report_number(column, 0))
            return true;
    }
    return false;
}

void cli_print_groups(const infocap_report *table, const char *first, const char *const *shown) {
    const int64_t children = infocap_report_children(table);
    const char **names = cli_allocate((size_t)children + 1, sizeof *names);
    int64_t count = 0;
    for (int64_t c = 0; c < children; c++) {
        const infocap_report *column = infocap_report_child(table, c);
        if (strcmp(infocap_report_name(column), first) == 0)
            break;
        if (varies(column))
            names[count++] = infocap_report_name(column);
    }
    while (*shown)
        names[count++] = *shown++;
    putchar('\n');
    cli_print_table(table, names);
}

static void print_iso(const infocap_report *iso) {
    const double people = cli_report_number(iso, "people_count");
    const bool has_mean = !isnan(cli_report_number(iso, "bps"));
    if (has_mean)
        printf("\nISO 9241-9 throughput: %.4g bit/s", cli_report_number(iso, "bps"));
    else
        printf("\nISO 9241-9 throughput of each condition, in bit/s");
    if (has_mean && people > 1)
        printf(" (%g%% interval across %.0f people: %.4g to %.4g)",
               100 * cli_report_number(iso, "settings.level"), people,
               cli_report_number(iso, "bps_low"), cli_report_number(iso, "bps_high"));
    printf("\n  mean of means; sequences: %.0f; %s width, %s amplitude\n",
           cli_report_number(iso, "sequence_count"),
           cli_report_number(iso, "settings.bivariate") != 0 ? "bivariate" : "univariate",
           cli_report_text(iso, "settings.amplitude"));
    if (cli_report_number(iso, "settings.dwell") > 0)
        printf("  dwell subtracted: %g s\n", cli_report_number(iso, "settings.dwell"));
    const infocap_report *table = infocap_report_find(iso, "groups");
    const infocap_report *averaged = infocap_report_find(iso, "averaged_over");
    for (int64_t c = 0; c < infocap_report_rows(averaged); c++)
        printf("%s%s", c ? ", " : "  averaged over ",
               cli_printable(infocap_report_text(averaged, c)));
    if (infocap_report_rows(averaged) > 0)
        putchar('\n');
    if (!isnan(cli_report_number(iso, "inverse_slope_bps")))
        printf("  1/b: %.4g bit/s\n", cli_report_number(iso, "inverse_slope_bps"));
    if (!isnan(cli_report_number(iso, "error_rate")))
        printf("  errors: %.3g%%\n", 100 * cli_report_number(iso, "error_rate"));

    if (infocap_report_rows(table) > 1)
        cli_print_groups(table, "sequences",
                         CLI_COLUMNS("people", "bps", "bps_low", "bps_high", "inverse_slope_bps",
                                     "time", "error_rate", "pooled_error_rate"));
    table = infocap_report_find(iso, "people");
    if (has_mean && infocap_report_rows(table) > 1)
        cli_print_groups(table, "sequences",
                         CLI_COLUMNS("sequences", "bps", "inverse_slope_bps", "error_rate"));
}

static void print_sequences(const infocap_report *iso, bool details) {
    const infocap_report *table = infocap_report_find(iso, "sequences");
    if (!details && infocap_report_rows(table) > MOST_SEQUENCES_SHOWN) {
        printf("\n--details lists the sequences.\n");
        return;
    }
    fputs("\nISO sequences:", stdout);
    cli_print_groups(table, "first_trial",
                     CLI_COLUMNS("distance", "width", "trials", "effective_amplitude",
                                 "effective_width", "time", "error_rate", "bps"));
}

static void print_paths(const infocap_report *paths) {
    printf("\nPath measures, means per trial (thresholds: crossing %g, direction %g)\n",
           cli_report_number(paths, "settings.crossing_threshold"),
           cli_report_number(paths, "settings.direction_threshold"));
    cli_print_groups(
        infocap_report_find(paths, "sets"), "paths",
        CLI_COLUMNS("paths", "tre", "tac", "mdc", "odc", "mv", "me", "mo", "length", "efficiency"));
}

static void print_bit_rate(const infocap_report *rate) {
    printf("\nBit rates among %.0f choices", cli_report_number(rate, "choices"));
    if (!isnan(cli_report_number(rate, "wolpaw_bps")))
        printf(": Wolpaw %.4g bit/s, achieved %.4g bit/s", cli_report_number(rate, "wolpaw_bps"),
               cli_report_number(rate, "achieved_bps"));
    putchar('\n');
    cli_print_groups(infocap_report_find(rate, "sets"), "correct",
                     CLI_COLUMNS("correct", "incorrect", "seconds", "wolpaw_bps", "achieved_bps"));
}

void cli_print_throughput(const cli_measures *measures, const infocap_report *shown) {
    if (measures->iso) {
        print_iso(measures->iso);
        cli_print_new_notices(stdout, measures->iso, shown);
    } else {
        printf("\nNote: %s\n", measures->iso_problem);
    }
}

void cli_print_measures(const cli_measures *measures, const infocap_report *shown) {
    if (measures->iso)
        print_sequences(measures->iso, measures->details);
    if (measures->paths) {
        print_paths(measures->paths);
        cli_print_new_notices(stdout, measures->paths, shown);
    }
    if (measures->bit_rate)
        print_bit_rate(measures->bit_rate);
}

void cli_free_measures(cli_measures *measures) {
    infocap_report_free(measures->iso);
    infocap_report_free(measures->paths);
    infocap_report_free(measures->bit_rate);
}
