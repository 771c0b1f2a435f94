#include "output.h"

#include "report.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_beside_and_rename(const char *path, mode_t mode, output_writer writer,
                                    const void *content)
{
    char draft[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(draft, sizeof draft, "%.*s.XXXXXX", PATH_MAX, path);
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return report_write_error(path);
    /* Some file systems have no modes, and the content matters more. */
    (void)fchmod(descriptor, mode);
    bool written = output_write_and_close(fdopen(descriptor, "w"), path, writer, content) &&
                   (rename(draft, path) == 0 || report_write_error(path));
    if (!written)
        unlink(draft);
    return written;
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

bool output_write(const char *path, output_writer writer, const void *content)
{
    if (strcmp(path, "-") == 0) {
        writer(stdout, content);
        return true;
    }
    struct stat old;
    if (stat(path, &old) != 0)
        return write_beside_and_rename(path, new_file_mode(), writer, content);
    /* A device or a pipe must not be replaced, and nor must a link. */
    if (!S_ISREG(old.st_mode))
        return output_write_and_close(fopen(path, "w"), path, writer, content);
    char target[PATH_MAX];
    if (access(path, W_OK) != 0 || !realpath(path, target))
        return report_write_error(path);
    return write_beside_and_rename(target, old.st_mode & 0777, writer, content);
}

bool output_would_replace(const char *input, const char *path)
{
    struct stat in, out;
    bool piped = strcmp(input, "-") == 0;
    return (piped ? fstat(STDIN_FILENO, &in) : stat(input, &in)) == 0 && stat(path, &out) == 0 &&
           S_ISREG(out.st_mode) && in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}
