#include "throughput/joint/envelope.h"

static const double GLITCH_S = 0.02;
static const double AROUND_S = 0.25;
static const double GLITCH_RATIO = 12; /* of energies */

/* Of the mean energy, so that the first frames after a perfect rest are no glitch. */
static const double LEAST_ENERGY = 0.01;

/* A rest is judged on accelerations that are blurred over the first time, so that a sensor's noise
 * is no movement, and on their energy over the second, so that a turning point is no rest. */
static const double MOVEMENT_S = 0.04;
static const double REST_S = 0.06;
/* The logarithm of the energy over its mean. */
static const double RESTING = -5;
static const double MOVING = -3;

/* By a fading mean in each direction. */
static void smooth(double *values, int64_t count, double frames) {
    const double kept = exp(-1 / frames);
    for (int64_t direction = 1; direction >= -1; direction -= 2) {
        double sum = 0;
        double weight = 0;
        for (int64_t i = 0, t = direction > 0 ? 0 : count - 1; i < count; i++, t += direction) {
            sum = kept * sum + values[t];
            weight = kept * weight + 1;
            values[t] = sum / weight;
        }
    }
}

infocap_status ic_mute_glitches(infocap_context *context, const ic_signals takes[2], double rate) {
    const int64_t frames = takes->frames;
    const int64_t channels = takes->channels;
    IC_SCRATCH(context, scratch);
    double *usual = IC_TRY_ARRAY(context, scratch, double, frames + channels);
    const double blur = fmax(GLITCH_S * rate, 1);
    /* The ends are joined, as they are in a Fourier transform. */
    const int64_t margin = ic_min((int64_t)(5 * blur), frames);
    ic_signals energy;
    IC_TRY(ic_signals_new(context, scratch, frames + 2 * margin, 1, &energy));
    double *scales = usual + frames;
    IC_FOR (context, t, frames, channels)
        for (int64_t c = 0; c < channels; c++)
            scales[c] += fabs(ic_frame(&takes[0], t)[c]) + fabs(ic_frame(&takes[1], t)[c]);
    for (int64_t c = 0; c < channels; c++)
        scales[c] = pow((double)frames / (scales[c] + 1e-30), 2);
    /* Fourth powers let one channel of many stand out. */
    IC_FOR (context, t, energy.frames, channels) {
        const double *x = ic_frame(&takes[0], (t + frames - margin) % frames);
        const double *y = ic_frame(&takes[1], (t + frames - margin) % frames);
        double sum = 0;
        for (int64_t c = 0; c < channels; c++)
            sum += pow(scales[c] * (x[c] * x[c] + y[c] * y[c]), 2);
        energy.values[t] = sqrt(sum) + LEAST_ENERGY;
    }
    ic_signals peaks;
    IC_TRY(ic_signals_blur(context, scratch, &energy, blur, 0, 1, &peaks));
    peaks.values += margin;
    IC_FOR (context, t, frames, 1)
        usual[t] = log(peaks.values[t]);
    smooth(usual, frames, AROUND_S * rate);
    IC_FOR (context, t, frames, channels) {
        const double ratio = peaks.values[t] / exp(usual[t]) / GLITCH_RATIO;
        const double gain = 1 / sqrt(1 + pow(ratio * ratio, 2));
        for (int64_t c = 0; c < channels; c++) {
            ic_frame(&takes[0], t)[c] *= gain;
            ic_frame(&takes[1], t)[c] *= gain;
        }
    }
    return INFOCAP_OK;
}

infocap_status ic_time_moving(infocap_context *context, ic_arena *arena, const ic_signals takes[2],
                              double rate, ic_signals *moving) {
    const int64_t channels = takes->channels;
    const double blur = fmax(MOVEMENT_S * rate, 0.7);
    const int64_t step = llround(blur);
    IC_SCRATCH(context, scratch);
    ic_signals x;
    ic_signals y;
    IC_TRY(ic_signals_blur(context, scratch, &takes[0], blur, 0, step, &x));
    IC_TRY(ic_signals_blur(context, scratch, &takes[1], blur, 0, step, &y));
    double *scales = IC_TRY_ARRAY(context, scratch, double, channels);
    /* Near the ends, a blur keeps much of the noise. */
    const int64_t margin = ic_min(3, (x.frames - 1) / 2);
    IC_FOR (context, t, x.frames, channels) {
        double *energy = ic_frame(&x, t);
        for (int64_t c = 0; c < channels; c++)
            energy[c] = energy[c] * energy[c] + pow(ic_frame(&y, t)[c], 2);
        ic_add_scaled(scales, t >= margin && t < x.frames - margin, energy, channels);
    }
    for (int64_t c = 0; c < channels; c++)
        scales[c] = (double)(x.frames - 2 * margin) / (double)channels / (scales[c] + 1e-100);
    IC_TRY(ic_signals_new(context, arena, x.frames + 1, 1, moving));
    double *values = moving->values + 1;
    IC_FOR (context, t, x.frames, channels)
        values[t] = ic_dot(scales, ic_frame(&x, t), channels);
    smooth(values, x.frames, REST_S * rate / (double)step);
    IC_FOR (context, t, x.frames, 1)
        values[t] = values[t - 1] +
                    (1e-6 + ic_ramp(log(values[t] + 1e-100), RESTING, MOVING)) / (double)x.frames;
    return INFOCAP_OK;
}
