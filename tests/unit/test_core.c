#include "support/check.h"

#include "core/parallel.h"
#include "core/quota.h"
#include "core/report.h"
#include "core/sort.h"
#include "stats/random.h"

#include <stdio.h>

DEFINE_TEST(the_version_number_matches_the_text) {
    const int number = infocap_version_number();
    char text[32];
    snprintf(text, sizeof text, "%d.%d.%d", number / 10000, number / 100 % 100, number % 100);
    assert_string_equal(infocap_version(), text);
}

DEFINE_TEST(the_memory_limit_counts_live_scratch) {
    assert_ok(infocap_context_set_memory_limit(context, 1000));
    for (int round = 0; round < 2; round++) {
        IC_SCRATCH(context, scratch);
        assert_non_null(IC_ARRAY(context, scratch, char, 600));
        assert_null(IC_ARRAY(context, scratch, char, 600));
        assert_null(IC_ARRAY(context, scratch, double, INT64_MAX / 2));
    }
    assert_non_null(strstr(infocap_context_message(context), "memory limit"));
}

DEFINE_TEST(a_spare_block_serves_a_similar_size_and_may_outlive_its_home) {
    ic_spares *spares = ic_spares_new();
    const ic_allocation first = ic_spares_take(spares, 100000, false);
    memset(first.start, 1, first.size);
    ic_spares_give(first);
    const ic_allocation smaller = ic_spares_take(spares, 79000, false);
    const ic_allocation larger = ic_spares_take(spares, 100001, false);
    const ic_allocation similar = ic_spares_take(spares, 81000, true);
    assert_ptr_equal(similar.start, first.start);
    assert_null(memchr(similar.start, 1, 81000));
    ic_spares_give(smaller);
    ic_spares_give(larger);
    assert_int_equal(spares->bytes, 79000 + 100001);
    ic_spares_close(spares);
    ic_spares_give(similar);
}

DEFINE_TEST(spare_blocks_are_bounded_and_go_when_a_limit_is_set) {
    assert_ok(infocap_context_set_memory_limit(context, 0));
    for (size_t size = IC_LEAST_SPARE; size <= IC_MOST_SPARE_BYTES; size += size / 64) {
        ic_spares_give(ic_spares_take(context->spares, size, false));
        assert_in_range(context->spares->bytes, size / 2, IC_MOST_SPARE_BYTES);
    }
    assert_ok(infocap_context_set_memory_limit(context, 1 << 20));
    assert_null(context->spares);
    assert_ok(infocap_context_set_memory_limit(context, 0));
}

DEFINE_TEST(long_text_is_cut_between_characters) {
    char text[5];
    ic_format(text, sizeof text, "%s", "abc\xC3\xA9");
    assert_string_equal(text, "abc");
}

static infocap_status square_below_fifty(infocap_context *own, int64_t index, void *squares) {
    if (index >= 50)
        return IC_FAIL(own, INFOCAP_ERROR_DATA, "task %d failed", (int)index);
    ((int64_t *)squares)[index] = index * index;
    return INFOCAP_OK;
}

DEFINE_TEST(threads_run_every_task_and_report_the_first_failure) {
    int64_t squares[50] = {0};
    assert_ok(infocap_context_set_threads(context, 5));
    assert_ok(ic_parallel_for(context, 50, square_below_fifty, squares));
    for (int64_t i = 0; i < 50; i++)
        assert_int_equal(squares[i], i * i);
    assert_fails(ic_parallel_for(context, 90, square_below_fifty, squares), INFOCAP_ERROR_DATA,
                 "task 50 failed");
}

static void cancel_at_once(double fraction, void *user) {
    assert_true(fraction >= 0 && fraction <= 1);
    infocap_context_cancel(user);
}

DEFINE_TEST(the_progress_callback_can_cancel) {
    int64_t squares[50];
    assert_ok(infocap_context_set_progress(context, cancel_at_once, context));
    assert_fails(ic_parallel_for(context, 50, square_below_fifty, squares), INFOCAP_ERROR_CANCELLED,
                 "cancelled");
    assert_ok(infocap_context_set_progress(context, NULL, NULL));
    infocap_context_resume(context);
    assert_ok(ic_parallel_for(context, 50, square_below_fifty, squares));
}

static infocap_status count_odd_numbers(int64_t count, int64_t stop, int64_t *odd) {
    *odd = 0;
    IC_FOR (context, i, count, 1) {
        if (i == stop)
            break;
        if (i % 2 == 0)
            continue;
        ++*odd;
    }
    return INFOCAP_OK;
}

DEFINE_TEST(a_long_loop_runs_as_a_plain_one_until_it_is_cancelled) {
    const int64_t batch = IC_FOR_BATCH;
    const int64_t ends[] = {0, 1, batch - 1, batch, batch + 1, 3 * batch};
    int64_t odd = 0;
    for (int64_t i = 0; i < IC_COUNT(ends); i++) {
        assert_ok(count_odd_numbers(ends[i], -1, &odd));
        assert_int_equal(odd, ends[i] / 2);
        assert_ok(count_odd_numbers(INT64_MAX, ends[i], &odd));
        assert_int_equal(odd, ends[i] / 2);
    }
    count_looks(3);
    assert_fails(count_odd_numbers(INT64_MAX, -1, &odd), INFOCAP_ERROR_CANCELLED, "cancelled");
    assert_int_equal(odd, batch);
}

DEFINE_TEST(a_large_array_is_copied_in_pieces) {
    IC_SCRATCH(context, scratch);
    const int64_t size = (9 << 20) + 1;
    char *bytes = test_array(size, 1);
    for (int64_t i = 0; i < size; i += 1021)
        bytes[i] = (char)(i % 127);
    bytes[size - 1] = 1;
    char *copy = NULL;
    count_looks(5);
    assert_fails(IC_DUPLICATE(context, scratch, copy, bytes, size), INFOCAP_ERROR_CANCELLED, "");
    assert_null(copy);
    count_looks(0);
    int64_t capacity = size;
    assert_ok(IC_DUPLICATE(context, scratch, copy, bytes, size));
    assert_ok(IC_RESERVE(context, scratch, copy, capacity, size + 1));
    assert_int_equal(memcmp(copy, bytes, (size_t)size), 0);
    count_looks(5);
    assert_fails(IC_RESERVE(context, scratch, copy, capacity, 3 * size), INFOCAP_ERROR_CANCELLED,
                 "");
    assert_int_equal(capacity, 2 * size);
}

static const int64_t *looks;
static int64_t last_look, comparisons, most_comparisons;

static int compare_and_count(const void *a, const void *b) {
    comparisons = *looks == last_look ? comparisons + 1 : 1;
    last_look = *looks;
    most_comparisons = ic_max(most_comparisons, comparisons);
    return *(const int32_t *)a - *(const int32_t *)b;
}

DEFINE_TEST(a_long_sort_looks_for_a_cancel_between_few_comparisons) {
    const int64_t prime = 100003;
    int32_t *items = test_array(prime, sizeof *items);
    for (int64_t i = 0; i < prime; i++)
        items[i] = (int32_t)(i * 7919 % prime / 3);
    looks = count_looks(0);
    assert_ok(ic_sort_items(context, items, prime, sizeof *items, compare_and_count));
    for (int64_t i = 0; i < prime; i++)
        assert_int_equal(items[i], i / 3);
    assert_in_range(most_comparisons, 1, 300000);
}

DEFINE_TEST(a_report_returns_what_was_put) {
    const struct {
        const char *name;
        bool kept;
    } rows[] = {{"a", true}, {"b", false}}, *first = rows;
    infocap_report *building = ic_report_start(context);
    ic_put_number(building, "k", NAN);
    infocap_report *item = ic_put_record(ic_put_list(building, "sets"), "");
    infocap_report *table = ic_put_table(item, "rows", 2);
    IC_PUT_COLUMN(table, first, name);
    IC_PUT_COLUMN(table, first, kept);
    infocap_report *report = NULL;
    assert_ok(ic_report_finish(building, &report));
    assert_string_equal(text_at(report, "version", 0), INFOCAP_VERSION);
    assert_string_equal(text_at(report, "sets.0.rows.name", 1), "b");
    assert_near(number_at(report, "sets.0.rows.kept", 0), 1, 0);
    assert_true(isnan(number_at(report, "sets.0.rows.kept", 2)));
    assert_int_equal(infocap_report_kind_of(infocap_report_find(report, "k")), INFOCAP_REPORT_NONE);
    assert_null(infocap_report_find(report, "sets.1.rows"));
    assert_null(infocap_report_find(report, "."));
    infocap_report_free(report);
}

DEFINE_TEST(normal_numbers_have_normal_moments) {
    enum {
        COUNT = 200000
    };
    ic_random random = ic_random_new(1, 0);
    double moments[4] = {0};
    for (int i = 0; i < COUNT; i++) {
        const double value = ic_random_normal(&random);
        for (int power = 0; power < 4; power++)
            moments[power] += pow(value, power + 1) / COUNT;
    }
    assert_near(moments[0], 0, 0.01);
    assert_near(moments[1], 1, 0.015);
    assert_near(moments[2], 0, 0.04);
    assert_near(moments[3], 3, 0.1);
}

DEFINE_TEST(printable_text_is_cut_between_characters) {
    char text[] = "a\x1b\u00E9\xE2\x80\xAE\xFF!"; /* NOLINT(misc-misleading-bidirectional) */
    char cut[4];
    assert_int_equal(infocap_printable(text, cut, sizeof cut), 7);
    assert_string_equal(cut, "a?");
    infocap_printable(text, text, sizeof text);
    assert_string_equal(text, "a?\u00E9?\?!");
}

static void put_file(const char *top, const char *name, const char *text) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", top, name);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        make_folder(path);
        *slash = '/';
    }
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

DEFINE_TEST(the_tightest_control_group_sets_the_quota) {
    char top[FOLDER_SIZE];
    assert_non_null(new_folder(top));
    put_file(top, "jobs/memory.max", "2000\n");
    put_file(top, "jobs/cpu.max", "max 100000\n");
    put_file(top, "jobs/7/memory.max", "max\n");
    put_file(top, "jobs/8/memory.high", "1000\n");
    put_file(top, "jobs/7/cpu.max", "150000 100000\n");
    put_file(top, "memory/memory.limit_in_bytes", "3000\n");
    put_file(top, "cpu/cpu.cfs_quota_us", "150000\n");
    put_file(top, "cpu/cpu.cfs_period_us", "50000\n");
    const ic_quota second = ic_container_quota(temporary_file("v2", "0::/jobs/7\n"), top);
    const ic_quota first = ic_container_quota(
        temporary_file("v1", "4:memory:/docker/1\n3:cpuacct,cpu:/docker/1\n0::/\n"), top);
    const ic_quota throttled = ic_container_quota(temporary_file("high", "0::/jobs/8\n"), top);
    const ic_quota none = ic_container_quota("/no/such/file", top);
    remove_folder(top);
    assert_true(second.cores == 2 && second.bytes == 2000);
    assert_true(first.cores == 3 && first.bytes == 3000);
    assert_true(throttled.cores == INT64_MAX && throttled.bytes == 1000);
    assert_true(none.cores == INT64_MAX && none.bytes == INT64_MAX);
}

DEFINE_TEST(settings_are_spelled_in_formats_and_never_in_arguments) {
    ic_set_message(context, "%s: {rate HZ}, {trim()}, { or }", "{rate} --rate");
    ic_extend_message(context, ", {columns[%s]=}, {rate}", "time");
    ic_prefix_message(context, "%d: ", 12);
    assert_string_equal(infocap_context_message(context),
                        "12: {rate} --rate: the setting rate, infocap_sequence_trim, { or }, the "
                        "setting column, with \"time\" and \"\", the setting rate");
    assert_string_equal(infocap_context_settings(context), "rate trim column");

    const char *const subjects[] = {"OPTION", "ENTRY", "SWITCH", "a_b"};
    const char *const spellings[] = {"-$h $v", "$n:$k:$v%s", "+$n$", "c_d"};
    assert_ok(infocap_context_spell_settings(context, subjects, spellings, 4));
    assert_string_equal(infocap_context_settings(context), "");
    IC_SCRATCH(context, scratch);
    assert_string_equal(
        ic_sentence(context, scratch, "{a_b} {e_f N} {g[h]=I} {j!} {k=l} %s", "{m}"),
        "-c-d -e-f N g:h:I%s +j$ k {m}");
    for (int width = IC_MESSAGE_SIZE - 9; width <= IC_MESSAGE_SIZE; width++) {
        ic_set_message(context, "%*s{rate}", width, "");
        assert_null(strchr(infocap_context_message(context), '{'));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_version_number_matches_the_text),
        TEST(the_memory_limit_counts_live_scratch),
        TEST(a_spare_block_serves_a_similar_size_and_may_outlive_its_home),
        TEST(spare_blocks_are_bounded_and_go_when_a_limit_is_set),
        TEST(settings_are_spelled_in_formats_and_never_in_arguments),
        TEST(long_text_is_cut_between_characters),
        TEST(threads_run_every_task_and_report_the_first_failure),
        TEST(the_progress_callback_can_cancel),
        TEST(a_long_loop_runs_as_a_plain_one_until_it_is_cancelled),
        TEST(a_large_array_is_copied_in_pieces),
        TEST(a_long_sort_looks_for_a_cancel_between_few_comparisons),
        TEST(a_report_returns_what_was_put),
        TEST(printable_text_is_cut_between_characters),
        TEST(the_tightest_control_group_sets_the_quota),
        TEST(normal_numbers_have_normal_moments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
