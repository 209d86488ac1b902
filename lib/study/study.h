/* Which recordings a study has, and which set each belongs to. */
#ifndef IC_STUDY_H
#define IC_STUDY_H

#include "core/partition.h"
#include "io/reader.h"
#include "io/text/find_files.h"
#include "study/settings.h"
#include "table/table.h"

enum {
    IC_LEAST_ROWS_OF_A_LABEL = 10
};

/* A file, or rows of the study's cells. */
typedef struct {
    const char *name; /* the path, or words such as "trial 3" */
    int64_t first_row, rows;
} ic_recording;

/* A label that all recordings of a set share. */
typedef struct {
    const char *name;
    const char **texts; /* per set */
    double *numbers;    /* per set; NULL unless all are numbers */
} ic_set_label;

/* What every take is brought to. */
typedef struct {
    double rate;
    const char *channels; /* a list as in survey.h; NULL while there is no plan */
} ic_plan;

struct infocap_study {
    ic_arena memory;
    infocap_study_settings settings; /* with `take` and `by` filled in */
    infocap_reader reader;
    ic_recording *recordings; /* set by set */
    int64_t *first;           /* per set and one more: its first recording */
    int64_t set_count;
    int32_t *family;       /* per set; those of a family differ in the movement alone */
    ic_partition families; /* of sets */
    ic_set_label *labels;  /* those of `by` first */
    int64_t label_count;
    double *cells; /* of a long table, row by row; else NULL */
    ic_names headings;
    ic_names dropped_columns; /* that `drop` has named */
    ic_names files;           /* the tables that were read */
    ic_notices notices;
    ic_plan plan; /* once it is surveyed */
};

/* A study with these settings and nothing else. */
infocap_status ic_study_open(infocap_context *context, const infocap_study_settings *settings,
                             const infocap_reader *reader, infocap_study **out);

/* Makes one table of the paths: a list of files with their labels, or the rows that they hold. */
infocap_status ic_table_of_paths(infocap_context *context, infocap_study *study,
                                 const char *const *paths, int64_t count, infocap_table **out,
                                 bool *is_list);

/* The column that names a different file in each row, or NULL. */
infocap_status ic_find_file_column(infocap_context *context, const infocap_table *table,
                                   const ic_table_column **column);

/* Sorts the rows of a table into recordings and sets. `files` is NULL for a long table. */
infocap_status ic_sort_into_sets(infocap_context *context, infocap_study *study,
                                 const infocap_table *table, const ic_table_column *files);

/* Gives the study a long table's cells. `takes` has each recording's rows, and `used` marks the
 * columns of movement and time. `index` has the row numbers of a data frame, or is NULL. */
infocap_status ic_gather_cells(infocap_context *context, infocap_study *study,
                               const infocap_table *table, const ic_partition *takes,
                               const bool *used, const double *index);

/* Refuses a label of sets that was guessed and has a heading such as "joint". */
infocap_status ic_refuse_points_as_sets(infocap_context *context, ic_names by);

/* Refuses a column of numbers that holds one value after another within most takes, or
 * that numbers joints. */
infocap_status ic_refuse_steps(infocap_context *context, const infocap_study *study,
                               const ic_table_column *column, const ic_partition *takes);

/* Refuses a column of numbers that has a few values, each for several takes of the set. */
infocap_status ic_refuse_mixed_set(infocap_context *context, const infocap_study *study,
                                   const ic_table_column *column, const ic_partition *takes,
                                   int64_t set);

/* Whether a column of text holds times of day. */
bool ic_holds_clock_times(const ic_table_column *column);

/* Groups of rows, numbered in the order of their labels. */
typedef struct {
    int32_t *of_row;
    int64_t count;
} ic_row_groups;

/* Divides groups further by the named columns. With no `of_row`, all rows start as one group. */
infocap_status ic_divide_rows(infocap_context *context, ic_arena *arena, const infocap_table *table,
                              ic_names columns, ic_row_groups *groups);

/* A cell as text, which may be written to `buffer`. */
const char *ic_cell_text(const ic_table_column *column, int64_t row, ic_label *buffer);

/* Such as "person P1, speed fast". */
ic_label ic_set_name(const infocap_study *study, int64_t set);

static inline int64_t ic_recording_count(const infocap_study *study, int64_t set) {
    return study->first[set + 1] - study->first[set];
}

/* Adds to the end of a label, after a comma unless it is the first item. */
static inline void ic_add_item(ic_label *list, const char *name, const char *value) {
    const size_t used = strlen(list->text);
    ic_format(list->text + used, sizeof list->text - used, "%s%s%s%s", used ? ", " : "", name,
              *value ? " " : "", value);
}

#endif
