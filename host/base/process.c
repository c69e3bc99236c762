#include "base/process.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3 };

static char *read_back(FILE *file) {
    char *text = NULL;
    size_t capacity = 0;
    rewind(file);
    if (getdelim(&text, &capacity, '\0', file) >= 0)
        return text;
    free(text);
    return text_copy("");
}

/* The stop signals are blocked in this process, and a child must not inherit that. */
static bool spawn_and_wait(const char *const *arguments, FILE *const *streams, int *status) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    pid_t child;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAMS; i++)
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    int code =
        posix_spawnp(&child, arguments[0], &actions, &attributes, (char **)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    errno = code;
    return code == 0 && waitpid(child, status, 0) == child;
}

char *process_run(const char *const *arguments, const char *input, struct error *error) {
    FILE *streams[STREAMS] = {tmpfile(), tmpfile(), tmpfile()};
    char *output = NULL;
    int status;
    if (!streams[0] || !streams[1] || !streams[2] || fputs(input, streams[0]) < 0 ||
        fseek(streams[0], 0, SEEK_SET) != 0) {
        file_fail(error, "write", "a temporary file");
    } else if (!spawn_and_wait(arguments, streams, &status)) {
        file_fail(error, "run", arguments[0]);
    } else if (status != 0) {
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
    char *self = realpath("/proc/self/exe", NULL);
    char *path = text_format("%s/%s", self ? dirname(self) : ".", relative);
    free(self);
    return path;
}
