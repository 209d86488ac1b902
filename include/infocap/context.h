/* A context holds the last error message, the resource limits, progress and cancel.
 * One thread uses it at a time; only infocap_context_cancel may be called from others. */
#ifndef INFOCAP_CONTEXT_H
#define INFOCAP_CONTEXT_H

#include <infocap/status.h>

typedef struct infocap_context infocap_context;

/* Vector instruction sets, in rising order. The baseline is SSE2 on x86-64 and NEON on aarch64. */
typedef enum infocap_vector_level {
    INFOCAP_VECTOR_BASELINE = 0,
    INFOCAP_VECTOR_AVX2 = 1,
    INFOCAP_VECTOR_AVX512 = 2
} infocap_vector_level;

/* Receives the share of the running call that is done, from 0 to 1. */
typedef void (*infocap_progress_fn)(double fraction, void *user);

/* Makes a context that may use every available core and three quarters of the memory. In a
 * container, those are the cores and the memory that its control groups allow. */
INFOCAP_API infocap_status infocap_context_new(infocap_context **out);

/* Frees a context. Handles made with it stay valid. */
INFOCAP_API void infocap_context_free(infocap_context *context);

/* Why the last call on this context failed, or "" if it did not. Valid until the next call. */
INFOCAP_API const char *infocap_context_message(const infocap_context *context);

/* The settings that the message names as remedies, such as "rate ignore_frame_numbers", with a
 * space between them, or "". Valid until the next call. */
INFOCAP_API const char *infocap_context_settings(const infocap_context *context);

/* Makes later messages and notices spell settings as another interface does; a count of 0 restores
 * C's names. A subject is a setting's name, which its spelling replaces, or a form of mention:
 * OPTION, CHOICE (of a value), SWITCH (to turn on), STEP (of preparation), ENTRY (a value for a
 * key), NO_ENTRY or EMPTY (a list). In a form's spelling, $n is the name, $h the name with hyphens,
 * $k the key and $v the value or a word for it, if any. TABLE is what to call a table in memory,
 * and FIRST_ROW is "0" to count its rows from 0. */
INFOCAP_API infocap_status infocap_context_spell_settings(infocap_context *context,
                                                          const char *const *subjects,
                                                          const char *const *spellings,
                                                          int64_t count);

/* Caps the threads of one call; 0 means one per available core. Results do not depend on it. */
INFOCAP_API infocap_status infocap_context_set_threads(infocap_context *context, int32_t threads);

/* Caps the bytes that one call may hold, its result included; 0 restores the default. Under
 * the default, a context also keeps up to 32 MiB of freed working memory for its next calls. */
INFOCAP_API infocap_status infocap_context_set_memory_limit(infocap_context *context,
                                                            int64_t bytes);

/* Lowers the vector level, which starts as the highest that the processor has. */
INFOCAP_API infocap_status infocap_context_set_vector_level(infocap_context *context,
                                                            infocap_vector_level level);

/* The vector level in use. */
INFOCAP_API infocap_vector_level infocap_context_vector_level(const infocap_context *context);

/* Has long calls report progress about every 25 ms, always on the calling thread. The callback
 * may call infocap_context_cancel and nothing else on this context. NULL removes it. */
INFOCAP_API infocap_status infocap_context_set_progress(infocap_context *context,
                                                        infocap_progress_fn callback, void *user);

/* Makes the running long call, and later ones, return INFOCAP_ERROR_CANCELLED.
 * It may wait for one LAPACK call. Safe from any thread and from a signal handler. */
INFOCAP_API void infocap_context_cancel(infocap_context *context);

/* Clears the cancel flag, so that the context can be used again. No call may be running on it. */
INFOCAP_API void infocap_context_resume(infocap_context *context);

#endif
