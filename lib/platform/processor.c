#include "platform/processor.h"

#include <stdbool.h>

#ifdef __x86_64__
#include <cpuid.h>

static bool has_all(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

/* The compiler of the wheels has a __builtin_cpu_supports that always says no. */
infocap_vector_level ic_cpu_level(void) {
    enum {
        YMM_STATE = 0x06, /* that the system saves when it switches threads */
        ZMM_STATE = 0xE6
    };
    unsigned a = 0, b = 0, c = 0, d = 0, saved = 0;
    __cpuid(1, a, b, c, d);
    if (!has_all(c, bit_OSXSAVE | bit_AVX | bit_FMA))
        return INFOCAP_VECTOR_BASELINE;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    __cpuid_count(7, 0, a, b, c, d); /* any processor with XSAVE has this leaf */
    if (!has_all(saved, YMM_STATE) || !has_all(b, bit_AVX2))
        return INFOCAP_VECTOR_BASELINE;
    return has_all(saved, ZMM_STATE) &&
                   has_all(b, bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL)
               ? INFOCAP_VECTOR_AVX512
               : INFOCAP_VECTOR_AVX2;
}
#else
infocap_vector_level ic_cpu_level(void) {
    return INFOCAP_VECTOR_BASELINE;
}
#endif
