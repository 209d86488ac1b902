/* A glitch is a step that dwarfs those around it: a jump, or with its return, a spike. */
#include "sequence/tidy.h"

enum {
    NAMED_FRAMES = 5,
    NEIGHBOURS = 4 /* steps compared on each side */
};

/* A glitch exceeds each of these multiples: of the channel's mean step, of its range, and of all
 * but one of the neighbouring steps. */
static const double TIMES_MEAN_STEP = 10;
static const double TIMES_RANGE = 0.2;
static const double TIMES_NEIGHBOURS = 5;

/* In an angle channel it is also at least this share of a turn. */
static const double LEAST_TURN = 10.0 / 360;

typedef struct {
    double least, most, travel, steps;
    double threshold;
    int64_t quiet_until; /* the return from a spike is not a second glitch */
} channel_state;

static infocap_status set_thresholds(infocap_context *context, const infocap_sequence *take,
                                     channel_state *states) {
    const int64_t channels = take->channels;
    for (int64_t c = 0; c < channels; c++)
        states[c] = (channel_state){.least = INFINITY, .most = -INFINITY};
    IC_FOR (context, i, take->frames - take->lead_in - 1, channels) {
        const double *frame = take->values + (take->lead_in + 1 + i) * channels;
        for (int64_t c = 0; c < channels; c++) {
            channel_state *state = &states[c];
            const double step = fabs(frame[c] - frame[c - channels]);
            if (!isfinite(step))
                continue;
            state->least = state->least < frame[c] ? state->least : frame[c];
            state->most = state->most > frame[c] ? state->most : frame[c];
            state->travel += step;
            state->steps++;
        }
    }
    for (int64_t c = 0; c < channels; c++) {
        const double range = states[c].most - states[c].least;
        const double usual = TIMES_MEAN_STEP * states[c].travel / states[c].steps;
        const double least = fmax(TIMES_RANGE * range, LEAST_TURN * ic_full_turn(take->kinds[c]));
        states[c].threshold = range > 1e-9 ? fmax(usual, least) : INFINITY;
    }
    return INFOCAP_OK;
}

static bool stands_alone(const infocap_sequence *take, int64_t frame, int64_t channel,
                         double size) {
    const int64_t first = ic_max(frame - NEIGHBOURS, take->lead_in + 1);
    const int64_t last = ic_min(frame + NEIGHBOURS, take->frames - 1);
    const double *times = take->times;
    if (times && 2 * (times[frame] - times[frame - 1]) > times[last] - times[first - 1])
        return false;
    int rivals = 0;
    for (int64_t t = first; t <= last; t++) {
        const double *value = take->values + t * take->channels + channel;
        rivals += t != frame && TIMES_NEIGHBOURS * fabs(*value - value[-take->channels]) > size;
    }
    return rivals <= 1;
}

typedef struct {
    int64_t count, channels, frames;
    int64_t first_frames[NAMED_FRAMES], last_frame;
    int64_t largest_frame, largest_channel;
    double largest;
} glitch_tally;

static void add_glitch(glitch_tally *tally, channel_state *state, int64_t frame, int64_t channel,
                       double size) {
    tally->count++;
    tally->channels += state->quiet_until == 0;
    state->quiet_until = frame + 2;
    if (frame != tally->last_frame && tally->frames++ < NAMED_FRAMES)
        tally->first_frames[tally->frames - 1] = frame;
    tally->last_frame = frame;
    if (size > tally->largest) {
        tally->largest = size;
        tally->largest_frame = frame;
        tally->largest_channel = channel;
    }
}

/* Frames say where to trim. Channels can be many, so only the worst is named. */
static infocap_status note_glitches(infocap_context *context, infocap_sequence *take,
                                    const glitch_tally *tally) {
    char list[NAMED_FRAMES * 16] = "";
    for (int64_t i = 0; i < ic_min(tally->frames, NAMED_FRAMES); i++)
        ic_format(list + strlen(list), 16, "%s%" PRId64, i ? ", " : "", tally->first_frames[i]);
    return IC_NOTE(context, take,
                   "left %" PRId64 " single-frame glitch%s in %" PRId64
                   " channel%s unaltered, at frame%s %s%s (from 0); the largest is a step of %.4g "
                   "in %s at frame %" PRId64,
                   tally->count, tally->count == 1 ? "" : "es", IC_PLURAL(tally->channels),
                   tally->frames == 1 ? "" : "s", list, tally->frames > NAMED_FRAMES ? ", ..." : "",
                   tally->largest, ic_channel_label(take, tally->largest_channel).text,
                   tally->largest_frame);
}

infocap_status ic_report_glitches(infocap_context *context, infocap_sequence *sequence) {
    const int64_t channels = sequence->channels;
    IC_SCRATCH(context, scratch);
    channel_state *states = IC_TRY_ARRAY(context, scratch, channel_state, channels);
    IC_TRY(set_thresholds(context, sequence, states));
    glitch_tally tally = {0};
    IC_FOR (context, i, sequence->frames - sequence->lead_in - 1, channels) {
        const int64_t t = sequence->lead_in + 1 + i;
        const double *frame = sequence->values + t * channels;
        for (int64_t c = 0; c < channels; c++) {
            const double size = fabs(frame[c] - frame[c - channels]);
            if (size > states[c].threshold && !isinf(size) && t >= states[c].quiet_until &&
                stands_alone(sequence, t, c, size))
                add_glitch(&tally, &states[c], t, c, size);
        }
    }
    return tally.count > 0 ? note_glitches(context, sequence, &tally) : INFOCAP_OK;
}
