/* Some trackers write the origin, or a number such as -1 for each coordinate, in place of a gap. */
#ifndef IC_LOST_POINTS_H
#define IC_LOST_POINTS_H

#include "io/takes/columns.h"

/* Makes gaps where a marker only ever leaps to and from such a place. Every three channels are a
 * marker, unless they have a kind. */
infocap_status ic_find_lost_markers(infocap_context *context, infocap_sequence *take);

/* Marks the channels in which a plain table with these names and values would get such gaps. */
infocap_status ic_mark_lost_points(infocap_context *context, const infocap_sequence *take,
                                   bool *marks);

/* Makes those gaps, unless the point has a confidence or an apostrophe. */
infocap_status ic_find_lost_points(const ic_table *table, const ic_layout *layout,
                                   infocap_sequence *take);

#endif
