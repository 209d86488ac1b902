/* Confidences whose headings do not settle that they are. */
#ifndef IC_FIND_CONFIDENCE_H
#define IC_FIND_CONFIDENCE_H

#include "io/text/table.h"

typedef enum {
    IC_RATES_NOTHING,
    IC_MAY_RATE, /* it has a confidence's place and range, but no name or lost point proves it */
    IC_RATES
} ic_verdict;

typedef struct {
    bool is_suspect; /* by its heading, a confidence or a coordinate, which an apostrophe clears */
    ic_verdict verdict;
    int rated;     /* the columns that it rates, if its heading does not tell */
    int64_t first; /* of those */
} ic_rating;

/* Judges each of `width` columns. The values are `cells` or, if that is NULL, the rows of the table
 * that are still to be read. */
infocap_status ic_find_ratings(const ic_table *table, const infocap_sequence *cells, int64_t width,
                               ic_rating *ratings);

#endif
