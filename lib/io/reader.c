/* The reading settings. */
#include "io/reader.h"

#include "io/text/words.h"

infocap_status infocap_reader_new(infocap_context *context, infocap_reader **out) {
    IC_BEGIN_OUT(context, out);
    *out = IC_TRY_HANDLE(context, infocap_reader);
    return INFOCAP_OK;
}

void infocap_reader_free(infocap_reader *reader) {
    ic_handle_free(reader);
}

const infocap_reader *ic_reader_or_default(const infocap_reader *reader) {
    static const infocap_reader defaults = {0};
    return reader ? reader : &defaults;
}

infocap_status infocap_reader_set_format(infocap_context *context, infocap_reader *reader,
                                         infocap_format format) {
    IC_SET(context, reader, format, format, infocap_format_name(format), "there is no format %d",
           (int)format);
}

static infocap_status set_rate(infocap_context *context, double rate, double *setting) {
    IC_REQUIRE(context, isfinite(rate) && rate >= 0,
               "the frame rate must be a positive number, not %g", rate);
    *setting = rate;
    return INFOCAP_OK;
}

infocap_status infocap_reader_set_rate(infocap_context *context, infocap_reader *reader,
                                       double rate) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, reader);
    return set_rate(context, rate, &reader->rate);
}

infocap_status infocap_reader_set_force_rate(infocap_context *context, infocap_reader *reader,
                                             double rate) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, reader);
    return set_rate(context, rate, &reader->forced_rate);
}

infocap_status infocap_reader_set_empty_rows(infocap_context *context, infocap_reader *reader,
                                             infocap_empty_rows meaning) {
    IC_SET(context, reader, empty_rows, meaning, (unsigned)meaning <= INFOCAP_EMPTY_ROWS_GAP,
           "%d is not a meaning of empty rows", (int)meaning);
}

static infocap_status replace_text(infocap_context *context, infocap_reader *reader,
                                   const char **setting, const char *text) {
    const char *copy = text ? IC_OR_RETURN(ic_copy_text(context, &reader->memory, text)) : NULL;
    ic_release(&reader->memory, (char *)*setting);
    *setting = copy;
    return INFOCAP_OK;
}

infocap_status infocap_reader_set_encoding(infocap_context *context, infocap_reader *reader,
                                           const char *encoding) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, reader);
    IC_REQUIRE(context, !encoding || *encoding, "the name of the encoding is empty");
    return replace_text(context, reader, &reader->encoding, encoding);
}

infocap_status infocap_reader_set_decimal_mark(infocap_context *context, infocap_reader *reader,
                                               infocap_decimal_mark mark) {
    static const char marks[] = {0, '.', ','};
    IC_SET(context, reader, decimal_mark, marks[mark], (unsigned)mark < sizeof marks,
           "there is no decimal mark %d", (int)mark);
}

infocap_status infocap_reader_set_time_unit(infocap_context *context, infocap_reader *reader,
                                            double seconds) {
    IC_SET(context, reader, time_unit, seconds, isfinite(seconds) && seconds >= 0,
           "the time unit must be a positive number of seconds, not %g", seconds);
}

infocap_status infocap_reader_choose_time_unit(infocap_context *context, infocap_reader *reader,
                                               const char *unit) {
    const double seconds = unit ? ic_seconds_in(ic_span_of(unit)) : 0;
    IC_SET(context, reader, time_unit, seconds, seconds > 0 || (unit && strcmp(unit, "auto") == 0),
           "{time_unit} must be one of ns, us, ms, s, min, h, d, not \"%s\"", unit ? unit : "");
}

infocap_status infocap_reader_set_skeleton(infocap_context *context, infocap_reader *reader,
                                           const char *path) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, reader);
    IC_REQUIRE(context, !path || *path, "the path of the skeleton is empty");
    return replace_text(context, reader, &reader->skeleton, path);
}

infocap_status infocap_reader_set_positions(infocap_context *context, infocap_reader *reader,
                                            infocap_positions positions) {
    IC_SET(context, reader, positions, positions, (unsigned)positions <= INFOCAP_POSITIONS_BODY,
           "%d is not a kind of joint position", (int)positions);
}

infocap_status infocap_reader_set_unwrap(infocap_context *context, infocap_reader *reader,
                                         int32_t unwrap) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, reader);
    reader->keep_wraps = !unwrap;
    return INFOCAP_OK;
}

infocap_status infocap_reader_set_analog(infocap_context *context, infocap_reader *reader,
                                         int32_t analog) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, reader);
    reader->analog = analog;
    return INFOCAP_OK;
}

infocap_status infocap_reader_set_keep_pose(infocap_context *context, infocap_reader *reader,
                                            int32_t keep) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, reader);
    reader->keep_pose = keep;
    return INFOCAP_OK;
}

infocap_status infocap_reader_set_min_confidence(infocap_context *context, infocap_reader *reader,
                                                 double confidence) {
    IC_SET(context, reader, min_confidence, confidence, isfinite(confidence) && confidence >= 0,
           "the least confidence must be 0 or more, not %g", confidence);
}

infocap_status infocap_reader_set_ignore_frame_numbers(infocap_context *context,
                                                       infocap_reader *reader, int32_t ignore) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, reader);
    reader->ignore_frame_numbers = ignore;
    return INFOCAP_OK;
}

infocap_status infocap_reader_set_clock(infocap_context *context, infocap_reader *reader,
                                        int64_t number) {
    IC_SET(context, reader, clock, number, number >= 0,
           "clocks are numbered from 1, so there is no clock %" PRId64, number);
}

infocap_status ic_check_take_options(infocap_context *context, const infocap_reader *reader,
                                     const char *path, unsigned has) {
    IC_REQUIRE(context, reader->min_confidence == 0 || has & IC_HAS_CONFIDENCES,
               "%s has no confidences of points to compare with a least one ({min_confidence})",
               path);
    IC_REQUIRE(context, !reader->analog || has & IC_HAS_ANALOG,
               "%s is not C3D, so it has no analog channels to ask for ({analog!})", path);
    IC_REQUIRE(context, !reader->clock || has & IC_HAS_CLOCKS,
               "%s has no columns of time to choose among ({clock})", path);
    return INFOCAP_OK;
}
