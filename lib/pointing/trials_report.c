/* The report of a log of trials, from which an equal log can be made. */
#include "core/report.h"
#include "pointing/grouping.h"
#include "pointing/serial_amplitude.h"

static void put_rows(infocap_report *report, const char *name, const double *values, int64_t rows,
                     int64_t columns) {
    if (values)
        ic_put_matrix(report, name, INFOCAP_REPORT_NUMBER, values, rows, columns);
    else
        ic_put_none(report, name);
}

#define PUT_OPTIONAL(report, name, values, count)                                                  \
    ((values) ? IC_PUT_ARRAY(report, name, values, count) : ic_put_none(report, name))

static infocap_status put_paths(infocap_context *context, infocap_report *report,
                                const infocap_trials *trials) {
    IC_SCRATCH(context, scratch);
    int64_t *lengths = NULL;
    if (trials->path_first) {
        lengths = IC_TRY_ARRAY(context, scratch, int64_t, trials->count);
        IC_FOR (context, i, trials->count, 1)
            lengths[i] = trials->path_first[i + 1] - trials->path_first[i];
    }
    put_rows(report, "path_points", trials->path_points,
             lengths ? trials->path_first[trials->count] : 0, trials->dimensions);
    PUT_OPTIONAL(report, "path_lengths", lengths, trials->count);
    return INFOCAP_OK;
}

infocap_status infocap_trials_report(infocap_context *context, const infocap_trials *trials,
                                     infocap_report **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, trials);
    const int64_t count = trials->count;
    const bool *success = trials->has_success ? trials->success : NULL;
    IC_SCRATCH(context, scratch);
    double *gains = NULL;
    IC_TRY(ic_overshoots_before(context, scratch, trials, &gains));
    IC_OWNED infocap_report *report = ic_report_start(context);
    ic_put_integer(report, "count", count);
    IC_PUT_ARRAY(report, "distance", trials->distance, count);
    IC_PUT_ARRAY(report, "width", trials->width, count);
    IC_PUT_ARRAY(report, "time", trials->time, count);
    PUT_OPTIONAL(report, "success", success, count);
    ic_put_integer(report, "dimensions", trials->dimensions);
    put_rows(report, "start", trials->start, count, trials->dimensions);
    put_rows(report, "target", trials->target, count, trials->dimensions);
    put_rows(report, "end", trials->end, count, trials->dimensions);
    PUT_OPTIONAL(report, "overshoot", trials->overshoot, count);
    PUT_OPTIONAL(report, "covered", trials->covered, count);
    ic_put_text(report, "amplitude", ic_amplitude_name(trials->amplitude));
    PUT_OPTIONAL(report, "overshoot_before", gains, count);
    ic_put_text(report, "target_shape", ic_target_shape_name(trials->target_shape));
    ic_put_number(report, "dwell", trials->has_dwell ? trials->dwell : NAN);
    infocap_report *groups = ic_put_table(report, "groups", count);
    for (const ic_factor *g = trials->groups; g < trials->groups + trials->group_count; g++)
        IC_TRY(ic_put_factor(context, groups, g->name, g, NULL, count));
    IC_TRY(put_paths(context, report, trials));
    if (trials->lines)
        IC_TRY(ic_put_factor(context, report, "sources", &trials->sources, NULL, count));
    else
        ic_put_none(report, "sources");
    PUT_OPTIONAL(report, "lines", trials->lines, count);
    ic_put_outliers(report, &trials->outliers);
    ic_put_notices(report, &trials->notices);
    return ic_report_finish(IC_TAKE(report), out);
}
