/* An allocator that keeps count, checks what is given back, and fails when told to. */
#ifndef TESTS_LEDGER_H
#define TESTS_LEDGER_H

#include <hitgrid.h>

typedef struct {
    uint64_t fail_at; /* The number of the request to refuse, from 1, or 0. */
    size_t cap;       /* The most bytes to hold at once, or 0. */
    uint64_t requests, refusals;
    size_t bytes, peak_bytes;
} ledger;

/* Its blocks come filled with rubbish. */
hg_allocator ledger_allocator(ledger *book);

#endif
