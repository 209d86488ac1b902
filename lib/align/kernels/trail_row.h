#ifndef IC_KERNELS_TRAIL_ROW_H
#define IC_KERNELS_TRAIL_ROW_H

#include "core/cpu.h"

/* How a cell was reached. */
enum {
    IC_TRAIL_START,
    IC_TRAIL_DIAGONAL,
    IC_TRAIL_WIDE,
    IC_TRAIL_TALL
};

enum {
    IC_TRAIL_PADDING = 8 /* cells past a row that may be read and written */
};

/* The scores of this row and the two before, which are read from one cell before their first. */
typedef struct {
    double *score, *above, *two_above, *likeness_above;
} ic_trail_rows;

/* Scores the best trails to all cells of a row but the first. A new trail starts from `fresh`. */
typedef void ic_score_trail_row_kernel(const ic_trail_rows *rows, const double *likeness,
                                       int64_t width, double detour, double fresh, uint8_t *moves);

IC_DECLARE_KERNEL(ic_score_trail_row_kernel, ic_score_trail_row);

#endif
