/* The joint estimator on simulated takes. tests/bench/joint_truth.py has the long studies. */
#include "stats/random.h"
#include "support/check.h"

typedef struct {
    int64_t sources;
    double duration, motor, sensor, tempo, mixing;
    int64_t repeats;
    bool unrelated;
    double radius, frequency, motor_frequency, spread; /* 0 for the defaults */
} movement;

typedef struct {
    const infocap_sequence *x, *y;
    double bps;
} pair;

static const movement USUAL = {3, 10, 0.3, 0.5, .tempo = 0.2};

static pair simulate(movement m, int64_t seed) {
    infocap_simulator *simulator = NULL;
    assert_ok(infocap_simulator_new(context, &simulator));
    until_test_ends(simulator);
    assert_ok(infocap_simulator_set_sources(context, simulator, m.sources));
    assert_ok(infocap_simulator_set_duration(context, simulator, m.duration));
    assert_ok(infocap_simulator_set_motor(context, simulator, m.motor));
    assert_ok(infocap_simulator_set_sensor(context, simulator, m.sensor));
    assert_ok(infocap_simulator_set_tempo(context, simulator, m.tempo));
    assert_ok(infocap_simulator_set_mixing(context, simulator, m.mixing));
    assert_ok(infocap_simulator_set_repeats(context, simulator, m.repeats ? m.repeats : 1));
    assert_ok(infocap_simulator_set_unrelated(context, simulator, m.unrelated));
    if (m.radius > 0) {
        assert_ok(infocap_simulator_set_radius(context, simulator, m.radius));
        assert_ok(infocap_simulator_set_frequency(context, simulator, m.frequency));
        assert_ok(infocap_simulator_set_motor_frequency(context, simulator, m.motor_frequency));
    }
    assert_ok(infocap_simulator_set_spread(context, simulator, m.spread > 0 ? m.spread : 1));
    assert_ok(infocap_simulator_set_seed(context, simulator, seed));
    infocap_sequence *takes[2];
    double bps = 0;
    assert_ok(infocap_simulator_exact_bps(context, simulator, &bps));
    for (int i = 0; i < 2; i++)
        assert_ok(infocap_simulator_take(context, simulator, i, &takes[i]));
    return (pair){until_test_ends(takes[0]), until_test_ends(takes[1]), bps};
}

static infocap_estimator *new_joint(void) {
    infocap_estimator *estimator = NULL;
    assert_ok(infocap_estimator_new(context, INFOCAP_ESTIMATOR_JOINT, &estimator));
    return estimator;
}

static const infocap_estimator *joint(void) {
    return until_test_ends(new_joint());
}

static infocap_aligner *aligner_of(infocap_align_method method) {
    infocap_aligner *aligner = NULL;
    assert_ok(infocap_aligner_new(context, method, &aligner));
    return until_test_ends(aligner);
}

static const infocap_report *report_with(const infocap_estimator *estimator,
                                         const infocap_aligner *aligner, pair p) {
    infocap_throughput *result = NULL;
    infocap_report *report = NULL;
    assert_ok(infocap_throughput_measure(context, estimator, aligner, p.x, p.y, &result));
    assert_ok(infocap_throughput_report(context, result, &report));
    assert_int_equal(infocap_throughput_too_short(result), number_at(report, "too_short", 0));
    infocap_throughput_free(result);
    return until_test_ends(report);
}

static const infocap_report *report_of(pair p) {
    return report_with(joint(), aligner_of(INFOCAP_ALIGN_DTW), p);
}

static double bps_in(const infocap_report *report) {
    return infocap_report_number(infocap_report_find(report, "bps"), 0);
}

static double bps_of(pair p) {
    return bps_in(report_of(p));
}

static double mean_share_of_truth(movement m, int seeds) {
    double sum = 0;
    for (int seed = 1; seed <= seeds; seed++) {
        const pair p = simulate(m, seed);
        sum += bps_of(p) / p.bps;
    }
    return sum / seeds;
}

static const infocap_sequence *sequence_of(const double *values, int64_t frames, int64_t channels) {
    infocap_sequence *take = NULL;
    assert_ok(
        infocap_sequence_new(context, values, frames, channels, channels, 1, 120, NULL, &take));
    return until_test_ends(take);
}

static const infocap_sequence *cut(const infocap_sequence *take, int64_t first, int64_t end) {
    const int64_t channels = infocap_sequence_channels(take);
    return sequence_of(infocap_sequence_values(take) + first * channels, end - first, channels);
}

/* Channels that are these combinations of a take's three. */
static const infocap_sequence *mixed(const infocap_sequence *take, const double (*rows)[3],
                                     int64_t count) {
    const int64_t frames = infocap_sequence_frames(take);
    double *values = test_array(frames * count, sizeof *values);
    for (int64_t t = 0; t < frames; t++)
        for (int64_t i = 0; i < 3 * count; i++)
            values[t * count + i / 3] +=
                rows[i / 3][i % 3] * infocap_sequence_values(take)[3 * t + i % 3];
    return sequence_of(values, frames, count);
}

static const infocap_sequence *beside(const infocap_sequence *left, const infocap_sequence *right) {
    const int64_t frames = infocap_sequence_frames(left);
    const int64_t split = infocap_sequence_channels(left);
    const int64_t rest = infocap_sequence_channels(right);
    double *values = test_array(frames * (split + rest), sizeof *values);
    for (int64_t t = 0; t < frames; t++) {
        double *row = values + t * (split + rest);
        memcpy(row, infocap_sequence_values(left) + t * split, (size_t)split * sizeof *row);
        memcpy(row + split, infocap_sequence_values(right) + t * rest, (size_t)rest * sizeof *row);
    }
    return sequence_of(values, frames, split + rest);
}

/* The channels of two independent movements, whose rates add. */
static pair simulate_both(movement first, movement second, int64_t seed) {
    const pair a = simulate(first, seed);
    const pair b = simulate(second, seed + 100);
    return (pair){beside(a.x, b.x), beside(a.y, b.y), a.bps + b.bps};
}

DEFINE_TEST(steady_takes_give_the_exact_rate) {
    assert_near(mean_share_of_truth((movement){3, 20, 0.3, .sensor = 0.5}, 2), 1, 0.1);
    assert_near(mean_share_of_truth((movement){1, 10, 0.3, .sensor = 1.8}, 6), 1, 0.1);
    assert_near(mean_share_of_truth((movement){12, 10, 0.3, 1.5, .mixing = 5}, 1), 1, 0.1);
}

DEFINE_TEST(a_varying_tempo_costs_little) {
    assert_near(mean_share_of_truth(USUAL, 2), 0.95, 0.15);
    assert_near(mean_share_of_truth((movement){1, 10, 0.3, 1.8, .tempo = 0.2}, 6), 0.95, 0.15);
}

DEFINE_TEST(the_warp_is_kept_for_fast_sources_and_under_slow_noise) {
    const movement fast = {
        2, 10, 0.5, 0.3, 0.2, .radius = 0.98, .frequency = 12, .motor_frequency = 2};
    const movement broad = {
        1, 15, 0.6, 0.04, 0.2, .radius = 0.8, .frequency = 1, .motor_frequency = 0.5};
    assert_near(mean_share_of_truth(fast, 3), 0.95, 0.15);
    assert_near(mean_share_of_truth(broad, 3), 0.95, 0.15);
}

DEFINE_TEST(a_faint_fast_likeness_is_followed_through_a_long_take) {
    const movement m = {
        1, 60, 1.1, 0.3, 0.2, .radius = 0.93, .frequency = 12, .motor_frequency = 8};
    assert_near(mean_share_of_truth(m, 1), 0.95, 0.15);
}

DEFINE_TEST(a_sharp_spectral_peak_counts_in_full) {
    movement m = {2, 20, 1.5, 0.3, 0, .radius = 0.997, .frequency = 7, .motor_frequency = 3};
    assert_near(mean_share_of_truth(m, 3), 1, 0.1);
    m.tempo = 0.2;
    assert_near(mean_share_of_truth(m, 3), 1, 0.2);
}

DEFINE_TEST(fast_sources_that_are_mixed_count_once) {
    const movement m = {6,
                        15,
                        1,
                        0.7,
                        .mixing = 3,
                        .radius = 0.998,
                        .frequency = 5,
                        .motor_frequency = 1,
                        .spread = 2.5};
    assert_near(mean_share_of_truth(m, 2), 1, 0.1);
}

DEFINE_TEST(weak_signals_are_not_overstated) {
    assert_true(mean_share_of_truth((movement){2, 10, 3, .sensor = 20}, 8) < 1.1);
}

DEFINE_TEST(unrelated_takes_score_zero) {
    int above = 0;
    for (int seed = 1; seed <= 20; seed++) {
        const double bps =
            bps_of(simulate((movement){1 + seed % 2, 10, 1, 1, .unrelated = true}, seed));
        assert_true(bps >= 0);
        above += bps > 1;
    }
    assert_true(above <= 1);
}

DEFINE_TEST(wide_or_filtered_unrelated_takes_score_zero) {
    const double related = simulate((movement){100, 8, 0.3, .sensor = 0.5}, 1).bps;
    for (int seed = 1; seed <= 3; seed++) {
        assert_near(bps_of(simulate((movement){100, 8, 0.3, 0.5, .unrelated = true}, seed)), 0,
                    0.005 * related);
        const pair p = simulate((movement){3, 10, 0.3, 0.5, .unrelated = true}, seed);
        infocap_sequence *x = NULL;
        infocap_sequence *y = NULL;
        assert_ok(infocap_sequence_lowpass(context, p.x, 6, 4, &x));
        assert_ok(infocap_sequence_lowpass(context, p.y, 6, 4, &y));
        assert_near(bps_of((pair){until_test_ends(x), until_test_ends(y), 0}), 0, 1);
    }
}

DEFINE_TEST(duplicates_units_and_order_change_nothing_and_mixing_little) {
    const double duplicated[5][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, -2, 0}};
    const double units[3][3] = {{0, 57.3, 0}, {0, 0, 1000}, {1e-3, 0, 0}};
    const double other_units[3][3] = {{1e-3, 0, 0}, {0, 57.3, 0}, {0, 0, 1}};
    const double mixer[3][3] = {{1, 0.5, -0.2}, {0.3, 2, 0.9}, {-0.7, 0.1, 1}};
    const pair p = simulate(USUAL, 1);
    const double bps = bps_of(p);
    assert_close(bps_of((pair){p.y, p.x, 0}), bps, 1e-9);
    assert_close(bps_of((pair){mixed(p.x, duplicated, 5), mixed(p.y, duplicated, 5), 0}), bps,
                 1e-4);
    assert_close(bps_of((pair){mixed(p.x, units, 3), mixed(p.y, units, 3), 0}), bps, 1e-4);
    assert_close(bps_of((pair){mixed(p.x, mixer, 3), mixed(p.y, mixer, 3), 0}), bps, 0.06);
    assert_close(bps_of((pair){p.x, mixed(p.y, other_units, 3), 0}), bps, 0.05);
}

/* The take beside its central differences. */
static const infocap_sequence *with_velocities(const infocap_sequence *take) {
    const int64_t frames = infocap_sequence_frames(take);
    const double *from = infocap_sequence_values(take);
    double *values = test_array(3 * frames, sizeof *values);
    for (int64_t i = 3; i < 3 * frames - 3; i++)
        values[i] = 60 * (from[i + 3] - from[i - 3]);
    return beside(sequence_of(values, frames, 3), take);
}

DEFINE_TEST(velocities_add_nothing) {
    const pair p = simulate(USUAL, 1);
    const infocap_report *report = report_of((pair){with_velocities(p.x), with_velocities(p.y), 0});
    assert_close(number_at(report, "bps", 0), bps_of(p), 1e-6);
    assert_string_equal(text_at(report, "terms.derived_from", 1), "5");
    assert_near(number_at(report, "terms.bits", 1), 0, 0);
}

DEFINE_TEST(sources_that_repeat_unequally_add_up) {
    const movement cases[][2] = {
        {{3, 20, 0.3, .sensor = 0.5}, {3, 20, 0.3, 0.5, .unrelated = true}},
        {{2, 20, 0.1, .sensor = 0.5}, {2, 20, 1, .sensor = 0.5}},
        {{1, 20, 0.3, 0.5, .tempo = 0.2}, {1, 20, 0.3, 0.5, .unrelated = true}},
        {{3, 20, 0.3, 0.5, .tempo = 0.2}, {1, 20, 0.3, 0.5, .unrelated = true}}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const pair p = simulate_both(cases[i][0], cases[i][1], 1);
        assert_close(bps_of(p), p.bps, 0.1);
    }
}

DEFINE_TEST(an_unrelated_channel_costs_nothing_however_it_is_mixed_or_grouped) {
    const pair p = simulate_both((movement){2, 20, 0.3, .sensor = 0.5},
                                 (movement){1, 20, 0.3, 0.5, .unrelated = true}, 2);
    const double mixer[4][3] = {{1, 0.5, -0.2}, {30, 200, 90}, {-0.7, 0.1, 1}, {1, 0.5, -0.2}};
    assert_close(bps_of((pair){mixed(p.x, mixer, 4), mixed(p.y, mixer, 4), 0}), bps_of(p), 0.05);
    const char *const patterns[] = {"2-3", "3"};
    infocap_estimator *estimator = new_joint();
    assert_ok(infocap_estimator_add_group(context, estimator, "both kinds", patterns, 1));
    assert_ok(infocap_estimator_add_group(context, estimator, "unrelated", patterns + 1, 1));
    const infocap_report *report = report_with(until_test_ends(estimator), NULL, p);
    assert_close(number_at(report, "groups.bps", 0), p.bps / 2, 0.1);
    assert_near(number_at(report, "groups.redundancy_bps", 0), 0, 0.05 * p.bps);
    assert_near(number_at(report, "groups.bps", 1), 0, 2);
}

/* With a spike or a step of many standard deviations every so many frames, in turn in each channel.
 */
static const infocap_sequence *glitched(const infocap_sequence *take, int64_t spacing, bool steps) {
    const int64_t frames = infocap_sequence_frames(take);
    double *values = test_array(3 * frames, sizeof *values);
    memcpy(values, infocap_sequence_values(take), (size_t)(3 * frames) * sizeof *values);
    for (int64_t k = 1; k * spacing < frames; k++)
        for (int64_t t = k * spacing; t < (steps ? frames : k * spacing + 1); t++)
            values[3 * t + k % 3] += k % 2 ? 500 : -300;
    return sequence_of(values, frames, 3);
}

DEFINE_TEST(spikes_cost_little_and_steps_under_half) {
    const pair clean = simulate(USUAL, 1);
    for (int steps = 0; steps < 2; steps++) {
        const pair p = {glitched(clean.x, 250, steps), glitched(clean.y, 333, steps), 0};
        assert_close(bps_of(p), bps_of(clean), steps ? 0.5 : 0.15);
    }
}

DEFINE_TEST(glitches_that_coincide_are_no_likeness) {
    const pair p = simulate((movement){3, 10, 0.3, 0.5, .unrelated = true}, 1);
    for (int steps = 0; steps < 2; steps++)
        assert_near(bps_of((pair){glitched(p.x, 250, steps), glitched(p.y, 250, steps), 0}), 0, 1);
}

DEFINE_TEST(a_pause_in_the_likeness_spares_the_rest) {
    const movement m = {3, 15, 0.3, 0.5, .tempo = 0.2};
    const pair p = simulate(m, 1);
    const double *stranger = infocap_sequence_values(simulate(m, 2).x);
    double *values = test_array(5400, sizeof *values);
    for (int64_t t = 0; t < 1800; t++) {
        const double share = fmax(0, fmin(5.5 - fabs((double)t - 900) / 60, 1));
        for (int64_t i = 3 * t; i < 3 * t + 3; i++)
            values[i] =
                sqrt(1 - share) * infocap_sequence_values(p.x)[i] + sqrt(share) * stranger[i];
    }
    const infocap_report *report = report_of((pair){sequence_of(values, 1800, 3), p.y, 0});
    /* Of the 1800 frames, 540 are the stranger's and 120 fade. */
    assert_close(number_at(report, "bps", 0), p.bps * 1140 / 1800, 0.35);
    assert_true(number_at(report, "profile.bps", 30) < 0.15 * p.bps);
    assert_true(number_at(report, "profile.bps", 8) > 0.7 * p.bps);
}

/* The take's movement fades out over its last half second, and as long a rest follows. */
static const infocap_sequence *then_resting(const infocap_sequence *take, uint64_t seed) {
    const int64_t count = 3 * infocap_sequence_frames(take);
    double *values = test_array(2 * count, sizeof *values);
    ic_random random = ic_random_new(seed, 0);
    for (int64_t i = 0; i < 2 * count; i++)
        values[i] =
            ic_random_normal(&random) +
            (i < count ? fmin((double)(count - i) / 180, 1) * infocap_sequence_values(take)[i] : 0);
    return sequence_of(values, 2 * count / 3, 3);
}

DEFINE_TEST(a_rest_as_long_as_the_movement_is_not_counted_in_full) {
    const pair p = simulate((movement){3, 10, .motor = 0.3}, 1);
    const double bits = 10 * simulate((movement){3, 10, 0.3, .sensor = 1}, 1).bps;
    assert_close(
        number_at(report_of((pair){then_resting(p.x, 1), then_resting(p.y, 2), 0}), "bits", 0),
        bits, 0.45);
}

/* Every other frame, either twice over or alone at half the rate. */
static const infocap_sequence *halved(const infocap_sequence *take, int64_t copies) {
    const int64_t frames = infocap_sequence_frames(take) / 2 * copies;
    double *values = test_array(3 * frames, sizeof *values);
    for (int64_t i = 0; i < 3 * frames; i++)
        values[i] = infocap_sequence_values(take)[i / 3 / copies * 6 + i % 3];
    infocap_sequence *result = NULL;
    assert_ok(
        infocap_sequence_new(context, values, frames, 3, 3, 1, 60 * (double)copies, NULL, &result));
    return until_test_ends(result);
}

DEFINE_TEST(frames_that_are_held_add_no_bits) {
    const pair p = simulate((movement){3, 20, 0.3, .sensor = 1}, 1);
    assert_close(bps_of((pair){halved(p.x, 2), halved(p.y, 2), 0}),
                 bps_of((pair){halved(p.x, 1), halved(p.y, 1), 0}), 0.1);
}

static const infocap_sequence *rounded(const infocap_sequence *take) {
    const int64_t frames = infocap_sequence_frames(take);
    double *values = test_array(frames, sizeof *values);
    for (int64_t t = 0; t < frames; t++)
        values[t] = round(infocap_sequence_values(take)[t] / 30);
    return sequence_of(values, frames, 1);
}

DEFINE_TEST(coarsely_rounded_unrelated_takes_score_zero) {
    for (int seed = 1; seed <= 5; seed++) {
        const pair p = simulate((movement){1, 20, 0.3, 1, .unrelated = true}, seed);
        assert_near(bps_of((pair){rounded(p.x), rounded(p.y), 0}), 0, 1);
    }
}

DEFINE_TEST(a_repeated_phrase_counts_once) {
    const movement m = {3, 16, 0.3, 0.5, .repeats = 4};
    assert_near(mean_share_of_truth(m, 2), 0.95, 0.15);
    assert_near(number_at(report_of(simulate(m, 1)), "cycles", 0), 4, 0.05);
}

DEFINE_TEST(a_repeated_phrase_of_fast_movement_counts_once) {
    const movement m = {
        1, 40, 1, 0.5, .repeats = 4, .radius = 0.975, .frequency = 7.5, .motor_frequency = 0.6};
    assert_near(mean_share_of_truth(m, 2), 0.95, 0.15);
}

static const infocap_sequence *advancing(const infocap_sequence *take) {
    const int64_t count = 3 * infocap_sequence_frames(take);
    double *values = test_array(count, sizeof *values);
    for (int64_t i = 0; i < count; i++)
        values[i] = infocap_sequence_values(take)[i] + (i % 3 ? 0 : 2 * (double)i);
    return sequence_of(values, count / 3, 3);
}

DEFINE_TEST(a_phrase_that_advances_counts_once) {
    const pair p = simulate((movement){3, 16, 0.3, 0.5, .repeats = 4}, 1);
    assert_near(bps_of((pair){advancing(p.x), advancing(p.y), 0}) / p.bps, 0.95, 0.15);
}

DEFINE_TEST(timing_errors_do_not_add_up_over_many_cycles) {
    const pair p = simulate((movement){3, 45, 0.3, 0.5, 0.2, .repeats = 30}, 1);
    assert_near(bps_of((pair){p.y, p.x, 0}) / p.bps, 1, 0.2);
}

DEFINE_TEST(the_warp_is_found_to_about_a_frame) {
    const infocap_report *report = report_of(simulate(USUAL, 2));
    const double omega = 2 * M_PI * 3 / 1200;
    const double first = number_at(report, "first_frame", 0);
    for (int64_t t = 0; t < (int64_t)number_at(report, "frames", 0); t++) {
        const double u = number_at(report, "timing.warp", t);
        assert_near(u + 0.2 / omega * sin(omega * u), first + (double)t, 1.5);
    }
    assert_near(number_at(report, "timing.tempo_ratio", 0), 1, 0.002);
    assert_close(number_at(report, "timing.rms_error_s", 0), 0.2 / omega / sqrt(2) / 120, 0.02);
    assert_in_range(number_at(report, "timing.bits", 0), 20, 300);
}

DEFINE_TEST(the_rate_is_taken_over_the_overlap) {
    const pair p = simulate((movement){3, 20, 0.3, .sensor = 0.5}, 1);
    const infocap_report *report = report_of((pair){cut(p.x, 0, 1700), cut(p.y, 600, 2400), 0});
    assert_near(number_at(report, "overlap.x_first", 0), 600, 2);
    assert_near(number_at(report, "overlap.x_last", 0), 1699, 2);
    assert_near(number_at(report, "overlap.y_first", 0), 0, 1);
    assert_near(number_at(report, "overlap.y_last", 0), 1099, 2);
    assert_close(number_at(report, "bps", 0), p.bps, 0.1);
}

DEFINE_TEST(the_profile_adds_up_and_shows_where_the_information_is) {
    const pair p = simulate((movement){3, 10, 0.3, .sensor = 0.5}, 1);
    double *noisy = test_array(3600, sizeof *noisy);
    ic_random random = ic_random_new(1, 0);
    for (int64_t i = 0; i < 3600; i++)
        noisy[i] =
            infocap_sequence_values(p.x)[i] + (i < 1800 ? 0 : 10 * ic_random_normal(&random));
    const infocap_report *report = report_of((pair){sequence_of(noisy, 1200, 3), p.y, 0});
    double halves[2] = {0, 0};
    for (int64_t t = 0; t < (int64_t)number_at(report, "frames", 0); t++)
        halves[t >= 600] += number_at(report, "frame_bits", t);
    assert_close(halves[0] + halves[1], number_at(report, "bits", 0), 1e-9);
    assert_true(halves[0] > 1.3 * halves[1]);
    double terms = 0;
    for (int64_t c = 0; c < 3; c++)
        terms += number_at(report, "terms.bits", c);
    assert_close(terms, number_at(report, "bits", 0), 1e-9);
}

DEFINE_TEST(groups_share_what_their_channels_share) {
    const double with_copy[4][3] = {{1, 0, 0}, {0, 1, 0}, {0, 1, 0}, {0, 0, 1}};
    const char *const patterns[] = {"1-2", "3", "4"};
    const pair p = simulate(USUAL, 3);
    infocap_estimator *estimator = new_joint();
    assert_ok(infocap_estimator_add_group(context, estimator, "front", patterns, 1));
    assert_ok(infocap_estimator_add_group(context, estimator, "back", patterns + 1, 2));
    assert_ok(infocap_estimator_add_group(context, estimator, "last", patterns + 2, 1));
    const infocap_report *report =
        report_with(until_test_ends(estimator), NULL,
                    (pair){mixed(p.x, with_copy, 4), mixed(p.y, with_copy, 4), 0});
    const double source = number_at(report, "bps", 0) / 3;
    assert_string_equal(text_at(report, "groups.name", 1), "back");
    assert_close(number_at(report, "groups.bps", 0), 2 * source, 0.1);
    assert_close(number_at(report, "groups.redundancy_bps", 0), source, 0.15);
    assert_near(number_at(report, "groups.redundancy_bps", 2), 0, 0.15 * source);
    assert_close(number_at(report, "groups_union_bps", 0), 3 * source, 1e-12);
    assert_close(number_at(report, "groups_redundancy_bps", 0), 2 * source, 0.15);
}

DEFINE_TEST(bad_groups_name_their_cause) {
    const char *const pattern = "hand*";
    const pair p = simulate(USUAL, 1);
    infocap_estimator *estimator = new_joint();
    infocap_throughput *result = NULL;
    assert_fails(infocap_estimator_add_group(context, estimator, "", &pattern, 1),
                 INFOCAP_ERROR_ARGUMENT, "needs a name");
    assert_fails(infocap_estimator_add_group(context, estimator, "arm", NULL, 0),
                 INFOCAP_ERROR_ARGUMENT, "names no channels");
    assert_ok(infocap_estimator_add_group(context, estimator, "arm", &pattern, 1));
    assert_fails(infocap_estimator_add_group(context, estimator, "arm", &pattern, 1),
                 INFOCAP_ERROR_ARGUMENT, "two groups");
    assert_fails(infocap_throughput_measure(context, estimator, NULL, p.x, p.y, &result),
                 INFOCAP_ERROR_ARGUMENT, "group \"arm\": no channel");
    infocap_estimator_free(estimator);
}

DEFINE_TEST(nothing_in_a_short_take_is_too_short_to_tell) {
    const double durations[] = {0.2, 0.3, 1, 2.5, 5};
    for (int i = 0; i < 5; i++) {
        const infocap_report *report =
            report_of(simulate((movement){2, durations[i], 1, 1, .unrelated = true}, 1));
        assert_true(i < 4 ? isnan(bps_in(report)) : bps_in(report) == 0);
        assert_true(number_at(report, "low", 0) == 0 && number_at(report, "high", 0) > 3);
        assert_int_equal(number_at(report, "too_short", 0), i < 4);
        assert_true(i == 4 || strstr(text_at(report, "notices", 0), "too short to tell"));
    }
    const infocap_report *clear = report_of(simulate((movement){3, 2, 0.1, .sensor = 0.2}, 1));
    assert_true(number_at(clear, "bps", 0) > 100 && !number_at(clear, "too_short", 0));
}

DEFINE_TEST(no_alignment_and_a_given_path_are_obeyed) {
    const pair whole = simulate((movement){3, 12, 0.3, .sensor = 0.5}, 1);
    const pair p = {cut(whole.x, 400, 1400), cut(whole.y, 0, 1400), whole.bps};
    assert_near(number_at(report_with(joint(), aligner_of(INFOCAP_ALIGN_NONE), p), "bps", 0), 0, 0);
    int64_t path[1000][2];
    infocap_aligner *aligner = NULL;
    assert_ok(infocap_aligner_new(context, INFOCAP_ALIGN_DTW, &aligner));
    for (int64_t offset = 100; offset <= 400; offset += 300) {
        for (int64_t t = 0; t < 1000; t++) {
            path[t][0] = t;
            path[t][1] = t + offset;
        }
        assert_ok(infocap_aligner_set_path(context, aligner, (const int64_t *)path, 1000));
        assert_near(number_at(report_with(joint(), aligner, p), "bps", 0),
                    offset == 400 ? p.bps : 0, 0.1 * p.bps);
    }
    infocap_aligner_free(aligner);
}

DEFINE_TEST(a_copy_is_unbounded) {
    const double mixer[3][3] = {{2, 0, 0}, {0, 2, 0}, {0, 0, 2}};
    const pair p = simulate(USUAL, 1);
    infocap_throughput *result = NULL;
    assert_fails(infocap_throughput_measure(context, joint(), NULL, p.x, p.x, &result),
                 INFOCAP_ERROR_UNBOUNDED, "unbounded");
    assert_fails(infocap_throughput_measure(context, joint(), NULL, cut(p.x, 100, 900),
                                            mixed(p.x, mixer, 3), &result),
                 INFOCAP_ERROR_UNBOUNDED, "unbounded");
}

DEFINE_TEST(a_channel_that_both_takes_share_is_unbounded) {
    const pair p = simulate(USUAL, 1);
    const infocap_sequence *target = simulate((movement){1, 10, 0.3, .sensor = 0.5}, 2).x;
    infocap_throughput *result = NULL;
    assert_fails(infocap_throughput_measure(context, NULL, NULL, beside(p.x, target),
                                            beside(p.y, target), &result),
                 INFOCAP_ERROR_UNBOUNDED, "the very same channel 4");
}

DEFINE_TEST(the_published_estimators_align_afresh_after_joint) {
    const pair p = simulate(USUAL, 1);
    infocap_estimator *additive = NULL;
    infocap_throughput *results[3] = {NULL};
    assert_ok(infocap_estimator_new(context, INFOCAP_ESTIMATOR_ADDITIVE, &additive));
    assert_ok(infocap_throughput_measure(context, NULL, NULL, p.x, p.y, &results[0]));
    assert_ok(infocap_throughput_remeasure(context, until_test_ends(additive),
                                           until_test_ends(results[0]), p.x, p.y, &results[1]));
    assert_ok(infocap_throughput_measure(context, additive, NULL, p.x, p.y, &results[2]));
    assert_near(infocap_throughput_bps(until_test_ends(results[1])),
                infocap_throughput_bps(until_test_ends(results[2])), 0);
}

DEFINE_TEST(threads_and_all_pairs_give_the_same_bits) {
    const pair p = simulate((movement){5, 8, 0.3, 0.5, 0.2, .repeats = 2}, 1);
    assert_ok(infocap_context_set_threads(context, 1));
    const double alone = bps_of(p);
    assert_ok(infocap_context_set_threads(context, 3));
    assert_near(bps_of(p), alone, 0);
    const infocap_sequence *takes[] = {p.x, p.y};
    infocap_pairwise *matrix = NULL;
    assert_ok(infocap_pairwise_measure(context, joint(), aligner_of(INFOCAP_ALIGN_DTW), takes, 2,
                                       &matrix));
    assert_near(infocap_pairwise_bps(until_test_ends(matrix), 0, 1), alone, 0);
}

DEFINE_TEST(every_memory_limit_gives_the_result_or_a_clean_failure) {
    const pair p = simulate((movement){2, 4, 0.3, 0.5, .repeats = 2}, 1);
    const double bps = bps_of(p);
    const infocap_estimator *estimator = joint();
    const infocap_aligner *aligner = aligner_of(INFOCAP_ALIGN_DTW);
    infocap_throughput *result = NULL;
    for (int64_t limit = 20000; !result; limit += limit / 20) {
        assert_ok(infocap_context_set_memory_limit(context, limit));
        const infocap_status status =
            infocap_throughput_measure(context, estimator, aligner, p.x, p.y, &result);
        assert_int_equal(status, result ? INFOCAP_OK : INFOCAP_ERROR_MEMORY);
    }
    assert_near(infocap_throughput_bps(until_test_ends(result)), bps, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(steady_takes_give_the_exact_rate),
        TEST(a_varying_tempo_costs_little),
        TEST(the_warp_is_kept_for_fast_sources_and_under_slow_noise),
        TEST(a_faint_fast_likeness_is_followed_through_a_long_take),
        TEST(a_sharp_spectral_peak_counts_in_full),
        TEST(fast_sources_that_are_mixed_count_once),
        TEST(weak_signals_are_not_overstated),
        TEST(unrelated_takes_score_zero),
        TEST(wide_or_filtered_unrelated_takes_score_zero),
        TEST(duplicates_units_and_order_change_nothing_and_mixing_little),
        TEST(velocities_add_nothing),
        TEST(sources_that_repeat_unequally_add_up),
        TEST(an_unrelated_channel_costs_nothing_however_it_is_mixed_or_grouped),
        TEST(spikes_cost_little_and_steps_under_half),
        TEST(glitches_that_coincide_are_no_likeness),
        TEST(a_pause_in_the_likeness_spares_the_rest),
        TEST(a_rest_as_long_as_the_movement_is_not_counted_in_full),
        TEST(frames_that_are_held_add_no_bits),
        TEST(coarsely_rounded_unrelated_takes_score_zero),
        TEST(a_repeated_phrase_counts_once),
        TEST(a_repeated_phrase_of_fast_movement_counts_once),
        TEST(a_phrase_that_advances_counts_once),
        TEST(timing_errors_do_not_add_up_over_many_cycles),
        TEST(the_warp_is_found_to_about_a_frame),
        TEST(the_rate_is_taken_over_the_overlap),
        TEST(the_profile_adds_up_and_shows_where_the_information_is),
        TEST(groups_share_what_their_channels_share),
        TEST(bad_groups_name_their_cause),
        TEST(nothing_in_a_short_take_is_too_short_to_tell),
        TEST(no_alignment_and_a_given_path_are_obeyed),
        TEST(a_copy_is_unbounded),
        TEST(a_channel_that_both_takes_share_is_unbounded),
        TEST(the_published_estimators_align_afresh_after_joint),
        TEST(threads_and_all_pairs_give_the_same_bits),
        TEST(every_memory_limit_gives_the_result_or_a_clean_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
