#include "base/system.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <omp.h>
#include <sched.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

char *system_file_value(const char *path, const char *key) {
    FILE *file = fopen(path, "re");
    char line[512], *found = NULL;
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
    char *name = system_file_value("/proc/cpuinfo", "model name");
    text_append(&name, "%s", *name ? "" : "processor");
    return name;
}

/* Reads a control group's file of one number, or of two to be divided. It gives infinity if there
 * is no file or no limit. */
static double read_limit(const char *group, const char *name) {
    char *path = text_format("/sys/fs/cgroup%s/%s", group, name), line[64] = "", *end;
    FILE *file = fopen(path, "re");
    free(path);
    if (file && !fgets(line, sizeof line, file))
        *line = '\0';
    if (file)
        fclose(file);
    double limit = strtod(line, &end), period = strtod(end, NULL);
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

unsigned system_first_core(void) {
    cpu_set_t cores = {0};
    unsigned core = 0;
    sched_getaffinity(0, sizeof cores, &cores);
    while (core < CPU_SETSIZE && !CPU_ISSET(core, &cores))
        core++;
    return core;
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
    struct rlimit space = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &space);
    return (uint64_t)fmin(
        fmin((double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
             (double)space.rlim_cur),
        fmin(lowest_limit("memory.max"), read_limit("/memory", "memory.limit_in_bytes")));
}

enum { PAGE = 4 << 10, HUGE_PAGE = 2 << 20 };

static void *with_huge_pages(char *memory, size_t size) {
    size_t skipped = -(uintptr_t)memory % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE)
        madvise(memory + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return memory;
}

void *large_array(size_t count, size_t size) {
    return with_huge_pages(allocate(count, size), count * size);
}

void *pages_allocate(size_t size) {
    size_t unit = size >= HUGE_PAGE / 4 ? HUGE_PAGE : PAGE;
    size = (size + unit - 1) / unit * unit;
    return with_huge_pages(allocated(aligned_alloc(unit, size)), size);
}

void pages_free(void *pages) {
    free(pages);
}
