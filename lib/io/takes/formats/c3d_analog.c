/* After each frame's points come a few samples of all analog channels. A value is
 * (stored - OFFSET) * SCALE * GEN_SCALE, in files of floats too. */
#include "io/takes/formats/c3d_analog.h"

#include "sequence/match.h"

enum {
    MIDDLE = 0x8000, /* of unsigned 16-bit values */
    NEAR_MIDDLE = 0x1000
};

/* Files from before ANALOG:FORMAT show unsigned values only by offsets near their middle. */
static bool is_unsigned(const ic_c3d_parameters *parameters, const double *offsets, int64_t count) {
    ic_span format = ic_span_of("");
    ic_c3d_texts(parameters, "ANALOG", "FORMAT", &format, 1);
    bool near_middle = false;
    for (int64_t c = 0; c < count; c++)
        near_middle |= fabs(offsets[c] - MIDDLE) < NEAR_MIDDLE;
    return ic_span_is(format, "UNSIGNED") || (near_middle && !ic_span_is(format, "SIGNED"));
}

static infocap_status decode(infocap_context *context, const ic_c3d_layout *layout,
                             infocap_sequence *take) {
    const ic_c3d_parameters *parameters = &layout->parameters;
    const int64_t channels = take->channels;
    IC_SCRATCH(context, scratch);
    double *offsets = IC_TRY_ARRAY(context, scratch, double, channels);
    double *scales = IC_TRY_ARRAY(context, scratch, double, channels);
    ic_c3d_numbers(parameters, "ANALOG", "OFFSET", offsets, channels);
    const int64_t scaled = ic_c3d_numbers(parameters, "ANALOG", "SCALE", scales, channels);
    const double general = ic_c3d_number(parameters, "ANALOG", "GEN_SCALE", 0);
    const bool without_sign = is_unsigned(parameters, offsets, channels);
    for (int64_t c = 0; c < channels; c++) {
        offsets[c] -= !without_sign && offsets[c] >= MIDDLE ? 2 * MIDDLE : 0;
        scales[c] = (c < scaled ? scales[c] : 1) * (isnan(general) ? 1 : general);
    }
    const int64_t bytes = layout->scale < 0 ? 4 : 2;
    const int64_t samples = take->frames / layout->frames;
    IC_FOR (context, t, take->frames, channels) {
        const uint8_t *at = layout->data + t / samples * layout->frame_bytes +
                            (4 * layout->points + t % samples * channels) * bytes;
        for (int64_t c = 0; c < channels; c++, at += bytes) {
            const uint16_t word = ic_c3d_word(parameters->processor, at);
            const double integer = without_sign ? (double)word : (double)(int16_t)word;
            const double stored = bytes == 4 ? ic_c3d_float(parameters->processor, at) : integer;
            take->values[t * channels + c] = (stored - offsets[c]) * scales[c];
        }
    }
    if (scaled < channels)
        IC_TRY(IC_NOTE(context, take,
                       "ANALOG:SCALE covers %" PRId64 " of %" PRId64
                       " channels; 1 stands for the rest",
                       scaled, channels));
    return INFOCAP_OK;
}

static infocap_status name_channels(infocap_context *context, const ic_c3d_layout *layout,
                                    const char *path, const char *encoding,
                                    infocap_sequence *take) {
    IC_SCRATCH(context, scratch);
    ic_span *texts = IC_TRY_ARRAY(context, scratch, ic_span, take->channels);
    take->names = IC_TRY_ARRAY(context, &take->memory, const char *, take->channels);
    const int64_t labelled =
        ic_c3d_texts(&layout->parameters, "ANALOG", "LABELS", texts, take->channels);
    IC_FOR (context, c, take->channels, 256) {
        const char *label = "";
        if (c < labelled)
            IC_TRY(ic_c3d_label(context, scratch, encoding, path, texts[c], "analog channel", c + 1,
                                &label));
        take->names[c] =
            IC_OR_RETURN(*label ? ic_copy_text(context, &take->memory, label)
                                : ic_text(context, &take->memory, "analog%" PRId64, c + 1));
    }
    return INFOCAP_OK;
}

infocap_status ic_c3d_read_analog(infocap_context *context, const ic_c3d_layout *layout,
                                  const char *path, const char *encoding, infocap_sequence **out) {
    if (layout->analog_values == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s holds no analog channels", path);
    const int64_t channels = layout->analog_channels;
    if (channels == 0 || layout->analog_values % channels != 0)
        return IC_FAIL(context, INFOCAP_ERROR_FORMAT,
                       "%s is damaged: the %" PRId64
                       " analog values of a frame do not divide among "
                       "its %" PRId64 " analog channels",
                       path, layout->analog_values, channels);
    const int64_t samples = layout->analog_values / channels;
    IC_OWNED infocap_sequence *take = NULL;
    IC_TRY(ic_sequence_new(context, layout->frames * samples, channels, &take));
    take->rate = layout->rate * (double)samples;
    const double stated = ic_c3d_number(&layout->parameters, "ANALOG", "RATE", 0);
    if (stated > 0 && take->rate > 0 && !ic_rates_agree(stated, take->rate))
        IC_TRY(IC_NOTE(context, take,
                       "ANALOG:RATE says %g samples/s, but the frames hold %g, which was used",
                       stated, take->rate));
    IC_TRY(decode(context, layout, take));
    IC_TRY(name_channels(context, layout, path, encoding, take));
    *out = IC_TAKE(take);
    return INFOCAP_OK;
}
