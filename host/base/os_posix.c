/* The functions of os.h, for Linux and macOS. */
#include "base/os.h"

#include "base/fs.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <malloc.h>
#endif

/* SIGFPE is left out, because PoCL handles it to step over divisions by zero. */
static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGILL, SIGABRT};

/* These are globals, because signals belong to the whole process. */
static sigset_t stops;
static struct sigaction earlier[LENGTH(CRASHES)];
static void (*on_stop)(int signal), (*on_crash)(void);

#ifdef __GLIBC__
/* Under these variables, libgomp pins every thread that starts a team to the first core, and all
 * the threads that those start inherit that. It reads them as it is loaded, so they are replaced in
 * a function that runs even earlier. */
static void forbid_pinning(int count, char **arguments, char **environment) {
    static const char *const PINNING[] = {"OMP_PROC_BIND=", "OMP_PLACES=", "GOMP_CPU_AFFINITY="};
    static char unpinned[] = "OMP_PROC_BIND=false";
    (void)count, (void)arguments;
    for (; *environment; environment++)
        for (size_t i = 0; i < LENGTH(PINNING); i++)
            if (strncmp(*environment, PINNING[i], strlen(PINNING[i])) == 0)
                *environment = unpinned;
}

__attribute__((section(".preinit_array"),
               used)) static void (*const BEFORE_LIBRARIES)(int, char **, char **) = forbid_pinning;
#endif

void os_prepare(void) {
    /* If a standard stream is closed, a file could take its descriptor and receive all that is
     * printed. These stand-ins are read-only, so printing still fails. */
    int file;
    do
        file = open("/dev/null", O_RDONLY);
    while (file >= 0 && file <= STDERR_FILENO);
    if (file >= 0)
        close(file);
#ifdef __GLIBC__
    /* Otherwise each thread's heap keeps the large blocks that it has freed. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 2 << 20);
#endif
}

static void await_stop(void *unused) {
    (void)unused;
    int number = 0;
    while (sigwait(&stops, &number) != 0)
        continue;
    on_stop(number);
}

/* The signals are blocked and waited for, because PoCL's compiler would replace a handler such as
 * libuv's. */
void os_catch_stops(void (*handler)(int signal)) {
    struct sigaction hangup;
    on_stop = handler;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* No nohup. */
        sigaddset(&stops, SIGHUP);
    sigset_t blocked = stops;
    sigaddset(&blocked, SIGXFSZ); /* A file size limit then fails the write, as a full disk does. */
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);
    thread_start_for_good(await_stop, NULL);
}

static void handle_crash(int number) {
    on_crash();
    for (size_t i = 0; i < LENGTH(CRASHES); i++)
        sigaction(CRASHES[i], &earlier[i], NULL);
    raise(number);
}

/* A handler that LLVM installs later puts this one back before it raises the signal again. */
void os_catch_crashes(void (*handler)(void)) {
    struct sigaction action = {.sa_handler = handle_crash, .sa_flags = SA_ONSTACK};
    on_crash = handler;
    for (size_t i = 0; i < LENGTH(CRASHES); i++)
        sigaction(CRASHES[i], &action, &earlier[i]);
}

void os_sleep(double seconds) {
    nanosleep(&(struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}, NULL);
}

bool os_sync_all(int file) {
#ifdef __linux__
    return syncfs(file) == 0;
#else
    sync();
    return fs_sync(file);
#endif
}

bool os_lock(int file) {
    return flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

const void *os_map(int file, size_t size) {
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    return data == MAP_FAILED ? NULL : data;
}

void os_unmap(const void *data, size_t size) {
    munmap((void *)data, size);
}

int os_errno(int libuv_code) {
    return -libuv_code;
}

unsigned os_terminal_width(void) {
    struct winsize window = {0};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0 ? 0 : window.ws_col ? window.ws_col : 80;
}

unsigned os_user(void) {
    return geteuid();
}

unsigned os_first_core(void) {
    unsigned core = 0;
#ifdef __linux__
    cpu_set_t cores = {0};
    sched_getaffinity(0, sizeof cores, &cores);
    while (core < CPU_SETSIZE && !CPU_ISSET(core, &cores))
        core++;
#endif
    return core;
}

uint64_t os_address_limit(void) {
    struct rlimit space = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &space);
    return space.rlim_cur == RLIM_INFINITY ? UINT64_MAX : space.rlim_cur;
}

void os_use_huge_pages(void *start, size_t size) {
    (void)start, (void)size;
#ifdef __linux__
    madvise(start, size, MADV_HUGEPAGE);
#endif
}

FILE *text_begin(struct text_builder *builder) {
    return builder->file = allocated(open_memstream(&builder->text, &builder->size));
}

char *text_end(struct text_builder *builder) {
    return allocated(fclose(builder->file) == 0 ? builder->text : NULL);
}
