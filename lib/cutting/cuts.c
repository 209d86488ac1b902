#include "cutting/cuts.h"

#include "core/report.h"
#include "stats/sample.h"

#include <infocap/prepare.h>

static const char *const METHODS[] = {"cycles", "search", "events"};

infocap_status ic_cuts_new(infocap_context *context, const infocap_sequence *recording,
                           ic_cut_method method, infocap_cuts **out) {
    IC_OWNED infocap_cuts *cuts = IC_TRY_HANDLE(context, infocap_cuts);
    cuts->method = method;
    cuts->frames = recording->frames;
    cuts->rate = recording->rate;
    if (recording->source) {
        cuts->source = IC_OR_RETURN(ic_copy_text(context, &cuts->memory, recording->source));
    }
    IC_TRY(ic_notices_append(context, &cuts->memory, &cuts->notices, &recording->notices));
    *out = IC_TAKE(cuts);
    return INFOCAP_OK;
}

infocap_status ic_cuts_add(infocap_context *context, infocap_cuts *cuts, ic_cut cut) {
    IC_TRY(IC_RESERVE(context, &cuts->memory, cuts->items, cuts->capacity, cuts->count + 1));
    cuts->items[cuts->count++] = cut;
    return INFOCAP_OK;
}

infocap_status ic_cuts_summarise(infocap_context *context, infocap_cuts *cuts) {
    IC_SCRATCH(context, scratch);
    double *lengths = IC_TRY_RAW(context, scratch, double, cuts->count);
    int32_t *opened = IC_TRY_ARRAY(context, scratch, int32_t, cuts->frames + 1);
    IC_FOR (context, i, cuts->count, 1) {
        lengths[i] = (double)(cuts->items[i].stop - cuts->items[i].start);
        opened[cuts->items[i].start]++;
        opened[cuts->items[i].stop]--;
    }
    int64_t open = 0;
    int64_t outside = 0;
    IC_FOR (context, t, cuts->frames, 1) {
        open += opened[t];
        outside += open == 0;
    }
    cuts->length = ic_median(lengths, cuts->count);
    IC_FOR (context, i, ic_max(cuts->count - 1, 0), 1)
        lengths[i] = (double)(cuts->items[i + 1].start - cuts->items[i].start);
    cuts->period = ic_median(lengths, ic_max(cuts->count - 1, 0));
    cuts->left_out = (double)outside / (double)cuts->frames;
    return INFOCAP_OK;
}

void infocap_cuts_free(infocap_cuts *cuts) {
    ic_handle_free(cuts);
}

int64_t infocap_cuts_count(const infocap_cuts *cuts) {
    return cuts ? cuts->count : 0;
}

int64_t infocap_cuts_start(const infocap_cuts *cuts, int64_t index) {
    return cuts && index >= 0 && index < cuts->count ? cuts->items[index].start : -1;
}

int64_t infocap_cuts_stop(const infocap_cuts *cuts, int64_t index) {
    return cuts && index >= 0 && index < cuts->count ? cuts->items[index].stop : -1;
}

double infocap_cuts_left_out(const infocap_cuts *cuts) {
    return cuts ? cuts->left_out : NAN;
}

infocap_status infocap_cuts_take(infocap_context *context, const infocap_cuts *cuts,
                                 const infocap_sequence *recording, int64_t index,
                                 infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, cuts);
    IC_REQUIRE_POINTER(context, recording);
    IC_REQUIRE(context, index >= 0 && index < cuts->count,
               "there is no stretch %" PRId64 " (from 0) among %" PRId64, index, cuts->count);
    if (recording->frames != cuts->frames)
        return IC_FAIL(context, INFOCAP_ERROR_MISMATCH,
                       "%s has %" PRId64 " frames, but the cuts are for a recording of %" PRId64,
                       ic_source_label(recording), recording->frames, cuts->frames);
    IC_TRY(infocap_sequence_trim(context, recording, cuts->items[index].start,
                                 cuts->items[index].stop, out));
    /* The cuts say where each lies. A notice for each would bury those that matter. */
    (*out)->notices.count = recording->notices.count;
    return INFOCAP_OK;
}

static void put_settings(infocap_report *settings, const infocap_cuts *cuts) {
    ic_put_text(settings, "method", METHODS[cuts->method]);
    if (cuts->method == IC_CUT_CYCLES) {
        ic_put_flag(settings, "example", cuts->settings.example);
    } else if (cuts->method == IC_CUT_EVENTS) {
        ic_put_text(settings, "label", cuts->settings.label);
        ic_put_text(settings, "until", cuts->settings.until);
        ic_put_number(settings, "before", cuts->settings.before);
        ic_put_number(settings, "after", cuts->settings.after);
    } else {
        ic_put_number(settings, "count",
                      cuts->settings.count < 0 ? NAN : (double)cuts->settings.count);
        ic_put_number(settings, "max_cost",
                      cuts->settings.max_cost < 0 ? NAN : cuts->settings.max_cost);
    }
}

infocap_status infocap_cuts_report(infocap_context *context, const infocap_cuts *cuts,
                                   infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, cuts);
    const double rate = cuts->rate > 0 ? cuts->rate : NAN;
    infocap_report *report = ic_report_start(context);
    ic_put_text(report, "source", cuts->source);
    ic_put_integer(report, "frames", cuts->frames);
    ic_put_number(report, "rate", rate);
    infocap_report *table = ic_put_table(report, "cuts", cuts->count);
    IC_PUT_INDEX_COLUMN(table, cuts->items, start);
    IC_PUT_COLUMN(table, cuts->items, stop);
    if (cuts->method == IC_CUT_EVENTS)
        IC_PUT_COLUMN(table, cuts->items, label);
    else
        IC_PUT_COLUMN(table, cuts->items, cost);
    ic_put_number(report, "length_frames", cuts->length);
    if (cuts->method == IC_CUT_CYCLES) {
        ic_put_number(report, "period_frames", cuts->period);
        ic_put_number(report, "period", cuts->period / rate);
    }
    ic_put_number(report, "left_out", cuts->left_out);
    ic_put_notices(report, &cuts->notices);
    put_settings(ic_put_record(report, "settings"), cuts);
    return ic_report_finish(report, out);
}
