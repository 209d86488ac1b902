/* The report of a sequence. */
#include "core/report.h"
#include "sequence/sequence.h"

typedef struct {
    int64_t index, missing;
    const char *name, *kind, *unit;
    double min, max;
} channel_summary;

static infocap_status summarise(infocap_context *context, const infocap_sequence *sequence,
                                channel_summary *channels) {
    static const char *const kinds[] = {"other",      "degrees",      "radians",
                                        "quaternion", "axis_degrees", "axis_radians"};
    for (int64_t c = 0; c < sequence->channels; c++)
        channels[c] = (channel_summary){.index = c,
                                        .name = infocap_sequence_channel_name(sequence, c),
                                        .kind = kinds[sequence->kinds[c]],
                                        .unit = ic_unit_name(sequence->units[c]),
                                        .min = NAN,
                                        .max = NAN};
    IC_FOR (context, t, sequence->frames, sequence->channels) {
        for (int64_t c = 0; c < sequence->channels; c++) {
            const double value = sequence->values[t * sequence->channels + c];
            channel_summary *channel = &channels[c];
            if (!isfinite(value)) {
                channel->missing++;
                continue;
            }
            channel->min = channel->min < value ? channel->min : value;
            channel->max = channel->max > value ? channel->max : value;
        }
    }
    return INFOCAP_OK;
}

infocap_status infocap_sequence_report(infocap_context *context, const infocap_sequence *sequence,
                                       infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, sequence);
    IC_SCRATCH(context, scratch);
    channel_summary *channels = IC_TRY_ARRAY(context, scratch, channel_summary, sequence->channels);
    IC_TRY(summarise(context, sequence, channels));

    const double rate = sequence->rate > 0 ? sequence->rate : NAN;
    infocap_report *report = ic_report_start(context);
    ic_put_text(report, "source", sequence->source);
    ic_put_text(report, "format", sequence->format);
    ic_put_integer(report, "frames", sequence->frames);
    ic_put_number(report, "rate", rate);
    const double *times = sequence->times;
    ic_put_number(report, "seconds",
                  times ? times[sequence->frames - 1] - times[0] : (double)sequence->frames / rate);
    ic_put_flag(report, "regular", !times);
    ic_put_integer(report, "lead_in", sequence->lead_in);
    infocap_report *table = ic_put_table(report, "channels", sequence->channels);
    IC_PUT_INDEX_COLUMN(table, channels, index);
    IC_PUT_COLUMN(table, channels, name);
    IC_PUT_COLUMN(table, channels, kind);
    IC_PUT_COLUMN(table, channels, unit);
    IC_PUT_COLUMN(table, channels, min);
    IC_PUT_COLUMN(table, channels, max);
    IC_PUT_COLUMN(table, channels, missing);
    ic_put_notices(report, &sequence->notices);
    return ic_report_finish(report, out);
}
