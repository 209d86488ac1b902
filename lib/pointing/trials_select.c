/* Makes a log of some of another's trials. */
#include "pointing/trials_select.h"

#include "pointing/serial_amplitude.h"

typedef struct {
    infocap_context *context;
    const int64_t *listed;
    infocap_trials *to;
} selection;

/* Sets an array of the new trials from rows of `size` bytes, unless `from` is NULL. */
static infocap_status pick(const selection *job, const void *from, size_t size, void *array) {
    if (!from)
        return INFOCAP_OK;
    char *to = NULL;
    memcpy(&to, array, sizeof to);
    to = IC_OR_RETURN(to ? to
                         : ic_allocate(job->context, &job->to->memory, job->to->count, size, 0));
    IC_FOR (job->context, i, job->to->count, 1)
        memcpy(to + (size_t)i * size, (const char *)from + (size_t)job->listed[i] * size, size);
    memcpy(array, &to, sizeof to);
    return INFOCAP_OK;
}

#define PICK(job, from, field, each)                                                               \
    pick(job, (from)->field, (size_t)(each) * sizeof *(from)->field, (void *)&(job)->to->field)

/* Numbers the levels that are left anew, in order of first appearance. */
static infocap_status pick_factor(const selection *job, const ic_factor *from, ic_factor *to) {
    infocap_context *context = job->context;
    ic_arena *memory = &job->to->memory;
    IC_SCRATCH(context, scratch);
    int32_t *renumbered = IC_TRY_ARRAY(context, scratch, int32_t, from->levels);
    const char **labels = IC_TRY_ARRAY(context, scratch, const char *, from->levels);
    *to = (ic_factor){.name = IC_OR_RETURN(ic_copy_text(context, memory, from->name)),
                      .level = IC_TRY_RAW(context, memory, int32_t, job->to->count)};
    if (from->numbers)
        to->numbers = IC_TRY_ARRAY(context, memory, double, from->levels);
    IC_FOR (context, i, job->to->count, 1) {
        const int32_t level = from->level[job->listed[i]];
        if (renumbered[level] == 0) {
            labels[to->levels] = from->labels[level];
            if (from->numbers)
                to->numbers[to->levels] = from->numbers[level];
            renumbered[level] = (int32_t)++to->levels;
        }
        to->level[i] = renumbered[level] - 1;
    }
    to->labels = IC_OR_RETURN(ic_copy_texts(context, memory, labels, to->levels));
    return INFOCAP_OK;
}

static infocap_status pick_paths(const selection *job, const infocap_trials *from) {
    infocap_trials *to = job->to;
    const int64_t each = from->dimensions;
    to->path_first = IC_TRY_ARRAY(job->context, &to->memory, int64_t, to->count + 1);
    to->path_points =
        IC_TRY_RAW(job->context, &to->memory, double, (from->path_first[from->count] * each));
    IC_FOR (job->context, i, to->count, 1) {
        const int64_t *first = &from->path_first[job->listed[i]];
        to->path_first[i + 1] = to->path_first[i] + first[1] - first[0];
        IC_TRY(ic_copy_values(job->context, to->path_points + to->path_first[i] * each,
                              from->path_points + first[0] * each, (first[1] - first[0]) * each));
    }
    return INFOCAP_OK;
}

infocap_status ic_trials_select(infocap_context *context, const infocap_trials *from,
                                const int64_t *listed, int64_t count, infocap_trials **out) {
    IC_OWNED infocap_trials *to = NULL;
    IC_TRY(ic_trials_new(context, count, &to));
    const selection job = {context, listed, to};
    to->has_success = from->has_success;
    to->dimensions = from->dimensions;
    to->amplitude = from->amplitude;
    to->target_shape = from->target_shape;
    to->dwell = from->dwell;
    to->has_dwell = from->has_dwell;
    IC_TRY(PICK(&job, from, distance, 1));
    IC_TRY(PICK(&job, from, width, 1));
    IC_TRY(PICK(&job, from, time, 1));
    IC_TRY(PICK(&job, from, success, 1));
    IC_TRY(PICK(&job, from, start, from->dimensions));
    IC_TRY(PICK(&job, from, target, from->dimensions));
    IC_TRY(PICK(&job, from, end, from->dimensions));
    IC_TRY(PICK(&job, from, overshoot, 1));
    IC_TRY(PICK(&job, from, covered, 1));
    IC_TRY(PICK(&job, from, lines, 1));
    IC_SCRATCH(context, scratch);
    double *gains = NULL;
    IC_TRY(ic_overshoots_before(context, scratch, from, &gains));
    IC_TRY(pick(&job, gains, sizeof *gains, (void *)&to->overshoot_before));
    for (; to->group_count < from->group_count; to->group_count++)
        IC_TRY(pick_factor(&job, &from->groups[to->group_count], &to->groups[to->group_count]));
    if (from->lines)
        IC_TRY(pick_factor(&job, &from->sources, &to->sources));
    if (from->path_first)
        IC_TRY(pick_paths(&job, from));
    IC_TRY(ic_outliers_append(context, &to->memory, &to->outliers, &from->outliers));
    IC_TRY(ic_notices_append(context, &to->memory, &to->notices, &from->notices));
    *out = IC_TAKE(to);
    return INFOCAP_OK;
}
