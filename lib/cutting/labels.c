/* Events where a column of labels changes, and the channels that only repeat that column. */
#include "cutting/events.h"
#include "table/table.h"

enum {
    LEAST_RUN = 10 /* frames for each step of a channel of labels, on average */
};

static bool same_number(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

static bool is_text(const ic_table_column *column, bool are_codes, int64_t row) {
    return column->texts &&
           (column->first_text >= 0 || (are_codes && !isnan(column->numbers[row])));
}

static bool same_label(const ic_table_column *column, bool are_codes, int64_t a, int64_t b) {
    if (is_text(column, are_codes, a))
        return strcmp(column->texts[a], column->texts[b]) == 0;
    return same_number(column->numbers[a], column->numbers[b]);
}

static ic_label label_at(const ic_table_column *column, bool are_codes, int64_t row) {
    ic_label label = {""};
    if (is_text(column, are_codes, row))
        ic_format(label.text, sizeof label.text, "%s", column->texts[row]);
    else if (!isnan(column->numbers[row]))
        ic_format(label.text, sizeof label.text, "%.15g", column->numbers[row]);
    return label;
}

infocap_status infocap_events_from_labels(infocap_context *context,
                                          const infocap_sequence *recording,
                                          const infocap_table *table, const char *column,
                                          infocap_events **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, recording);
    IC_REQUIRE_POINTER(context, table);
    IC_REQUIRE_POINTER(context, column);
    IC_TRY(ic_require_clock(context, recording));
    const ic_table_column *labels = NULL;
    IC_TRY(ic_find_table_column(context, table, column, &labels));
    if (table->rows != recording->frames)
        return IC_FAIL(context, INFOCAP_ERROR_MISMATCH,
                       "there are %" PRId64 " labels for the %" PRId64 " frames of %s", table->rows,
                       recording->frames, ic_source_label(recording));
    bool are_codes = false;
    if (labels->texts)
        IC_TRY(ic_are_codes(context, labels->texts, labels->numbers, table->rows, &are_codes));
    IC_OWNED infocap_events *events = NULL;
    IC_TRY(ic_events_new(context, ic_time_of_frame(recording, recording->frames), &events));
    int64_t first = 0;
    IC_FOR (context, last, table->rows, 8) {
        if (last + 1 < table->rows && same_label(labels, are_codes, first, last + 1))
            continue;
        const ic_label label = label_at(labels, are_codes, first);
        const double end = ic_time_of_frame(recording, last + 1);
        if (end == ic_time_of_frame(recording, last))
            return IC_FAIL(context, INFOCAP_ERROR_DATA,
                           "the label changes after %s, but the time does not",
                           ic_name_row(context, table, last).text);
        if (label.text[0])
            IC_TRY(ic_events_add(context, events,
                                 (ic_event){ic_time_of_frame(recording, first),
                                            last > first ? end : NAN, label.text}));
        first = last + 1;
    }
    IC_TRY(ic_events_finish(context, events));
    *out = IC_TAKE(events);
    return INFOCAP_OK;
}

/* Whether a channel changes wherever the labels do, and otherwise only in single steps. */
static bool steps_with(const infocap_sequence *recording, int64_t channel,
                       const ic_table_column *labels) {
    int64_t steps = 0;
    int64_t shared = 0;
    bool moved = false;
    for (int64_t t = 1; t < recording->frames; t++) {
        const double *value = recording->values + t * recording->channels + channel;
        const bool moves = !same_number(*value, value[-recording->channels]);
        const bool relabelled = !same_label(labels, false, t - 1, t);
        if (relabelled ? !moves : moves && moved)
            return false;
        steps += moves;
        shared += relabelled;
        moved = moves;
    }
    return shared > 0 && LEAST_RUN * steps <= recording->frames;
}

infocap_status infocap_sequence_without_labels(infocap_context *context,
                                               const infocap_sequence *recording,
                                               const infocap_table *table, const char *column,
                                               infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, recording);
    IC_REQUIRE_POINTER(context, table);
    IC_REQUIRE_POINTER(context, column);
    const ic_table_column *labels = NULL;
    IC_TRY(ic_find_table_column(context, table, column, &labels));
    const int64_t channels = recording->channels;
    IC_SCRATCH(context, scratch);
    bool *marks = IC_TRY_ARRAY(context, scratch, bool, channels);
    IC_FOR (context, c, table->rows == recording->frames ? channels : 0, table->rows)
        /* A filter changes the values of a file's column, but not its name. */
        marks[c] = steps_with(recording, c, labels) ||
                   (table->source && recording->names && strcmp(recording->names[c], column) == 0);
    if (!memchr(marks, false, (size_t)channels))
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s has no channel but its labels",
                       ic_source_label(recording));
    IC_OWNED infocap_sequence *rest = NULL;
    IC_TRY(ic_sequence_without(context, recording, marks, &rest));
    if (rest->channels < channels)
        IC_TRY(ic_note_channels(context, rest, recording, marks, "as labels, left out"));
    *out = IC_TAKE(rest);
    return INFOCAP_OK;
}
