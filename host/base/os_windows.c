/* Arguments and the environment are in UTF-8 because packaging/windows/chips.manifest says so. */
#include "base/os.h"

#include "base/fs.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <io.h>
#include <stdatomic.h>
#include <uv.h>

/* Windows' shells leave wildcards to the program, and this has the C library expand them. */
int _dowildcard = -1;

/* These are globals, because they belong to the whole process. */
static void (*on_stop)(int signal), (*on_crash)(void);
static UINT earlier_code_page;
static FILE *_Atomic spare_streams[64];

static void restore_console(void) {
    SetConsoleOutputCP(earlier_code_page);
}

void os_prepare(void) {
    for (int stream = 0; stream <= 2; stream++)
        _setmode(stream, _O_BINARY);
    earlier_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    SetDllDirectoryA(""); /* An OpenCL.dll in the current folder must not be loaded. */
}

static BOOL WINAPI handle_event(DWORD event) {
    restore_console();
    on_stop(event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT ? SIGINT : SIGTERM);
    return TRUE;
}

void os_catch_stops(void (*handler)(int signal)) {
    on_stop = handler;
    SetConsoleCtrlHandler(handle_event, TRUE);
}

static LONG WINAPI handle_crash(EXCEPTION_POINTERS *exception) {
    (void)exception;
    on_crash();
    return EXCEPTION_CONTINUE_SEARCH;
}

void os_catch_crashes(void (*handler)(void)) {
    on_crash = handler;
    SetUnhandledExceptionFilter(handle_crash);
}

/* Sleep() would last until the system clock's next tick, which can be 15 ms away. */
void os_sleep(double seconds) {
    enum {
        HIGH_RESOLUTION = 2
    }; /* CREATE_WAITABLE_TIMER_HIGH_RESOLUTION; older headers lack it. */
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    LARGE_INTEGER due = {.QuadPart = -(LONGLONG)(seconds * 1e7)};
    if (SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    CloseHandle(timer);
}

bool os_sync_all(int file) {
    (void)file;
    errno = ENOSYS;
    return false;
}

/* Nobody else can read a locked byte, so the lock is on one far past the file's end. */
bool os_lock(int file) {
    return LockFile(uv_get_osfhandle(file), 0, 1, 1, 0) || GetLastError() != ERROR_LOCK_VIOLATION;
}

const void *os_map(int file, size_t size) {
    HANDLE mapping = CreateFileMappingW(uv_get_osfhandle(file), NULL, PAGE_READONLY, 0, 0, NULL);
    void *data = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
    errno = os_errno(uv_translate_sys_error((int)GetLastError()));
    CloseHandle(mapping);
    return data;
}

void os_unmap(const void *data, size_t size) {
    (void)size;
    UnmapViewOfFile(data);
}

int os_errno(int libuv_code) {
    static const int CODES[][2] = {{UV_ENOENT, ENOENT},   {UV_EEXIST, EEXIST}, {UV_ENOSPC, ENOSPC},
                                   {UV_EACCES, EACCES},   {UV_EPERM, EACCES},  {UV_EBUSY, EBUSY},
                                   {UV_ENOTDIR, ENOTDIR}, {UV_EISDIR, EISDIR}, {UV_EROFS, EROFS},
                                   {UV_EINVAL, EINVAL},   {UV_ENOMEM, ENOMEM}};
    for (size_t i = 0; i < LENGTH(CODES); i++)
        if (CODES[i][0] == libuv_code)
            return CODES[i][1];
    return EIO;
}

unsigned os_terminal_width(void) {
    CONSOLE_SCREEN_BUFFER_INFO console;
    return GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &console)
               ? (unsigned)(console.srWindow.Right - console.srWindow.Left + 1)
               : 0;
}

unsigned os_user(void) {
    return 0;
}

unsigned os_first_core(void) {
    return 0;
}

uint64_t os_address_limit(void) {
    return UINT64_MAX;
}

void os_use_huge_pages(void *start, size_t size) {
    (void)start, (void)size;
}

/* Windows has no memory streams, so temporary files stand in. Making one is slow, so each is used
 * again. */
FILE *text_begin(struct text_builder *builder) {
    builder->file = NULL;
    for (size_t i = 0; !builder->file && i < LENGTH(spare_streams); i++)
        builder->file = atomic_exchange(&spare_streams[i], NULL);
    if (!builder->file && !(builder->file = fs_temporary(NULL)))
        end_for_lack_of("temporary files; set TMP to a folder with room");
    return builder->file;
}

char *text_end(struct text_builder *builder) {
    FILE *file = builder->file;
    builder->size = (size_t)ftello(file);
    builder->text = allocate(builder->size + 1, 1);
    if (ferror(file) || fseek(file, 0, SEEK_SET) != 0 ||
        fread(builder->text, 1, builder->size, file) < builder->size)
        end_for_lack_of("temporary files; set TMP to a folder with room");
    rewind(file);
    for (size_t i = 0; file && i < LENGTH(spare_streams); i++)
        file = atomic_exchange(&spare_streams[i], file);
    if (file)
        fclose(file);
    return builder->text;
}
