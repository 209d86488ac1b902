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
static const double RESTING = -4;
static const double MOVING = -2;
/* However small a movement is, it is no rest if the takes correlate so well around it. */
static const double UNLIKE = 0.5;
static const double ALIKE = 0.75;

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

/* Makes each channel's mean energy 1, if the takes share it as well as any. A channel of noise
 * would seem never to rest. */
static infocap_status find_scales(infocap_context *context, const ic_signals *x,
                                  const ic_signals *y, double *scales) {
    /* Near the ends, a blur keeps much of the noise. */
    const int64_t margin = ic_min(3, (x->frames - 1) / 2);
    const int64_t frames = x->frames - 2 * margin;
    double best = 1e-100;
    IC_FOR (context, c, x->channels, frames) {
        double energy = 1e-100;
        double shared = 0;
        for (int64_t t = margin; t < margin + frames; t++) {
            energy += pow(ic_frame(x, t)[c], 2) + pow(ic_frame(y, t)[c], 2);
            shared += 2 * ic_frame(x, t)[c] * ic_frame(y, t)[c];
        }
        const double say = pow(pow(shared / energy, 2), 2);
        scales[c] = say * (double)frames / energy;
        best = fmax(best, say);
    }
    for (int64_t c = 0; c < x->channels; c++)
        scales[c] /= best;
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
    double *scales = IC_TRY_ARRAY(context, scratch, double, channels + 2 * x.frames);
    double *energy = scales + channels;
    double *likeness = energy + x.frames;
    IC_TRY(find_scales(context, &x, &y, scales));
    IC_FOR (context, t, x.frames, channels) {
        double sum = 1e-100;
        for (int64_t c = 0; c < channels; c++) {
            const double a = ic_frame(&x, t)[c];
            const double b = ic_frame(&y, t)[c];
            const double own = scales[c] * (a * a + b * b);
            sum += own;
            energy[t] += own * own;
            likeness[t] += scales[c] * 2 * a * b;
        }
        /* One channel of many may move on. */
        energy[t] = sqrt(energy[t]) + 1e-100;
        likeness[t] /= sum;
    }
    smooth(energy, x.frames, REST_S * rate / (double)step);
    smooth(likeness, x.frames, AROUND_S * rate / (double)step);
    IC_TRY(ic_signals_new(context, arena, x.frames + 1, 1, moving));
    IC_FOR (context, t, x.frames, 1) {
        const double weight =
            fmax(ic_ramp(log(energy[t]), RESTING, MOVING), ic_ramp(likeness[t], UNLIKE, ALIKE));
        moving->values[t + 1] = moving->values[t] + (1e-6 + weight) / (double)x.frames;
    }
    return INFOCAP_OK;
}
