/* A level's files, found and parsed. XML is given the layout of Tiled's JSON, so that one reader
 * serves for both. */
#ifndef HGL_DOCUMENT_H
#define HGL_DOCUMENT_H

#include "fields.h"

typedef struct {
    const char *path;
    cJSON *root;
    uint64_t value_count;
    struct hgl_tileset *tileset; /* once it has been read as one */
} hgl_document;

/* `path` is taken from the folder of `from`, which may be NULL. A file that is open already is not
 * read again. NULL on failure. */
hgl_document *hgl_open(hgl_reader *reader, const hgl_document *from, const char *path);

/* Frees the last that was opened. */
void hgl_close_last(hgl_reader *reader);

/* The bytes are followed by a zero. */
char *hgl_read_file(hgl_reader *reader, hgl_pool *pool, const char *path, size_t *size);

cJSON *hgl_parse_xml(hgl_reader *reader, const char *text, size_t size);

#endif
