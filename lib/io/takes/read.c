/* Chooses a file's format, and does what all formats need done. */
#include "io/reader.h"
#include "io/takes/foreign.h"
#include "sequence/tidy.h"

typedef struct {
    const char *name;
    ic_recognise_fn *recognises;
    ic_read_fn *read;
    bool binary; /* sees the bytes before they are decoded */
    unsigned has;
} format_entry;

static const format_entry FORMATS[] = {
    [INFOCAP_FORMAT_AUTO] = {"auto", NULL, NULL, false, 0},
    [INFOCAP_FORMAT_TABLE] = {"table", NULL, ic_read_plain, false,
                              IC_HAS_CELLS | IC_HAS_CONFIDENCES | IC_HAS_CLOCKS},
    [INFOCAP_FORMAT_AMC] = {"amc", ic_is_amc, ic_read_amc, false, IC_HAS_JOINTS},
    [INFOCAP_FORMAT_BVH] = {"bvh", ic_is_bvh, ic_read_bvh, false, IC_HAS_JOINTS},
    [INFOCAP_FORMAT_C3D] = {"c3d", ic_is_c3d, ic_read_c3d, true, IC_HAS_ANALOG},
    [INFOCAP_FORMAT_TRC] = {"trc", ic_is_trc, ic_read_trc, false, IC_HAS_CELLS},
    [INFOCAP_FORMAT_MOT] = {"mot", ic_is_mot, ic_read_mot, false, IC_HAS_CELLS},
    [INFOCAP_FORMAT_MOTIVE] = {"motive", ic_is_motive, ic_read_motive, false, IC_HAS_CELLS},
    [INFOCAP_FORMAT_VICON] = {"vicon", ic_is_vicon, ic_read_vicon, false, IC_HAS_CELLS},
    [INFOCAP_FORMAT_QUALISYS] = {"qualisys", ic_is_qualisys, ic_read_qualisys, false, IC_HAS_CELLS},
    [INFOCAP_FORMAT_DEEPLABCUT] = {"deeplabcut", ic_is_deeplabcut, ic_read_deeplabcut, false,
                                   IC_HAS_CELLS | IC_HAS_CONFIDENCES},
};

const char *infocap_format_name(infocap_format format) {
    return (unsigned)format < IC_COUNT(FORMATS) ? FORMATS[format].name : NULL;
}

static infocap_status make_text(infocap_context *context, ic_arena *arena,
                                const infocap_reader *reader, ic_file *file) {
    IC_TRY(ic_refuse_foreign_bytes(context, file));
    IC_TRY(ic_file_decode(context, arena, reader->encoding, file));
    return ic_refuse_foreign_text(context, file);
}

infocap_status ic_load_text(infocap_context *context, ic_arena *arena, const infocap_reader *reader,
                            const char *path, ic_file *file) {
    IC_TRY(ic_file_load(context, arena, path, file));
    return make_text(context, arena, ic_reader_or_default(reader), file);
}

infocap_status ic_notice_count(infocap_context *context, infocap_sequence *sequence,
                               const char *things, int64_t declared, int64_t found) {
    if (declared < 0 || declared == found)
        return INFOCAP_OK;
    return ic_notice(context, &sequence->memory, &sequence->notices,
                     "the header declares %" PRId64 " %s, but the data holds %" PRId64
                     ", which were read",
                     declared, things, found);
}

static const format_entry *choose(const infocap_reader *reader, const ic_file *file, bool binary) {
    if (reader->format != INFOCAP_FORMAT_AUTO)
        return FORMATS[reader->format].binary == binary ? &FORMATS[reader->format] : NULL;
    for (int64_t i = 0; i < IC_COUNT(FORMATS); i++)
        if (FORMATS[i].binary == binary && FORMATS[i].recognises && FORMATS[i].recognises(file))
            return &FORMATS[i];
    return binary ? NULL : &FORMATS[INFOCAP_FORMAT_TABLE];
}

bool ic_opens_format(const char *heading) {
    char bytes[IC_MAX_NAME_BYTES + 2 * IC_FILE_PADDING] = "";
    ic_format(bytes, sizeof bytes, "\"%.*s\"\n1\n", IC_MAX_NAME_BYTES, heading);
    const ic_file file = {"", bytes, (int64_t)strlen(bytes), NULL};
    return choose(ic_reader_or_default(NULL), &file, false) != &FORMATS[INFOCAP_FORMAT_TABLE];
}

static infocap_status force_rate(infocap_context *context, double rate,
                                 infocap_sequence *sequence) {
    const double stored = sequence->rate;
    sequence->rate = rate;
    if (stored == 0 || stored == rate)
        return INFOCAP_OK;
    for (int64_t t = 0; sequence->times && t < sequence->frames; t++)
        sequence->times[t] *= stored / rate;
    return IC_NOTE(context, sequence, "the stored rate of %.8g was replaced by %.8g frames/s",
                   stored, rate);
}

static infocap_status apply_rate(infocap_context *context, double given,
                                 infocap_sequence *sequence) {
    if (given == 0 || ic_rates_agree(given, sequence->rate))
        return INFOCAP_OK;
    if (sequence->rate > 0)
        return IC_FAIL(context, INFOCAP_ERROR_MISMATCH,
                       "%s has %.8g frames/s, but a rate of %.8g was given: leave the rate out, "
                       "resample ({resample()}) or, if the file is wrong, force it ({force_rate})",
                       sequence->source, sequence->rate, given);
    if (sequence->times)
        return IC_FAIL(context, INFOCAP_ERROR_MISMATCH,
                       "%s: the times are irregular and do not fit the given rate of %.8g: leave "
                       "the rate out and resample ({resample()}) or, if the frames are in fact "
                       "even, force it ({force_rate})",
                       sequence->source, given);
    sequence->rate = given;
    return INFOCAP_OK;
}

infocap_status ic_finish_take(infocap_context *context, const infocap_reader *reader,
                              infocap_sequence *sequence) {
    IC_TRY(ic_number_repeated_names(context, sequence));
    IC_TRY(reader->forced_rate > 0 ? force_rate(context, reader->forced_rate, sequence)
                                   : apply_rate(context, reader->rate, sequence));
    if (!reader->keep_pose)
        IC_TRY(ic_find_lead_in(context, sequence));
    if (!reader->keep_wraps)
        IC_TRY(ic_unwrap(context, sequence));
    return ic_report_glitches(context, sequence);
}

infocap_status infocap_sequence_read(infocap_context *context, const infocap_reader *reader,
                                     const char *path, infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, path);
    reader = ic_reader_or_default(reader);
    IC_SCRATCH(context, scratch);
    ic_file file;
    IC_TRY(ic_file_load(context, scratch, path, &file));
    const format_entry *format = choose(reader, &file, true);
    if (!format) {
        IC_TRY(make_text(context, scratch, reader, &file));
        format = choose(reader, &file, false);
    }
    if (file.size == 0)
        return IC_FAIL(context, INFOCAP_ERROR_FORMAT, "%s is empty", path);

    IC_REQUIRE(context, !reader->positions || format->has & IC_HAS_JOINTS,
               "joint positions need a skeleton, which BVH and AMC files have, but %s is %s", path,
               format->name);
    IC_TRY(ic_check_take_options(context, reader, path, format->has));
    IC_OWNED infocap_sequence *sequence = NULL;
    IC_TRY(format->read(context, reader, &file, &sequence));
    if (!(format->has & IC_HAS_CELLS))
        ic_state_angle_units(sequence);
    sequence->format = format->name;
    sequence->source = IC_OR_RETURN(ic_copy_text(context, &sequence->memory, path));
    IC_TRY(ic_finish_take(context, reader, sequence));
    *out = IC_TAKE(sequence);
    return INFOCAP_OK;
}
