#include "base/cpu.h"

#ifdef HGI_NEON
#include "base/simd_neon.h"

#include "broad/kernel_all.h"

const hgi_kernel *hgi_kernel_neon(void)
{
    return &kernel_table;
}
#endif
