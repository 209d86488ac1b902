/* Words for takes and channels in messages. */
#include "sequence/sequence.h"

ic_label ic_take_label(const infocap_sequence *sequence, const char *role) {
    ic_label label;
    if (sequence->source)
        ic_format(label.text, sizeof label.text, "take %s (%s)", role, sequence->source);
    else
        ic_format(label.text, sizeof label.text, "take %s", role);
    return label;
}

ic_label ic_channel_label(const infocap_sequence *sequence, int64_t channel) {
    ic_label label;
    if (sequence->names)
        ic_format(label.text, sizeof label.text, "channel %" PRId64 " (%s)", channel + 1,
                  sequence->names[channel]);
    else
        ic_format(label.text, sizeof label.text, "channel %" PRId64, channel + 1);
    return label;
}

const char *ic_source_label(const infocap_sequence *sequence) {
    return sequence->source ? sequence->source : "the take";
}

static const char *list_channels(infocap_context *context, ic_arena *arena,
                                 const infocap_sequence *sequence, const bool *marks) {
    int64_t size = 1;
    for (int64_t c = 0; c < sequence->channels; c++)
        if (marks[c])
            size +=
                (int64_t)(sizeof ", 100000" + (sequence->names ? strlen(sequence->names[c]) : 0));
    char *list = IC_ARRAY(context, arena, char, size);
    int64_t used = 0;
    for (int64_t c = 0; list && c < sequence->channels; c++) {
        const char *comma = used ? ", " : "";
        const size_t room = (size_t)(size - used);
        if (marks[c] && sequence->names)
            used += ic_format(list + used, room, "%s%s", comma, sequence->names[c]);
        else if (marks[c])
            used += ic_format(list + used, room, "%s%" PRId64, comma, c + 1);
    }
    return list;
}

infocap_status ic_note_channels(infocap_context *context, infocap_sequence *target,
                                const infocap_sequence *named, const bool *marks,
                                const char *format, ...) {
    ic_label opening;
    va_list arguments;
    va_start(arguments, format);
    ic_vformat(opening.text, sizeof opening.text, format, arguments);
    va_end(arguments);
    IC_SCRATCH(context, scratch);
    const char *list = IC_OR_RETURN(list_channels(context, scratch, named, marks));
    int64_t count = 0;
    for (int64_t c = 0; c < named->channels; c++)
        count += marks[c];
    return IC_NOTE(context, target, "%s %" PRId64 " channel%s: %s", opening.text, IC_PLURAL(count),
                   list);
}
