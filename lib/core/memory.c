#include "core/core.h"
#include "platform/platform.h"
#include "platform/sanitizer.h"

enum {
    ALIGNMENT = 64,
    VALUES_PER_POLL = 1 << 18
};

static const double MIB = 1024.0 * 1024.0;

/* Sits just before the array that it describes. */
struct ic_block {
    ic_block *previous, *next;
    ic_allocation allocation;
    int64_t bytes;
};

static void charge(ic_arena *arena, int64_t bytes) {
    const int64_t before = ic_max(arena->bytes, arena->uncounted);
    arena->bytes += bytes;
    const int64_t change = ic_max(arena->bytes, arena->uncounted) - before;
    if (arena->held_bytes && change != 0)
        atomic_fetch_add_explicit(arena->held_bytes, change, memory_order_relaxed);
}

/* Reuse would hide a use after free from AddressSanitizer. */
static ic_spares *spares_of(const infocap_context *context) {
    return IC_HAS_ASAN ? NULL : context->root->spares;
}

static void link_block(ic_arena *arena, ic_block *block) {
    block->previous = NULL;
    block->next = arena->blocks;
    if (block->next)
        block->next->previous = block;
    arena->blocks = block;
}

int64_t ic_memory_left(const infocap_context *context) {
    return context->memory_limit - atomic_load(&context->root->held_bytes);
}

/* Charges first and looks again, so that two threads cannot both take the last of the limit. */
static bool charge_within_limit(const infocap_context *context, ic_arena *arena, int64_t bytes) {
    if (bytes > ic_memory_left(context) - (arena->held_bytes ? 0 : arena->bytes))
        return false;
    charge(arena, bytes);
    if (ic_memory_left(context) >= 0)
        return true;
    charge(arena, -bytes);
    return false;
}

static infocap_status refuse(infocap_context *context, double bytes) {
    return IC_FAIL(context, INFOCAP_ERROR_MEMORY,
                   "%.4g MiB more would pass the memory limit of %.4g MiB", bytes / MIB,
                   (double)context->memory_limit / MIB);
}

infocap_status ic_count_as_held(infocap_context *context, ic_arena *arena, int64_t bytes) {
    return charge_within_limit(context, arena, bytes) ? INFOCAP_OK : refuse(context, (double)bytes);
}

void *ic_allocate(infocap_context *context, ic_arena *arena, int64_t count, size_t size, int zero) {
    int64_t bytes = 0;
    if (count < 0 || __builtin_mul_overflow(count, size, &bytes) ||
        !charge_within_limit(context, arena, bytes)) {
        refuse(context, (double)count * (double)size);
        return NULL;
    }
    const size_t padded = (size_t)bytes + sizeof(ic_block) + ALIGNMENT - 1;
    const ic_allocation allocation = ic_spares_take(spares_of(context), padded, zero);
    if (!allocation.start) {
        charge(arena, -bytes);
        ic_set_message(context, "out of memory: %.4g MiB could not be had", (double)bytes / MIB);
        return NULL;
    }
    char *array = (char *)allocation.start + sizeof(ic_block);
    array += -(uintptr_t)array % ALIGNMENT;
    ic_block *block = (ic_block *)array - 1;
    block->allocation = allocation;
    block->bytes = bytes;
    link_block(arena, block);
    if (!zero)
        ic_prefer_huge_pages(array, bytes);
    /* The alignment slack would hide short overruns. */
    IC_POISON(array + bytes, (char *)allocation.start + padded - (array + bytes));
    return array;
}

void *ic_copy(infocap_context *context, ic_arena *arena, const void *source, int64_t count,
              size_t size) {
    void *copy = ic_allocate(context, arena, count, size, 0);
    if (copy && count > 0)
        memcpy(copy, source, (size_t)count * size);
    return copy;
}

infocap_status ic_copy_bytes(infocap_context *context, void *to, const void *from, size_t bytes) {
    const size_t most = VALUES_PER_POLL * sizeof(double);
    for (size_t first = 0; first < bytes; first += most) {
        if (bytes > most / 2)
            IC_TRY(ic_poll(context));
        memcpy((char *)to + first, (const char *)from + first,
               bytes - first < most ? bytes - first : most);
    }
    return INFOCAP_OK;
}

/* Points at a new array that starts with a copy of the source. */
static infocap_status copy_into_new(infocap_context *context, ic_arena *arena, void *array_pointer,
                                    int64_t capacity, const void *source, int64_t count,
                                    size_t size) {
    void *copy = IC_OR_RETURN(ic_allocate(context, arena, capacity, size, capacity > count));
    IC_TRY(ic_copy_bytes(context, copy, source, (size_t)count * size));
    memcpy(array_pointer, &copy, sizeof copy);
    return INFOCAP_OK;
}

infocap_status ic_duplicate(infocap_context *context, ic_arena *arena, void *array_pointer,
                            const void *source, int64_t count, size_t size) {
    return copy_into_new(context, arena, array_pointer, count, source, count, size);
}

infocap_status ic_grow(infocap_context *context, ic_arena *arena, void *array_pointer,
                       int64_t *capacity, int64_t needed, size_t size) {
    const int64_t larger = ic_max(ic_max(needed, 8), 2 * *capacity);
    void *old = NULL;
    memcpy(&old, array_pointer, sizeof old);
    IC_TRY(copy_into_new(context, arena, array_pointer, larger, old, old ? *capacity : 0, size));
    ic_release(arena, old);
    *capacity = larger;
    return INFOCAP_OK;
}

infocap_status ic_copy_values(infocap_context *context, double *to, const double *from,
                              int64_t count) {
    IC_TRY(ic_poll(context));
    return ic_copy_bytes(context, to, from, (size_t)count * sizeof *to);
}

infocap_status ic_fill_values(infocap_context *context, double *to, double value, int64_t count) {
    for (int64_t first = 0; first < count; first += VALUES_PER_POLL) {
        IC_TRY(ic_poll(context));
        const int64_t some = ic_min(VALUES_PER_POLL, count - first);
        if (value == 0 && !signbit(value))
            memset(to + first, 0, (size_t)some * sizeof *to);
        else
            for (int64_t i = first; i < first + some; i++)
                to[i] = value;
    }
    return INFOCAP_OK;
}

void ic_release(ic_arena *arena, void *array) {
    if (!array)
        return;
    ic_block *block = (ic_block *)array - 1;
    if (block->previous)
        block->previous->next = block->next;
    else
        arena->blocks = block->next;
    if (block->next)
        block->next->previous = block->previous;
    charge(arena, -block->bytes);
    ic_spares_give(block->allocation);
}

void ic_arena_free(ic_arena *arena) {
    ic_block *block = arena->blocks;
    charge(arena, -arena->bytes);
    arena->blocks = NULL; /* the arena itself may be in one of the blocks */
    while (block) {
        ic_block *next = block->next;
        ic_spares_give(block->allocation);
        block = next;
    }
}

void *ic_handle_new(infocap_context *context, size_t size) {
    ic_arena arena = {NULL, 0, &context->root->held_bytes, 0};
    ic_arena *handle = ic_allocate(context, &arena, 1, size, 1);
    if (handle)
        *handle = arena;
    return handle;
}

void ic_handle_free(void *handle) {
    if (handle)
        ic_arena_free(handle);
}

void ic_handle_detach(void *handle) {
    ic_arena *arena = handle;
    if (arena->held_bytes)
        atomic_fetch_sub_explicit(arena->held_bytes, arena->bytes, memory_order_relaxed);
    arena->held_bytes = NULL;
}

void ic_handle_adopt(ic_arena *owner, void *handle) {
    ic_arena *arena = handle;
    ic_handle_detach(handle);
    charge(owner, arena->bytes);
    while (arena->blocks) {
        ic_block *block = arena->blocks;
        arena->blocks = block->next;
        link_block(owner, block);
    }
    arena->bytes = 0;
}

void ic_handle_cleanup(void *handle_pointer) {
    ic_handle_free(ic_take_pointer(handle_pointer));
}

void *ic_take_pointer(void *handle_pointer) {
    void *taken = NULL;
    void *const null = NULL;
    memcpy(&taken, handle_pointer, sizeof taken);
    memcpy(handle_pointer, &null, sizeof null);
    return taken;
}
