/* A format describes what its columns are; ic_read_body (table_values.h) turns the rows under them
 * into a take. */
#ifndef IC_COLUMNS_H
#define IC_COLUMNS_H

#include "io/text/heading_meaning.h"

typedef struct {
    ic_column_role role;
    infocap_channel_kind kind;
    const char *name;   /* of a channel or a confidence; NULL if the channels have none */
    bool unit_unknown;  /* of an angle, whose kind is then in degrees until its values are known */
    bool may_be_angle;  /* as in ic_heading */
    ic_unit length;     /* of a channel that is one */
    double time_unit;   /* of a further clock, as in ic_layout */
    int64_t confidence; /* of a channel: the column that rates it, from 1; or 0 */
} ic_column;

typedef struct {
    ic_column *columns;
    int64_t count, capacity;
    double rate;       /* as stored, or 0 */
    double noted_rate; /* in a comment, or 0 */
    double
        time_unit; /* in seconds; 0 if the file does not say, and -1 if it names an unknown one */
    bool rates_whole_frames; /* the only confidence does */
    bool is_plain;           /* its headings are all that is known of it */
    bool ragged;             /* whether rows usually leave out their last empty cells */
} ic_layout;

infocap_status ic_add_column(ic_table *table, ic_layout *layout, ic_column_role role);

/* Adds a channel named OWNER.PART, with PART in lower case. Either may be "". */
infocap_status ic_add_channel(ic_table *table, ic_layout *layout, const char *owner,
                              const char *part, infocap_channel_kind kind);

/* Adds NAME.x, NAME.y and NAME.z. A point with an empty name is called markerNUMBER. */
infocap_status ic_add_point(ic_table *table, ic_layout *layout, const char *name, int64_t number);

/* The most cells in any row that is still to be read. */
infocap_status ic_widest_row(const ic_table *table, int64_t *widest);

/* A header's cell as a count, or -1; as a rate, or 0. */
int64_t ic_declared_count(const char *cell);
double ic_declared_rate(const char *cell);

/* Whether one of the next `most` lines has `key` as its first cell; leaves `lines` after it. */
bool ic_seek_key(ic_lines *lines, const char *key, int64_t most);

/* Moves the table to the row whose first cell is `key` and reads it, or fails. */
infocap_status ic_table_seek(ic_table *table, const char *key, const char *format);

/* Fails because no column is a channel. */
static inline infocap_status ic_no_movement(const ic_table *table) {
    return IC_FAIL(table->context, INFOCAP_ERROR_FORMAT,
                   "%s has no column of movement: each is text, empty, or named as a time, a "
                   "frame number or a quality measure",
                   table->file->path);
}

#endif
