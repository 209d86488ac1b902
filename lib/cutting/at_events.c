/* Cuts from event to event, or around each. */
#include "cutting/cuts.h"
#include "cutting/events.h"

enum {
    NAMED_LABELS = 12
};

/* Events belong to another recording if the durations differ by this many frames. Resampling may
 * change the duration by less. */
static const double OTHER_DURATION = 2.5;
static const double OTHER_DURATION_S = 0.1;

static bool has_label(const ic_event *event, const char *label) {
    return !label || strcmp(event->label, label) == 0;
}

/* The first event from `first` on that has the label, or the end. */
static const ic_event *next_with(const ic_event *first, const ic_event *end, const char *label) {
    while (first < end && !has_label(first, label))
        first++;
    return first;
}

static infocap_status require_label(infocap_context *context, const infocap_events *events,
                                    const char *label) {
    if (events->count == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "there are no events to cut at");
    const ic_event *end = events->items + events->count;
    if (next_with(events->items, end, label) < end)
        return INFOCAP_OK;
    ic_set_message(context, "no event is labelled \"%s\"; the labels are", label);
    int named = 0;
    for (const ic_event *event = events->items; event < end && named < NAMED_LABELS; event++)
        if (next_with(events->items, event, event->label) == event)
            ic_extend_message(context, "%s \"%s\"", named++ ? "," : "", event->label);
    return INFOCAP_ERROR_ARGUMENT;
}

/* The nearest frame, the first of those with one time, or -1 outside the recording. */
static int64_t frame_at(const infocap_sequence *recording, double time) {
    const int64_t frames = recording->frames;
    const double half = ic_time_of_frame(recording, frames) / (double)frames / 2;
    if (!(time >= -half && time <= ic_time_of_frame(recording, frames) + half))
        return -1;
    int64_t low = 0;
    for (int64_t high = frames; low < high;) {
        const int64_t middle = (low + high) / 2;
        const double here = ic_time_of_frame(recording, middle);
        if (here < time && ic_time_of_frame(recording, middle + 1) - time <= time - here)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* When the stretch of an event ends, before any margin; NaN if nothing ends it. */
static double end_of(const infocap_cuts *cuts, const ic_event *event, const ic_event *end,
                     bool lasting) {
    const ic_event *next = next_with(event + 1, end, cuts->settings.label);
    const char *until = cuts->settings.until;
    if (until) {
        /* An end after the next start belongs to that. */
        end = next < end ? next + 1 : end;
        next = next_with(event + 1, end, until);
    } else if (cuts->settings.before > 0 || cuts->settings.after > 0) {
        return event->time;
    } else if (lasting) {
        return event->end;
    }
    return next < end ? next->time : NAN;
}

static infocap_status add_stretches(infocap_context *context, const infocap_sequence *recording,
                                    const infocap_events *events, infocap_cuts *cuts) {
    const ic_event *end = events->items + events->count;
    bool lasting = false;
    IC_FOR (context, i, events->count, 8)
        lasting |=
            has_label(&events->items[i], cuts->settings.label) && !isnan(events->items[i].end);
    char *labels = NULL;
    IC_TRY(IC_DUPLICATE(context, &cuts->memory, labels, events->labels, events->label_bytes));
    int64_t chosen = 0;
    int64_t endless = 0;
    IC_FOR (context, i, events->count, 256) {
        const ic_event *event = &events->items[i];
        if (!has_label(event, cuts->settings.label))
            continue;
        const double last = end_of(cuts, event, end, lasting);
        ic_cut cut = {frame_at(recording, event->time - cuts->settings.before),
                      frame_at(recording, last + cuts->settings.after), NAN, NULL};
        chosen++;
        endless += isnan(last);
        if (cut.start < 0 || cut.stop <= cut.start)
            continue;
        cut.label = labels + (event->label - events->labels);
        IC_TRY(ic_cuts_add(context, cuts, cut));
    }
    ic_label lost;
    ic_format(
        lost.text, sizeof lost.text,
        "%" PRId64 " with no event to end it, and %" PRId64 " empty or beyond the recording's %g s",
        endless, chosen - endless - cuts->count, ic_time_of_frame(recording, recording->frames));
    if (cuts->count == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "no event gives a stretch of %s: %s",
                       ic_source_label(recording), lost.text);
    if (cuts->count == chosen)
        return INFOCAP_OK;
    return ic_notice(context, &cuts->memory, &cuts->notices,
                     "of %" PRId64 " events, some give no stretch: %s", chosen, lost.text);
}

infocap_status infocap_cuts_at_events(infocap_context *context, const infocap_sequence *recording,
                                      const infocap_events *events, const char *label,
                                      const char *until, double before, double after,
                                      infocap_cuts **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, recording);
    IC_REQUIRE_POINTER(context, events);
    IC_REQUIRE(context, before >= 0 && after >= 0 && isfinite(before + after),
               "the times before and after an event must be 0 or more seconds, not %g and %g",
               before, after);
    IC_TRY(ic_require_clock(context, recording));
    const double duration = ic_time_of_frame(recording, recording->frames);
    if (events->duration > 0 &&
        fabs(events->duration - duration) >
            fmax(OTHER_DURATION * duration / (double)recording->frames, OTHER_DURATION_S))
        return IC_FAIL(context, INFOCAP_ERROR_MISMATCH,
                       "the events are from a recording of %g s, but %s lasts %g s: cut it before "
                       "it is trimmed",
                       events->duration, ic_source_label(recording), duration);
    IC_TRY(require_label(context, events, label));
    IC_TRY(require_label(context, events, until));
    IC_OWNED infocap_cuts *cuts = NULL;
    IC_TRY(ic_cuts_new(context, recording, IC_CUT_EVENTS, &cuts));
    cuts->settings.label = label ? IC_OR_RETURN(ic_copy_text(context, &cuts->memory, label)) : NULL;
    cuts->settings.until = until ? IC_OR_RETURN(ic_copy_text(context, &cuts->memory, until)) : NULL;
    cuts->settings.before = before;
    cuts->settings.after = after;
    IC_TRY(add_stretches(context, recording, events, cuts));
    IC_TRY(ic_cuts_summarise(context, cuts));
    *out = IC_TAKE(cuts);
    return INFOCAP_OK;
}
