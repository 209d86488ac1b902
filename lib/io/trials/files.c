/* Reads the logs of a study as one, with the labels that their paths carry. */
#include "io/text/find_files.h"
#include "io/trials/log.h"
#include "platform/platform.h"
#include "pointing/grouping.h"

#include <infocap/trial_file.h>

typedef struct {
    const char *path;
    ic_log_source source;
} listed_file;

typedef struct {
    infocap_context *context;
    ic_arena *arena;
    listed_file *files;
    int64_t count, capacity;
    infocap_trials **parts;
    int64_t part_count, logs_read;
    ic_notices notices;
} study;

static void free_parts(const study *job) {
    for (int64_t p = 0; p < job->part_count; p++)
        infocap_trials_free(job->parts[p]);
}

static infocap_status add_file(study *job, const char *path, ic_log_source source) {
    IC_TRY(IC_RESERVE(job->context, job->arena, job->files, job->capacity, job->count + 1));
    job->files[job->count++] = (listed_file){path, source};
    return INFOCAP_OK;
}

static infocap_status add_files(study *job, const char *text) {
    ic_file_identity identity;
    if (!ic_is_path_pattern(text) || ic_identify_file(text, &identity))
        return add_file(job, text, (ic_log_source){0});
    ic_path_pattern *pattern = IC_TRY_ARRAY(job->context, job->arena, ic_path_pattern, 1);
    IC_TRY(ic_path_pattern_new(job->context, job->arena, text, pattern));
    ic_paths found;
    IC_TRY(ic_find_files(job->context, job->arena, text, &job->notices, &found));
    for (int64_t f = 0; f < found.count; f++) {
        const char **labels =
            IC_TRY_ARRAY(job->context, job->arena, const char *, pattern->name_count);
        IC_TRY(ic_path_pattern_labels(job->context, job->arena, pattern, found.items[f], labels));
        IC_TRY(add_file(job, found.items[f],
                        (ic_log_source){pattern->names, labels, pattern->name_count, NULL}));
    }
    return INFOCAP_OK;
}

/* The grouping column that a label of this name becomes. Repetitions do not divide sets. */
static const char *column_for(ic_log *log, const char *name) {
    const int role = ic_role_named(name);
    if (role >= IC_ROLE_PERSON)
        return ic_role_name(role);
    const bool repeats = role == IC_ROLE_TRIAL || ic_names_repeats(name);
    return ic_text(log->context, log->arena, "%s%s", repeats ? IC_SEQUENCE_PREFIX : "", name);
}

static infocap_status set_label(ic_log *log, const char *name, const char *label,
                                infocap_trials *trials) {
    const ic_factor *own = ic_trials_group(trials, name);
    if (own && own->levels > 1)
        return IC_FAIL(log->context, INFOCAP_ERROR_DATA,
                       "%s: its path gives one %s, but its rows have %" PRId64
                       "; give the label another name, or put * in its place",
                       log->file.path, name, own->levels);
    if (own && strcmp(own->labels[0], label) != 0)
        IC_TRY(IC_LOG_NOTICE(log, "the %s is %s, as in the path, and not %s", name, label,
                             own->labels[0]));
    IC_TRY(ic_check_utf8(log->context, &log->file, 1, label));
    IC_SCRATCH(log->context, scratch);
    const char **labels = IC_TRY_RAW(log->context, scratch, const char *, log->count);
    double *gains = IC_TRY_RAW(log->context, scratch, double, log->count);
    double gain = NAN;
    const bool is_gain = strcmp(name, "gain") == 0 && ic_parse_any_cell(label, &gain);
    IC_FOR (log->context, i, log->count, 1) {
        labels[i] = label;
        gains[i] = gain;
    }
    return is_gain ? infocap_trials_set_group_numbers(log->context, trials, name, gains, log->count)
                   : infocap_trials_set_group(log->context, trials, name, labels, log->count);
}

infocap_status ic_log_set_path_labels(ic_log *log, infocap_trials *trials) {
    for (int64_t l = 0; l < log->source.label_count; l++) {
        const char *name = IC_OR_RETURN(column_for(log, log->source.names[l]));
        IC_TRY(set_label(log, name, log->source.labels[l], trials));
    }
    return INFOCAP_OK;
}

static infocap_status read_part(study *job, const infocap_reader *reader, const listed_file *listed,
                                const char *paths) {
    IC_SCRATCH(job->context, scratch);
    ic_file file;
    ic_log log;
    IC_TRY(ic_load_text(job->context, scratch, reader, listed->path, &file));
    IC_TRY(ic_log_read(job->context, scratch, reader, &file, listed->source, &log));
    job->logs_read++;
    if (log.count == 0 && job->count > 1 && log.practice.count + log.unselected.count > 0)
        return ic_notices_append(job->context, job->arena, &job->notices, &log.notices);
    IC_TRY(ic_log_finish(&log, paths, &job->parts[job->part_count]));
    job->part_count++;
    return INFOCAP_OK;
}

static infocap_status read_parts(study *job, const infocap_reader *reader, const char *const *paths,
                                 int64_t path_count) {
    const char **names = IC_TRY_ARRAY(job->context, job->arena, const char *, job->count);
    job->parts = IC_TRY_ARRAY(job->context, job->arena, infocap_trials *, job->count);
    for (int64_t f = 0; f < job->count; f++)
        names[f] = job->files[f].path;
    IC_OWNED infocap_report *chosen = NULL;
    IC_TRY(infocap_trials_choose_logs(job->context, names, job->count, &chosen));
    const infocap_report *logs = infocap_report_find(chosen, "logs");
    IC_REQUIRE(job->context, path_count == 0 || path_count == infocap_report_rows(logs),
               "{paths} must name one file for each log, in the same order");
    const listed_file *listed = job->files;
    for (int64_t l = 0; l < infocap_report_rows(logs); l++) {
        while (strcmp(listed->path, infocap_report_text(logs, l)) != 0)
            listed++;
        const char *second =
            path_count ? paths[l] : infocap_report_text(infocap_report_find(chosen, "paths"), l);
        IC_TRY(read_part(job, reader, listed, second && *second ? second : NULL));
    }
    return INFOCAP_OK;
}

/* Whether a notice is `sentence` about some file. */
static bool ends_in(const char *notice, const char *sentence) {
    const size_t length = strlen(notice), tail = strlen(sentence);
    return length > tail && strcmp(notice + length - tail, sentence) == 0;
}

/* Says once what holds for every file, as a study's notices would otherwise bury its results. */
static infocap_status fold_notices(const study *job, infocap_trials *trials) {
    ic_notices *notices = &trials->notices;
    const char *path = trials->sources.labels[0];
    const size_t length = strlen(path);
    for (int64_t n = 0; n < notices->count && strncmp(notices->items[n], path, length) == 0; n++) {
        const char *sentence = notices->items[n] + length;
        int64_t files = 0, left = n + 1;
        IC_FOR (job->context, i, *sentence == ':' ? notices->count : 0, 1)
            files += ends_in(notices->items[i], sentence);
        if (files != job->logs_read)
            continue;
        for (int64_t i = left; i < notices->count; i++)
            if (!ends_in(notices->items[i], sentence))
                notices->items[left++] = notices->items[i];
        notices->count = left;
        notices->items[n] = IC_OR_RETURN(ic_text(
            job->context, &trials->memory, "each of the %" PRId64 " files%s", files, sentence));
    }
    return INFOCAP_OK;
}

infocap_status infocap_trials_read_files(infocap_context *context, const infocap_reader *reader,
                                         const char *const *files, int64_t count,
                                         const char *const *paths, int64_t path_count,
                                         infocap_trials **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE(context, files && count > 0, "no file is given");
    IC_REQUIRE_ARRAY(context, paths, path_count);
    IC_SCRATCH(context, scratch);
    __attribute__((cleanup(free_parts))) study job = {.context = context, .arena = scratch};
    for (int64_t f = 0; f < count; f++) {
        IC_REQUIRE(context, files[f], "file %" PRId64 " has no name", f + 1);
        IC_TRY(add_files(&job, files[f]));
    }
    IC_TRY(read_parts(&job, ic_reader_or_default(reader), paths, path_count));
    const char *test = reader && reader->log_options ? reader->log_options->filter.text : NULL;
    if (job.part_count == 0 && test)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "none of the files has a trial with %s", test);
    if (job.part_count == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "none of the files has a trial left; %s",
                       job.notices.items[job.notices.count - 1]);
    IC_OWNED infocap_trials *trials = job.part_count == 1 ? job.parts[--job.part_count] : NULL;
    if (!trials)
        IC_TRY(infocap_trials_join(context, (const infocap_trials *const *)job.parts,
                                   job.part_count, &trials));
    IC_TRY(ic_notices_append(context, &trials->memory, &trials->notices, &job.notices));
    if (job.logs_read > 1)
        IC_TRY(fold_notices(&job, trials));
    *out = IC_TAKE(trials);
    return INFOCAP_OK;
}
