#include "base/cpu.h"

#ifdef HGI_WASM
#include "base/simd_wasm.h"

#include "broad/kernel_all.h"

const hgi_kernel *hgi_kernel_wasm(void)
{
    return &kernel_table;
}
#endif
