#include "study/survey.h"

#include "core/distinct.h"
#include "sequence/times.h"
#include "stats/sample.h"

enum {
    NUMBER_NAME_SIZE = 24
};

infocap_status ic_split_list(infocap_context *context, ic_arena *arena, const char *list,
                             ic_names *names) {
    int64_t marks = 0;
    for (const char *at = list; *at; at++)
        marks += *at == *IC_LIST_MARK;
    char *copy = IC_OR_RETURN(ic_copy_text(context, arena, list));
    *names = (ic_names){IC_TRY_ARRAY(context, arena, const char *, marks), 0};
    for (char *at = strchr(copy, *IC_LIST_MARK); at; at = strchr(at + 1, *IC_LIST_MARK)) {
        *at = '\0';
        if (names->count < marks - 1)
            names->items[names->count++] = at + 1;
    }
    return INFOCAP_OK;
}

const char *ic_join_list(infocap_context *context, ic_arena *arena, ic_names names,
                         const bool *marks, bool wanted) {
    int64_t size = 2;
    for (int64_t i = 0; i < names.count; i++)
        size += marks[i] == wanted ? (int64_t)strlen(names.items[i]) + 1 : 0;
    char *list = IC_ARRAY(context, arena, char, size);
    if (!list)
        return NULL;
    char *end = list;
    *end++ = *IC_LIST_MARK;
    for (int64_t i = 0; i < names.count; i++) {
        if (marks[i] != wanted)
            continue;
        const size_t length = strlen(names.items[i]);
        memcpy(end, names.items[i], length);
        end += length;
        *end++ = *IC_LIST_MARK;
    }
    return list;
}

/* `all` has the names of the lists, one list after another. */
static infocap_status number_in_any_unit(infocap_context *context, const ic_names *lists,
                                         const char *const *all, int64_t total,
                                         ic_name_tally *tally) {
    IC_SCRATCH(context, scratch);
    const char **keys = IC_TRY_ARRAY(context, scratch, const char *, total);
    IC_FOR (context, i, total, 64)
        keys[i] = IC_OR_RETURN(ic_name_in_any_unit(context, scratch, all[i]));
    IC_TRY(ic_number_texts(context, keys, total, tally->numbers, &tally->names.count));
    const ic_names **last_list = IC_TRY_ARRAY(context, scratch, const ic_names *, total);
    bool *is_ambiguous = IC_TRY_ARRAY(context, scratch, bool, total);
    for (int64_t at = 0; at < total; lists++)
        for (int64_t j = 0; j < lists->count; j++) {
            const int32_t number = tally->numbers[at++];
            is_ambiguous[number] |= last_list[number] == lists;
            last_list[number] = lists;
        }
    IC_FOR (context, i, total, 1)
        keys[i] = is_ambiguous[tally->numbers[i]] ? all[i] : keys[i];
    return ic_number_texts(context, keys, total, tally->numbers, &tally->names.count);
}

infocap_status ic_tally_names(infocap_context *context, ic_arena *arena, const ic_names *lists,
                              int64_t count, ic_name_tally *tally) {
    int64_t total = 0;
    for (int64_t i = 0; i < count; i++)
        total += lists[i].count;
    const char **all = IC_TRY_ARRAY(context, arena, const char *, total);
    tally->numbers = IC_TRY_ARRAY(context, arena, int32_t, total);
    for (int64_t i = 0, at = 0; i < count; i++)
        for (int64_t j = 0; j < lists[i].count; j++)
            all[at++] = lists[i].items[j];
    IC_TRY(number_in_any_unit(context, lists, all, total, tally));
    tally->names.items = all;
    tally->counts = IC_TRY_ARRAY(context, arena, int64_t, tally->names.count);
    IC_FOR (context, i, total, 1)
        if (tally->counts[tally->numbers[i]]++ == 0)
            all[tally->numbers[i]] = all[i];
    return INFOCAP_OK;
}

static infocap_status names_of(infocap_context *context, ic_arena *arena,
                               const infocap_sequence *take, ic_names *names) {
    const int64_t count = take->channels;
    *names = (ic_names){IC_TRY_ARRAY(context, arena, const char *, count), count};
    char *texts = IC_TRY_ARRAY(context, arena, char, take->names ? 0 : count *NUMBER_NAME_SIZE);
    IC_FOR (context, c, count, 64) {
        names->items[c] = take->names ? take->names[c] : texts + c * NUMBER_NAME_SIZE;
        if (!take->names)
            ic_format(texts + c * NUMBER_NAME_SIZE, NUMBER_NAME_SIZE, "%" PRId64 " of %" PRId64,
                      c + 1, count);
    }
    return INFOCAP_OK;
}

infocap_status ic_place_channels(infocap_context *context, ic_arena *arena,
                                 const infocap_sequence *take, const char *list, int64_t **places,
                                 int64_t *count) {
    ic_names lists[2];
    IC_TRY(names_of(context, arena, take, &lists[0]));
    IC_TRY(ic_split_list(context, arena, list, &lists[1]));
    ic_name_tally tally;
    IC_TRY(ic_tally_names(context, arena, lists, 2, &tally));
    *count = lists[1].count;
    *places = IC_TRY_ARRAY(context, arena, int64_t, *count);
    bool is_same = *count == take->channels;
    for (int64_t c = 0; c < *count; c++) {
        (*places)[c] = tally.numbers[take->channels + c];
        is_same &= (*places)[c] == c;
        if ((*places)[c] >= take->channels)
            return IC_FAIL(context, INFOCAP_ERROR_MISMATCH, "%s has no channel %s", take->source,
                           lists[1].items[c]);
    }
    *places = is_same ? NULL : *places;
    return INFOCAP_OK;
}

/* The channels that have values and, if gaps are to be dropped, no gaps. */
static infocap_status usable_names(infocap_context *context, ic_arena *arena,
                                   const infocap_sequence *take, bool drop_gaps, ic_names *all,
                                   ic_names *usable) {
    IC_TRY(names_of(context, arena, take, all));
    *usable = (ic_names){IC_TRY_ARRAY(context, arena, const char *, take->channels), 0};
    bool *gaps = IC_TRY_ARRAY(context, arena, bool, take->channels);
    IC_TRY(ic_mark_gaps(context, take, gaps));
    for (int64_t c = 0; c < take->channels; c++) {
        const ic_run run =
            gaps[c] && !drop_gaps ? ic_next_run(take, c, take->lead_in) : (ic_run){0};
        if (!gaps[c] || run.end > run.first)
            usable->items[usable->count++] = all->items[c];
    }
    return INFOCAP_OK;
}

static infocap_status survey_channels(infocap_context *context, ic_arena *arena, bool drop_gaps,
                                      const ic_take_list *list, ic_survey *survey) {
    IC_SCRATCH(context, scratch);
    const int64_t count = list->count;
    ic_names *lists =
        IC_TRY_ARRAY(context, scratch, ic_names, 2 * count); /* all, then the usable */
    for (int64_t i = 0; i < count; i++)
        IC_TRY(usable_names(context, scratch, list->items[i], drop_gaps, &lists[i],
                            &lists[count + i]));
    ic_name_tally tally;
    IC_TRY(ic_tally_names(context, scratch, lists, 2 * count, &tally));
    bool *shared = IC_TRY_ARRAY(context, scratch, bool, tally.names.count);
    for (int64_t n = 0; n < tally.names.count; n++)
        shared[n] = tally.counts[n] == 2 * count;
    /* The recording whose channels the others agree with least. */
    const int32_t *number = tally.numbers;
    int64_t least = INT64_MAX;
    const char *narrowest = NULL;
    for (int64_t i = 0; i < 2 * count; number += lists[i++].count) {
        int64_t usual = 0;
        for (int64_t c = 0; c < lists[i].count; c++)
            usual += tally.counts[number[c]] > count;
        narrowest = usual < least ? list->items[i % count]->source : narrowest;
        least = ic_min(least, usual);
    }
    if (!memchr(shared, true, (size_t)tally.names.count))
        return IC_FAIL(context, INFOCAP_ERROR_MISMATCH,
                       "no channel has values%s in %s and also in the set's other takes",
                       drop_gaps ? " without gaps" : "", narrowest);
    survey->lacking = ic_join_list(context, arena, tally.names, shared, false);
    survey->narrowest = ic_copy_text(context, arena, narrowest);
    survey->channels = ic_join_list(context, arena, tally.names, shared, true);
    return survey->channels && survey->lacking && survey->narrowest ? INFOCAP_OK
                                                                    : INFOCAP_ERROR_MEMORY;
}

/* The stated rate, or else that of the median step in time. */
static infocap_status rate_of(infocap_context *context, const infocap_sequence *take,
                              double *rate) {
    *rate = take->rate;
    if (*rate > 0)
        return INFOCAP_OK;
    double step = 0;
    IC_TRY(ic_median_step(context, take, &step));
    if (step == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "all frames of %s have the same time",
                       take->source);
    *rate = 1 / step;
    return INFOCAP_OK;
}

infocap_status ic_survey_takes(infocap_context *context, ic_arena *arena,
                               const infocap_study_settings *settings, const ic_take_list *list,
                               ic_survey *survey) {
    IC_SCRATCH(context, scratch);
    double *rates = IC_TRY_ARRAY(context, scratch, double, list->count);
    survey->irregular = 0;
    for (int64_t i = 0; i < list->count; i++) {
        IC_TRY(rate_of(context, list->items[i], &rates[i]));
        survey->irregular += list->items[i]->rate == 0;
    }
    IC_TRY(ic_sort(context, rates, list->count));
    survey->lowest = rates[0];
    survey->highest = rates[list->count - 1];
    survey->median = ic_sorted_quantile(rates, list->count, 0.5);
    return survey_channels(context, arena, settings->drop_gaps, list, survey);
}

bool ic_survey_fits(const infocap_study_settings *settings, const ic_survey *survey, ic_plan plan) {
    return strcmp(survey->channels, plan.channels) == 0 &&
           (settings->resample > 0 ||
            (survey->irregular == 0 && ic_rates_agree(survey->lowest, survey->highest) &&
             ic_rates_agree(survey->lowest, plan.rate) &&
             ic_rates_agree(survey->highest, plan.rate)));
}
