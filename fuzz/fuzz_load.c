/* Any bytes are refused or make a valid world, though their checksum is right. */
#include "support/require.h"
#include "support/saves.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    void *sealed = copy_of_array(bytes, size, 1);
    seal_save(sealed, size);
    load_and_use(sealed, size);
    free(sealed);
    return 0;
}
