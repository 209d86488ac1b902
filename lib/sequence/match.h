/* Whether two takes can be compared, and which of their channels belong together. */
#ifndef IC_MATCH_H
#define IC_MATCH_H

#include "sequence/sequence.h"

typedef struct {
    const infocap_sequence *sequence;
    const char *role; /* for messages: "x", "y" or a number */
} ic_take;

/* Appends the takes' notices, each after its take's label. One that consecutive takes from one file
 * share, as the cycles of a recording do, is given once. */
infocap_status ic_take_notices(infocap_context *context, ic_arena *arena, ic_notices *notices,
                               const ic_take *takes, int64_t count);

/* Sets partners[c] to the channel of y that goes with channel c of x: by name if both takes have
 * names, else by position. Fails with INFOCAP_ERROR_MISMATCH unless every channel has one.
 * `partners` may be sized for either take: it is untouched if their counts differ. */
infocap_status ic_match_channels(infocap_context *context, ic_take x, ic_take y, int64_t *partners);

/* As ic_match_channels, but a channel without a partner gets -1. */
infocap_status ic_find_partners(infocap_context *context, const infocap_sequence *x,
                                const infocap_sequence *y, int64_t *partners);

/* A name with the kind of its unit in the unit's place, so that "x (m)" and "x (mm)" are one.
 * NULL if memory runs out. */
const char *ic_name_in_any_unit(infocap_context *context, ic_arena *arena, const char *name);

/* Sets `repeated` to a name that two channels have, or to NULL. */
infocap_status ic_find_repeated_name(infocap_context *context, const infocap_sequence *sequence,
                                     const char **repeated);

/* Makes a name mean one channel: x, x#2 and so on. */
infocap_status ic_number_repeated_names(infocap_context *context, infocap_sequence *sequence);

/* Whether the takes have nothing to match: no name in common or, unnamed, different counts.
 * With `partly`, one channel without a partner is enough. */
infocap_status ic_channels_are_foreign(infocap_context *context, ic_take x, ic_take y, bool partly,
                                       bool *foreign);

/* Whether two rates are the same to 1e-4 relative. */
static inline bool ic_rates_agree(double a, double b) {
    return fabs(a - b) <= 1e-4 * fmax(a, b);
}

/* Fails if both rates are known and differ. */
infocap_status ic_match_rates(infocap_context *context, ic_take x, ic_take y);

/* Checks a set of takes, and gives each with its channels in the order of the first, in
 * one unit, and with its rotations written in one way. */
infocap_status ic_match_takes(infocap_context *context, ic_arena *arena,
                              const infocap_sequence *const *takes, int64_t count, ic_take **out);

#endif
