/* The vector levels of this kind of processor. */
#ifndef IC_PROCESSOR_H
#define IC_PROCESSOR_H

#include <infocap/context.h>

/* The highest that this one has. */
infocap_vector_level ic_cpu_level(void);

/* A kernel's build for the level of a context; see core/cpu.h. */
#ifdef __x86_64__
#define IC_KERNEL(context, name)                                                                   \
    ((context)->level == INFOCAP_VECTOR_AVX512 ? &name##_avx512                                    \
     : (context)->level == INFOCAP_VECTOR_AVX2 ? &name##_avx2                                      \
                                               : &name##_baseline)
#else
#define IC_KERNEL(context, name) ((void)(context), &name##_baseline)
#endif

#endif
