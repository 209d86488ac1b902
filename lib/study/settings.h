#ifndef IC_STUDY_SETTINGS_H
#define IC_STUDY_SETTINGS_H

#include "core/names.h"
#include "core/report.h"

#include <infocap/study.h>

/* One end of the range to keep. */
typedef struct {
    double value; /* NaN for the recording's own */
    bool in_seconds;
} ic_trim_bound;

struct infocap_study_settings {
    ic_arena memory;
    ic_names take, by, points;
    const char *pattern, *movement; /* or NULL */
    bool cycles, checks;
    ic_names old_names, new_names, keep, drop;
    const char *trim; /* or NULL */
    ic_trim_bound bounds[2];
    int64_t fill_gaps;
    bool drop_gaps, has_bridge;
    double resample, bridge, lowpass; /* 0 if not given */
    int32_t lowpass_order;            /* likewise */
};

/* Copies settings, or the defaults for NULL, and refuses those that would have no effect. */
infocap_status ic_copy_study_settings(infocap_context *context, ic_arena *arena,
                                      const infocap_study_settings *settings,
                                      infocap_study_settings *copy);

void ic_put_preparation(infocap_report *record, const infocap_study_settings *settings);

static inline int32_t ic_lowpass_order(const infocap_study_settings *settings) {
    return settings->lowpass_order ? settings->lowpass_order : 2;
}

#endif
