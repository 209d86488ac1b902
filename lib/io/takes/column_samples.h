/* What the first rows of a plain table show about each column. */
#ifndef IC_COLUMN_SAMPLES_H
#define IC_COLUMN_SAMPLES_H

#include "io/takes/find_confidence.h"

enum {
    IC_PROFILE_ROWS = 64
};

typedef struct {
    int64_t numbers, clocks, texts, measures; /* measures are texts such as "1.5 mm" */
    int64_t written;                          /* cells that are not empty */
    bool falls, fractional;
    ic_rating rating;
    double values[IC_PROFILE_ROWS]; /* the numbers */
    uint32_t keys[IC_PROFILE_ROWS]; /* per written cell; equal cells have equal keys */
} ic_profile;

/* Profiles the rows that are still to be read. */
infocap_status ic_profile_columns(const ic_table *table, ic_arena *arena, int64_t width,
                                  ic_profile *columns);

void ic_profile_channel(const infocap_sequence *cells, int64_t channel, ic_profile *column);

bool ic_rises(const ic_profile *column);

/* Drops the zeros with which an exporter pads the time of a slower sensor. */
void ic_drop_padding(ic_profile *column);

/* Whether nearly every step is 1. */
bool ic_counts_rows(const ic_profile *column);

/* An index may also count in larger steps, or have lost rows. */
bool ic_is_index(const ic_profile *column);

/* Whether the column rises evenly, up to rounding. */
bool ic_is_ramp(const ic_profile *column);

/* Whether each time has several rows, and `column` names the same things in turn in all of them. */
bool ic_takes_turns(const ic_profile *column, const ic_profile *time);

#endif
