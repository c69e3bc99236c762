#include "base/system.h"

#include "base/fs.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/text.h"
#include "base/thread.h"

#include <math.h>
#include <omp.h>
#include <string.h>
#include <time.h>
#include <uv.h>

char *system_file_line(const char *start, const char *end) {
    char line[4096] = "";
    char *path = text_format("%s%s", start, end);
    FILE *file = fs_stream(path, FS_READ);
    free(path);
    if (file && !fgets(line, sizeof line, file))
        *line = '\0';
    if (file)
        fclose(file);
    return text_prefix(line, strcspn(line, "\r\n"));
}

char *system_file_value(const char *path, const char *key) {
    FILE *file = fs_stream(path, FS_READ);
    char line[512];
    char *found = NULL;
    while (file && !found && fgets(line, sizeof line, file)) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        char *value = line + strlen(key) + strspn(line + strlen(key), " \t");
        if (*value != ':' && *value != '=')
            continue;
        value += 1 + strspn(value + 1, " \"");
        value[strcspn(value, "\"\n")] = '\0';
        found = text_printable(value, "");
    }
    if (file)
        fclose(file);
    return found ? found : text_copy("");
}

char *system_processor(void) {
    uv_cpu_info_t *cores = NULL;
    int count = 0;
    uv_cpu_info(&cores, &count);
    bool is_named = count && *cores->model && strcmp(cores->model, "unknown") != 0;
    char *name = text_printable(is_named ? cores->model : "processor", "");
    uv_free_cpu_info(cores, count);
    for (size_t length = strlen(name); length > 1 && name[length - 1] == ' ';)
        name[--length] = '\0';
    return name;
}

double system_other_work(void) {
    uv_cpu_info_t *cores = NULL;
    uv_rusage_t own = {0};
    int count = 0;
    uv_cpu_info(&cores, &count);
    uv_getrusage(&own);
    double seconds = -(double)(own.ru_utime.tv_sec + own.ru_stime.tv_sec) -
                     (double)(own.ru_utime.tv_usec + own.ru_stime.tv_usec) / 1e6;
    for (const uv_cpu_info_t *core = cores; count && core < cores + count; core++)
        seconds +=
            (double)(core->cpu_times.user + core->cpu_times.nice + core->cpu_times.sys) / 1e3;
    uv_free_cpu_info(cores, count);
    return count ? seconds / count : 0;
}

char *system_name(void) {
    uv_utsname_t system = {0};
    uv_os_uname(&system);
    char *name = OS_IS_WINDOWS ? text_printable(system.version, "")
                               : system_file_value("/etc/os-release", "PRETTY_NAME");
    text_append(&name, "%s%s %s", *name ? ", " : "", system.sysname, system.release);
    return name;
}

char *system_temporary_folder(void) {
    char path[4096] = "";
    uv_os_tmpdir(path, &(size_t){sizeof path});
    return text_copy(*path ? path : "/tmp");
}

double system_load(void) {
    double averages[3];
    uv_loadavg(averages);
    return OS_IS_WINDOWS ? NAN : averages[0];
}

/* Reads a control group's file of one number, or of two to be divided. It gives infinity if there
 * is no file or no limit. */
static double read_limit(const char *group, const char *name) {
    char *folder = text_format("/sys/fs/cgroup%s/", group);
    char *line = system_file_line(folder, name);
    char *end;
    double limit = strtod(line, &end);
    double period = strtod(end, NULL);
    free(line);
    free(folder);
    return limit > 0 ? limit / fmax(period, 1) : INFINITY;
}

/* In version 2 of control groups, the limits of every group above this process's own apply too. */
static double lowest_limit(const char *name) {
    char *group = system_file_value("/proc/self/cgroup", "0:");
    double lowest = read_limit("", name);
    for (char *slash; (slash = strrchr(group, '/')); *slash = '\0')
        lowest = fmin(lowest, read_limit(group, name));
    free(group);
    return lowest;
}

/* These are globals, because they describe the whole process. */
static unsigned sharers = 1;
static _Atomic unsigned threads;

void system_share_cores(unsigned processes) {
    sharers = processes;
    threads = 0;
}

unsigned system_cores(void) {
    return (unsigned)omp_get_num_procs();
}

unsigned system_threads(void) {
    const char *asked = getenv("OMP_NUM_THREADS");
    if (asked && strtol(asked, NULL, 10) > 0)
        return (unsigned)fmin((double)strtol(asked, NULL, 10), 1024);
    if (!threads) {
        double quota = fmin(lowest_limit("cpu.max"), read_limit("/cpu", "cpu.cfs_quota_us") /
                                                         read_limit("/cpu", "cpu.cfs_period_us"));
        threads = (unsigned)fmax(floor(fmin(system_cores(), ceil(quota)) / sharers), 1);
    }
    return threads;
}

uint64_t system_memory(void) {
    return (uint64_t)fmin(
        fmin((double)uv_get_total_memory(), (double)os_address_limit()),
        fmin(lowest_limit("memory.max"), read_limit("/memory", "memory.limit_in_bytes")));
}

enum { PAGE = 4 << 10, HUGE_PAGE = 2 << 20 };

/* The advice covers all the block's pages, since realloc() must copy a block that has two kinds. */
void *with_huge_pages(void *memory, size_t size) {
    size_t before = (uintptr_t)memory % PAGE;
    void *page = (void *)((uintptr_t)memory - before); /* NOLINT(performance-no-int-to-ptr) */
    if (size >= HUGE_PAGE)
        os_use_huge_pages(page, before + size);
    return memory;
}

void *large_array(size_t count, size_t size) {
    return with_huge_pages(allocate(count, size), count * size);
}

void large_copy(void *to, const void *from, size_t size) {
    if (size < (size_t)2 * HUGE_PAGE) {
        memcpy(to, from, size);
        return;
    }
#pragma omp parallel for num_threads(team_size(true)) schedule(dynamic)
    for (size_t done = 0; done < size; done += HUGE_PAGE)
        memcpy((char *)to + done, (const char *)from + done,
               size - done < HUGE_PAGE ? size - done : HUGE_PAGE);
}

/* Windows has no aligned_alloc(), so the block is cut from a larger one, whose address lies just
 * before it. */
void *pages_allocate(size_t size) {
    size_t unit = size >= HUGE_PAGE / 4 ? HUGE_PAGE : PAGE;
    size = (size + unit - 1) / unit * unit;
    char *whole = allocated(malloc(size + unit));
    char *pages = whole + unit - (uintptr_t)whole % unit;
    memcpy(pages - sizeof whole, &whole, sizeof whole);
    return with_huge_pages(pages, size);
}

void pages_free(void *pages) {
    free(pages ? ((void **)pages)[-1] : NULL);
}

double clock_now(void) {
    return (double)uv_hrtime() * 1e-9;
}

struct date clock_date(void) {
    struct date date;
    time_t now = time(NULL);
    strftime(date.text, sizeof date.text, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    return date;
}
