#include "cli/signals.h"

#include "base/clock.h"
#include "base/error.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

static const double GRACE_SECONDS = 0.7;

static sigset_t stop_signals(void) {
    sigset_t signals;
    struct sigaction hangup;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 &&
        hangup.sa_handler != SIG_IGN) /* Not under nohup. */
        sigaddset(&signals, SIGHUP);
    return signals;
}

static void *watch(void *argument) {
    struct stop *stop = argument;
    sigset_t signals = stop_signals();
    int number = 0;
    while (sigwait(&signals, &number) != 0)
        continue;
    stop->signal = number;
    if (stop->is_heard)
        clock_sleep(GRACE_SECONDS);
    _Exit(STATUS_SIGNAL + number);
}

void signals_watch(struct stop *stop) {
    sigset_t blocked = stop_signals(), before;
    sigaddset(&blocked, SIGXFSZ); /* A file size limit then fails the write, as a full disk does. */
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    pthread_t thread;
    if (pthread_create(&thread, NULL, watch, stop) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_SETMASK, &before, NULL);
}
