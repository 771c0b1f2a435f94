#include "broad/kernel.h"

#include "base/cpu.h"

const hgi_kernel *hgi_kernel_for(uint32_t simd)
{
    switch (simd) {
#ifdef HGI_X86
    case HG_SIMD_SSE2:
        return hgi_kernel_sse2();
    case HG_SIMD_AVX2:
        return hgi_kernel_avx2();
#endif
#ifdef HGI_NEON
    case HG_SIMD_NEON:
        return hgi_kernel_neon();
#endif
#ifdef HGI_WASM
    case HG_SIMD_WASM:
        return hgi_kernel_wasm();
#endif
    default:
        return hgi_kernel_scalar();
    }
}
