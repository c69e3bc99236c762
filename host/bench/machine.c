#include "bench/machine.h"

#include "base/system.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

/* A virtual machine may give only a brand as the name, so the model's numbers follow it. The last
 * two are those of Arm. */
static char *describe_processor(void) {
    static const char *const NUMBERS[] = {"cpu family",      "model",    "stepping",
                                          "CPU implementer", "CPU part", NULL};
    char *text = system_processor();
    for (const char *const *key = NUMBERS; *key; key++) {
        char *value = system_file_value("/proc/cpuinfo", *key);
        if (*value)
            text_append(&text, ", %s %s", *key + (strncasecmp(*key, "cpu ", 4) == 0 ? 4 : 0),
                        value);
        free(value);
    }
    return text;
}

json_t *machine_describe(void) {
    char *processor = describe_processor(), *os = system_name();
    json_t *json = json_pack("{ss si ss so?}", "processor", processor, "cores", (int)system_cores(),
                             "os", os, "load", json_real(round(system_load() * 100) / 100));
    free(processor);
    free(os);
    return json;
}
