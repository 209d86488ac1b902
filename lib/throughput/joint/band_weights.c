/* A band that holds little adds mostly noise to the nats, whereas its likeness is far steadier but
 * too low by a factor. So as far as a band's own nats are not trusted, its likeness stands in,
 * times the ratio of nats to likeness in the trusted bands around it. */
#include "throughput/joint/band_weights.h"

/* Bands of bodily movement always count. Higher ones do as far as the likeness around them stands
 * out from chance, by these many standard deviations. */
static const double USUAL_HZ = 12;
static const double UNUSUAL_HZ = 23;
static const double FAINT_BAND = 2;
static const double CLEAR_BAND = 6;
/* Of Gaussian kernels, in the log of 1 Hz plus the frequency. */
static const double STANDING_WIDTH = 0.2;
static const double LIKENESS_WIDTH = 0.4;
static const double RATIO_WIDTH = 0.9;
static const double USUAL_RATIO = 1.5;

static double nearness(const ic_band_summary *a, const ic_band_summary *b, double width) {
    return exp(-pow((a->log_hz - b->log_hz) / width, 2) / 2);
}

double ic_band_share(const ic_band_summary *bands, int64_t count, int64_t band) {
    double likeness = 0;
    double variance = 1e-100;
    for (const ic_band_summary *other = bands; other < bands + count; other++) {
        const double near = nearness(other, &bands[band], STANDING_WIDTH);
        likeness += near * other->likeness;
        variance += near * near * other->chance_variance;
    }
    return fmax(ic_ramp(bands[band].centre_hz, UNUSUAL_HZ, USUAL_HZ),
                ic_ramp(likeness / sqrt(variance), FAINT_BAND, CLEAR_BAND));
}

/* From the likeness around the band, or it would favour those that are high by chance. */
static double trust_in(const ic_band_summary *bands, int64_t count, const ic_band_summary *band,
                       int64_t takes) {
    double likeness = 0;
    double sum = 1e-100;
    for (const ic_band_summary *other = bands; other < bands + count; other++) {
        const double near = (other->chance_variance > 0) * nearness(band, other, LIKENESS_WIDTH);
        likeness += near * other->likeness;
        sum += near;
    }
    const double nats =
        USUAL_RATIO * fmax(likeness / sum, 1e-3 * sqrt(fabs(band->chance_variance)));
    const double power = (band->chance_variance > 0) * nats * nats * (double)(takes - 1);
    return power / (power + band->variance + 1e-100);
}

infocap_status ic_weigh_bands(infocap_context *context, const ic_band_summary *bands, int64_t count,
                              int64_t takes, ic_band_weight *weights) {
    IC_SCRATCH(context, scratch);
    double *trust = IC_TRY_ARRAY(context, scratch, double, 2 * count);
    double *say = trust + count; /* that each band has in the ratio of one */
    IC_FOR (context, b, count, count) {
        const double share = ic_band_share(bands, count, b);
        trust[b] = share * trust_in(bands, count, &bands[b], takes);
        weights[b] = (ic_band_weight){share, trust[b]};
    }
    IC_FOR (context, b, count, count) {
        const double wanting = (weights[b].likeness - trust[b]) * fmax(bands[b].likeness, 0);
        double around = 1e-100;
        for (int64_t j = 0; j < count; j++) {
            say[j] = nearness(&bands[b], &bands[j], RATIO_WIDTH) * trust[j];
            around += say[j] * fmax(bands[j].likeness, 0);
        }
        for (int64_t j = 0; j < count; j++)
            weights[j].nats += say[j] * wanting / around;
    }
    return INFOCAP_OK;
}
