/* What the processor offers, and the choice among a kernel's builds. */
#ifndef IC_CPU_H
#define IC_CPU_H

#include "core/context.h"
#include "platform/processor.h"

/* The number of threads that this call may use; 1 inside a parallel task. */
int32_t ic_threads(infocap_context *context);

/* A file in a kernels/ folder defines `IC_AT_LEVEL(name)`, once per level. Its header declares
 * all builds with IC_DECLARE_KERNEL, and callers pick one with IC_KERNEL. */
#define IC_JOIN_(name, level) name##_##level
#define IC_JOIN(name, level) IC_JOIN_(name, level)
#define IC_AT_LEVEL(name) IC_JOIN(name, IC_LEVEL)
#define IC_DECLARE_KERNEL(type, name) extern type name##_baseline, name##_avx2, name##_avx512

#endif
