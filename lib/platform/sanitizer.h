/* AddressSanitizer, which GCC and Clang announce differently. */
#ifndef IC_SANITIZER_H
#define IC_SANITIZER_H

#ifdef __SANITIZE_ADDRESS__
#define IC_HAS_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define IC_HAS_ASAN 1
#endif
#endif

/* IC_POISON has it report any use of these bytes. */
#ifdef IC_HAS_ASAN
#include <sanitizer/asan_interface.h>
#define IC_POISON(start, bytes) __asan_poison_memory_region(start, bytes)
#else
#define IC_HAS_ASAN 0
#define IC_POISON(start, bytes) ((void)0)
#endif

#endif
