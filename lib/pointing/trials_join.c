/* Joins logs of trials, such as one file per person. */
#include "pointing/bearing.h"
#include "pointing/copied_logs.h"
#include "pointing/grouping.h"

typedef struct {
    const infocap_trials *const *parts;
    int64_t part_count;
    infocap_trials *whole;
    const char **labels; /* room for one per trial */
    double *numbers;     /* likewise */
} join;

/* Runs over the parts, with `at` the position of each one's first trial in the whole. */
#define EACH_PART(job, p, at)                                                                      \
    for (int64_t p = 0, (at) = 0; (p) < (job)->part_count; (at) += (job)->parts[(p)++]->count)

/* Copies rows into wider ones, which are padded with zeros. Absent rows become NaN. */
static infocap_status widen(infocap_context *context, double *to, int64_t columns,
                            const double *from, int64_t from_columns, int64_t rows) {
    IC_FOR (context, i, rows, 1)
        for (int64_t c = 0; c < columns; c++)
            to[i * columns + c] = !from ? NAN : c < from_columns ? from[i * from_columns + c] : 0;
    return INFOCAP_OK;
}

static const double *field_at(const infocap_trials *trials, size_t offset) {
    return *(double *const *)((const char *)trials + offset);
}

/* Joins one optional array of the parts, given by its offset in the handle. */
static infocap_status join_field(infocap_context *context, const join *job, size_t offset,
                                 bool points, double **out) {
    bool present = false;
    for (int64_t p = 0; p < job->part_count; p++)
        present |= field_at(job->parts[p], offset) != NULL;
    if (!present)
        return INFOCAP_OK;
    const int64_t columns = points ? job->whole->dimensions : 1;
    *out = IC_TRY_RAW(context, &job->whole->memory, double, (job->whole->count * columns));
    EACH_PART(job, p, at) {
        const infocap_trials *part = job->parts[p];
        IC_TRY(widen(context, *out + at * columns, columns, field_at(part, offset),
                     points ? part->dimensions : 1, part->count));
    }
    return INFOCAP_OK;
}

#define JOIN_FIELD(context, job, field, points)                                                    \
    join_field(context, job, offsetof(infocap_trials, field), points, &(job)->whole->field)

static infocap_status join_values(infocap_context *context, const join *job) {
    infocap_trials *whole = job->whole;
    EACH_PART(job, p, at) {
        const infocap_trials *part = job->parts[p];
        IC_TRY(ic_copy_values(context, whole->distance + at, part->distance, part->count));
        IC_TRY(ic_copy_values(context, whole->width + at, part->width, part->count));
        IC_TRY(ic_copy_values(context, whole->time + at, part->time, part->count));
        IC_TRY(ic_copy_bytes(context, whole->success + at, part->success,
                             (size_t)part->count * sizeof(bool)));
        whole->has_success |= part->has_success;
        whole->dimensions = (int32_t)ic_max(whole->dimensions, part->dimensions);
        IC_TRY(ic_outliers_append(context, &whole->memory, &whole->outliers, &part->outliers));
        IC_TRY(ic_notices_append(context, &whole->memory, &whole->notices, &part->notices));
    }
    for (int64_t p = 0; p < job->part_count; p++)
        if (whole->has_success && !job->parts[p]->has_success)
            return IC_FAIL(context, INFOCAP_ERROR_DATA,
                           "log %" PRId64 " records no outcomes, unlike another, so its trials "
                           "would pass for hits in the error rate; analyse them apart, or give it "
                           "outcomes",
                           p + 1);
    IC_TRY(JOIN_FIELD(context, job, start, true));
    IC_TRY(JOIN_FIELD(context, job, target, true));
    IC_TRY(JOIN_FIELD(context, job, end, true));
    IC_TRY(JOIN_FIELD(context, job, overshoot, false));
    IC_TRY(JOIN_FIELD(context, job, overshoot_before, false));
    return JOIN_FIELD(context, job, covered, false);
}

static const char *source_of(const infocap_trials *part, int64_t trial) {
    return part->lines ? ic_factor_label(&part->sources, trial) : "";
}

static infocap_status join_amplitude(infocap_context *context, const join *job) {
    int64_t first = -1;
    for (int64_t p = 0; p < job->part_count; p++) {
        const infocap_trials *part = job->parts[p];
        if (!part->end && !part->overshoot)
            continue;
        if (first >= 0 && part->amplitude != job->whole->amplitude)
            return IC_FAIL(context, INFOCAP_ERROR_DATA,
                           "log %" PRId64 " has the %s amplitude convention and log %" PRId64
                           " the %s one; analyse them apart, or set one amplitude for all",
                           first + 1, ic_amplitude_name(job->whole->amplitude), p + 1,
                           ic_amplitude_name(part->amplitude));
        first = p;
        job->whole->amplitude = part->amplitude;
    }
    return INFOCAP_OK;
}

static infocap_status join_paths(infocap_context *context, const join *job) {
    infocap_trials *whole = job->whole;
    int64_t samples = 0;
    for (int64_t p = 0; p < job->part_count; p++) {
        const infocap_trials *part = job->parts[p];
        if (samples == 0)
            whole->target_shape = part->target_shape;
        if (!part->path_first)
            continue;
        if (part->target_shape != whole->target_shape)
            return IC_FAIL(context, INFOCAP_ERROR_DATA,
                           "log %" PRId64 " has paths to %s targets, unlike those before it; "
                           "analyse them apart",
                           p + 1, ic_target_shape_name(part->target_shape));
        samples += part->path_first[part->count];
    }
    if (samples == 0)
        return INFOCAP_OK;
    whole->path_first = IC_TRY_ARRAY(context, &whole->memory, int64_t, whole->count + 1);
    whole->path_points = IC_TRY_RAW(context, &whole->memory, double, (samples * whole->dimensions));
    EACH_PART(job, p, at) {
        const infocap_trials *part = job->parts[p];
        const int64_t before = whole->path_first[at];
        IC_FOR (context, i, part->count, 1)
            whole->path_first[at + i + 1] =
                before + (part->path_first ? part->path_first[i + 1] : 0);
        IC_TRY(widen(context, whole->path_points + before * whole->dimensions, whole->dimensions,
                     part->path_points, part->dimensions,
                     whole->path_first[at + part->count] - before));
    }
    return INFOCAP_OK;
}

/* The label of a column that has the same throughout a part, or "". */
static const char *constant_of(const infocap_trials *part, const char *name) {
    for (int64_t c = 0; c < part->constant_count; c++)
        if (strcmp(part->constant_names[c], name) == 0)
            return part->constant_labels[c];
    return "";
}

static infocap_status join_group(infocap_context *context, const join *job, const char *name) {
    bool numeric = true;
    EACH_PART(job, p, at) {
        const ic_factor *factor = ic_trials_group(job->parts[p], name);
        const char *constant = constant_of(job->parts[p], name);
        numeric &= factor ? factor->numbers != NULL : !*constant;
        IC_FOR (context, i, job->parts[p]->count, 1) {
            job->labels[at + i] = factor ? ic_factor_label(factor, i) : constant;
            job->numbers[at + i] = factor ? ic_factor_number(factor, i) : NAN;
        }
    }
    infocap_trials *whole = job->whole;
    if (numeric)
        return infocap_trials_set_group_numbers(context, whole, name, job->numbers, whole->count);
    return infocap_trials_set_group(context, whole, name, job->labels, whole->count);
}

/* A column such as "hand" may have one label in each file, and another in the next. */
static infocap_status join_constant(infocap_context *context, const join *job, int64_t column) {
    const char *name = job->parts[0]->constant_names[column];
    infocap_trials *whole = job->whole;
    bool varies = false;
    for (int64_t p = 0; p < job->part_count; p++) {
        const char *label = constant_of(job->parts[p], name);
        if (!*label)
            return INFOCAP_OK;
        varies |= strcmp(label, constant_of(job->parts[0], name)) != 0;
    }
    if (!varies || ic_trials_group(whole, name) || whole->group_count + 1 >= IC_MAX_GROUP_COLUMNS)
        return INFOCAP_OK;
    IC_TRY(join_group(context, job, name));
    const ic_factor *added = &whole->groups[whole->group_count - 1];
    for (const ic_factor *g = whole->groups; g < added; g++)
        if (ic_divides_sets(g->name) && ic_is_alias(added, g, whole->count)) {
            whole->group_count--;
            return INFOCAP_OK;
        }
    if (job->parts[0]->constant_doubts[column]) {
        ic_bearing bearing;
        whole->group_count--;
        IC_TRY(ic_find_bearing(context, whole, added, &bearing));
        if (!bearing.matters_much || !ic_trials_group(whole, "person"))
            return INFOCAP_OK;
        whole->group_count++;
    }
    return ic_notice(context, &whole->memory, &whole->notices,
                     "the column %s differs between the files, which are kept apart by it; to "
                     "pool them, name it with {pool}",
                     name);
}

static infocap_status add_file_group(infocap_context *context, const join *job) {
    IC_SCRATCH(context, scratch);
    EACH_PART(job, p, at) {
        const infocap_trials *part = job->parts[p];
        const ic_factor *files = ic_trials_group(part, "file");
        const char *number = IC_OR_RETURN(ic_text(context, scratch, "%" PRId64, p + 1));
        IC_FOR (context, i, part->count, 1) {
            const char *label = files ? ic_factor_label(files, i) : source_of(part, i);
            job->labels[at + i] = *label ? label : number;
        }
    }
    return infocap_trials_set_group(context, job->whole, "file", job->labels, job->whole->count);
}

static infocap_status join_groups(infocap_context *context, const join *job) {
    bool all_name_people = true;
    for (int64_t p = 0; p < job->part_count; p++) {
        const infocap_trials *part = job->parts[p];
        all_name_people &= ic_trials_group(part, "person") != NULL;
        for (int64_t g = 0; g < part->group_count; g++)
            if (!ic_trials_group(job->whole, part->groups[g].name))
                IC_TRY(join_group(context, job, part->groups[g].name));
    }
    for (int64_t c = 0; c < job->parts[0]->constant_count; c++)
        IC_TRY(join_constant(context, job, c));
    return all_name_people || job->part_count == 1 ? INFOCAP_OK : add_file_group(context, job);
}

static infocap_status join_origins(infocap_context *context, const join *job) {
    IC_SCRATCH(context, scratch);
    int64_t *lines = IC_TRY_ARRAY(context, scratch, int64_t, job->whole->count);
    bool known = false;
    EACH_PART(job, p, at) {
        const infocap_trials *part = job->parts[p];
        known |= part->lines != NULL;
        IC_FOR (context, i, part->count, 1) {
            job->labels[at + i] = source_of(part, i);
            lines[at + i] = part->lines ? part->lines[i] : 0;
        }
    }
    if (!known)
        return INFOCAP_OK;
    return infocap_trials_set_origin(context, job->whole, job->labels, lines, job->whole->count);
}

static infocap_status join_dwells(infocap_context *context, const join *job) {
    const infocap_trials *first = job->parts[0];
    for (int64_t p = 1; p < job->part_count; p++)
        if (job->parts[p]->has_dwell != first->has_dwell || job->parts[p]->dwell != first->dwell)
            return IC_FAIL(context, INFOCAP_ERROR_DATA,
                           "the times of log 1 include a dwell of %g s, and those of log %" PRId64
                           " one of %g s; analyse them apart",
                           first->dwell, p + 1, job->parts[p]->dwell);
    job->whole->has_dwell = first->has_dwell;
    job->whole->dwell = first->dwell;
    return INFOCAP_OK;
}

infocap_status infocap_trials_join(infocap_context *context, const infocap_trials *const *parts,
                                   int64_t part_count, infocap_trials **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_ARRAY(context, parts, part_count);
    if (part_count == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "there are no trials");
    int64_t count = 0;
    for (int64_t p = 0; p < part_count; p++) {
        IC_REQUIRE(context, parts[p], "log %" PRId64 " is NULL", p + 1);
        count += parts[p]->count;
    }
    IC_OWNED infocap_trials *whole = NULL;
    IC_TRY(ic_trials_new(context, count, &whole));
    IC_SCRATCH(context, scratch);
    const join job = {parts, part_count, whole, IC_TRY_ARRAY(context, scratch, const char *, count),
                      IC_TRY_ARRAY(context, scratch, double, count)};
    IC_TRY(ic_refuse_copied_logs(context, parts, part_count));
    IC_TRY(join_dwells(context, &job));
    IC_TRY(join_amplitude(context, &job));
    IC_TRY(join_values(context, &job));
    IC_TRY(join_paths(context, &job));
    IC_TRY(join_groups(context, &job));
    IC_TRY(join_origins(context, &job));
    *out = IC_TAKE(whole);
    return INFOCAP_OK;
}
