/* A scope holds a context, and owns every handle made in one R call. Scopes nest like R's frames.
 */
#include "shim.h"

#include <R_ext/RS.h>
#include <setjmp.h>

typedef struct {
    void *handle;
    release_fn release;
    infocap_context *context;
    int depth;
} slot;

static slot *slots;
static int slot_count, slot_capacity;

/* The last context waits here, with the memory that it keeps for reuse. */
static infocap_context *idle_context;
static infocap_vector_level best_level;

static SEXP pending_jump;
static int jump_is_pending, progress_is_shown;

void init_scopes(void) {
    pending_jump = R_MakeUnwindCont();
    R_PreserveObject(pending_jump);
}

void reserve_slot(void) {
    if (slot_count < slot_capacity)
        return;
    slots = R_Realloc(slots, 2 * slot_count + 16, slot);
    slot_capacity = 2 * slot_count + 16;
}

static const slot *innermost(void) {
    if (slot_count == 0)
        Rf_error("the library was called outside a scope");
    return &slots[slot_count - 1];
}

infocap_context *scope_context(void) {
    return innermost()->context;
}

int keep_handle(void *handle, release_fn release) {
    if (!handle)
        return 0;
    slots[slot_count] = (slot){handle, release, innermost()->context, innermost()->depth};
    return ++slot_count;
}

void *handle_at(int index) {
    if (index < 0 || index > slot_count)
        Rf_error("a handle was used after its scope had closed");
    return index ? slots[index - 1].handle : NULL;
}

static SEXP check_interrupt(void *unused) {
    (void)unused;
    R_CheckUserInterrupt();
    return R_NilValue;
}

static void hold_jump(void *target, Rboolean jumping) {
    if (jumping)
        longjmp(*(jmp_buf *)target, 1);
}

/* R must not jump through the library's frames, so a jump is held until the call has returned. */
static void watch(double fraction, void *context) {
    (void)fraction;
    jmp_buf target;
    if (jump_is_pending)
        return;
    if (setjmp(target)) {
        jump_is_pending = 1;
        infocap_context_cancel(context);
        return;
    }
    R_UnwindProtect(check_interrupt, NULL, hold_jump, &target, pending_jump);
}

static void watch_and_show(double fraction, void *context) {
    REprintf("\r%3.0f%%", 100 * fraction);
    progress_is_shown = 1;
    watch(fraction, context);
}

int finish(infocap_status status) {
    if (progress_is_shown)
        REprintf("\r    \r");
    progress_is_shown = 0;
    if (jump_is_pending) {
        jump_is_pending = 0;
        R_ContinueUnwind(pending_jump);
    }
    return (int)status;
}

static void release_context(void *context) {
    infocap_context_free(idle_context);
    idle_context = context;
}

/* Has the library's messages name R's functions and options. */
static void spell_settings(infocap_context *context) {
    static const char *const subjects[] = {"OPTION",   "CHOICE", "SWITCH", "STEP", "ENTRY",
                                           "NO_ENTRY", "EMPTY",  "TABLE",  "keep", "rename"};
    static const char *const spellings[] = {"$n =",
                                            "$n = \"$v\"",
                                            "$n = TRUE",
                                            "$n()",
                                            "$n = c($k = $v)",
                                            "$n = c($k = \"\")",
                                            "$n = character()",
                                            "the data frame",
                                            "keep_channels",
                                            "rename_channels"};
    infocap_context_spell_settings(context, subjects, spellings,
                                   sizeof subjects / sizeof *subjects);
}

static infocap_status open_context(infocap_context **out) {
    if (!idle_context) {
        const infocap_status status = infocap_context_new(out);
        best_level = infocap_context_vector_level(*out);
        spell_settings(*out);
        return status;
    }
    *out = idle_context;
    idle_context = NULL;
    infocap_context_resume(*out);
    infocap_context_set_threads(*out, 0);
    infocap_context_set_memory_limit(*out, 0);
    return infocap_context_set_vector_level(*out, best_level);
}

void scope_open(const int *depth, int *status) {
    reserve_slot();
    infocap_context *context = NULL;
    *status = (int)open_context(&context);
    if (!context)
        return;
    slots[slot_count++] = (slot){context, release_context, context, *depth};
    infocap_context_set_progress(context, watch, context);
}

void scope_show_progress(const int *show) {
    infocap_context_set_progress(scope_context(), *show ? watch_and_show : watch, scope_context());
}

void scope_release(const int *index) {
    void *handle = handle_at(*index);
    if (!handle)
        return;
    slots[*index - 1].handle = NULL;
    slots[*index - 1].release(handle);
}

void scope_close(const int *depth) {
    while (slot_count > 0 && slots[slot_count - 1].depth >= *depth) {
        const slot last = slots[--slot_count];
        last.release(last.handle);
    }
}
