#include "common/disk.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

enum { LONGEST_PATH = 4096 };

typedef struct wide_path {
    wchar_t text[LONGEST_PATH];
} wide_path;

/* A path that is not UTF-8 is in the user's code page, as a program's own argv is. One that is too
 * long comes out empty, and so names no file. */
static wide_path widen(const char *path) {
    wide_path wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide.text, LONGEST_PATH) &&
        !MultiByteToWideChar(CP_ACP, 0, path, -1, wide.text, LONGEST_PATH)) {
        wide.text[0] = 0;
    }
    return wide;
}

static bool fail_with_last_error(void) {
    const DWORD error = GetLastError();
    const bool absent = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ||
                        error == ERROR_INVALID_NAME || error == ERROR_BAD_PATHNAME ||
                        error == ERROR_INVALID_DRIVE || error == ERROR_BAD_NETPATH ||
                        error == ERROR_FILENAME_EXCED_RANGE;
    errno = absent ? ENOENT : EACCES;
    return false;
}

/* A handle that can only be asked about its file, and so is in nobody's way. */
static HANDLE open_to_ask(const char *path) {
    const wide_path wide = widen(path);
    return CreateFileW(wide.text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

bool grzi_disk_stat(const char *path, disk_entry *out) {
    const HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return fail_with_last_error();
    }
    BY_HANDLE_FILE_INFORMATION info;
    *out = (disk_entry){.kind = DISK_DEVICE};
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &info)) {
        *out = (disk_entry){.kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? DISK_FOLDER
                                                                                     : DISK_FILE,
                            .size = (int64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
                            .volume = info.dwVolumeSerialNumber,
                            .index = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
                            .read_only = (info.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0};
    }
    CloseHandle(file);
    return true;
}

/* The older of Windows' C libraries has no "x" mode in its fopen. */
FILE *grzi_disk_open(const char *path, const char *mode) {
    const wide_path wide = widen(path);
    const bool reading = mode[0] == 'r';
    const int flags =
        reading ? _O_RDONLY : _O_WRONLY | _O_CREAT | (strchr(mode, 'x') ? _O_EXCL : _O_TRUNC);
    const int descriptor = _wopen(wide.text, flags | _O_BINARY, _S_IREAD | _S_IWRITE);
    FILE *const stream = descriptor < 0 ? NULL : _fdopen(descriptor, reading ? "rb" : "wb");
    if (descriptor >= 0 && !stream) {
        _close(descriptor);
    }
    return stream;
}

char *grzi_disk_real_path(const char *path) {
    const HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    wide_path wide;
    const DWORD length = GetFinalPathNameByHandleW(file, wide.text, LONGEST_PATH, 0);
    CloseHandle(file);
    const int room = 3 * LONGEST_PATH; /* a unit of UTF-16 is at most three bytes of UTF-8 */
    char *const real = length > 0 && length < LONGEST_PATH ? malloc((size_t)room) : NULL;
    if (real) {
        WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, real, room, NULL, NULL);
    }
    return real;
}

bool grzi_disk_sync(FILE *stream, const disk_entry *old) {
    (void)old;
    return _commit(_fileno(stream)) == 0;
}

/* A file cannot be replaced while a game or a virus scanner is reading it, so wait for that. */
bool grzi_disk_replace(const char *from, const char *to) {
    enum { TRIES = 100, PAUSE_MILLISECONDS = 20 };
    const wide_path source = widen(from);
    const wide_path target = widen(to);
    for (int tried = 1; !MoveFileExW(source.text, target.text, MOVEFILE_REPLACE_EXISTING);
         tried++) {
        const DWORD error = GetLastError();
        if (tried == TRIES || (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION)) {
            return fail_with_last_error();
        }
        Sleep(PAUSE_MILLISECONDS);
    }
    return true;
}

void grzi_disk_remove(const char *path) {
    const wide_path wide = widen(path);
    DeleteFileW(wide.text);
}

#endif
