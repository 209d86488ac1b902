/* What the heading of a plain table's column says about it. */
#ifndef IC_HEADING_MEANING_H
#define IC_HEADING_MEANING_H

#include "io/text/table.h"
#include "io/text/words.h"

typedef enum {
    IC_COLUMN_SKIPPED,
    IC_COLUMN_CHANNEL,
    IC_COLUMN_FRAME, /* the first of these, and of the next, is used */
    IC_COLUMN_TIME,
    IC_COLUMN_NANOSECONDS, /* to add to a time in whole seconds */
    IC_COLUMN_CLOCK,       /* a further column of time */
    IC_COLUMN_CONFIDENCE
} ic_column_role;

static inline ic_unit ic_declared_unit(const char *cell) {
    return ic_unit_named(cell, (int64_t)strlen(cell));
}

typedef struct {
    ic_column_role role;
    bool doubtful;     /* such as "t": it is a channel unless its values bear the role out */
    bool must_be_even; /* such as "t1", which may be a temperature that happens to rise */
    infocap_channel_kind kind;
    bool unit_unknown; /* of an angle */
    bool may_be_angle; /* such as "theta": it is one if it wraps */
    double time_unit;  /* as in ic_layout */
    ic_unit length;
    bool may_be_label; /* which it is if it holds nothing */
} ic_heading;

/* `unit` is the column's cell in a row of units, or "". */
ic_heading ic_heading_of(const char *name, const char *unit);

/* Whether the heading is a word of the list, alone or as in trial_no and "Subject ID". */
bool ic_heading_names_one(const char *name, const char *list);

/* Whether a spreadsheet would take the text, less any leading apostrophes, for a formula. */
bool ic_is_formula(const char *text);

/* Whether a channel's name, as a heading, needs an apostrophe in front to stay a channel's name. */
bool ic_needs_apostrophe(const char *name);

/* Whether the name is that of a coordinate or, with `rates`, of a confidence. `point` is then the
 * rest of it, which is the same for nose_x and "nose score", or for x0 and c0. */
bool ic_point_named(const char *name, bool rates, ic_label *point);

/* Whether both names are those of coordinates of one point. */
bool ic_share_point(const char *a, const char *b);

/* The c or p by which a name may be that of a confidence, as in nose_c or c0; or NULL. */
const char *ic_confidence_letter(const char *name);

#endif
