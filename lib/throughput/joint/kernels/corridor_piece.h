#ifndef IC_KERNELS_CORRIDOR_PIECE_H
#define IC_KERNELS_CORRIDOR_PIECE_H

#include "core/cpu.h"
#include "throughput/joint/corridor.h"

/* The tables have a row for each slope and a column for each offset. */
typedef struct {
    ic_corridor rules;
    int64_t slopes, pieces;
    double *scores;   /* of the best lines that end there */
    uint8_t *earlier; /* a table for each piece: the slope before one that starts there */
    double *likeness;
} ic_corridor_sweep;

/* Bends and extends all lines by a piece, of which `likeness` has so many rows. */
typedef void ic_corridor_piece_kernel(const ic_corridor_sweep *sweep, int64_t piece, int64_t rows);

IC_DECLARE_KERNEL(ic_corridor_piece_kernel, ic_corridor_piece);

#endif
