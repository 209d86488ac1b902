#include "align/aligner.h"

enum {
    MOST_CTW_ROUNDS = 1000
};

static const infocap_aligner defaults = {
    .method = INFOCAP_ALIGN_CTW,
    .standardize = true,
    .ctw_rounds = 25,
    .ctw_ridge = 0.6,
    .ctw_share = 0.8,
};

#define BEGIN_SETTER(context, aligner)                                                             \
    IC_BEGIN(context);                                                                             \
    IC_REQUIRE_POINTER(context, aligner)

infocap_status infocap_aligner_new(infocap_context *context, infocap_align_method method,
                                   infocap_aligner **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE(context, (unsigned)method <= INFOCAP_ALIGN_CTW, "%d is not an alignment method",
               (int)method);
    infocap_aligner *aligner = *out = IC_TRY_HANDLE(context, infocap_aligner);
    const ic_arena memory = aligner->memory;
    *aligner = defaults;
    aligner->memory = memory;
    aligner->method = method;
    return INFOCAP_OK;
}

void infocap_aligner_free(infocap_aligner *aligner) {
    ic_handle_free(aligner);
}

infocap_status infocap_aligner_set_standardize(infocap_context *context, infocap_aligner *aligner,
                                               int32_t standardize) {
    BEGIN_SETTER(context, aligner);
    aligner->standardize = standardize;
    return INFOCAP_OK;
}

infocap_status infocap_aligner_set_channels(infocap_context *context, infocap_aligner *aligner,
                                            const char *const *patterns, int64_t count) {
    BEGIN_SETTER(context, aligner);
    IC_REQUIRE_ARRAY(context, patterns, count);
    const char **copy = IC_OR_RETURN(ic_copy_texts(context, &aligner->memory, patterns, count));
    ic_release(&aligner->memory, aligner->patterns);
    aligner->patterns = copy;
    aligner->pattern_count = count;
    return INFOCAP_OK;
}

infocap_status infocap_aligner_set_weights(infocap_context *context, infocap_aligner *aligner,
                                           const double *weights, int64_t count) {
    BEGIN_SETTER(context, aligner);
    IC_REQUIRE_ARRAY(context, weights, count);
    for (int64_t c = 0; c < count; c++)
        IC_REQUIRE(context, isfinite(weights[c]) && weights[c] >= 0,
                   "the weight of channel %" PRId64 " must be at least 0, not %g", c + 1,
                   weights[c]);
    double *copy = IC_TRY_COPY(context, &aligner->memory, double, weights, count);
    ic_release(&aligner->memory, aligner->weights);
    aligner->weights = copy;
    aligner->weight_count = count;
    return INFOCAP_OK;
}

static const char *const WINDOWS[] = {"none", "sakoe_chiba", "slanted", "itakura"};

static infocap_status check_window_and_ends(infocap_context *context, infocap_window window,
                                            bool open) {
    IC_REQUIRE(context, window == INFOCAP_WINDOW_NONE || !open,
               "a window ties the path to both corners, so it cannot be combined with open ends");
    return INFOCAP_OK;
}

infocap_status infocap_aligner_set_window(infocap_context *context, infocap_aligner *aligner,
                                          infocap_window window, double size) {
    BEGIN_SETTER(context, aligner);
    IC_REQUIRE(context, (unsigned)window <= INFOCAP_WINDOW_ITAKURA, "%d is not a window",
               (int)window);
    const bool slope = window == INFOCAP_WINDOW_ITAKURA;
    IC_REQUIRE(context, window == INFOCAP_WINDOW_NONE || (isfinite(size) && size >= slope),
               "the window's %s must be at least %d, not %g", slope ? "slope" : "radius", slope,
               size);
    IC_TRY(check_window_and_ends(context, window, aligner->open_begin || aligner->open_end));
    aligner->window = window;
    aligner->window_size = size;
    return INFOCAP_OK;
}

infocap_status infocap_aligner_choose_window(infocap_context *context, infocap_aligner *aligner,
                                             const char *window, const double *window_size,
                                             int64_t size_count) {
    IC_BEGIN(context);
    IC_REQUIRE_ARRAY(context, window_size, size_count);
    IC_REQUIRE(context, size_count <= 1, "{window_size} takes one number");
    infocap_window shape = window || !size_count ? INFOCAP_WINDOW_NONE : INFOCAP_WINDOW_SAKOE_CHIBA;
    while (window && shape < IC_COUNT(WINDOWS) && strcmp(window, WINDOWS[shape]) != 0)
        shape++;
    IC_REQUIRE(context, shape < IC_COUNT(WINDOWS),
               "the window must be one of none, sakoe_chiba, slanted, itakura, not \"%s\"", window);
    IC_REQUIRE(context, shape || !size_count, "{window=none} takes no {window_size}");
    IC_REQUIRE(context, size_count || !shape || shape == INFOCAP_WINDOW_ITAKURA,
               "{window=%s} needs a {window_size}", window);
    return infocap_aligner_set_window(context, aligner, shape, size_count ? *window_size : 2);
}

infocap_status infocap_aligner_set_step_penalty(infocap_context *context, infocap_aligner *aligner,
                                                double penalty) {
    IC_SET(context, aligner, step_penalty, penalty, isfinite(penalty) && penalty >= 0,
           "the step penalty must be at least 0, not %g", penalty);
}

infocap_status infocap_aligner_set_limit_slope(infocap_context *context, infocap_aligner *aligner,
                                               int32_t limit) {
    BEGIN_SETTER(context, aligner);
    aligner->limit_slope = limit;
    return INFOCAP_OK;
}

infocap_status infocap_aligner_set_open_ends(infocap_context *context, infocap_aligner *aligner,
                                             int32_t open_begin, int32_t open_end) {
    BEGIN_SETTER(context, aligner);
    IC_TRY(check_window_and_ends(context, aligner->window, open_begin || open_end));
    aligner->open_begin = open_begin;
    aligner->open_end = open_end;
    return INFOCAP_OK;
}

infocap_status infocap_aligner_set_ctw_start(infocap_context *context, infocap_aligner *aligner,
                                             infocap_ctw_start start) {
    IC_SET(context, aligner, ctw_start, start, (unsigned)start <= INFOCAP_CTW_START_UNIFORM,
           "%d is not a start for CTW", (int)start);
}

infocap_status infocap_aligner_set_ctw_rounds(infocap_context *context, infocap_aligner *aligner,
                                              int32_t rounds) {
    IC_SET(context, aligner, ctw_rounds, rounds, rounds >= 1 && rounds <= MOST_CTW_ROUNDS,
           "CTW's rounds must be from 1 to %d, not %d", MOST_CTW_ROUNDS, rounds);
}

infocap_status infocap_aligner_set_ctw_ridge(infocap_context *context, infocap_aligner *aligner,
                                             double ridge) {
    IC_SET(context, aligner, ctw_ridge, ridge, ridge > 0 && ridge <= 1,
           "CTW's ridge must be above 0 and at most 1, not %g", ridge);
}

infocap_status infocap_aligner_set_ctw_share(infocap_context *context, infocap_aligner *aligner,
                                             double share) {
    IC_SET(context, aligner, ctw_share, share, share > 0 && share <= 1,
           "CTW's share must be above 0 and at most 1, not %g", share);
}

static infocap_status check_steps(infocap_context *context, const ic_step *steps, int64_t count) {
    IC_REQUIRE(context, count == 0 || (steps[0].x >= 0 && steps[0].y >= 0),
               "the path starts before frame 0");
    for (int64_t i = 1; i < count; i++) {
        const ic_step from = steps[i - 1];
        const ic_step to = steps[i];
        IC_REQUIRE(context,
                   to.x >= from.x && to.x - from.x <= 1 && to.y >= from.y &&
                       (to.x > from.x || to.y > from.y),
                   "step %" PRId64 " of the path goes from (%" PRId64 ", %" PRId64 ") to (%" PRId64
                   ", %" PRId64 "); a path must advance, skip no frame of x and never go back",
                   i + 1, from.x, from.y, to.x, to.y);
    }
    return INFOCAP_OK;
}

infocap_status infocap_aligner_set_path(infocap_context *context, infocap_aligner *aligner,
                                        const int64_t *path, int64_t steps) {
    BEGIN_SETTER(context, aligner);
    IC_REQUIRE_ARRAY(context, path, steps);
    ic_step *copy = IC_TRY_COPY(context, &aligner->memory, ic_step, path, steps);
    const infocap_status status = check_steps(context, copy, steps);
    ic_release(&aligner->memory, status == INFOCAP_OK ? aligner->given.steps : copy);
    if (status == INFOCAP_OK)
        aligner->given = (ic_path){copy, steps};
    return status;
}

const infocap_aligner *ic_aligner_or_default(const infocap_aligner *aligner) {
    return aligner ? aligner : &defaults;
}

infocap_status ic_aligner_copy(infocap_context *context, ic_arena *arena,
                               const infocap_aligner *aligner, infocap_aligner *copy) {
    *copy = *aligner;
    copy->memory = (ic_arena){0};
    copy->patterns =
        IC_OR_RETURN(ic_copy_texts(context, arena, aligner->patterns, aligner->pattern_count));
    copy->weights = IC_TRY_COPY(context, arena, double, aligner->weights, aligner->weight_count);
    copy->given.steps =
        IC_TRY_COPY(context, arena, ic_step, aligner->given.steps, aligner->given.count);
    return INFOCAP_OK;
}

static const char *search_option(const infocap_aligner *aligner) {
    if (aligner->window != INFOCAP_WINDOW_NONE)
        return "a window";
    if (aligner->limit_slope)
        return "the slope limit";
    return aligner->open_begin || aligner->open_end ? "an open end" : NULL;
}

static bool has_ctw_option(const infocap_aligner *aligner) {
    return aligner->ctw_start != defaults.ctw_start || aligner->ctw_rounds != defaults.ctw_rounds ||
           aligner->ctw_ridge != defaults.ctw_ridge || aligner->ctw_share != defaults.ctw_share;
}

bool ic_aligner_is_tuned(const infocap_aligner *aligner) {
    return aligner->pattern_count || aligner->weight_count || aligner->step_penalty > 0 ||
           !aligner->standardize || has_ctw_option(aligner) || search_option(aligner);
}

infocap_status ic_aligner_check(infocap_context *context, const infocap_aligner *aligner) {
    const bool searches = ic_aligner_searches(aligner);
    IC_REQUIRE(context, searches || !search_option(aligner),
               "%s applies to DTW and CTW only, but the alignment is '%s'", search_option(aligner),
               ic_aligner_name(aligner));
    IC_REQUIRE(context, searches || aligner->given.count || aligner->step_penalty == 0,
               "a step penalty has no effect where the alignment is 'none'");
    IC_REQUIRE(context,
               (searches && aligner->method == INFOCAP_ALIGN_CTW) || !has_ctw_option(aligner),
               "CTW's start, rounds, ridge and share apply to CTW only, but the alignment is '%s'",
               ic_aligner_name(aligner));
    return INFOCAP_OK;
}

const char *ic_aligner_name(const infocap_aligner *aligner) {
    static const char *const names[] = {"none", "dtw", "ctw"};
    return aligner->given.count ? "path" : names[aligner->method];
}

void ic_put_aligner(infocap_report *settings, const infocap_aligner *aligner) {
    ic_put_text(settings, "method", ic_aligner_name(aligner));
    ic_put_flag(settings, "standardize", aligner->standardize);
    IC_PUT_ARRAY(settings, "channels", aligner->patterns, aligner->pattern_count);
    IC_PUT_ARRAY(settings, "weights", aligner->weights, aligner->weight_count);
    ic_put_text(settings, "window", WINDOWS[aligner->window]);
    ic_put_number(settings, "window_size", aligner->window ? aligner->window_size : NAN);
    ic_put_number(settings, "step_penalty", aligner->step_penalty);
    ic_put_flag(settings, "limit_slope", aligner->limit_slope);
    ic_put_flag(settings, "open_begin", aligner->open_begin);
    ic_put_flag(settings, "open_end", aligner->open_end);
    if (aligner->method != INFOCAP_ALIGN_CTW)
        return;
    ic_put_text(settings, "ctw_start", aligner->ctw_start ? "uniform" : "dtw");
    ic_put_integer(settings, "ctw_rounds", aligner->ctw_rounds);
    ic_put_number(settings, "ctw_ridge", aligner->ctw_ridge);
    ic_put_number(settings, "ctw_share", aligner->ctw_share);
}
