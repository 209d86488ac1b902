#include "throughput/joint/model.h"

#include "throughput/joint/cycles.h"
#include "throughput/joint/search.h"

static const double DOUBTFUL_SCORE = 1;
/* Rival warps cost several times as much as the first, so they are tried only where they can win.
 * The higher the frequencies of the nats, the clearer a likeness must be for the first search not
 * to have lost it in places: this much score for each hertz and root of a second past the first. */
static const double SCORE_PER_HZ = 2;
static const double MERIT_PER_NAT = 0.3;

double ic_credence(double score) {
    return ic_ramp(score, DOUBTFUL_SCORE, IC_CLEAR_SCORE);
}

/* The evidence tells whether takes are aligned at all, and the nats how precisely. */
static double merit_of(const ic_tally *tally) {
    return tally->evidence + MERIT_PER_NAT * tally->amounts[0];
}

static bool is_faint(const ic_tally *tally) {
    const double margin = SCORE_PER_HZ * tally->mean_hz * sqrt(fmax(tally->seconds - 1, 0));
    return tally->evidence < IC_CLEAR_SCORE * tally->chance + margin * tally->scatter;
}

/* A rival must win by a standard deviation, so that near ties cannot flip the result. */
static infocap_status try_rivals(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                 const ic_ledger *ledger, ic_model *model) {
    static const ic_search RIVALS[] = {IC_DETAILED_SEARCH, IC_FINE_SEARCH};
    for (int i = 0; i < 2; i++) {
        IC_STAGE(context, i / 2.0, (i + 1) / 2.0);
        ic_model rival = {.registration.reference = model->registration.reference};
        IC_TRY(ic_register(context, arena, set, RIVALS[i], &rival.registration));
        if (rival.registration.warps.count == 0)
            continue;
        IC_TRY(ic_tally_of(context, arena, set, &rival.registration, ledger, &rival.tally));
        if (merit_of(&rival.tally) > merit_of(&model->tally) + model->tally.chance)
            *model = rival;
    }
    return INFOCAP_OK;
}

/* Moves a tally towards that of its phrase, whose profile is spread over all cycles. */
static infocap_status blend(infocap_context *context, const ic_ledger *ledger, double rate,
                            const ic_cycles *cycles, const ic_tally *phrase, ic_tally *tally) {
    /* The phrase may have a hundredth of the nats, so the weight applies to their logarithm. */
    const double ratio = ic_clamp(phrase->amounts[0] / tally->amounts[0], 1e-6, 0.999);
    const double weight = (1 - pow(ratio, cycles->weight)) / (1 - ratio);
    IC_SCRATCH(context, scratch);
    double *profile =
        IC_TRY_COPY(context, scratch, double, phrase->amounts + ledger->profile, ledger->stretches);
    double *spread = phrase->amounts + ledger->profile;
    const int64_t whole = llround(cycles->count);
    const double length = (double)ledger->stretches / (double)whole;
    memset(spread, 0, (size_t)ledger->stretches * sizeof *spread);
    for (int64_t i = 0; i < ledger->stretches; i++)
        profile[i] /= (double)whole;
    for (int64_t i = 0; i < whole; i++)
        ic_rebin(profile, ledger->stretches, length * (double)i, length * (double)(i + 1), spread,
                 ledger->stretches);
    for (int64_t i = 0; i < ledger->size + ic_spectrum_cells(rate); i++)
        tally->amounts[i] += weight * (phrase->amounts[i] - tally->amounts[i]);
    for (int64_t i = 0; i < tally->pair_count; i++)
        if (tally->pairs[i].seconds > 0)
            tally->pairs[i].nats += weight * (phrase->pairs[i].nats - tally->pairs[i].nats);
    tally->variance += weight * (phrase->variance - tally->variance);
    return INFOCAP_OK;
}

/* The phrase may hold cycles of a shorter one. */
static infocap_status count_cycles_once(infocap_context *context, const ic_ensemble *set,
                                        const ic_ledger *ledger, ic_model *model) {
    model->cycles = 1;
    model->score = model->tally.evidence / model->tally.chance;
    IC_SCRATCH(context, scratch);
    ic_cycles cycles = {0};
    if (ic_credence(model->score) > 0)
        IC_TRY(ic_find_phrase(context, scratch, set, &model->registration, model->tally.mean_hz,
                              &cycles));
    if (cycles.weight == 0)
        return INFOCAP_OK;
    ic_model phrase = {.registration = cycles.registration};
    IC_TRY(ic_model_measure(context, scratch, &cycles.phrases, ledger, false, &phrase));
    if (phrase.tally.amounts[0] >= model->tally.amounts[0])
        return INFOCAP_OK;
    model->cycles = cycles.weight > 0.5 ? cycles.count * phrase.cycles : 1;
    model->score += cycles.weight * fmin(phrase.score - model->score, 0);
    return blend(context, ledger, set->rate, &cycles, &phrase.tally, &model->tally);
}

infocap_status ic_model_measure(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                const ic_ledger *ledger, bool searching, ic_model *model) {
    {
        IC_STAGE(context, 0, 0.6);
        IC_TRY(ic_tally_of(context, arena, set, &model->registration, ledger, &model->tally));
    }
    if (searching && is_faint(&model->tally)) {
        IC_STAGE(context, 0.6, 0.8);
        IC_TRY(try_rivals(context, arena, set, ledger, model));
    }
    IC_STAGE(context, 0.8, 1);
    return count_cycles_once(context, set, ledger, model);
}
