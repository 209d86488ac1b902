/* In a serial task, a movement is longer by the overshoot of the one before. */
#include "pointing/serial_amplitude.h"

#include "pointing/axis.h"
#include "pointing/geometry.h"
#include "pointing/nominal.h"

#include <stdlib.h>

/* As a share of the distance. It allows for points that were rounded to pixels. */
static const double SAME_PLACE = 0.05;

/* What shows that a trial came directly after another, with none left out between them. */
typedef struct {
    bool has_chain; /* whether starts lie on the target before */
    int64_t lines;  /* from one trial of the file to the next */
} succession;

static bool starts_at_target_before(const infocap_trials *trials, int64_t trial) {
    const int32_t each = trials->dimensions;
    return trials->target &&
           ic_axis_between(trials->target + (trial - 1) * each, trials->start + trial * each, each)
                   .length < SAME_PLACE * trials->distance[trial];
}

static int64_t lines_before(const infocap_trials *trials, int64_t trial) {
    return trials->lines ? llabs(trials->lines[trial] - trials->lines[trial - 1]) : 0;
}

static infocap_status find_succession(infocap_context *context, const infocap_trials *trials,
                                      const int64_t *members, int64_t count, succession *out) {
    *out = (succession){.lines = INT64_MAX};
    IC_FOR (context, m, count - 1, 1)
        if (members[m + 1] == members[m] + 1) {
            out->has_chain |= starts_at_target_before(trials, members[m + 1]);
            out->lines = ic_min(out->lines, lines_before(trials, members[m + 1]));
        }
    return INFOCAP_OK;
}

static bool is_next(const infocap_trials *trials, int64_t trial, succession usual) {
    return usual.has_chain ? starts_at_target_before(trials, trial)
                           : lines_before(trials, trial) == usual.lines;
}

static infocap_status follow_sequence(infocap_context *context, const infocap_trials *trials,
                                      const int64_t *members, int64_t count, double *gains) {
    succession usual;
    IC_TRY(find_succession(context, trials, members, count, &usual));
    IC_FOR (context, m, count, 1) {
        const int64_t trial = members[m];
        double gain = trials->overshoot_before ? trials->overshoot_before[trial] : NAN;
        if (isnan(gain) && m > 0 && trial == members[m - 1] + 1 && is_next(trials, trial, usual))
            gain = ic_trial_overshoot(trials, trial - 1);
        gains[trial] = isfinite(gain) ? gain : 0;
    }
    return INFOCAP_OK;
}

static infocap_status follow_block(infocap_context *context, const infocap_trials *trials,
                                   const int64_t *members, int64_t count, double *gains) {
    IC_SCRATCH(context, scratch);
    ic_conditions found;
    bool varies = false;
    IC_TRY(ic_nominal_conditions(context, scratch, trials, members, count, IC_CONDITION_TOLERANCE,
                                 &found, &varies));
    if (varies)
        return follow_sequence(context, trials, members, count, gains);
    for (int64_t c = 0; c < found.parts.count; c++)
        IC_TRY(follow_sequence(context, trials, ic_part_members(&found.parts, c),
                               ic_part_size(&found.parts, c), gains));
    return INFOCAP_OK;
}

infocap_status ic_overshoots_before(infocap_context *context, ic_arena *arena,
                                    const infocap_trials *trials, double **out) {
    *out = NULL;
    if (trials->amplitude != INFOCAP_AMPLITUDE_SERIAL || (!trials->end && !trials->overshoot))
        return INFOCAP_OK;
    *out = IC_TRY_RAW(context, arena, double, trials->count);
    IC_SCRATCH(context, scratch);
    ic_partition blocks;
    IC_TRY(ic_group_blocks(context, scratch, trials, &blocks));
    for (int64_t b = 0; b < blocks.count; b++)
        IC_TRY(follow_block(context, trials, ic_part_members(&blocks, b), ic_part_size(&blocks, b),
                            *out));
    return INFOCAP_OK;
}
