/* Bytes from the disk, or from the caller. */
#include "document.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <windows.h>

static FILE *open_file(const char *path, bool *is_regular, uint64_t *size)
{
    wchar_t wide[4096];
    struct _stat64 file;
    errno = EINVAL;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, HGL_LENGTH(wide)) || _wstat64(wide, &file))
        return NULL;
    *is_regular = (file.st_mode & _S_IFMT) == _S_IFREG;
    *size = (uint64_t)file.st_size;
    return *is_regular ? _wfopen(wide, L"rb") : NULL;
}
#else
/* A pipe or a device might never end. */
static FILE *open_file(const char *path, bool *is_regular, uint64_t *size)
{
    struct stat file;
    if (stat(path, &file))
        return NULL;
    *is_regular = S_ISREG(file.st_mode);
    *size = (uint64_t)file.st_size;
    return *is_regular ? fopen(path, "rb") : NULL;
}
#endif

static char *room_for_file(hgl_reader *reader, hgl_pool *pool, uint64_t size)
{
    return hgl_spend(reader, HGL_BYTES, size) ? hgl_take(reader, pool, (size_t)size + 1, 1) : NULL;
}

static char *read_from_disk(hgl_reader *reader, hgl_pool *pool, const char *path, size_t *size)
{
    bool is_regular = true;
    uint64_t room = 0;
    FILE *stream = open_file(path, &is_regular, &room);
    if (!stream) {
        hgl_record(reader, HG_ERROR_FORMAT, "%s",
                   is_regular ? strerror(errno) : "it is not a file");
        return NULL;
    }
    char *bytes = room_for_file(reader, pool, room);
    *size = bytes ? fread(bytes, 1, (size_t)room, stream) : 0;
    if (ferror(stream))
        hgl_record(reader, HG_ERROR_FORMAT, "%s", strerror(errno));
    fclose(stream);
    return hgl_is_ok(reader) ? bytes : NULL;
}

char *hgl_read_file(hgl_reader *reader, hgl_pool *pool, const char *path, size_t *size)
{
    if (!hgl_spend(reader, HGL_FILES, 1))
        return NULL;
    if (!reader->options.read_file)
        return read_from_disk(reader, pool, path, size);
    const void *given = reader->options.read_file(reader->options.context, path, size);
    if (!given) {
        hgl_record(reader, HG_ERROR_FORMAT, "read_file did not find it");
        return NULL;
    }
    char *bytes = room_for_file(reader, pool, *size);
    return bytes ? memcpy(bytes, given, *size) : NULL;
}
