#include "support/check.h"
#include "throughput/interpolate.h"
#include "throughput/simulation/body.h"
#include "throughput/simulation/tempo.h"

static infocap_simulator *simulator_of(int64_t sources, double motor, double sensor) {
    infocap_simulator *simulator = NULL;
    assert_ok(infocap_simulator_new(context, &simulator));
    assert_ok(infocap_simulator_set_sources(context, simulator, sources));
    assert_ok(infocap_simulator_set_motor(context, simulator, motor));
    assert_ok(infocap_simulator_set_sensor(context, simulator, sensor));
    return simulator;
}

static double exact_bps(const infocap_simulator *simulator) {
    double bps = NAN;
    assert_ok(infocap_simulator_exact_bps(context, simulator, &bps));
    return bps;
}

static const double *values_of(const infocap_simulator *simulator, int64_t index) {
    infocap_sequence *take = NULL;
    assert_ok(infocap_simulator_take(context, simulator, index, &take));
    const int64_t count = infocap_sequence_frames(take) * infocap_sequence_channels(take);
    double *values = test_array(count, sizeof *values);
    memcpy(values, infocap_sequence_values(take), (size_t)count * sizeof *values);
    infocap_sequence_free(take);
    return values;
}

static double mean_product(const double *a, const double *b, int64_t count) {
    double sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum / (double)count;
}

static double ar2_variance(double radius, double hertz) {
    const double a1 = 2 * radius * cos(2 * M_PI * hertz / 120);
    const double a2 = -radius * radius;
    return (1 - a2) / ((1 + a2) * ((1 - a2) * (1 - a2) - a1 * a1));
}

DEFINE_TEST(exact_rates_match_numpy) {
    const double cases[][4] = {
        {3, 0.3, 0.5, 203.3}, {3, 0.3, 3, 105.8}, {12, 1, 1, 223.0}, {1, 0.3, 1, 50.7}};
    for (int64_t i = 0; i < IC_COUNT(cases); i++) {
        infocap_simulator *simulator = simulator_of((int64_t)cases[i][0], cases[i][1], cases[i][2]);
        assert_near(exact_bps(simulator), cases[i][3], 0.05);
        infocap_simulator_free(simulator);
    }
}

DEFINE_TEST(white_sources_have_the_closed_form_rate) {
    infocap_simulator *simulator = simulator_of(2, 0, 1);
    assert_ok(infocap_simulator_set_radius(context, simulator, 0));
    assert_close(exact_bps(simulator), -120 * log2(1 - 0.5 * 0.5), 1e-12);
    assert_ok(infocap_simulator_set_repeats(context, simulator, 4));
    assert_close(exact_bps(simulator), -120 * log2(1 - 0.8 * 0.8) / 4, 1e-12);
    assert_ok(infocap_simulator_set_unrelated(context, simulator, 1));
    assert_near(exact_bps(simulator), 0, 0);
    infocap_simulator_free(simulator);
}

DEFINE_TEST(takes_have_the_stated_variances) {
    const int64_t count = 40 * 24000L;
    const double shared = ar2_variance(0.98, 1);
    infocap_simulator *simulator = simulator_of(40, 2, 30);
    assert_ok(infocap_simulator_set_duration(context, simulator, 200));
    const double *x = values_of(simulator, 0);
    const double *y = values_of(simulator, 1);
    assert_close(mean_product(x, y, count), shared, 0.03);
    assert_close(mean_product(x, x, count) - mean_product(x, y, count),
                 4 * ar2_variance(0.9, 3) + 900, 0.03);
    assert_ok(infocap_simulator_set_unrelated(context, simulator, 1));
    assert_near(mean_product(x, values_of(simulator, 1), count), 0, 0.03 * shared);
    infocap_simulator_free(simulator);
}

DEFINE_TEST(phrases_repeat_and_tempo_swings) {
    infocap_simulator *simulator = simulator_of(1, 0, 0);
    assert_ok(infocap_simulator_set_repeats(context, simulator, 4));
    assert_ok(infocap_simulator_set_tempo(context, simulator, 0.2));
    const double *x = values_of(simulator, 0);
    const double *y = values_of(simulator, 1);
    const double omega = 2 * M_PI * 3 / 2400;
    for (int64_t t = 10; t < 1800; t++) {
        ic_taps taps;
        ic_value_taps((double)t + 0.2 / omega * sin(omega * (double)t), 2400, &taps);
        assert_near(x[t + 600], x[t], 1e-7);
        assert_near(y[t], ic_read_at(x, &taps), 1e-7);
    }
    infocap_simulator_free(simulator);
}

DEFINE_TEST(mixing_has_its_condition_number) {
    infocap_simulator *simulator = simulator_of(2, 0.3, 0.5);
    const double *a = values_of(simulator, 1);
    assert_ok(infocap_simulator_set_mixing(context, simulator, 5));
    const double *b = values_of(simulator, 1);
    /* Singular values 1 and 5 multiply every area by 5. */
    assert_close(b[0] * b[101] - b[1] * b[100], 5 * (a[0] * a[101] - a[1] * a[100]), 1e-9);
    infocap_simulator_free(simulator);
}

DEFINE_TEST(coupled_takes_stay_the_same_movement_at_any_tempo) {
    infocap_simulator *simulator = simulator_of(2, 0, 0);
    assert_ok(infocap_simulator_set_channels(context, simulator, 1));
    assert_ok(infocap_simulator_set_duration(context, simulator, 1));
    const double *steady = values_of(simulator, 0);
    assert_memory_equal(steady, values_of(simulator, 7), 120 * sizeof *steady);
    assert_ok(infocap_simulator_set_tempo(context, simulator, 0.2));
    for (int64_t index = 0; index < 20; index++) {
        double places[140];
        const int64_t frames = ic_take_length(simulator, index, 120);
        assert_in_range(frames, 109, 133);
        assert_ok(ic_take_places(context, simulator, index, 120, 0, places));
        assert_near(places[0], 0, 0);
        assert_near(places[frames - 1], 119, 1e-9);
        const double *take = values_of(simulator, index);
        for (int64_t t = 8; t < frames - 8; t++) {
            ic_taps taps;
            ic_value_taps(places[t], 120, &taps);
            assert_near(take[t], ic_read_at(steady, &taps), 1e-7);
        }
    }
    infocap_simulator_free(simulator);
}

DEFINE_TEST(coupled_takes_vary_by_the_order_of_the_tempo) {
    const int64_t takes = 200;
    infocap_simulator *simulator = simulator_of(1, 0, 0);
    assert_ok(infocap_simulator_set_channels(context, simulator, 1));
    assert_ok(infocap_simulator_set_tempo(context, simulator, 0.2));
    for (int64_t seconds = 1; seconds <= 20; seconds += 19) {
        assert_ok(infocap_simulator_set_duration(context, simulator, (double)seconds));
        const int64_t nominal = 120 * seconds;
        double *places = test_array(2 * nominal, sizeof *places);
        double lengths = 0;
        double swings = 0;
        for (int64_t index = 0; index < takes; index++) {
            const int64_t steps = ic_take_length(simulator, index, nominal) - 1;
            const double mean_step = (double)(nominal - 1) / (double)steps;
            assert_ok(ic_take_places(context, simulator, index, nominal, 0, places));
            lengths += pow(log(mean_step), 2);
            for (int64_t t = 0; t < steps; t++)
                swings += pow(log((places[t + 1] - places[t]) / mean_step), 2) / (double)steps;
        }
        assert_close(sqrt(lengths / (double)takes), 0.1 / sqrt(3), 0.15);
        assert_near(sqrt(swings / (double)takes), 0.09, 0.025);
    }
    infocap_simulator_free(simulator);
}

DEFINE_TEST(bad_coupled_settings_name_their_cause) {
    infocap_simulator *simulator = simulator_of(2, 0, 0);
    double bps = 0;
    assert_fails(infocap_simulator_set_channels(context, simulator, -1), INFOCAP_ERROR_ARGUMENT,
                 "coupled channels");
    assert_fails(infocap_simulator_set_channels(context, simulator, 257), INFOCAP_ERROR_ARGUMENT,
                 "1 to 256");
    assert_ok(infocap_simulator_set_channels(context, simulator, 4));
    assert_fails(infocap_simulator_exact_bps(context, simulator, &bps), INFOCAP_ERROR_ARGUMENT,
                 "unbounded");
    assert_ok(infocap_simulator_set_sensor(context, simulator, 1e-200));
    assert_fails(infocap_simulator_exact_bps(context, simulator, &bps), INFOCAP_ERROR_NUMERIC,
                 "raise the sensor noise");
    infocap_simulator_free(simulator);
}

/* The plain sum over an even grid, for one channel, where the determinants are numbers. */
static double one_channel_bps(const infocap_simulator *simulator) {
    const int64_t points = 50000;
    double nats = 0;
    for (int64_t k = 0; k < points; k++) {
        const double angle = M_PI * ((double)k + 0.5) / (double)points;
        double signal = 0;
        double noise = pow(ic_sensor_deviation(simulator, 0), 2);
        for (int64_t r = 0; r < ic_route_count(simulator); r++) {
            double weight = 0;
            ic_route_weights(simulator, r, &weight);
            noise += pow(weight * simulator->motor, 2) *
                     ic_process_spectrum(ic_motor_process(simulator, r), angle);
            if (r < simulator->sources)
                signal +=
                    weight * weight * ic_process_spectrum(ic_intended_process(simulator, r), angle);
        }
        nats += 2 * log(signal + noise) - log(2 * signal + noise) - log(noise);
    }
    return nats / (double)points * simulator->rate / 2 / M_LN2;
}

DEFINE_TEST(the_coupled_integral_resolves_narrow_peaks) {
    const double cases[][3] = {
        {0.98, 1, 1e-6}, {0, 0, 1e-6}, {0.999, 0, 1e-5}, {0.9999, 1, 1e-3}, {0.999, 40, 1e-3}};
    infocap_simulator *simulator = simulator_of(3, 0.3, 0.5);
    assert_ok(infocap_simulator_set_channels(context, simulator, 1));
    for (int64_t i = 0; i < IC_COUNT(cases); i++) {
        assert_ok(infocap_simulator_set_radius(context, simulator, cases[i][0]));
        assert_ok(infocap_simulator_set_frequency(context, simulator, cases[i][1]));
        assert_close(exact_bps(simulator), one_channel_bps(simulator), cases[i][2]);
    }
    infocap_simulator_free(simulator);
}

DEFINE_TEST(interpolation_reproduces_polynomials) {
    double line[12];
    double quintic[12];
    for (int t = 0; t < 12; t++) {
        line[t] = 3 * t - 1;
        quintic[t] = pow(t, 5);
    }
    for (int step = -8; step <= 52; step++) {
        ic_taps taps;
        ic_value_taps(step / 4.0, 12, &taps);
        assert_near(ic_read_at(line, &taps), 3 * step / 4.0 - 1, 1e-12);
    }
    ic_taps value;
    ic_value_taps(5.3, 12, &value);
    assert_close(ic_read_at(quintic, &value), pow(5.3, 5), 1e-12);
}

DEFINE_TEST(bad_settings_name_their_cause) {
    infocap_simulator *simulator = simulator_of(1, 0, 0);
    infocap_sequence *take = NULL;
    double bps = 0;
    assert_fails(infocap_simulator_exact_bps(context, simulator, &bps), INFOCAP_ERROR_ARGUMENT,
                 "unbounded");
    assert_fails(infocap_simulator_set_radius(context, simulator, 1), INFOCAP_ERROR_ARGUMENT,
                 "radius");
    assert_fails(infocap_simulator_set_tempo(context, simulator, NAN), INFOCAP_ERROR_ARGUMENT,
                 "tempo");
    assert_ok(infocap_simulator_set_duration(context, simulator, 1e12));
    assert_fails(infocap_simulator_take(context, simulator, 0, &take), INFOCAP_ERROR_LIMIT,
                 "limit");
    assert_ok(infocap_simulator_set_frequency(context, simulator, 61));
    assert_fails(infocap_simulator_take(context, simulator, 0, &take), INFOCAP_ERROR_ARGUMENT,
                 "half the frame rate");
    infocap_simulator_free(simulator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(exact_rates_match_numpy),
        TEST(white_sources_have_the_closed_form_rate),
        TEST(takes_have_the_stated_variances),
        TEST(phrases_repeat_and_tempo_swings),
        TEST(mixing_has_its_condition_number),
        TEST(interpolation_reproduces_polynomials),
        TEST(bad_settings_name_their_cause),
        TEST(coupled_takes_stay_the_same_movement_at_any_tempo),
        TEST(coupled_takes_vary_by_the_order_of_the_tempo),
        TEST(bad_coupled_settings_name_their_cause),
        TEST(the_coupled_integral_resolves_narrow_peaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
