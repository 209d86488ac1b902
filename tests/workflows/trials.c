/* Pointing trials, their files and analyses, and the decoder and task that make them. */
#include "workflows/workflows.h"

#include "stats/random.h"

enum {
    PATH_SAMPLES = 4
};

typedef struct {
    int set, distance, width, ms, x, y;
} trial;

/* From (0, 0) to a target on the x axis. Sets come in blocks, and conditions in turn. */
static trial trial_at(const inputs *in, int64_t index) {
    ic_random random = ic_random_new(1, (uint64_t)index);
    trial t = {.set = (int)(index * in->columns / in->rows),
               .distance = 128 << index % 3,
               .width = 16 << index / 3 % 2};
    t.ms =
        300 + (int)(150 * log2((double)t.distance / t.width + 1) + 20 * ic_random_normal(&random));
    t.x = t.distance + (int)(t.width / 5.0 * ic_random_normal(&random));
    t.y = (int)(t.width / 5.0 * ic_random_normal(&random));
    return t;
}

static void write_table(const inputs *in) {
    FILE *log = create_input(in, "log.csv");
    FILE *paths = create_input(in, "paths.csv");
    fputs(
        "person,mode,gain,trial,D,W,MT (ms),hit,start_x,start_y,to_x,to_y,end_x,end_y,pace,room\n",
        log);
    fputs("trial,x,y\n", paths);
    for (int i = 0; i < in->rows; i++) {
        const trial t = trial_at(in, i);
        fprintf(log, "p%d,hand,%d,%d,%d,%d,%d,%d,0,0,%d,0,%d,%d,%d,lab\n", t.set / 2, t.set + 1, i,
                t.distance, t.width, t.ms, i % 41 != 7, t.distance, t.x, t.y, t.set % 2);
        for (int s = 1; s <= PATH_SAMPLES; s++)
            fprintf(paths, "%d,%d,%d\n", i, t.x * s / PATH_SAMPLES, s % 2 ? -3 : t.y);
    }
    fclose(log);
    fclose(paths);
}

static void write_programs_logs(const inputs *in) {
    FILE *sd1 = create_input(in, "block.sd1");
    FILE *sd3 = create_input(in, "block.sd3");
    FILE *sequence = create_input(in, "sequence.csv");
    fputs("App,Participant,Trial,A,W,Ae,dx,MT(ms),Errors\n", sd1);
    fputs("TRACE DATA\nApp,Participant,Trial,A,W,from_x,from_y,to_x,to_y,{t_x_y}\n", sd3);
    fputs("Participant,Block\nP1,B1\n128,16\n2D,serial\n", sequence);
    for (int i = 0; i < in->rows; i++) {
        const trial t = trial_at(in, i);
        fprintf(sd1, "FittsTask,P1,%d,128,16,%d,%d,%d,0\n", i % 20, 128 + t.y, t.y, t.ms);
        const int ends[] = {t.ms, 128 + t.y, t.y};
        for (int part = 0; part < 3; part++)
            fprintf(sd3, "FittsTask,P1,%d,128,16,0,0,128,0,%c=,0,%d\n", i % 20, "txy"[part],
                    ends[part]);
        fprintf(sequence, "0,0,128,0,%d,%d,%d\n", 128 + t.y, t.y, t.ms);
    }
    fclose(sd1);
    fclose(sd3);
    fclose(sequence);
}

static void write_clicks(const inputs *in, const char *name, int delay) {
    FILE *log = create_input(in, name);
    fputs("W,target_x,click_x,timestamp_ms\n", log);
    int64_t stamp = 0;
    for (int i = 0; i < in->rows / 2; i++) {
        const trial t = trial_at(in, i);
        stamp += t.ms + delay;
        fprintf(log, "32,%d,%d,%" PRId64 "\n", i % 2 * 256, i % 2 * 256 + t.y, stamp);
    }
    fclose(log);
}

/* `values` holds all distances, then the widths, then the times. */
static void prepare(infocap_context *host, inputs *in) {
    write_table(in);
    write_programs_logs(in);
    write_clicks(in, "clicks_a.csv", 0);
    write_clicks(in, "clicks_b.csv", 50);
    double *values = input_array(host, in, 3 * in->rows, sizeof *values);
    in->names = input_array(host, in, in->rows, sizeof *in->names);
    for (int64_t i = 0; i < in->rows; i++) {
        const trial t = trial_at(in, i);
        values[i] = t.distance;
        values[in->rows + i] = t.width;
        values[2 * in->rows + i] = t.ms / 1e3;
        in->names[i] = t.set % 2 ? "left" : "right";
    }
    in->values = values;

    const file_path log = input_path(in, "log.csv");
    const file_path paths = input_path(in, "paths.csv");
    infocap_trials *trials = NULL;
    must(host, infocap_trials_read(host, NULL, log.text, paths.text, &trials));
    in->trials = kept(in, trials);
    infocap_fit_settings *settings = NULL;
    must(host, infocap_fit_settings_new(host, &settings));
    must(host, infocap_fit_settings_set_min_trials(host, settings, 3));
    must(host, infocap_fit_settings_set_bootstrap(host, settings, 300));
    in->fit_settings = kept(in, settings);
    for (int i = 0; i < 2; i++) {
        infocap_fit *fit = NULL;
        must(host, infocap_fit_new(host, values, values + in->rows, values + 2 * in->rows, NULL,
                                   in->rows / (i + 1), NULL, &fit));
        in->fits[i] = kept(in, fit);
    }
}

DEFINE_WORKFLOW(build) {
    const int64_t n = in->rows;
    const double *distance = in->values;
    const double *width = in->values + n;
    MAKE(infocap_trials, trials, infocap_trials_new, distance, width, width + n, NULL, n);
    CALL(infocap_trials_set_overshoots, trials, width + n, NULL, n);
    CALL(infocap_trials_set_amplitude, trials, INFOCAP_AMPLITUDE_SERIAL);
    CALL(infocap_trials_set_overshoots_before, trials, width + n, n);
    CALL(infocap_trials_set_points, trials, width, distance, distance, n, 1);
    CALL(infocap_trials_set_group, trials, "hand", in->names, n);
    CALL(infocap_trials_set_group_numbers, trials, "gain", width, n);
    CALL(infocap_trials_add_outliers, trials, "sd", 3, 9, 2, 1);
    CALL(infocap_trials_add_notice, trials, "a notice");
    MAKE(infocap_trials, other, infocap_trials_new, width, distance, width + n, NULL, n);
    CALL(infocap_trials_set_overshoots, other, width + n, NULL, n);
    CALL(infocap_trials_set_amplitude, other, INFOCAP_AMPLITUDE_SERIAL);
    MAKE(infocap_trials, joined, infocap_trials_join, (const infocap_trials *[]){trials, other}, 2);
    RETURN_REPORT(infocap_trials_report, joined);
}

DEFINE_WORKFLOW(join) {
    MAKE(infocap_trials, other, infocap_trials_read, NULL, input_path(in, "log.csv").text, NULL);
    CALL(infocap_trials_set_group, other, "person", in->names, in->rows);
    MAKE(infocap_trials, joined, infocap_trials_join, (const infocap_trials *[]){in->trials, other},
         2);
    RETURN_REPORT(infocap_trials_report, joined);
}

DEFINE_WORKFLOW(from_columns) {
    MAKE(infocap_table, table, infocap_table_read, NULL, input_path(in, "log.csv").text);
    CALL(infocap_table_add_numbers, table, "pressure", in->values + 2 * in->rows, in->rows);
    MAKE(infocap_trials, trials, infocap_trials_from_columns, NULL, table,
         input_path(in, "paths.csv").text);
    RETURN_REPORT(infocap_trials_report, trials);
}

DEFINE_WORKFLOW(read_log) {
    static const char *const names[][2] = {
        {"log.csv", "paths.csv"}, {"block.sd1", "block.sd3"}, {"block.sd3"}, {"sequence.csv"}};
    const file_path log = input_path(in, names[variant][0]);
    const file_path paths = input_path(in, names[variant][1] ? names[variant][1] : "");
    MAKE_DEFAULT(infocap_reader, reader);
    if (variant == 0) {
        CALL(infocap_reader_set_column, reader, "mode", "");
        CALL(infocap_reader_add_group, reader, "mode");
        CALL(infocap_reader_add_width, reader, "p1*", 20);
        CALL(infocap_reader_set_skip_incomplete, reader, 1);
    }
    MAKE(infocap_trials, trials, infocap_trials_read, reader, log.text,
         names[variant][1] ? paths.text : NULL);
    RETURN_REPORT(infocap_trials_report, trials);
}

DEFINE_WORKFLOW(read_implied) {
    const file_path pattern = input_path(in, "clicks_{person}.csv");
    MAKE_DEFAULT(infocap_reader, reader);
    CALL(infocap_reader_set_where, reader, "W in (16, 32) and not (distance < 1)");
    CALL(infocap_reader_set_amplitude, reader, INFOCAP_AMPLITUDE_DISCRETE);
    CALL(infocap_reader_set_target_shape, reader, INFOCAP_TARGET_ROUND);
    MAKE(infocap_trials, trials, infocap_trials_read_files, reader, (const char *[]){pattern.text},
         1, NULL, 0);
    RETURN_REPORT(infocap_trials_report, trials);
}

DEFINE_WORKFLOW(drop_outliers) {
    MAKE(infocap_trials, kept, infocap_trials_drop_outliers, in->trials,
         (const char *[]){"first", "spatial", "sd=1.5"}, 3);
    RETURN_REPORT(infocap_trials_report, kept);
}

DEFINE_WORKFLOW(choose_logs) {
    const file_path sd1 = input_path(in, "block.sd1");
    const file_path sd3 = input_path(in, "block.sd3");
    RETURN_REPORT(infocap_trials_choose_logs, (const char *[]){sd1.text, sd3.text}, 2);
}

DEFINE_WORKFLOW(fit_rows) {
    const double *times = in->values + 2 * in->rows;
    MAKE(infocap_fit, fit, infocap_fit_new, in->values, in->values + in->rows, times, times,
         in->rows, in->fit_settings);
    RETURN_REPORT(infocap_fit_report, fit);
}

DEFINE_WORKFLOW(fit_trials) {
    MAKE_DEFAULT(infocap_fit_settings, settings);
    CALL(infocap_fit_settings_set_summary, settings, variant);
    CALL(infocap_fit_settings_set_bootstrap, settings, 300);
    CALL(infocap_fit_settings_set_by, settings, NULL, 0);
    MAKE(infocap_fit, fit, infocap_fit_trials, in->trials, settings);
    RETURN_REPORT(infocap_fit_report, fit);
}

DEFINE_WORKFLOW(predict) {
    RETURN_REPORT(infocap_fit_predict, in->fits[0], INFOCAP_MODEL_SHANNON_WELFORD, in->values,
                  in->values + in->rows, in->rows);
}

static int64_t grid_steps(const inputs *in) {
    return ic_min((int64_t)sqrt((double)in->rows), 1000);
}

DEFINE_WORKFLOW(surface) {
    RETURN_REPORT(infocap_fit_surface, in->fits[0], INFOCAP_MODEL_WELFORD, grid_steps(in));
}

DEFINE_WORKFLOW(compare) {
    RETURN_REPORT(infocap_fit_compare, in->fits[0], in->fits[1], INFOCAP_MODEL_SHANNON_WELFORD,
                  grid_steps(in));
}

DEFINE_WORKFLOW(compare_people) {
    MAKE_DEFAULT(infocap_fit_settings, settings);
    CALL(infocap_fit_settings_set_by, settings, NULL, 0);
    MAKE(infocap_fit, pooled, infocap_fit_trials, in->trials, settings);
    MAKE(infocap_report, report, infocap_fit_report, pooled);
    MAKE(infocap_table, people, infocap_table_from_report, report, "people");
    MAKE(infocap_fit, other, infocap_fit_with_people, in->fits[0], people);
    RETURN_REPORT(infocap_fit_compare_people, pooled, other, INFOCAP_MODEL_SHANNON, 3, variant);
}

DEFINE_WORKFLOW(contrasts) {
    MAKE_DEFAULT(infocap_compare_settings, options);
    CALL(infocap_compare_settings_set_paired, options, 0);
    CALL(infocap_compare_settings_set_reference, options, "1");
    MAKE_DEFAULT(infocap_fit_settings, settings);
    CALL(infocap_fit_settings_set_by, settings, (const char *[]){"gain"}, 1);
    CALL(infocap_fit_settings_set_contrasts, settings, "gain", options);
    MAKE(infocap_pointing, analysis, infocap_pointing_analyze, in->trials, settings);
    RETURN_REPORT(infocap_pointing_report, analysis);
}

DEFINE_WORKFLOW(design) {
    RETURN_REPORT(infocap_design_check, in->values, in->values + in->rows,
                  (int64_t[]){9, 9, 9, 9, 9, 9}, 6, 0.1, 0.15, 1, NULL);
}

DEFINE_WORKFLOW(analyze) {
    MAKE(infocap_pointing, analysis, infocap_pointing_analyze, in->trials, in->fit_settings);
    RETURN_REPORT(infocap_pointing_report, analysis);
}

DEFINE_WORKFLOW(screen_out) {
    MAKE_DEFAULT(infocap_fit_settings, settings);
    CALL(infocap_fit_settings_set_by, settings, (const char *[]){"person"}, 1);
    CALL(infocap_fit_settings_set_min_success, settings, 1);
    MAKE(infocap_pointing, analysis, infocap_pointing_analyze, in->trials, settings);
    RETURN_REPORT(infocap_pointing_report, analysis);
}

DEFINE_WORKFLOW(iso) {
    MAKE_DEFAULT(infocap_iso_settings, settings);
    CALL(infocap_iso_settings_set_bivariate, settings, 1);
    MAKE(infocap_iso, result, infocap_iso_throughput, in->trials, settings);
    RETURN_REPORT(infocap_iso_report, result);
}

DEFINE_WORKFLOW(path_measures) {
    RETURN_REPORT(infocap_path_measures, in->trials, 0.5, 0.5);
}

DEFINE_WORKFLOW(bit_rate) {
    RETURN_REPORT(infocap_bit_rate, 8, 90, 10, 60);
}

DEFINE_WORKFLOW(trials_bit_rate) {
    RETURN_REPORT(infocap_trials_bit_rate, in->trials, 8, 0.5);
}

DEFINE_WORKFLOW(decode) {
    MAKE(infocap_decoder, decoder, infocap_decoder_new, INFOCAP_DECODER_SPIKES,
         (double[]){0.01, -0.01, 0.01}, 3, 60);
    CALL(infocap_decoder_set_filter, decoder, 0.1, 0.3, 0.3);
    CALL(infocap_decoder_set_baseline, decoder, in->values, 3);
    IC_SCRATCH(host, scratch);
    double *velocities = IC_RAW_ARRAY(host, scratch, double, in->rows);
    IC_TRY(called(velocities ? INFOCAP_OK : INFOCAP_ERROR_MEMORY, NULL));
    CALL(infocap_decoder_run, decoder, in->values, in->rows, 3, velocities);
    RETURN_REPORT(infocap_decoder_report, decoder);
}

DEFINE_WORKFLOW(dwell_task) {
    MAKE(infocap_dwell_task, task, infocap_dwell_task_new, in->values, in->values + in->rows, 6,
         2000, 60, in->rows);
    CALL(infocap_dwell_task_set_timing, task, 0.05, 0.1, 0.05);
    CALL(infocap_dwell_task_run, task, in->values, 3 * in->rows, NULL, NULL);
    MAKE(infocap_trials, trials, infocap_dwell_task_trials, task);
    RETURN_REPORT(infocap_dwell_task_report, task);
}

DEFINE_WORKFLOW(task_in_a_plane) {
    MAKE(infocap_dwell_task, task, infocap_dwell_task_new_spatial, in->values,
         in->values + in->rows, 6, (double[]){2000, 1500}, 2, 60, in->rows);
    CALL(infocap_dwell_task_set_timing, task, 0.05, 0.1, 0.05);
    CALL(infocap_dwell_task_run_spatial, task, in->values, in->rows, 2, NULL, NULL);
    CALL(infocap_dwell_task_change_gain, task, 2);
    CALL(infocap_dwell_task_run_spatial, task, in->values, in->rows, 2, NULL, NULL);
    MAKE(infocap_report, report, infocap_dwell_task_report, task);
    RETURN_REPORT(infocap_report_json, report);
}

static const workflow workflows[] = {
    {"build trials", build, 0, false},
    {"join trials", join, 0, false},
    {"read a log and its paths", read_log, 0, false},
    {"trials from columns", from_columns, 0, false},
    {"read GoFitts sd1 and sd3", read_log, 1, false},
    {"read GoFitts sd3", read_log, 2, false},
    {"read MacKenzie's sequence", read_log, 3, false},
    {"read clicks by a pattern", read_implied, 0, false},
    {"drop outliers", drop_outliers, 0, false},
    {"choose logs", choose_logs, 0, true},
    {"fit rows", fit_rows, 0, false},
    {"fit medians", fit_trials, INFOCAP_SUMMARY_MEDIAN, false},
    {"fit means", fit_trials, INFOCAP_SUMMARY_MEAN, false},
    {"fit single trials", fit_trials, INFOCAP_SUMMARY_SINGLE, false},
    {"predict", predict, 0, false},
    {"surface", surface, 0, false},
    {"compare fits", compare, 0, false},
    {"compare fits within people", compare_people, 1, false},
    {"compare conditions", contrasts, 0, false},
    {"design", design, 0, true},
    {"analyse sets", analyze, 0, false},
    {"analyse sets that fail", screen_out, 0, false},
    {"ISO throughput", iso, 0, false},
    {"path measures", path_measures, 0, false},
    {"bit rate", bit_rate, 0, true},
    {"bit rate of trials", trials_bit_rate, 0, false},
    {"decoder", decode, 0, true},
    {"dwell task", dwell_task, 0, true},
    {"dwell task in a plane, as JSON", task_in_a_plane, 0, true}};

const family TRIAL_FAMILY = {"trials", prepare, workflows, IC_COUNT(workflows), {144, 3000}, 4};
