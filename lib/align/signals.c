#include "align/signals.h"

#include "align/kernels/weigh.h"

infocap_status ic_signals_new(infocap_context *context, ic_arena *arena, int64_t frames,
                              int64_t channels, ic_signals *signals) {
    *signals =
        (ic_signals){frames, channels, IC_TRY_ARRAY(context, arena, double, (frames * channels))};
    return INFOCAP_OK;
}

infocap_status ic_signals_centre(infocap_context *context, const ic_signals *signals) {
    IC_SCRATCH(context, scratch);
    ic_signals mean;
    IC_TRY(ic_signals_new(context, scratch, 1, signals->channels, &mean));
    IC_FOR (context, t, signals->frames, signals->channels)
        for (int64_t c = 0; c < signals->channels; c++)
            mean.values[c] += ic_frame(signals, t)[c] / (double)signals->frames;
    IC_FOR (context, t, signals->frames, signals->channels)
        for (int64_t c = 0; c < signals->channels; c++)
            ic_frame(signals, t)[c] -= mean.values[c];
    return INFOCAP_OK;
}

/* The polynomial by which a derivative of a Gaussian differs from it, up to its sign. */
static double hermite(int degree, double z) {
    double before = 0;
    double value = 1;
    for (int k = 0; k < degree; k++) {
        const double next = z * value - k * before;
        before = value;
        value = next;
    }
    return value;
}

static void make_taps(double blur, int derivative, int64_t half, double *taps) {
    const int64_t count = 2 * half + 1;
    double sum = 0;
    for (int64_t k = 0; k < count; k++) {
        const double z = (double)(k - half) / blur;
        sum += taps[k] = hermite(derivative, z) * exp(-z * z / 2);
    }
    for (int64_t k = 0; k < count; k++)
        taps[k] = derivative ? taps[k] - sum / (double)count : taps[k] / sum;
}

/* Near either end, the signals continue as their own point reflection. The very last frames are
 * passed over, because resampling and filtering often spoil them. */
static infocap_status extend(infocap_context *context, ic_arena *arena, const ic_signals *signals,
                             int64_t margin, ic_signals *extended) {
    const int64_t last = signals->frames - 1;
    IC_TRY(ic_signals_new(context, arena, last + 1 + 2 * margin, signals->channels, extended));
    IC_TRY(ic_copy_values(context, ic_frame(extended, margin), signals->values,
                          signals->frames * signals->channels));
    const int64_t skip = ic_min((margin + 3) / 7, last / 4);
    for (int64_t k = 1; k <= margin + skip; k++)
        for (int64_t c = 0; c < signals->channels; c++) {
            const int64_t j = ic_min(k, last - 2 * skip);
            ic_frame(extended, margin + skip - k)[c] =
                2 * ic_frame(signals, skip)[c] - ic_frame(signals, skip + j)[c];
            ic_frame(extended, margin + last - skip + k)[c] =
                2 * ic_frame(signals, last - skip)[c] - ic_frame(signals, last - skip - j)[c];
        }
    return INFOCAP_OK;
}

infocap_status ic_signals_blur(infocap_context *context, ic_arena *arena, const ic_signals *signals,
                               double blur, int derivative, int64_t step, ic_signals *blurred) {
    const int64_t half = (int64_t)fmin(ceil((4 + derivative / 2.0) * blur), signals->frames - 1);
    IC_TRY(ic_signals_new(context, arena, ic_ceil_div(signals->frames, step), signals->channels,
                          blurred));
    IC_SCRATCH(context, scratch);
    ic_signals extended;
    IC_TRY(extend(context, scratch, signals, half, &extended));
    double *taps = IC_TRY_RAW(context, scratch, double, 2 * half + 1);
    make_taps(blur, derivative, half, taps);
    ic_weigh_frames_kernel *weigh = IC_KERNEL(context, ic_weigh_frames);
    IC_FOR (context, t, blurred->frames, half * signals->channels)
        weigh(ic_frame(&extended, t * step), signals->channels, taps, 2 * half + 1,
              ic_frame(blurred, t));
    return INFOCAP_OK;
}
