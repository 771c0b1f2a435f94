/* Bytes that grow at their end. */
#ifndef CLI_READER_BUFFER_H
#define CLI_READER_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

/* Zero is empty. The owner frees `data`. */
typedef struct {
    void *data;
    size_t size, capacity;
} buffer;

/* Returns false, and changes nothing, if memory is short. */
bool buffer_append(buffer *to, const void *bytes, size_t size);

#endif
