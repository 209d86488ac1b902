/* All memory comes from arenas, which are freed whole, so error paths need no clean-up code.
 * A failed allocation leaves a message and yields NULL; the IC_TRY_ forms return the failure. */
#ifndef IC_MEMORY_H
#define IC_MEMORY_H

#include "core/context.h"

typedef struct ic_block ic_block;

/* One thread allocates from an arena at a time. */
typedef struct {
    ic_block *blocks;
    int64_t bytes;
    atomic_llong *held_bytes; /* the running call's total; NULL once a handle is the caller's */
    int64_t uncounted;        /* so many of its bytes stay out of that total */
} ic_arena;

/* Threads would slow each other if every small array changed their common total. So this much of a
 * scratch arena is not counted, unless the caller has set a limit. */
enum {
    IC_UNCOUNTED_SCRATCH = 64 << 10
};

/* Declares `name`, a pointer to an arena that is freed when the block ends. */
#define IC_SCRATCH(context, name)                                                                  \
    __attribute__((cleanup(ic_arena_free)))                                                        \
    ic_arena name##_arena = {NULL, 0, &(context)->root->held_bytes,                                \
                             (context)->root->spares ? IC_UNCOUNTED_SCRATCH : 0};                  \
    ic_arena *const name = &name##_arena /* NOLINT(bugprone-macro-parentheses): a declaration */

/* An array of zeros, aligned for any vector. */
#define IC_ARRAY(context, arena, type, count)                                                      \
    ((type *)ic_allocate(context, arena, count, sizeof(type), 1))

/* As IC_ARRAY but not zeroed, for large arrays that are about to be filled. */
#define IC_RAW_ARRAY(context, arena, type, count)                                                  \
    ((type *)ic_allocate(context, arena, count, sizeof(type), 0))

#define IC_COPY(context, arena, type, source, count)                                               \
    ((type *)ic_copy(context, arena, source, count, sizeof(type)))

/* IC_COPY for arrays that may be large: sets `array`, unless it fails or is cancelled. */
#define IC_DUPLICATE(context, arena, array, source, count)                                         \
    ic_duplicate(context, arena, &(array), source, count, sizeof *(array))

/* Makes room for `needed` items in `array` (NULL at first), doubling `capacity` as required. */
#define IC_RESERVE(context, arena, array, capacity, needed)                                        \
    ((needed) <= (capacity)                                                                        \
         ? INFOCAP_OK                                                                              \
         : ic_grow(context, arena, &(array), &(capacity), needed, sizeof *(array)))

/* A handle is a zeroed struct whose first member is `ic_arena memory`, which holds the struct
 * and all that it points to. */
#define IC_NEW_HANDLE(context, type) ((type *)ic_handle_new(context, sizeof(type)))

/* The forms for a function that returns a status: like IC_TRY, they leave it on a failure. */
#define IC_TRY_ARRAY(...) IC_OR_RETURN(IC_ARRAY(__VA_ARGS__))
#define IC_TRY_RAW(...) IC_OR_RETURN(IC_RAW_ARRAY(__VA_ARGS__))
#define IC_TRY_COPY(...) IC_OR_RETURN(IC_COPY(__VA_ARGS__))
#define IC_TRY_HANDLE(...) IC_OR_RETURN(IC_NEW_HANDLE(__VA_ARGS__))
#define IC_OR_RETURN(allocation)                                                                   \
    ({                                                                                             \
        __typeof__(allocation) allocated_ = (allocation);                                          \
        if (!allocated_)                                                                           \
            return INFOCAP_ERROR_MEMORY;                                                           \
        allocated_;                                                                                \
    })

/* Marks a local handle that is freed when the block ends, unless IC_TAKE has taken it. */
#define IC_OWNED __attribute__((cleanup(ic_handle_cleanup)))
#define IC_TAKE(handle) ((__typeof__(handle))ic_take_pointer(&(handle)))

void *ic_allocate(infocap_context *context, ic_arena *arena, int64_t count, size_t size, int zero);
void *ic_copy(infocap_context *context, ic_arena *arena, const void *source, int64_t count,
              size_t size);
infocap_status ic_duplicate(infocap_context *context, ic_arena *arena, void *array_pointer,
                            const void *source, int64_t count, size_t size);
infocap_status ic_grow(infocap_context *context, ic_arena *arena, void *array_pointer,
                       int64_t *capacity, int64_t needed, size_t size);

/* Copy or set much memory, looking for a cancel on the way: fresh pages are slow to fill. */
infocap_status ic_copy_bytes(infocap_context *context, void *to, const void *from, size_t bytes);
infocap_status ic_copy_values(infocap_context *context, double *to, const double *from,
                              int64_t count);
infocap_status ic_fill_values(infocap_context *context, double *to, double value, int64_t count);

/* Frees one array early. */
void ic_release(ic_arena *arena, void *array);
void ic_arena_free(ic_arena *arena);

/* Counts memory that the system holds for us against the limit, until the arena is freed. */
infocap_status ic_count_as_held(infocap_context *context, ic_arena *arena, int64_t bytes);

/* The bytes that the memory limit still allows. */
int64_t ic_memory_left(const infocap_context *context);

void *ic_handle_new(infocap_context *context, size_t size);
void ic_handle_free(void *handle);

/* Takes a handle off its call's account, so that it can outlive the context. */
void ic_handle_detach(void *handle);

/* Hands a handle's memory to an arena. The handle stays valid and is freed with that arena. */
void ic_handle_adopt(ic_arena *owner, void *handle);

void ic_handle_cleanup(void *handle_pointer);
void *ic_take_pointer(void *handle_pointer);

#endif
