#include "pointing/copied_logs.h"

#include "core/hash.h"
#include "pointing/grouping.h"

#include <stdlib.h>

enum {
    LEAST_COPIED_TRIALS = 5, /* fewer may have the same times by chance */
    LEAST_OWN_TIMES = 10,
    LEAST_DOUBLED_TIMES = 25, /* whose counts are all even by a chance of 2^-25 */
    MOST_PLANNED_TARGETS = 50
};

static const double CHANCE = 1e-6;

typedef struct {
    const infocap_trials *trials;
    uint64_t *keys; /* of each trial's time, distance and width, sorted */
    double repeats; /* the share of trials that have a twin: how readily a stranger's finds one */
} fingerprint;

static int compare_keys(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static uint64_t target_key(const infocap_trials *trials, int64_t i) {
    return ic_hash_number(ic_hash_number(IC_HASH_START, trials->distance[i]), trials->width[i]);
}

static uint64_t trial_key(const infocap_trials *trials, int64_t i) {
    return ic_hash_number(target_key(trials, i), isnan(trials->time[i]) ? 0 : trials->time[i]);
}

static infocap_status take_fingerprint(infocap_context *context, ic_arena *arena,
                                       const infocap_trials *trials, fingerprint *out) {
    uint64_t *keys = IC_TRY_RAW(context, arena, uint64_t, trials->count);
    IC_FOR (context, i, trials->count, 1)
        keys[i] = trial_key(trials, i);
    qsort(keys, (size_t)trials->count, sizeof *keys, compare_keys);
    int64_t twins = 0;
    IC_FOR (context, i, trials->count, 1)
        twins +=
            (i > 0 && keys[i] == keys[i - 1]) || (i + 1 < trials->count && keys[i] == keys[i + 1]);
    *out = (fingerprint){trials, keys, (double)twins / (double)trials->count};
    return INFOCAP_OK;
}

static bool starts_alike(const infocap_trials *part, const infocap_trials *whole) {
    const size_t bytes = (size_t)part->count * sizeof(double);
    return memcmp(part->time, whole->time, bytes) == 0 &&
           memcmp(part->distance, whole->distance, bytes) == 0 &&
           memcmp(part->width, whole->width, bytes) == 0;
}

static bool lies_within(const fingerprint *part, const fingerprint *whole) {
    for (int64_t i = 0, at = 0; i < part->trials->count; i++, at++) {
        while (at < whole->trials->count && whole->keys[at] < part->keys[i])
            at++;
        if (at == whole->trials->count || whole->keys[at] != part->keys[i])
            return false;
    }
    /* Coarse times, as from counted frames, make a few trials turn up in any long log. */
    return part->trials->count == whole->trials->count ||
           pow(whole->repeats, (double)part->trials->count) < CHANCE;
}

static bool shares_labels(const infocap_trials *part, const infocap_trials *whole) {
    for (const ic_factor *g = part->groups; g < part->groups + part->group_count; g++) {
        const ic_factor *other = ic_trials_group(whole, g->name);
        bool found = !other;
        for (int64_t l = 0; !found && l < other->levels; l++)
            found = strcmp(other->labels[l], ic_factor_label(g, 0)) == 0;
        if (!found)
            return false;
    }
    return true;
}

/* Times from a formula repeat with their targets, so only those beyond one a target show a copy.
 * NULL `members` are the first trials. */
static infocap_status count_own_times(infocap_context *context, const infocap_trials *trials,
                                      const int64_t *members, int64_t count, int64_t *own) {
    IC_SCRATCH(context, scratch);
    uint64_t *keys = IC_TRY_RAW(context, scratch, uint64_t, count);
    int32_t *numbers = IC_TRY_RAW(context, scratch, int32_t, count);
    int64_t targets = 0;
    IC_FOR (context, i, count, 1)
        keys[i] = target_key(trials, members ? members[i] : i);
    IC_TRY(ic_number_keys(context, keys, count, numbers, &targets));
    IC_FOR (context, i, count, 1)
        keys[i] = trial_key(trials, members ? members[i] : i);
    IC_TRY(ic_number_keys(context, keys, count, numbers, own));
    *own -= ic_min(targets, MOST_PLANNED_TARGETS);
    return INFOCAP_OK;
}

static const char *source_of(const infocap_trials *trials) {
    return trials->lines ? ic_factor_label(&trials->sources, 0) : "";
}

static infocap_status refuse_copy(infocap_context *context, const fingerprint *logs, int64_t first,
                                  int64_t second) {
    const fingerprint *a = &logs[first], *b = &logs[second];
    if (!a->keys || !b->keys)
        return INFOCAP_OK;
    const fingerprint *part = a->trials->count < b->trials->count ? a : b;
    const fingerprint *whole = part == a ? b : a;
    if (!(starts_alike(part->trials, whole->trials) || lies_within(part, whole)) ||
        !shares_labels(part->trials, whole->trials))
        return INFOCAP_OK;
    const char *original = source_of(a->trials), *copy = source_of(b->trials);
    if (*original && *copy && strcmp(original, copy) != 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "%s has the same trials as %s, so they would count twice", copy, original);
    /* Parts of one log, or of none, need the proof that a pasted stretch does. */
    int64_t own = 0;
    IC_TRY(count_own_times(context, part->trials, NULL, part->trials->count, &own));
    if (own < LEAST_OWN_TIMES)
        return INFOCAP_OK;
    return IC_FAIL(context, INFOCAP_ERROR_DATA,
                   "log %" PRId64 " has the same trials as log %" PRId64
                   ", so they would count twice",
                   second + 1, first + 1);
}

infocap_status ic_refuse_copied_logs(infocap_context *context, const infocap_trials *const *parts,
                                     int64_t count) {
    IC_SCRATCH(context, scratch);
    fingerprint *logs = IC_TRY_ARRAY(context, scratch, fingerprint, count);
    IC_FOR (context, p, count, count) {
        if (count > 1 && parts[p]->count >= LEAST_COPIED_TRIALS)
            IC_TRY(take_fingerprint(context, scratch, parts[p], &logs[p]));
        for (int64_t before = 0; before < p; before++)
            IC_TRY(refuse_copy(context, logs, before, p));
    }
    return INFOCAP_OK;
}

/* Sorting scatters a copy, and a logger may write each row twice: every count is then even. */
static infocap_status refuse_doubles(infocap_context *context, const infocap_trials *trials,
                                     const int64_t *members, int64_t count, const int32_t *numbers,
                                     int64_t distinct) {
    IC_SCRATCH(context, scratch);
    bool *is_odd = IC_TRY_ARRAY(context, scratch, bool, distinct);
    IC_FOR (context, m, count, 1)
        is_odd[numbers[m]] = !is_odd[numbers[m]];
    int64_t own = 0;
    if (!memchr(is_odd, true, (size_t)distinct))
        IC_TRY(count_own_times(context, trials, members, count, &own));
    if (own < LEAST_DOUBLED_TIMES)
        return INFOCAP_OK;
    return IC_FAIL(context, INFOCAP_ERROR_DATA,
                   "%s: each trial of this set has a twin, so they would count twice",
                   ic_trial_label(trials, members[0]).text);
}

static infocap_status search_set(infocap_context *context, const infocap_trials *trials,
                                 const int64_t *members, int64_t count) {
    IC_SCRATCH(context, scratch);
    uint64_t *keys = IC_TRY_RAW(context, scratch, uint64_t, count);
    int32_t *numbers = IC_TRY_RAW(context, scratch, int32_t, count);
    IC_FOR (context, m, count, 1)
        keys[m] = trial_key(trials, members[m]);
    int64_t distinct = 0, seen = 0, resume = 0;
    IC_TRY(ic_number_keys(context, keys, count, numbers, &distinct));
    int64_t *firsts = IC_TRY_RAW(context, scratch, int64_t, distinct);
    IC_FOR (context, m, count, 1) {
        if (numbers[m] == seen)
            firsts[seen++] = m;
        const int64_t twin = firsts[numbers[m]];
        if (twin == m || m < resume)
            continue;
        int64_t run = 1, own = 0;
        while (m + run < count && keys[m + run] == keys[twin + run])
            run++;
        resume = m + run;
        if (run > LEAST_OWN_TIMES)
            IC_TRY(count_own_times(context, trials, members + m, run, &own));
        if (own >= LEAST_OWN_TIMES)
            return IC_FAIL(context, INFOCAP_ERROR_DATA,
                           "%s: %" PRId64 " trials from here on repeat those from %s, so they "
                           "would count twice",
                           ic_trial_label(trials, members[m]).text, run,
                           ic_trial_label(trials, members[twin]).text);
    }
    return refuse_doubles(context, trials, members, count, numbers, distinct);
}

infocap_status ic_refuse_pasted_trials(infocap_context *context, const infocap_trials *trials) {
    IC_SCRATCH(context, scratch);
    ic_sets sets;
    IC_TRY(ic_default_sets(context, scratch, trials, &sets));
    IC_FOR (context, s, sets.parts.count, 1)
        if (ic_part_size(&sets.parts, s) > LEAST_OWN_TIMES)
            IC_TRY(search_set(context, trials, ic_part_members(&sets.parts, s),
                              ic_part_size(&sets.parts, s)));
    return INFOCAP_OK;
}
