/* The vector type of the level being compiled, for files in kernels/ folders. */
#ifndef IC_VECTOR_H
#define IC_VECTOR_H

#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
#define IC_LANES 8
#elif defined(__AVX2__)
#define IC_LANES 4
#else
#define IC_LANES 2
#endif

#if defined(__AVX512F__) || defined(__aarch64__)
#define IC_REGISTERS 32
#else
#define IC_REGISTERS 16
#endif

#define IC_INLINE static inline __attribute__((always_inline))
#define IC_UNROLL _Pragma("GCC unroll 32")

/* Before a loop in which no pass reads or writes what another writes. */
#ifdef __clang__
#define IC_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define IC_INDEPENDENT _Pragma("GCC ivdep")
#endif

typedef double ic_vector __attribute__((vector_size(IC_LANES * sizeof(double))));

/* What a comparison yields: all ones in the lanes where it holds. */
typedef __typeof__((ic_vector){0} < (ic_vector){0}) ic_mask;
typedef uint64_t ic_bits __attribute__((vector_size(sizeof(ic_vector))));

IC_INLINE ic_vector ic_load(const double *from) {
    ic_vector value;
    memcpy(&value, from, sizeof value);
    return value;
}

IC_INLINE void ic_store(double *to, ic_vector value) {
    memcpy(to, &value, sizeof value);
}

IC_INLINE ic_vector ic_splat(double value) {
    return value - (ic_vector){0};
}

IC_INLINE ic_vector ic_select(ic_mask mask, ic_vector where_set, ic_vector elsewhere) {
    return (ic_vector)(((ic_mask)where_set & mask) | ((ic_mask)elsewhere & ~mask));
}

/* Compilers do not find the x86 instruction from the portable form, which is twice as slow. */
IC_INLINE ic_vector ic_minimum(ic_vector a, ic_vector b) {
#if IC_LANES == 8
    return _mm512_min_pd(a, b);
#elif IC_LANES == 4
    return _mm256_min_pd(a, b);
#elif defined(__x86_64__)
    return _mm_min_pd(a, b);
#else
    return ic_select(a < b, a, b);
#endif
}

/* The listed lanes of a and b, where those of b count on from IC_LANES. */
#ifdef __clang__
#define IC_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define IC_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (ic_bits){__VA_ARGS__})
#endif

#if IC_LANES == 8
#define IC_SHIFTED_LANES 7, 8, 9, 10, 11, 12, 13, 14
#define IC_EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14
#define IC_ODD_LANES 1, 3, 5, 7, 9, 11, 13, 15
#elif IC_LANES == 4
#define IC_SHIFTED_LANES 3, 4, 5, 6
#define IC_EVEN_LANES 0, 2, 4, 6
#define IC_ODD_LANES 1, 3, 5, 7
#else
#define IC_SHIFTED_LANES 1, 2
#define IC_EVEN_LANES 0, 2
#define IC_ODD_LANES 1, 3
#endif

/* The last lane of `before`, then all lanes of `value` but its last. */
IC_INLINE ic_vector ic_shift_in(ic_vector before, ic_vector value) {
    return IC_SHUFFLE(before, value, IC_SHIFTED_LANES);
}

/* Twice as many lanes, in single precision. */
typedef float ic_singles __attribute__((vector_size(sizeof(ic_vector))));

IC_INLINE ic_singles ic_load_singles(const float *from) {
    ic_singles value;
    memcpy(&value, from, sizeof value);
    return value;
}

/* The same IC_LANES values in each half. On x86 this is a mere load. */
IC_INLINE ic_singles ic_load_singles_twice(const float *from) {
#if IC_LANES == 8
    return _mm512_broadcast_f32x8(_mm256_loadu_ps(from));
#elif IC_LANES == 4
    return _mm256_broadcast_ps((const void *)from);
#else
    double both;
    memcpy(&both, from, sizeof both);
    return (ic_singles)(ic_vector){both, both};
#endif
}

/* Half 0 or 1 of the lanes, in double precision. */
IC_INLINE ic_vector ic_widen(ic_singles value, int64_t half) {
#if IC_LANES == 8
    return _mm512_cvtps_pd(half ? _mm512_extractf32x8_ps(value, 1) : _mm512_castps512_ps256(value));
#elif IC_LANES == 4
    return _mm256_cvtps_pd(half ? _mm256_extractf128_ps(value, 1) : _mm256_castps256_ps128(value));
#else
    return (ic_vector){value[2 * half], value[2 * half + 1]};
#endif
}

#endif
