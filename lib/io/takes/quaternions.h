/* The quaternions among a plain table's columns. */
#ifndef IC_QUATERNIONS_H
#define IC_QUATERNIONS_H

#include "io/takes/column_samples.h"
#include "io/takes/columns.h"

/* Marks each four neighbours of unit length whose names, if any, differ in their part only. */
void ic_mark_quaternions(ic_layout *layout, const ic_profile *columns);

/* Phone loggers scatter qw, qx, qy and qz among other columns. Replaces such a take by one in which
 * they stand together, in the place of the first. */
infocap_status ic_gather_quaternion(infocap_context *context, infocap_sequence **take);

#endif
