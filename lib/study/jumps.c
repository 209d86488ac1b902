#include "study/jumps.h"

#include "sequence/times.h"

/* Pens and mice report nothing at rest. */
static const double REST_SECONDS = 1;

static double seconds_to(const infocap_sequence *take, int64_t frame) {
    return take->times[frame] - take->times[frame - 1];
}

static double step_to(const infocap_sequence *take, int64_t frame, int64_t channel) {
    const double *value = take->values + frame * take->channels + channel;
    return fabs(*value - value[-take->channels]);
}

static infocap_status refuse(infocap_context *context, const infocap_sequence *take, int64_t frame,
                             const char *remark) {
    return IC_FAIL(context, INFOCAP_ERROR_DATA,
                   "%s has a gap of %.3g s between its frames, %.4g s from the start%s: leave that "
                   "take out, or interpolate across such gaps ({bridge SECONDS})",
                   take->source, seconds_to(take, frame), take->times[frame - 1] - take->times[0],
                   remark);
}

/* A channel was not at rest in a jump if it moves further over that than in any other step. */
static infocap_status refuse_dropout(infocap_context *context, const infocap_sequence *take,
                                     double longest_step) {
    IC_FOR (context, c, take->channels, take->frames) {
        double largest = 0;
        for (int64_t t = take->lead_in + 1; t < take->frames; t++)
            largest = fmax(largest, seconds_to(take, t) <= longest_step ? step_to(take, t, c) : 0);
        for (int64_t t = take->lead_in + 1; t < take->frames && largest > 0; t++)
            if (step_to(take, t, c) > largest)
                return refuse(context, take, t, ", over which the movement goes on");
    }
    return INFOCAP_OK;
}

infocap_status ic_choose_bridge(infocap_context *context, const infocap_study_settings *settings,
                                const infocap_sequence *take, double *bridge) {
    const bool may_rest = !settings->has_bridge && take->rate == 0;
    *bridge = settings->has_bridge ? settings->bridge : may_rest ? REST_SECONDS : 0;
    if (!take->times)
        return INFOCAP_OK;
    double longest_step = 0;
    IC_TRY(ic_longest_step(context, take, &longest_step));
    if (may_rest)
        IC_TRY(refuse_dropout(context, take, longest_step));
    IC_FOR (context, i, take->frames - take->lead_in - 1, 1)
        if (seconds_to(take, take->lead_in + 1 + i) > fmax(longest_step, *bridge * IC_BRIDGE_SLACK))
            return refuse(context, take, take->lead_in + 1 + i, "");
    return INFOCAP_OK;
}
