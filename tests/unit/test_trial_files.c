#include "pointing/trials.h"
#include "support/check.h"

static infocap_trials *read_text(const infocap_reader *reader, const char *text) {
    infocap_trials *trials = NULL;
    assert_ok(infocap_trials_read(context, reader, temporary_file("log.csv", text), NULL, &trials));
    return trials;
}

static infocap_reader *new_reader(void) {
    infocap_reader *reader = NULL;
    assert_ok(infocap_reader_new(context, &reader));
    return reader;
}

DEFINE_TEST(logs_as_people_save_them_read_alike) {
    static const char *const logs[] = {
        "D,W,MT(ms),success\n100,12.5,500,1\n200,25,1250,0\n",
        "\xEF\xBB\xBF"
        "AMPLITUDE,Size,time_s,Errors\r\n100,12.5,0.5,0\r\n200,25,1.25,2\r\n",
        "Study 3\n\nDistance (px);Width (px);Movement time [s];Hit;\n100;12,5;0,5;WAHR;\n\n"
        "200;25;1,25;FALSCH;\n",
        "a\tw\tmovementTimeMs\tIncorrect\r100\t12.5\t500\tFalse\r200\t25\t\"1,250\"\tTrue",
        "\"\",\"A\",\"W\",\"time in ms\",\"outcome\"\n\"1\",100,12.5,500,\"hit\"\n"
        "\"2\",200,25,1250,\"miss\"\n",
        "D,W,MT,hit\npx,px,ms,\n100,12.5,500,yes\n200,25,1250,no\n",
        "D,W,MT_ms,success\n100,12.5,500,1\nD,W,MT_ms,success\n200,25,1250,0\n",
        "name,D,W,MT_ms,success\nx,100,12.5,500,1.0\nx,200,25,1250,0.0\nTotal,300,37.5,1750,1\n",
        "from_x,from_y,to_x,to_y,W,t (s),success,errors,Error%\n0,0,60,80,12.5,.5,1,0,50\n"
        "60,80,60,280,25,1.25,0,1,50\n",
        "D,W,MT_ms,success\n-,-,--,-\n100,12.5,500,1\n200,25,1250,0\n",
        "D,W,MT（ms）,success\n100,12.5,500,1\n200,25,1250,0\n",
        "D,W,MT_ms,success,practice\n9,9,9,1,1\n100,12.5,500,1,0\n200,25,1250,0,0\n"};
    for (int64_t i = 0; i < IC_COUNT(logs); i++) {
        IC_OWNED infocap_trials *trials = read_text(NULL, logs[i]);
        assert_int_equal(trials->count, 2);
        assert_memory_equal(trials->distance, ((double[]){100, 200}), 2 * sizeof(double));
        assert_memory_equal(trials->width, ((double[]){12.5, 25}), 2 * sizeof(double));
        assert_memory_equal(trials->time, ((double[]){0.5, 1.25}), 2 * sizeof(double));
        assert_true(trials->success[0] && !trials->success[1]);
    }
}

DEFINE_TEST(doubtful_logs_are_refused_with_the_cause) {
    static const char *const cases[][2] = {
        {"D,W,MT\n100,10,500\n", "line 1: the column MT names no unit of time"},
        {"D,A,W,MT_s\n1,1,1,1\n", "columns 1 (D) and 2 (A) could both hold the distance"},
        {"D,W,time_s,duration_s\n1,1,1,1\n", "could both hold the time"},
        {"App;A;W;from_x;from_y;to_x;to_y;{t_x_y}\nFittsTask;9;1;0;0;9;0;t=;0;990;1.041\n",
         "\"1.041\" may have decimals or thousands"},
        {"D,MT_s\n1,1\n", "or give the width (the setting width); the headings are D, MT_s"},
        {"D_cm,W_mm,MT_s\n1,1,1\n", "D_cm and W_mm are in different units"},
        {"D,W,MT_s\n1,1,1\n\n1,-2,1\n", "line 4: the width is -2"},
        {"D,W,MT_s\n1,1,1\n1,1,NA\n", "line 3: the row has no value for time (column MT_s)"},
        {"D,W,MT_s\n1,1,1\n1,1,1\n1,1,slow\n", "line 4, column 3 (MT_s): \"slow\" is not a number"},
        {"D,W,MT_s\n1,1,1\n1,1,1\n1,1,1,5\n", "line 4: the row has 4 cells"},
        {"D,W,MT_s,error\n1,1,1,0.35\n", "\"0.35\" is not a count"},
        {"D,W,MT_s,success,errors\n1,1,1,1,1\n", "line 2: the columns success and errors disagree"},
        {"D,W,MT_s,start_x,start_y,to_x\n1,1,1,0,0,1\n", "no column holds the target_y"},
        {"App,Trial,A,W,MT(ms)\nFittsTask,2,9,1,5\nFittsTask,1,9,1,5\n", "line 3: trial 1 is out"},
        {"1,2,3\n4,5,6\n", "has no row of headings"},
        {"", "has no row of headings"},
        {"D,W,MT_s\n", "has no trials"}};
    for (int64_t i = 0; i < IC_COUNT(cases); i++) {
        infocap_trials *trials = NULL;
        const char *path = temporary_file("log.csv", cases[i][0]);
        assert_int_not_equal(infocap_trials_read(context, NULL, path, NULL, &trials), INFOCAP_OK);
        if (!strstr(infocap_context_message(context), cases[i][1]))
            STOP("expected \"%s\" in \"%s\"", cases[i][1], infocap_context_message(context));
    }
}

DEFINE_TEST(the_caller_names_columns_widths_and_units) {
    IC_OWNED infocap_reader *reader = new_reader();
    assert_ok(infocap_reader_set_column(context, reader, "distance", "距離"));
    assert_ok(infocap_reader_set_column(context, reader, "time", "rt"));
    assert_ok(infocap_reader_set_column(context, reader, "session", ""));
    assert_fails(infocap_reader_set_column(context, reader, "tiem", "x"), INFOCAP_ERROR_ARGUMENT,
                 "no role");
    assert_ok(infocap_reader_add_group(context, reader, "hand"));
    assert_ok(infocap_reader_add_width(context, reader, "l*", 3));
    assert_ok(infocap_reader_add_width(context, reader, NULL, 4));
    assert_ok(infocap_reader_set_time_unit(context, reader, 1e-3));
    assert_ok(infocap_reader_set_skip_incomplete(context, reader, 1));
    IC_OWNED infocap_trials *trials =
        read_text(reader, "Subject,Session,Hand,Gain,距離,Time,RT\n01,1,left,1.0,10,7,300\n"
                          "01,2,left,1,10,8,\n01,3,right,1,20,9,400\n");
    assert_int_equal(trials->count, 2);
    assert_memory_equal(trials->width, ((double[]){3, 4}), 2 * sizeof(double));
    assert_near(trials->time[1], 0.4, 0);
    assert_int_equal(trials->group_count, 3);
    assert_string_equal(ic_factor_label(ic_trials_group(trials, "person"), 0), "01");
    assert_int_equal(ic_trials_group(trials, "gain")->levels, 1);
    assert_non_null(strstr(trials->notices.items[0], "left out: 1, from line 3"));
}

DEFINE_TEST(a_condition_column_splits_sets_unless_it_numbers_the_targets) {
    IC_OWNED infocap_trials *numbered = read_text(NULL, "condition,D,W,t_s\n1,9,1,1\n2,9,2,1\n");
    IC_OWNED infocap_trials *devices =
        read_text(NULL, "condition,D,W,t_s\npen,9,1,1\nmouse,9,1,1\n");
    assert_null(ic_trials_group(numbered, "condition"));
    assert_non_null(ic_trials_group(devices, "condition"));
}

DEFINE_TEST(likely_slips_get_a_notice) {
    static const char *const cases[][2] = {
        {"Mouse", "line 14: the device \"Mouse\" is kept apart from \"mouse\""},
        {"muose", "line 14 is the only row whose device is \"muose\""},
        {"", "line 14 is the first row that has no device"},
        {"mouse", "the times rise from each row to the next"}};
    for (int64_t i = 0; i < IC_COUNT(cases); i++) {
        char text[400] = "device,D,W,t_ms\n";
        for (int row = 1; row <= 13; row++)
            ic_format(text + strlen(text), 30, "%s,9,1,%d\n", row < 13 ? "mouse" : cases[i][0],
                      500 + row);
        IC_OWNED infocap_trials *trials = read_text(NULL, text);
        assert_non_null(strstr(trials->notices.items[0], cases[i][1]));
    }
}

DEFINE_TEST(a_repeated_gofitts_sequence_is_not_pooled) {
    IC_OWNED infocap_trials *trials =
        read_text(NULL, "App,Trial,A,W,MT(ms)\nFittsTask,0,9,1,5\nFittsTask,1,9,1,5\n"
                        "FittsTask,0,9,1,5\nFittsTask,1,9,1,5\n");
    assert_int_equal(trials->amplitude, INFOCAP_AMPLITUDE_SERIAL);
    assert_memory_equal(ic_trials_group(trials, "sequence")->level, ((int32_t[]){0, 0, 1, 1}),
                        4 * sizeof(int32_t));
}

DEFINE_TEST(paths_find_their_trials_by_the_shared_columns) {
    const char *log = temporary_file("log.csv", "session,trial,start_x,target_x,W,t_s,D\n"
                                                "a,1,0,5,1,1,5\na,2,0,5,1,1,5\nb,1,0,5,1,1,5\n");
    IC_OWNED infocap_trials *trials = NULL;
    const char *paths = temporary_file("vague.csv", "trial,x\n1,0\n1,5\n");
    assert_fails(infocap_trials_read(context, NULL, log, paths, &trials), INFOCAP_ERROR_FORMAT,
                 "do not tell this trial from the one on line 2");
    paths = temporary_file("order.csv", "session,trial,sample,x\na,1,1,0\na,1,0,5\n");
    assert_fails(infocap_trials_read(context, NULL, log, paths, &trials), INFOCAP_ERROR_FORMAT,
                 "line 3: sample 0 comes after 1");
    paths = temporary_file("paths.csv", "Trial,X,Session\n1.0,7,b\n1,0,a\n1,8,b\n1,5,a\n9,9,a\n");
    assert_ok(infocap_trials_read(context, NULL, log, paths, &trials));
    assert_memory_equal(trials->path_points, ((double[]){0, 5, 7, 8}), 4 * sizeof(double));
    assert_memory_equal(trials->path_first, ((int64_t[]){0, 2, 2, 4}), 4 * sizeof(int64_t));
    assert_non_null(strstr(trials->notices.items[0], "from line 6 on, belong to no trial"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(logs_as_people_save_them_read_alike),
        TEST(doubtful_logs_are_refused_with_the_cause),
        TEST(the_caller_names_columns_widths_and_units),
        TEST(a_condition_column_splits_sets_unless_it_numbers_the_targets),
        TEST(likely_slips_get_a_notice),
        TEST(a_repeated_gofitts_sequence_is_not_pooled),
        TEST(paths_find_their_trials_by_the_shared_columns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
