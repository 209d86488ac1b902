/* The accuracy measures of MacKenzie, Kauppinen and Silfverberg (2001). See docs/iso.md. */
#ifndef INFOCAP_PATH_MEASURES_H
#define INFOCAP_PATH_MEASURES_H

#include <infocap/trials.h>

/* Measures each cursor path of two or more samples. The report has the tables `sets` and `trials`,
 * and their `mean` if there is one set. A crossing of the task axis counts once the cursor is more
 * than `crossing_threshold` beyond it, and a change of direction once the cursor has come back by
 * more than `direction_threshold`. Both are lengths; the published definitions have 0. */
INFOCAP_API infocap_status infocap_path_measures(infocap_context *context,
                                                 const infocap_trials *trials,
                                                 double crossing_threshold,
                                                 double direction_threshold, infocap_report **out);

#endif
