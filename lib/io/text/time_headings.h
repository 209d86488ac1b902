/* What the heading of a column of time says: its unit, whose clock it is, and where that starts. */
#ifndef IC_TIME_HEADINGS_H
#define IC_TIME_HEADINGS_H

#include "io/text/words.h"

typedef struct {
    ic_words owner; /* "emg" in "EMG time (s)": the words that name no time, unit or origin */
    ic_span origin; /* "trial" in trial_time; empty if there is none */
} ic_clock_name;

bool ic_is_time_word(ic_span word);
bool ic_may_be_time_word(ic_span word); /* such as "epoch" or "time2" */
bool ic_names_time(const char *name);   /* by one of its words, which may be joined to another */

/* The unit in seconds; 0 if none is named, and -1 for one that is not known. `unit_cell` is the
 * column's cell in a row of units, or "". */
double ic_time_unit_of(const char *name, const char *unit_cell);

/* Whether the heading ends in a word that may be an unknown unit as well as an owner. */
bool ic_has_unknown_suffix(const char *name);

ic_clock_name ic_clock_name_of(const char *name);

/* Whether the clock has an owner, and the channel's name has all its words. */
bool ic_clock_owns(const ic_clock_name *clock, const char *channel);

#endif
