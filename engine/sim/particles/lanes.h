/* Several floats at a time, for the kernels alone: AVX2, NEON or WebAssembly's SIMD. Arithmetic is written
 * with the operators that GCC and Clang give to vectors. Any other compiler or processor leaves LANES
 * undefined, and gets only the plain loops. Every operation gives the bits that its plain twin does. */
#pragma once

#include "platform/compiler.h"

#include <stdbool.h>
#include <string.h>

#if defined __GNUC__ && defined __x86_64__
#include <immintrin.h>
#define LANES 8
#define WIDE __attribute__((target("avx2")))
#define HAS_LANES() __builtin_cpu_supports("avx2")
#elif defined __GNUC__ && defined __aarch64__
#include <arm_neon.h>
#define LANES 4
#define WIDE
#define HAS_LANES() true
#elif defined __wasm_simd128__
#include <wasm_simd128.h>
#define LANES 4
#define WIDE
#define HAS_LANES() true
#endif

#ifdef LANES

/* All that a WIDE function calls must be this. After a real call GCC may leave the upper halves of the
 * registers in use, which slows all the plain code that follows. */
#define WIDE_INLINED WIDE static SQUALL_INLINED

typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
/* A comparison of floats gives these: -1 where it holds, and 0 elsewhere. */
typedef int32_t ints __attribute__((vector_size(LANES * sizeof(int32_t))));
typedef uint32_t counts __attribute__((vector_size(LANES * sizeof(uint32_t))));

WIDE_INLINED floats lanes_load(const float *from)
{
    floats values;
    memcpy(&values, from, sizeof values);
    return values;
}

WIDE_INLINED void lanes_store(float *to, floats values)
{
    memcpy(to, &values, sizeof values);
}

WIDE_INLINED floats lanes_of(float value)
{
    return value - (floats){0};
}

WIDE_INLINED floats lanes_abs(floats values)
{
    return (floats)((ints)values & INT32_MAX);
}

WIDE_INLINED ints lanes_truncate(floats values)
{
    return __builtin_convertvector(values, ints);
}

/* For each processor: the least and the greatest, as squall_min() and squall_max() choose them; square roots;
 * and a bit for each lane in which a comparison holds. */
#ifdef __x86_64__

#define lanes_min(a, b) ((floats)_mm256_min_ps(a, b))
#define lanes_max(a, b) ((floats)_mm256_max_ps(a, b))
#define lanes_sqrt(values) _mm256_sqrt_ps(values)
#define lanes_bits(holds) ((uint64_t)_mm256_movemask_ps((floats)(holds)))

#elif defined __aarch64__

WIDE_INLINED floats lanes_min(floats a, floats b)
{
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

WIDE_INLINED floats lanes_max(floats a, floats b)
{
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

#define lanes_sqrt(values) vsqrtq_f32(values)
#define lanes_bits(holds) ((uint64_t)vaddvq_s32((holds) & (ints){1, 2, 4, 8}))

#else

#define lanes_min(a, b) ((floats)wasm_f32x4_pmin((v128_t)(b), (v128_t)(a)))
#define lanes_max(a, b) ((floats)wasm_f32x4_pmax((v128_t)(b), (v128_t)(a)))
#define lanes_sqrt(values) ((floats)wasm_f32x4_sqrt((v128_t)(values)))
#define lanes_bits(holds) ((uint64_t)wasm_i32x4_bitmask((v128_t)(holds)))

#endif
#endif
