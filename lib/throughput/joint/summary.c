#include "throughput/joint/summary.h"

#include "stats/distribution.h"
#include "stats/sample.h"
#include "throughput/joint/sums.h"

enum {
    MOST_STRETCHES = 200,
    FEWEST_STRETCHES = 8
};

static const double STRETCH_S = 0.1;
/* In less time than this, over all takes but one, a movement of 15 bit/s may not stand out. */
static const double DECISIVE_S = 3;
static const double POOR_FIT = 0.5;

static infocap_status find_members(infocap_context *context, const ic_intake *intake,
                                   const ic_channel_group *group, bool *members, bool *others,
                                   int64_t *count) {
    IC_SCRATCH(context, scratch);
    int32_t *matched = IC_TRY_ARRAY(context, scratch, int32_t, intake->whole.channels);
    const infocap_status status = infocap_sequence_match(
        context, intake->takes->sequence, group->patterns, group->pattern_count, matched);
    if (status != INFOCAP_OK) {
        ic_prefix_message(context, "group \"%s\": ", group->name);
        return status;
    }
    for (int64_t c = 0; c < intake->whole.channels; c++)
        if (intake->stand_ins[c] >= 0) {
            (matched[c] ? members : others)[intake->stand_ins[c]] |= intake->axes[c].count == 0;
            *count += matched[c] != 0;
        }
    for (int64_t c = 0; c < intake->whole.channels; c++)
        for (int64_t i = 0; matched[c] && i < intake->axes[c].count; i++)
            if (!members[intake->stand_ins[intake->axes[c].channels[i]]])
                return IC_FAIL(
                    context, INFOCAP_ERROR_DATA,
                    "group \"%s\" has %s, a speed or length of channels that it lacks: add "
                    "those to it, or measure its channels by themselves",
                    group->name, ic_channel_label(intake->takes->sequence, c).text);
    return INFOCAP_OK;
}

infocap_status ic_open_ledger(infocap_context *context, ic_arena *arena, ic_arena *result_arena,
                              const infocap_estimator *estimator, const ic_intake *intake,
                              ic_joint_result *result, ic_ledger *ledger) {
    const ic_ensemble *set = &intake->set;
    const int64_t groups = result->group_count = estimator->group_count;
    const int64_t count = groups ? 2 * groups + 2 : 1;
    bool *subsets = IC_TRY_ARRAY(context, arena, bool, (count * set->channels));
    result->groups = IC_TRY_ARRAY(context, result_arena, ic_joint_group, groups);
    memset(subsets, true, (size_t)set->channels);
    for (int64_t g = 0; g < groups; g++) {
        bool *members = subsets + (2 * g + 1) * set->channels;
        result->groups[g].name = ic_copy_text(context, result_arena, estimator->groups[g].name);
        if (!result->groups[g].name)
            return INFOCAP_ERROR_MEMORY;
        IC_TRY(find_members(context, intake, &estimator->groups[g], members,
                            members + set->channels, &result->groups[g].channels));
        for (int64_t c = 0; c < set->channels; c++)
            subsets[(count - 1) * set->channels + c] |= members[c];
    }
    IC_TRY(ic_drop_sums(context, set, subsets, count));
    const ic_signals *middle = &set->takes[(set->count - 1) / 2];
    const double seconds = (double)middle->frames / set->rate;
    *ledger = ic_ledger_for(
        subsets, count, llround(ic_clamp(seconds / STRETCH_S, FEWEST_STRETCHES, MOST_STRETCHES)),
        set->channels);
    return INFOCAP_OK;
}

/* Fewer channels can have the luckier estimate, but never more information. */
static void summarize_groups(const double *nats, double bits_per_nat, ic_joint_result *result) {
    const double per_nat = bits_per_nat / result->seconds;
    double sum = 0;
    result->groups_union_bps =
        result->group_count ? per_nat * ic_clamp(nats[2 * result->group_count + 1], 0, nats[0])
                            : NAN;
    for (int64_t g = 0; g < result->group_count; g++) {
        ic_joint_group *group = &result->groups[g];
        sum += group->bps = per_nat * ic_clamp(nats[2 * g + 1], 0, nats[0]);
        group->bits = group->bps * result->seconds;
        group->others_bps = per_nat * ic_clamp(nats[2 * g + 2], 0, nats[0]);
        group->redundancy_bps = group->bps + group->others_bps - result->bps;
        result->groups_union_bps = fmax(result->groups_union_bps, group->bps);
    }
    result->groups_redundancy_bps = sum - result->groups_union_bps;
}

static infocap_status summarize_channels(infocap_context *context, ic_arena *arena,
                                         const ic_intake *intake, const ic_ledger *ledger,
                                         const double *nats, double bits_per_nat,
                                         ic_joint_result *result) {
    const int64_t channels = intake->whole.channels;
    result->names = IC_TRY_ARRAY(context, arena, const char *, channels);
    result->channels = IC_TRY_ARRAY(context, arena, ic_joint_channel, channels);
    for (int64_t c = 0; c < channels; c++) {
        result->names[c] = ic_channel_name(context, arena, intake->takes->sequence, c);
        if (!result->names[c])
            return INFOCAP_ERROR_MEMORY;
    }
    for (int64_t c = 0; c < channels; c++) {
        const int64_t i = intake->stand_ins[c];
        if (i < 0)
            continue;
        const bool derived = intake->counted[i] != c;
        const double bits = bits_per_nat * (derived ? 0 : nats[ledger->shares + i]);
        const double alone = intake->axes[c].count ? NAN : fmax(nats[ledger->alone + i], 0);
        result->channels[result->channel_count++] = (ic_joint_channel){
            result->names[c], derived ? result->names[intake->counted[i]] : "", bits,
            bits / result->seconds, bits_per_nat * alone / result->seconds};
    }
    const int64_t derived = result->channel_count - intake->set.channels;
    return derived == 0 ? INFOCAP_OK
                        : ic_notice(context, arena, &result->notices,
                                    "counted no bits for %" PRId64
                                    " channel%s that others give almost exactly, as they would a "
                                    "copy, a velocity or a speed",
                                    IC_PLURAL(derived));
}

static infocap_status summarize_cells(infocap_context *context, ic_arena *arena,
                                      const ic_ledger *ledger, const ic_tally *tally,
                                      double bits_per_nat, ic_joint_result *result) {
    result->cells = ic_spectrum_cells(result->rate);
    result->stretches = ledger->stretches;
    result->spectrum =
        IC_TRY_ARRAY(context, arena, ic_joint_cell, result->cells + result->stretches);
    result->profile = result->spectrum + result->cells;
    for (int64_t i = 0; i < result->cells; i++) {
        const double bits = bits_per_nat * tally->spectrum[i];
        result->spectrum[i] =
            (ic_joint_cell){ic_spectrum_edge(i, result->rate),
                            ic_spectrum_edge(i + 1, result->rate), bits, bits / result->seconds};
    }
    const double length =
        (tally->clock.end - tally->clock.start) / result->rate / (double)result->stretches;
    for (int64_t i = 0; i < result->stretches; i++) {
        const double bits = bits_per_nat * tally->amounts[ledger->profile + i];
        result->profile[i] = (ic_joint_cell){length * (double)i, length * (double)(i + 1), bits,
                                             bits / tally->covered[i]};
    }
    return INFOCAP_OK;
}

/* Leaves each take's rate in nats per second, and sets the standard error. Pairs share takes, so it
 * comes from leaving out one take at a time. Two takes allow only the model's own. */
static infocap_status jackknife(infocap_context *context, const ic_tally *tally,
                                ic_joint_result *result) {
    IC_SCRATCH(context, scratch);
    double *seconds = IC_TRY_ARRAY(context, scratch, double, 2 * result->count);
    double *rest = seconds + result->count;
    ic_pair_tally all = {0};
    for (const ic_pair_tally *pair = result->pairs; pair < result->pairs + result->pair_count;
         pair++) {
        all.nats += pair->nats;
        all.seconds += pair->seconds;
        for (int side = 0; side < 2; side++) {
            const int64_t k = side ? pair->y : pair->x;
            result->takes[k].pairs++;
            result->takes[k].bps += pair->nats;
            seconds[k] += pair->seconds;
        }
    }
    int64_t count = 0;
    for (int64_t k = 0; k < result->count; k++) {
        ic_joint_take *take = &result->takes[k];
        const bool others = take->pairs > 0 && take->pairs < result->pair_count;
        take->bps_without = others ? (all.nats - take->bps) / (all.seconds - seconds[k]) : NAN;
        take->bps = take->pairs ? take->bps / seconds[k] : NAN;
        result->used_takes += take->pairs > 0;
        if (others)
            rest[count++] = take->bps_without;
    }
    const bool over_takes = count > 2 && count == result->used_takes;
    result->freedom = over_takes ? (double)(count - 1) : INFINITY;
    /* A jackknife counts what is particular to one pair twice, which weighs most in small sets. */
    const double share = result->freedom / (double)count;
    result->standard_error = (over_takes ? ic_standard_deviation(rest, count) * result->freedom *
                                               sqrt(share / (double)count)
                                         : sqrt(tally->variance) / result->seconds) /
                             M_LN2;
    return INFOCAP_OK;
}

static infocap_status summarize_takes(infocap_context *context, ic_arena *arena,
                                      const ic_intake *intake, const ic_tally *tally,
                                      ic_joint_result *result) {
    IC_SCRATCH(context, scratch);
    double *rates = IC_TRY_ARRAY(context, scratch, double, result->count);
    result->pairs = IC_TRY_ARRAY(context, arena, ic_pair_tally, tally->pair_count);
    for (const ic_pair_tally *pair = tally->pairs; pair < tally->pairs + tally->pair_count; pair++)
        if (pair->seconds > 0)
            result->pairs[result->pair_count++] = (ic_pair_tally){
                intake->ranks[pair->x], intake->ranks[pair->y], pair->seconds, pair->nats};
    IC_TRY(jackknife(context, tally, result));
    int64_t count = 0;
    for (ic_joint_take *take = result->takes; take < result->takes + result->count; take++) {
        take->bps *= result->bits_per_nat;
        take->bps_without *= result->bits_per_nat;
        if (!isnan(take->bps))
            rates[count++] = take->bps;
    }
    const double median = ic_median(rates, count);
    for (int64_t k = 0; k < result->count; k++) {
        result->takes[k].fit = median > 0 ? result->takes[k].bps / median : NAN;
        if (result->takes[k].fit < POOR_FIT)
            IC_TRY(ic_notice(context, arena, &result->notices,
                             "%s fits poorly: it shares %.3g bit/s with the others, where the "
                             "median take shares %.3g",
                             ic_take_label(intake->takes[k].sequence, intake->takes[k].role).text,
                             result->takes[k].bps, median));
    }
    return INFOCAP_OK;
}

/* A take that was broken off may fit well while it lasts, but lowers the bits per take. */
static infocap_status note_brief_takes(infocap_context *context, ic_arena *arena,
                                       const ic_intake *intake, const ic_tally *tally,
                                       ic_notices *notices) {
    IC_SCRATCH(context, scratch);
    double *longest = IC_TRY_ARRAY(context, scratch, double, intake->set.count);
    for (const ic_pair_tally *pair = tally->pairs; pair < tally->pairs + tally->pair_count;
         pair++) {
        longest[pair->x] = fmax(longest[pair->x], pair->seconds);
        longest[pair->y] = fmax(longest[pair->y], pair->seconds);
    }
    for (int64_t k = 0; k < intake->set.count; k++) {
        const ic_take *take = &intake->takes[intake->ranks[k]];
        if (longest[k] < POOR_FIT * tally->seconds)
            IC_TRY(ic_notice(context, arena, notices,
                             "%s covers little of the movement: it overlaps the others for at most "
                             "%.3g s, where the mean is %.3g",
                             ic_take_label(take->sequence, take->role).text, longest[k],
                             tally->seconds));
    }
    return INFOCAP_OK;
}

static infocap_status explain(infocap_context *context, ic_arena *arena, ic_joint_result *result) {
    const double credence = ic_credence(result->score);
    if (result->cycles > 1)
        IC_TRY(ic_notice(context, arena, &result->notices,
                         "each take performs one phrase %.1f times, and its bits count once",
                         result->cycles));
    if (credence > 0 && credence < 1 && !result->too_short)
        return ic_notice(context, arena, &result->notices,
                         "the takes are only a little more alike than warping makes unrelated "
                         "ones, so the estimate is shrunk to %.0f%%",
                         100 * credence);
    if (result->bps == 0)
        return ic_notice(context, arena, &result->notices,
                         "the takes are no more alike than warping makes unrelated ones; a rate "
                         "below the interval's upper limit could have gone unnoticed");
    return !result->too_short
               ? INFOCAP_OK
               : ic_notice(context, arena, &result->notices,
                           "the takes are too short to tell: nothing stands out from chance in "
                           "%.3g s, where only a strong likeness would; record more takes",
                           result->seconds);
}

infocap_status ic_summarize(infocap_context *context, ic_arena *arena, const ic_intake *intake,
                            const ic_ledger *ledger, const ic_model *model,
                            ic_joint_result *result) {
    const ic_tally *tally = &model->tally;
    const double credence = tally->amounts[0] > 0 ? ic_credence(model->score) : 0;
    result->rate = intake->set.rate;
    result->seconds = tally->seconds;
    result->cycles = model->cycles;
    result->score = model->score;
    result->fit = model->registration.fit;
    result->knots = model->registration.warps.size - 2;
    result->evidence_bits = tally->evidence / M_LN2;
    result->too_short =
        credence < 0.5 && tally->seconds * (double)(intake->set.count - 1) < DECISIVE_S;
    const double bits_per_nat = result->bits_per_nat = result->too_short ? NAN : credence / M_LN2;
    result->bits = bits_per_nat * fmax(tally->amounts[0], 0);
    result->bps = result->bits / tally->seconds;
    result->unshrunk_bps = fmax(tally->amounts[0], 0) / M_LN2 / tally->seconds;
    /* If no band counts, as in a few milliseconds, any rate could have gone unnoticed. */
    result->clear_bps =
        tally->variance > 0 ? IC_CLEAR_SCORE * tally->chance / M_LN2 / tally->seconds : INFINITY;
    summarize_groups(tally->amounts, bits_per_nat, result);
    IC_TRY(
        summarize_channels(context, arena, intake, ledger, tally->amounts, bits_per_nat, result));
    IC_TRY(summarize_cells(context, arena, ledger, tally, bits_per_nat, result));
    IC_TRY(summarize_takes(context, arena, intake, tally, result));
    IC_TRY(note_brief_takes(context, arena, intake, tally, &result->notices));
    const ic_overlap clock = tally->clock;
    const int64_t frames = (int64_t)(clock.end - clock.start + 1e-6) + 1;
    IC_TRY(ic_template_of(context, arena, intake, result->count, &model->registration.warps,
                          (ic_overlap){clock.start, clock.start + (double)(frames - 1)}, frames,
                          &result->template));
    return explain(context, arena, result);
}

/* A likeness that is not clear may be none, or as large as the least that would have been. */
ic_limits ic_joint_limits(const ic_joint_result *result, double level) {
    const double critical = isinf(result->freedom) ? ic_normal_quantile((1 + level) / 2)
                                                   : ic_t_critical(level, result->freedom);
    const double reach = critical * result->standard_error;
    if (result->score >= IC_CLEAR_SCORE)
        return (ic_limits){fmax(result->unshrunk_bps - reach, 0), result->unshrunk_bps + reach};
    return (ic_limits){0, fmax(result->unshrunk_bps + reach, result->clear_bps)};
}
