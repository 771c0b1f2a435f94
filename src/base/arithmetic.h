/* Holds the compiler to IEEE arithmetic, one rounding for each operation, so that every platform
 * gives the same bits. It must come before any other code. */
#ifndef HGI_ARITHMETIC_H
#define HGI_ARITHMETIC_H

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) ||              \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) ||                                \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "hitgrid needs exact arithmetic: compile it with -fno-fast-math, or /fp:precise"
#endif

#if (defined(__i386__) && !defined(__SSE2_MATH__) && !defined(_M_IX86_FP)) ||                      \
    (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#error "hitgrid cannot use the x87's wider registers: compile it with -msse2 -mfpmath=sse"
#endif

/* Clang has no macro for most parts of fast maths, but on x86 it can switch them off. */
#if defined(__clang__) && __clang_major__ >= 12 && (defined(__x86_64__) || defined(__i386__))
#pragma float_control(precise, on)
#endif

/* A fused multiply-add rounds once, and only some processors have it. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
/* Even so, gcc 12's vectoriser fuses the products of a rotation, where it has the instructions. */
#if defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__) || defined(__ARM_FEATURE_COMPLEX)
#pragma GCC optimize("no-tree-slp-vectorize", "no-tree-loop-vectorize")
#endif
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#endif
