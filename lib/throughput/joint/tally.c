#include "throughput/joint/tally.h"

#include "core/parallel.h"
#include "throughput/joint/band_weights.h"

enum {
    ALL_PAIRS_UP_TO = 6, /* takes */
    SCOUTS = 3,          /* pairs, of which no take is in all */
    LEAST_OVERLAP = 6    /* frames */
};

static const double CELL_WIDTH = 0.2; /* in the log of 1 Hz plus the frequency */
/* Warps gain unrelated takes a likeness of about these many of a pair's standard deviations. They
 * gain more where channels are coupled, since few sources are easy to match, and by their
 * description length, which takes the channels to be independent. The share of those two falls with
 * the takes, each of which must suit all others. The gain has a variance of its own, and a bias.
 * All are fitted to simulated takes that are unrelated. */
static const double GAIN_DEVIATIONS = 1.35;
static const double GAIN_SHARE = 2;
static const double GAIN_POWER = 0.28;
static const double GAIN_VARIANCE = 7;
static const double GAIN_BIAS = 0.1;

typedef struct {
    ic_information_plan plan;
    ic_pair_information *pairs;
    int64_t count;
} job;

double ic_spectrum_edge(int64_t cell, double rate) {
    return fmin(expm1(CELL_WIDTH * (double)cell), rate / 2);
}

int64_t ic_spectrum_cells(double rate) {
    return (int64_t)ceil(log1p(rate / 2) / CELL_WIDTH);
}

/* Takes of like length are more alike, so a large set pairs each with a near and a far one. */
static infocap_status choose_pairs(infocap_context *context, ic_arena *arena, int64_t count,
                                   ic_tally *tally) {
    const bool all = count <= ALL_PAIRS_UP_TO;
    tally->pairs = IC_TRY_ARRAY(context, arena, ic_pair_tally, 3 * count);
    for (int64_t i = 0; i < (all ? count / 2 : 2); i++) {
        const int64_t gap = all ? i + 1 : ((2 * i + 1) * count + 4) / 8;
        for (int64_t x = 0; x < (2 * gap < count ? count : gap); x++)
            tally->pairs[tally->pair_count++] = (ic_pair_tally){.x = x, .y = (x + gap) % count};
    }
    return INFOCAP_OK;
}

static infocap_status plan_pairs(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                                 const ic_warps *warps, const ic_ledger *ledger, ic_tally *tally,
                                 job *work) {
    work->pairs = IC_TRY_ARRAY(context, arena, ic_pair_information, tally->pair_count);
    for (ic_pair_tally *pair = tally->pairs; pair < tally->pairs + tally->pair_count; pair++) {
        const ic_overlap overlap = ic_overlap_of(set, warps, pair->x, pair->y);
        if (overlap.end - overlap.start < LEAST_OVERLAP)
            continue;
        pair->seconds = (overlap.end - overlap.start) / set->rate;
        tally->clock.start = work->count ? fmin(tally->clock.start, overlap.start) : overlap.start;
        tally->clock.end = work->count ? fmax(tally->clock.end, overlap.end) : overlap.end;
        work->pairs[work->count++] = (ic_pair_information){pair->x, pair->y, .overlap = overlap};
    }
    work->plan = ic_information_plan_for(set, warps, ledger, tally->clock);
    for (ic_pair_information *pair = work->pairs; pair < work->pairs + work->count; pair++) {
        IC_TRY(ic_signals_new(context, arena, work->plan.bands, ledger->size, &pair->amounts));
        pair->bands = IC_TRY_ARRAY(context, arena, ic_band_summary, work->plan.bands);
    }
    return INFOCAP_OK;
}

static ic_band_summary mean_band(const job *work, int64_t band) {
    ic_band_summary mean = {.hz = 1e-100};
    for (const ic_pair_information *pair = work->pairs; pair < work->pairs + work->count; pair++) {
        const ic_band_summary *own = &pair->bands[band];
        const double share = 1 / (double)work->count;
        mean.hz += share * own->hz;
        mean.centre_hz += share * own->hz * own->centre_hz;
        mean.variance += share * own->variance;
        mean.likeness += share * own->likeness;
        mean.uncoupled_variance += share * own->uncoupled_variance;
        mean.chance_variance += share * own->chance_variance;
    }
    mean.centre_hz /= mean.hz;
    mean.log_hz = log1p(mean.centre_hz);
    return mean;
}

static infocap_status measure_pair(infocap_context *context, int64_t index, void *shared) {
    const job *work = shared;
    return ic_measure_pair(context, &work->plan, &work->pairs[index]);
}

/* High bands cost the most and seldom count, so a few pairs scout how far the others need go. */
static infocap_status measure_pairs(infocap_context *context, job *work) {
    const int64_t scouts = ic_min(work->count, SCOUTS);
    {
        IC_STAGE(context, 0, (double)scouts / (double)(work->count + 1));
        IC_TRY(ic_parallel_for(context, scouts, measure_pair, work));
    }
    int64_t needed = 1;
    for (const ic_pair_information *pair = work->pairs; pair < work->pairs + scouts; pair++)
        IC_FOR (context, back, work->plan.bands, work->plan.bands) {
            const int64_t b = work->plan.bands - 1 - back;
            if (b >= needed && pair->bands[b].hz > 1e-50 &&
                ic_band_share(pair->bands, work->plan.bands, b) > 0)
                needed = b + 1;
        }
    work->plan.bands = needed;
    job rest = {work->plan, work->pairs + scouts, work->count - scouts};
    IC_STAGE(context, (double)scouts / (double)(work->count + 1), 1);
    return ic_parallel_for(context, rest.count, measure_pair, &rest);
}

static infocap_status add_up(infocap_context *context, const job *work, ic_tally *tally,
                             double *uncoupled) {
    const ic_information_plan *plan = &work->plan;
    IC_SCRATCH(context, scratch);
    ic_band_summary *bands = IC_TRY_ARRAY(context, scratch, ic_band_summary, plan->bands);
    for (int64_t b = 0; b < plan->bands; b++)
        bands[b] = mean_band(work, b);
    ic_band_weight *weights = IC_TRY_ARRAY(context, scratch, ic_band_weight, plan->bands);
    IC_TRY(ic_weigh_bands(context, bands, plan->bands, plan->set->count, weights));
    double hz = 0;
    double unsigned_nats = 1e-100;
    IC_FOR (context, b, plan->bands, plan->bands + work->count * plan->ledger->size) {
        const double weight = weights[b].nats;
        const double share = weights[b].likeness;
        double nats = -tally->amounts[0];
        const ic_pair_information *measured = work->pairs;
        for (ic_pair_tally *pair = tally->pairs; pair < tally->pairs + tally->pair_count; pair++) {
            if (pair->seconds == 0)
                continue;
            const double *amounts = ic_frame(&measured++->amounts, b);
            pair->nats += weight * amounts[0];
            ic_add_scaled(tally->amounts, weight / (double)work->count, amounts,
                          plan->ledger->size);
        }
        nats += tally->amounts[0];
        ic_rebin(&nats, 1, log1p(hz) / CELL_WIDTH, log1p(hz + bands[b].hz) / CELL_WIDTH,
                 tally->spectrum, ic_spectrum_cells(plan->set->rate));
        hz += bands[b].hz;
        /* Nats turn negative where the warps are a quarter of a wave off. */
        tally->mean_hz += fabs(nats) * bands[b].centre_hz;
        unsigned_nats += fabs(nats);
        /* What stands in for a band's nats is uncertain too. */
        tally->variance += pow(fmax(weight, share), 2) * bands[b].variance;
        tally->evidence += share * bands[b].likeness;
        *uncoupled += share * share * bands[b].uncoupled_variance;
        tally->chance += share * share * bands[b].chance_variance;
    }
    tally->mean_hz /= unsigned_nats;
    return INFOCAP_OK;
}

infocap_status ic_tally_of(infocap_context *context, ic_arena *arena, const ic_ensemble *set,
                           const ic_registration *registration, const ic_ledger *ledger,
                           ic_tally *tally) {
    *tally = (ic_tally){
        {0, registration->warps.span},
        .amounts = IC_TRY_ARRAY(context, arena, double,
                                ledger->size + ic_spectrum_cells(set->rate) + ledger->stretches)};
    tally->spectrum = tally->amounts + ledger->size;
    tally->covered = tally->spectrum + ic_spectrum_cells(set->rate);
    IC_TRY(choose_pairs(context, arena, set->count, tally));
    IC_SCRATCH(context, scratch);
    job work = {0};
    IC_TRY(plan_pairs(context, scratch, set, &registration->warps, ledger, tally, &work));
    IC_TRY(measure_pairs(context, &work));
    double uncoupled = 1e-100;
    IC_TRY(add_up(context, &work, tally, &uncoupled));
    for (const ic_pair_information *pair = work.pairs; pair < work.pairs + work.count; pair++) {
        const double seconds =
            (pair->overlap.end - pair->overlap.start) / set->rate / (double)work.count;
        tally->seconds += seconds;
        ic_spread_over(&work.plan, pair->overlap, &seconds, 1, tally->covered);
    }
    const ic_warp_fit *fit = &registration->fit;
    /* Each bend that was fitted has taken half a nat out of the noise. */
    const double kept =
        1 - ic_clamp(fmax(fit->freedom - 2, 0) / 2 / (tally->amounts[0] + 1e-100), 0, 1);
    for (int64_t i = 0; i < ledger->size + ic_spectrum_cells(set->rate); i++)
        tally->amounts[i] *= kept;
    for (int64_t i = 0; i < tally->pair_count; i++)
        tally->pairs[i].nats *= kept;
    const double deviation = sqrt(tally->chance);
    const double takes = (double)set->count;
    const double by_coupling = deviation * (deviation / sqrt(uncoupled) - 1) / takes;
    const double by_bending =
        fmax(fit->warp_nats, 0) / pow((double)set->channels, GAIN_POWER) / sqrt(takes);
    const double gain = GAIN_DEVIATIONS * deviation + GAIN_SHARE * (by_coupling + by_bending);
    const double others = takes - 1;
    tally->evidence -= gain;
    tally->scatter = sqrt((tally->chance + GAIN_VARIANCE * gain / others) / others + 1e-100);
    tally->chance = hypot(tally->scatter, GAIN_BIAS * gain);
    return INFOCAP_OK;
}
