#include "sequence/sequence.h"

#include "linalg/kernels/copy.h"
#include "sequence/gaps.h"
#include "sequence/times.h"

enum {
    COPY_FRAMES = 128
};

static infocap_status check_size(infocap_context *context, int64_t frames, int64_t channels) {
    if (frames < 1 || channels < 1)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "the take is empty: it has %" PRId64 " frames of %" PRId64 " channels",
                       frames, channels);
    if (frames > IC_MAX_FRAMES || channels > IC_MAX_CHANNELS)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                       "a take of %" PRId64 " frames and %" PRId64
                       " channels is past the limit of %d frames and %d channels",
                       frames, channels, IC_MAX_FRAMES, IC_MAX_CHANNELS);
    return INFOCAP_OK;
}

infocap_status ic_sequence_borrow(infocap_context *context, ic_arena *arena, const double *values,
                                  int64_t frames, int64_t channels, infocap_sequence *view) {
    IC_TRY(check_size(context, frames, channels));
    IC_REQUIRE_POINTER(context, values);
    *view = (infocap_sequence){.frames = frames, .channels = channels, .values = (double *)values};
    view->kinds = IC_TRY_ARRAY(context, arena, infocap_channel_kind, channels);
    view->units = IC_TRY_ARRAY(context, arena, ic_unit, channels);
    return INFOCAP_OK;
}

infocap_status ic_sequence_new(infocap_context *context, int64_t frames, int64_t channels,
                               infocap_sequence **out) {
    IC_TRY(check_size(context, frames, channels));
    IC_OWNED infocap_sequence *sequence = IC_TRY_HANDLE(context, infocap_sequence);
    sequence->frames = frames;
    sequence->channels = channels;
    sequence->values = IC_TRY_RAW(context, &sequence->memory, double, (frames * channels));
    sequence->kinds = IC_TRY_ARRAY(context, &sequence->memory, infocap_channel_kind, channels);
    sequence->units = IC_TRY_ARRAY(context, &sequence->memory, ic_unit, channels);
    *out = IC_TAKE(sequence);
    return INFOCAP_OK;
}

static infocap_status set_origin(infocap_context *context, infocap_sequence *sequence,
                                 const char *source, const char *format) {
    sequence->source =
        source ? IC_OR_RETURN(ic_copy_text(context, &sequence->memory, source)) : NULL;
    sequence->format =
        format ? IC_OR_RETURN(ic_copy_text(context, &sequence->memory, format)) : NULL;
    return INFOCAP_OK;
}

infocap_status ic_sequence_derive(infocap_context *context, const infocap_sequence *parent,
                                  int64_t frames, const int64_t *listed, int64_t channels,
                                  infocap_sequence **out) {
    IC_OWNED infocap_sequence *child = NULL;
    IC_TRY(ic_sequence_new(context, frames, channels, &child));
    IC_SCRATCH(context, scratch);
    const char **names = IC_TRY_ARRAY(context, scratch, const char *, channels);
    for (int64_t c = 0; c < channels; c++) {
        const int64_t from = listed ? listed[c] : c;
        child->kinds[c] = parent->kinds[from];
        child->units[c] = parent->units[from];
        names[c] = infocap_sequence_channel_name(parent, from);
    }
    child->rate = parent->rate;
    if (parent->names)
        child->names = IC_OR_RETURN(ic_copy_texts(context, &child->memory, names, channels));
    IC_TRY(set_origin(context, child, parent->source, parent->format));
    IC_TRY(ic_notices_append(context, &child->memory, &child->notices, &parent->notices));
    *out = IC_TAKE(child);
    return INFOCAP_OK;
}

infocap_status ic_sequence_copy(infocap_context *context, const infocap_sequence *parent,
                                const int64_t *listed, int64_t channels, infocap_sequence **out) {
    IC_OWNED infocap_sequence *copy = NULL;
    IC_TRY(ic_sequence_derive(context, parent, parent->frames, listed, channels, &copy));
    copy->lead_in = parent->lead_in;
    IC_TRY(ic_sequence_store_times(context, copy, parent->times));
    if (!listed)
        IC_TRY(ic_copy_values(context, copy->values, parent->values, parent->frames * channels));
    IC_FOR (context, t, listed ? parent->frames : 0, channels) {
        const double *frame = parent->values + t * parent->channels;
        for (int64_t c = 0; c < channels; c++)
            copy->values[t * channels + c] = frame[listed[c]];
    }
    *out = IC_TAKE(copy);
    return INFOCAP_OK;
}

infocap_status ic_sequence_set_kinds(infocap_context *context, infocap_sequence *sequence,
                                     const int32_t *kinds) {
    for (int64_t c = 0; c < sequence->channels; c++) {
        const int32_t kind = kinds ? kinds[c] : INFOCAP_CHANNEL_OTHER;
        IC_REQUIRE(context, kind >= INFOCAP_CHANNEL_OTHER && kind <= INFOCAP_CHANNEL_AXIS_RADIANS,
                   "%d is not a kind of channel", kind);
        sequence->kinds[c] = (infocap_channel_kind)kind;
    }
    return INFOCAP_OK;
}

infocap_status infocap_sequence_new(infocap_context *context, const double *values, int64_t frames,
                                    int64_t channels, int64_t frame_stride, int64_t channel_stride,
                                    double rate, const char *const *names, infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE(context, isfinite(rate) && rate >= 0,
               "the frame rate must be a positive number, not %g", rate);
    IC_OWNED infocap_sequence *sequence = NULL;
    IC_TRY(ic_sequence_new(context, frames, channels, &sequence));
    IC_REQUIRE_POINTER(context, values);
    sequence->rate = rate;
    if (names) {
        for (int64_t c = 0; c < channels; c++)
            IC_REQUIRE(context, names[c], "the name of channel %" PRId64 " is NULL", c + 1);
        sequence->names = IC_OR_RETURN(ic_copy_texts(context, &sequence->memory, names, channels));
    }
    for (int64_t t = 0; t < frames; t += COPY_FRAMES) {
        IC_TRY(ic_poll(context));
        const ic_matrix block = {values + t * frame_stride, ic_min(COPY_FRAMES, frames - t),
                                 channels, frame_stride, channel_stride};
        IC_KERNEL(context, ic_copy_matrix)(block, sequence->values + t * channels, channels);
    }
    IC_TRY(ic_find_lost_values(context, sequence));
    *out = IC_TAKE(sequence);
    return INFOCAP_OK;
}

infocap_status infocap_sequence_new_timed(infocap_context *context, const double *values,
                                          int64_t frames, int64_t channels, int64_t frame_stride,
                                          int64_t channel_stride, const double *times,
                                          const char *const *names, infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_OWNED infocap_sequence *sequence = NULL;
    IC_TRY(infocap_sequence_new(context, values, frames, channels, frame_stride, channel_stride, 0,
                                names, &sequence));
    IC_REQUIRE_POINTER(context, times);
    IC_TRY(ic_sequence_set_times(context, sequence, times));
    *out = IC_TAKE(sequence);
    return INFOCAP_OK;
}

infocap_status infocap_sequence_annotate(infocap_context *context, const infocap_sequence *sequence,
                                         const double *times, const int32_t *kinds, int64_t lead_in,
                                         const char *source, const char *format,
                                         const char *const *notices, int64_t notice_count,
                                         infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, sequence);
    IC_REQUIRE(context, lead_in >= 0 && lead_in < sequence->frames,
               "the lead-in must be 0 to %" PRId64 " frames, not %" PRId64, sequence->frames - 1,
               lead_in);
    IC_REQUIRE_ARRAY(context, notices, notice_count);
    IC_OWNED infocap_sequence *copy = NULL;
    IC_TRY(ic_sequence_copy(context, sequence, NULL, sequence->channels, &copy));
    copy->lead_in = lead_in;
    IC_TRY(ic_sequence_store_times(context, copy, times));
    IC_TRY(ic_sequence_set_kinds(context, copy, kinds));
    IC_TRY(set_origin(context, copy, source, format));
    copy->notices.count = 0;
    for (int64_t i = 0; i < notice_count; i++) {
        IC_REQUIRE(context, notices[i], "notice %" PRId64 " is NULL", i + 1);
        IC_TRY(IC_NOTE(context, copy, "%s", notices[i]));
    }
    *out = IC_TAKE(copy);
    return INFOCAP_OK;
}

void infocap_sequence_free(infocap_sequence *sequence) {
    ic_handle_free(sequence);
}

int64_t infocap_sequence_frames(const infocap_sequence *sequence) {
    return sequence ? sequence->frames : 0;
}

int64_t infocap_sequence_channels(const infocap_sequence *sequence) {
    return sequence ? sequence->channels : 0;
}

double infocap_sequence_rate(const infocap_sequence *sequence) {
    return sequence ? sequence->rate : 0;
}

const double *infocap_sequence_values(const infocap_sequence *sequence) {
    return sequence ? sequence->values : NULL;
}

const char *infocap_sequence_channel_name(const infocap_sequence *sequence, int64_t channel) {
    if (!sequence || !sequence->names || channel < 0 || channel >= sequence->channels)
        return NULL;
    return sequence->names[channel];
}

infocap_channel_kind infocap_sequence_channel_kind(const infocap_sequence *sequence,
                                                   int64_t channel) {
    if (!sequence || channel < 0 || channel >= sequence->channels)
        return INFOCAP_CHANNEL_OTHER;
    return sequence->kinds[channel];
}

const double *infocap_sequence_times(const infocap_sequence *sequence) {
    return sequence ? sequence->times : NULL;
}

int64_t infocap_sequence_lead_in(const infocap_sequence *sequence) {
    return sequence ? sequence->lead_in : 0;
}
