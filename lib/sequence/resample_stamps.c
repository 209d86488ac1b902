/* Interpolation between irregular time stamps by PCHIP (Fritsch and Butland 1984), which cannot
 * overshoot however close two stamps are. */
#include "core/parallel.h"
#include "sequence/resample.h"

enum {
    TASK_CHANNELS = 8, /* a cache line */
    LEAST_SHARED_FRAMES = 2000
};

typedef struct {
    double time, value;
} knot;

/* One knot per distinct stamp, with the mean of its finite values, or NaN. */
static infocap_status gather(infocap_context *context, const infocap_sequence *from,
                             int64_t channel, knot *knots, int64_t *gathered) {
    int64_t count = 0;
    int64_t seen = 0;
    const double *times = from->times + from->lead_in;
    IC_FOR (context, t, from->frames - from->lead_in, 1) {
        if (t == 0 || times[t] != times[t - 1]) {
            knots[count++] = (knot){times[t] - times[0], NAN};
            seen = 0;
        }
        const double value = from->values[(from->lead_in + t) * from->channels + channel];
        double *mean = &knots[count - 1].value;
        if (isfinite(value))
            *mean = ++seen == 1 ? value : *mean + (value - *mean) / (double)seen;
    }
    *gathered = count;
    return INFOCAP_OK;
}

static double secant(const knot *a, const knot *b) {
    return (b->value - a->value) / (b->time - a->time);
}

/* `inwards` is 1 at the first knot and -1 at the last. */
static double end_slope(const knot *end, int64_t inwards) {
    const knot *next = end + inwards;
    const knot *third = next + inwards;
    const double near = secant(end, next);
    const double far = secant(next, third);
    const double slope = near + (near - far) * (next->time - end->time) / (third->time - end->time);
    if (slope * near <= 0)
        return 0;
    return fabs(slope) > 3 * fabs(near) ? 3 * near : slope;
}

/* The weighted harmonic mean of the secants on both sides, or 0 at a peak. */
static double inner_slope(const knot *at, double left, double right) {
    const double span = at[1].time - at[-1].time;
    const double slope =
        3 * span * left /
        (span + at[1].time - at->time + (span + at->time - at[-1].time) * (left / right));
    return left * right > 0 ? slope : 0;
}

/* Writes the frames that an unbroken stretch of knots covers. */
static infocap_status interpolate(infocap_context *context, const knot *knots, int64_t count,
                                  infocap_sequence *to, int64_t channel) {
    const double slack = 1e-3; /* of a frame, for rounded stamps */
    double *out = to->values + to->lead_in * to->channels + channel;
    const int64_t end =
        ic_min(to->frames - to->lead_in, (int64_t)(knots[count - 1].time * to->rate + slack) + 1);
    int64_t t = (int64_t)ceil(knots->time * to->rate - slack);
    if (count == 1 && t < end)
        out[t * to->channels] = knots->value;
    double next_mean = count > 1 ? secant(knots, knots + 1) : 0;
    double right = count > 2 ? end_slope(knots, 1) : next_mean;
    IC_FOR (context, i, count - 1, 1) {
        const double left = right;
        const double mean = next_mean;
        if (i + 2 < count) {
            next_mean = secant(knots + i + 1, knots + i + 2);
            right = inner_slope(knots + i + 1, mean, next_mean);
        } else if (count > 2) {
            right = end_slope(knots + i + 1, -1);
        }
        const double width = knots[i + 1].time - knots[i].time;
        for (; t < end && (i + 2 == count || (double)t < knots[i + 1].time * to->rate); t++) {
            if (t % IC_FOR_BATCH == 0)
                IC_TRY(ic_poll(context));
            const double share = ((double)t / to->rate - knots[i].time) / width;
            const double s = share < 0 ? 0 : share > 1 ? 1 : share;
            const double bend = 3 * mean - 2 * left - right + s * (left + right - 2 * mean);
            out[t * to->channels] = knots[i].value + s * width * (left + s * bend);
        }
    }
    return INFOCAP_OK;
}

typedef struct {
    const infocap_sequence *from;
    double longest_step;
    infocap_sequence *to;
} stamp_job;

static infocap_status resample_channels(infocap_context *context, int64_t task, void *shared) {
    const stamp_job *job = shared;
    IC_SCRATCH(context, scratch);
    knot *knots = IC_TRY_RAW(context, scratch, knot, job->from->frames);
    const int64_t last = ic_min((task + 1) * TASK_CHANNELS, job->from->channels) - 1;
    for (int64_t c = task * TASK_CHANNELS; c <= last; c++) {
        int64_t count = 0;
        IC_TRY(gather(context, job->from, c, knots, &count));
        for (int64_t first = 0, end = 1; first < count; first = end++) {
            if (isnan(knots[first].value))
                continue;
            while (end < count && !isnan(knots[end].value) &&
                   knots[end].time - knots[end - 1].time <= job->longest_step)
                end++;
            IC_TRY(interpolate(context, knots + first, end - first, job->to, c));
        }
    }
    return INFOCAP_OK;
}

infocap_status ic_resample_stamps(infocap_context *context, const infocap_sequence *from,
                                  double longest_step, infocap_sequence *to) {
    IC_TRY(ic_fill_values(context, to->values + to->lead_in * to->channels, NAN,
                          (to->frames - to->lead_in) * to->channels));
    stamp_job job = {from, longest_step, to};
    const int64_t tasks = ic_ceil_div(from->channels, TASK_CHANNELS);
    return (from->frames < LEAST_SHARED_FRAMES ? ic_serial_for : ic_parallel_for)(
        context, tasks, resample_channels, &job);
}
