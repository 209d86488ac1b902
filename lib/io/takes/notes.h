/* What a plain table states around its header, as Xsens does in "// Sample rate: 50.0Hz". */
#ifndef IC_NOTES_H
#define IC_NOTES_H

#include "io/takes/columns.h"

/* Gives the layout the rate and the units that these comments and titles state, unless they state
 * several that differ or the headings have their own. */
void ic_apply_notes(ic_lines lines, ic_layout *layout);

/* Passes over the rows under the header that give each column's rate and period, as Delsys's do.
 * `least` and `most` are of those rates, or 0. */
infocap_status ic_read_column_rates(ic_table *table, double *least, double *most);

#endif
