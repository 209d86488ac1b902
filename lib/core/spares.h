/* Freed blocks that a context keeps for reuse. glibc would hand them back to the system, and
 * faulting them in again takes as long as a small alignment. Any thread may take and give. */
#ifndef IC_SPARES_H
#define IC_SPARES_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum {
    IC_LEAST_SPARE = 16 << 10, /* malloc keeps smaller blocks itself */
    IC_MOST_SPARE_BYTES = 32 << 20,
    IC_MOST_SPARES = 64
};

typedef struct ic_spares ic_spares;

typedef struct {
    void *start;
    size_t size;
    ic_spares *home; /* NULL if it goes straight back to malloc */
} ic_allocation;

struct ic_spares {
    atomic_llong users; /* the context, and each block in use */
    atomic_bool closed;
    atomic_bool busy;
    int count;
    size_t bytes;
    ic_allocation kept[IC_MOST_SPARES]; /* oldest first */
};

/* NULL if there is no memory; the other functions then keep nothing. */
ic_spares *ic_spares_new(void);

/* Frees the kept blocks. Those in use stay valid, and may be given back later. */
void ic_spares_close(ic_spares *spares);

/* At least `size` bytes, kept or new; `start` is NULL if there is no memory. */
ic_allocation ic_spares_take(ic_spares *spares, size_t size, bool zero);

void ic_spares_give(ic_allocation block);

#endif
