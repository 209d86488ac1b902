#include "throughput/joint/ensemble.h"

#include "align/kernels/weigh.h"
#include "throughput/interpolate.h"

void ic_signals_read(const infocap_context *context, const ic_signals *signals, double position,
                     double *frame) {
    ic_taps taps;
    ic_value_taps(position, signals->frames, &taps);
    IC_KERNEL(context, ic_weigh_frames)
    (ic_frame(signals, taps.first), signals->channels, taps.weights, IC_TAPS, frame);
}
