#include "contrasts.h"
#include "fits.h"
#include "measures.h"
#include "print.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_SETS_IN_FULL = 3,
    MOST_DROPS_LISTED = 8,
    MOST_COEFFICIENTS_SHOWN = 40,
    MAP_STRIDE = 5
};

static double column_value(const infocap_report *table, const char *name, int64_t row) {
    return infocap_report_number(infocap_report_find(table, name), row);
}

static const char *column_text(const infocap_report *table, const char *name, int64_t row) {
    return infocap_report_text(infocap_report_find(table, name), row);
}

static double field(const infocap_report *record, const char *name, const char *suffix) {
    char path[64];
    snprintf(path, sizeof path, "%s%s", name, suffix);
    return cli_report_number(record, path);
}

/* "value [low, high]", or as much of that as there is. */
static const char *with_interval(const infocap_report *record, const char *name) {
    const size_t size = 64;
    char *text = cli_allocate(size, 1);
    const double value = field(record, name, "");
    const double low = field(record, name, "_low");
    snprintf(text, size, isnan(low) ? "%.4g" : "%.4g [%.4g, %.4g]", value, low,
             field(record, name, "_high"));
    return isnan(value) ? "-" : text;
}

static cli_grid grid_with(const char *const *headings) {
    cli_grid grid = {0};
    for (; headings[grid.columns]; grid.columns++)
        cli_cell(&grid, "%s", headings[grid.columns]);
    return grid;
}

void cli_print_conventions(const infocap_report *report) {
    const char *summary = cli_report_text(report, "settings.summary");
    if (strcmp(summary, "single") == 0)
        printf("Fits to single trials");
    else
        printf("Fits to each condition's %s, %s", summary,
               cli_report_number(report, "settings.weighted") != 0 ? "weighted by trials"
                                                                   : "unweighted");
    printf("; dwell subtracted: %g s; distance to the target's %s; %g%% intervals.\n",
           cli_report_number(report, "settings.dwell"),
           cli_report_number(report, "settings.edge") != 0 ? "edge" : "centre",
           100 * cli_report_number(report, "settings.level"));
}

static void print_models(const infocap_report *fit) {
    static const char *const names[] = {"fitts", "shannon", "welford", "shannon_welford"};
    cli_grid grid = grid_with(
        CLI_COLUMNS("model", "a (s)", "b or b1 (s/bit)", "b2 or k", "R2", "adj. R2", "AIC", "BIC"));
    for (int m = 0; m < 4; m++) {
        const infocap_report *model = infocap_report_find(fit, names[m]);
        const bool welford = m == INFOCAP_MODEL_WELFORD;
        cli_cell(&grid, "%s", names[m]);
        cli_cell(&grid, "%s", with_interval(model, "a"));
        cli_cell(&grid, "%s", with_interval(model, welford ? "b1" : "b"));
        cli_cell(&grid, "%s", with_interval(model, welford ? "b2" : "k"));
        cli_number_cell(&grid, cli_report_number(model, "r2"), 4);
        cli_number_cell(&grid, cli_report_number(model, "adj_r2"), 4);
        cli_number_cell(&grid, cli_report_number(model, "aic"), 5);
        cli_number_cell(&grid, cli_report_number(model, "bic"), 5);
    }
    putchar('\n');
    cli_print_grid(&grid);
    if (!isnan(cli_report_number(fit, "f_test.p")))
        printf("\nshannon within shannon_welford: F(1, %.0f) = %.4g, p = %.3g; condition number "
               "%.3g\n",
               cli_report_number(fit, "f_test.df2"), cli_report_number(fit, "f_test.f"),
               cli_report_number(fit, "f_test.p"),
               cli_report_number(fit, "shannon_welford.condition_number"));
}

static void print_failures(const infocap_report *failures, const char *criteria) {
    for (int64_t i = 0; i < infocap_report_rows(failures); i++) {
        const char *setting = column_text(failures, "setting", i);
        printf("  Below %s criteria: %s", criteria, column_text(failures, "reason", i));
        if (*setting)
            printf(" (--min-%s %.15g would admit that)", setting + strlen("min_"),
                   column_value(failures, "value", i));
        putchar('\n');
    }
}

static void print_drops(const infocap_report *conditions, bool details) {
    int64_t dropped = 0;
    for (int64_t c = 0; c < infocap_report_rows(conditions); c++)
        if (column_value(conditions, "used", c) == 0 && (++dropped <= MOST_DROPS_LISTED || details))
            printf("  Dropped D %g, W %g (%.0f of %.0f trials hit): %s\n",
                   column_value(conditions, "distance", c), column_value(conditions, "width", c),
                   column_value(conditions, "hits", c), column_value(conditions, "trials", c),
                   column_text(conditions, "dropped", c));
    if (dropped > MOST_DROPS_LISTED && !details)
        printf("  Dropped %" PRId64 " more conditions; --details lists them\n",
               dropped - MOST_DROPS_LISTED);
}

static void print_details(const infocap_report *set) {
    putchar('\n');
    cli_print_table(
        infocap_report_find(set, "conditions"),
        CLI_COLUMNS("distance", "width", "trials", "hits", "median", "mean", "sd", "used"));
    if (!isnan(cli_report_number(set, "distribution.raw.skewness")))
        printf("\nSkewness of the times about their conditions' means: %.3g; of their logarithms: "
               "%.3g\n",
               cli_report_number(set, "distribution.raw.skewness"),
               cli_report_number(set, "distribution.log.skewness"));
}

static void print_fit_notes(const infocap_report *fit) {
    if (!isnan(cli_report_number(fit, "shannon_welford.k_bootstrap_low")))
        printf("Bootstrap interval of k: [%.4g, %.4g] (%.0f resamples, seed %.0f)\n",
               cli_report_number(fit, "shannon_welford.k_bootstrap_low"),
               cli_report_number(fit, "shannon_welford.k_bootstrap_high"),
               cli_report_number(fit, "settings.bootstrap"),
               cli_report_number(fit, "settings.seed"));
    cli_print_notices(fit);
}

static void print_set(const infocap_report *report, int64_t index, bool models, bool details) {
    const infocap_report *set = infocap_report_child(infocap_report_find(report, "sets"), index);
    const infocap_report *conditions = infocap_report_find(set, "conditions");
    const char *criteria =
        cli_report_number(report, "paper_criteria") != 0 ? "the paper's" : "the chosen";
    printf("\nSet %" PRId64 " (%s): %.0f trials, %.0f hits, %" PRId64 " condition%s\n", index + 1,
           cli_printable(cli_report_text(set, "label")), cli_report_number(set, "trials"),
           cli_report_number(set, "hits"), infocap_report_rows(conditions),
           infocap_report_rows(conditions) == 1 ? "" : "s");
    if (cli_report_number(set, "passed") != 0)
        printf("  Meets %s criteria\n", criteria);
    print_failures(infocap_report_find(set, "failures"), criteria);
    print_drops(conditions, details);
    if (details)
        print_details(set);
    if (!models)
        print_fit_notes(infocap_report_find(set, "fit"));
}

static void print_overview(const infocap_report *sets) {
    cli_grid grid =
        grid_with(CLI_COLUMNS("set", "label", "passed", "conditions", "shannon a", "b", "adj. R2",
                              "shannon_welford a", "b", "k", "adj. R2", "p"));
    static const char *const paths[] = {
        "conditions",        "shannon.a",         "shannon.b", "shannon.adj_r2",
        "shannon_welford.a", "shannon_welford.b", NULL};
    for (int64_t s = 0; s < infocap_report_children(sets); s++) {
        const infocap_report *set = infocap_report_child(sets, s);
        const infocap_report *fit = infocap_report_find(set, "fit");
        cli_cell(&grid, "%" PRId64, s + 1);
        cli_cell(&grid, "%s", cli_printable(cli_report_text(set, "label")));
        cli_cell(&grid, "%s", cli_report_number(set, "passed") != 0 ? "yes" : "no");
        for (const char *const *path = paths; *path; path++)
            cli_number_cell(&grid, cli_report_number(fit, *path), 4);
        cli_cell(&grid, "%s", with_interval(fit, "shannon_welford.k"));
        cli_number_cell(&grid, cli_report_number(fit, "shannon_welford.adj_r2"), 4);
        cli_number_cell(&grid, cli_report_number(fit, "f_test.p"), 3);
    }
    putchar('\n');
    cli_print_grid(&grid);
}

static void print_mode(const infocap_report *mode) {
    const int64_t sets = infocap_report_rows(infocap_report_find(mode, "sets"));
    const char *name = cli_printable(cli_report_text(mode, "mode"));
    if (sets < 2)
        return;
    printf("\nMean k of %" PRId64 " sets%s%s that %s: %s\n", sets, *name ? " of " : "", name,
           cli_report_number(mode, "screened") != 0 ? "passed" : "are all below the criteria",
           with_interval(mode, "k"));
    if (isnan(cli_report_number(mode, "on_gain.slope")))
        return;
    printf("  k on gain: intercept %s, slope %s", with_interval(mode, "on_gain.intercept"),
           with_interval(mode, "on_gain.slope"));
    printf(isnan(cli_report_number(mode, "on_gain.p")) ? "\n" : ", p = %.3g\n",
           cli_report_number(mode, "on_gain.p"));
}

void cli_print_people(const infocap_report *report, bool details) {
    const infocap_report *compared = infocap_report_find(report, "compared");
    if (infocap_report_kind_of(compared) == INFOCAP_REPORT_RECORD) {
        putchar('\n');
        cli_print_contrasts(compared);
    }
    const infocap_report *table = infocap_report_find(report, "coefficients");
    bool across_people = false;
    for (int64_t r = 0; r < infocap_report_rows(table); r++)
        across_people |= column_value(table, "people", r) > 1;
    if (!across_people)
        return;
    if (!details && infocap_report_rows(table) > MOST_COEFFICIENTS_SHOWN) {
        puts("\n--details lists the means of the people's own coefficients.");
        return;
    }
    fputs("\nMeans of the people's own coefficients:", stdout);
    cli_print_groups(table, "model",
                     CLI_COLUMNS("model", "term", "people", "estimate", "low", "high"));
}

static bool shows_models(const infocap_report *report, bool details) {
    return details ||
           infocap_report_children(infocap_report_find(report, "sets")) <= MOST_SETS_IN_FULL;
}

void cli_print_screening(const infocap_report *report, bool details) {
    puts("\nScreening");
    for (int64_t s = 0; s < infocap_report_children(infocap_report_find(report, "sets")); s++)
        print_set(report, s, shows_models(report, details), details);
}

void cli_print_fits(const infocap_report *report, bool details) {
    const infocap_report *sets = infocap_report_find(report, "sets");
    const infocap_report *modes = infocap_report_find(report, "k_by_mode");
    const int64_t count = infocap_report_children(sets);
    const bool models = shows_models(report, details);
    bool fitted = false;
    for (int64_t s = 0; s < count; s++) {
        const infocap_report *set = infocap_report_child(sets, s);
        const infocap_report *fit = infocap_report_find(set, "fit");
        const bool has_fit = infocap_report_kind_of(fit) != INFOCAP_REPORT_NONE;
        fitted |= has_fit;
        if (!has_fit || !models)
            continue;
        printf("\nModels of set %" PRId64 " (%s):", s + 1,
               cli_printable(cli_report_text(set, "label")));
        print_models(fit);
        print_fit_notes(fit);
    }
    if (count > 1 && fitted)
        print_overview(sets);
    if (count > 1 && !fitted)
        printf("\nNo set could be fitted. To pool sets, name fewer columns with --by, or --by "
               "none.\n");
    if (!models && fitted)
        printf("\n--details shows all four models of each set.\n");
    for (int64_t m = 0; m < infocap_report_children(modes); m++)
        print_mode(infocap_report_child(modes, m));
}

/* Every fifth distance and width of the grid. */
static void print_map(const infocap_report *comparison) {
    const infocap_report *table = infocap_report_find(comparison, "grid");
    const int64_t distances = infocap_report_rows(infocap_report_find(comparison, "distances"));
    const int64_t widths = infocap_report_rows(infocap_report_find(comparison, "widths"));
    cli_grid grid = grid_with(CLI_COLUMNS("D \\ W"));
    for (int64_t w = 0; w < widths; w += MAP_STRIDE, grid.columns++)
        cli_number_cell(&grid, column_value(comparison, "widths", w), 4);
    for (int64_t d = 0; d < distances; d += MAP_STRIDE) {
        cli_number_cell(&grid, column_value(comparison, "distances", d), 4);
        for (int64_t at = d * widths; at < (d + 1) * widths; at += MAP_STRIDE) {
            const bool clear = strcmp(column_text(table, "faster", at), "unclear") != 0;
            if (column_value(table, "extrapolated", at) != 0)
                cli_cell(&grid, "-");
            else
                cli_cell(&grid, "%+.3f%s", column_value(table, "difference", at), clear ? "*" : "");
        }
    }
    printf("\nThe first's time less the second's, in seconds; * where the interval excludes 0:\n");
    cli_print_grid(&grid);
}

void cli_print_comparison(const infocap_report *comparison) {
    printf("  Under %s, the first is faster in %.0f%% of their common region, the second in "
           "%.0f%%, and %.0f%% is unclear\n",
           cli_report_text(comparison, "model"),
           100 * cli_report_number(comparison, "first_faster"),
           100 * cli_report_number(comparison, "second_faster"),
           100 * cli_report_number(comparison, "unclear"));
    if (!isnan(cli_report_number(comparison, "k_difference_p")))
        printf("  Difference in k: %s, p = %.3g\n", with_interval(comparison, "k_difference"),
               cli_report_number(comparison, "k_difference_p"));
    if (cli_report_number(comparison, "people") > 0)
        printf("  The intervals are %s %.0f people\n",
               cli_report_number(comparison, "paired") != 0 ? "within" : "between",
               cli_report_number(comparison, "people"));
    cli_print_notices(comparison);
    print_map(comparison);
}
