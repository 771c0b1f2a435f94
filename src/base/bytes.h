/* Writing and reading a saved world. All is in whole 32-bit words, in the processor's byte order,
 * which arithmetic.h holds to be little-endian. */
#ifndef HGI_BYTES_H
#define HGI_BYTES_H

#include "base/context.h"

typedef struct {
    char *out; /* or NULL, to count */
    size_t size;
} hgi_writer;

/* `at` is aligned for a word. */
typedef struct {
    const char *at;
    size_t left;
    hgi_context *context; /* for failures */
    const char *call;
} hgi_reader;

/* Records why the bytes are refused, as printf would, and is false. */
#define HGI_REJECT(reader, ...)                                                                    \
    (hgi_fail((reader)->context, HG_ERROR_FORMAT, (reader)->call, "bytes: " __VA_ARGS__), false)

static inline uint64_t hgi_in_whole_words(uint64_t bytes)
{
    return (bytes + 3) / 4 * 4;
}

/* Room for so many bytes, and zeros after them up to a whole word. NULL while counting. */
HGI_INLINE char *hgi_claim(hgi_writer *writer, size_t bytes)
{
    char *at = writer->out ? writer->out + writer->size : NULL;
    size_t whole = (size_t)hgi_in_whole_words(bytes);
    writer->size += whole;
    if (at && whole > bytes)
        memset(at + bytes, 0, whole - bytes);
    return at;
}

HGI_INLINE void hgi_write(hgi_writer *writer, const void *data, size_t bytes)
{
    char *at = hgi_claim(writer, bytes);
    if (at)
        hgi_copy_bytes(at, data, bytes);
}

/* For data without padding. */
#define HGI_WRITE(writer, value) hgi_write(writer, &(value), sizeof(value))

/* Passes over an array and gives where it is, or rejects one that is longer than what is left. */
HGI_INLINE bool hgi_take(hgi_reader *reader, uint64_t count, size_t size, const void **array)
{
    uint64_t bytes = hgi_in_whole_words(count * size);
    if (HGI_UNLIKELY(bytes > reader->left))
        return HGI_REJECT(reader, "a section claims more than it holds");
    *array = reader->at;
    reader->at += bytes;
    reader->left -= (size_t)bytes;
    return true;
}

HGI_INLINE bool hgi_read(hgi_reader *reader, void *data, size_t bytes)
{
    const void *at;
    return hgi_take(reader, 1, bytes, &at) && memcpy(data, at, bytes);
}

#define HGI_READ(reader, value) hgi_read(reader, &(value), sizeof(value))

static inline bool hgi_is_read_to_end(const hgi_reader *reader)
{
    return reader->left == 0 || HGI_REJECT(reader, "a section holds more than it claims");
}

#endif
