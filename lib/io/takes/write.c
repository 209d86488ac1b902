/* The CSV writer. */
#include "core/report.h"
#include "io/reader.h"
#include "io/takes/find_confidence.h"
#include "io/takes/lost_points.h"
#include "io/text/heading_meaning.h"
#include "io/text/number.h"
#include "io/text/quote.h"
#include "io/write_file.h"

#include <infocap/write.h>

#include <stdio.h>

enum {
    VALUES_PER_POLL = 4096
};

static int64_t quote(const char *text, bool apostrophe, char *buffer, int64_t size) {
    const int64_t length = ic_quoted_length(text) + apostrophe;
    if (!buffer || length >= size)
        return length;
    ic_write_quoted(buffer + apostrophe, text);
    if (apostrophe) {
        buffer[0] = '"';
        buffer[1] = '\'';
    }
    buffer[length] = '\0';
    return length;
}

int64_t infocap_csv_quote(const char *text, char *buffer, int64_t size) {
    text = text ? text : "";
    return quote(text, ic_is_formula(text), buffer, size);
}

typedef struct {
    ic_arena *arena;
    char *text;
    int64_t size, capacity;
} csv_text;

static infocap_status make_room(infocap_context *context, csv_text *csv, int64_t bytes) {
    IC_TRY(IC_RESERVE(context, csv->arena, csv->text, csv->capacity, csv->size + bytes + 1));
    return csv->text ? INFOCAP_OK : INFOCAP_ERROR_MEMORY;
}

static void put_text(csv_text *csv, const char *text) {
    csv->size = ic_write_text(csv->text + csv->size, text) - csv->text;
}

static void put_number(csv_text *csv, double value, char after) {
    char buffer[IC_NUMBER_SIZE];
    put_text(csv, ic_write_number(value, buffer));
    csv->text[csv->size++] = after;
    csv->text[csv->size] = '\0';
}

static bool has_times(const infocap_sequence *take) {
    return take->times || take->rate > 0;
}

/* Frame numbers let a reader tell jumps at a known rate from irregular times, a lone heading with
 * a comma from a whole row in quotes, and a first heading from another format's first word. */
static bool needs_frames(const infocap_sequence *take) {
    if (has_times(take))
        return take->times && take->rate > 0;
    return take->names && ((take->channels == 1 && strchr(take->names[0], ',')) ||
                           ic_opens_format(take->names[0]));
}

static infocap_status put_header(infocap_context *context, const infocap_sequence *take,
                                 csv_text *csv) {
    IC_SCRATCH(context, outer);
    ic_rating *ratings = IC_TRY_ARRAY(context, outer, ic_rating, take->channels);
    const ic_table table = {.context = context, .header = {take->names, take->channels, 1}};
    if (take->names)
        IC_TRY(ic_find_ratings(&table, take, take->channels, ratings));
    bool *like_losses = IC_TRY_ARRAY(context, outer, bool, take->channels);
    IC_TRY(ic_mark_lost_points(context, take, like_losses));
    IC_TRY(make_room(context, csv, sizeof "frame,time_s,"));
    put_text(csv, needs_frames(take) ? "frame," : "");
    put_text(csv, has_times(take) ? "time_s," : "");
    for (int64_t c = 0; c < take->channels; c++) {
        char generated[IC_NUMBER_SIZE];
        ic_format(generated, sizeof generated, "channel%" PRId64, c + 1);
        const char *name = take->names ? take->names[c] : generated;
        const int64_t size = 2 * (int64_t)strlen(name) + 4;
        IC_TRY(make_room(context, csv, size));
        const bool may_be_misread =
            ratings[c].verdict || like_losses[c] || (ratings[c].is_suspect && *name == '\'');
        csv->size +=
            quote(name, ic_needs_apostrophe(name) || may_be_misread, csv->text + csv->size, size);
        put_text(csv, c + 1 < take->channels ? "," : "\n");
    }
    return INFOCAP_OK;
}

/* The header comes before frame 0. */
static infocap_status put_line(infocap_context *context, const infocap_sequence *take, int64_t t,
                               csv_text *csv) {
    if (t == 0)
        IC_TRY(put_header(context, take, csv));
    IC_TRY(make_room(context, csv, (take->channels + 2) * IC_NUMBER_SIZE));
    if (needs_frames(take))
        put_number(csv, take->times ? rint(take->times[t] * take->rate) : (double)t, ',');
    if (has_times(take))
        put_number(csv, take->times ? take->times[t] : (double)t / take->rate, ',');
    for (int64_t c = 0; c < take->channels; c++)
        put_number(csv, take->values[t * take->channels + c], c + 1 < take->channels ? ',' : '\n');
    return INFOCAP_OK;
}

/* Keeps the lines in `csv`, or passes them on if there is a stream. */
static infocap_status put_lines(infocap_context *context, const infocap_sequence *take,
                                int64_t first, int64_t end, csv_text *csv, FILE *stream) {
    const int64_t frames_per_poll = 1 + VALUES_PER_POLL / take->channels;
    for (int64_t t = first; t < end; t++) {
        if (t % frames_per_poll == 0)
            IC_TRY(ic_progress(context, (double)t / (double)take->frames));
        IC_TRY(put_line(context, take, t, csv));
        if (stream && !fwrite(csv->text, (size_t)csv->size, 1, stream))
            break;
        csv->size = stream ? 0 : csv->size;
    }
    return INFOCAP_OK;
}

static infocap_status put_take(infocap_context *context, const void *source, FILE *stream) {
    const infocap_sequence *take = source;
    IC_SCRATCH(context, scratch);
    return put_lines(context, take, 0, take->frames, &(csv_text){.arena = scratch}, stream);
}

infocap_status infocap_sequence_write_csv(infocap_context *context,
                                          const infocap_sequence *sequence, const char *path) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, sequence);
    IC_REQUIRE_POINTER(context, path);
    return ic_write_file(context, (ic_file_content){put_take, sequence}, path);
}

infocap_status infocap_sequence_csv_lines(infocap_context *context,
                                          const infocap_sequence *sequence, int64_t first,
                                          int64_t end, infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, sequence);
    IC_REQUIRE(context, first >= 0 && first < end && end <= sequence->frames,
               "the frames from %" PRId64 " up to %" PRId64 " are not among the take's %" PRId64,
               first, end, sequence->frames);
    IC_SCRATCH(context, scratch);
    csv_text csv = {.arena = scratch};
    IC_TRY(put_lines(context, sequence, first, end, &csv, NULL));
    infocap_report *report = ic_report_start(context);
    ic_put_text(report, "text", csv.text);
    return ic_report_finish(report, out);
}
