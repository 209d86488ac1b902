/* Effective width, amplitude and throughput of each sequence of trials. */
#include "core/sort.h"
#include "pointing/axis.h"
#include "pointing/conventions.h"
#include "pointing/iso.h"
#include "pointing/nominal.h"
#include "pointing/serial_amplitude.h"
#include "stats/sample.h"

/* sqrt(2 pi e): a uniform spread this many deviations wide has the entropy of a normal one. */
static const double WIDTH_PER_DEVIATION = 4.132731354122493;

/* The selection, from the target's centre, and the distance covered. NaN if unknown. */
typedef struct {
    ic_offset miss;
    double covered;
} selection;

/* Room for the measured trials of one sequence. */
typedef struct {
    double *along, *left, *up, *amplitude, *time;
} samples;

static selection selection_of(const infocap_trials *trials, int64_t trial, bool bivariate) {
    if (!bivariate && trials->overshoot && !isnan(trials->overshoot[trial])) {
        const double overshoot = trials->overshoot[trial];
        const bool logged = trials->covered && !isnan(trials->covered[trial]);
        return (selection){{overshoot, 0, 0},
                           logged ? trials->covered[trial] : trials->distance[trial] + overshoot};
    }
    if (!trials->end)
        return (selection){{NAN, NAN, NAN}, NAN};
    const ic_axis axis = ic_trial_axis(trials, trial);
    const ic_offset end = ic_axis_offset(&axis, trials->end + trial * trials->dimensions);
    const bool straight = bivariate && trials->amplitude == INFOCAP_AMPLITUDE_STRAIGHT;
    return (selection){{end.along - axis.length, end.left, end.up},
                       straight ? ic_offset_length(end) : end.along};
}

/* Gathers the trials that have a selection and a time, and counts them. */
static infocap_status gather(infocap_context *context, const infocap_trials *trials,
                             const double *gains, const int64_t *members, int64_t count,
                             bool bivariate, const samples *room, int64_t *gathered) {
    int64_t n = 0;
    IC_FOR (context, m, count, 1) {
        const selection selected = selection_of(trials, members[m], bivariate);
        room->along[n] = selected.miss.along;
        room->left[n] = selected.miss.left;
        room->up[n] = selected.miss.up;
        room->amplitude[n] = selected.covered + (gains ? gains[members[m]] : 0);
        room->time[n] = trials->time[members[m]];
        n += !isnan(selected.miss.along) && !isnan(room->time[n]);
    }
    *gathered = n;
    return INFOCAP_OK;
}

static const char *problem_of(const ic_iso_sequence *sequence, const ic_iso_options *options) {
    if (sequence->problem)
        return sequence->problem;
    if (sequence->trials < options->min_trials)
        return "too few trials at this distance and width";
    if (sequence->measured < options->min_trials)
        return "too few trials with a time, an end point and a target apart from the start";
    if (!isfinite(sequence->effective_width) || !isfinite(sequence->effective_amplitude))
        return "the coordinates are too large to compute with";
    if (sequence->effective_width <= IC_AXIS_ROUNDING * sequence->distance)
        return "the end points have no spread, so the effective width is zero";
    if (sequence->effective_amplitude <= 0)
        return "the effective amplitude is not positive";
    if (sequence->time <= 0)
        return "the mean time is no longer than the dwell";
    return NULL;
}

static infocap_status measure(infocap_context *context, const infocap_trials *trials,
                              const double *gains, const int64_t *members,
                              const ic_iso_options *options, const samples *room,
                              ic_iso_sequence *sequence) {
    IC_TRY(gather(context, trials, gains, members, sequence->trials, options->bivariate, room,
                  &sequence->measured));
    const int64_t n = sequence->measured;
    double deviation = ic_standard_deviation(room->along, n);
    if (options->bivariate)
        deviation = ic_offset_length((ic_offset){deviation, ic_standard_deviation(room->left, n),
                                                 ic_standard_deviation(room->up, n)});
    int64_t misses = 0;
    IC_FOR (context, m, sequence->trials, 1)
        misses += !trials->success[members[m]];
    sequence->id = log2(sequence->distance / sequence->width + 1);
    sequence->effective_width = WIDTH_PER_DEVIATION * deviation;
    sequence->effective_amplitude = ic_mean(room->amplitude, n);
    sequence->time = ic_mean(room->time, n) - options->dwell;
    sequence->error_rate = trials->has_success ? (double)misses / (double)sequence->trials : NAN;
    sequence->problem = problem_of(sequence, options);
    sequence->effective_id =
        sequence->problem ? NAN
                          : log2(sequence->effective_amplitude / sequence->effective_width + 1);
    sequence->bps = sequence->effective_id / sequence->time;
    return INFOCAP_OK;
}

static int by_first_trial(const void *a, const void *b) {
    const int64_t x = ((const ic_iso_sequence *)a)->first_trial;
    const int64_t y = ((const ic_iso_sequence *)b)->first_trial;
    return (x > y) - (x < y);
}

static infocap_status make_room(infocap_context *context, ic_arena *arena,
                                const ic_partition *blocks, samples *room) {
    int64_t most = 0;
    for (int64_t b = 0; b < blocks->count; b++)
        most = ic_max(most, ic_part_size(blocks, b));
    double *values = IC_TRY_RAW(context, arena, double, 5 * most);
    *room =
        (samples){values, values + most, values + 2 * most, values + 3 * most, values + 4 * most};
    return INFOCAP_OK;
}

static infocap_status check_dwell(infocap_context *context, const infocap_trials *trials,
                                  double dwell) {
    const ic_fit_options options = {.dwell = dwell};
    IC_FOR (context, i, dwell > 0 ? trials->count : 0, 1)
        if (trials->success[i] && ic_check_time(context, &options, trials->time[i]) != INFOCAP_OK) {
            ic_prefix_message(context, "%s: ", ic_trial_label(trials, i).text);
            return INFOCAP_ERROR_DATA;
        }
    return INFOCAP_OK;
}

infocap_status ic_iso_sequences(infocap_context *context, ic_arena *arena,
                                const infocap_trials *trials, const ic_iso_options *options,
                                ic_iso_sequence **sequences, int64_t *count) {
    IC_SCRATCH(context, scratch);
    ic_partition blocks;
    samples room;
    IC_TRY(check_dwell(context, trials, options->dwell));
    IC_TRY(ic_group_blocks(context, scratch, trials, &blocks));
    IC_TRY(make_room(context, scratch, &blocks, &room));
    double *gains = NULL;
    IC_TRY(ic_overshoots_before(context, scratch, trials, &gains));
    const char *no_sequences = NULL;
    int64_t capacity = 0;
    for (int64_t b = 0; b < blocks.count; b++) {
        IC_TRY(ic_progress(context, (double)b / (double)blocks.count));
        IC_SCRATCH(context, block_memory);
        ic_conditions conditions;
        bool varies = false;
        IC_TRY(ic_nominal_conditions(context, block_memory, trials, ic_part_members(&blocks, b),
                                     ic_part_size(&blocks, b), options->tolerance, &conditions,
                                     &varies));
        /* Trials that share a distance by chance are too few to show their spread. */
        if (varies && !no_sequences)
            no_sequences = IC_OR_RETURN(ic_sentence(
                context, arena,
                "the distance varies from trial to trial, so the trials form no sequences; log the "
                "planned distance, or bin distances with a larger {tolerance}"));
        IC_TRY(IC_RESERVE(context, arena, *sequences, capacity, *count + conditions.parts.count));
        for (int64_t c = 0; c < conditions.parts.count; c++) {
            const int64_t *members = ic_part_members(&conditions.parts, c);
            ic_iso_sequence *sequence = &(*sequences)[(*count)++];
            *sequence = (ic_iso_sequence){.first_trial = members[0],
                                          .trials = ic_part_size(&conditions.parts, c),
                                          .distance = conditions.distance[c],
                                          .width = conditions.width[c],
                                          .problem = varies ? no_sequences : NULL};
            IC_TRY(measure(context, trials, gains, members, options, &room, sequence));
        }
    }
    return ic_sort_items(context, *sequences, *count, sizeof **sequences, by_first_trial);
}
