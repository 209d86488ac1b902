/* Making and preparing single takes. */
#include "workflows/workflows.h"

enum {
    CLEAN,
    GAPPED,
    IRREGULAR,
    CYCLIC
};

static void prepare(infocap_context *host, inputs *in) {
    in->takes[CLEAN] = simulated_take(host, in, 0);
    const int64_t count = in->rows * in->columns;
    double *times = input_array(host, in, in->rows, sizeof *times);
    for (int64_t t = 0; t < in->rows; t++)
        times[t] = (double)t / 100 + 0.004 * sin((double)t);
    in->values = times;
    in->names = input_array(host, in, in->columns, sizeof *in->names);
    for (int64_t c = 0; c < in->columns; c++)
        in->names[c] = ic_text(host, &in->memory, "joint%d (deg)", (int)c + 1);

    IC_SCRATCH(host, scratch);
    const double *clean = infocap_sequence_values(in->takes[CLEAN]);
    double *values = IC_COPY(host, scratch, double, clean, count);
    for (int64_t t = 5; t < in->rows - 5; t += 9)
        values[t * in->columns] = NAN;
    infocap_sequence *take = NULL;
    must(host, infocap_sequence_new(host, values, in->rows, in->columns, in->columns, 1, 100,
                                    in->names, &take));
    in->takes[GAPPED] = kept(in, take);
    must(host, infocap_sequence_new_timed(host, clean, in->rows, in->columns, in->columns, 1, times,
                                          in->names, &take));
    in->takes[IRREGULAR] = kept(in, take);
    for (int64_t t = 0; t < in->rows; t++)
        for (int64_t c = 0; c < in->columns; c++)
            values[t * in->columns + c] = sin((double)(t * (1 + c % 2)) / 4 + (double)c);
    must(host, infocap_sequence_new(host, values, in->rows, in->columns, in->columns, 1, 100,
                                    in->names, &take));
    in->takes[CYCLIC] = kept(in, take);
}

DEFINE_WORKFLOW(from_columns) {
    RETURN_TAKE(infocap_sequence_new, infocap_sequence_values(in->takes[CLEAN]), in->rows,
                in->columns, 1, in->rows, 100, in->names);
}

DEFINE_WORKFLOW(from_stamps) {
    RETURN_TAKE(infocap_sequence_new_timed, infocap_sequence_values(in->takes[CLEAN]), in->rows,
                in->columns, in->columns, 1, in->values, in->names);
}

DEFINE_WORKFLOW(from_table) {
    RETURN_TAKE(infocap_sequence_from_table, NULL, infocap_sequence_values(in->takes[GAPPED]),
                in->rows, in->columns, in->columns, 1, in->names, NULL);
}

/* Labels are left out as they are; vectors go through text. */
DEFINE_WORKFLOW(from_frame) {
    static const char *const texts[] = {"left\nhand", "(1.5, 2.5)"};
    static const int32_t codes[1 << 12];
    const int64_t rows = ic_min(in->rows, IC_COUNT(codes));
    MAKE(infocap_table, table, infocap_table_new, rows);
    CALL(infocap_table_add_numbers, table, "a", infocap_sequence_values(in->takes[CLEAN]), rows);
    for (int i = 0; i <= variant; i++)
        CALL(infocap_table_add_texts, table, i ? "point" : "side", texts + i, 1, codes, rows, 0);
    RETURN_TAKE(infocap_sequence_from_columns, NULL, table);
}

DEFINE_WORKFLOW(annotate) {
    RETURN_TAKE(infocap_sequence_annotate, in->takes[CLEAN], in->values, NULL, 1, "a.csv", "table",
                (const char *[]){"a notice"}, 1);
}

DEFINE_WORKFLOW(choose_channels) {
    MAKE(infocap_sequence, all, infocap_sequence_keep, in->takes[GAPPED], (const char *[]){"j*"},
         1);
    MAKE(infocap_sequence, most, infocap_sequence_drop, all, (const char *[]){"1"}, 1);
    RETURN_TAKE(infocap_sequence_select, most, (int64_t[]){1, 0}, 2);
}

DEFINE_WORKFLOW(pair_channels) {
    MAKE(infocap_sequence, renamed, infocap_sequence_rename, in->takes[GAPPED], in->names,
         (const char *[]){"other"}, 1, NULL);
    RETURN_TAKE(infocap_sequence_drop_unshared, renamed, &in->takes[IRREGULAR], 1);
}

DEFINE_WORKFLOW(trim) {
    int64_t first = 0;
    CALL(infocap_sequence_frames_before, in->takes[IRREGULAR], 0.1, &first);
    RETURN_TAKE(infocap_sequence_trim, in->takes[IRREGULAR], first, in->rows);
}

DEFINE_WORKFLOW(unwrap) {
    IC_SCRATCH(host, scratch);
    int32_t *kinds = IC_ARRAY(host, scratch, int32_t, in->columns);
    if (!kinds)
        return INFOCAP_ERROR_MEMORY;
    kinds[4] = INFOCAP_CHANNEL_RADIANS;
    kinds[5] = INFOCAP_CHANNEL_DEGREES;
    for (int c = 0; c < 4; c++)
        kinds[c] = INFOCAP_CHANNEL_QUATERNION;
    RETURN_TAKE(infocap_sequence_unwrap, in->takes[GAPPED], kinds);
}

DEFINE_WORKFLOW(find_lead_in) {
    RETURN_TAKE(infocap_sequence_find_lead_in, in->takes[CLEAN]);
}

DEFINE_WORKFLOW(fill_gaps) {
    RETURN_TAKE(infocap_sequence_fill_gaps, in->takes[GAPPED], 3);
}

DEFINE_WORKFLOW(drop_gaps) {
    RETURN_TAKE(infocap_sequence_drop_gaps, in->takes[IRREGULAR], &in->takes[GAPPED], 1);
}

DEFINE_WORKFLOW(lowpass) {
    RETURN_TAKE(infocap_sequence_lowpass, in->takes[GAPPED], 6, 4);
}

DEFINE_WORKFLOW(resample) {
    RETURN_TAKE(infocap_sequence_resample, in->takes[variant], variant == CLEAN ? 120 : 37, 0);
}

DEFINE_WORKFLOW(simulate) {
    MAKE_DEFAULT(infocap_simulator, simulator);
    CALL(infocap_simulator_set_sources, simulator, ic_min(in->columns, MOST_SIMULATED_CHANNELS));
    CALL(infocap_simulator_set_duration, simulator, (double)in->rows / 120);
    CALL(infocap_simulator_set_channels, simulator, variant);
    CALL(infocap_simulator_set_tempo, simulator, 0.2);
    CALL(infocap_simulator_set_spread, simulator, 2);
    CALL(infocap_simulator_set_mixing, simulator, 10);
    CALL(infocap_simulator_set_repeats, simulator, 2);
    CALL_INTO(out->take, infocap_simulator_take, simulator, 1);
    RETURN_REPORT(infocap_simulator_report, simulator);
}

DEFINE_WORKFLOW(find_cycles) {
    MAKE(infocap_sequence, example, infocap_sequence_trim, in->takes[CYCLIC], 10, 35);
    MAKE(infocap_cuts, cuts, infocap_cuts_find_cycles, in->takes[CYCLIC], variant ? example : NULL);
    CALL_INTO(out->take, infocap_cuts_take, cuts, in->takes[GAPPED], 1);
    RETURN_REPORT(infocap_cuts_report, cuts);
}

DEFINE_WORKFLOW(search) {
    MAKE(infocap_sequence, query, infocap_sequence_trim, in->takes[CLEAN], 10, 50);
    MAKE(infocap_cuts, cuts, infocap_cuts_search, query, in->takes[CLEAN], 5, -1);
    RETURN_REPORT(infocap_cuts_report, cuts);
}

DEFINE_WORKFLOW(cut_at_crossings) {
    MAKE(infocap_events, events, infocap_events_find_crossings, in->takes[CYCLIC], "1", 0.5);
    MAKE(infocap_cuts, cuts, infocap_cuts_at_events, in->takes[CYCLIC], events, "rise", "fall", 0,
         0);
    RETURN_REPORT(infocap_cuts_report, cuts);
}

DEFINE_WORKFLOW(events_of_labels) {
    MAKE(infocap_table, table, infocap_table_new, in->rows);
    CALL(infocap_table_add_numbers, table, "trial", in->values, in->rows);
    MAKE(infocap_sequence, rest, infocap_sequence_without_labels, in->takes[IRREGULAR], table,
         "trial");
    MAKE(infocap_events, events, infocap_events_from_labels, rest, table, "trial");
    RETURN_REPORT(infocap_events_report, events);
}

DEFINE_WORKFLOW(events_at_times) {
    MAKE(infocap_events, events, infocap_events_new, in->values, NULL, NULL, in->rows, 0);
    RETURN_REPORT(infocap_events_report, events);
}

static const workflow workflows[] = {{"a take from columns", from_columns, 0, false},
                                     {"a take from time stamps", from_stamps, 0, false},
                                     {"a take from a table", from_table, 0, false},
                                     {"a take from a frame", from_frame, 0, false},
                                     {"a take from a frame of text", from_frame, 1, false},
                                     {"annotate", annotate, 0, false},
                                     {"choose channels", choose_channels, 0, false},
                                     {"rename and drop unshared", pair_channels, 0, false},
                                     {"trim", trim, 0, false},
                                     {"unwrap", unwrap, 0, false},
                                     {"find the lead-in", find_lead_in, 0, false},
                                     {"fill gaps", fill_gaps, 0, false},
                                     {"drop gaps", drop_gaps, 0, false},
                                     {"low-pass filter", lowpass, 0, false},
                                     {"resample upwards", resample, CLEAN, false},
                                     {"resample around gaps", resample, GAPPED, false},
                                     {"resample time stamps", resample, IRREGULAR, false},
                                     {"find cycles", find_cycles, 0, false},
                                     {"find cycles like an example", find_cycles, 1, false},
                                     {"search", search, 0, false},
                                     {"cut at crossings", cut_at_crossings, 0, false},
                                     {"events of labels", events_of_labels, 0, false},
                                     {"events at times", events_at_times, 0, false},
                                     {"simulate", simulate, 0, false},
                                     {"simulate 3 coupled channels", simulate, 3, false}};

const family TAKE_FAMILY = {"takes", prepare, workflows, IC_COUNT(workflows), {120, 20000}, 9};
