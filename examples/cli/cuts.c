#include "cuts.h"

#include "output.h"
#include "platform/platform.h"
#include "print.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

const cli_option cli_cuts_options[] = {
    {"output", "PREFIX", "write each stretch as a take: PREFIX001.csv, PREFIX002.csv and so on"},
    {0}};

/* All of `count` paths have as many digits. `index` is from 0. */
static const char *take_path(const char *prefix, int64_t count, int64_t index) {
    const int digits = (int)fmax(log10((double)count + 0.5) + 1, 3);
    const size_t size = strlen(prefix) + 32;
    char *path = cli_allocate(size, 1);
    if (snprintf(path, size, "%s%0*" PRId64 ".csv", prefix, digits, index + 1) < 0)
        cli_fail("the name after --output is too long");
    return path;
}

/* All names are checked first, so that a refusal leaves no takes behind. */
static void write_takes(const cli_call *call, const infocap_cuts *cuts,
                        const infocap_sequence *recording, const char *prefix) {
    const int64_t count = infocap_cuts_count(cuts);
    for (int64_t i = 0; i < count; i++)
        cli_check_output(call, call->operand_count, take_path(prefix, count, i));
    const char *next = take_path(prefix, count, count);
    if (cli_identify(next).is_plain_file)
        cli_fail("%s would pass for one of these %" PRId64
                 " takes: delete the earlier files, or choose another prefix",
                 next, count);
    for (int64_t i = 0; i < count; i++) {
        infocap_sequence *take = NULL;
        cli_check(call, infocap_cuts_take(call->context, cuts, recording, i, &take));
        cli_write_take(call, call->operand_count, take, take_path(prefix, count, i));
        infocap_sequence_free(take);
    }
}

static void print_cuts(const infocap_cuts *cuts, const infocap_report *report, const char *noun) {
    const double rate = cli_report_number(report, "rate");
    const double period = cli_report_number(report, "period_frames");
    const infocap_report *labels = infocap_report_find(report, "cuts.label");
    printf("%s: %" PRId64 ", which hold %.1f%% of the recording\n", noun, infocap_cuts_count(cuts),
           100 * (1 - infocap_cuts_left_out(cuts)));
    if (period > 0 && rate > 0)
        printf("Period: %.4g s (%g frames)\n", period / rate, period);
    else if (period > 0)
        printf("Period: %g frames\n", period);
    cli_grid grid = {.columns = 3};
    cli_cell(&grid, "start");
    cli_cell(&grid, "stop");
    cli_cell(&grid, labels ? "label" : "cost");
    for (int64_t i = 0; i < infocap_cuts_count(cuts); i++) {
        cli_cell(&grid, "%" PRId64, infocap_cuts_start(cuts, i));
        cli_cell(&grid, "%" PRId64, infocap_cuts_stop(cuts, i));
        if (labels)
            cli_cell(&grid, "%s", infocap_report_text(labels, i));
        else
            cli_cell(&grid, "%.3f",
                     infocap_report_number(infocap_report_find(report, "cuts.cost"), i));
    }
    if (infocap_cuts_count(cuts) > 0) {
        puts("\nFrames from 0, without the stop:");
        cli_print_grid(&grid);
    }
    cli_print_notices(report);
}

void cli_finish_cuts(const cli_call *call, infocap_cuts *cuts, const infocap_sequence *recording,
                     const char *noun) {
    if (cli_has(call, "output"))
        write_takes(call, cuts, recording, cli_text(call, "output", ""));
    else if (cli_has(call, "replace"))
        cli_usage_error("--replace is for the files of --output");
    infocap_report *report = NULL;
    cli_check(call, infocap_cuts_report(call->context, cuts, &report));
    if (cli_has(call, "json")) {
        cli_json(report);
        putchar('\n');
    } else {
        print_cuts(cuts, report, noun);
    }
    infocap_report_free(report);
    infocap_cuts_free(cuts);
}
