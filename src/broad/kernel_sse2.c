#include "base/cpu.h"

#ifdef HGI_X86
#include "base/simd_sse2.h"

#include "broad/kernel_all.h"

const hgi_kernel *hgi_kernel_sse2(void)
{
    return &kernel_table;
}
#endif
