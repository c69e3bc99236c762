/* What differs between operating systems and is missing from libuv. os_posix.c has it for Linux and
 * macOS, and os_windows.c for Windows. Each also has text_begin() and text_end() of text.h. */
#ifndef CHIPS_BASE_OS_H
#define CHIPS_BASE_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define OS_IS_WINDOWS true
#define OS_PROGRAM_SUFFIX ".exe"
#else
#define OS_IS_WINDOWS false
#define OS_PROGRAM_SUFFIX ""
#endif

/* Picks this system's remedy, for a message. */
#if defined(_WIN32)
#define OS_ADVICE(linux, macos, windows) windows
#elif defined(__APPLE__)
#define OS_ADVICE(linux, macos, windows) macos
#else
#define OS_ADVICE(linux, macos, windows) linux
#endif

/* Sets up the standard streams and the heap. Call it before any thread starts. */
void os_prepare(void);

/* Calls `handler` on a thread of its own at Ctrl-C, at a request to terminate, or when the terminal
 * closes, with the number of the POSIX signal for that. Call it before any thread starts. */
void os_catch_stops(void (*handler)(int signal));

/* Calls `handler` if the process crashes, so it may do only what a signal handler may. If it
 * returns, the crash takes its usual course. */
void os_catch_crashes(void (*handler)(void));

/* This is finer than libuv's sleep, which counts whole milliseconds. */
void os_sleep(double seconds);

/* Syncs every file on the same disk as this open one. Windows cannot. */
bool os_sync_all(int file);

/* Locks an open file until it is closed or the process dies. Fails only if another process has the
 * lock, as some cluster file systems have no locks at all. */
bool os_lock(int file);

/* Maps the start of an open file for reading, or returns NULL. `size` must not be 0. */
const void *os_map(int file, size_t size);
void os_unmap(const void *data, size_t size);

/* The errno that stands for one of libuv's error codes. */
int os_errno(int libuv_code);

/* The width of the terminal on standard error, or 0 if that is no terminal. */
unsigned os_terminal_width(void);

/* This process's user, as libuv reports the owner of a file. */
unsigned os_user(void);

/* The number of the first core that this process may run on. */
unsigned os_first_core(void);

/* The most bytes that this process may map. */
uint64_t os_address_limit(void);

/* Asks for huge pages, where the system gives them to any user. */
void os_use_huge_pages(void *start, size_t size);

#endif
