#include "io/takes/formats/rig.h"

#include "io/text/number.h"
#include "sequence/tidy.h"

infocap_status ic_joint_name(infocap_context *context, ic_arena *arena, const ic_file *file,
                             int64_t line, ic_span span, const char **name) {
    const ptrdiff_t length = span.end - span.start;
    if (length > IC_MAX_NAME_BYTES)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                       "%s, line %" PRId64 ": a joint's name is past the limit of %d bytes",
                       file->path, line, IC_MAX_NAME_BYTES);
    *name = IC_OR_RETURN(ic_text(context, arena, "%.*s", (int)length, span.start));
    return ic_check_utf8(context, file, line, *name);
}

bool ic_parse_motion_value(ic_span word, double *value) {
    if (ic_parse_number(word, value) || ic_scan_number(word.start, ',', value) == word.end)
        return true;
    char text[16];
    *value = NAN;
    ic_format(text, sizeof text, "%.*s", IC_SHOW(word));
    return word.start < word.end && ic_is_missing(text);
}

bool ic_next_entry(ic_lines *lines, ic_span *word, ic_span *rest) {
    while (ic_next_line(lines, rest))
        if (ic_next_word(rest, word) && *word->start != '#')
            return true;
    return false;
}

infocap_status ic_apply_positions(infocap_context *context, const infocap_reader *reader,
                                  const ic_skeleton *skeleton, infocap_sequence **take) {
    static const char *const frames[] = {NULL, "in world coordinates", "relative to the root",
                                         "relative to the root, along its axes"};
    const infocap_positions wanted = reader->positions;
    if (wanted == INFOCAP_POSITIONS_NONE)
        return INFOCAP_OK;
    IC_OWNED infocap_sequence *angles = IC_TAKE(*take);
    /* Sought in the angles, so that both views of a file have the same lead-in. */
    if (!reader->keep_pose)
        IC_TRY(ic_find_lead_in(context, angles));
    IC_TRY(ic_skeleton_positions(context, skeleton, angles, wanted != INFOCAP_POSITIONS_WORLD,
                                 wanted == INFOCAP_POSITIONS_BODY, take));
    return IC_NOTE(context, *take, "the channels are joint positions %s", frames[wanted]);
}
