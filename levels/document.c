#include "document.h"

#include <string.h>

/* ---- Paths ---- */

static bool is_separator(char letter)
{
    return letter == '/' || letter == '\\';
}

static size_t length_of_folder(const char *path, size_t length)
{
    while (length > 0 && !is_separator(path[length - 1]))
        length--;
    return length;
}

/* As the editors do, it takes ".." as text and follows no links. Archives need that too. */
static void join_paths(const char *from, const char *path, char *joined)
{
    bool is_absolute = is_separator(path[0]) || (path[0] && path[1] == ':');
    size_t length = is_absolute ? 0 : length_of_folder(from, strlen(from));
    while (length > 1 && path[0] == '.' && path[1] == '.' && is_separator(path[2])) {
        size_t parent = length_of_folder(from, length - 1);
        if (from[parent] == '.' || is_separator(from[parent]) || from[length - 2] == ':')
            break;
        length = parent;
        path += strlen("../");
    }
    memcpy(joined, from, length);
    for (; *path; path++)
        joined[length++] = (char)(is_separator(*path) ? '/' : *path);
    joined[length] = '\0';
}

/* ---- Parsing ---- */

static size_t count_bytes(const char *from, const char *to, char byte)
{
    size_t count = 0;
    for (; from < to; from++)
        count += *from == byte;
    return count;
}

static cJSON *parse_json(hgl_reader *reader, const char *text, size_t size)
{
    const char *end = text + size;
    size_t most_values =
        count_bytes(text, end, ',') + count_bytes(text, end, '[') + count_bytes(text, end, '{');
    if (!hgl_spend(reader, HGL_VALUES, most_values))
        return NULL;
    cJSON *root = cJSON_ParseWithLengthOpts(text, size + 1, &end, true);
    if (!root)
        hgl_record(reader, HG_ERROR_FORMAT,
                   "line %lu: the JSON is malformed, cut short, or nested over %d deep",
                   (unsigned long)count_bytes(text, end, '\n') + 1, CJSON_NESTING_LIMIT);
    return root;
}

static bool parse_document(hgl_reader *reader, hgl_document *document)
{
    hgl_pool pool = {0};
    size_t size = 0;
    uint64_t values_before = reader->spent[HGL_VALUES];
    const char *text = hgl_read_file(reader, &pool, document->path, &size);
    if (text) {
        bool is_json = text[strspn(text, "\xEF\xBB\xBF \t\r\n")] == '{';
        document->root = (is_json ? parse_json : hgl_parse_xml)(reader, text, size);
    }
    document->value_count = reader->spent[HGL_VALUES] - values_before;
    hgl_free_pool(&pool);
    return document->root != NULL;
}

/* ---- Opening ---- */

static hgl_document *open_path(hgl_reader *reader, const char *path)
{
    hgl_document **documents = reader->documents.items;
    for (size_t i = 0; i < reader->documents.count; i++)
        if (strcmp(documents[i]->path, path) == 0)
            return documents[i];
    size_t size = strlen(path) + 1;
    hgl_document *document = hgl_take(reader, &reader->lasting, 1, sizeof *document + size);
    hgl_document **entry = hgl_append(reader, &reader->documents, 1, sizeof(hgl_document *));
    if (!document || !entry)
        return NULL;
    *entry = document;
    document->path = memcpy(document + 1, path, size);
    size_t mark = hgl_enter(reader, "%s", path);
    bool is_parsed = parse_document(reader, document);
    return hgl_leave(reader, mark) && is_parsed ? document : NULL;
}

hgl_document *hgl_open(hgl_reader *reader, const hgl_document *from, const char *path)
{
    if (!from)
        return open_path(reader, path);
    hgl_pool pool = {0};
    hgl_document *document = NULL;
    char *joined = hgl_take(reader, &pool, strlen(from->path) + strlen(path) + 1, 1);
    if (joined) {
        join_paths(from->path, path, joined);
        document = open_path(reader, joined);
    }
    hgl_free_pool(&pool);
    return document;
}

void hgl_close_last(hgl_reader *reader)
{
    hgl_document *document = ((hgl_document **)reader->documents.items)[--reader->documents.count];
    reader->spent[HGL_VALUES] -= document->value_count;
    cJSON_Delete(document->root);
}
