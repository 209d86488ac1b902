#include "throughput/joint/corridor.h"

#include "throughput/joint/kernels/corridor_piece.h"

static void trace(const ic_corridor_sweep *s, int64_t rows, double *offsets) {
    const int64_t width = s->rules.width;
    const int64_t span = s->rules.span;
    int64_t best = 0;
    for (int64_t i = 1; i < s->slopes * width; i++)
        best = s->scores[i] > s->scores[best] ? i : best;
    int64_t slope = best / width;
    int64_t offset = best % width;
    for (int64_t piece = s->pieces - 1; piece >= 0; piece--) {
        const int64_t rise = slope - s->rules.steepest;
        offset -= rise;
        for (int64_t row = 0; row < ic_min(span, rows - piece * span); row++)
            offsets[piece * span + row] = (double)offset + (double)(rise * row) / (double)span;
        slope = s->earlier[(piece * s->slopes + slope) * width + offset];
    }
}

infocap_status ic_corridor_offsets(infocap_context *context, ic_matrix a, ic_matrix b,
                                   const ic_corridor *corridor, double *offsets) {
    ic_corridor_sweep s = {*corridor, .pieces = ic_ceil_div(a.rows, corridor->span)};
    s.rules.steepest = ic_min(s.rules.steepest, s.rules.width - 1);
    s.slopes = 2 * s.rules.steepest + 1;
    const int64_t span = s.rules.span;
    const int64_t table = s.slopes * s.rules.width;
    IC_SCRATCH(context, scratch);
    s.scores = IC_TRY_ARRAY(context, scratch, double, table + span * (span + s.rules.width));
    s.earlier = IC_TRY_RAW(context, scratch, uint8_t, (s.pieces * table));
    s.likeness = s.scores + table;
    for (int64_t piece = 0; piece < s.pieces; piece++) {
        IC_TRY(ic_poll(context));
        const int64_t rows = ic_min(span, a.rows - piece * span);
        IC_TRY(ic_multiply(context, ic_some_rows(a, piece * span, rows),
                           ic_transposed(ic_some_rows(b, piece * span, rows + s.rules.width - 1)),
                           s.likeness));
        IC_KERNEL(context, ic_corridor_piece)(&s, piece, rows);
    }
    trace(&s, a.rows, offsets);
    return INFOCAP_OK;
}
