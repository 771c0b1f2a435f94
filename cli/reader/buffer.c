#include "buffer.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool buffer_append(buffer *to, const void *bytes, size_t size)
{
    if (size == 0)
        return true;
    if (size > to->capacity - to->size) {
        if (size > SIZE_MAX / 2 - to->size)
            return false;
        size_t capacity = 2 * (to->size + size);
        void *data = realloc(to->data, capacity);
        if (!data)
            return false;
        to->data = data;
        to->capacity = capacity;
    }
    memcpy((char *)to->data + to->size, bytes, size);
    to->size += size;
    return true;
}
