/* Biovision hierarchies: a tree of joints, then one row of values per frame. Channels are named
 * JOINT.Xposition, JOINT.Zrotation and so on. */
#include "io/takes/formats/rig.h"
#include "io/text/number.h"

static const char *const CHANNEL_NAMES[] = {"Xposition", "Yposition", "Zposition",
                                            "Xrotation", "Yrotation", "Zrotation",
                                            "Xscale",    "Yscale",    "Zscale"};

typedef struct {
    infocap_context *context;
    ic_arena *arena;
    const ic_file *file;
    ic_lines lines;
    ic_span rest; /* of the current line */
    ic_skeleton skeleton;
    int64_t open; /* the joint whose braces we are in, or -1 */
    const char **names;
    int64_t channels, name_capacity;
} bvh_parser;

#define BVH_FAIL(bvh, ...) IC_FAIL_AT((bvh)->context, (bvh)->file, (bvh)->lines.number, __VA_ARGS__)

bool ic_is_bvh(const ic_file *file) {
    ic_lines lines = ic_lines_of(file);
    ic_span word;
    ic_span rest;
    return ic_next_entry(&lines, &word, &rest) && ic_span_is(word, "hierarchy");
}

/* The next word, or a brace or colon that touches one; empty at the end of the file. */
static ic_span next_token(bvh_parser *bvh) {
    ic_span word;
    if (!ic_next_word(&bvh->rest, &word) && !ic_next_entry(&bvh->lines, &word, &bvh->rest))
        return (ic_span){bvh->lines.end, bvh->lines.end};
    const ptrdiff_t plain = (ptrdiff_t)strcspn(word.start, "{}: \t\r\n");
    bvh->rest.start = word.end = word.start + ic_max(plain, 1);
    return word;
}

static infocap_status expect(bvh_parser *bvh, const char *text) {
    const ic_span token = next_token(bvh);
    if (!ic_span_is(token, text))
        return BVH_FAIL(bvh, "expected \"%s\", not \"%.*s\"", text, IC_SHOW(token));
    return INFOCAP_OK;
}

static infocap_status read_number(bvh_parser *bvh, const char *what, double *value, ic_span *text) {
    *text = next_token(bvh);
    if (ic_span_is(*text, ":"))
        *text = next_token(bvh);
    if (!ic_parse_motion_value(*text, value) || isnan(*value))
        return BVH_FAIL(bvh, "%s needs a number, not \"%.*s\"", what, IC_SHOW(*text));
    return INFOCAP_OK;
}

/* A name is the rest of its line, up to any brace, and so may hold spaces. */
static ic_span take_name(bvh_parser *bvh) {
    ic_span name = {bvh->rest.start, bvh->rest.start + strcspn(bvh->rest.start, "{\r\n")};
    bvh->rest.start = name.end;
    name.start += strspn(name.start, " \t");
    while (name.end > name.start && strchr(" \t", name.end[-1]))
        name.end--;
    return name;
}

static infocap_status open_joint(bvh_parser *bvh, bool end_site) {
    const ic_span span = take_name(bvh);
    const char *name = NULL;
    if (end_site)
        name = IC_OR_RETURN(
            ic_text(bvh->context, bvh->arena, "%s_end", bvh->skeleton.joints[bvh->open].name));
    else
        IC_TRY(ic_joint_name(bvh->context, bvh->arena, bvh->file, bvh->lines.number, span, &name));
    IC_TRY(ic_skeleton_add(bvh->context, bvh->arena, bvh->file->path, &bvh->skeleton, name,
                           bvh->open));
    bvh->open = bvh->skeleton.count - 1;
    return expect(bvh, "{");
}

static infocap_status add_channel(bvh_parser *bvh, ic_joint *joint) {
    const ic_span token = next_token(bvh);
    int found = 0;
    while (found < IC_COUNT(CHANNEL_NAMES) && !ic_span_is(token, CHANNEL_NAMES[found]))
        found++;
    if (found == IC_COUNT(CHANNEL_NAMES))
        return BVH_FAIL(bvh, "expected a channel such as Xposition or Zrotation, not \"%.*s\"",
                        IC_SHOW(token));
    IC_TRY(IC_RESERVE(bvh->context, bvh->arena, bvh->names, bvh->name_capacity, bvh->channels + 1));
    const char *name =
        IC_OR_RETURN(ic_text(bvh->context, bvh->arena, "%s.%s", joint->name, CHANNEL_NAMES[found]));
    joint->freedoms[joint->freedom_count] = (ic_freedom)ic_min(found, IC_FREEDOM_OTHER);
    joint->channels[joint->freedom_count++] = bvh->channels;
    bvh->names[bvh->channels++] = name;
    return INFOCAP_OK;
}

static infocap_status read_property(bvh_parser *bvh, ic_span keyword) {
    ic_joint *joint = &bvh->skeleton.joints[bvh->open];
    ic_span text;
    if (ic_span_is(keyword, "offset")) {
        for (int i = 0; i < 3; i++)
            IC_TRY(read_number(bvh, "OFFSET", &joint->offset[i], &text));
    } else if (ic_span_is(keyword, "channels")) {
        double count = 0;
        IC_TRY(read_number(bvh, "CHANNELS", &count, &text));
        if (count < 0 || count != floor(count) || count > IC_MAX_FREEDOMS - joint->freedom_count)
            return BVH_FAIL(bvh, "a joint has 0 to %d channels, not %g", IC_MAX_FREEDOMS,
                            count + joint->freedom_count);
        for (int i = 0; i < (int)count; i++)
            IC_TRY(add_channel(bvh, joint));
    } else if (ic_span_is(keyword, "}")) {
        bvh->open = joint->parent;
    } else {
        return BVH_FAIL(bvh,
                        "expected OFFSET, CHANNELS, JOINT, End Site or } in joint %s, not \"%.*s\"",
                        joint->name, IC_SHOW(keyword));
    }
    return INFOCAP_OK;
}

static infocap_status read_hierarchy(bvh_parser *bvh) {
    IC_TRY(expect(bvh, "HIERARCHY"));
    for (;;) {
        IC_TRY(ic_poll(bvh->context));
        const ic_span token = next_token(bvh);
        if (token.start == token.end)
            return BVH_FAIL(bvh, "the file ends before its MOTION section");
        if (ic_span_is(token, "root") || ic_span_is(token, "joint"))
            IC_TRY(open_joint(bvh, false));
        else if (bvh->open >= 0 && ic_span_is(token, "end"))
            IC_TRY(open_joint(bvh, true));
        else if (bvh->open >= 0)
            IC_TRY(read_property(bvh, token));
        else if (!ic_span_is(token, "motion"))
            return BVH_FAIL(bvh, "expected ROOT or MOTION, not \"%.*s\"", IC_SHOW(token));
        else
            return bvh->channels > 0 ? INFOCAP_OK : BVH_FAIL(bvh, "no joint has a channel");
    }
}

/* The value of the last decimal that was written, or the precision of a float if that is more. */
static double last_digit(ic_span text, double value) {
    const char *mark = text.start + strspn(text.start, "+0123456789");
    const size_t decimals = mark < text.end ? strspn(mark + 1, "0123456789") : 0;
    const bool plain = mark + 1 + decimals == text.end;
    return fmax(plain ? pow(10, -(double)decimals) : 0, 1e-6 * value);
}

/* Frame times are rounded or cut off, as in .0083333, so this is the simplest rate that fits. */
static double rate_of(double seconds, double digit, double given) {
    const double exact = 1 / seconds;
    if (fabs(exact - round(2 * exact) / 2) < 1e-9 * exact)
        return round(2 * exact) / 2;
    const bool coarse = seconds < 10 * digit;
    const double rates[] = {given, 10 * round(exact / 10), round(exact), round(100 * exact) / 100};
    for (int i = 0; i < (coarse ? 1 : IC_COUNT(rates)); i++)
        if (1 / rates[i] >= seconds - 0.501 * digit && 1 / rates[i] < seconds + digit)
            return rates[i];
    return exact;
}

typedef struct {
    double frames, seconds, rate;
} motion_header;

static infocap_status read_motion_header(bvh_parser *bvh, double given_rate,
                                         motion_header *header) {
    ic_span text;
    IC_TRY(expect(bvh, "Frames"));
    IC_TRY(read_number(bvh, "Frames", &header->frames, &text));
    IC_TRY(expect(bvh, "Frame"));
    IC_TRY(expect(bvh, "Time"));
    IC_TRY(read_number(bvh, "Frame Time", &header->seconds, &text));
    if (header->seconds > 1e-9)
        header->rate = rate_of(header->seconds, last_digit(text, header->seconds), given_rate);
    return INFOCAP_OK;
}

/* The rows that follow, but no more than their bytes can fill, plus one that may be cut short. */
static infocap_status count_rows(const bvh_parser *bvh, int64_t *count) {
    ic_lines lines = bvh->lines;
    int64_t rows = 0;
    for (ic_span word, rest; ic_next_entry(&lines, &word, &rest); rows++)
        IC_TRY(ic_poll(bvh->context));
    *count = ic_min(rows, (bvh->lines.end - bvh->lines.next + 1) / (2 * bvh->channels) + 1);
    return INFOCAP_OK;
}

static infocap_status read_row(bvh_parser *bvh, ic_span row, double *frame, int64_t *count) {
    const char *at = row.start;
    for (*count = 0; at < row.end; ++*count) {
        double value = 0;
        const char *end = ic_scan_number(at, '.', &value);
        if (!end || (end < row.end && *end != ' ' && *end != '\t')) {
            end = at + strcspn(at, " \t\r\n");
            const ic_span word = {at, end};
            if (!ic_parse_motion_value(word, &value))
                return BVH_FAIL(bvh, "\"%.*s\" is not a number", IC_SHOW(word));
        }
        if (*count < bvh->channels)
            frame[*count] = value;
        for (at = end; *at == ' ' || *at == '\t';)
            at++;
    }
    return INFOCAP_OK;
}

static infocap_status read_rows(bvh_parser *bvh, infocap_sequence *take) {
    ic_span word;
    ic_span rest;
    for (int64_t t = 0; t < take->frames && ic_next_entry(&bvh->lines, &word, &rest); t++) {
        IC_TRY(ic_progress(bvh->context, (double)t / (double)take->frames));
        int64_t count = 0;
        IC_TRY(read_row(bvh, (ic_span){word.start, rest.end}, take->values + t * take->channels,
                        &count));
        if (count == bvh->channels)
            continue;
        ic_lines ahead = bvh->lines;
        if (t == 0 || count > bvh->channels || ic_next_entry(&ahead, &word, &rest))
            return BVH_FAIL(
                bvh, "the row has %" PRId64 " values, but the joints have %" PRId64 " channels",
                count, bvh->channels);
        take->frames = t;
        return IC_NOTE(bvh->context, take,
                       "the last row, line %" PRId64 ", is cut short and was left out",
                       bvh->lines.number);
    }
    return INFOCAP_OK;
}

static infocap_status describe_channels(const bvh_parser *bvh, infocap_sequence *take) {
    for (int64_t j = 0; j < bvh->skeleton.count; j++) {
        const ic_joint *joint = &bvh->skeleton.joints[j];
        for (int i = 0; i < joint->freedom_count; i++)
            if (ic_is_turn(joint->freedoms[i]))
                take->kinds[joint->channels[i]] = INFOCAP_CHANNEL_DEGREES;
    }
    take->names =
        IC_OR_RETURN(ic_copy_texts(bvh->context, &take->memory, bvh->names, bvh->channels));
    return INFOCAP_OK;
}

static bool is_always(const infocap_sequence *take, int64_t channel, double value) {
    return take->values[channel] == value && ic_channel_is_fixed(take, channel);
}

/* Position channels replace the OFFSET. Some exporters fill them with zeros that mean "at rest". */
static infocap_status settle_joint(const bvh_parser *bvh, const infocap_sequence *take,
                                   ic_joint *joint) {
    bool at_rest = joint->parent >= 0;
    for (int i = 0; i < joint->freedom_count; i++) {
        const int64_t channel = joint->channels[i];
        if (joint->freedoms[i] <= IC_SHIFT_Z)
            at_rest = at_rest && is_always(take, channel, 0);
        if (joint->freedoms[i] == IC_FREEDOM_OTHER && !is_always(take, channel, 1))
            return IC_FAIL(bvh->context, INFOCAP_ERROR_FORMAT,
                           "%s: joint positions are not defined, because %s is not always 1",
                           bvh->file->path, take->names[channel]);
    }
    for (int i = 0; at_rest && i < joint->freedom_count; i++)
        if (joint->freedoms[i] <= IC_SHIFT_Z)
            joint->freedoms[i] = IC_FREEDOM_OTHER;
    return INFOCAP_OK;
}

infocap_status ic_read_bvh(infocap_context *context, const infocap_reader *reader,
                           const ic_file *file, infocap_sequence **out) {
    IC_SCRATCH(context, scratch);
    bvh_parser bvh = {context,   scratch, file, ic_lines_of(file), {file->bytes, file->bytes},
                      .open = -1};
    IC_TRY(read_hierarchy(&bvh));
    motion_header header = {0};
    IC_TRY(read_motion_header(&bvh, reader->rate, &header));
    int64_t rows = 0;
    IC_TRY(count_rows(&bvh, &rows));
    if (rows == 0)
        return BVH_FAIL(&bvh, "the file has a skeleton but no motion");
    IC_OWNED infocap_sequence *take = NULL;
    IC_TRY(ic_sequence_new(context, rows, bvh.channels, &take));
    IC_TRY(describe_channels(&bvh, take));
    IC_TRY(read_rows(&bvh, take));
    IC_TRY(ic_notice_count(context, take, "frames", (int64_t)fmax(fmin(header.frames, 1e18), -1),
                           take->frames));
    IC_TRY(ic_find_lost_values(context, take));
    take->rate = header.rate;
    if (header.rate > 0 && !ic_rates_agree(header.rate, 1 / header.seconds))
        IC_TRY(IC_NOTE(context, take, "the rounded frame time of %g s is taken as %g frames/s",
                       header.seconds, header.rate));
    for (int64_t j = 0; reader->positions && j < bvh.skeleton.count; j++)
        IC_TRY(settle_joint(&bvh, take, &bvh.skeleton.joints[j]));
    IC_TRY(ic_apply_positions(context, reader, &bvh.skeleton, &take));
    *out = IC_TAKE(take);
    return INFOCAP_OK;
}
