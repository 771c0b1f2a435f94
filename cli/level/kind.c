#include "level/kind.h"

#include "report.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* A pipe is not looked into, since that would use its bytes up. */
uint64_t level_size_of_saved_world(const char *path)
{
    static const char SIGNATURE[] = "hitgrid";
    char start[sizeof SIGNATURE];
    struct stat file;
    FILE *stream = stat(path, &file) == 0 && S_ISREG(file.st_mode) ? fopen(path, "rb") : NULL;
    if (!stream)
        return 0;
    bool is_saved =
        fread(start, sizeof start, 1, stream) == 1 && memcmp(start, SIGNATURE, sizeof start) == 0;
    fclose(stream);
    return is_saved ? (uint64_t)file.st_size : 0;
}

bool level_is_named_by(const char *path)
{
    static const char *const ENDINGS[] = {".tmx",  ".tmj",   ".xml",     ".json",
                                          ".ldtk", ".ldtkl", ".hitgrid", NULL};
    const char *ending = strrchr(path, '.');
    for (int i = 0; ending && ENDINGS[i]; i++)
        if (strcasecmp(ending, ENDINGS[i]) == 0)
            return true;
    return level_size_of_saved_world(path) > 0;
}

bool level_report_no_reader(const char *path)
{
    return report("%s: this build cannot read levels: it needs expat, cJSON, zlib and zstd", path);
}
