/* Splits trials into sets and conditions, in linear time. */
#ifndef IC_GROUPING_H
#define IC_GROUPING_H

#include "core/distinct.h"
#include "core/partition.h"
#include "pointing/trials.h"

/* Distances, or widths, that differ by no more than this share count as one. */
#define IC_CONDITION_TOLERANCE 0.005

/* Some of the grouping columns of a log, with room for its sources too. */
typedef struct {
    const ic_factor *items[IC_MAX_GROUP_COLUMNS + 1];
    int64_t count;
} ic_factors;

/* Names that start like this, as well as "block" and "sequence", keep ISO sequences apart but do
 * not divide trial sets. */
#define IC_SEQUENCE_PREFIX "sequence."

bool ic_divides_sets(const char *name);

/* Replaces a setting's list of grouping columns. */
infocap_status ic_keep_group_names(infocap_context *context, ic_arena *arena,
                                   const char *const *names, int64_t count, const char ***kept,
                                   int64_t *kept_count);

/* Lists the columns that vary among the trials and are not `chosen`, except those for blocks and
 * sequences. */
void ic_factors_beside(const infocap_trials *trials, const ic_factors *chosen, ic_factors *out);

/* Such as "person, gain": those of the columns that have several labels. */
ic_trial_words ic_varying_names(const ic_factors *factors);

/* If there are columns beside the chosen, adds a notice that `what` is done over them. */
infocap_status ic_note_merged(infocap_context *context, ic_arena *arena, ic_notices *notices,
                              const infocap_trials *trials, const ic_factors *chosen,
                              const char *what);

/* Whether a column says nothing that `other` does not, and the reverse. */
bool ic_is_alias(const ic_factor *factor, const ic_factor *other, int64_t count);

/* The named columns or, if `names` is NULL, all that divide sets. */
infocap_status ic_choose_factors(infocap_context *context, const infocap_trials *trials,
                                 const char *const *names, int64_t count, ic_factors *out);

/* The trials that agree in all these columns, in order of first appearance. */
infocap_status ic_group_trials(infocap_context *context, ic_arena *arena,
                               const infocap_trials *trials, const ic_factors *factors,
                               ic_partition *out);

/* The same for the listed trials (NULL for the first `count`). Members are positions in the list.
 */
infocap_status ic_group_listed(infocap_context *context, ic_arena *arena, const ic_factors *factors,
                               const int64_t *listed, int64_t count, ic_partition *out);

/* A block is the trials that agree in every grouping column and come from one file. */
infocap_status ic_group_blocks(infocap_context *context, ic_arena *arena,
                               const infocap_trials *trials, ic_partition *out);

/* The trial sets of the default columns, with a trial of each. */
typedef struct {
    ic_factors factors;
    ic_partition parts;
    int64_t *first_trials;
} ic_sets;

infocap_status ic_default_sets(infocap_context *context, ic_arena *arena,
                               const infocap_trials *trials, ic_sets *out);

/* If there are several sets, says why there are no figures of the whole log for `what`. */
infocap_status ic_note_sets_apart(infocap_context *context, ic_arena *arena, ic_notices *notices,
                                  const ic_sets *sets, const char *what);

/* Conditions, by rising distance and then width. Each has the mean of its trials' values. */
typedef struct {
    ic_partition parts;
    double *distance, *width;
} ic_conditions;

/* Groups the `count` trials listed in `members` (NULL for the first `count`) by distance and
 * width. Neither spans more than the relative `tolerance` within a condition, and values that
 * count as one have the same mean in every condition. */
infocap_status ic_group_conditions(infocap_context *context, ic_arena *arena,
                                   const double *distance, const double *width,
                                   const int64_t *members, int64_t count, double tolerance,
                                   ic_conditions *out);

/* Words for the group of a trial, such as "person P1, gain 2", or "all trials". */
ic_trial_words ic_group_label(const ic_factors *factors, int64_t trial);

/* A column's values at the listed trials (NULL for the first `count`), as a vector of a report. */
infocap_status ic_put_factor(infocap_context *context, infocap_report *parent, const char *name,
                             const ic_factor *factor, const int64_t *listed, int64_t count);

typedef union {
    double number;
    const char *label;
} ic_label_cell;

/* Inserts a column of labels. One whose name the table has already is called "group_NAME", so add
 * these last. */
infocap_status ic_put_labels(infocap_context *context, infocap_report *table, int64_t position,
                             const char *name, bool are_numbers, const ic_label_cell *cells);

/* Starts a table with the labels of the group that each row stands for, given a trial of each. */
infocap_status ic_put_group_columns(infocap_context *context, infocap_report *table,
                                    const ic_factors *factors, const int64_t *listed);

#endif
