#include "sequence/match.h"

#include "sequence/reconcile.h"

#include <stdlib.h>

static bool shares_notice(const infocap_sequence *take, const infocap_sequence *other,
                          const char *notice) {
    if (!take->source || !other->source || strcmp(take->source, other->source) != 0)
        return false;
    for (int64_t n = 0; n < other->notices.count; n++)
        if (strcmp(other->notices.items[n], notice) == 0)
            return true;
    return false;
}

infocap_status ic_take_notices(infocap_context *context, ic_arena *arena, ic_notices *notices,
                               const ic_take *takes, int64_t count) {
    IC_FOR (context, i, count, 64) {
        const infocap_sequence *take = takes[i].sequence;
        for (int64_t n = 0; n < take->notices.count; n++) {
            const char *notice = take->notices.items[n];
            if (i > 0 && shares_notice(take, takes[i - 1].sequence, notice))
                continue;
            int64_t last = i;
            while (last + 1 < count && shares_notice(take, takes[last + 1].sequence, notice))
                last++;
            IC_TRY(last == i ? ic_notice(context, arena, notices, "%s: %s",
                                         ic_take_label(take, takes[i].role).text, notice)
                             : ic_notice(context, arena, notices, "takes %s to %s (%s): %s",
                                         takes[i].role, takes[last].role, take->source, notice));
        }
    }
    return INFOCAP_OK;
}

typedef struct {
    const char *name;
    int64_t channel;
} entry;

/* Equal names keep their order, so the second "T8" of x goes with the second of y. */
static int by_name(const void *left, const void *right) {
    const entry *a = left;
    const entry *b = right;
    const int order = strcmp(a->name, b->name);
    return order ? order : (a->channel > b->channel) - (a->channel < b->channel);
}

static entry *sorted_names(infocap_context *context, ic_arena *arena,
                           const infocap_sequence *sequence, const char *const *names) {
    entry *entries = IC_RAW_ARRAY(context, arena, entry, sequence->channels);
    if (!entries)
        return NULL;
    for (int64_t c = 0; c < sequence->channels; c++)
        entries[c] = (entry){names[c], c};
    qsort(entries, (size_t)sequence->channels, sizeof *entries, by_name);
    return entries;
}

infocap_status ic_find_repeated_name(infocap_context *context, const infocap_sequence *sequence,
                                     const char **repeated) {
    *repeated = NULL;
    if (!sequence->names)
        return INFOCAP_OK;
    IC_SCRATCH(context, scratch);
    const entry *sorted = IC_OR_RETURN(sorted_names(context, scratch, sequence, sequence->names));
    for (int64_t c = 1; c < sequence->channels; c++)
        if (strcmp(sorted[c - 1].name, sorted[c].name) == 0)
            *repeated = sorted[c].name;
    return INFOCAP_OK;
}

static int has_name(const void *name, const void *item) {
    return strcmp(name, ((const entry *)item)->name);
}

infocap_status ic_number_repeated_names(infocap_context *context, infocap_sequence *sequence) {
    if (!sequence->names)
        return INFOCAP_OK;
    IC_SCRATCH(context, scratch);
    const entry *sorted = IC_OR_RETURN(sorted_names(context, scratch, sequence, sequence->names));
    const char *example = NULL;
    for (int64_t number = 1, c = 1; c < sequence->channels; c++) {
        if (strcmp(sorted[c - 1].name, sorted[c].name) != 0) {
            number = 1;
            continue;
        }
        do { /* the take may have such a name already */
            example = IC_OR_RETURN(
                ic_text(context, &sequence->memory, "%s#%" PRId64, sorted[c].name, ++number));
        } while (bsearch(example, sorted, (size_t)sequence->channels, sizeof *sorted, has_name));
        sequence->names[sorted[c].channel] = example;
    }
    if (!example)
        return INFOCAP_OK;
    return IC_NOTE(context, sequence,
                   "repeated channel names were numbered in file order, as in \"%s\"", example);
}

typedef struct {
    int64_t shared;
    int64_t only_in_x, only_in_y; /* one such channel, or -1 */
} comparison;

const char *ic_name_in_any_unit(infocap_context *context, ic_arena *arena, const char *name) {
    int length = 0;
    const ic_unit unit = ic_unit_at_end(name, &length);
    if (!unit)
        return name;
    return ic_text(context, arena, "%.*s\n%s", length, name,
                   ic_is_length(unit) ? "length" : "angle");
}

/* Only a channel that is known to have the unit in its name can be converted. */
static const char **names_in_any_unit(infocap_context *context, ic_arena *arena,
                                      const infocap_sequence *take) {
    const char **names = IC_RAW_ARRAY(context, arena, const char *, take->channels);
    for (int64_t c = 0; names && c < take->channels; c++) {
        const char *name = take->names[c];
        int length = 0;
        const bool is_known = ic_unit_at_end(name, &length) == take->units[c];
        names[c] = is_known ? ic_name_in_any_unit(context, arena, name) : name;
        if (!names[c])
            return NULL;
    }
    return names;
}

static infocap_status compare_as(infocap_context *context, const infocap_sequence *x,
                                 const infocap_sequence *y, bool in_any_unit, int64_t *partners,
                                 comparison *found) {
    IC_SCRATCH(context, scratch);
    const char *const *x_names = x->names, *const *y_names = y->names;
    if (in_any_unit) {
        x_names = IC_OR_RETURN(names_in_any_unit(context, scratch, x));
        y_names = IC_OR_RETURN(names_in_any_unit(context, scratch, y));
    }
    const entry *xs = IC_OR_RETURN(sorted_names(context, scratch, x, x_names));
    const entry *ys = IC_OR_RETURN(sorted_names(context, scratch, y, y_names));
    *found = (comparison){0, -1, -1};
    for (int64_t i = 0, j = 0; i < x->channels || j < y->channels;) {
        const int order = i == x->channels   ? 1
                          : j == y->channels ? -1
                                             : strcmp(xs[i].name, ys[j].name);
        if (order < 0)
            found->only_in_x = xs[i].channel;
        if (order > 0)
            found->only_in_y = ys[j].channel;
        if (order == 0 && partners)
            partners[xs[i].channel] = ys[j].channel;
        found->shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return INFOCAP_OK;
}

static infocap_status compare_names(infocap_context *context, const infocap_sequence *x,
                                    const infocap_sequence *y, int64_t *partners,
                                    comparison *found) {
    IC_TRY(compare_as(context, x, y, false, partners, found));
    if (found->only_in_x < 0 || found->only_in_y < 0)
        return INFOCAP_OK;
    comparison loosely;
    IC_TRY(compare_as(context, x, y, true, NULL, &loosely));
    if (loosely.shared <= found->shared)
        return INFOCAP_OK;
    for (int64_t c = 0; partners && c < x->channels; c++)
        partners[c] = -1;
    return compare_as(context, x, y, true, partners, found);
}

static infocap_status lacks(infocap_context *context, ic_take has, int64_t channel, ic_take other,
                            int64_t shared) {
    return IC_FAIL(context, INFOCAP_ERROR_MISMATCH,
                   "the channels do not match: %s has %s, which %s lacks; they share %" PRId64
                   " of their %" PRId64 " and %" PRId64 " channels, so select the same in both "
                   "({keep()}, {drop_unshared()}) or give them the same names ({rename()})",
                   ic_take_label(has.sequence, has.role).text,
                   ic_channel_label(has.sequence, channel).text,
                   ic_take_label(other.sequence, other.role).text, shared, has.sequence->channels,
                   other.sequence->channels);
}

infocap_status ic_match_channels(infocap_context *context, ic_take x, ic_take y,
                                 int64_t *partners) {
    if (x.sequence->names && y.sequence->names) {
        comparison found;
        const bool same_count = x.sequence->channels == y.sequence->channels;
        IC_TRY(
            compare_names(context, x.sequence, y.sequence, same_count ? partners : NULL, &found));
        if (found.only_in_x >= 0)
            return lacks(context, x, found.only_in_x, y, found.shared);
        if (found.only_in_y >= 0)
            return lacks(context, y, found.only_in_y, x, found.shared);
        return INFOCAP_OK;
    }
    if (x.sequence->channels != y.sequence->channels)
        return IC_FAIL(context, INFOCAP_ERROR_MISMATCH,
                       "the channels do not match: %s has %" PRId64 " and %s has %" PRId64,
                       ic_take_label(x.sequence, x.role).text, x.sequence->channels,
                       ic_take_label(y.sequence, y.role).text, y.sequence->channels);
    for (int64_t c = 0; c < x.sequence->channels; c++)
        partners[c] = c;
    return INFOCAP_OK;
}

infocap_status ic_find_partners(infocap_context *context, const infocap_sequence *x,
                                const infocap_sequence *y, int64_t *partners) {
    const bool named = x->names && y->names;
    for (int64_t c = 0; c < x->channels; c++)
        partners[c] = !named && x->channels == y->channels ? c : -1;
    comparison found;
    return named ? compare_names(context, x, y, partners, &found) : INFOCAP_OK;
}

infocap_status ic_channels_are_foreign(infocap_context *context, ic_take x, ic_take y, bool partly,
                                       bool *foreign) {
    const int64_t most = ic_max(x.sequence->channels, y.sequence->channels);
    comparison found = {.shared = x.sequence->channels == y.sequence->channels ? most : 0};
    if (x.sequence->names && y.sequence->names)
        IC_TRY(compare_names(context, x.sequence, y.sequence, NULL, &found));
    *foreign = found.shared < (partly ? most : 1);
    return INFOCAP_OK;
}

infocap_status ic_match_rates(infocap_context *context, ic_take x, ic_take y) {
    const double a = x.sequence->rate;
    const double b = y.sequence->rate;
    if (a > 0 && b > 0 && !ic_rates_agree(a, b))
        return IC_FAIL(context, INFOCAP_ERROR_MISMATCH,
                       "the frame rates differ: %s has %.7g frames/s and %s has %.7g; resample one",
                       ic_take_label(x.sequence, x.role).text, a,
                       ic_take_label(y.sequence, y.role).text, b);
    return INFOCAP_OK;
}

static infocap_status order_like(infocap_context *context, ic_arena *arena, ic_take first,
                                 ic_take *take) {
    IC_SCRATCH(context, scratch);
    const int64_t channels = first.sequence->channels;
    int64_t *partners = IC_TRY_ARRAY(context, scratch, int64_t, channels);
    IC_TRY(ic_match_channels(context, first, *take, partners));
    int64_t in_place = 0;
    while (in_place < channels && partners[in_place] == in_place)
        in_place++;
    if (in_place == channels)
        return INFOCAP_OK;
    infocap_sequence *ordered = NULL;
    IC_TRY(infocap_sequence_select(context, take->sequence, partners, channels, &ordered));
    ic_handle_adopt(arena, ordered);
    take->sequence = ordered;
    return INFOCAP_OK;
}

infocap_status ic_match_takes(infocap_context *context, ic_arena *arena,
                              const infocap_sequence *const *takes, int64_t count, ic_take **out) {
    IC_REQUIRE(context, takes && count >= 2, "at least two takes are needed");
    ic_take *matched = *out = IC_TRY_ARRAY(context, arena, ic_take, count);
    /* The extreme rates so far and the first named take stand for all earlier takes. */
    ic_take slowest = {0};
    ic_take fastest = {0};
    ic_take model = {0};
    for (int64_t i = 0; i < count; i++) {
        IC_REQUIRE(context, takes[i], "take %" PRId64 " is NULL", i + 1);
        IC_TRY(ic_poll(context));
        const ic_take take = matched[i] =
            (ic_take){takes[i], IC_OR_RETURN(ic_text(context, arena, "%" PRId64, i + 1))};
        IC_TRY(ic_sequence_check_usable(context, takes[i], take.role));
        IC_TRY(order_like(context, arena, i ? model : take, &matched[i]));
        if (i == 0 || (takes[i]->names && !model.sequence->names))
            model = take;
        if (i == 0 || slowest.sequence->rate == 0)
            slowest = fastest = take;
        IC_TRY(ic_match_rates(context, slowest, take));
        IC_TRY(ic_match_rates(context, fastest, take));
        if (takes[i]->rate > 0 && takes[i]->rate < slowest.sequence->rate)
            slowest = take;
        if (takes[i]->rate > fastest.sequence->rate)
            fastest = take;
    }
    return ic_reconcile_set(context, arena, matched, count);
}
