/* One summary of a set of repeats. The joint estimator makes its own. For the others it is the mean
 * over pairs, a U-statistic, whose standard error comes from leaving out one take at a time. */
#include "stats/distribution.h"
#include "stats/sample.h"
#include "throughput/joint/joint.h"
#include "throughput/pairwise.h"

enum {
    FEWEST_TAKES = 3,
    MOST_MATRIX_TAKES = 1000
};

typedef struct {
    const char *name;
    const char *copy;   /* why it counts as a copy of an earlier take; else NULL */
    int64_t pairs;      /* the ordered pairs that it is part of */
    double sum, bps;    /* over those */
    double bps_without; /* the mean of all other pairs */
} take_part;

struct infocap_repeats {
    ic_arena memory;
    infocap_pairwise *matrix;
    ic_joint_result *joint; /* or NULL; then the matrix has cells, and the takes their parts */
    take_part *takes;
    int64_t used_takes, pairs;
    infocap_uncertainty_settings settings;
    double bps, bits, low, high, standard_error;
    ic_notices notices;
};

/* A copy, whole or in part, would count as fresh evidence and narrow the interval. */
static infocap_status find_copies(infocap_context *context, infocap_repeats *repeats) {
    const infocap_pairwise *matrix = repeats->matrix;
    for (int64_t i = 0; i < matrix->count; i++) {
        take_part *take = &repeats->takes[i];
        take->name = matrix->names[i];
        for (int64_t j = 0; j < i && !take->copy; j++) {
            const int64_t cell = matrix->unbounded[i * matrix->count + j] ? i * matrix->count + j
                                                                          : j * matrix->count + i;
            if (matrix->unbounded[cell] && !repeats->takes[j].copy)
                take->copy = matrix->reasons[cell];
        }
        if (take->copy)
            IC_TRY(ic_notice(context, &repeats->memory, &repeats->notices,
                             "take %" PRId64 " is left out: %s", i + 1, take->copy));
    }
    return INFOCAP_OK;
}

/* Returns the sum over all pairs, and counts those that are marked. */
static double add_pairs(infocap_repeats *repeats, int64_t *marked, const char **reason) {
    const infocap_pairwise *matrix = repeats->matrix;
    double total = 0;
    for (int64_t cell = 0; cell < matrix->count * matrix->count; cell++) {
        take_part *x = &repeats->takes[cell / matrix->count];
        take_part *y = &repeats->takes[cell % matrix->count];
        if (x == y || x->copy || y->copy)
            continue;
        if (matrix->reasons[cell]) {
            *reason = (*marked)++ ? *reason : matrix->reasons[cell];
            continue;
        }
        const double bps = matrix->bps[cell];
        repeats->bits += matrix->bits[cell];
        total += bps;
        x->sum += bps;
        y->sum += bps;
        x->pairs++;
        y->pairs++;
        repeats->pairs++;
    }
    return total;
}

static infocap_status average(infocap_context *context, infocap_repeats *repeats) {
    int64_t marked = 0;
    const char *reason = "";
    const double total = add_pairs(repeats, &marked, &reason);
    for (int64_t i = 0; i < repeats->matrix->count; i++) {
        take_part *take = &repeats->takes[i];
        const int64_t others = repeats->pairs - take->pairs;
        take->bps = take->pairs ? take->sum / (double)take->pairs : NAN;
        take->bps_without = take->pairs && others ? (total - take->sum) / (double)others : NAN;
        repeats->used_takes += take->pairs > 0;
        if (take->copy && marked == 0)
            reason = take->copy;
    }
    if (repeats->used_takes < FEWEST_TAKES)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "a summary needs at least %d different takes that can be compared, and "
                       "there are %" PRId64 ": %s",
                       FEWEST_TAKES, repeats->used_takes, reason);
    repeats->bps = total / (double)repeats->pairs;
    repeats->bits /= (double)repeats->pairs;
    if (marked == 0)
        return INFOCAP_OK;
    return ic_notice(context, &repeats->memory, &repeats->notices,
                     "left out %" PRId64
                     " ordered pair%s that could not be measured; the first: %s",
                     IC_PLURAL(marked), reason);
}

static infocap_status jackknife(infocap_context *context, infocap_repeats *repeats) {
    IC_SCRATCH(context, scratch);
    double *means = IC_TRY_RAW(context, scratch, double, repeats->used_takes);
    int64_t count = 0;
    for (int64_t i = 0; i < repeats->matrix->count; i++)
        if (!isnan(repeats->takes[i].bps_without))
            means[count++] = repeats->takes[i].bps_without;
    const double df = (double)count - 1;
    const double error = ic_standard_deviation(means, count) * df / sqrt((double)count);
    repeats->standard_error = repeats->low = repeats->high = NAN;
    if (count < repeats->used_takes || !(error > 0))
        return ic_notice(context, &repeats->memory, &repeats->notices, "there is no interval: %s",
                         count < repeats->used_takes
                             ? "one take is part of every measured pair"
                             : "the mean is the same whichever take is left out");
    const double reach = ic_t_critical(repeats->settings.level, df) * error;
    repeats->standard_error = error;
    repeats->low = repeats->bps - reach;
    repeats->high = repeats->bps + reach;
    return INFOCAP_OK;
}

static infocap_status summarize_pairs(infocap_context *context, const infocap_estimator *estimator,
                                      const infocap_aligner *aligner,
                                      const infocap_sequence *const *takes, int64_t count,
                                      infocap_repeats *repeats) {
    const char *name = ic_estimator_type_of(estimator)->name;
    IC_REQUIRE(context, count >= FEWEST_TAKES,
               "a summary of repeats by the %s estimator needs at least %d takes, not %" PRId64,
               name, FEWEST_TAKES, count);
    IC_REQUIRE(context, !repeats->settings.test,
               "only the joint estimator tests a set of takes; the %s one tests a pair", name);
    IC_TRY(infocap_pairwise_measure(context, estimator, aligner, takes, count, &repeats->matrix));
    ic_handle_adopt(&repeats->memory, repeats->matrix);
    repeats->takes = IC_TRY_ARRAY(context, &repeats->memory, take_part, count);
    IC_TRY(
        ic_notices_append(context, &repeats->memory, &repeats->notices, &repeats->matrix->notices));
    IC_TRY(find_copies(context, repeats));
    IC_TRY(average(context, repeats));
    return jackknife(context, repeats);
}

/* The pairs that were measured, as cells of a matrix. */
static infocap_status fill_matrix(infocap_context *context, infocap_repeats *repeats) {
    const ic_joint_result *joint = repeats->joint;
    const int64_t count = joint->count;
    double *cells = repeats->matrix->bps =
        IC_TRY_RAW(context, &repeats->memory, double, (count * count));
    IC_TRY(ic_fill_values(context, cells, NAN, count * count));
    for (const ic_pair_tally *pair = joint->pairs; pair < joint->pairs + joint->pair_count; pair++)
        cells[pair->x * count + pair->y] = cells[pair->y * count + pair->x] =
            joint->bits_per_nat * pair->nats / pair->seconds;
    return INFOCAP_OK;
}

static infocap_status summarize_jointly(infocap_context *context,
                                        const infocap_estimator *estimator,
                                        const infocap_aligner *aligner,
                                        const infocap_sequence *const *takes, int64_t count,
                                        infocap_repeats *repeats) {
    IC_SCRATCH(context, scratch);
    ic_take *matched = NULL;
    IC_OWNED infocap_pairwise *matrix = NULL;
    IC_TRY(ic_match_takes(context, scratch, takes, count, &matched));
    IC_TRY(ic_pairwise_open(context, estimator, aligner, matched, count, &matrix));
    ic_handle_adopt(&repeats->memory, repeats->matrix = IC_TAKE(matrix));
    ic_joint_result *joint = repeats->joint =
        IC_TRY_ARRAY(context, &repeats->memory, ic_joint_result, 1);
    const ic_joint_request request = {estimator, &repeats->matrix->aligner, matched, count,
                                      .test = repeats->settings.test ? &repeats->settings : NULL};
    IC_TRY(ic_joint_measure(context, &repeats->memory, &request, joint));
    const ic_limits limits = ic_joint_limits(joint, repeats->settings.level);
    repeats->bps = joint->bps;
    repeats->bits = joint->bits;
    repeats->low = limits.low;
    repeats->high = limits.high;
    repeats->used_takes = joint->used_takes;
    repeats->pairs = joint->pair_count;
    IC_TRY(
        ic_notices_append(context, &repeats->memory, &repeats->notices, &repeats->matrix->notices));
    IC_TRY(ic_notices_append(context, &repeats->memory, &repeats->notices, &joint->notices));
    return count > MOST_MATRIX_TAKES ? INFOCAP_OK : fill_matrix(context, repeats);
}

infocap_status infocap_repeats_measure(infocap_context *context,
                                       const infocap_uncertainty_settings *settings,
                                       const infocap_estimator *estimator,
                                       const infocap_aligner *aligner,
                                       const infocap_sequence *const *takes, int64_t count,
                                       infocap_repeats **out) {
    IC_BEGIN_OUT(context, out);
    IC_TRY(ic_check_test_options(context, settings));
    estimator = ic_estimator_or_default(estimator);
    IC_OWNED infocap_repeats *repeats = IC_TRY_HANDLE(context, infocap_repeats);
    repeats->settings = *ic_uncertainty_or_default(settings);
    IC_TRY((ic_is_joint(estimator) ? summarize_jointly : summarize_pairs)(
        context, estimator, aligner, takes, count, repeats));
    *out = IC_TAKE(repeats);
    return INFOCAP_OK;
}

void infocap_repeats_free(infocap_repeats *repeats) {
    ic_handle_free(repeats);
}

double infocap_repeats_bps(const infocap_repeats *repeats) {
    return repeats ? repeats->bps : NAN;
}

double infocap_repeats_bits(const infocap_repeats *repeats) {
    return repeats ? repeats->bits : NAN;
}

double infocap_repeats_p(const infocap_repeats *repeats) {
    return repeats && repeats->joint ? repeats->joint->p : NAN;
}

double infocap_repeats_low(const infocap_repeats *repeats) {
    return repeats ? repeats->low : NAN;
}

double infocap_repeats_high(const infocap_repeats *repeats) {
    return repeats ? repeats->high : NAN;
}

static void put_pairs_summary(infocap_report *report, const infocap_repeats *repeats) {
    ic_put_number(report, "low", repeats->low);
    ic_put_number(report, "high", repeats->high);
    ic_put_number(report, "standard_error", repeats->standard_error);
    infocap_report *takes = ic_put_table(report, "takes", repeats->matrix->count);
    IC_PUT_COLUMN(takes, repeats->takes, name);
    IC_PUT_COLUMN(takes, repeats->takes, pairs);
    IC_PUT_COLUMN(takes, repeats->takes, bps);
    IC_PUT_COLUMN(takes, repeats->takes, bps_without);
}

static void put_joint_summary(infocap_report *report, const infocap_repeats *repeats) {
    const ic_joint_result *joint = repeats->joint;
    ic_put_number(report, "p", joint->p);
    ic_put_number(report, "rate", joint->rate);
    ic_put_joint(report, joint, repeats->settings.level);
    ic_put_joint_cells(report, "profile", "start_s", "end_s", joint->profile, joint->stretches);
}

infocap_status infocap_repeats_report(infocap_context *context, const infocap_repeats *repeats,
                                      infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, repeats);
    const infocap_pairwise *matrix = repeats->matrix;
    infocap_report *report = ic_report_start(context);
    ic_put_text(report, "estimator", ic_estimator_type_of(&matrix->estimator)->name);
    ic_put_number(report, "bps", repeats->bps);
    ic_put_number(report, "bits", repeats->bits);
    ic_put_integer(report, "used_takes", repeats->used_takes);
    ic_put_integer(report, "pairs", repeats->pairs);
    (repeats->joint ? put_joint_summary : put_pairs_summary)(report, repeats);
    if (matrix->bps)
        ic_put_matrix(report, "matrix", INFOCAP_REPORT_NUMBER, matrix->bps, matrix->count,
                      matrix->count);
    else
        ic_put_none(report, "matrix");
    ic_put_unusable_channels(report, matrix);
    ic_put_notices(report, &repeats->notices);
    infocap_report *settings = ic_put_pairwise_settings(report, matrix);
    ic_put_number(settings, "level", repeats->settings.level);
    if (repeats->settings.test) {
        ic_put_integer(settings, "surrogates", repeats->settings.surrogates);
        ic_put_integer(settings, "seed", repeats->settings.seed);
    }
    return ic_report_finish(report, out);
}
