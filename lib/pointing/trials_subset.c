/* Judges a choice of trials whose test is not known, by what it leaves out. */
#include "pointing/grouping.h"

typedef struct {
    int64_t hits, misses, untimed; /* left out of the sets that keep a trial */
    int64_t first_miss;
    bool is_by_time; /* as far as the trials show */
} losses;

static infocap_status count_losses(infocap_context *context, const infocap_trials *trials,
                                   const bool *kept, const int64_t *members, int64_t count,
                                   losses *lost) {
    double least = INFINITY, most = -INFINITY;
    bool keeps = false;
    IC_FOR (context, m, count, 1)
        if (kept[members[m]]) {
            keeps = true;
            lost->is_by_time &= !isnan(trials->time[members[m]]);
            least = fmin(least, trials->time[members[m]]);
            most = fmax(most, trials->time[members[m]]);
        }
    IC_FOR (context, m, keeps ? count : 0, 1) {
        const int64_t i = members[m];
        if (kept[i])
            continue;
        lost->hits += trials->success[i];
        if (!trials->success[i] && lost->misses++ == 0)
            lost->first_miss = i;
        lost->untimed += isnan(trials->time[i]);
        lost->is_by_time &= !(trials->time[i] >= least && trials->time[i] <= most);
    }
    return INFOCAP_OK;
}

infocap_status infocap_trials_check_subset(infocap_context *context, const infocap_trials *trials,
                                           const int64_t *positions, int64_t count) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, trials);
    IC_REQUIRE_ARRAY(context, positions, count);
    IC_SCRATCH(context, scratch);
    bool *kept = IC_TRY_ARRAY(context, scratch, bool, trials->count);
    IC_FOR (context, i, count, 1) {
        IC_REQUIRE(context, positions[i] >= 0 && positions[i] < trials->count,
                   "there is no position %" PRId64 " among %" PRId64 " trials", positions[i],
                   trials->count);
        kept[positions[i]] = true;
    }
    ic_sets sets;
    IC_TRY(ic_default_sets(context, scratch, trials, &sets));
    losses lost = {.is_by_time = true};
    IC_FOR (context, s, sets.parts.count, 1)
        IC_TRY(count_losses(context, trials, kept, ic_part_members(&sets.parts, s),
                            ic_part_size(&sets.parts, s), &lost));
    const bool drops_untimed = lost.is_by_time && lost.untimed >= IC_MANY_MISSES;
    if (!drops_untimed && (lost.hits > 0 || lost.misses < IC_MANY_MISSES))
        return INFOCAP_OK;
    return IC_FAIL(context, INFOCAP_ERROR_DATA,
                   "%s: the subset leaves out %" PRId64 " misses %s, and would falsify the error "
                   "rate: keep them, as outlier rules do; if you do want hits alone, first select "
                   "by the trials' success itself",
                   ic_trial_label(trials, lost.first_miss).text,
                   drops_untimed ? lost.untimed : lost.misses,
                   drops_untimed ? "that have no time" : "and no hit");
}
