/* Gives takes the same channels, by renaming or by dropping. */
#include "core/finite.h"
#include "sequence/gaps.h"
#include "sequence/match.h"

#include <infocap/prepare.h>

static bool ends_in_star(const char *text) {
    return *text && text[strlen(text) - 1] == '*';
}

/* What follows the part of a name that `from` stands for, or NULL if it does not apply. */
static const char *rest_of(const char *name, const char *from) {
    const size_t length = strlen(from) - ends_in_star(from);
    if (strncmp(name, from, length) != 0)
        return NULL;
    const char *rest = name + length;
    return ends_in_star(from) || !*rest || rest == strrchr(name, '.') ? rest : NULL;
}

static infocap_status check_rule(infocap_context *context, const char *from, const char *to) {
    IC_REQUIRE(context, from && to && *from && *to, "a name to change, or its new name, is empty");
    IC_REQUIRE(context, ends_in_star(from) == ends_in_star(to),
               "both \"%s\" and \"%s\" must end in *, or neither", from, to);
    return INFOCAP_OK;
}

typedef struct {
    const char *const *from, *const *to;
    int64_t count;
    int32_t *used;
} rules;

static infocap_status apply_rules(infocap_context *context, rules all, infocap_sequence *take) {
    for (int64_t c = 0; take->names && c < take->channels; c++) {
        IC_TRY(ic_poll(context));
        int64_t i = 0;
        while (i < all.count && !rest_of(take->names[c], all.from[i]))
            i++;
        if (i == all.count)
            continue;
        all.used[i] = 1;
        const int length = (int)strlen(all.to[i]) - ends_in_star(all.to[i]);
        take->names[c] = IC_OR_RETURN(ic_text(context, &take->memory, "%.*s%s", length, all.to[i],
                                              rest_of(take->names[c], all.from[i])));
    }
    return INFOCAP_OK;
}

static infocap_status note_rules(infocap_context *context, rules all, infocap_sequence *take) {
    IC_SCRATCH(context, scratch);
    int64_t size = 1;
    for (int64_t i = 0; i < all.count; i++)
        size += (int64_t)(strlen(all.from[i]) + strlen(all.to[i]) + sizeof ",  to ");
    char *list = IC_TRY_ARRAY(context, scratch, char, size);
    for (int64_t i = 0, at = 0; i < all.count; i++)
        if (all.used[i])
            at += ic_format(list + at, (size_t)(size - at), "%s%s to %s", at ? ", " : "",
                            all.from[i], all.to[i]);
    return *list ? IC_NOTE(context, take, "renamed %s", list) : INFOCAP_OK;
}

infocap_status infocap_sequence_rename(infocap_context *context, const infocap_sequence *sequence,
                                       const char *const *old_names, const char *const *new_names,
                                       int64_t count, int32_t *used, infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, sequence);
    IC_REQUIRE_ARRAY(context, old_names, count);
    IC_REQUIRE_ARRAY(context, new_names, count);
    IC_SCRATCH(context, scratch);
    const rules all = {old_names, new_names, count, IC_TRY_ARRAY(context, scratch, int32_t, count)};
    for (int64_t i = 0; i < count; i++)
        IC_TRY(check_rule(context, old_names[i], new_names[i]));
    IC_OWNED infocap_sequence *take = NULL;
    IC_TRY(ic_sequence_copy(context, sequence, NULL, sequence->channels, &take));
    IC_TRY(apply_rules(context, all, take));
    for (int64_t i = 0; !used && i < count; i++)
        IC_REQUIRE(context, all.used[i], "%s has no channel or joint \"%s\" to rename",
                   ic_source_label(take), old_names[i]);
    const char *repeated = NULL;
    IC_TRY(ic_find_repeated_name(context, take, &repeated));
    IC_REQUIRE(context, !repeated, "renaming gives %s two channels named \"%s\"",
               ic_source_label(take), repeated);
    IC_TRY(note_rules(context, all, take));
    if (used)
        memcpy(used, all.used, (size_t)count * sizeof *used);
    *out = IC_TAKE(take);
    return INFOCAP_OK;
}

infocap_status infocap_sequence_drop_unshared(infocap_context *context,
                                              const infocap_sequence *sequence,
                                              const infocap_sequence *const *others, int64_t count,
                                              infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, sequence);
    IC_REQUIRE_ARRAY(context, others, count);
    IC_SCRATCH(context, scratch);
    bool *marks = IC_TRY_ARRAY(context, scratch, bool, sequence->channels);
    int64_t *partners = IC_TRY_ARRAY(context, scratch, int64_t, sequence->channels);
    for (int64_t i = 0; i < count; i++) {
        IC_REQUIRE(context, others[i], "take %" PRId64 " is NULL", i + 1);
        IC_TRY(ic_find_partners(context, sequence, others[i], partners));
        for (int64_t c = 0; c < sequence->channels; c++)
            marks[c] |= partners[c] < 0;
    }
    if (!memchr(marks, false, (size_t)sequence->channels))
        return IC_FAIL(context, INFOCAP_ERROR_MISMATCH,
                       "no channel of %s is in all the takes: give their joints the same names "
                       "({rename() OLD=NEW})",
                       ic_source_label(sequence));
    IC_OWNED infocap_sequence *rest = NULL;
    IC_TRY(ic_sequence_without(context, sequence, marks, &rest));
    if (rest->channels < sequence->channels)
        IC_TRY(ic_note_channels(context, rest, sequence, marks,
                                "because another take lacks them, dropped"));
    *out = IC_TAKE(rest);
    return INFOCAP_OK;
}

/* Marks the channels of `take` whose partners in `other` have gaps. */
static infocap_status mark_partners(infocap_context *context, const infocap_sequence *take,
                                    const infocap_sequence *other, bool *marks) {
    IC_REQUIRE(context, other, "one of the other takes is NULL");
    if (ic_all_finite(other->values, other->frames * other->channels))
        return ic_poll(context);
    IC_SCRATCH(context, scratch);
    bool *gaps = IC_TRY_ARRAY(context, scratch, bool, other->channels);
    int64_t *partners = IC_TRY_ARRAY(context, scratch, int64_t, take->channels);
    IC_TRY(ic_mark_gaps(context, other, gaps));
    IC_TRY(ic_find_partners(context, take, other, partners));
    for (int64_t c = 0; c < take->channels; c++)
        marks[c] |= partners[c] >= 0 && gaps[partners[c]];
    return ic_poll(context);
}

infocap_status infocap_sequence_drop_gaps(infocap_context *context,
                                          const infocap_sequence *sequence,
                                          const infocap_sequence *const *others, int64_t count,
                                          infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, sequence);
    IC_REQUIRE_ARRAY(context, others, count);
    IC_SCRATCH(context, scratch);
    bool *marks = IC_TRY_ARRAY(context, scratch, bool, sequence->channels);
    IC_TRY(ic_mark_gaps(context, sequence, marks));
    for (int64_t i = 0; i < count; i++)
        IC_TRY(mark_partners(context, sequence, others[i], marks));
    const bool alone = count == 0 || (count == 1 && others[0] == sequence);
    const char *where = alone ? "" : " here or in another take";
    if (!memchr(marks, false, (size_t)sequence->channels))
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "no channel of %s would be left, as each has gaps%s: fill them "
                       "({fill_gaps()}) or cut them off ({trim()})",
                       ic_source_label(sequence), where);
    IC_OWNED infocap_sequence *rest = NULL;
    IC_TRY(ic_sequence_without(context, sequence, marks, &rest));
    if (rest->channels < sequence->channels)
        IC_TRY(ic_note_channels(context, rest, sequence, marks, "for gaps%s, dropped", where));
    *out = IC_TAKE(rest);
    return INFOCAP_OK;
}
