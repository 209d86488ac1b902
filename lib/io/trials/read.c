/* The public calls that read trial logs. */
#include "io/text/columns_as_text.h"
#include "io/trials/log.h"

#include <infocap/trial_file.h>

static infocap_status options_of(infocap_context *context, infocap_reader *reader,
                                 ic_log_options **out) {
    IC_REQUIRE(context, reader, "the reader is NULL");
    if (!reader->log_options)
        reader->log_options = IC_TRY_ARRAY(context, &reader->memory, ic_log_options, 1);
    *out = reader->log_options;
    return INFOCAP_OK;
}

static infocap_status set_heading(infocap_context *context, infocap_reader *reader, int64_t role,
                                  const char *heading) {
    const char *copy = IC_OR_RETURN(ic_copy_text(context, &reader->memory, heading));
    reader->log_options->headings[role] = copy;
    return INFOCAP_OK;
}

infocap_status infocap_reader_set_column(infocap_context *context, infocap_reader *reader,
                                         const char *role, const char *heading) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, role);
    IC_REQUIRE_POINTER(context, heading);
    ic_log_options *options = NULL;
    IC_TRY(options_of(context, reader, &options));
    char known[IC_MESSAGE_SIZE] = "";
    for (int r = 0; r < IC_ROLES; r++) {
        if (ic_span_is(ic_span_of(role), ic_role_name(r)))
            return set_heading(context, reader, r, heading);
        const size_t used = strlen(known);
        ic_format(known + used, sizeof known - used, "%s%s", r ? ", " : "", ic_role_name(r));
    }
    return IC_FAIL(context, INFOCAP_ERROR_ARGUMENT, "\"%s\" is no role of a column; those are %s",
                   role, known);
}

infocap_status infocap_reader_add_group(infocap_context *context, infocap_reader *reader,
                                        const char *heading) {
    IC_BEGIN(context);
    IC_REQUIRE(context, heading && *heading, "a grouping column needs a heading");
    ic_log_options *options = NULL;
    IC_TRY(options_of(context, reader, &options));
    if (options->extra_groups == IC_MAX_EXTRA_GROUPS)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                       "\"%s\" is past the limit of %d further grouping columns", heading,
                       IC_MAX_EXTRA_GROUPS);
    IC_TRY(set_heading(context, reader, IC_ROLES + options->extra_groups, heading));
    options->extra_groups++;
    return INFOCAP_OK;
}

infocap_status infocap_reader_add_pool(infocap_context *context, infocap_reader *reader,
                                       const char *heading) {
    IC_BEGIN(context);
    IC_REQUIRE(context, heading && *heading, "a column to pool over needs a heading");
    ic_log_options *options = NULL;
    IC_TRY(options_of(context, reader, &options));
    IC_TRY(IC_RESERVE(context, &reader->memory, options->pooled, options->pooled_capacity,
                      options->pooled_count + 1));
    const char *copy = IC_OR_RETURN(ic_copy_text(context, &reader->memory, heading));
    options->pooled[options->pooled_count++] = copy;
    return INFOCAP_OK;
}

infocap_status infocap_reader_add_width(infocap_context *context, infocap_reader *reader,
                                        const char *pattern, double width) {
    IC_BEGIN(context);
    IC_REQUIRE(context, width > 0 && isfinite(width), "the width must be positive, not %g", width);
    ic_log_options *options = NULL;
    IC_TRY(options_of(context, reader, &options));
    if (!pattern) {
        options->width = width;
        return INFOCAP_OK;
    }
    IC_TRY(IC_RESERVE(context, &reader->memory, options->widths, options->width_capacity,
                      options->width_count + 1));
    const char *copy = IC_OR_RETURN(ic_copy_text(context, &reader->memory, pattern));
    options->widths[options->width_count++] = (ic_width_rule){copy, width};
    return INFOCAP_OK;
}

infocap_status infocap_reader_set_skip_incomplete(infocap_context *context, infocap_reader *reader,
                                                  int32_t skip) {
    IC_BEGIN(context);
    ic_log_options *options = NULL;
    IC_TRY(options_of(context, reader, &options));
    options->skip_incomplete = skip != 0;
    return INFOCAP_OK;
}

infocap_status infocap_reader_set_where(infocap_context *context, infocap_reader *reader,
                                        const char *expression) {
    IC_BEGIN(context);
    IC_REQUIRE_POINTER(context, expression);
    ic_log_options *options = NULL;
    IC_TRY(options_of(context, reader, &options));
    ic_row_filter filter;
    IC_TRY(ic_row_filter_new(context, &reader->memory, expression, &filter));
    options->filter = filter;
    return INFOCAP_OK;
}

infocap_status infocap_reader_set_amplitude(infocap_context *context, infocap_reader *reader,
                                            infocap_amplitude amplitude) {
    IC_BEGIN(context);
    IC_REQUIRE(context, ic_amplitude_name(amplitude), "%d is no amplitude convention",
               (int)amplitude);
    ic_log_options *options = NULL;
    IC_TRY(options_of(context, reader, &options));
    options->amplitude = amplitude;
    options->has_amplitude = true;
    return INFOCAP_OK;
}

infocap_status infocap_reader_set_target_shape(infocap_context *context, infocap_reader *reader,
                                               infocap_target_shape shape) {
    IC_BEGIN(context);
    IC_REQUIRE(context, ic_target_shape_name(shape), "%d is no target shape", (int)shape);
    ic_log_options *options = NULL;
    IC_TRY(options_of(context, reader, &options));
    options->target_shape = shape;
    options->has_target_shape = true;
    return INFOCAP_OK;
}

static infocap_status require_rows(const ic_log *log) {
    if (log->count > 0)
        return INFOCAP_OK;
    if (log->unselected.count > 0)
        return IC_FAIL(log->context, INFOCAP_ERROR_DATA, "%s has no trial with %s", log->file.path,
                       log->options->filter.text);
    return IC_FAIL(log->context, INFOCAP_ERROR_DATA, "%s has no %s%s", log->file.path,
                   log->of_samples ? "samples" : "trials",
                   log->practice.count + log->incomplete.count ? " but practice or incomplete ones"
                                                               : "");
}

infocap_status ic_log_finish(ic_log *log, const char *paths, infocap_trials **out) {
    IC_OWNED infocap_trials *trials = NULL;
    IC_TRY(require_rows(log));
    IC_TRY(ic_log_build(log, &trials));
    IC_TRY(ic_log_carry_overshoots(log, trials));
    if (paths) {
        const infocap_reader *reader = log->table.reader;
        ic_file file;
        ic_log second;
        IC_TRY(ic_load_text(log->context, log->arena, reader, paths, &file));
        IC_TRY(ic_log_read(log->context, log->arena, reader, &file, (ic_log_source){.leader = log},
                           &second));
        IC_TRY(require_rows(&second));
        IC_TRY(ic_log_attach_paths(log, &second, trials));
    }
    if (trials->rows) { /* which are the lines of no file */
        trials->rows = NULL;
        trials->lines = NULL;
    }
    *out = IC_TAKE(trials);
    return INFOCAP_OK;
}

static infocap_status read_log(infocap_context *context, const infocap_reader *reader,
                               const ic_file *file, const char *paths, infocap_trials **out) {
    IC_SCRATCH(context, scratch);
    ic_log log;
    IC_TRY(ic_log_read(context, scratch, reader, file, (ic_log_source){0}, &log));
    return ic_log_finish(&log, paths, out);
}

infocap_status infocap_trials_read(infocap_context *context, const infocap_reader *reader,
                                   const char *path, const char *paths, infocap_trials **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, path);
    reader = ic_reader_or_default(reader);
    IC_SCRATCH(context, scratch);
    ic_file file;
    IC_TRY(ic_load_text(context, scratch, reader, path, &file));
    return read_log(context, reader, &file, paths, out);
}

infocap_status infocap_trials_from_columns(infocap_context *context, const infocap_reader *reader,
                                           const infocap_table *table, const char *paths,
                                           infocap_trials **out) {
    IC_BEGIN_OUT(context, out);
    reader = ic_reader_or_default(reader);
    IC_TRY(ic_check_columns(context, reader, table));
    IC_SCRATCH(context, scratch);
    ic_file file;
    IC_TRY(ic_columns_as_text(context, scratch, table, "", &file));
    return read_log(context, reader, &file, paths, out);
}
