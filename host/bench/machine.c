#include "bench/machine.h"

#include "base/text.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

/* Returns the value on a file's first line like "key : value" or key="value", or else "". */
static char *find_value(const char *path, const char *key) {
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

/* A virtual machine may give only a brand as the name, so the model's numbers follow it. The last
 * two are those of Arm. */
static char *describe_processor(const char *architecture) {
    static const char *const NUMBERS[] = {"cpu family",      "model",    "stepping",
                                          "CPU implementer", "CPU part", NULL};
    char *name = find_value("/proc/cpuinfo", "model name"),
         *text = text_copy(*name ? name : architecture);
    for (const char *const *key = NUMBERS; *key; key++) {
        char *value = find_value("/proc/cpuinfo", *key);
        if (*value)
            text_append(&text, ", %s %s", *key + (strncasecmp(*key, "cpu ", 4) == 0 ? 4 : 0),
                        value);
        free(value);
    }
    free(name);
    return text;
}

json_t *machine_describe(void) {
    struct utsname system = {0};
    cpu_set_t cores = {0};
    double load = NAN;
    uname(&system);
    sched_getaffinity(0, sizeof cores, &cores);
    getloadavg(&load, 1);
    char *processor = describe_processor(system.machine),
         *os = find_value("/etc/os-release", "PRETTY_NAME");
    text_append(&os, "%s%s %s", *os ? ", " : "", system.sysname, system.release);
    json_t *json = json_pack("{ss si ss so?}", "processor", processor, "cores", CPU_COUNT(&cores),
                             "os", os, "load", json_real(round(load * 100) / 100));
    free(processor);
    free(os);
    return json;
}
