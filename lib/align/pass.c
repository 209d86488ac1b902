/* Runs the kernel over strips. On several threads, each strip follows a little behind the one
 * above it, and all share one edge.
 *
 * A cell is live if its total and the least that remains after it are within the grid's bound. No
 * other can be on the best path, so a strip starts at the first live cell above it and stops when
 * none is left. What it skips counts as barred, so the totals along the best path stay exact. */
#include "align/grid.h"

#include "core/parallel.h"
#include "platform/platform.h"

enum {
    BLOCK_CHUNKS = 16,         /* between two looks at the strip above */
    LEAST_PARALLEL_CHUNKS = 48 /* in narrower passes, threads would mostly wait */
};

/* In units of one channel of one cell, of which the recurrence costs about 8. */
static const double RECURRENCE_WORK = 8;
static const double LEAST_PARALLEL_WORK = 1e8;
static const int64_t WORK_PER_POLL = 1 << 22;
static const int64_t FINISHED = INT64_MAX;

typedef struct {
    _Alignas(64) atomic_llong chunks; /* done so far, or FINISHED */
    atomic_llong live_from, live_to;  /* in its last row so far; live_to is 0 while there is none */
    int64_t edge_end;                 /* once finished: the edge is barred from this column on */
} strip_progress;

typedef struct {
    const ic_grid *grid;
    const ic_pass *pass;
    strip_progress *progress; /* of the row above the pass, then of each strip */
    bool prunes;
} pass_job;

static void start_strip(const ic_grid *grid, int64_t index, int64_t chunk, int64_t first_column,
                        ic_strip *strip) {
    const int64_t height = grid->kernel->strip_rows;
    for (int64_t r = 0; r < height; r++) {
        const ic_frame_span span = ic_grid_span(grid, index * height + ic_min(r, strip->rows - 1));
        strip->first[r] = (double)ic_max(span.first, first_column);
        strip->last[r] = (double)span.last;
        strip->state.current[r] = strip->state.diagonal[r] = strip->state.straight[r] = INFINITY;
    }
    strip->state.diagonal[0] = grid->edge[chunk * IC_CHUNK - 1];
    strip->next_cost = chunk * IC_CHUNK - height;
    strip->is_top = index == 0;
    strip->edge = grid->edge;
    strip->straight_edge = grid->straight_edge;
}

static void use_checkpoints(const pass_job *job, int64_t index, ic_range block, bool starts,
                            ic_strip *strip) {
    const ic_pass *pass = job->pass;
    ic_sweep_state *state = ic_checkpoint_state(job->grid, pass->checkpoints, index, block.from);
    if (pass->repeats) {
        if (state)
            strip->state = *state;
        return;
    }
    if (state)
        *state = strip->state;
    ic_checkpoint_save_edges(job->grid, pass->checkpoints, index,
                             (ic_range){block.from * IC_CHUNK - starts, block.to * IC_CHUNK});
}

/* Waits until a strip has done a chunk and, if `for_live`, has found a live cell. */
static infocap_status wait_for(infocap_context *context, strip_progress *above, int64_t chunk,
                               bool for_live) {
    for (;;) {
        IC_TRY(ic_poll(context));
        const int64_t done = atomic_load(&above->chunks);
        if (done == FINISHED || (done > chunk && (!for_live || atomic_load(&above->live_to) > 0)))
            return INFOCAP_OK;
        ic_yield();
    }
}

static bool is_dead(const ic_grid *grid, int64_t row, int64_t column, double total) {
    return total + ic_remainder_after(&grid->remainder, row, column) > grid->bound;
}

static void note_live_cells(const ic_grid *grid, int64_t top, const ic_strip *strip, ic_range block,
                            strip_progress *own) {
    const int64_t row = top + strip->rows - 1;
    int64_t from = ic_max(block.from * IC_CHUNK - strip->rows + 1, 0);
    int64_t to = block.to * IC_CHUNK - strip->rows + 1;
    while (from < to && is_dead(grid, row, to - 1, grid->edge[to - 1]))
        to--;
    if (from >= to)
        return;
    if (atomic_load(&own->live_to) == 0) {
        while (is_dead(grid, row, from, grid->edge[from]))
            from++;
        atomic_store(&own->live_from, from);
    }
    atomic_store(&own->live_to, to);
}

/* Whether no live cell is left in a strip that has reached `step`, or above it. */
static bool is_exhausted(const ic_grid *grid, int64_t top, const ic_strip *strip, int64_t step,
                         strip_progress *above) {
    bool exhausted = atomic_load(&above->chunks) == FINISHED &&
                     step - strip->rows >= atomic_load(&above->live_to);
    for (int64_t r = 0; exhausted && r < strip->rows; r++)
        exhausted = is_dead(grid, top + r, step - 1 - r, strip->state.current[r]) &&
                    is_dead(grid, top + r - 1, step - 1 - r, strip->state.diagonal[r]);
    return exhausted;
}

/* Blocks are a power of two long, so that they end wherever tiles do. Past the live cells above,
 * they are single chunks, so that the strip stops soon. */
static int64_t block_end(const pass_job *job, int64_t from, strip_progress *above) {
    const ic_checkpoints *checkpoints = job->pass->checkpoints;
    const int64_t chunk_work = IC_CHUNK * job->grid->kernel->strip_rows * job->grid->x.columns;
    int64_t size = checkpoints ? ic_min(BLOCK_CHUNKS, checkpoints->side / IC_CHUNK) : BLOCK_CHUNKS;
    while (size > 1 && size * chunk_work > WORK_PER_POLL)
        size /= 2;
    const int64_t end = (from | (size - 1)) + 1;
    return job->prunes ? ic_min(end, ic_max(from + 1, atomic_load(&above->live_to) / IC_CHUNK))
                       : end;
}

static infocap_status sweep_strip(infocap_context *context, const pass_job *job, int64_t task,
                                  ic_strip *strip) {
    const ic_grid *grid = job->grid;
    const ic_pass *pass = job->pass;
    const int64_t index = pass->strips.from + task;
    const int64_t top = index * grid->kernel->strip_rows;
    strip_progress *above = &job->progress[task];
    const ic_range chunks = ic_pass_chunks(grid, pass, index);
    IC_TRY(wait_for(context, above, chunks.from, job->prunes));
    const int64_t first_column = atomic_load(&above->live_from);
    const int64_t first = ic_max(chunks.from, first_column / IC_CHUNK);
    ic_range block = {first, first};
    while (block.to < chunks.to) {
        block = (ic_range){block.to, ic_min(block_end(job, block.to, above), chunks.to)};
        /* The last row of the strip above trails its first by less than one chunk. */
        IC_TRY(wait_for(context, above, block.to, false));
        if (block.from == first)
            start_strip(grid, index, first, first_column, strip);
        if (pass->checkpoints)
            use_checkpoints(job, index, block, block.from == first, strip);
        const int64_t word = (block.from - chunks.from) * grid->kernel->strip_rows;
        grid->kernel->run(&grid->problem, strip, block.from, block.to,
                          pass->pointers ? pass->pointers[task] + word : NULL);
        if (job->prunes)
            note_live_cells(grid, top, strip, block, above + 1);
        atomic_store(&above[1].chunks, block.to);
        if (job->prunes && is_exhausted(grid, top, strip, block.to * IC_CHUNK, above))
            break;
    }
    above[1].edge_end = ic_max(block.to * IC_CHUNK - strip->rows + 1, 0);
    if (!pass->repeats)
        grid->swept[index] = (ic_range){first, block.to};
    return INFOCAP_OK;
}

/* A strip counts as finished only after the one above, also when it failed or had nothing to do:
 * the strips below then never wait for ever, and never overtake. */
static infocap_status run_strip(infocap_context *context, int64_t task, void *shared) {
    const pass_job *job = shared;
    IC_SCRATCH(context, scratch);
    ic_strip strip;
    infocap_status status =
        ic_grid_pack_strip(context, scratch, job->grid, job->pass->strips.from + task, &strip);
    if (status == INFOCAP_OK)
        status = sweep_strip(context, job, task, &strip);
    IC_TRY(wait_for(context, &job->progress[task], FINISHED, false));
    strip_progress *above = &job->progress[task];
    for (int64_t j = above[1].edge_end; status == INFOCAP_OK && j < above->edge_end; j++)
        job->grid->edge[j] = job->grid->straight_edge[j] = INFINITY;
    atomic_store(&above[1].chunks, FINISHED);
    return status;
}

static bool is_worth_threads(const ic_grid *grid, const ic_pass *pass) {
    double chunks = 0;
    for (int64_t strip = pass->strips.from; strip < pass->strips.to; strip++) {
        const ic_range own = ic_pass_chunks(grid, pass, strip);
        chunks += (double)(own.to - own.from);
    }
    const double cells = chunks * IC_CHUNK * (double)grid->kernel->strip_rows;
    return chunks >= LEAST_PARALLEL_CHUNKS * (double)(pass->strips.to - pass->strips.from) &&
           cells * ((double)grid->x.columns + RECURRENCE_WORK) >= LEAST_PARALLEL_WORK;
}

infocap_status ic_pass_run(infocap_context *context, const ic_grid *grid, const ic_pass *pass) {
    if (pass->repeats)
        ic_checkpoint_load_edges(
            grid, pass->checkpoints, pass->strips.from,
            (ic_range){pass->chunks.from * IC_CHUNK - 1, pass->chunks.to * IC_CHUNK});
    const int64_t count = pass->strips.to - pass->strips.from;
    IC_SCRATCH(context, scratch);
    pass_job job = {grid, pass, IC_TRY_ARRAY(context, scratch, strip_progress, count + 1),
                    isfinite(grid->bound) && !pass->repeats};
    atomic_store(&job.progress->chunks, FINISHED);
    atomic_store(&job.progress->live_to, grid->options->open_begin ? grid->y.rows : 0);
    job.progress->edge_end = pass->repeats ? pass->chunks.to * IC_CHUNK : grid->y.rows;
    return is_worth_threads(grid, pass) ? ic_parallel_for(context, count, run_strip, &job)
                                        : ic_serial_for(context, count, run_strip, &job);
}
