/* Writes trials as a log, and their cursor paths as a second file. */
#include "core/characters.h"
#include "core/report.h"
#include "io/trials/own_log.h"
#include "platform/platform.h"
#include "pointing/grouping.h"
#include "pointing/serial_amplitude.h"

#include <infocap/trial_file.h>
#include <infocap/write.h>

#include <errno.h>

/* With a stride of 0, every row has the one value. */
static void put_numbers(infocap_report *table, const char *heading, const double *values,
                        int64_t stride) {
    if (values)
        ic_put_vector(table, heading, INFOCAP_REPORT_NUMBER, values, infocap_report_rows(table),
                      (size_t)stride * sizeof *values);
}

static void put_points(infocap_report *table, int role, const double *points, int32_t dimensions) {
    for (int32_t d = 0; points && d < dimensions; d++)
        put_numbers(table,
                    role == IC_ROLE_PATH ? (const char *[]){"x", "y", "z"}[d]
                                         : ic_own_heading(role + d),
                    points + d, dimensions);
}

static void put_constant(infocap_report *table, const char *heading, const char *text) {
    ic_put_vector(table, heading, INFOCAP_REPORT_TEXT, &text, infocap_report_rows(table), 0);
}

/* Tables are read as UTF-8, without the space around a cell. */
static infocap_status check_label(infocap_context *context, const char *column, const char *label) {
    const ic_span trimmed = ic_trim_cell(ic_span_of(label));
    int bytes = 1;
    uint32_t code = 0;
    for (const char *at = label; *at && bytes > 0; at += bytes)
        bytes = ic_read_character(at, &code);
    if (bytes > 0 && trimmed.start == label && *trimmed.end == '\0')
        return INFOCAP_OK;
    return IC_FAIL(context, INFOCAP_ERROR_DATA,
                   "\"%s\" in the grouping column \"%s\" would not read back: %s", label, column,
                   bytes ? "remove the space around it" : "it is not UTF-8");
}

static infocap_status put_group(infocap_context *context, infocap_report *table,
                                const ic_factor *group) {
    bool reads_as_text = ic_is_text_group(group->name);
    IC_TRY(check_label(context, group->name, group->name));
    IC_FOR (context, level, group->numbers ? 0 : group->levels, 1) {
        const char *label = group->labels[level];
        double number = 0;
        IC_TRY(check_label(context, group->name, label));
        reads_as_text |= !ic_is_missing(label) && !ic_parse_any_cell(label, &number);
    }
    const bool misleads = reads_as_text == (group->numbers != NULL) ||
                          ic_is_fixed_heading(group->name) ||
                          ic_own_name_length(group->name) < strlen(group->name);
    IC_SCRATCH(context, scratch);
    const char *heading = IC_OR_RETURN(ic_text(context, scratch, "%s%s", group->name,
                                               !misleads        ? ""
                                               : group->numbers ? IC_NUMBER_SUFFIX
                                                                : IC_TEXT_SUFFIX));
    return ic_put_factor(context, table, heading, group, NULL, infocap_report_rows(table));
}

static infocap_status put_log(infocap_context *context, infocap_report *report,
                              const infocap_trials *trials) {
    IC_SCRATCH(context, scratch);
    double *numbers = IC_TRY_RAW(context, scratch, double, trials->count);
    infocap_report *table = ic_put_table(report, "log", trials->count);
    IC_FOR (context, i, trials->count, 1)
        numbers[i] = (double)i + 1;
    put_numbers(table, ic_own_heading(IC_ROLE_TRIAL), numbers, 1);
    put_numbers(table, ic_own_heading(IC_ROLE_DISTANCE), trials->distance, 1);
    put_numbers(table, ic_own_heading(IC_ROLE_WIDTH), trials->width, 1);
    put_numbers(table, ic_own_heading(IC_ROLE_TIME), trials->time, 1);
    IC_FOR (context, i, trials->count, 1)
        numbers[i] = trials->success[i];
    put_numbers(table, ic_own_heading(IC_ROLE_SUCCESS), trials->has_success ? numbers : NULL, 1);
    put_points(table, IC_ROLE_START, trials->start, trials->dimensions);
    put_points(table, IC_ROLE_TARGET, trials->target, trials->dimensions);
    put_points(table, IC_ROLE_END, trials->end, trials->dimensions);
    put_numbers(table, ic_own_heading(IC_ROLE_OVERSHOOT), trials->overshoot, 1);
    put_numbers(table, ic_own_heading(IC_ROLE_COVERED), trials->covered, 1);
    double *gains = NULL;
    IC_TRY(ic_overshoots_before(context, scratch, trials, &gains));
    put_numbers(table, ic_own_heading(IC_ROLE_OVERSHOOT_BEFORE), gains, 1);
    put_numbers(table, ic_own_heading(IC_ROLE_DWELL), trials->has_dwell ? &trials->dwell : NULL, 0);
    put_constant(table, IC_AMPLITUDE_HEADING, ic_amplitude_name(trials->amplitude));
    put_constant(table, IC_SHAPE_HEADING, ic_target_shape_name(trials->target_shape));
    put_numbers(table, IC_OWN_LOG_MARK, &(double){IC_OWN_LOG_VERSION}, 0);
    for (int64_t g = 0; table && g < trials->group_count; g++)
        IC_TRY(put_group(context, table, &trials->groups[g]));
    return INFOCAP_OK;
}

static int64_t count_samples(const infocap_trials *trials) {
    return trials->path_first ? trials->path_first[trials->count] : 0;
}

static infocap_status put_samples(infocap_context *context, infocap_report *report,
                                  const infocap_trials *trials) {
    IC_SCRATCH(context, scratch);
    double *numbers = IC_TRY_RAW(context, scratch, double, 2 * count_samples(trials));
    int64_t trial = 0;
    IC_FOR (context, s, count_samples(trials), 1) {
        while (s == trials->path_first[trial + 1])
            trial++;
        numbers[2 * s] = (double)trial + 1;
        numbers[2 * s + 1] = (double)(s - trials->path_first[trial]);
    }
    infocap_report *table = ic_put_table(report, "paths", count_samples(trials));
    put_numbers(table, ic_own_heading(IC_ROLE_TRIAL), numbers, 2);
    put_numbers(table, ic_own_heading(IC_ROLE_SAMPLE), numbers + 1, 2);
    put_points(table, IC_ROLE_PATH, trials->path_points, trials->dimensions);
    return INFOCAP_OK;
}

typedef struct {
    const char *path;
    bool is_new;
    char target[IC_PATH_SIZE]; /* past any links; empty for a stream */
} output;

/* Makes the file at once if it is new, so that no other program can take its name meanwhile. */
static infocap_status reserve(infocap_context *context, output *file, bool replace) {
    const ic_output_kind kind = ic_examine_output(file->path, file->target);
    if (kind == IC_OUTPUT_FILE && !replace)
        return IC_FAIL(context, INFOCAP_ERROR_FILE,
                       "%s exists: choose another name, or use {replace!}", file->path);
    if (kind == IC_OUTPUT_FILE || kind == IC_OUTPUT_STREAM)
        return INFOCAP_OK;
    FILE *stream = kind == IC_OUTPUT_NEW ? ic_create_file(file->path, NULL) : NULL;
    file->is_new = stream != NULL;
    if (stream && fclose(stream) == 0 &&
        ic_examine_output(file->path, file->target) != IC_OUTPUT_REFUSED)
        return INFOCAP_OK;
    const infocap_status status = errno == ENOMEM ? INFOCAP_ERROR_MEMORY : INFOCAP_ERROR_FILE;
    return IC_FAIL(context, status, "cannot write %s: %s", file->path, ic_system_error().text);
}

static infocap_status write_tables(infocap_context *context, const infocap_report *tables,
                                   output *log, output *samples, bool replace) {
    IC_TRY(reserve(context, log, replace));
    if (samples->path) {
        IC_TRY(reserve(context, samples, replace));
        IC_REQUIRE(context, !*log->target || strcmp(log->target, samples->target) != 0,
                   "the log and its paths need a file each, but %s is %s", log->path,
                   samples->path);
        IC_TRY(infocap_report_write_csv(context, tables, "paths", samples->path));
    }
    return infocap_report_write_csv(context, tables, "log", log->path);
}

infocap_status infocap_trials_write_csv(infocap_context *context, const infocap_trials *trials,
                                        const char *path, const char *paths, int32_t replace) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, trials);
    IC_REQUIRE_POINTER(context, path);
    IC_REQUIRE(
        context, paths || count_samples(trials) == 0,
        "the trials have cursor paths, which need a file of their own: name it with {paths}");
    IC_REQUIRE(context, !paths || count_samples(trials) > 0,
               "the trials have no cursor paths to write to %s", paths);
    IC_OWNED infocap_report *report = ic_report_start(context), *tables = NULL;
    IC_TRY(put_log(context, report, trials));
    if (paths)
        IC_TRY(put_samples(context, report, trials));
    IC_TRY(ic_report_finish(IC_TAKE(report), &tables));
    output files[] = {{.path = path}, {.path = paths}};
    const infocap_status status = write_tables(context, tables, &files[0], &files[1], replace != 0);
    for (int f = 0; status != INFOCAP_OK && f < 2; f++)
        if (files[f].is_new)
            ic_remove_file(files[f].path);
    return status;
}
