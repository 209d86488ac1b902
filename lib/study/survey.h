/* What each set's recordings offer, and the rate and channels that follow for all.
 *
 * A list of channels is one text, so that it can pass between processes as a cell of a table. Each
 * name lies between two IC_LIST_MARK, and a channel without one is called "3 of 66". */
#ifndef IC_STUDY_SURVEY_H
#define IC_STUDY_SURVEY_H

#include "study/takes.h"

#define IC_LIST_MARK "\x1f"

typedef struct {
    double lowest, highest, median; /* of the recordings' rates */
    double irregular;               /* the number of those that have no stated rate */
    const char *channels;           /* that all can give; NULL if the set was not surveyed */
    const char *lacking;            /* that only some can */
    const char *narrowest;          /* the recording that gives the fewest */
    const char *applied;            /* as in ic_load_recording */
} ic_survey;

/* Sets all but `applied`. */
infocap_status ic_survey_takes(infocap_context *context, ic_arena *arena,
                               const infocap_study_settings *settings, const ic_take_list *list,
                               ic_survey *survey);

/* Whether the plan changes nothing in the set that the set alone would not have changed. */
bool ic_survey_fits(const infocap_study_settings *settings, const ic_survey *survey, ic_plan plan);

infocap_status ic_split_list(infocap_context *context, ic_arena *arena, const char *list,
                             ic_names *names);

/* Joins the names that are marked as `wanted`. NULL if memory runs out. */
const char *ic_join_list(infocap_context *context, ic_arena *arena, ic_names names,
                         const bool *marks, bool wanted);

/* The take's positions of the listed channels; NULL if they are all of its own, in order. */
infocap_status ic_place_channels(infocap_context *context, ic_arena *arena,
                                 const infocap_sequence *take, const char *list, int64_t **places,
                                 int64_t *count);

/* Counts, for each distinct name in order of appearance, the lists that have it. Names that differ
 * only in their unit count as the first of them, unless a list has two. */
typedef struct {
    ic_names names;
    int64_t *counts;
    int32_t *numbers; /* of all the lists' names, one list after another */
} ic_name_tally;

infocap_status ic_tally_names(infocap_context *context, ic_arena *arena, const ic_names *lists,
                              int64_t count, ic_name_tally *tally);

#endif
