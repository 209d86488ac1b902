#include "core/spares.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CACHED_BYTES = 1024 /* glibc keeps such blocks for each thread, but not for calloc */
};

/* Nobody waits: malloc and free will do instead. So a fork cannot leave the child stuck. */
static bool try_lock(ic_spares *spares) {
    return !atomic_exchange(&spares->busy, true);
}

static void unlock(ic_spares *spares) {
    atomic_store(&spares->busy, false);
}

static ic_allocation take_out(ic_spares *spares, int index) {
    const ic_allocation block = spares->kept[index];
    spares->bytes -= block.size;
    spares->count--;
    memmove(&spares->kept[index], &spares->kept[index + 1],
            (size_t)(spares->count - index) * sizeof block);
    return block;
}

static void free_kept(ic_spares *spares) {
    for (int i = 0; i < spares->count; i++)
        free(spares->kept[i].start);
    spares->count = 0;
    spares->bytes = 0;
}

static void leave(ic_spares *spares) {
    if (atomic_fetch_sub(&spares->users, 1) > 1)
        return;
    free_kept(spares);
    free(spares);
}

ic_spares *ic_spares_new(void) {
    ic_spares *spares = calloc(1, sizeof *spares);
    if (spares)
        atomic_init(&spares->users, 1);
    return spares;
}

void ic_spares_close(ic_spares *spares) {
    if (!spares)
        return;
    atomic_store(&spares->closed, true);
    if (try_lock(spares))
        free_kept(spares);
    leave(spares);
}

/* The smallest that fits and is at most a quarter too large; of equals, the last one used. */
static ic_allocation take_closest(ic_spares *spares, size_t size) {
    if (!try_lock(spares))
        return (ic_allocation){0};
    int best = -1;
    size_t most = size + size / 4;
    for (int i = 0; i < spares->count; i++)
        if (spares->kept[i].size >= size && spares->kept[i].size <= most) {
            best = i;
            most = spares->kept[i].size;
        }
    const ic_allocation block = best < 0 ? (ic_allocation){0} : take_out(spares, best);
    unlock(spares);
    return block;
}

ic_allocation ic_spares_take(ic_spares *spares, size_t size, bool zero) {
    if (size < IC_LEAST_SPARE || size > IC_MOST_SPARE_BYTES / 2)
        spares = NULL;
    ic_allocation block = spares ? take_closest(spares, size) : (ic_allocation){0};
    const bool by_calloc = zero && !block.start && size > MOST_CACHED_BYTES;
    if (!block.start)
        block = (ic_allocation){by_calloc ? calloc(1, size) : malloc(size), size, spares};
    if (block.start && zero && !by_calloc)
        memset(block.start, 0, size);
    if (block.start && spares)
        atomic_fetch_add(&spares->users, 1);
    return block;
}

static bool keep(ic_spares *spares, ic_allocation block) {
    if (atomic_load(&spares->closed) || !try_lock(spares))
        return false;
    while (spares->count == IC_MOST_SPARES || spares->bytes + block.size > IC_MOST_SPARE_BYTES)
        free(take_out(spares, 0).start);
    spares->kept[spares->count++] = block;
    spares->bytes += block.size;
    unlock(spares);
    return true;
}

void ic_spares_give(ic_allocation block) {
    if (!block.home || !keep(block.home, block))
        free(block.start);
    if (block.home)
        leave(block.home);
}
