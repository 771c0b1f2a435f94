#include "ledger.h"

#include "require.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RUBBISH = 1 << 20 };

typedef union {
    size_t bytes;
    max_align_t alignment;
} block_header;

static void *allocate_block(void *context, size_t bytes)
{
    ledger *book = context;
    if (++book->requests == book->fail_at || (book->cap && bytes > book->cap - book->bytes)) {
        book->refusals++;
        return NULL;
    }
    block_header *header = malloc(sizeof *header + bytes);
    REQUIRE(header);
    header->bytes = bytes;
    book->bytes += bytes;
    if (book->bytes > book->peak_bytes)
        book->peak_bytes = book->bytes;
    return memset(header + 1, (int)(book->requests * 37 % 256),
                  bytes < MOST_RUBBISH ? bytes : MOST_RUBBISH);
}

static void release_block(void *context, void *memory, size_t bytes)
{
    ledger *book = context;
    block_header *header = (block_header *)memory - 1;
    REQUIRE(header->bytes == bytes && bytes <= book->bytes);
    book->bytes -= bytes;
    free(header);
}

hg_allocator ledger_allocator(ledger *book)
{
    return (hg_allocator){.allocate = allocate_block, .release = release_block, .context = book};
}
