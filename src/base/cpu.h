/* Which instruction sets this build has, and this processor runs. */
#ifndef HGI_CPU_H
#define HGI_CPU_H

#include "base/common.h"

#if defined(__aarch64__) || defined(_M_ARM64)
#define HGI_NEON 1
#endif
#ifdef __wasm_simd128__
#define HGI_WASM 1
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "hitgrid needs a little-endian processor"
#endif

/* Both speak in HG_SIMD_ values. */
bool hgi_cpu_runs(uint32_t simd);
uint32_t hgi_cpu_best(void);

#endif
