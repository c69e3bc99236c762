#include "base/stop.h"

#include "base/error.h"
#include "base/os.h"
#include "base/thread.h"

#include <signal.h>
#include <stdlib.h>
#include <uv.h>

/* This is a global, because signals belong to the whole process. */
static struct stop stop;

static void request_stop(int signal) {
    stop.signal = signal;
    os_sleep(stop.grace_seconds);
    _Exit(STATUS_SIGNAL + signal);
}

static void await_pipe(void *handle) {
    uv_fs_t request;
    char byte;
    uv_buf_t buffer = uv_buf_init(&byte, 1);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a handle is a pointer on Windows. */
    int pipe = uv_open_osfhandle((uv_os_fd_t)strtoull(handle, NULL, 10));
    if (uv_fs_read(NULL, &request, pipe, &buffer, 1, -1, NULL) >= 0)
        request_stop(SIGINT);
}

struct stop *stop_watch(void) {
    char *handle = getenv("CHIPS_STOP_PIPE");
    os_catch_stops(request_stop);
    if (handle)
        thread_start_for_good(await_pipe, handle);
    return &stop;
}
