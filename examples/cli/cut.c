#include "commands.h"
#include "cuts.h"
#include "output.h"
#include "print.h"
#include "takes.h"

#include <string.h>

static const cli_option options[] = {
    {"times", "LIST", "events at these seconds from the first frame"},
    {"labels", "COLUMN", "an event for each run of a label in this column of the file"},
    {"threshold", "CHANNEL=LEVEL", "a \"rise\" or \"fall\" where the channel crosses the level"},
    {"analog-threshold", "CHANNEL=LEVEL", "the same for an analog channel of a C3D file"},
    {"label", "LABEL", "cut at the events with this label (default: at all)"},
    {"until", "LABEL", "end each stretch at the next event with this label"},
    {"before", "SECONDS", "begin this long before each event"},
    {"after", "SECONDS", "end this long after it, or after that of --until"},
    {0}};

static infocap_events *at_times(const cli_call *call) {
    const cli_list items = cli_items(call, "times");
    double *times = cli_allocate((size_t)items.count + 1, sizeof *times);
    for (int64_t i = 0; i < items.count; i++)
        times[i] = cli_parse_number("times", items.items[i]);
    infocap_events *events = NULL;
    cli_check(call, infocap_events_new(call->context, times, NULL, NULL, items.count, 0, &events));
    return events;
}

static infocap_events *at_threshold(const cli_call *call, const char *option,
                                    const infocap_sequence *recording) {
    const char *given = cli_text(call, option, "");
    const char *sign = strrchr(given, '=');
    if (!sign)
        cli_usage_error("--%s needs CHANNEL=LEVEL, not '%s'", option, given);
    infocap_events *events = NULL;
    cli_check(call, infocap_events_find_crossings(call->context, recording,
                                                  cli_copy(given, (size_t)(sign - given)),
                                                  cli_parse_number(option, sign + 1), &events));
    return events;
}

static infocap_events *at_analog_threshold(const cli_call *call) {
    infocap_reader *reader = cli_new_reader(call);
    infocap_sequence *analog = NULL;
    cli_check(call, infocap_reader_set_analog(call->context, reader, 1));
    cli_check(call, infocap_sequence_read(call->context, reader, call->operands[0], &analog));
    infocap_reader_free(reader);
    infocap_events *events = at_threshold(call, "analog-threshold", analog);
    infocap_sequence_free(analog);
    return events;
}

static infocap_events *at_labels(const cli_call *call, infocap_sequence **recording) {
    const char *column = cli_text(call, "labels", "");
    infocap_reader *reader = cli_new_reader(call);
    infocap_table *table = NULL;
    infocap_events *events = NULL;
    infocap_sequence *movement = NULL;
    cli_check(call, infocap_table_read(call->context, reader, call->operands[0], &table));
    cli_check(call, infocap_events_from_labels(call->context, *recording, table, column, &events));
    cli_check(call,
              infocap_sequence_without_labels(call->context, *recording, table, column, &movement));
    infocap_sequence_free(*recording);
    *recording = movement;
    infocap_table_free(table);
    infocap_reader_free(reader);
    return events;
}

static infocap_events *in_file(const cli_call *call) {
    infocap_reader *reader = cli_new_reader(call);
    infocap_events *events = NULL;
    cli_check(call, infocap_events_read(call->context, reader, call->operands[0], &events));
    infocap_reader_free(reader);
    return events;
}

static void run(cli_call *call) {
    const int thresholds = cli_has(call, "threshold") + cli_has(call, "analog-threshold");
    if (cli_has(call, "times") + cli_has(call, "labels") + thresholds > 1)
        cli_usage_error("give only one of --times, --labels, --threshold and --analog-threshold");
    infocap_sequence **takes = cli_read_takes(call, 1);
    infocap_events *events = NULL;
    if (cli_has(call, "times"))
        events = at_times(call);
    else if (cli_has(call, "threshold"))
        events = at_threshold(call, "threshold", takes[0]);
    else if (cli_has(call, "labels"))
        events = at_labels(call, &takes[0]);
    else
        events = thresholds ? at_analog_threshold(call) : in_file(call);
    infocap_cuts *cuts = NULL;
    cli_check(call,
              infocap_cuts_at_events(call->context, takes[0], events, cli_text(call, "label", NULL),
                                     cli_text(call, "until", NULL), cli_number(call, "before", 0),
                                     cli_number(call, "after", 0), &cuts));
    infocap_events_free(events);
    cli_finish_cuts(call, cuts, takes[0], "Stretches");
    cli_free_takes(takes, 1);
}

const cli_command cli_cut = {
    "cut",
    "FILE",
    1,
    1,
    "Cut a recording from event to event, or around each.\n"
    "The events are those of a C3D file, unless --times, --labels or a threshold gives others.",
    {options, cli_cuts_options, cli_output_options, cli_json_options, cli_take_options},
    run};
