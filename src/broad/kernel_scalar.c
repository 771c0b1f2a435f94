#include "base/simd_scalar.h"

#include "broad/kernel_all.h"

const hgi_kernel *hgi_kernel_scalar(void)
{
    return &kernel_table;
}
