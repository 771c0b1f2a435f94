/* Saved worlds, for tests and for the fuzzer. */
#ifndef TESTS_SAVES_H
#define TESTS_SAVES_H

#include <hitgrid.h>

#include <stdbool.h>

enum { SAVE_HEADER_BYTES = 20, SAVE_CHECKSUM_BYTES = 16 };

/* The caller frees them. */
void *saved_bytes(const hg_world *world, size_t *size);
hg_status save_and_load(hg_world *to, const hg_world *from);

/* Makes the size in the header and the checksum right, as docs/saving.md defines them. */
void seal_save(void *bytes, size_t size);

/* Loads into a world that has a body. A refusal must give a reason, change nothing and take no
 * memory. What is accepted must save again, and bear steps, queries, moves and changes. Returns
 * whether it was. */
bool load_and_use(const void *bytes, size_t size);

#endif
