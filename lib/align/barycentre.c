#include "align/barycentre.h"

#include "align/match_frames.h"
#include "core/parallel.h"

typedef struct {
    const infocap_aligner *aligner;
    const ic_take *takes;
    int64_t count;
    infocap_sequence *average;
    ic_path *paths; /* per take, with room for the longest possible */
    atomic_bool moved;
} averaging;

static int64_t length_of(const ic_take *take) {
    return take->sequence->frames - take->sequence->lead_in;
}

static const double *frame_of(const ic_take *take, int64_t frame) {
    return take->sequence->values + (take->sequence->lead_in + frame) * take->sequence->channels;
}

static const ic_take *of_median_length(const ic_take *takes, int64_t count) {
    for (const ic_take *take = takes;; take++) {
        int64_t shorter = 0;
        int64_t longer = 0;
        for (int64_t i = 0; i < count; i++) {
            shorter += length_of(&takes[i]) < length_of(take);
            longer += length_of(&takes[i]) > length_of(take);
        }
        if (shorter <= count / 2 && longer <= count / 2)
            return take;
    }
}

static infocap_status align_take(infocap_context *context, int64_t index, void *shared) {
    averaging *job = shared;
    IC_SCRATCH(context, scratch);
    const ic_pair_rules rules = {.standardize = job->aligner->standardize, .least_frames = 1};
    ic_pair pair;
    ic_matching matching;
    IC_TRY(ic_pair_new(context, scratch, (ic_take){job->average, "average"}, job->takes[index],
                       &rules, &pair));
    IC_TRY(ic_match_frames(context, scratch, job->aligner, &pair, false, &matching));
    const ic_path found = matching.dtw.path;
    if (!ic_path_equal(found, job->paths[index]))
        atomic_store(&job->moved, true);
    memcpy(job->paths[index].steps, found.steps, (size_t)found.count * sizeof *found.steps);
    job->paths[index].count = found.count;
    return INFOCAP_OK;
}

/* Adds a take's frames to running means, which cannot overflow. Standardised takes may differ in
 * offset and size, so each has one vote per frame: else the mean would jump to a take that lingers.
 */
static void add_take(const averaging *job, int64_t index, double *votes) {
    const int64_t channels = job->average->channels;
    const ic_path path = job->paths[index];
    for (int64_t first = 0, end = 0; first < path.count; first = end) {
        const int64_t at = path.steps[first].x;
        while (end < path.count && path.steps[end].x == at)
            end++;
        const double vote = job->aligner->standardize ? 1 / (double)(end - first) : 1;
        double *mean = job->average->values + at * channels;
        for (int64_t s = first; s < end; s++) {
            const double *frame = frame_of(&job->takes[index], path.steps[s].y);
            votes[at] += vote;
            const double share = vote / votes[at];
            for (int64_t c = 0; c < channels; c++)
                mean[c] = mean[c] * (1 - share) + frame[c] * share;
        }
    }
}

static infocap_status refine(infocap_context *context, averaging *job, int32_t rounds) {
    IC_SCRATCH(context, scratch);
    infocap_sequence *average = job->average;
    double *votes = IC_TRY_ARRAY(context, scratch, double, average->frames);
    job->paths = IC_TRY_ARRAY(context, scratch, ic_path, job->count);
    for (int64_t i = 0; i < job->count; i++) {
        job->paths[i].steps =
            IC_TRY_RAW(context, scratch, ic_step, average->frames + length_of(&job->takes[i]));
    }
    int32_t round = 0;
    for (; round < rounds && atomic_exchange(&job->moved, false); round++) {
        IC_STAGE(context, (double)round / rounds, (double)(round + 1) / rounds);
        IC_TRY(ic_parallel_for(context, job->count, align_take, job));
        memset(votes, 0, (size_t)average->frames * sizeof *votes);
        for (int64_t i = 0; i < job->count; i++)
            add_take(job, i, votes);
    }
    return ic_notice(context, &average->memory, &average->notices,
                     "the barycentre of %" PRId64 " takes, which %s after %d rounds", job->count,
                     atomic_load(&job->moved) ? "was still changing" : "settled", round);
}

infocap_status ic_barycentre_refine(infocap_context *context, const infocap_aligner *aligner,
                                    const ic_take *takes, int64_t count, int32_t rounds,
                                    infocap_sequence *average) {
    averaging job = {aligner, takes, count, average, NULL, true};
    return refine(context, &job, rounds);
}

infocap_status ic_barycentre_start(infocap_context *context, const ic_take *takes, int64_t count,
                                   const ic_take **model, infocap_sequence **out) {
    const ic_take *start = *model = of_median_length(takes, count);
    const int64_t frames = length_of(start);
    const int64_t channels = start->sequence->channels;
    IC_TRY(ic_sequence_derive(context, start->sequence, frames, NULL, channels, out));
    infocap_sequence *average = *out;
    memcpy(average->values, frame_of(start, 0), (size_t)(frames * channels) * sizeof(double));
    average->source = average->format = NULL;
    average->notices.count = 0;
    return ic_take_notices(context, &average->memory, &average->notices, takes, count);
}
