#include "sequence/resample.h"

#include "sequence/times.h"

#include <infocap/prepare.h>

/* A sequence at `rate` that covers `seconds` after the lead-in, which is copied. */
static infocap_status new_grid(infocap_context *context, const infocap_sequence *from,
                               double seconds, double rate, double slack, infocap_sequence **out) {
    const double steps = floor(seconds * rate + slack);
    IC_REQUIRE(context, steps >= 1, "%s lasts %g s, too short for two frames at %g frames/s",
               ic_source_label(from), seconds, rate);
    if (steps >= IC_MAX_FRAMES)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                       "%s lasts %g s, which at %g frames/s is past the limit of %d frames",
                       ic_source_label(from), seconds, rate, IC_MAX_FRAMES);
    IC_TRY(ic_sequence_derive(context, from, from->lead_in + (int64_t)steps + 1, NULL,
                              from->channels, out));
    (*out)->rate = rate;
    (*out)->lead_in = from->lead_in;
    memcpy((*out)->values, from->values, (size_t)(from->lead_in * from->channels) * sizeof(double));
    return INFOCAP_OK;
}

static infocap_status change_rate(infocap_context *context, const infocap_sequence *from,
                                  double rate, infocap_sequence **out) {
    const double seconds = (double)(from->frames - from->lead_in - 1) / from->rate;
    IC_TRY(new_grid(context, from, seconds, rate, 1e-6, out));
    return ic_resample_regular(context, from, *out);
}

typedef struct {
    int64_t repeats, steps, bridged, jumps;
    double stepped_seconds, longest_jump;
} stamp_summary;

static stamp_summary summarise(const infocap_sequence *take, double longest_step, double bridge) {
    stamp_summary stamps = {0};
    for (int64_t t = take->lead_in + 1; t < take->frames; t++) {
        const double step = take->times[t] - take->times[t - 1];
        if (step == 0) {
            stamps.repeats++;
        } else if (step <= longest_step) {
            stamps.steps++;
            stamps.stepped_seconds += step;
        } else if (step <= bridge) {
            stamps.bridged++;
        } else {
            stamps.jumps++;
            stamps.longest_jump = fmax(stamps.longest_jump, step);
        }
    }
    return stamps;
}

static infocap_status note_stamps(infocap_context *context, infocap_sequence *take,
                                  stamp_summary stamps) {
    IC_TRY(IC_NOTE(context, take, "resampled from irregular times to %g frames/s", take->rate));
    if (stamps.repeats > 0)
        IC_TRY(IC_NOTE(context, take,
                       "averaged %" PRId64 " frame%s with an earlier one of the same time",
                       IC_PLURAL(stamps.repeats)));
    if (stamps.bridged > 0)
        IC_TRY(IC_NOTE(context, take, "interpolated across %" PRId64 " jump%s in time",
                       IC_PLURAL(stamps.bridged)));
    if (stamps.jumps > 0)
        IC_TRY(IC_NOTE(context, take,
                       "left a gap for %" PRId64
                       " jump%s in time of up to %.4g s ({bridge SECONDS} "
                       "interpolates across pauses)",
                       IC_PLURAL(stamps.jumps), stamps.longest_jump));
    return INFOCAP_OK;
}

/* Interpolates onto a grid that is fine enough for the stamps, and lowers the rate from there. */
static infocap_status from_stamps(infocap_context *context, const infocap_sequence *from,
                                  double rate, double bridge, infocap_sequence **out) {
    double longest_step = 0;
    IC_TRY(ic_longest_step(context, from, &longest_step));
    bridge *= IC_BRIDGE_SLACK;
    const stamp_summary stamps = summarise(from, longest_step, bridge);
    const double excess = stamps.steps ? (double)stamps.steps / stamps.stepped_seconds / rate : 0;
    /* Below this excess, all that can alias lies in the filter's transition band anyway. */
    const double factor = excess > 1.05 ? ceil(2 * excess) : 1;
    const double seconds = from->times[from->frames - 1] - from->times[from->lead_in];
    IC_OWNED infocap_sequence *fine = NULL;
    IC_TRY(new_grid(context, from, seconds, factor * rate, 1e-3, &fine));
    IC_TRY(ic_resample_stamps(context, from, fmax(longest_step, bridge), fine));
    if (factor > 1)
        IC_TRY(change_rate(context, fine, rate, out));
    else
        *out = IC_TAKE(fine);
    return note_stamps(context, *out, stamps);
}

infocap_status infocap_sequence_resample(infocap_context *context, const infocap_sequence *sequence,
                                         double rate, double bridge, infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, sequence);
    IC_REQUIRE(context, isfinite(rate) && rate > 0,
               "the new frame rate must be a positive number, not %g", rate);
    IC_REQUIRE(context, bridge >= 0, "the longest jump to bridge must be 0 or more seconds, not %g",
               bridge);
    if (!sequence->times && sequence->rate == rate)
        return ic_sequence_copy(context, sequence, NULL, sequence->channels, out);
    IC_OWNED infocap_sequence *resampled = NULL;
    if (sequence->times) {
        IC_TRY(from_stamps(context, sequence, rate, bridge, &resampled));
    } else {
        IC_TRY(ic_require_rate(context, sequence, "resample"));
        IC_TRY(change_rate(context, sequence, rate, &resampled));
        IC_TRY(
            IC_NOTE(context, resampled, "resampled from %g to %g frames/s", sequence->rate, rate));
    }
    *out = IC_TAKE(resampled);
    return INFOCAP_OK;
}
