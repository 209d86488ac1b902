#ifndef IC_COPIED_LOGS_H
#define IC_COPIED_LOGS_H

#include "pointing/trials.h"

/* Refuses logs of which one repeats the trials of another, or some of them, in any order. */
infocap_status ic_refuse_copied_logs(infocap_context *context, const infocap_trials *const *parts,
                                     int64_t count);

/* Refuses a stretch of trials that repeats an earlier one of its set, and a set with all twice. */
infocap_status ic_refuse_pasted_trials(infocap_context *context, const infocap_trials *trials);

#endif
