/* The layout of a log of trials. */
#ifndef IC_TRIALS_H
#define IC_TRIALS_H

#include "core/factor.h"
#include "core/spelling.h"

#include <infocap/trials.h>

enum {
    IC_MAX_TRIALS = 1 << 30,
    IC_MAX_GROUP_COLUMNS = 64,
    IC_MAX_DIMENSIONS = 3,
    IC_MANY_MISSES = 3, /* fewer may be all that a subset leaves out by chance */
    IC_TRIAL_LABEL_SIZE = 400
};

/* What one outlier rule found. */
typedef struct {
    const char *rule; /* static */
    double limit;
    int64_t trials, removed, misses_kept;
} ic_outlier_count;

typedef struct {
    ic_outlier_count *items;
    int64_t count, capacity;
} ic_outlier_counts;

/* Optional arrays are NULL if absent. */
struct infocap_trials {
    ic_arena memory;
    int64_t count;
    double *distance, *width; /* positive */
    double *time;             /* positive seconds; NaN is possible for a miss only */
    bool *success;            /* all true unless has_success */
    bool has_success;
    int32_t dimensions;           /* 0 without points */
    double *start, *target, *end; /* count by dimensions */
    double *overshoot, *covered;
    double *overshoot_before; /* as it was set; ic_overshoots_before completes it */
    infocap_amplitude amplitude;
    infocap_target_shape target_shape;
    double dwell; /* of the task, which times include; valid if has_dwell */
    bool has_dwell;
    ic_factor groups[IC_MAX_GROUP_COLUMNS];
    int64_t group_count;
    /* Columns of a file that have one label throughout, and so may tell it from other files. */
    const char **constant_names, **constant_labels;
    bool *constant_doubts; /* whether the heading suggests a result rather than a condition */
    int64_t constant_count;
    double *path_points;
    int64_t *path_first; /* count + 1 positions in path_points, in samples */
    ic_factor sources;   /* valid if `lines` is */
    int64_t *lines;
    const ic_table_rows *rows; /* only while they are read from columns */
    ic_outlier_counts outliers;
    ic_notices notices;
};

/* Opens a call that sets one value per trial. */
#define IC_BEGIN_TRIALS_SET(context, trials, given)                                                \
    do {                                                                                           \
        IC_BEGIN(context);                                                                         \
        IC_REQUIRE_POINTER(context, trials);                                                       \
        IC_REQUIRE(context, (given) == (trials)->count,                                            \
                   "%" PRId64 " values were given for %" PRId64 " trials", given,                  \
                   (trials)->count);                                                               \
    } while (0)

/* Trials whose distance, width, time and success are still to be written. */
infocap_status ic_trials_new(infocap_context *context, int64_t count, infocap_trials **out);

/* Refuses the first distance, width or time that is not a positive number. */
infocap_status ic_trials_check(infocap_context *context, const infocap_trials *trials);

infocap_status ic_outliers_append(infocap_context *context, ic_arena *arena,
                                  ic_outlier_counts *counts, const ic_outlier_counts *others);

/* The table "outliers", or none if no rule was applied. */
void ic_put_outliers(infocap_report *report, const ic_outlier_counts *counts);

/* Words for messages: "a.csv, line 12", or "row 12" for trials from arrays. */
typedef struct {
    char text[IC_TRIAL_LABEL_SIZE];
} ic_trial_words;

ic_trial_words ic_trial_label(const infocap_trials *trials, int64_t trial);

/* The grouping column of this name, or NULL. */
const ic_factor *ic_trials_group(const infocap_trials *trials, const char *name);

/* The same for a name from the caller, who may write it in any case, as a log's heading may be. */
const ic_factor *ic_group_called(const infocap_trials *trials, const char *name);

static inline const char *ic_factor_label(const ic_factor *factor, int64_t trial) {
    return factor->labels[factor->level[trial]];
}

/* NaN for a column of text. */
static inline double ic_factor_number(const ic_factor *factor, int64_t trial) {
    return factor->numbers ? factor->numbers[factor->level[trial]] : NAN;
}

/* NULL for a value that is not in the enum. */
const char *ic_amplitude_name(infocap_amplitude amplitude);
const char *ic_target_shape_name(infocap_target_shape shape);

#endif
