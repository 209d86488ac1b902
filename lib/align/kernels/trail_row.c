#include "align/kernels/trail_row.h"

#include "platform/vector.h"

typedef uint8_t bytes __attribute__((vector_size(IC_LANES)));

void IC_AT_LEVEL(ic_score_trail_row)(const ic_trail_rows *rows, const double *likeness,
                                     int64_t width, double detour, double fresh, uint8_t *moves) {
    const ic_trail_rows r = *rows;
    for (int64_t j = 1; j < width; j += IC_LANES) {
        const ic_vector diagonal = ic_load(r.above + j - 1);
        const ic_vector wide = ic_load(r.above + j - 2) + ic_load(likeness + j - 1) / 2 - detour;
        const ic_vector tall =
            ic_load(r.two_above + j - 1) + ic_load(r.likeness_above + j) / 2 - detour;
        const ic_mask goes_on = diagonal > fresh;
        const ic_mask is_tall = tall > wide;
        const ic_vector straight = ic_select(goes_on, diagonal, ic_splat(fresh));
        const ic_vector bent = ic_select(is_tall, tall, wide);
        const ic_mask is_bent = bent > straight;
        ic_store(r.score + j, ic_select(is_bent, bent, straight) + ic_load(likeness + j));
        const ic_mask move =
            (is_bent & (IC_TRAIL_WIDE - is_tall)) | (~is_bent & goes_on & IC_TRAIL_DIAGONAL);
        const bytes narrow = __builtin_convertvector(move, bytes);
        memcpy(moves + j, &narrow, sizeof narrow);
    }
}
