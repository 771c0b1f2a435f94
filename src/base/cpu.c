#include "base/cpu.h"

#ifdef HGI_X86
#ifndef _MSC_VER
#include <cpuid.h>
#endif

typedef struct {
    uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

static cpuid_leaf read_cpuid(int number)
{
    cpuid_leaf leaf;
#ifdef _MSC_VER
    __cpuidex((int *)&leaf, number, 0);
#else
    __cpuid_count(number, 0, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
#endif
    return leaf;
}

static uint32_t registers_saved_by_system(void)
{
#ifdef _MSC_VER
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static bool has_avx2(void)
{
    const uint32_t popcnt_xsave_avx = 1U << 23 | 1U << 27 | 1U << 28;
    const uint32_t bmi1_avx2_bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
    const uint32_t xmm_ymm = 6;
    return read_cpuid(0).eax >= 7 && (read_cpuid(1).ecx & popcnt_xsave_avx) == popcnt_xsave_avx &&
           (read_cpuid(7).ebx & bmi1_avx2_bmi2) == bmi1_avx2_bmi2 &&
           (registers_saved_by_system() & xmm_ymm) == xmm_ymm;
}
#endif

uint32_t hgi_cpu_best(void)
{
#if defined(HGI_X86)
    return has_avx2() ? HG_SIMD_AVX2 : HG_SIMD_SSE2;
#elif defined(HGI_NEON)
    return HG_SIMD_NEON;
#elif defined(HGI_WASM)
    return HG_SIMD_WASM;
#else
    return HG_SIMD_SCALAR;
#endif
}

bool hgi_cpu_runs(uint32_t simd)
{
    if (simd == HG_SIMD_BEST || simd == HG_SIMD_SCALAR)
        return true;
    uint32_t best = hgi_cpu_best();
    return simd == best || (simd == HG_SIMD_SSE2 && best == HG_SIMD_AVX2);
}
