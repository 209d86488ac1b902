/* The layout of a table that no format describes. */
#ifndef IC_IO_COLUMNS_H
#define IC_IO_COLUMNS_H

#include "io/takes/columns.h"

/* Judges the columns of the rows that are still to be read. */
infocap_status ic_describe_columns(ic_table *table, ic_layout *layout);

/* Judges columns of numbers under the table's header, as those of a plain file are judged.
 * `skipped` marks the columns that hold no numbers, and `clocks` those of clock times, in seconds.
 * Either may be NULL. */
infocap_status ic_describe_numbers(ic_table *table, const infocap_sequence *cells,
                                   const int32_t *skipped, const bool *clocks, ic_layout *layout);

/* Says which columns of a plain table did not become channels. */
infocap_status ic_notice_columns(const ic_table *table, const ic_layout *layout,
                                 infocap_sequence *take);

#endif
