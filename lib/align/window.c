#include "align/window.h"

/* Cells this close to the parallelogram, in frames of x, count as inside, as in tslearn. */
static const double ITAKURA_MARGIN = 0.005;

static double within(double position, double end) {
    return position > 0 ? (position < end ? position : end) : 0;
}

static ic_frame_span between(double low, double high, int64_t y_frames) {
    const double end = (double)(y_frames - 1);
    return (ic_frame_span){(int64_t)ceil(within(low, end)), (int64_t)within(high, end)};
}

/* The band is widened by the difference in length, so that it holds both corners. */
static ic_frame_span sakoe_chiba(double i, double radius, int64_t x_frames, int64_t y_frames) {
    const int64_t surplus = y_frames - x_frames;
    return between(i + (double)ic_min(surplus, 0) - radius, i + (double)ic_max(surplus, 0) + radius,
                   y_frames);
}

static ic_frame_span slanted(double i, double radius, int64_t x_frames, int64_t y_frames) {
    const double centre = i * (double)(y_frames - 1) / (double)ic_max(x_frames - 1, 1);
    return between(centre - radius, centre + radius, y_frames);
}

static ic_frame_span itakura(double i, double slope, int64_t x_frames, int64_t y_frames) {
    const double steep = (double)y_frames / (double)x_frames * slope;
    const double flat = (double)y_frames / (double)x_frames / slope;
    const double end = (double)(y_frames - 1);
    const double to_go = (double)(x_frames - 1) - i;
    return between(fmax((i - ITAKURA_MARGIN) * flat, end - (to_go + ITAKURA_MARGIN) * steep),
                   fmin((i + ITAKURA_MARGIN) * steep, end - (to_go - ITAKURA_MARGIN) * flat),
                   y_frames);
}

/* Near its corners a parallelogram can be thinner than a cell, which would cut every path. */
static void close_gaps(ic_frame_span *spans, int64_t x_frames, int64_t y_frames) {
    spans[0].first = 0;
    spans[x_frames - 1].last = y_frames - 1;
    for (int64_t i = 1; i < x_frames; i++) {
        spans[i].last = ic_max(spans[i].last, spans[i - 1].last);
        spans[i].first = ic_min(ic_min(spans[i].first, spans[i].last), spans[i - 1].last + 1);
    }
}

static bool admits_path(const ic_frame_span *spans, int64_t x_frames, int64_t y_frames) {
    for (int64_t i = 0; i < x_frames; i++)
        if (spans[i].first > spans[i].last || spans[i].first > (i ? spans[i - 1].last + 1 : 0))
            return false;
    return spans[x_frames - 1].last == y_frames - 1;
}

infocap_status ic_window_spans(infocap_context *context, ic_arena *arena, infocap_window window,
                               double size, int64_t x_frames, int64_t y_frames,
                               ic_frame_span **out) {
    ic_frame_span *spans = *out = IC_TRY_RAW(context, arena, ic_frame_span, x_frames);
    for (int64_t i = 0; i < x_frames; i++) {
        if (window == INFOCAP_WINDOW_SAKOE_CHIBA)
            spans[i] = sakoe_chiba((double)i, size, x_frames, y_frames);
        else if (window == INFOCAP_WINDOW_SLANTED)
            spans[i] = slanted((double)i, size, x_frames, y_frames);
        else if (window == INFOCAP_WINDOW_ITAKURA)
            spans[i] = itakura((double)i, size, x_frames, y_frames);
        else
            spans[i] = (ic_frame_span){0, y_frames - 1};
    }
    if (window == INFOCAP_WINDOW_ITAKURA)
        close_gaps(spans, x_frames, y_frames);
    if (!admits_path(spans, x_frames, y_frames))
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "a window of %g frames admits no path between takes of %" PRId64
                       " and %" PRId64 " frames; widen it",
                       size, x_frames, y_frames);
    return INFOCAP_OK;
}
