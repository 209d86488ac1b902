#ifndef IC_COMPARE_SETTINGS_H
#define IC_COMPARE_SETTINGS_H

#include "core/names.h"

#include <infocap/compare.h>

enum {
    IC_MOST_LEVELS = 500
};

struct infocap_compare_settings {
    ic_arena memory;
    double level;
    bool has_paired, paired;
    bool skip_incomplete;
    ic_names by, order, beside;
    const char *reference; /* or NULL */
};

const infocap_compare_settings *ic_compare_or_default(const infocap_compare_settings *settings);

#endif
