/* A file of trials, or of path samples, on its way to a trials handle. */
#ifndef IC_TRIAL_LOG_H
#define IC_TRIAL_LOG_H

#include "io/text/row_filter.h"
#include "io/text/table.h"
#include "pointing/trials.h"

/* What a column can mean. Lengths come first, and grouping columns last. */
typedef enum {
    IC_ROLE_DISTANCE,
    IC_ROLE_WIDTH,
    IC_ROLE_OVERSHOOT,
    IC_ROLE_COVERED,
    IC_ROLE_OVERSHOOT_BEFORE,
    IC_ROLE_START, /* x, y and z, as for the next three */
    IC_ROLE_TARGET = IC_ROLE_START + IC_MAX_DIMENSIONS,
    IC_ROLE_END = IC_ROLE_TARGET + IC_MAX_DIMENSIONS,
    IC_ROLE_PATH = IC_ROLE_END + IC_MAX_DIMENSIONS,
    IC_ROLE_SAMPLE = IC_ROLE_PATH + IC_MAX_DIMENSIONS,
    IC_ROLE_TIME,
    IC_ROLE_STAMP, /* of the selection */
    IC_ROLE_ONSET, /* the time stamp of the movement's beginning */
    IC_ROLE_DWELL,
    IC_ROLE_DIFFICULTY,
    IC_ROLE_SUCCESS,
    IC_ROLE_ERRORS,
    IC_ROLE_PRACTICE,
    IC_ROLE_OUTLIER,
    IC_ROLE_TRIAL,
    IC_ROLE_PERSON,
    IC_ROLE_GROUP,
    IC_ROLE_CONDITION,
    IC_ROLE_SESSION,
    IC_ROLE_MODE,
    IC_ROLE_DEVICE,
    IC_ROLE_TECHNIQUE,
    IC_ROLE_TASK,
    IC_ROLE_SELECTION,
    IC_ROLE_GAIN,
    IC_ROLE_BLOCK,
    IC_ROLE_SEQUENCE,
    IC_ROLES,
    IC_MAX_EXTRA_GROUPS = 32,
    IC_MAX_FIELDS = IC_ROLES + IC_MAX_EXTRA_GROUPS
} ic_role;

const char *ic_role_name(int role);

/* The role of this name, or the grouping column that has it as a heading; or -1. */
int ic_role_named(const char *name);

typedef struct {
    const char *pattern;
    double width;
} ic_width_rule;

/* The part of a reader that concerns trials. */
typedef struct ic_log_options {
    const char *headings[IC_MAX_FIELDS]; /* NULL where the usual names hold */
    int64_t extra_groups;
    ic_width_rule *widths;
    int64_t width_count, width_capacity;
    double width; /* where no rule matches; 0 if not given */
    bool skip_incomplete;
    const char **pooled; /* headings that are never taken for grouping columns */
    int64_t pooled_count, pooled_capacity;
    ic_row_filter filter; /* its text is NULL if all rows count */
    infocap_amplitude amplitude;
    infocap_target_shape target_shape;
    bool has_amplitude, has_target_shape;
} ic_log_options;

/* The values of one role. */
typedef struct {
    bool present;
    int64_t column; /* -1 if the values come from elsewhere */
    double value;   /* in the current row */
    double *values;
    int64_t *labels; /* for a grouping column: positions in the log's `text` */
    int64_t capacity, label_capacity;
    bool is_weighed, has_brief_practice; /* the second is valid once the first is set */
    bool flags_practice;                 /* its heading names practice */
} ic_field;

/* What is known of a file before it is read. */
typedef struct {
    const char *const *names, *const *labels; /* from its path */
    int64_t label_count;
    const struct ic_log *leader; /* the log whose cursor paths it holds, or NULL */
} ic_log_source;

/* Where and when a movement began; NaN if the row before does not tell. */
typedef struct {
    double point[IC_MAX_DIMENSIONS], stamp;
    double step; /* from the target before, which is the planned distance */
} ic_origin;

typedef struct ic_log {
    infocap_context *context;
    ic_arena *arena;
    const ic_log_options *options;
    ic_file file;
    ic_log_source source;
    ic_table table;
    ic_lines first_row; /* of a plain table */
    bool of_samples;
    ic_field fields[IC_MAX_FIELDS];
    double time_unit; /* seconds; 0 if unknown */
    infocap_amplitude amplitude;
    infocap_target_shape target_shape;
    bool numbers_trials;     /* trial numbers start again with each sequence */
    bool judges_end_points;  /* outcomes follow from the end points */
    bool measures_distance;  /* distances follow from the start and target points */
    bool is_own;             /* we wrote it, so that no value is a placeholder */
    bool is_described;       /* by its format, so that no other column is a condition */
    double hit_margin;       /* by which end points may miss and still be judged hits */
    double stated_width;     /* for a log without a column of them; else NaN */
    bool infers_outcomes;    /* judges end points although its format does not say how */
    bool follows_selections; /* start points come from `origins` */
    bool has_steps;          /* distances are those between targets, although starts are logged */
    bool opens;              /* the current row only tells where and when the next begins */
    ic_origin *origins;      /* per row */
    double dwell_unit;       /* seconds; 0 for that of the times */
    int64_t row, count;      /* rows passed, and those of them that were kept */
    struct ic_operand *operands; /* of the filter */
    const char **operand_cells;
    bool *selected; /* per row that the filter has tested */
    int64_t tested, selected_capacity;
    int64_t *lines, line_capacity;
    char *text;
    int64_t text_size, text_capacity;
    /* Paths that come with the trials, as rows of x and y. */
    double *points;
    int64_t *lengths, samples, point_capacity, length_capacity;
    ic_row_tally practice, incomplete, incomplete_misses, outliers, blank_outcomes;
    ic_row_tally unjudged; /* incomplete rows that lack nothing but an outcome */
    ic_row_tally unselected, unselected_misses, openings;
    /* Misses that lack a measure which the filter tests, by whether they passed it. */
    ic_row_tally unmeasured_misses[2];
    /* Rows with neither outcome nor time: amid a person's trials, and since the last trial. */
    ic_row_tally timeouts, unplayed;
    bool knows_blanks;    /* whether the next value has been sought */
    double blank_success; /* what a blank outcome means, or NaN */
    ic_field *spares;     /* columns without a role, which may yet split the trials */
    int64_t spare_count, spare_capacity;
    bool is_pruned;
    ic_notices notices;
} ic_log;

#define IC_LOG_NOTICE(log, format, ...)                                                            \
    ic_notice((log)->context, (log)->arena, &(log)->notices, "%s: " format, (log)->file.path,      \
              ##__VA_ARGS__)

static inline const char *ic_log_heading(const ic_log *log, int role) {
    return ic_cell(&log->table.header, log->fields[role].column);
}

/* column_roles.c */

/* The column that the caller means by a heading, or -1. */
int64_t ic_log_column_headed(const ic_log *log, const char *wanted);

infocap_status ic_log_refuse_heading(const ic_log *log, const char *wanted);

/* The first column whose heading, without case, punctuation and unit, is `key`; or -1. */
int64_t ic_log_column(const ic_log *log, const char *key);

/* Gives the header's columns their roles: by the caller's headings, then by a format's `presets`
 * (NULL, or per role NULL, a heading or ""), then by the usual names. */
infocap_status ic_log_assign(ic_log *log, const char *const *presets);

/* Whether the caller has asked to pool the trials over a column. */
bool ic_log_is_pooled(const ic_log *log, int64_t column);

bool ic_log_has_role(const ic_log *log, int64_t column);

/* Whether a column's heading would make it the trial's number or a grouping column. */
bool ic_log_is_label(const ic_log *log, int64_t column);

/* Refuses a log that lacks a column for this role. */
infocap_status ic_log_require(const ic_log *log, int role);

/* The coordinates that a point has: x, then y, then z. */
static inline int32_t ic_log_dimensions(const ic_log *log, int role) {
    int32_t dimensions = 0;
    while (dimensions < IC_MAX_DIMENSIONS && log->fields[role + dimensions].present)
        dimensions++;
    return dimensions;
}

/* A point of the current row. */
static inline void ic_log_point(const ic_log *log, int role, double *point) {
    for (int c = 0; c < ic_log_dimensions(log, role); c++)
        point[c] = log->fields[role + c].value;
}

/* implied.c */

/* Settles which of the roles that have no column follow from the others. */
infocap_status ic_log_plan_implied(ic_log *log);

/* The width of the current row: the caller's, the file's or NaN. */
double ic_log_width(const ic_log *log, const ic_table_row *row);

/* Fills in the values of the current row that follow from others. */
infocap_status ic_log_derive(ic_log *log, const ic_table_row *row, int64_t line);

/* Once all rows are read: says what was derived, and gives up outcomes that show that the targets
 * had another shape. */
infocap_status ic_log_settle_implied(ic_log *log);

/* serial.c */

/* A serial task's planned distance is that between its targets. One measured from a selection
 * scatters, and after a miss may fall out of its sequence. */
infocap_status ic_log_restore_distances(ic_log *log);

/* Reads ahead to set `origins`, and clears `follows_selections` for a discrete task. */
infocap_status ic_log_follow_selections(ic_log *log);

/* subset.c */

/* Whether the current row passes the caller's filter. */
infocap_status ic_log_select(ic_log *log, const ic_table_row *row, int64_t line, bool *selected);

/* Refuses a filter that leaves out misses as such, unless it tests the outcome. */
infocap_status ic_log_refuse_unselected_misses(const ic_log *log);

/* Gives the trials that passed the serial amplitudes that they have in the whole log. */
infocap_status ic_log_carry_overshoots(const ic_log *log, infocap_trials *trials);

/* files.c: adds the labels of the file's path as grouping columns. */
infocap_status ic_log_set_path_labels(ic_log *log, infocap_trials *trials);

/* outcomes.c */

/* 1 or 0 for a cell that says yes or no to the column's heading, and NaN for a blank. A count of
 * errors says yes. */
infocap_status ic_log_parse_flag(ic_table *table, int role, int64_t column, double *value);

/* Gives a blank outcome in the current row its meaning, if the rest of the column shows one. */
infocap_status ic_log_fill_outcome(ic_log *log, int64_t line);

/* practice.c */

/* Such as "practice", "Practice block 2" or "warm-up", but not "no practice". */
bool ic_names_practice(const char *label, bool or_training);

/* Whether a column of flags or a label in `row` says that the current trial was for practice. */
infocap_status ic_log_find_practice(ic_log *log, const ic_table_row *row, bool *practice);

/* no_end_point.c: turns the values that stand for "no end point" into NaN. */
infocap_status ic_log_clear_marks(ic_log *log);

/* factors.c */

/* Whether a heading suggests a result, such as "errors", or a repetition, such as "run_id". */
bool ic_names_result(const char *heading);
bool ic_names_repeats(const char *heading);

/* Starts to keep the labels of the columns that have no role. */
infocap_status ic_log_find_spares(ic_log *log);

/* Gives up those that have proved to hold a value for each trial. */
infocap_status ic_log_prune_spares(ic_log *log);

/* Adds the rest as grouping columns, where they split the trials into conditions or people. */
infocap_status ic_log_add_factors(ic_log *log, infocap_trials *trials);

/* Whether a column only names the pairs of distance and width, or their difficulty. */
infocap_status ic_names_targets(infocap_context *context, const infocap_trials *trials,
                                const ic_factor *factor, bool *names_them);

/* read_rows.c */

/* Moves to the next row of a trial. `more` is false at the end. */
infocap_status ic_log_next_row(ic_log *log, bool *more);

/* Reads the current row's cells into the fields' `value`. */
infocap_status ic_log_parse(ic_log *log);

/* Appends the fields' `value`, and the labels in `row`, unless the trial is to be left out. */
infocap_status ic_log_append(ic_log *log, const ic_table_row *row, int64_t line);

/* Parses and appends all the rows that are left. */
infocap_status ic_log_read_rows(ic_log *log);

static inline const char *ic_log_label(const ic_log *log, int role, int64_t row) {
    return log->text + log->fields[role].labels[row];
}

/* formats.c: reads a file of any format. With a leader, a plain table holds samples. */
infocap_status ic_log_read(infocap_context *context, ic_arena *arena, const infocap_reader *reader,
                           const ic_file *file, ic_log_source source, ic_log *log);

/* read.c: makes trials of a log, with the cursor paths of a second file unless that is NULL. */
infocap_status ic_log_finish(ic_log *log, const char *paths, infocap_trials **out);

/* build.c */
infocap_status ic_log_build(ic_log *log, infocap_trials **out);

/* Sets the points, and the paths, that a log holds. */
infocap_status ic_log_set_geometry(ic_log *log, infocap_trials *trials);

#define IC_SHORTEST_TRIAL_SECONDS 0.2

/* Time stamps rise by a trial's length in nearly every row. */
static inline bool ic_rise_as_stamps(int64_t rises, int64_t rows) {
    return rises >= 10 && 10 * rises >= 9 * (rows - 1);
}

/* oddities.c: adds notices for what is readable but probably not what was meant,
 * and refuses times that cannot be those of movements. */
infocap_status ic_log_note_oddities(ic_log *log, const infocap_trials *trials);

/* paths.c: gives the trials of `log` the paths in `paths`. */
infocap_status ic_log_attach_paths(const ic_log *log, ic_log *paths, infocap_trials *trials);

#endif
