/* The columns of labels in a log: its groups and its sources. */
#include "pointing/grouping.h"

static infocap_status text_factor(infocap_context *context, infocap_trials *trials,
                                  const char *const *labels, ic_factor *out) {
    IC_FOR (context, i, trials->count, 1)
        IC_REQUIRE(context, labels[i], "%s: the label is NULL", ic_trial_label(trials, i).text);
    return ic_factor_of_texts(context, &trials->memory, labels, trials->count, out);
}

const ic_factor *ic_trials_group(const infocap_trials *trials, const char *name) {
    for (int64_t g = 0; g < trials->group_count; g++)
        if (strcmp(trials->groups[g].name, name) == 0)
            return &trials->groups[g];
    return NULL;
}

const ic_factor *ic_group_called(const infocap_trials *trials, const char *name) {
    const ic_factor *found = ic_trials_group(trials, name);
    for (int64_t g = 0; !found && g < trials->group_count; g++) {
        const char *own = trials->groups[g].name;
        found = ic_same_letters(own, strlen(own), name, strlen(name)) ? &trials->groups[g] : NULL;
    }
    return found;
}

static infocap_status store_group(infocap_context *context, infocap_trials *trials,
                                  const char *name, ic_factor factor) {
    IC_REQUIRE(context, name && *name, "a grouping column needs a name");
    const ic_factor *old = ic_trials_group(trials, name);
    if (!old && trials->group_count == IC_MAX_GROUP_COLUMNS)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                       "the column \"%s\" is past the limit of %d grouping columns", name,
                       IC_MAX_GROUP_COLUMNS);
    factor.name = IC_OR_RETURN(ic_copy_text(context, &trials->memory, name));
    if (old)
        ic_release(&trials->memory, old->level);
    trials->groups[old ? old - trials->groups : trials->group_count++] = factor;
    return INFOCAP_OK;
}

infocap_status infocap_trials_set_group(infocap_context *context, infocap_trials *trials,
                                        const char *name, const char *const *labels,
                                        int64_t count) {
    IC_BEGIN_TRIALS_SET(context, trials, count);
    IC_REQUIRE_POINTER(context, labels);
    ic_factor factor = {0};
    IC_TRY(text_factor(context, trials, labels, &factor));
    return store_group(context, trials, name, factor);
}

infocap_status infocap_trials_set_group_numbers(infocap_context *context, infocap_trials *trials,
                                                const char *name, const double *values,
                                                int64_t count) {
    IC_BEGIN_TRIALS_SET(context, trials, count);
    IC_REQUIRE_POINTER(context, values);
    ic_factor factor = {0};
    IC_TRY(ic_factor_of_numbers(context, &trials->memory, values, count, &factor));
    return store_group(context, trials, name, factor);
}

infocap_status infocap_trials_set_origin(infocap_context *context, infocap_trials *trials,
                                         const char *const *sources, const int64_t *lines,
                                         int64_t count) {
    IC_BEGIN_TRIALS_SET(context, trials, count);
    IC_REQUIRE_POINTER(context, sources);
    IC_REQUIRE_POINTER(context, lines);
    ic_factor factor = {0};
    IC_TRY(text_factor(context, trials, sources, &factor));
    IC_TRY(IC_DUPLICATE(context, &trials->memory, trials->lines, lines, count));
    trials->sources = factor;
    trials->sources.name = "source";
    return INFOCAP_OK;
}
