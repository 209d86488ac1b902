/* Measures of how a cursor's path departs from the task axis. */
#include "core/report.h"
#include "pointing/axis.h"
#include "pointing/grouping.h"

#include <infocap/path_measures.h>

enum {
    REENTRIES,
    AXIS_CROSSINGS,
    DIRECTION_CHANGES,
    ORTHOGONAL_CHANGES,
    VARIABILITY,
    ERROR,
    OFFSET,
    LENGTH,
    EFFICIENCY,
    MEASURES
};

static const char *const NAMES[MEASURES] = {"tre", "tac", "mdc",    "odc",       "mv",
                                            "me",  "mo",  "length", "efficiency"};

typedef struct {
    double values[MEASURES];
} measures;

typedef struct {
    double crossing, direction;
} thresholds;

/* Counts a coordinate's reversals: returns from its farthest point by more than a threshold. */
typedef struct {
    double lowest, highest; /* since the last reversal */
    int heading;
    int64_t count;
} reversals;

static void follow(reversals *track, double value, double threshold) {
    const bool rises = track->heading <= 0 && value > track->lowest + threshold;
    const bool falls = track->heading >= 0 && value < track->highest - threshold;
    if (rises || falls) {
        track->count += track->heading != 0;
        track->heading = rises ? 1 : -1;
    }
    if (rises || falls || value < track->lowest)
        track->lowest = value;
    if (rises || falls || value > track->highest)
        track->highest = value;
}

static void count_events(const infocap_trials *trials, int64_t trial, const ic_axis *axis,
                         const ic_offset *path, int64_t samples, thresholds limits,
                         double *values) {
    const double rounding = IC_AXIS_ROUNDING * axis->length;
    reversals across = {path->left, path->left, 0, 0};
    reversals along = {path->along, path->along, 0, 0};
    int64_t entries = 0;
    int64_t crossings = 0;
    bool was_inside = false;
    double side = 0;
    for (const ic_offset *at = path; at < path + samples; at++) {
        const bool inside = ic_on_target(axis, *at, trials->width[trial], trials->target_shape);
        entries += inside && !was_inside;
        was_inside = inside;
        if (fabs(at->left) > limits.crossing + rounding) {
            crossings += side * at->left < 0;
            side = at->left;
        }
        follow(&across, at->left, limits.direction + rounding);
        follow(&along, at->along, limits.direction + rounding);
    }
    values[REENTRIES] = (double)ic_max(entries - 1, 0);
    values[AXIS_CROSSINGS] = (double)crossings;
    values[DIRECTION_CHANGES] = (double)across.count;
    values[ORTHOGONAL_CHANGES] = (double)along.count;
}

static double distance_between(ic_offset a, ic_offset b) {
    return ic_offset_length((ic_offset){a.along - b.along, a.left - b.left, a.up - b.up});
}

static void measure_spread(const ic_offset *path, int64_t samples, double *values) {
    const double n = (double)samples;
    double left = 0, up = 0, error = 0, length = 0, squares = 0;
    for (int64_t i = 0; i < samples; i++) {
        left += path[i].left;
        up += path[i].up;
        error += ic_offset_length((ic_offset){0, path[i].left, path[i].up});
        length += i > 0 ? distance_between(path[i], path[i - 1]) : 0;
    }
    left /= n;
    up /= n;
    for (const ic_offset *at = path; at < path + samples; at++)
        squares += (at->left - left) * (at->left - left) + (at->up - up) * (at->up - up);
    values[VARIABILITY] = sqrt(squares / (n - 1));
    values[ERROR] = error / n;
    values[OFFSET] = left;
    values[LENGTH] = length;
    values[EFFICIENCY] = distance_between(path[samples - 1], path[0]) / length;
}

/* Returns whether the trial could be measured. `path` has room for its samples. */
static bool measure_trial(const infocap_trials *trials, int64_t trial, thresholds limits,
                          ic_offset *path, double *values) {
    const int64_t samples = trials->path_first[trial + 1] - trials->path_first[trial];
    const ic_axis axis = ic_trial_axis(trials, trial);
    for (int m = 0; m < MEASURES; m++)
        values[m] = NAN;
    if (samples < 2 || !(axis.length > 0))
        return false;
    const double *points = trials->path_points + trials->path_first[trial] * trials->dimensions;
    for (int64_t i = 0; i < samples; i++)
        path[i] = ic_axis_offset(&axis, points + i * trials->dimensions);
    count_events(trials, trial, &axis, path, samples, limits, values);
    measure_spread(path, samples, values);
    if (trials->dimensions != 2) /* only in a plane does the axis have two sides */
        values[AXIS_CROSSINGS] = values[DIRECTION_CHANGES] = values[OFFSET] = NAN;
    if (trials->dimensions == 1)
        values[VARIABILITY] = values[ERROR] = NAN;
    return true;
}

/* Each measure's mean over the listed trials (NULL for the first `count`) that have it. */
static infocap_status mean_of(infocap_context *context, const measures *rows, const int64_t *listed,
                              int64_t count, measures *out, int64_t *paths) {
    measures mean = {0};
    int64_t known[MEASURES] = {0};
    IC_FOR (context, i, count, 1)
        for (int m = 0; m < MEASURES; m++) {
            const double value = rows[listed ? listed[i] : i].values[m];
            mean.values[m] += isnan(value) ? 0 : value;
            known[m] += !isnan(value);
        }
    for (int m = 0; m < MEASURES; m++)
        mean.values[m] = known[m] ? mean.values[m] / (double)known[m] : NAN;
    *paths = known[LENGTH];
    *out = mean;
    return INFOCAP_OK;
}

static void put_measures(infocap_report *table, const measures *rows) {
    for (int m = 0; m < MEASURES; m++)
        IC_PUT_COLUMN_AS(table, NAMES[m], INFOCAP_REPORT_NUMBER, rows, values[m]);
}

static infocap_status put_sets(infocap_context *context, infocap_report *report,
                               const ic_sets *sets, const measures *rows) {
    IC_SCRATCH(context, scratch);
    const ic_partition *parts = &sets->parts;
    measures *means = IC_TRY_ARRAY(context, scratch, measures, parts->count);
    int64_t *paths = IC_TRY_ARRAY(context, scratch, int64_t, parts->count);
    for (int64_t s = 0; s < parts->count; s++)
        IC_TRY(mean_of(context, rows, ic_part_members(parts, s), ic_part_size(parts, s), &means[s],
                       &paths[s]));
    infocap_report *table = ic_put_table(report, "sets", parts->count);
    IC_PUT_ARRAY(table, "paths", paths, parts->count);
    put_measures(table, means);
    return ic_put_group_columns(context, table, &sets->factors, sets->first_trials);
}

static infocap_status measure_all(infocap_context *context, ic_arena *arena,
                                  const infocap_trials *trials, thresholds limits, measures *rows,
                                  ic_notices *notices) {
    int64_t longest = 0;
    for (int64_t i = 0; i < trials->count; i++)
        longest = ic_max(longest, trials->path_first[i + 1] - trials->path_first[i]);
    ic_offset *path = IC_TRY_RAW(context, arena, ic_offset, longest);
    int64_t skipped = 0;
    int64_t first_skipped = 0;
    for (int64_t i = 0; i < trials->count; i++) {
        IC_TRY(ic_poll(context));
        if (!measure_trial(trials, i, limits, path, rows[i].values) && skipped++ == 0)
            first_skipped = i;
    }
    if (skipped == trials->count)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "no trial has both a path of two samples and a target apart from its start");
    if (skipped == 0)
        return INFOCAP_OK;
    return ic_notice(context, arena, notices,
                     "%" PRId64 " trials lack a path of two samples or a task axis, and have no "
                     "path measures; the first is at %s",
                     skipped, ic_trial_label(trials, first_skipped).text);
}

infocap_status infocap_path_measures(infocap_context *context, const infocap_trials *trials,
                                     double crossing_threshold, double direction_threshold,
                                     infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, trials);
    IC_REQUIRE(context,
               crossing_threshold >= 0 && direction_threshold >= 0 &&
                   isfinite(crossing_threshold + direction_threshold),
               "the thresholds must be lengths of 0 or more, not %g and %g", crossing_threshold,
               direction_threshold);
    if (!trials->path_first)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "the trials have no cursor paths to measure");
    IC_SCRATCH(context, scratch);
    measures *rows = IC_TRY_RAW(context, scratch, measures, trials->count);
    ic_notices notices = {0};
    IC_TRY(ic_notices_append(context, scratch, &notices, &trials->notices));
    IC_TRY(measure_all(context, scratch, trials,
                       (thresholds){crossing_threshold, direction_threshold}, rows, &notices));
    ic_sets sets;
    IC_TRY(ic_default_sets(context, scratch, trials, &sets));
    IC_TRY(ic_note_sets_apart(context, scratch, &notices, &sets, "the means of path measures"));

    int64_t paths = 0;
    measures mean;
    IC_TRY(mean_of(context, rows, NULL, trials->count, &mean, &paths));
    IC_OWNED infocap_report *report = ic_report_start(context);
    ic_put_integer(report, "paths", paths);
    infocap_report *record = ic_put_record(report, "mean");
    for (int m = 0; m < MEASURES; m++)
        ic_put_number(record, NAMES[m], sets.parts.count > 1 ? NAN : mean.values[m]);
    record = ic_put_record(report, "settings");
    ic_put_number(record, "crossing_threshold", crossing_threshold);
    ic_put_number(record, "direction_threshold", direction_threshold);
    ic_put_text(record, "target_shape", ic_target_shape_name(trials->target_shape));
    IC_TRY(put_sets(context, report, &sets, rows));
    put_measures(ic_put_table(report, "trials", trials->count), rows);
    ic_put_notices(report, &notices);
    return ic_report_finish(IC_TAKE(report), out);
}
