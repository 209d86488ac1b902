#include "study/takes.h"

#include "sequence/times.h"
#include "study/jumps.h"
#include "study/survey.h"

#include <infocap/cutting.h>
#include <infocap/prepare.h>

/* Lets the result of a step replace the take. */
#define ADVANCE(take, step, ...)                                                                   \
    do {                                                                                           \
        infocap_sequence *next = NULL;                                                             \
        IC_TRY(step(context, *(take), __VA_ARGS__, &next));                                        \
        infocap_sequence_free(*(take));                                                            \
        *(take) = next;                                                                            \
    } while (0)

void ic_take_list_free(ic_take_list *list) {
    for (int64_t i = 0; i < list->count; i++)
        infocap_sequence_free(list->items[i]);
    list->count = 0;
}

infocap_status ic_add_take(infocap_context *context, ic_take_list *list,
                           infocap_sequence ***place) {
    IC_TRY(IC_RESERVE(context, list->arena, list->items, list->capacity, list->count + 1));
    *place = &list->items[list->count++];
    **place = NULL;
    return INFOCAP_OK;
}

static infocap_status read_recording(infocap_context *context, const infocap_study *study,
                                     const ic_recording *recording, infocap_sequence **take) {
    if (!study->cells)
        return infocap_sequence_read(context, &study->reader, recording->name, take);
    infocap_reader reader = study->reader;
    reader.encoding = NULL;
    reader.decimal_mark = 0;
    const int64_t width = study->headings.count;
    const infocap_status status = infocap_sequence_from_table(
        context, &reader, study->cells + recording->first_row * width, recording->rows, width,
        width, 1, study->headings.items, NULL, take);
    if (status != INFOCAP_OK) {
        ic_prefix_message(context, "%s of ", recording->name);
        return status;
    }
    (*take)->source = IC_OR_RETURN(ic_copy_text(context, &(*take)->memory, recording->name));
    return INFOCAP_OK;
}

static infocap_status rename_channels(infocap_context *context,
                                      const infocap_study_settings *settings, char *applied,
                                      infocap_sequence **take) {
    IC_SCRATCH(context, scratch);
    const int64_t count = settings->old_names.count;
    int32_t *used = IC_TRY_ARRAY(context, scratch, int32_t, count);
    ADVANCE(take, infocap_sequence_rename, settings->old_names.items, settings->new_names.items,
            count, used);
    for (int64_t i = 0; applied && i < count; i++)
        if (used[i])
            applied[i] = '1';
    return INFOCAP_OK;
}

/* A pattern need not match here, since recordings may differ in their channels. */
static infocap_status select_channels(infocap_context *context,
                                      const infocap_study_settings *settings, char *applied,
                                      infocap_sequence **take) {
    IC_SCRATCH(context, scratch);
    const int64_t channels = (*take)->channels;
    int32_t *matched = IC_TRY_ARRAY(context, scratch, int32_t, channels);
    bool *unwanted = IC_TRY_ARRAY(context, scratch, bool, channels);
    memset(unwanted, settings->keep.count > 0, (size_t)channels);
    for (int64_t i = 0; i < settings->keep.count + settings->drop.count; i++) {
        const bool drops = i >= settings->keep.count;
        const char **pattern =
            drops ? &settings->drop.items[i - settings->keep.count] : &settings->keep.items[i];
        const infocap_status status = infocap_sequence_match(context, *take, pattern, 1, matched);
        if (status == INFOCAP_ERROR_ARGUMENT)
            continue;
        IC_TRY(status);
        if (applied)
            applied[settings->old_names.count + i] = '1';
        for (int64_t c = 0; c < channels; c++)
            unwanted[c] = matched[c] ? drops : unwanted[c];
    }
    if (!memchr(unwanted, false, (size_t)channels))
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "no channel of %s is left after {keep} and {drop}", (*take)->source);
    ADVANCE(take, ic_sequence_without, unwanted);
    return INFOCAP_OK;
}

static infocap_status trim(infocap_context *context, const ic_trim_bound *bounds,
                           infocap_sequence **take) {
    int64_t frames[2] = {0, (*take)->frames};
    for (int i = 0; i < 2; i++)
        if (bounds[i].in_seconds)
            IC_TRY(infocap_sequence_frames_before(context, *take, bounds[i].value, &frames[i]));
        else if (!isnan(bounds[i].value))
            frames[i] = (int64_t)bounds[i].value;
    ADVANCE(take, infocap_sequence_trim, frames[0], frames[1]);
    return INFOCAP_OK;
}

infocap_status ic_load_recording(infocap_context *context, const infocap_study *study,
                                 int64_t recording, char *applied, ic_take_list *list) {
    const infocap_study_settings *settings = &study->settings;
    IC_STAGE(context, 0, 0);
    infocap_sequence **take = NULL;
    IC_TRY(ic_add_take(context, list, &take));
    IC_TRY(read_recording(context, study, &study->recordings[recording], take));
    if (!(*take)->times)
        IC_TRY(ic_require_rate(context, *take, "measure"));
    if (settings->old_names.count > 0)
        IC_TRY(rename_channels(context, settings, applied, take));
    if (settings->keep.count + settings->drop.count > 0)
        IC_TRY(select_channels(context, settings, applied, take));
    if (settings->trim)
        IC_TRY(trim(context, settings->bounds, take));
    if (settings->fill_gaps > 0)
        ADVANCE(take, infocap_sequence_fill_gaps, settings->fill_gaps);
    return INFOCAP_OK;
}

infocap_status ic_load_set(infocap_context *context, const infocap_study *study, int64_t set,
                           char *applied, ic_take_list *list) {
    for (int64_t r = study->first[set]; r < study->first[set + 1]; r++)
        IC_TRY(ic_load_recording(context, study, r, applied, list));
    return INFOCAP_OK;
}

static infocap_status follow_plan(infocap_context *context, const infocap_study_settings *settings,
                                  ic_plan plan, infocap_sequence **take) {
    IC_SCRATCH(context, scratch);
    int64_t *places = NULL;
    int64_t count = 0;
    IC_TRY(ic_place_channels(context, scratch, *take, plan.channels, &places, &count));
    if (places)
        ADVANCE(take, infocap_sequence_select, places, count);
    const double own = (*take)->rate;
    const double rate = settings->resample == 0 && ic_rates_agree(own, plan.rate) ? own : plan.rate;
    double bridge = 0;
    IC_TRY(ic_choose_bridge(context, settings, *take, &bridge));
    if ((*take)->times || rate != own)
        ADVANCE(take, infocap_sequence_resample, rate, bridge);
    if (settings->lowpass > 0)
        ADVANCE(take, infocap_sequence_lowpass, settings->lowpass, ic_lowpass_order(settings));
    return INFOCAP_OK;
}

static infocap_status note(infocap_context *context, ic_take_list *list, const char *source,
                           const char *notice) {
    return ic_notice(context, list->arena, &list->notices, "%s: %s", source, notice);
}

static infocap_status add_cycles(infocap_context *context, const infocap_sequence *recording,
                                 ic_take_list *cycles) {
    /* An example from the first recording has the others cut at the same phase. */
    const infocap_sequence *example = cycles->count ? cycles->items[cycles->count / 2] : NULL;
    IC_OWNED infocap_cuts *cuts = NULL;
    IC_TRY(infocap_cuts_find_cycles(context, recording, example, &cuts));
    for (int64_t i = 0; i < infocap_cuts_count(cuts); i++) {
        infocap_sequence **take = NULL;
        IC_TRY(ic_add_take(context, cycles, &take));
        IC_TRY(infocap_cuts_take(context, cuts, recording, i, take));
        (*take)->notices.count = 0;
    }
    cycles->frames += (double)recording->frames;
    cycles->frames_left_out += (double)recording->frames * infocap_cuts_left_out(cuts);
    IC_OWNED infocap_report *report = NULL;
    IC_TRY(infocap_cuts_report(context, cuts, &report));
    const infocap_report *notices = infocap_report_find(report, "notices");
    for (int64_t i = 0; notices && i < infocap_report_rows(notices); i++)
        IC_TRY(note(context, cycles, recording->source, infocap_report_text(notices, i)));
    return INFOCAP_OK;
}

infocap_status ic_finish_takes(infocap_context *context, const infocap_study *study, ic_plan plan,
                               ic_take_list *list) {
    IC_STAGE(context, 0, 0);
    for (int64_t i = 0; i < list->count; i++) {
        IC_TRY(follow_plan(context, &study->settings, plan, &list->items[i]));
        infocap_sequence *take = list->items[i];
        for (int64_t n = 0; n < take->notices.count; n++)
            IC_TRY(note(context, list, take->source, take->notices.items[n]));
        take->notices.count = 0;
    }
    if (!study->settings.cycles)
        return INFOCAP_OK;
    IC_TAKE_LIST(cycles, list->arena);
    cycles.notices = list->notices;
    for (int64_t i = 0; i < list->count; i++)
        IC_TRY(add_cycles(context, list->items[i], &cycles));
    const ic_take_list recordings = *list;
    *list = cycles;
    cycles = recordings;
    return INFOCAP_OK;
}

struct infocap_prepared {
    ic_arena memory;
    infocap_sequence **takes;
    int64_t count;
};

infocap_status infocap_prepared_new(infocap_context *context, const infocap_study *study,
                                    int64_t index, infocap_prepared **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, study);
    IC_REQUIRE(context, study->plan.channels, "the study has not been surveyed");
    IC_REQUIRE(context, index >= 0 && index < study->set_count,
               "there is no set %" PRId64 " (from 0) among %" PRId64, index, study->set_count);
    IC_OWNED infocap_prepared *prepared = IC_TRY_HANDLE(context, infocap_prepared);
    IC_TAKE_LIST(list, &prepared->memory);
    IC_TRY(ic_load_set(context, study, index, NULL, &list));
    IC_TRY(ic_finish_takes(context, study, study->plan, &list));
    prepared->takes = list.items;
    prepared->count = list.count;
    for (; list.count > 0; list.count--)
        ic_handle_adopt(&prepared->memory, list.items[list.count - 1]);
    *out = IC_TAKE(prepared);
    return INFOCAP_OK;
}

void infocap_prepared_free(infocap_prepared *prepared) {
    ic_handle_free(prepared);
}

int64_t infocap_prepared_count(const infocap_prepared *prepared) {
    return prepared ? prepared->count : 0;
}

infocap_status infocap_prepared_take(infocap_context *context, const infocap_prepared *prepared,
                                     int64_t index, infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, prepared);
    IC_REQUIRE(context, index >= 0 && index < prepared->count,
               "there is no take %" PRId64 " (from 0) among %" PRId64, index, prepared->count);
    const infocap_sequence *take = prepared->takes[index];
    return ic_sequence_copy(context, take, NULL, take->channels, out);
}
