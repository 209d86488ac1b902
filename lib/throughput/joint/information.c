/* A log-determinant is a sum of log conditional variances. A band of a short take has fewer values
 * than there are channels, so each channel is given only the few earlier ones that predict it best
 * in a wider band (Vecchia's approximation). */
#include "throughput/joint/information.h"

#include "core/sort.h"
#include "throughput/joint/bands.h"

#include <stdlib.h>

/* Bands lie half their reach apart, so their weights add up to 2. */
static const double SPACING = 0.5;
/* The wider band that chooses the parents for some consecutive ones. */
static const int64_t BANDS_PER_GUIDE = 2;
static const double GUIDE_REACH = 4.5;
/* Parents, as shares of a band's values. */
static const double PARENT_SHARE = 0.32;
static const double LIKENESS_SHARE = 0.15;
/* Variances may change from one spell of time to the next. Each has at least this many values and
 * this many seconds. */
static const double SPELL_VALUES = 7;
static const double SPELL_S = 1;
/* Of the likeness by chance, without a taper. */
static const double LIKENESS_VARIANCE = 2.6;

typedef struct {
    const ic_information_plan *plan;
    const ic_pair_information *pair;
    ic_spectra spectra;
    ic_family *families; /* for each subset, one for each of its channels */
    int64_t *sizes;
    double *shares; /* by which each channel still counts */
} measurement;

typedef struct {
    double links;
    int32_t channel;
} ranked;

ic_ledger ic_ledger_for(const bool *subsets, int64_t subset_count, int64_t stretches,
                        int64_t channels) {
    const int64_t shares = subset_count + stretches;
    return (ic_ledger){subset_count,         stretches, subsets,
                       subset_count,         shares,    shares + channels,
                       shares + 2 * channels};
}

static double centre_of(int64_t band) {
    return (double)(band + 1) * SPACING - 1;
}

ic_information_plan ic_information_plan_for(const ic_ensemble *set, const ic_warps *warps,
                                            const ic_ledger *ledger, ic_overlap clock) {
    const ic_band_scale scale = ic_band_scale_for(set->channels, warps->span / set->rate);
    return (ic_information_plan){
        set,   warps, ledger,
        clock, scale, (int64_t)((ic_place_of(scale, set->top_hz) + 2) / SPACING)};
}

void ic_rebin(const double *amounts, int64_t count, double from, double to, double *sums,
              int64_t cells) {
    const double width = (to - from) / (double)count;
    for (int64_t i = 0; i < count && width > 0; i++) {
        const double start = from + width * (double)i;
        const double density = amounts[i] / width;
        for (int64_t j = (int64_t)start; (double)j < start + width; j++)
            sums[ic_min(j, cells - 1)] += density * (ic_clamp(start + width - (double)j, 0, 1) -
                                                     ic_clamp(start - (double)j, 0, 1));
    }
}

void ic_spread_over(const ic_information_plan *plan, ic_overlap overlap, const double *amounts,
                    int64_t count, double *stretches) {
    const double scale = (double)plan->ledger->stretches / (plan->clock.end - plan->clock.start);
    ic_rebin(amounts, count, (overlap.start - plan->clock.start) * scale,
             (overlap.end - plan->clock.start) * scale, stretches, plan->ledger->stretches);
}

static int by_links(const void *a, const void *b) {
    const double x = ((const ranked *)a)->links;
    const double y = ((const ranked *)b)->links;
    return (x < y) - (x > y);
}

/* The channels that are most like others go first, so the caller's order does not matter. */
static infocap_status choose_families(infocap_context *context, const double *correlation,
                                      int64_t channels, const bool *subset, int64_t most,
                                      ic_family *families, int64_t *count) {
    IC_SCRATCH(context, scratch);
    ranked *order = IC_TRY_ARRAY(context, scratch, ranked, channels);
    double *sorted =
        IC_TRY_RAW(context, scratch, double, (channels + IC_MOST_PARENTS + 2) * channels);
    int64_t size = 0;
    IC_FOR (context, c, channels, channels) {
        order[size] = (ranked){0, (int32_t)c};
        for (int64_t j = 0; j < channels; j++)
            order[size].links += subset[j] * pow(correlation[c * channels + j], 2);
        size += subset[c];
    }
    IC_TRY(ic_sort_items(context, order, size, sizeof *order, by_links));
    IC_FOR (context, i, size, size)
        for (int64_t j = 0; j < size; j++)
            sorted[i * size + j] = correlation[order[i].channel * channels + order[j].channel];
    ic_choose_parents_kernel *choose_parents = IC_KERNEL(context, ic_choose_parents);
    IC_FOR (context, i, size, size * most) {
        choose_parents(sorted, size, i, most, sorted + size * size, &families[i]);
        for (int64_t p = 0; p <= families[i].parents; p++)
            families[i].members[p] = order[families[i].members[p]].channel;
    }
    *count = size;
    return INFOCAP_OK;
}

static infocap_status follow_guide(infocap_context *context, const measurement *m, int64_t first) {
    const int64_t channels = m->spectra.channels;
    const ic_ledger *ledger = m->plan->ledger;
    const double last = centre_of(first + BANDS_PER_GUIDE - 1);
    IC_SCRATCH(context, scratch);
    double *correlation = IC_TRY_RAW(context, scratch, double, (channels * channels));
    ic_band band;
    double freedom = 0;
    for (int64_t b = first; b < first + BANDS_PER_GUIDE; b++) {
        IC_TRY(ic_band_at(context, scratch, &m->spectra, centre_of(b), 1, &band));
        freedom = fmax(freedom, band.freedom);
    }
    const int64_t most = (int64_t)fmin(ceil(PARENT_SHARE * freedom), IC_MOST_PARENTS);
    IC_TRY(ic_band_at(context, scratch, &m->spectra, (centre_of(first) + last) / 2, GUIDE_REACH,
                      &band));
    IC_TRY(ic_band_correlation(context, &m->spectra, &band, correlation));
    for (int64_t s = 0; s < ledger->subset_count; s++)
        IC_TRY(choose_families(context, correlation, channels, ledger->subsets + s * channels, most,
                               m->families + s * channels, &m->sizes[s]));
    return INFOCAP_OK;
}

/* The nats in one hertz for one second. */
static double contrast(const ic_mixtures *variances) {
    const ic_mixtures v = *variances;
    return log(v[0] / v[2] * (v[1] / v[3]));
}

typedef struct {
    int64_t times, spells;
    const double *weights; /* of the times */
    double moving;         /* their mean */
    ic_mixtures *energy;   /* of one channel's errors at each time */
    double *profile;       /* the sum of all channels' contrasts at each time, and one to spare */
} timeline;

/* The mean contrast of a channel's errors. Unless `share` is 0, adds each time's part of it, which
 * is its log-likelihood ratio, to the profile. */
static double contrast_over_time(const timeline *line, double floor, double share) {
    double sum = 0;
    for (int64_t spell = 0, first = 0; spell < line->spells; spell++) {
        const int64_t end = (spell + 1) * line->times / line->spells;
        ic_mixtures variances = {0};
        double moving = 0;
        for (int64_t t = first; t < end; t++) {
            variances += line->energy[t];
            moving += line->weights[t];
        }
        variances = variances / (double)(end - first) + floor / (double)line->times;
        const double mean = contrast(&variances);
        const ic_mixtures weights =
            (ic_mixtures){1, 1, -1, -1} / variances * (moving / (double)(end - first));
        for (int64_t t = first; t < end && share > 0; t++) {
            const ic_mixtures sizes = weights * (line->energy[t] + floor / (double)line->times);
            line->profile[t] +=
                share * (mean * line->weights[t] + (sizes[0] + sizes[2]) + (sizes[1] + sizes[3]));
        }
        sum += mean * moving;
        first = end;
    }
    return sum / line->moving / (double)line->times;
}

static void post_profile(const measurement *m, const timeline *line, double extent,
                         double *amounts) {
    /* The times are the edges of cells, and the first is also the last: it goes to
     * the end that moves. */
    const double after = line->weights[1 % line->times];
    const double both = 2 * line->profile[0];
    line->profile[0] = both * after / (after + line->weights[line->times - 1]);
    line->profile[line->times] = both - line->profile[0];
    for (int64_t t = 0; t < line->times; t++)
        line->profile[t] = (line->profile[t] + line->profile[t + 1]) / 2 * extent / line->moving /
                           (double)line->times;
    ic_spread_over(m->plan, m->pair->overlap, line->profile, line->times,
                   amounts + m->plan->ledger->profile);
}

/* The channels share a band's nats in proportion to what each has alone. */
static void post_channels(const measurement *m, const ic_band_mixtures *mixtures, double extent,
                          double *amounts) {
    const ic_ledger *ledger = m->plan->ledger;
    double total = 0;
    for (int64_t c = 0; c < mixtures->channels; c++) {
        amounts[ledger->alone + c] =
            m->shares[c] * extent * contrast(&mixtures->scatter[c * mixtures->channels + c]);
        total += amounts[ledger->shares + c] = fmax(amounts[ledger->alone + c], 1e-9);
    }
    for (int64_t c = 0; c < mixtures->channels; c++)
        amounts[ledger->shares + c] *= amounts[0] / total;
}

/* How many independent channels would give the likeness its variance by chance. In a band with few
 * values, the parents leave the errors of related channels correlated. Those of x + y and of x - y
 * are independent, so the product of their correlations has no bias. */
static infocap_status count_coupled(infocap_context *context, const measurement *m,
                                    const ic_mixtures *errors, int64_t times, double *count) {
    const int64_t channels = m->spectra.channels;
    IC_SCRATCH(context, scratch);
    double *sums = IC_TRY_RAW(context, scratch, double, (2 * channels + 1) * channels);
    double *differences = sums + channels * channels;
    double *scales = differences + channels * channels;
    for (int lane = 2; lane < 4; lane++)
        IC_TRY(ic_gram(
            context, (ic_matrix){(const double *)errors + lane, 2 * times, channels, 4, 8 * times},
            lane == 2 ? sums : differences));
    *count = 0;
    IC_FOR (context, c, channels, channels) {
        const int64_t row = c * channels;
        scales[c] = m->shares[c] / sqrt(sums[row + c] * differences[row + c] + 1e-200);
        *count += m->shares[c] * m->shares[c];
        for (int64_t j = 0; j < c; j++)
            *count += 2 * scales[c] * scales[j] * sums[row + j] * differences[row + j];
    }
    return INFOCAP_OK;
}

static infocap_status measure_band(infocap_context *context, const measurement *m,
                                   const ic_band *band, int64_t index) {
    const int64_t channels = m->spectra.channels;
    const double seconds = m->spectra.seconds;
    const double moving = ic_moving_share(&m->spectra);
    const double extent = band->hz * SPACING * seconds * moving;
    const double parents = PARENT_SHARE * band->freedom;
    /* Neighbouring bands overlap, so their variances add up to twice their sum. */
    const double chance = 2 * pow(extent / band->freedom, 2);
    ic_band_summary *summary = &m->pair->bands[index];
    double *amounts = ic_frame(&m->pair->amounts, index);
    IC_SCRATCH(context, scratch);
    double *floors = IC_TRY_RAW(context, scratch, double, channels);
    ic_band_mixtures mixtures;
    IC_TRY(ic_band_mix(context, scratch, &m->spectra, band, &mixtures, floors));
    const double spells = fmax(fmin(band->freedom / moving / SPELL_VALUES, seconds / SPELL_S), 1);
    const timeline line = {mixtures.times,
                           (int64_t)spells,
                           mixtures.weights,
                           moving,
                           IC_TRY_ARRAY(context, scratch, ic_mixtures, mixtures.times),
                           IC_TRY_ARRAY(context, scratch, double, mixtures.times + 1)};
    ic_mixtures *errors =
        IC_TRY_ARRAY(context, scratch, ic_mixtures, 2 * mixtures.times * channels);
    for (int64_t s = 0; s < m->plan->ledger->subset_count; s++)
        IC_FOR (context, i, m->sizes[s], IC_MOST_PARENTS * mixtures.times) {
            const ic_family *family = &m->families[s * channels + i];
            const double floor = floors[family->members[family->parents]];
            const double share = m->shares[family->members[family->parents]];
            if (share == 0)
                continue;
            IC_KERNEL(context, ic_family_errors)(&mixtures, family, parents, line.energy);
            const double mean = contrast_over_time(&line, floor, s == 0 ? share : 0);
            amounts[s] += share * extent * mean;
            if (s > 0)
                continue;
            const double r = IC_KERNEL(context, ic_family_correlation)(
                &mixtures, family, LIKENESS_SHARE * band->freedom, floor, line.energy,
                errors + 2 * mixtures.times * family->members[family->parents]);
            summary->likeness -= share * extent * copysign(1, r) * log(fmax(1 - r * r, 1e-12));
            summary->variance +=
                share * share *
                (2 * extent * -expm1(-fmax(mean, 0)) +
                 4 * chance * ((double)line.spells + fmin(parents, family->parents)));
        }
    double coupled = 0;
    IC_TRY(count_coupled(context, m, errors, mixtures.times, &coupled));
    const double each = LIKENESS_VARIANCE * ic_taper_inflation(&m->spectra) * chance;
    summary->uncoupled_variance = each * ic_dot(m->shares, m->shares, channels);
    summary->chance_variance = each * coupled;
    post_profile(m, &line, extent, amounts);
    post_channels(m, &mixtures, extent, amounts);
    return INFOCAP_OK;
}

infocap_status ic_measure_pair(infocap_context *context, const ic_information_plan *plan,
                               const ic_pair_information *pair) {
    const int64_t subsets = plan->ledger->subset_count;
    IC_SCRATCH(context, scratch);
    measurement m = {plan, pair,
                     .families =
                         IC_TRY_ARRAY(context, scratch, ic_family, (subsets * plan->set->channels)),
                     .sizes = IC_TRY_ARRAY(context, scratch, int64_t, subsets),
                     .shares = IC_TRY_RAW(context, scratch, double, plan->set->channels)};
    IC_TRY(ic_fill_values(context, m.shares, 1, plan->set->channels));
    IC_TRY(ic_spectra_of(context, scratch, plan->set, plan->warps, pair->x, pair->y, pair->overlap,
                         plan->scale, &m.spectra));
    for (int64_t b = 0; b < plan->bands; b++) {
        IC_TRY(ic_progress(context, (double)b / (double)plan->bands));
        IC_SCRATCH(context, own);
        ic_band band;
        IC_TRY(ic_band_at(context, own, &m.spectra, centre_of(b), 1, &band));
        pair->bands[b].hz = band.hz * SPACING;
        pair->bands[b].centre_hz = band.centre_hz;
        pair->bands[b].log_hz = log1p(band.centre_hz);
        IC_TRY(ic_band_fade(context, &m.spectra, &band, m.shares));
        const bool audible = ic_dot(m.shares, m.shares, plan->set->channels) > 0;
        if (audible && b % BANDS_PER_GUIDE == 0)
            IC_TRY(follow_guide(context, &m, b));
        if (audible && band.end > band.first)
            IC_TRY(measure_band(context, &m, &band, b));
    }
    return INFOCAP_OK;
}
