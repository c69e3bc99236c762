#include "bench/machine.h"

#include "base/system.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

/* A virtual machine may give only a brand as the name, so the model's numbers follow it. The last
 * two are those of Arm. */
static char *describe_processor(const char *architecture) {
    static const char *const NUMBERS[] = {"cpu family",      "model",    "stepping",
                                          "CPU implementer", "CPU part", NULL};
    char *name = system_file_value("/proc/cpuinfo", "model name"),
         *text = text_copy(*name ? name : architecture);
    for (const char *const *key = NUMBERS; *key; key++) {
        char *value = system_file_value("/proc/cpuinfo", *key);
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
    double load = NAN;
    uname(&system);
    getloadavg(&load, 1);
    char *processor = describe_processor(system.machine),
         *os = system_file_value("/etc/os-release", "PRETTY_NAME");
    text_append(&os, "%s%s %s", *os ? ", " : "", system.sysname, system.release);
    json_t *json = json_pack("{ss si ss so?}", "processor", processor, "cores", (int)system_cores(),
                             "os", os, "load", json_real(round(load * 100) / 100));
    free(processor);
    free(os);
    return json;
}
