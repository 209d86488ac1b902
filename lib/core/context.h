/* Errors, progress and cancel inside the library. */
#ifndef IC_CONTEXT_H
#define IC_CONTEXT_H

#include "core/spares.h"

#include <infocap/context.h>

#include <stdatomic.h>
#include <stddef.h>

enum {
    IC_MESSAGE_SIZE = 1024,
    IC_SETTINGS_SIZE = 128,
    IC_RULES_SIZE = 1024,
    IC_FOR_BATCH = 1 << 14
};

/* The part of a public call's progress that the running code stands for. */
typedef struct {
    infocap_context *context;
    double start, span;
} ic_stage;

struct infocap_context {
    /* The caller's context. Each worker thread has its own, which points here too. */
    infocap_context *root;
    int32_t threads;       /* 0 until ic_threads has counted the cores */
    int64_t allowed_cores; /* by the container; root only */
    infocap_vector_level level;
    int64_t memory_limit, default_memory_limit;
    atomic_bool cancelled; /* root only */
    ic_spares *spares;     /* root only; NULL under a caller's limit, which they could pass */
    void *dgemm, *dsyrk;   /* NULL until linalg has looked them up */
    infocap_progress_fn progress;
    void *progress_user;
    /* The texts keep what is often written out of the cache lines that all threads read. */
    char message[IC_MESSAGE_SIZE];
    int32_t open_calls;      /* that return a handle */
    bool steps_are_settings; /* as in a study, whose messages must name them so */
    ic_stage stage;
    double fraction, reported_at;
    char settings[IC_SETTINGS_SIZE];    /* that the message names */
    atomic_llong held_bytes;            /* root only */
    char spelling_rules[IC_RULES_SIZE]; /* root only */
};

/* The format may mark settings; see core/spelling.h. */
__attribute__((format(printf, 2, 3))) void ic_set_message(infocap_context *context,
                                                          const char *format, ...);

/* Adds to the current message, as for a remedy that applies only sometimes. */
__attribute__((format(printf, 2, 3))) void ic_extend_message(infocap_context *context,
                                                             const char *format, ...);

/* Puts text before the current message, to say where a failure happened. */
__attribute__((format(printf, 2, 3))) void ic_prefix_message(infocap_context *context,
                                                             const char *format, ...);

/* Records a message and yields the status: `return IC_FAIL(context, status, "...", ...)`. */
#define IC_FAIL(context, status, ...) (ic_set_message(context, __VA_ARGS__), (status))

/* Returns a failure to the caller. Scratch memory and IC_OWNED handles free themselves. */
#define IC_TRY(call)                                                                               \
    do {                                                                                           \
        const infocap_status tried_ = (call);                                                      \
        if (tried_ != INFOCAP_OK)                                                                  \
            return tried_;                                                                         \
    } while (0)

/* Refuses an argument unless the condition holds. */
#define IC_REQUIRE(context, condition, ...)                                                        \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return IC_FAIL(context, INFOCAP_ERROR_ARGUMENT, __VA_ARGS__);                          \
    } while (0)

#define IC_REQUIRE_POINTER(context, pointer)                                                       \
    IC_REQUIRE(context, pointer, "%s: %s is NULL", __func__, #pointer)

/* Refuses a count that no array could have, and NULL unless the count is 0. */
#define IC_REQUIRE_ARRAY(context, pointer, count)                                                  \
    do {                                                                                           \
        IC_REQUIRE(context, (uint64_t)(count) < UINT64_C(1) << 40,                                 \
                   "%s: %s cannot have %lld items", __func__, #pointer, (long long)(count));       \
        IC_REQUIRE(context, (pointer) || (count) == 0, "%s: %s is NULL", __func__, #pointer);      \
    } while (0)

/* Opens a public call. */
#define IC_BEGIN(context)                                                                          \
    do {                                                                                           \
        if (!(context))                                                                            \
            return INFOCAP_ERROR_ARGUMENT;                                                         \
        ic_begin(context);                                                                         \
    } while (0)

/* The body of a setter: checks the condition, with the message that follows it, and assigns. */
#define IC_SET(context, handle, member, value, ...)                                                \
    IC_BEGIN(context);                                                                             \
    IC_REQUIRE_POINTER(context, handle);                                                           \
    IC_REQUIRE(context, __VA_ARGS__);                                                              \
    (handle)->member = (value);                                                                    \
    return INFOCAP_OK

/* Opens a public call that returns a handle. Handles count against the memory limit from when they
 * are made until the outermost such call returns one. */
#define IC_BEGIN_OUT(context, out)                                                                 \
    if (out)                                                                                       \
        *(out) = NULL;                                                                             \
    IC_BEGIN(context);                                                                             \
    IC_REQUIRE_POINTER(context, out);                                                              \
    __attribute__((cleanup(ic_call_leave), unused)) const ic_call this_call =                      \
        ic_call_enter(context, out)

typedef struct {
    infocap_context *context;
    void *handle_pointer;
} ic_call;

ic_call ic_call_enter(infocap_context *context, void *handle_pointer);
void ic_call_leave(const ic_call *call);

void ic_begin(infocap_context *context);

/* Fails if the call was cancelled. Long loops call this or ic_progress at least every 20 ms. */
infocap_status ic_poll(infocap_context *context);

/* `for (int64_t i = 0; i < count; i++)` over items that each touch `width` values, but returns if
 * the call was cancelled. It looks before each batch, so the body still vectorises. */
// NOLINTBEGIN(bugprone-macro-parentheses): declarations
#define IC_FOR(context, i, count, width)                                                           \
    for (int64_t i = 0, i##_count = (count), i##_stop = 0;                                         \
         i == i##_stop && i < i##_count && ({                                                      \
             IC_TRY(ic_poll(context));                                                             \
             const int64_t i##_batch = 1 + (8 * (int64_t)IC_FOR_BATCH - 1) / (7 + (width));        \
             i##_stop = i##_count - i < i##_batch ? i##_count : i + i##_batch;                     \
         });)                                                                                      \
        for (; i < i##_stop; i++)
// NOLINTEND(bugprone-macro-parentheses)

/* As ic_poll, and records the share of the current stage that is done. */
infocap_status ic_progress(infocap_context *context, double fraction);

/* Until the end of the block, progress from 0 to 1 stands for `from` to `to` of the outer stage. */
#define IC_STAGE(context, from, to)                                                                \
    __attribute__((cleanup(ic_stage_leave), unused)) const ic_stage outer_stage =                  \
        ic_stage_enter(context, from, to)

ic_stage ic_stage_enter(infocap_context *context, double from, double to);
void ic_stage_leave(const ic_stage *outer);

#endif
