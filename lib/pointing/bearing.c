#include "pointing/bearing.h"

#include "pointing/geometry.h"
#include "pointing/grouping.h"
#include "stats/distribution.h"

/* Small, since a log may have dozens of columns, each tested in several ways. */
static const double CHANCE = 2e-4;

/* The standard deviation of log time between two equally frequent values that are 20% apart. */
static const double MUCH = 0.1;

/* Trials, on average. */
static const double LEAST_SEQUENCE = 6;

enum {
    LOG_TIME,
    SUCCESS,
    OVERSHOOT,
    DEVIATION,
    RESPONSES
};

typedef struct {
    infocap_context *context;
    const infocap_trials *trials;
    const ic_factor *factor;
    ic_partition sets;
    double *values, *log_difficulty; /* per trial */
    double *sums, *counts;           /* per level */
} study;

typedef struct {
    double between, total; /* sums of squares */
    double count, levels;
} variance;

static infocap_status split_variance(const study *job, variance *found) {
    memset(job->sums, 0, (size_t)job->factor->levels * sizeof(double));
    memset(job->counts, 0, (size_t)job->factor->levels * sizeof(double));
    *found = (variance){0};
    double sum = 0;
    IC_FOR (job->context, i, job->trials->count, 1) {
        if (!isfinite(job->values[i]))
            continue;
        job->sums[job->factor->level[i]] += job->values[i];
        found->levels += job->counts[job->factor->level[i]]++ == 0;
        found->total += job->values[i] * job->values[i];
        found->count++;
        sum += job->values[i];
    }
    for (int64_t l = 0; l < job->factor->levels; l++)
        found->between += job->sums[l] * job->sums[l] / fmax(job->counts[l], 1);
    found->between -= sum * sum / fmax(found->count, 1);
    found->total -= sum * sum / fmax(found->count, 1);
    return INFOCAP_OK;
}

static bool is_beyond_chance(variance v) {
    const double within = fmax(v.total - v.between, 1e-9 * v.total) / (v.count - v.levels);
    return v.between > 1e-12 * v.count && ic_f_upper(v.between / (v.levels - 1) / within,
                                                     v.levels - 1, v.count - v.levels) < CHANCE;
}

static double response_of(const infocap_trials *trials, int response, int64_t i) {
    if (response == LOG_TIME)
        return log(trials->time[i]);
    if (response == SUCCESS)
        return trials->success[i];
    const double widths = ic_trial_overshoot(trials, i) / trials->width[i];
    return response == OVERSHOOT ? widths : fabs(widths);
}

/* Takes from the values of these trials (NULL for all) what their difficulty explains. */
static infocap_status detrend(const study *job, const int64_t *members, int64_t count) {
    double n = 0, x = 0, y = 0, xx = 0, xy = 0;
    IC_FOR (job->context, m, count, 1) {
        const int64_t i = members ? members[m] : m;
        const double difficulty = job->log_difficulty[i];
        if (!isfinite(job->values[i]))
            continue;
        n++;
        x += difficulty;
        y += job->values[i];
        xx += difficulty * difficulty;
        xy += difficulty * job->values[i];
    }
    const double slope = xx - x * x / n > 1e-6 * n ? (xy - x * y / n) / (xx - x * x / n) : 0;
    IC_FOR (job->context, m, count, 1) {
        const int64_t i = members ? members[m] : m;
        job->values[i] -= y / n + slope * (job->log_difficulty[i] - x / n);
    }
    return INFOCAP_OK;
}

/* Leaves a set one value, its mean, since its trials are no independent evidence. */
static infocap_status keep_mean(const study *job, const int64_t *members, int64_t count) {
    double sum = 0, n = 0;
    IC_FOR (job->context, m, count, 1) {
        double *value = &job->values[members[m]];
        sum += isfinite(*value) ? *value : 0;
        n += isfinite(*value) != 0;
        *value = NAN;
    }
    job->values[members[0]] = sum / n;
    return INFOCAP_OK;
}

static infocap_status test_response(const study *job, int response, ic_bearing *found) {
    IC_FOR (job->context, i, job->trials->count, 1)
        job->values[i] = response_of(job->trials, response, i);
    if (found->is_nested)
        IC_TRY(detrend(job, NULL, job->trials->count));
    for (int64_t s = 0; s < job->sets.count; s++)
        IC_TRY((found->is_nested ? keep_mean : detrend)(job, ic_part_members(&job->sets, s),
                                                        ic_part_size(&job->sets, s)));
    variance v;
    IC_TRY(split_variance(job, &v));
    if (is_beyond_chance(v)) {
        found->matters = true;
        found->times_differ |= response == LOG_TIME;
        found->matters_much |= response == LOG_TIME && v.between >= MUCH * MUCH * v.count;
    }
    return INFOCAP_OK;
}

static infocap_status test_direction(const study *job, ic_bearing *found) {
    const infocap_trials *trials = job->trials;
    double between = 0, total = 0;
    for (int32_t c = 0; trials->target && c < trials->dimensions; c++) {
        IC_FOR (job->context, i, trials->count, 1) {
            const int64_t at = i * trials->dimensions + c;
            job->values[i] = (trials->target[at] - trials->start[at]) / trials->distance[i];
        }
        variance v;
        IC_TRY(split_variance(job, &v));
        between += v.between;
        total += v.total;
    }
    found->is_direction = total > 0.05 * (double)trials->count && 2 * between > total;
    return INFOCAP_OK;
}

/* Adds one set's share of Pearson's statistic for the table of values by targets. */
static infocap_status add_cells(const study *job, int64_t set, double *statistic, double *cells,
                                double *filled) {
    IC_SCRATCH(job->context, scratch);
    ic_conditions pairs;
    IC_TRY(ic_group_conditions(job->context, scratch, job->trials->distance, job->trials->width,
                               ic_part_members(&job->sets, set), ic_part_size(&job->sets, set),
                               IC_CONDITION_TOLERANCE, &pairs));
    *cells += (double)pairs.parts.count;
    IC_FOR (job->context, p, pairs.parts.count, 1) {
        const int64_t *members = ic_part_members(&pairs.parts, p);
        const int64_t size = ic_part_size(&pairs.parts, p);
        for (int64_t m = 0; m < size; m++)
            job->sums[job->factor->level[members[m]]]++;
        for (int64_t m = 0; m < size; m++) {
            const int32_t l = job->factor->level[members[m]];
            const double expected = job->counts[l] * (double)size / (double)job->trials->count;
            *statistic += job->sums[l] * job->sums[l] / expected;
            *filled += job->sums[l] > 0;
            job->sums[l] = 0;
        }
        *statistic -= (double)size;
    }
    return INFOCAP_OK;
}

static infocap_status test_balance(const study *job, ic_bearing *found) {
    const double count = (double)job->trials->count, levels = (double)job->factor->levels;
    IC_FOR (job->context, i, job->trials->count, 1)
        job->counts[job->factor->level[i]]++;
    double statistic = 0, cells = 0, filled = 0;
    for (int64_t s = 0; s < job->sets.count; s++)
        IC_TRY(add_cells(job, s, &statistic, &cells, &filled));
    found->is_thin = count >= LEAST_SEQUENCE * cells && count < LEAST_SEQUENCE * filled;
    const double df = (cells - 1) * (levels - 1);
    if (df >= 3 && count >= 2 * cells) {
        found->is_balanced = statistic < 0.02 * df || ic_f_upper(statistic / df, df, 1e5) > 0.999;
        return INFOCAP_OK;
    }
    /* Too few targets, or each drawn afresh: only the totals can tell. */
    found->is_balanced = true;
    for (int64_t l = 0; l < job->factor->levels; l++)
        found->is_balanced &= fabs(job->counts[l] * levels / count - 1) <= 0.02;
    return INFOCAP_OK;
}

infocap_status ic_find_bearing(infocap_context *context, const infocap_trials *trials,
                               const ic_factor *factor, ic_bearing *found) {
    IC_SCRATCH(context, scratch);
    study job = {.context = context,
                 .trials = trials,
                 .factor = factor,
                 .values = IC_TRY_ARRAY(context, scratch, double, trials->count),
                 .log_difficulty = IC_TRY_RAW(context, scratch, double, trials->count),
                 .sums = IC_TRY_ARRAY(context, scratch, double, factor->levels),
                 .counts = IC_TRY_ARRAY(context, scratch, double, factor->levels)};
    IC_FOR (context, i, trials->count, 4)
        job.log_difficulty[i] = log(log1p(trials->distance[i] / trials->width[i]));
    ic_factors known;
    IC_TRY(ic_choose_factors(context, trials, NULL, 0, &known));
    IC_TRY(ic_group_trials(context, scratch, trials, &known, &job.sets));
    *found = (ic_bearing){.is_nested = true};
    IC_FOR (context, s, job.sets.count, 1) {
        const int64_t *members = ic_part_members(&job.sets, s);
        for (int64_t m = 1; m < ic_part_size(&job.sets, s); m++)
            found->is_nested &= factor->level[members[m]] == factor->level[members[0]];
    }
    IC_TRY(test_balance(&job, found));
    IC_TRY(test_direction(&job, found));
    for (int response = 0; response < RESPONSES; response++)
        IC_TRY(test_response(&job, response, found));
    return INFOCAP_OK;
}
