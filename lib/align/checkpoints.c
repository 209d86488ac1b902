#include "align/grid.h"

static int64_t state_count(const ic_grid *grid, int64_t side, int64_t strip) {
    const int64_t tile_chunks = side / IC_CHUNK;
    return (grid->chunks[strip].to - 1) / tile_chunks - grid->chunks[strip].from / tile_chunks;
}

/* The columns that a strip reads from the row above. */
static ic_range edge_columns(ic_range chunks) {
    return (ic_range){chunks.from * IC_CHUNK - 1, chunks.to * IC_CHUNK};
}

static int64_t edge_count(const ic_grid *grid, int64_t side, int64_t strip) {
    const ic_range columns = edge_columns(grid->chunks[strip]);
    return strip * grid->kernel->strip_rows % side == 0 ? 2 * (columns.to - columns.from) : 0;
}

int64_t ic_checkpoints_bytes(const ic_grid *grid, int64_t side) {
    int64_t bytes = 0;
    for (int64_t strip = 0; strip < grid->strips; strip++)
        bytes += state_count(grid, side, strip) * (int64_t)sizeof(ic_sweep_state) +
                 edge_count(grid, side, strip) * (int64_t)sizeof(double);
    return bytes;
}

infocap_status ic_checkpoints_new(infocap_context *context, ic_arena *arena, const ic_grid *grid,
                                  int64_t side, ic_checkpoints *checkpoints) {
    checkpoints->side = side;
    checkpoints->states = IC_TRY_RAW(context, arena, ic_sweep_state *, grid->strips);
    checkpoints->edges = IC_TRY_RAW(context, arena, double *, grid->strips);
    char *space = IC_TRY_RAW(context, arena, char, ic_checkpoints_bytes(grid, side));
    for (int64_t strip = 0; strip < grid->strips; strip++) {
        const int64_t edges = edge_count(grid, side, strip);
        checkpoints->states[strip] = (ic_sweep_state *)space;
        space += state_count(grid, side, strip) * (int64_t)sizeof(ic_sweep_state);
        checkpoints->edges[strip] = edges ? (double *)space : NULL;
        space += edges * (int64_t)sizeof(double);
    }
    return INFOCAP_OK;
}

ic_sweep_state *ic_checkpoint_state(const ic_grid *grid, const ic_checkpoints *checkpoints,
                                    int64_t strip, int64_t chunk) {
    const int64_t tile_chunks = checkpoints->side / IC_CHUNK;
    const ic_range own = grid->chunks[strip];
    if (chunk % tile_chunks != 0 || chunk <= own.from || chunk >= own.to)
        return NULL;
    return checkpoints->states[strip] + (chunk / tile_chunks - own.from / tile_chunks - 1);
}

void ic_checkpoint_save_edges(const ic_grid *grid, const ic_checkpoints *checkpoints, int64_t strip,
                              ic_range columns) {
    double *saved = checkpoints->edges[strip];
    const int64_t first = edge_columns(grid->chunks[strip]).from;
    for (int64_t j = columns.from; saved && j < columns.to; j++) {
        saved[2 * (j - first)] = grid->edge[j];
        saved[2 * (j - first) + 1] = grid->straight_edge[j];
    }
}

void ic_checkpoint_load_edges(const ic_grid *grid, const ic_checkpoints *checkpoints, int64_t strip,
                              ic_range columns) {
    const double *saved = checkpoints->edges[strip];
    const int64_t first = edge_columns(grid->chunks[strip]).from;
    const ic_range own = edge_columns(grid->swept[strip]);
    for (int64_t j = columns.from; j < columns.to; j++) {
        const bool inside = j >= own.from && j < own.to;
        grid->edge[j] = inside ? saved[2 * (j - first)] : INFINITY;
        grid->straight_edge[j] = inside ? saved[2 * (j - first) + 1] : INFINITY;
    }
}
