#include "throughput/joint/intake.h"

#include "core/sort.h"
#include "throughput/joint/derived.h"
#include "throughput/joint/magnitudes.h"

enum {
    MOST_CHANNELS = 1000
};

static const double LEAST_RATE = 1e-6;
static const double MOST_RATE = 1e6;

/* Between these ratios of size, a channel passes from moving more to being in another unit. */
static const double LARGER = 5;
static const double OTHER_UNIT = 9;
/* Rests and coarse rounding hold frames too, and must not cost a bodily movement its band. */
static const double LEAST_TOP_HZ = 15;

typedef struct {
    int64_t frames, rank;
    double roughness;
    double *steps; /* each channel's mean absolute step */
} profile;

static double deviation_of(const ic_side *side, int64_t channel) {
    return side->deviations[channel] / side->scale;
}

static infocap_status find_usable(infocap_context *context, ic_arena *arena, const ic_side *sides,
                                  int64_t count, ic_intake *intake) {
    const int64_t channels = sides->raw.columns;
    intake->counted = IC_TRY_ARRAY(context, arena, int64_t, 2 * channels);
    intake->stand_ins = intake->counted + channels;
    intake->axes = IC_TRY_ARRAY(context, arena, ic_axes, channels);
    for (int64_t k = 0; k < count; k++)
        for (int64_t i = 0; i < sides[k].count; i++)
            intake->stand_ins[sides[k].channels[i]]++;
    int64_t usable = 0;
    for (int64_t c = 0; c < channels; c++) {
        intake->counted[usable] = c;
        intake->stand_ins[c] = intake->stand_ins[c] == count ? usable++ : -1;
    }
    intake->set.channels = usable;
    if (usable == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "no channel varies in all of the takes");
    if (usable > MOST_CHANNELS)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                       "the joint estimator takes at most %d channels, not %" PRId64 ": keep fewer",
                       MOST_CHANNELS, usable);
    return INFOCAP_OK;
}

static int by_length(const void *a, const void *b) {
    const profile *x = a;
    const profile *y = b;
    if (x->frames != y->frames)
        return x->frames < y->frames ? -1 : 1;
    if (x->roughness != y->roughness)
        return x->roughness < y->roughness ? -1 : 1;
    return x->rank < y->rank ? -1 : 1;
}

/* In an order that owes nothing to the caller's. */
static infocap_status sort_takes(infocap_context *context, ic_arena *arena, const ic_side *sides,
                                 int64_t count, const ic_intake *intake, profile **sorted) {
    ic_signals steps;
    IC_TRY(ic_signals_new(context, arena, count, sides->raw.columns, &steps));
    profile *profiles = *sorted = IC_TRY_ARRAY(context, arena, profile, count);
    for (int64_t k = 0; k < count; k++) {
        const ic_matrix raw = sides[k].raw;
        profiles[k] = (profile){raw.rows, k, 0, ic_frame(&steps, k)};
        IC_FOR (context, t, raw.rows - 1, raw.columns)
            for (int64_t c = 0; c < raw.columns; c++)
                profiles[k].steps[c] +=
                    fabs(ic_row(raw, t + 1)[c] - ic_row(raw, t)[c]) / (double)raw.rows;
        for (int64_t i = 0; i < intake->set.channels; i++)
            profiles[k].roughness +=
                profiles[k].steps[intake->counted[i]] / deviation_of(&sides[k], intake->counted[i]);
    }
    return ic_sort_items(context, profiles, count, sizeof *profiles, by_length);
}

/* The factor that brings a channel to the unit of the model take, if both its range and its steps
 * say that the unit differs. */
static double unit_factor(const ic_side *sides, const profile *own, const profile *model,
                          int64_t channel) {
    const double range = log(deviation_of(&sides[model->rank], channel)) -
                         log(deviation_of(&sides[own->rank], channel));
    const double steps = log(model->steps[channel]) - log(own->steps[channel]);
    const double least = range > 0 ? fmin(range, steps) : -fmax(range, steps);
    return exp(steps * ic_ramp(least, log(LARGER), log(OTHER_UNIT)));
}

static infocap_status scale_take(infocap_context *context, ic_arena *arena, const ic_side *sides,
                                 const profile *own, const profile *model, const ic_intake *intake,
                                 ic_signals *take, int64_t *rescaled) {
    const ic_matrix raw = sides[own->rank].raw;
    IC_SCRATCH(context, scratch);
    ic_signals factors;
    IC_TRY(ic_signals_new(context, scratch, 1, raw.columns, &factors));
    IC_TRY(ic_signals_new(context, arena, raw.rows, raw.columns, take));
    for (int64_t c = 0; c < raw.columns; c++) {
        factors.values[c] = intake->stand_ins[c] < 0 ? 1 : unit_factor(sides, own, model, c);
        *rescaled += fabs(log(factors.values[c])) > log(LARGER);
    }
    IC_FOR (context, t, raw.rows, raw.columns)
        for (int64_t c = 0; c < raw.columns; c++)
            ic_frame(take, t)[c] =
                (ic_row(raw, t)[c] * factors.values[c] - intake->origins[c]) / intake->units[c];
    return INFOCAP_OK;
}

static infocap_status select_counted(infocap_context *context, ic_arena *arena, ic_intake *intake) {
    for (int64_t k = 0; k < intake->whole.count; k++) {
        const ic_signals *whole = &intake->whole.takes[k];
        ic_signals *take = &intake->set.takes[k];
        *take = *whole;
        if (intake->set.channels == whole->channels)
            continue;
        IC_TRY(ic_signals_new(context, arena, whole->frames, intake->set.channels, take));
        IC_FOR (context, t, take->frames, take->channels)
            for (int64_t i = 0; i < take->channels; i++)
                ic_frame(take, t)[i] = ic_frame(whole, t)[intake->counted[i]];
    }
    return INFOCAP_OK;
}

static infocap_status drop_derived(infocap_context *context, ic_intake *intake) {
    const int64_t usable = intake->set.channels;
    IC_SCRATCH(context, scratch);
    int64_t *sources = IC_TRY_ARRAY(context, scratch, int64_t, 2 * usable);
    int64_t *places = sources + usable;
    IC_TRY(select_counted(context, scratch, intake));
    IC_TRY(ic_find_sources(context, &intake->set, sources));
    IC_TRY(ic_find_magnitudes(context, intake, sources));
    intake->set.channels = 0;
    for (int64_t i = 0; i < usable; i++)
        if (sources[i] == i)
            intake->counted[places[i] = intake->set.channels++] = intake->counted[i];
    for (int64_t c = 0; c < intake->whole.channels; c++)
        if (intake->stand_ins[c] >= 0)
            intake->stand_ins[c] = places[sources[intake->stand_ins[c]]];
    return INFOCAP_OK;
}

/* Frames that hold the one before, or lie on the line between their neighbours, were made up to
 * raise the rate. The higher frequencies then only mirror the lower ones. */
static infocap_status find_top(infocap_context *context, ic_ensemble *set) {
    double frames = 0;
    double fresh = 0;
    for (const ic_signals *take = set->takes; take < set->takes + set->count; take++)
        IC_FOR (context, t, take->frames - 2, set->channels) {
            bool steps = false;
            bool bends = false;
            for (int64_t c = 0; c < set->channels && !(steps && bends); c++) {
                const double step = ic_frame(take, t + 1)[c] - ic_frame(take, t)[c];
                const double next = ic_frame(take, t + 2)[c] - ic_frame(take, t + 1)[c];
                steps |= step != 0;
                bends |= fabs(next - step) > 2e-3 * fabs(step);
            }
            frames++;
            fresh += steps && bends;
        }
    set->top_hz = fmin(fmax(fresh / frames * set->rate / 2, LEAST_TOP_HZ), set->rate / 2);
    return INFOCAP_OK;
}

infocap_status ic_intake_of(infocap_context *context, ic_arena *arena, const ic_take *takes,
                            const ic_side *sides, int64_t count, double rate, ic_notices *notices,
                            ic_intake *intake) {
    if (rate < LEAST_RATE || rate > MOST_RATE)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                       "the joint estimator takes rates from %g to %g frames/s, not %g", LEAST_RATE,
                       MOST_RATE, rate);
    const int64_t channels = sides->raw.columns;
    *intake = (ic_intake){
        takes,
        IC_TRY_ARRAY(context, arena, int64_t, count),
        {count, channels, rate, IC_TRY_ARRAY(context, arena, ic_signals, count), 0, false},
        IC_TRY_ARRAY(context, arena, double, 2 * channels),
        .set = {count, 0, rate, IC_TRY_ARRAY(context, arena, ic_signals, count), 0, false}};
    intake->units = intake->origins + channels;
    IC_TRY(find_usable(context, arena, sides, count, intake));
    profile *profiles = NULL;
    IC_TRY(sort_takes(context, arena, sides, count, intake, &profiles));
    const profile *model = &profiles[(count - 1) / 2];
    const ic_side *side = &sides[model->rank];
    for (int64_t c = 0; c < channels; c++) {
        intake->origins[c] = side->means[c] / side->scale;
        intake->units[c] = intake->stand_ins[c] < 0 ? 1 / side->scale : deviation_of(side, c);
    }
    for (int64_t k = 0; k < count; k++) {
        int64_t rescaled = 0;
        intake->ranks[k] = profiles[k].rank;
        IC_TRY(scale_take(context, arena, sides, &profiles[k], model, intake,
                          &intake->whole.takes[k], &rescaled));
        if (rescaled)
            IC_TRY(ic_notice(context, arena, notices,
                             "scaled %" PRId64 " channel%s of %s to the size in %s, taking the "
                             "large difference for one of units",
                             IC_PLURAL(rescaled), ic_side_label(&sides[profiles[k].rank]).text,
                             ic_side_label(side).text));
    }
    IC_TRY(drop_derived(context, intake));
    IC_TRY(select_counted(context, arena, intake));
    return find_top(context, &intake->set);
}

void ic_intake_keep(ic_intake *intake, const int64_t *originals) {
    int64_t kept = 0;
    for (int64_t k = 0; k < intake->set.count; k++)
        if (originals[k] == k) {
            intake->ranks[kept] = intake->ranks[k];
            intake->whole.takes[kept] = intake->whole.takes[k];
            intake->set.takes[kept++] = intake->set.takes[k];
        }
    intake->whole.count = intake->set.count = kept;
}
