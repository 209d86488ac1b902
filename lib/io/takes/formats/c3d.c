/* The points of a C3D file, as channels LABEL.x, LABEL.y and LABEL.z. */
#include "io/reader.h"
#include "io/takes/formats/c3d_analog.h"
#include "io/takes/lost_points.h"

enum {
    C3D_KEY = 0x50,
    HEADER_FIELD_BYTES = 24,
    MOST_LISTED = 1024, /* labels of one type of model output */
    POINTS_PER_POLL = 1 << 15
};

bool ic_is_c3d(const ic_file *file) {
    /* Text has no zeros, and UTF-16 has no key. */
    return file->size >= HEADER_FIELD_BYTES && file->bytes[0] != 0 && file->bytes[1] == C3D_KEY &&
           memchr(file->bytes, 0, HEADER_FIELD_BYTES);
}

/* Inlined once per encoding. A point is missing if its fourth word, the residual, is negative. */
static inline __attribute__((always_inline)) void decode(ic_c3d_processor processor, bool floats,
                                                         const ic_c3d_layout *layout,
                                                         const uint8_t *at, double *out) {
    const double scale = layout->scale;
    for (int64_t p = 0; p < layout->points; p++, at += floats ? 16 : 8, out += 3) {
        double words[4];
        for (int64_t i = 0; i < 4; i++)
            words[i] = floats ? (double)ic_c3d_float(processor, at + 4 * i)
                              : (double)(int16_t)ic_c3d_word(processor, at + 2 * i);
        const bool missing = words[3] < 0 || words[3] == UINT16_MAX; /* -1, written unsigned */
        const double factor = missing ? NAN : floats ? 1 : scale;
        for (int i = 0; i < 3; i++)
            out[i] = words[i] * factor;
    }
}

static void decode_frame(const ic_c3d_layout *layout, const uint8_t *at, double *out) {
    const ic_c3d_processor processor = layout->parameters.processor;
    if (layout->scale > 0 && processor == IC_C3D_MIPS)
        decode(IC_C3D_MIPS, false, layout, at, out);
    else if (layout->scale > 0)
        decode(IC_C3D_INTEL, false, layout, at, out);
    else if (processor == IC_C3D_MIPS)
        decode(IC_C3D_MIPS, true, layout, at, out);
    else if (processor == IC_C3D_DEC)
        decode(IC_C3D_DEC, true, layout, at, out);
    else
        decode(IC_C3D_INTEL, true, layout, at, out);
}

/* An unlabelled point is named by its number. */
static infocap_status name_point(infocap_context *context, const infocap_reader *reader,
                                 const char *path, ic_span label, int64_t point,
                                 infocap_sequence *take) {
    IC_SCRATCH(context, scratch);
    const char *name = NULL;
    IC_TRY(
        ic_c3d_label(context, scratch, reader->encoding, path, label, "point", point + 1, &name));
    for (int i = 0; i < 3; i++) {
        take->names[3 * point + i] = IC_OR_RETURN(
            *name ? ic_text(context, &take->memory, "%s.%c", name, "xyz"[i])
                  : ic_text(context, &take->memory, "point%" PRId64 ".%c", point + 1, "xyz"[i]));
    }
    return INFOCAP_OK;
}

/* Marks the channels of the points that POINT:`list` names, and says whether there were any. */
static bool mark_listed(const ic_c3d_layout *layout, const ic_span *labels, const char *list,
                        bool *marks) {
    ic_span listed[MOST_LISTED];
    const int64_t count = ic_c3d_texts(&layout->parameters, "POINT", list, listed, MOST_LISTED);
    bool any = false;
    for (int64_t i = 0; i < count; i++) {
        const ptrdiff_t length = listed[i].end - listed[i].start;
        for (int64_t p = 0; length > 0 && p < layout->points; p++)
            if (labels[p].end - labels[p].start == length &&
                memcmp(labels[p].start, listed[i].start, (size_t)length) == 0)
                marks[3 * p] = marks[3 * p + 1] = marks[3 * p + 2] = any = true;
    }
    return any;
}

static infocap_status mark_angles(infocap_context *context, const ic_c3d_layout *layout,
                                  const ic_span *labels, bool *marks, infocap_sequence *take) {
    if (!mark_listed(layout, labels, "ANGLES", marks))
        return INFOCAP_OK;
    ic_span unit = ic_span_of("deg");
    ic_c3d_texts(&layout->parameters, "POINT", "ANGLE_UNITS", &unit, 1);
    for (int64_t c = 0; c < take->channels; c++)
        if (marks[c])
            take->kinds[c] =
                ic_span_starts(unit, "rad") ? INFOCAP_CHANNEL_RADIANS : INFOCAP_CHANNEL_DEGREES;
    return ic_note_channels(context, take, take, marks, "a model's angles, not positions, are in");
}

/* Gait models store their kinetics as if they were points. */
static infocap_status drop_kinetics(infocap_context *context, const ic_c3d_layout *layout,
                                    const ic_span *labels, bool *marks, infocap_sequence **take) {
    static const char *const lists[] = {"FORCES", "MOMENTS", "POWERS", "REACTIONS", "SCALARS"};
    bool any = false;
    for (int64_t i = 0; i < IC_COUNT(lists); i++)
        any |= mark_listed(layout, labels, lists[i], marks);
    if (!any)
        return INFOCAP_OK;
    IC_OWNED infocap_sequence *all = IC_TAKE(*take);
    IC_TRY(ic_sequence_without(context, all, marks, take));
    return ic_note_channels(context, *take, all, marks,
                            "as forces, moments, powers or scalars, left out");
}

static infocap_status describe_points(infocap_context *context, const infocap_reader *reader,
                                      const char *path, const ic_c3d_layout *layout,
                                      infocap_sequence **take) {
    const int64_t channels = (*take)->channels;
    IC_SCRATCH(context, scratch);
    ic_span *labels = IC_TRY_ARRAY(context, scratch, ic_span, layout->points);
    bool *marks = IC_TRY_ARRAY(context, scratch, bool, (2 * channels));
    (*take)->names = IC_TRY_ARRAY(context, &(*take)->memory, const char *, channels);
    const int64_t labelled =
        ic_c3d_texts(&layout->parameters, "POINT", "LABELS", labels, layout->points);
    for (int64_t p = 0; p < layout->points; p++) {
        if (p >= labelled)
            labels[p] = ic_span_of("");
        IC_TRY(name_point(context, reader, path, labels[p], p, *take));
    }
    IC_TRY(mark_angles(context, layout, labels, marks, *take));
    return drop_kinetics(context, layout, labels, marks + channels, take);
}

infocap_status ic_read_c3d(infocap_context *context, const infocap_reader *reader,
                           const ic_file *file, infocap_sequence **out) {
    IC_SCRATCH(context, scratch);
    ic_c3d_layout layout = {0};
    IC_TRY(ic_c3d_survey(context, scratch, file, &layout));
    if (reader->analog) {
        IC_OWNED infocap_sequence *analog = NULL;
        IC_TRY(ic_c3d_read_analog(context, &layout, file->path, reader->encoding, &analog));
        IC_TRY(ic_notice_count(context, analog, "frames", layout.declared_frames, layout.frames));
        *out = IC_TAKE(analog);
        return INFOCAP_OK;
    }
    if (layout.points == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "%s holds no points, but analog channels: ask for those ({analog!})",
                       file->path);
    IC_OWNED infocap_sequence *take = NULL;
    IC_TRY(ic_sequence_new(context, layout.frames, 3 * layout.points, &take));
    take->rate = layout.rate;
    for (int64_t t = 0; t < layout.frames; t++) {
        if (t % (1 + POINTS_PER_POLL / layout.points) == 0)
            IC_TRY(ic_progress(context, (double)t / (double)layout.frames));
        decode_frame(&layout, layout.data + t * layout.frame_bytes,
                     take->values + t * take->channels);
    }
    IC_TRY(ic_notice_count(context, take, "frames", layout.declared_frames, layout.frames));
    IC_TRY(ic_notice_count(context, take, "points", layout.declared_points, layout.points));
    IC_TRY(describe_points(context, reader, file->path, &layout, &take));
    ic_span unit = ic_span_of("");
    ic_c3d_texts(&layout.parameters, "POINT", "UNITS", &unit, 1);
    ic_state_length_unit(take, ic_unit_named(unit.start, unit.end - unit.start));
    IC_TRY(ic_find_lost_values(context, take));
    IC_TRY(ic_find_lost_markers(context, take));
    *out = IC_TAKE(take);
    return INFOCAP_OK;
}
