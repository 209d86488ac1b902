/* Bit rates of tasks that select one of several equally likely choices. See docs/iso.md. */
#ifndef INFOCAP_BIT_RATE_H
#define INFOCAP_BIT_RATE_H

#include <infocap/trials.h>

/* Wolpaw's rate (`wolpaw_bps`) and the achieved rate (`achieved_bps`) of so many correct and
 * incorrect selections among `choices`, made in `seconds` all told. */
INFOCAP_API infocap_status infocap_bit_rate(infocap_context *context, int64_t choices,
                                            int64_t correct, int64_t incorrect, double seconds,
                                            infocap_report **out);

/* As infocap_bit_rate, in the table `sets`, and for the whole log if it is one set. Every miss is
 * an incorrect selection, and each trial takes its time plus `pause` seconds. */
INFOCAP_API infocap_status infocap_trials_bit_rate(infocap_context *context,
                                                   const infocap_trials *trials, int64_t choices,
                                                   double pause, infocap_report **out);

#endif
