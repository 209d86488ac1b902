/* Makes trials from arrays. */
#include "pointing/trials.h"
#include "core/finite.h"

infocap_status ic_trials_new(infocap_context *context, int64_t count, infocap_trials **out) {
    if (count < 1)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "there are no trials");
    if (count > IC_MAX_TRIALS)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT, "%" PRId64 " trials are past the limit of %d",
                       count, IC_MAX_TRIALS);
    IC_OWNED infocap_trials *trials = IC_TRY_HANDLE(context, infocap_trials);
    trials->count = count;
    trials->distance = IC_TRY_RAW(context, &trials->memory, double, count);
    trials->width = IC_TRY_RAW(context, &trials->memory, double, count);
    trials->time = IC_TRY_RAW(context, &trials->memory, double, count);
    trials->success = IC_TRY_RAW(context, &trials->memory, bool, count);
    *out = IC_TAKE(trials);
    return INFOCAP_OK;
}

ic_trial_words ic_trial_label(const infocap_trials *trials, int64_t trial) {
    ic_trial_words words;
    if (trials->lines && *ic_factor_label(&trials->sources, trial))
        ic_format(words.text, sizeof words.text, "%s, %s", ic_factor_label(&trials->sources, trial),
                  ic_name_line(trials->rows, trials->lines[trial]).text);
    else
        ic_format(words.text, sizeof words.text, "row %" PRId64, trial + 1);
    return words;
}

static infocap_status check_positive(infocap_context *context, const infocap_trials *trials,
                                     int64_t trial, const char *what, double value) {
    if (value > 0 && isfinite(value))
        return INFOCAP_OK;
    if (isnan(value))
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s: the %s is missing",
                       ic_trial_label(trials, trial).text, what);
    return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s: the %s is %g, but must be positive and finite",
                   ic_trial_label(trials, trial).text, what, value);
}

infocap_status ic_trials_check(infocap_context *context, const infocap_trials *trials) {
    IC_FOR (context, i, trials->count, 1) {
        IC_TRY(check_positive(context, trials, i, "distance", trials->distance[i]));
        IC_TRY(check_positive(context, trials, i, "width", trials->width[i]));
        if (trials->success[i] || !isnan(trials->time[i]))
            IC_TRY(check_positive(context, trials, i, "time", trials->time[i]));
    }
    return INFOCAP_OK;
}

infocap_status infocap_trials_new(infocap_context *context, const double *distance,
                                  const double *width, const double *time, const int32_t *success,
                                  int64_t count, infocap_trials **out) {
    IC_BEGIN_OUT(context, out);
    IC_OWNED infocap_trials *trials = NULL;
    IC_TRY(ic_trials_new(context, count, &trials));
    IC_REQUIRE_POINTER(context, distance);
    IC_REQUIRE_POINTER(context, width);
    IC_REQUIRE_POINTER(context, time);
    IC_TRY(ic_copy_values(context, trials->distance, distance, count));
    IC_TRY(ic_copy_values(context, trials->width, width, count));
    IC_TRY(ic_copy_values(context, trials->time, time, count));
    trials->has_success = success != NULL;
    IC_FOR (context, i, count, 1) {
        if (success && success[i] != 0 && success[i] != 1)
            return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s: success is %d, but must be 0 or 1",
                           ic_trial_label(trials, i).text, success[i]);
        trials->success[i] = !success || success[i];
    }
    IC_TRY(ic_trials_check(context, trials));
    *out = IC_TAKE(trials);
    return INFOCAP_OK;
}

void infocap_trials_free(infocap_trials *trials) {
    ic_handle_free(trials);
}

int64_t infocap_trials_count(const infocap_trials *trials) {
    return trials ? trials->count : 0;
}

/* Copies `each` values per trial, if there are any. NaN is allowed. */
static infocap_status copy_values(infocap_context *context, infocap_trials *trials,
                                  const char *what, const double *values, int64_t each,
                                  double **out) {
    if (!values)
        return INFOCAP_OK;
    IC_FOR (context, i, trials->count * each, 1)
        if (isinf(values[i]))
            return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s: the %s is infinite",
                           ic_trial_label(trials, i / each).text, what);
    return IC_DUPLICATE(context, &trials->memory, *out, values, trials->count * each);
}

static void replace(infocap_trials *trials, double **field, double *values) {
    ic_release(&trials->memory, *field);
    *field = values;
}

infocap_status infocap_trials_set_points(infocap_context *context, infocap_trials *trials,
                                         const double *start, const double *target,
                                         const double *end, int64_t count, int32_t dimensions) {
    IC_BEGIN_TRIALS_SET(context, trials, count);
    IC_REQUIRE_POINTER(context, start);
    IC_REQUIRE_POINTER(context, target);
    IC_REQUIRE(context, dimensions >= 1 && dimensions <= IC_MAX_DIMENSIONS,
               "points have 1 to 3 coordinates, not %d", dimensions);
    IC_REQUIRE(context, !trials->path_first || dimensions == trials->dimensions,
               "the points have %d coordinates, but the paths have %d", dimensions,
               trials->dimensions);
    double *copies[3] = {NULL};
    IC_TRY(copy_values(context, trials, "start point", start, dimensions, &copies[0]));
    IC_TRY(copy_values(context, trials, "target point", target, dimensions, &copies[1]));
    IC_TRY(copy_values(context, trials, "end point", end, dimensions, &copies[2]));
    replace(trials, &trials->start, copies[0]);
    replace(trials, &trials->target, copies[1]);
    replace(trials, &trials->end, copies[2]);
    trials->dimensions = dimensions;
    return INFOCAP_OK;
}

infocap_status infocap_trials_set_overshoots(infocap_context *context, infocap_trials *trials,
                                             const double *overshoot, const double *covered,
                                             int64_t count) {
    IC_BEGIN_TRIALS_SET(context, trials, count);
    IC_REQUIRE_POINTER(context, overshoot);
    double *copies[2] = {NULL};
    IC_TRY(copy_values(context, trials, "overshoot", overshoot, 1, &copies[0]));
    IC_TRY(copy_values(context, trials, "distance covered", covered, 1, &copies[1]));
    replace(trials, &trials->overshoot, copies[0]);
    replace(trials, &trials->covered, copies[1]);
    return INFOCAP_OK;
}

infocap_status infocap_trials_set_overshoots_before(infocap_context *context,
                                                    infocap_trials *trials,
                                                    const double *overshoot_before, int64_t count) {
    IC_BEGIN_TRIALS_SET(context, trials, count);
    IC_REQUIRE_POINTER(context, overshoot_before);
    IC_REQUIRE(context, trials->amplitude == INFOCAP_AMPLITUDE_SERIAL,
               "the overshoot before a trial counts only with {amplitude=serial}");
    double *copy = NULL;
    IC_TRY(copy_values(context, trials, "overshoot before", overshoot_before, 1, &copy));
    replace(trials, &trials->overshoot_before, copy);
    return INFOCAP_OK;
}

const char *ic_amplitude_name(infocap_amplitude amplitude) {
    static const char *const names[] = {"discrete", "serial", "straight"};
    return (unsigned)amplitude < IC_COUNT(names) ? names[amplitude] : NULL;
}

infocap_status infocap_trials_set_amplitude(infocap_context *context, infocap_trials *trials,
                                            infocap_amplitude amplitude) {
    IC_SET(context, trials, amplitude, amplitude, ic_amplitude_name(amplitude),
           "%d is no amplitude convention", (int)amplitude);
}

const char *ic_target_shape_name(infocap_target_shape shape) {
    return shape == INFOCAP_TARGET_ROUND ? "round" : shape == INFOCAP_TARGET_BAND ? "band" : NULL;
}

infocap_status infocap_trials_set_target_shape(infocap_context *context, infocap_trials *trials,
                                               infocap_target_shape shape) {
    IC_SET(context, trials, target_shape, shape, ic_target_shape_name(shape),
           "%d is no target shape", (int)shape);
}

infocap_status infocap_trials_set_dwell(infocap_context *context, infocap_trials *trials,
                                        double seconds) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, trials);
    IC_REQUIRE(context, seconds >= 0 && isfinite(seconds),
               "the dwell must be 0 seconds or more, not %g", seconds);
    trials->dwell = seconds;
    trials->has_dwell = true;
    return INFOCAP_OK;
}

static infocap_status locate_paths(infocap_context *context, const infocap_trials *trials,
                                   const double *points, int64_t samples, const int64_t *lengths,
                                   int64_t *first) {
    IC_FOR (context, i, trials->count, 1) {
        IC_REQUIRE(context, lengths[i] >= 0 && lengths[i] <= samples - first[i],
                   "%s: a path of %" PRId64 " samples does not fit the %" PRId64 " that are left",
                   ic_trial_label(trials, i).text, lengths[i], samples - first[i]);
        first[i + 1] = first[i] + lengths[i];
        if (!ic_all_finite(points + first[i] * trials->dimensions, lengths[i] * trials->dimensions))
            return IC_FAIL(context, INFOCAP_ERROR_DATA,
                           "%s: its path has a missing or infinite coordinate",
                           ic_trial_label(trials, i).text);
    }
    IC_REQUIRE(context, first[trials->count] == samples,
               "the paths' lengths add up to %" PRId64 ", but there are %" PRId64 " samples",
               first[trials->count], samples);
    return INFOCAP_OK;
}

infocap_status infocap_trials_set_paths(infocap_context *context, infocap_trials *trials,
                                        const double *points, int64_t samples, int32_t dimensions,
                                        const int64_t *lengths, int64_t count) {
    IC_BEGIN_TRIALS_SET(context, trials, count);
    IC_REQUIRE_POINTER(context, points);
    IC_REQUIRE_POINTER(context, lengths);
    IC_REQUIRE(context, trials->dimensions,
               "paths need the start and target point of each trial, which give the task axis");
    IC_REQUIRE(context, dimensions == trials->dimensions,
               "the paths have %d coordinates, but the points have %d", dimensions,
               trials->dimensions);
    IC_REQUIRE(context, samples >= 0 && samples <= INT64_MAX / IC_MAX_DIMENSIONS,
               "%" PRId64 " is no number of samples", samples);
    int64_t *first = IC_TRY_ARRAY(context, &trials->memory, int64_t, count + 1);
    IC_TRY(locate_paths(context, trials, points, samples, lengths, first));
    double *copy = IC_TRY_RAW(context, &trials->memory, double, (samples * dimensions));
    IC_TRY(ic_copy_values(context, copy, points, samples * dimensions));
    replace(trials, &trials->path_points, copy);
    trials->path_first = first;
    return INFOCAP_OK;
}

infocap_status infocap_trials_add_notice(infocap_context *context, infocap_trials *trials,
                                         const char *notice) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, trials);
    IC_REQUIRE_POINTER(context, notice);
    return ic_notice(context, &trials->memory, &trials->notices, "%s", notice);
}

infocap_status ic_outliers_append(infocap_context *context, ic_arena *arena,
                                  ic_outlier_counts *counts, const ic_outlier_counts *others) {
    IC_TRY(
        IC_RESERVE(context, arena, counts->items, counts->capacity, counts->count + others->count));
    for (int64_t i = 0; i < others->count; i++)
        counts->items[counts->count++] = others->items[i];
    return INFOCAP_OK;
}
