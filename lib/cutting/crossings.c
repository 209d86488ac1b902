/* Events where a channel crosses a level. */
#include "cutting/events.h"
#include "stats/sample.h"

/* A crossing counts once the channel has gone this share of the way from the level to its median
 * on that side, so that noise at the level makes one event and not many. */
static const double CLEARANCE = 0.25;

static infocap_status one_channel(infocap_context *context, const infocap_sequence *recording,
                                  const char *pattern, int64_t *channel) {
    IC_SCRATCH(context, scratch);
    int32_t *matched = IC_TRY_ARRAY(context, scratch, int32_t, recording->channels);
    IC_TRY(infocap_sequence_match(context, recording, &pattern, 1, matched));
    int64_t count = 0;
    for (int64_t c = 0; c < recording->channels; c++)
        if (matched[c]) {
            *channel = c;
            count++;
        }
    IC_REQUIRE(context, count == 1,
               "\"%s\" matches %" PRId64 " channels, but a threshold is for one", pattern, count);
    return INFOCAP_OK;
}

/* How far a crossing must go, below the level and above it. */
static infocap_status find_clearances(infocap_context *context, const infocap_sequence *recording,
                                      int64_t channel, double level, double clearances[2]) {
    IC_SCRATCH(context, scratch);
    double *distances = IC_TRY_RAW(context, scratch, double, recording->frames);
    for (int above = 0; above < 2; above++) {
        int64_t count = 0;
        IC_FOR (context, i, recording->frames - recording->lead_in, 8) {
            const int64_t t = recording->lead_in + i;
            const double value = recording->values[t * recording->channels + channel];
            if (!isfinite(value))
                return IC_FAIL(
                    context, INFOCAP_ERROR_DATA,
                    "%s has a gap in %s at frame %" PRId64
                    " (from 0), which could hide a crossing: fill it ({fill_gaps() FRAMES})",
                    ic_source_label(recording), ic_channel_label(recording, channel).text, t);
            if ((value > level) == above)
                distances[count++] = fabs(value - level);
        }
        if (count == 0)
            return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s of %s is never %s %g",
                           ic_channel_label(recording, channel).text, ic_source_label(recording),
                           above ? "above" : "at or below", level);
        IC_TRY(ic_long_quantile(context, distances, count, 0.5, &clearances[above]));
        clearances[above] *= CLEARANCE;
    }
    return INFOCAP_OK;
}

infocap_status infocap_events_find_crossings(infocap_context *context,
                                             const infocap_sequence *recording, const char *channel,
                                             double level, infocap_events **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, recording);
    IC_REQUIRE_POINTER(context, channel);
    IC_REQUIRE(context, isfinite(level), "a threshold cannot be %g", level);
    IC_TRY(ic_require_clock(context, recording));
    int64_t position = 0;
    double clearances[2];
    IC_TRY(one_channel(context, recording, channel, &position));
    IC_TRY(find_clearances(context, recording, position, level, clearances));
    IC_OWNED infocap_events *events = NULL;
    IC_TRY(ic_events_new(context, ic_time_of_frame(recording, recording->frames), &events));
    const double *values = recording->values + position;
    int64_t crossed = recording->lead_in;
    int settled = -1; /* the side that was last cleared */
    bool was_above = false;
    IC_FOR (context, i, recording->frames - recording->lead_in, 8) {
        const int64_t t = recording->lead_in + i;
        const double excess = values[t * recording->channels] - level;
        const bool above = excess > 0;
        crossed = above == was_above ? crossed : t;
        was_above = above;
        if (above == settled || fabs(excess) < clearances[above])
            continue;
        if (settled >= 0)
            IC_TRY(ic_events_add(
                context, events,
                (ic_event){ic_time_of_frame(recording, crossed), NAN, above ? "rise" : "fall"}));
        settled = above;
    }
    IC_TRY(ic_events_finish(context, events));
    *out = IC_TAKE(events);
    return INFOCAP_OK;
}
