#include "study/settings.h"

#include "io/text/number.h"

infocap_status infocap_study_settings_new(infocap_context *context, infocap_study_settings **out) {
    IC_BEGIN_OUT(context, out);
    *out = IC_TRY_HANDLE(context, infocap_study_settings);
    return INFOCAP_OK;
}

void infocap_study_settings_free(infocap_study_settings *settings) {
    ic_handle_free(settings);
}

infocap_status infocap_study_settings_set_take(infocap_context *context,
                                               infocap_study_settings *settings,
                                               const char *const *names, int64_t count) {
    IC_SET_KEPT(context, settings, take, ic_keep_distinct_names, names, count);
}

infocap_status infocap_study_settings_set_by(infocap_context *context,
                                             infocap_study_settings *settings,
                                             const char *const *names, int64_t count) {
    IC_SET_KEPT(context, settings, by, ic_keep_distinct_names, names, count);
}

infocap_status infocap_study_settings_set_points(infocap_context *context,
                                                 infocap_study_settings *settings,
                                                 const char *const *names, int64_t count) {
    IC_SET_KEPT(context, settings, points, ic_keep_distinct_names, names, count);
}

infocap_status infocap_study_settings_set_keep(infocap_context *context,
                                               infocap_study_settings *settings,
                                               const char *const *patterns, int64_t count) {
    IC_SET_KEPT(context, settings, keep, ic_keep_names, patterns, count);
}

infocap_status infocap_study_settings_set_drop(infocap_context *context,
                                               infocap_study_settings *settings,
                                               const char *const *patterns, int64_t count) {
    IC_SET_KEPT(context, settings, drop, ic_keep_names, patterns, count);
}

infocap_status infocap_study_settings_set_pattern(infocap_context *context,
                                                  infocap_study_settings *settings,
                                                  const char *pattern) {
    IC_SET_KEPT(context, settings, pattern, ic_keep_text, pattern);
}

infocap_status infocap_study_settings_set_movement(infocap_context *context,
                                                   infocap_study_settings *settings,
                                                   const char *name) {
    IC_SET_KEPT(context, settings, movement, ic_keep_text, name);
}

infocap_status infocap_study_settings_set_cycles(infocap_context *context,
                                                 infocap_study_settings *settings, int32_t cycles) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    settings->cycles = cycles != 0;
    return INFOCAP_OK;
}

infocap_status infocap_study_settings_set_checks(infocap_context *context,
                                                 infocap_study_settings *settings, int32_t checks) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    settings->checks = checks != 0;
    return INFOCAP_OK;
}

infocap_status infocap_study_settings_set_drop_gaps(infocap_context *context,
                                                    infocap_study_settings *settings,
                                                    int32_t drop) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    settings->drop_gaps = drop != 0;
    return INFOCAP_OK;
}

infocap_status infocap_study_settings_set_fill_gaps(infocap_context *context,
                                                    infocap_study_settings *settings,
                                                    int64_t longest) {
    IC_SET(context, settings, fill_gaps, longest, longest >= 0,
           "the longest gap to fill must be 0 or more frames, not %" PRId64, longest);
}

infocap_status infocap_study_settings_set_resample(infocap_context *context,
                                                   infocap_study_settings *settings, double rate) {
    IC_SET(context, settings, resample, rate, isfinite(rate) && rate > 0,
           "the new frame rate must be a positive number, not %g", rate);
}

infocap_status infocap_study_settings_set_lowpass(infocap_context *context,
                                                  infocap_study_settings *settings, double cutoff) {
    IC_SET(context, settings, lowpass, cutoff, isfinite(cutoff) && cutoff > 0,
           "the cutoff must be a positive number, not %g", cutoff);
}

infocap_status infocap_study_settings_set_lowpass_order(infocap_context *context,
                                                        infocap_study_settings *settings,
                                                        int32_t order) {
    IC_SET(context, settings, lowpass_order, order, order >= 1 && order <= 8,
           "the order of the filter must be from 1 to 8, not %d", order);
}

infocap_status infocap_study_settings_set_bridge(infocap_context *context,
                                                 infocap_study_settings *settings, double seconds) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    IC_REQUIRE(context, seconds >= 0,
               "the longest jump to bridge must be 0 or more seconds, not %g", seconds);
    settings->bridge = seconds;
    settings->has_bridge = true;
    return INFOCAP_OK;
}

infocap_status infocap_study_settings_set_rename(infocap_context *context,
                                                 infocap_study_settings *settings,
                                                 const char *const *rules, int64_t count) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    ic_names old_names;
    ic_names new_names;
    IC_TRY(ic_keep_names(context, &settings->memory, rules, count, &old_names));
    IC_TRY(ic_keep_names(context, &settings->memory, rules, count, &new_names));
    for (int64_t i = 0; i < count; i++) {
        char *sign = strchr(old_names.items[i], '=');
        IC_REQUIRE(context, sign, "a rule for renaming has the form OLD=NEW, not \"%s\"",
                   old_names.items[i]);
        *sign = '\0';
        new_names.items[i] = sign + 1;
    }
    settings->old_names = old_names;
    settings->new_names = new_names;
    return INFOCAP_OK;
}

static bool read_bound(ic_span text, ic_trim_bound *bound) {
    *bound = (ic_trim_bound){NAN, text.end > text.start && text.end[-1] == 's'};
    if (text.start == text.end)
        return true;
    text.end -= bound->in_seconds;
    return ic_parse_number(text, &bound->value) && bound->value >= 0 && bound->value < 1e15 &&
           (bound->in_seconds || bound->value == floor(bound->value));
}

infocap_status infocap_study_settings_set_trim(infocap_context *context,
                                               infocap_study_settings *settings,
                                               const char *range) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, settings);
    IC_REQUIRE_POINTER(context, range);
    const char *colon = strchr(range, ':');
    ic_trim_bound bounds[2];
    IC_REQUIRE(context,
               colon && read_bound((ic_span){range, colon}, &bounds[0]) &&
                   read_bound(ic_span_of(colon + 1), &bounds[1]),
               "{trim} needs one range for all takes, such as 10:250, 10: or 1.5s:4s, not \"%s\"",
               range);
    IC_TRY(ic_keep_text(context, &settings->memory, range, &settings->trim));
    memcpy(settings->bounds, bounds, sizeof bounds);
    return INFOCAP_OK;
}

infocap_status ic_copy_study_settings(infocap_context *context, ic_arena *arena,
                                      const infocap_study_settings *settings,
                                      infocap_study_settings *copy) {
    *copy = settings ? *settings : (infocap_study_settings){0};
    IC_REQUIRE(context, !copy->lowpass_order || copy->lowpass > 0,
               "{lowpass_order} needs {lowpass}");
    IC_REQUIRE(context, !copy->movement || copy->checks, "{movement} needs {checks!}");
    ic_names *lists[] = {&copy->take,      &copy->by,   &copy->points, &copy->old_names,
                         &copy->new_names, &copy->keep, &copy->drop};
    for (int64_t i = 0; i < IC_COUNT(lists); i++)
        if (lists[i]->items)
            IC_TRY(ic_keep_names(context, arena, lists[i]->items, lists[i]->count, lists[i]));
    const char **texts[] = {&copy->pattern, &copy->movement, &copy->trim};
    for (int64_t i = 0; i < IC_COUNT(texts); i++)
        if (*texts[i])
            IC_TRY(ic_keep_text(context, arena, *texts[i], texts[i]));
    return INFOCAP_OK;
}

void ic_put_preparation(infocap_report *record, const infocap_study_settings *settings) {
    infocap_report *rules = ic_put_table(record, "rename", settings->old_names.count);
    IC_PUT_ARRAY(rules, "old", settings->old_names.items, settings->old_names.count);
    IC_PUT_ARRAY(rules, "new", settings->new_names.items, settings->new_names.count);
    IC_PUT_ARRAY(record, "keep", settings->keep.items, settings->keep.count);
    IC_PUT_ARRAY(record, "drop", settings->drop.items, settings->drop.count);
    ic_put_text(record, "trim", settings->trim);
    ic_put_integer(record, "fill_gaps", settings->fill_gaps);
    ic_put_flag(record, "drop_gaps", settings->drop_gaps);
    ic_put_number(record, "resample", settings->resample > 0 ? settings->resample : NAN);
    ic_put_number(record, "bridge", settings->has_bridge ? settings->bridge : NAN);
    ic_put_number(record, "lowpass", settings->lowpass > 0 ? settings->lowpass : NAN);
    ic_put_number(record, "lowpass_order",
                  settings->lowpass > 0 ? (double)ic_lowpass_order(settings) : NAN);
    ic_put_flag(record, "cycles", settings->cycles);
}
