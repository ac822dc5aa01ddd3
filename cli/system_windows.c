#include "system.h"

#ifdef _WIN32

#include <common/disk.h>

#include <stdlib.h>
#include <windows.h>

#include <shellapi.h>

static UINT console_page;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(console_page);
}

/* The words last as long as the process. */
void use_utf8(int *count, char ***words) {
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    *words = wide ? calloc((size_t)*count + 1, sizeof(char *)) : NULL;
    if (!*words) {
        abort();
    }
    for (int i = 0; i < *count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        char *word = (*words)[i] = malloc((size_t)size);
        if (!word) {
            abort();
        }
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, word, size, NULL, NULL);
    }
    LocalFree(wide);
    console_page = GetConsoleOutputCP();
    if (console_page && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
}

/* A mutex that is named after the folder's identity. */
folder_lock lock_folder(const char *folder) {
    disk_entry entry;
    HANDLE mutex = NULL;
    if (grzi_disk_stat(folder, &entry)) {
        char name[64];
        snprintf(name, sizeof name, "graze-%08lx-%08lx%08lx", (unsigned long)entry.volume,
                 (unsigned long)(entry.index >> 32), (unsigned long)entry.index);
        mutex = CreateMutexA(NULL, FALSE, name);
    }
    if (mutex) {
        WaitForSingleObject(mutex, INFINITE);
    }
    return (folder_lock){(intptr_t)mutex};
}

void unlock_folder(folder_lock held) {
    if (held.handle) {
        ReleaseMutex((HANDLE)held.handle);
        CloseHandle((HANDLE)held.handle);
    }
}

#endif
