/* output.h on Windows, where rename does not replace a file. */
#include "output.h"

#include "report.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

static bool move_into_place(const char *draft, const char *path)
{
    return MoveFileExA(draft, path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
           report("cannot write %s: it is a folder, read-only or in use (error %lu)", path,
                  (unsigned long)GetLastError());
}

bool output_write(const char *path, output_writer writer, const void *content)
{
    if (strcmp(path, "-") == 0) {
        _setmode(_fileno(stdout), _O_BINARY);
        writer(stdout, content);
        return true;
    }
    char draft[4096];
    snprintf(draft, sizeof draft, "%.4000s.%lu", path, (unsigned long)GetCurrentProcessId());
    int descriptor = _open(draft, _O_CREAT | _O_EXCL | _O_WRONLY | _O_BINARY, _S_IREAD | _S_IWRITE);
    if (descriptor < 0)
        return report_write_error(path);
    bool written = output_write_and_close(_fdopen(descriptor, "wb"), path, writer, content) &&
                   move_into_place(draft, path);
    if (!written)
        remove(draft);
    return written;
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *file)
{
    HANDLE handle = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                NULL, OPEN_EXISTING, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        return false;
    bool is_known = GetFileInformationByHandle(handle, file);
    CloseHandle(handle);
    return is_known;
}

bool output_would_replace(const char *input, const char *path)
{
    BY_HANDLE_FILE_INFORMATION in, out;
    return identify(input, &in) && identify(path, &out) &&
           in.dwVolumeSerialNumber == out.dwVolumeSerialNumber &&
           in.nFileIndexHigh == out.nFileIndexHigh && in.nFileIndexLow == out.nFileIndexLow;
}
