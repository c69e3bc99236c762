#include "base/process.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <unistd.h>
#include <uv.h>

enum { STREAMS = 3 };

/* Leaves out the carriage returns that a program on Windows writes. */
static char *read_back(FILE *file) {
    struct bytes text = {0};
    rewind(file);
    for (int c; (c = getc(file)) != EOF;)
        if (c != '\r')
            bytes_put(&text, &(char){(char)c}, 1);
    bytes_put(&text, "", 1);
    return (char *)text.data;
}

static void on_end(uv_process_t *process, int64_t status, int signal) {
    *(bool *)process->data = !status && !signal;
}

/* Returns 0, or libuv's error if the program did not start. */
static int spawn_and_wait(const char *const *arguments, FILE *const *streams, bool *succeeded) {
    uv_loop_t loop;
    uv_process_t process = {.data = succeeded};
    uv_stdio_container_t stdio[STREAMS];
    for (int i = 0; i < STREAMS; i++)
        stdio[i] = (uv_stdio_container_t){UV_INHERIT_FD, .data.fd = fileno(streams[i])};
    uv_process_options_t options = {on_end, arguments[0], (char **)arguments,
                                    .stdio_count = STREAMS, .stdio = stdio};
    int code = uv_loop_init(&loop);
    if (code)
        return code;

    code = uv_spawn(&loop, &process, &options);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_close((uv_handle_t *)&process, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return code;
}

/* libuv aborts if it cannot open the descriptors of its first loop. */
static bool has_spare_descriptors(int file) {
    int spares[12];
    size_t count = 0;
    while (count < LENGTH(spares) && (spares[count] = dup(file)) >= 0)
        count++;
    for (size_t i = 0; i < count; i++)
        close(spares[i]);
    errno = count == LENGTH(spares) ? 0 : EMFILE;
    return count == LENGTH(spares);
}

char *process_run(const char *const *arguments, const char *input, struct error *error) {
    FILE *streams[STREAMS] = {fs_temporary(NULL), fs_temporary(NULL), fs_temporary(NULL)};
    char *output = NULL;
    bool succeeded = false;
    int code;
    if (!streams[0] || !streams[1] || !streams[2] || fputs(input, streams[0]) < 0 ||
        fseek(streams[0], 0, SEEK_SET) != 0) {
        file_fail(error, "write", "a temporary file");
    } else if (!has_spare_descriptors(fileno(streams[0]))) {
        file_fail(error, "run", arguments[0]);
    } else if ((code = spawn_and_wait(arguments, streams, &succeeded))) {
        error_set(error, STATUS_FAILURE, "cannot run %s: %s", arguments[0], uv_strerror(code));
    } else if (!succeeded) {
        char *complaint = read_back(streams[2]);
        error_set(error, STATUS_FAILURE, "%s failed: %.1000s", arguments[0], complaint);
        free(complaint);
    } else {
        output = read_back(streams[1]);
    }

    for (int i = 0; i < STREAMS; i++)
        if (streams[i])
            fclose(streams[i]);
    return output;
}

char *process_own_file(const char *relative) {
    char self[4096] = "";
    uv_exepath(self, &(size_t){sizeof self});
    char *path = path_parent(self);
    text_append(&path, "/%s", relative);
    return path;
}

bool process_can_load(const char *library) {
    uv_lib_t handle;
    bool loaded = uv_dlopen(library, &handle) == 0;
    if (!loaded)
        uv_dlclose(&handle);
    return loaded;
}
