/* Draws simulated takes. */
#include "sequence/sequence.h"
#include "throughput/interpolate.h"
#include "throughput/simulation/body.h"
#include "throughput/simulation/tempo.h"

enum {
    MAX_TAKES = 1000
};

/* Writes what one route carries in a take: its source, if it has one, and its motor noise. */
static infocap_status draw_movement(infocap_context *context, const infocap_simulator *simulator,
                                    int64_t index, int64_t route, int64_t phrase, double *movement,
                                    int64_t drawn) {
    IC_TRY(ic_fill_values(context, movement, 0, drawn));
    if (route < simulator->sources) {
        const int64_t plan = simulator->unrelated ? index : 0;
        IC_TRY(ic_add_process(context, ic_intended_process(simulator, route), 1,
                              ic_simulator_stream(simulator, IC_DRAW_INTENTION, plan, route),
                              simulator->repeats > 1 ? phrase : 0, movement, drawn));
    }
    return ic_add_process(context, ic_motor_process(simulator, route), simulator->motor,
                          ic_simulator_stream(simulator, IC_DRAW_MOTOR, index, route), 0, movement,
                          drawn);
}

/* Adds every route's movement, read at the take's own tempo, to the channels that it reaches. */
static infocap_status add_movements(infocap_context *context, const infocap_simulator *simulator,
                                    int64_t index, int64_t phrase, infocap_sequence *take) {
    const bool is_coupled = simulator->channels > 0;
    const int64_t reached = is_coupled ? take->channels : 1;
    const int64_t nominal = phrase * simulator->repeats;
    const int64_t drawn = nominal + IC_TAPS;
    IC_SCRATCH(context, scratch);
    double *places = IC_TRY_RAW(context, scratch, double, take->frames);
    double *movement = IC_TRY_RAW(context, scratch, double, drawn);
    double *weights = IC_TRY_RAW(context, scratch, double, reached);
    IC_TRY(ic_take_places(context, simulator, index, nominal, IC_TAPS / 2.0, places));
    const int64_t routes = ic_route_count(simulator);
    for (int64_t route = 0; route < routes; route++) {
        IC_TRY(ic_progress(context, (double)route / (double)routes));
        IC_TRY(draw_movement(context, simulator, index, route, phrase, movement, drawn));
        if (is_coupled)
            ic_route_weights(simulator, route, weights);
        else
            weights[0] = 1;
        double *first = take->values + (is_coupled ? 0 : route);
        IC_FOR (context, t, take->frames, 1) {
            ic_taps taps;
            ic_value_taps(places[t], drawn, &taps);
            const double value = ic_read_at(movement, &taps);
            for (int64_t c = 0; c < reached; c++)
                first[t * take->channels + c] += weights[c] * value;
        }
    }
    return INFOCAP_OK;
}

static infocap_status draw_sensor_noise(infocap_context *context,
                                        const infocap_simulator *simulator, int64_t index,
                                        infocap_sequence *take) {
    for (int64_t c = 0; c < take->channels; c++) {
        ic_random random = ic_simulator_stream(simulator, IC_DRAW_SENSOR, index, c);
        const double deviation = ic_sensor_deviation(simulator, c);
        IC_FOR (context, t, take->frames, 1)
            take->values[t * take->channels + c] = deviation * ic_random_normal(&random);
    }
    return INFOCAP_OK;
}

/* Turns random pairs of channels through random angles, the same in every frame. */
static infocap_status rotate(infocap_context *context, ic_random *random, infocap_sequence *take) {
    const int64_t channels = take->channels;
    const int64_t sweeps = channels > 1 ? 2 * (int64_t)ceil(log2((double)channels)) : 0;
    for (int64_t turn = 0; turn < sweeps * channels; turn++) {
        IC_TRY(ic_poll(context));
        const int64_t a = turn % channels;
        const int64_t b = (a + 1 + ic_random_below(random, channels - 1)) % channels;
        const double angle = 2 * M_PI * ic_random_uniform(random);
        const double c = cos(angle);
        const double s = sin(angle);
        for (int64_t t = 0; t < take->frames; t++) {
            double *frame = take->values + t * channels;
            const double turned = c * frame[a] - s * frame[b];
            frame[b] = s * frame[a] + c * frame[b];
            frame[a] = turned;
        }
    }
    return INFOCAP_OK;
}

/* A rotation, gains from 1 to the condition number, and another rotation. */
static infocap_status mix(infocap_context *context, const infocap_simulator *simulator,
                          infocap_sequence *take) {
    ic_random random = ic_simulator_stream(simulator, IC_DRAW_MIXING, 0, 0);
    IC_TRY(rotate(context, &random, take));
    for (int64_t c = 1; c < take->channels; c++) {
        IC_TRY(ic_poll(context));
        const double gain = pow(simulator->mixing, (double)c / (double)(take->channels - 1));
        for (int64_t t = 0; t < take->frames; t++)
            take->values[t * take->channels + c] *= gain;
    }
    return rotate(context, &random, take);
}

infocap_status infocap_simulator_take(infocap_context *context, const infocap_simulator *simulator,
                                      int64_t index, infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, simulator);
    IC_REQUIRE(context, index >= 0 && index < MAX_TAKES, "a take's index must be from 0 to %d",
               MAX_TAKES - 1);
    int64_t phrase = 0;
    IC_TRY(ic_simulator_check(context, simulator, &phrase));
    const int64_t frames = ic_take_length(simulator, index, phrase * simulator->repeats);
    const int64_t channels = simulator->channels > 0 ? simulator->channels : simulator->sources;
    IC_OWNED infocap_sequence *take = NULL;
    IC_TRY(ic_sequence_new(context, frames, channels, &take));
    take->rate = simulator->rate;
    IC_TRY(draw_sensor_noise(context, simulator, index, take));
    IC_TRY(add_movements(context, simulator, index, phrase, take));
    if (simulator->mixing > 0)
        IC_TRY(mix(context, simulator, take));
    *out = IC_TAKE(take);
    return INFOCAP_OK;
}
