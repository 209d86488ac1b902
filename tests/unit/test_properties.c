/* What must hold for any takes, tried on seeded ones, and the inputs that break other libraries.
 * test_dtw.c compares paths and costs with a plain DTW, and test_threads.c levels and threads. */
#include "support/takes.h"

#include "core/core.h"
#include "stats/random.h"

enum {
    ESTIMATORS = 3,
    FRAMES = 300,
    CHANNELS = 4
};

static infocap_aligner *new_aligner(infocap_align_method method) {
    infocap_aligner *aligner = NULL;
    assert_ok(infocap_aligner_new(context, method, &aligner));
    return aligner;
}

static void assert_spans_both(const infocap_alignment *alignment, int64_t n, int64_t m) {
    const int64_t *path = infocap_alignment_path(alignment);
    const int64_t last = 2 * infocap_alignment_steps(alignment) - 2;
    assert_true(path[0] == 0 && path[1] == 0 && path[last] == n - 1 && path[last + 1] == m - 1);
    for (int64_t s = 0; s < last; s += 2)
        assert_int_equal((path[s + 2] - path[s]) | (path[s + 3] - path[s + 1]), 1);
}

static double sum_along(const infocap_alignment *alignment, const double *x, const double *y,
                        int64_t channels, double penalty) {
    const int64_t *path = infocap_alignment_path(alignment);
    double sum = 0;
    for (int64_t s = 0; s < 2 * infocap_alignment_steps(alignment); s += 2) {
        for (int64_t c = 0; c < channels; c++)
            sum += pow(x[path[s] * channels + c] - y[path[s + 1] * channels + c], 2);
        if (s > 0 && (path[s] == path[s - 2] || path[s + 1] == path[s - 1]))
            sum += penalty;
    }
    return sum;
}

DEFINE_TEST(paths_are_monotone_span_both_takes_and_sum_to_their_cost) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        ic_random random = ic_random_new(seed, 1);
        const int64_t n = 2 + ic_random_below(&random, 150);
        const int64_t m = 2 + ic_random_below(&random, 150);
        const int64_t channels = 1 + ic_random_below(&random, 20);
        const double *x = random_walks(n, channels, seed);
        const double *y = random_walks(m, channels, ~seed);
        const double penalty = (double)(seed % 3);
        const infocap_align_method method = seed % 2 ? INFOCAP_ALIGN_CTW : INFOCAP_ALIGN_DTW;
        IC_OWNED infocap_aligner *aligner = new_aligner(method);
        assert_ok(infocap_aligner_set_standardize(context, aligner, method == INFOCAP_ALIGN_CTW));
        assert_ok(infocap_aligner_set_step_penalty(context, aligner, penalty));
        if (seed % 5 == 0)
            assert_ok(infocap_aligner_set_window(context, aligner, INFOCAP_WINDOW_SAKOE_CHIBA,
                                                 (double)(seed / 10 % 4)));
        IC_OWNED infocap_alignment *alignment = NULL;
        assert_ok(infocap_align(context, aligner, take_of(x, n, channels, NULL),
                                take_of(y, m, channels, NULL), &alignment));
        assert_spans_both(alignment, n, m);
        if (method == INFOCAP_ALIGN_DTW)
            assert_close(infocap_alignment_cost(alignment),
                         sum_along(alignment, x, y, channels, penalty), 1e-10);
    }
}

/* Each channel c is read from column order[c], scaled and then shifted. */
typedef struct {
    double scales[CHANNELS], offset;
    int64_t order[CHANNELS];
} units;

static const units AS_MADE = {{1, 1, 1, 1}, 0, {0, 1, 2, 3}};

/* One of two performances of a movement whose size is about 1. */
static const infocap_sequence *performance(uint64_t seed, uint64_t which, const units *in) {
    const double *intended = random_walks(FRAMES, CHANNELS, seed);
    const double *noise = random_walks(FRAMES, CHANNELS, 1000 + 2 * seed + which);
    double *values = test_array((int64_t)FRAMES * CHANNELS, sizeof *values);
    for (int64_t i = 0; i < (int64_t)FRAMES * CHANNELS; i++) {
        const int64_t c = i % CHANNELS;
        const int64_t from = i - c + in->order[c];
        values[i] = (0.1 * intended[from] + 0.03 * noise[from]) * in->scales[c] + in->offset;
    }
    return take_of(values, FRAMES, CHANNELS, NULL);
}

static infocap_status measure(int kind, const infocap_aligner *aligner, const infocap_sequence *x,
                              const infocap_sequence *y, double *bps) {
    IC_OWNED infocap_estimator *estimator = NULL;
    IC_OWNED infocap_throughput *result = NULL;
    assert_ok(infocap_estimator_new(context, kind, &estimator));
    IC_TRY(infocap_throughput_measure(context, estimator, aligner, x, y, &result));
    *bps = infocap_throughput_bps(result);
    assert_true(isfinite(*bps) != infocap_throughput_too_short(result));
    return INFOCAP_OK;
}

static void assert_changes_nothing(uint64_t seed, const units *in, double tolerance) {
    IC_OWNED infocap_aligner *aligner =
        new_aligner(seed % 2 ? INFOCAP_ALIGN_CTW : INFOCAP_ALIGN_DTW);
    for (int kind = 0; kind < ESTIMATORS; kind++) {
        double expected = 0;
        double bps = 0;
        assert_ok(measure(kind, aligner, performance(seed, 0, &AS_MADE),
                          performance(seed, 1, &AS_MADE), &expected));
        assert_ok(measure(kind, aligner, performance(seed, 0, in), performance(seed, 1, in), &bps));
        assert_true(expected > 10);
        if (fabs(bps / expected - 1) > tolerance)
            STOP("seed %d, estimator %d: %.12g bit/s became %.12g", (int)seed, kind, expected, bps);
    }
}

DEFINE_TEST(units_and_offsets_change_nothing) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        ic_random random = ic_random_new(seed, 2);
        units in = {{1e-3, -1e3}, 100 * ic_random_normal(&random), {0, 1, 2, 3}};
        for (int c = 2; c < CHANNELS; c++)
            in.scales[c] = pow(10, 6 * ic_random_uniform(&random) - 3);
        assert_changes_nothing(seed, &in, 1e-7);
    }
}

DEFINE_TEST(channel_order_changes_nothing) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        units in = AS_MADE;
        for (int c = 0; c < CHANNELS; c++)
            in.order[c] = c ^ (1 + (int)seed % 3);
        assert_changes_nothing(seed, &in, 1e-7);
    }
}

DEFINE_TEST(values_near_1e150_and_its_inverse_change_nothing) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        const double size = seed < 2 ? 1e-150 : 1e150;
        assert_changes_nothing(
            seed, &(units){{size, size * 1e3, size, size / 1e3}, 0, {0, 1, 2, 3}}, 1e-7);
    }
}

/* Doubles near 1e9 are 1e-7 apart, which bounds the agreement. */
DEFINE_TEST(an_offset_of_1e9_changes_nothing) {
    for (uint64_t seed = 0; seed < 4; seed++)
        assert_changes_nothing(seed, &(units){{1, 1, 1, 1}, 1e9, {0, 1, 2, 3}}, 1e-5);
}

static const infocap_sequence *filled_with(double value) {
    double *values = test_array((int64_t)FRAMES * CHANNELS, sizeof *values);
    for (int i = 0; i < FRAMES * CHANNELS; i++)
        values[i] = value;
    return take_of(values, FRAMES, CHANNELS, NULL);
}

/* By every estimator after every aligner, as either take. */
static void assert_refused(const infocap_sequence *bad, infocap_status status, const char *words) {
    const infocap_sequence *good = random_take(FRAMES, CHANNELS, 1);
    for (int kind = 0; kind < ESTIMATORS; kind++)
        for (infocap_align_method method = 0; method <= INFOCAP_ALIGN_CTW; method++) {
            IC_OWNED infocap_aligner *aligner = new_aligner(method);
            double bps = 0;
            assert_fails(measure(kind, aligner, good, bad, &bps), status, words);
            assert_fails(measure(kind, aligner, bad, good, &bps), status, words);
        }
}

DEFINE_TEST(takes_that_hold_no_movement_are_refused) {
    infocap_sequence *empty = NULL;
    assert_fails(infocap_sequence_new(context, (double[]){0}, 0, 3, 3, 1, 100, NULL, &empty),
                 INFOCAP_ERROR_DATA, "empty");
    assert_refused(random_take(1, CHANNELS, 2), INFOCAP_ERROR_DATA, "too few frames");
    assert_refused(filled_with(7), INFOCAP_ERROR_DATA, "no varying channel");
    assert_refused(filled_with(NAN), INFOCAP_ERROR_DATA, "NaN");
}

DEFINE_TEST(unequal_channel_counts_are_refused) {
    assert_refused(random_take(FRAMES, CHANNELS + 1, 2), INFOCAP_ERROR_MISMATCH, "do not match");
}

DEFINE_TEST(windows_of_0_and_1_keep_to_the_diagonal) {
    const infocap_sequence *x = performance(1, 0, &AS_MADE);
    const infocap_sequence *y = performance(1, 1, &AS_MADE);
    IC_OWNED infocap_aligner *none = new_aligner(INFOCAP_ALIGN_NONE);
    for (int run = 0; run < 8; run++) {
        const int size = run % 2;
        IC_OWNED infocap_aligner *aligner = new_aligner(INFOCAP_ALIGN_DTW + run / 2 % 2);
        assert_ok(infocap_aligner_set_window(context, aligner, INFOCAP_WINDOW_SAKOE_CHIBA + run / 4,
                                             size));
        IC_OWNED infocap_alignment *alignment = NULL;
        assert_ok(infocap_align(context, aligner, x, y, &alignment));
        assert_spans_both(alignment, FRAMES, FRAMES);
        const int64_t *path = infocap_alignment_path(alignment);
        for (int64_t s = 0; s < 2 * infocap_alignment_steps(alignment); s += 2)
            assert_true(llabs(path[s] - path[s + 1]) <= size);
        for (int kind = 0; kind < ESTIMATORS; kind++) {
            double bps = 0;
            double unaligned = 0;
            if (kind == INFOCAP_ESTIMATOR_JOINT) {
                assert_fails(measure(kind, aligner, x, y, &bps), INFOCAP_ERROR_ARGUMENT,
                             "its own warps");
                continue;
            }
            assert_ok(measure(kind, aligner, x, y, &bps));
            assert_ok(measure(kind, none, x, y, &unaligned));
            assert_true(bps > 0);
            if (size == 0)
                assert_near(bps, unaligned, 0);
        }
    }
}

DEFINE_TEST(itakura_finds_a_path_on_10_by_3) {
    for (int run = 0; run < 4; run++) {
        const int64_t n = run % 2 ? 10 : 3;
        IC_OWNED infocap_aligner *aligner = new_aligner(INFOCAP_ALIGN_DTW + run / 2);
        assert_ok(infocap_aligner_set_window(context, aligner, INFOCAP_WINDOW_ITAKURA, 2));
        IC_OWNED infocap_alignment *alignment = NULL;
        assert_ok(infocap_align(context, aligner, random_take(n, 2, 1), random_take(13 - n, 2, 2),
                                &alignment));
        assert_spans_both(alignment, n, 13 - n);
    }
}

DEFINE_TEST(joint_finds_nothing_in_more_unrelated_channels_than_frames) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        double bps = -1;
        assert_ok(measure(INFOCAP_ESTIMATOR_JOINT, NULL, random_take(40, 90, seed),
                          random_take(35, 90, ~seed), &bps));
        assert_true(isnan(bps));
    }
}

/* 70,000 squared is above 2^32. y is x delayed by 5 frames, so the best path is known. */
DEFINE_TEST(grids_of_more_than_2_to_the_32_cells_are_aligned) {
    const int64_t frames = 70000;
    const double *values = random_walks(frames + 5, 1, 1);
    const double *x = values + 5;
    double expected = 0;
    for (int t = 0; t < 5; t++)
        expected += pow(x[0] - values[t], 2) + pow(x[frames - 1 - t] - values[frames - 1], 2);
    for (int windowed = 0; windowed < 2; windowed++) {
        IC_OWNED infocap_aligner *aligner = new_aligner(INFOCAP_ALIGN_DTW);
        assert_ok(infocap_aligner_set_standardize(context, aligner, 0));
        assert_ok(infocap_aligner_set_window(context, aligner, windowed, 20));
        IC_OWNED infocap_alignment *alignment = NULL;
        assert_ok(infocap_align(context, aligner, take_of(x, frames, 1, NULL),
                                take_of(values, frames, 1, NULL), &alignment));
        assert_spans_both(alignment, frames, frames);
        assert_true(infocap_alignment_cost(alignment) <= expected * (1 + 1e-12));
        assert_close(infocap_alignment_cost(alignment), sum_along(alignment, x, values, 1, 0),
                     1e-9);
    }
}

/* In 32 bits this take would have 65,536 values, and fit. */
DEFINE_TEST(a_take_whose_size_wraps_32_bits_meets_the_memory_limit) {
    infocap_sequence *take = NULL;
    assert_ok(infocap_context_set_memory_limit(context, 1 << 30));
    assert_fails(infocap_sequence_new(context, (double[]){0}, 65537, 65536, 0, 0, 1, NULL, &take),
                 INFOCAP_ERROR_MEMORY, "memory limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(paths_are_monotone_span_both_takes_and_sum_to_their_cost),
        TEST(units_and_offsets_change_nothing),
        TEST(channel_order_changes_nothing),
        TEST(values_near_1e150_and_its_inverse_change_nothing),
        TEST(an_offset_of_1e9_changes_nothing),
        TEST(takes_that_hold_no_movement_are_refused),
        TEST(unequal_channel_counts_are_refused),
        TEST(windows_of_0_and_1_keep_to_the_diagonal),
        TEST(itakura_finds_a_path_on_10_by_3),
        TEST(joint_finds_nothing_in_more_unrelated_channels_than_frames),
        TEST(grids_of_more_than_2_to_the_32_cells_are_aligned),
        TEST(a_take_whose_size_wraps_32_bits_meets_the_memory_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
