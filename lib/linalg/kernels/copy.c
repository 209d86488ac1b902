#include "linalg/kernels/copy.h"

#include "platform/vector.h"

/* Each round of dealing out even and odd lanes moves one bit of the lane into the vector's index.
 */
IC_INLINE void transpose_tile(const double *from, int64_t from_stride, double *to, int64_t stride) {
    ic_vector tile[IC_LANES];
    IC_UNROLL
    for (int64_t i = 0; i < IC_LANES; i++)
        tile[i] = ic_load(from + i * from_stride);
    IC_UNROLL
    for (int bit = 1; bit < IC_LANES; bit *= 2) {
        ic_vector dealt[IC_LANES];
        IC_UNROLL
        for (int64_t i = 0; i < IC_LANES / 2; i++) {
            dealt[i] = IC_SHUFFLE(tile[2 * i], tile[2 * i + 1], IC_EVEN_LANES);
            dealt[i + IC_LANES / 2] = IC_SHUFFLE(tile[2 * i], tile[2 * i + 1], IC_ODD_LANES);
        }
        IC_UNROLL
        for (int64_t i = 0; i < IC_LANES; i++)
            tile[i] = dealt[i];
    }
    IC_UNROLL
    for (int64_t i = 0; i < IC_LANES; i++)
        ic_store(to + i * stride, tile[i]);
}

/* The last tile in each direction overlaps the one before it. */
static void transpose(ic_matrix a, double *to, int64_t stride) {
    for (int64_t row = 0; row < a.rows; row += IC_LANES)
        for (int64_t column = 0; column < a.columns; column += IC_LANES) {
            const int64_t r = ic_min(row, a.rows - IC_LANES);
            const int64_t c = ic_min(column, a.columns - IC_LANES);
            transpose_tile(a.values + r + c * a.column_stride, a.column_stride, to + r * stride + c,
                           stride);
        }
}

void IC_AT_LEVEL(ic_copy_matrix)(ic_matrix a, double *to, int64_t stride) {
    if (a.row_stride == 1 && ic_min(a.rows, a.columns) >= IC_LANES) {
        transpose(a, to, stride);
        return;
    }
    for (int64_t r = 0; r < a.rows; r++)
        for (int64_t c = 0; c < a.columns; c++)
            to[r * stride + c] = ic_row(a, r)[c * a.column_stride];
}
