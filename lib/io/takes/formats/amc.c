/* Acclaim motion files: each frame is its number, then one line per bone with that bone's values.
 * A skeleton names the channels BONE.rx and so on. Without one they are BONE.1, BONE.2 and so on,
 * but the root's six are root.tx to root.rz. */
#include "io/takes/formats/rig.h"
#include "io/takes/timing.h"
#include "io/text/number.h"

#include <stdlib.h>

typedef struct {
    ic_span name;
    int64_t first, count; /* its channels */
    int64_t line;
    const ic_joint *joint; /* NULL without a skeleton */
    int64_t last_frame;    /* the last that had it */
} amc_bone;

typedef struct {
    infocap_context *context;
    const ic_file *file;
    ic_lines lines;
    amc_bone *bones;
    amc_bone **sorted; /* by name */
    int64_t bone_count, bone_capacity;
    int64_t frames, channels;
    double rate; /* 0 unless stated */
    bool radians, states_unit;
} amc_parser;

static bool is_frame_number(ic_span word, ic_span rest, double *number) {
    return ic_parse_number(word, number) && !ic_next_word(&rest, &word);
}

/* The keywords that open a skeleton, which is recognised so that it can be refused by name. */
static bool opens_skeleton(ic_span word) {
    return ic_span_is(word, ":version") || ic_span_is(word, ":name") || ic_span_is(word, ":units");
}

bool ic_is_amc(const ic_file *file) {
    ic_lines lines = ic_lines_of(file);
    ic_span word;
    ic_span rest;
    double number = 0;
    if (!ic_next_entry(&lines, &word, &rest))
        return false;
    if (ic_span_is(word, ":fully-specified") || ic_span_is(word, ":degrees") ||
        ic_span_is(word, ":radians") || opens_skeleton(word))
        return true;
    while (*word.start == ':')
        if (!ic_next_entry(&lines, &word, &rest))
            return false;
    return is_frame_number(word, rest, &number) && ic_next_entry(&lines, &word, &rest) &&
           ic_span_is(word, "root");
}

static infocap_status add_bone(amc_parser *amc, ic_arena *arena, int64_t line, ic_span name,
                               ic_span rest) {
    if (amc->bone_count == IC_MAX_JOINTS)
        return IC_FAIL(amc->context, INFOCAP_ERROR_LIMIT, "%s is past the limit of %d bones",
                       amc->file->path, IC_MAX_JOINTS);
    IC_TRY(IC_RESERVE(amc->context, arena, amc->bones, amc->bone_capacity, amc->bone_count + 1));
    amc_bone *bone = &amc->bones[amc->bone_count++];
    *bone = (amc_bone){.name = name, .first = amc->channels, .line = line, .last_frame = -1};
    for (ic_span word; ic_next_word(&rest, &word);)
        bone->count++;
    amc->channels += bone->count;
    return INFOCAP_OK;
}

/* Counts the frames, and takes the bones from the first. */
static infocap_status survey(amc_parser *amc, ic_arena *arena) {
    ic_lines lines = amc->lines;
    ic_span word;
    ic_span rest;
    double number = 0;
    while (ic_next_entry(&lines, &word, &rest)) {
        if (*word.start == ':' && ic_span_is(word, ":units")) {
            return IC_FAIL(
                amc->context, INFOCAP_ERROR_FORMAT,
                "%s is an ASF skeleton, not a take: give it beside an AMC file ({skeleton})",
                amc->file->path);
        }
        if (*word.start == ':') {
            amc->radians |= ic_span_is(word, ":radians");
            amc->states_unit |= amc->radians || ic_span_is(word, ":degrees");
            if (ic_span_is(word, ":samples-per-second") && ic_next_word(&rest, &word) &&
                ic_parse_number(word, &number) && isfinite(number) && number > 0)
                amc->rate = number;
        } else if (is_frame_number(word, rest, &number)) {
            amc->frames++;
            IC_TRY(ic_poll(amc->context));
        } else if (amc->frames == 0) {
            return IC_FAIL_AT(amc->context, amc->file, lines.number, "expected a frame number");
        } else if (amc->frames == 1) {
            IC_TRY(add_bone(amc, arena, lines.number, word, rest));
        }
    }
    if (amc->channels == 0)
        return IC_FAIL_AT(amc->context, amc->file, lines.number, "the file has no motion");
    if (amc->channels > amc->file->size / amc->frames)
        return IC_FAIL_AT(amc->context, amc->file, lines.number,
                          "most frames lack the bones that the first frame has");
    return INFOCAP_OK;
}

/* The name of a bone's value, or NULL if only a skeleton could tell. */
static const char *freedom_name(const amc_bone *bone, int64_t value, bool *turns) {
    *turns = bone->count != 6 || value >= 3;
    if (!bone->joint)
        return bone->count == 6 && ic_span_is(bone->name, "root")
                   ? ic_asf_freedom_name((ic_freedom)value)
                   : NULL;
    const ic_freedom freedom = bone->joint->freedoms[bone->count - 1 - value];
    *turns = ic_is_turn(freedom);
    return ic_asf_freedom_name(freedom);
}

static infocap_status name_channels(const amc_parser *amc, infocap_sequence *sequence) {
    const infocap_channel_kind angle =
        amc->radians ? INFOCAP_CHANNEL_RADIANS : INFOCAP_CHANNEL_DEGREES;
    sequence->names = IC_TRY_ARRAY(amc->context, &sequence->memory, const char *, amc->channels);
    IC_SCRATCH(amc->context, scratch);
    for (const amc_bone *bone = amc->bones; bone < amc->bones + amc->bone_count; bone++) {
        const char *owner = NULL;
        IC_TRY(ic_joint_name(amc->context, scratch, amc->file, bone->line, bone->name, &owner));
        for (int64_t i = 0; i < bone->count; i++) {
            bool turns = false;
            const char *freedom = freedom_name(bone, i, &turns);
            const char *name = IC_OR_RETURN(
                freedom ? ic_text(amc->context, &sequence->memory, "%s.%s", owner, freedom)
                        : ic_text(amc->context, &sequence->memory, "%s.%" PRId64, owner, i + 1));
            sequence->names[bone->first + i] = name;
            sequence->kinds[bone->first + i] = turns ? angle : INFOCAP_CHANNEL_OTHER;
        }
    }
    return INFOCAP_OK;
}

static int compare_bones(const void *a, const void *b) {
    const ic_span first = (*(const amc_bone *const *)a)->name;
    const ic_span second = (*(const amc_bone *const *)b)->name;
    const ptrdiff_t length = first.end - first.start;
    if (length != second.end - second.start)
        return length < second.end - second.start ? -1 : 1;
    return memcmp(first.start, second.start, (size_t)length);
}

static infocap_status sort_bones(amc_parser *amc, ic_arena *arena) {
    amc->sorted = IC_TRY_ARRAY(amc->context, arena, amc_bone *, amc->bone_count);
    for (int64_t i = 0; i < amc->bone_count; i++)
        amc->sorted[i] = &amc->bones[i];
    qsort(amc->sorted, (size_t)amc->bone_count, sizeof *amc->sorted, compare_bones);
    return INFOCAP_OK;
}

/* Bones nearly always come in the same order, so the one expected is tried first. */
static amc_bone *find_bone(const amc_parser *amc, ic_span name, int64_t expected) {
    const amc_bone *wanted = &(amc_bone){.name = name};
    amc_bone *likely = &amc->bones[expected < amc->bone_count ? expected : 0];
    if (compare_bones(&wanted, &likely) == 0)
        return likely;
    amc_bone **found =
        bsearch(&wanted, amc->sorted, (size_t)amc->bone_count, sizeof *amc->sorted, compare_bones);
    return found ? *found : NULL;
}

static infocap_status read_values(const amc_parser *amc, const amc_bone *bone, ic_span rest,
                                  double *frame) {
    int64_t count = 0;
    for (ic_span word; ic_next_word(&rest, &word); count++)
        if (count < bone->count && !ic_parse_motion_value(word, &frame[bone->first + count]))
            return IC_FAIL_AT(amc->context, amc->file, amc->lines.number,
                              "\"%.*s\" is not a number", IC_SHOW(word));
    if (count != bone->count)
        return IC_FAIL_AT(amc->context, amc->file, amc->lines.number,
                          "%.*s has %" PRId64 " values, but %" PRId64 " in the first frame",
                          IC_SHOW(bone->name), count, bone->count);
    return INFOCAP_OK;
}

/* A bone that a frame lacks is a gap. */
static infocap_status read_frames(amc_parser *amc, double *values, double *numbers) {
    IC_TRY(ic_fill_values(amc->context, values, NAN, amc->frames * amc->channels));
    int64_t frame = -1;
    int64_t expected = 0;
    ic_span word;
    ic_span rest;
    double number = 0;
    while (ic_next_entry(&amc->lines, &word, &rest)) {
        if (*word.start == ':')
            continue;
        if (is_frame_number(word, rest, &number)) {
            numbers[++frame] = number;
            IC_TRY(ic_progress(amc->context, (double)frame / (double)amc->frames));
            continue;
        }
        amc_bone *bone = find_bone(amc, word, expected);
        if (!bone || bone->last_frame == frame)
            return IC_FAIL_AT(amc->context, amc->file, amc->lines.number, "bone \"%.*s\" %s",
                              IC_SHOW(word),
                              bone ? "comes twice in one frame" : "is not in the first frame");
        bone->last_frame = frame;
        expected = bone - amc->bones + 1;
        IC_TRY(read_values(amc, bone, rest, values + frame * amc->channels));
    }
    return INFOCAP_OK;
}

/* Points a joint at its bone's channels. A joint that the motion leaves out stays at rest. */
static infocap_status bind_joint(const amc_parser *amc, const infocap_reader *reader,
                                 ic_joint *joint) {
    amc_bone *bone = find_bone(amc, ic_span_of(joint->name), 0);
    if (!bone) {
        joint->freedom_count = 0;
        return INFOCAP_OK;
    }
    if (bone->count != joint->freedom_count)
        return IC_FAIL_AT(amc->context, amc->file, bone->line,
                          "%s has %" PRId64 " values, but %d in the skeleton %s", joint->name,
                          bone->count, joint->freedom_count, reader->skeleton);
    bone->joint = joint;
    for (int i = 0; i < joint->freedom_count; i++) {
        joint->channels[i] += bone->first;
        if (reader->positions && joint->parent >= 0 && !ic_is_turn(joint->freedoms[i]))
            return IC_FAIL(amc->context, INFOCAP_ERROR_FORMAT,
                           "%s: joint positions need bones that only turn, but %s has %s",
                           reader->skeleton, joint->name, ic_asf_freedom_name(joint->freedoms[i]));
    }
    return INFOCAP_OK;
}

static infocap_status bind_skeleton(amc_parser *amc, ic_arena *arena, const infocap_reader *reader,
                                    ic_skeleton *skeleton) {
    IC_REQUIRE(amc->context, reader->skeleton || !reader->positions,
               "joint positions of %s need its ASF file ({skeleton})", amc->file->path);
    if (!reader->skeleton)
        return INFOCAP_OK;
    bool radians = false;
    IC_TRY(ic_read_asf(amc->context, arena, reader, skeleton, &radians));
    amc->radians = amc->states_unit ? amc->radians : radians;
    for (int64_t j = 0; j < skeleton->count; j++)
        IC_TRY(bind_joint(amc, reader, &skeleton->joints[j]));
    for (const amc_bone *bone = amc->bones; bone < amc->bones + amc->bone_count; bone++)
        if (!bone->joint)
            return IC_FAIL_AT(amc->context, amc->file, bone->line,
                              "bone \"%.*s\" is not in the skeleton %s, or comes twice",
                              IC_SHOW(bone->name), reader->skeleton);
    return INFOCAP_OK;
}

infocap_status ic_read_amc(infocap_context *context, const infocap_reader *reader,
                           const ic_file *file, infocap_sequence **out) {
    IC_SCRATCH(context, scratch);
    amc_parser amc = {.context = context, .file = file, .lines = ic_lines_of(file)};
    IC_TRY(survey(&amc, scratch));
    IC_TRY(sort_bones(&amc, scratch));
    ic_skeleton skeleton = {0};
    IC_TRY(bind_skeleton(&amc, scratch, reader, &skeleton));
    IC_OWNED infocap_sequence *sequence = NULL;
    IC_TRY(ic_sequence_new(context, amc.frames, amc.channels, &sequence));
    double *numbers = IC_TRY_ARRAY(context, scratch, double, amc.frames);
    IC_TRY(name_channels(&amc, sequence));
    IC_TRY(read_frames(&amc, sequence->values, numbers));
    IC_TRY(ic_find_lost_values(context, sequence));
    sequence->rate = amc.rate;
    IC_TRY(ic_apply_timing(context, reader, file, &(ic_timing){.numbers = numbers}, sequence));
    IC_TRY(ic_apply_positions(context, reader, &skeleton, &sequence));
    *out = IC_TAKE(sequence);
    return INFOCAP_OK;
}
