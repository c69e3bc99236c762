#include "opencl/choice.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

static const char *const SPEC_NAMES[] = {"auto", "gpu", "cpu", "reference", NULL};
enum { SPEC_AUTO, SPEC_GPU, SPEC_CPU };

bool choice_check_spec(const char *spec, struct error *error) {
    size_t length = strlen(spec);
    bool is_list = length && strspn(spec, "0123456789,") == length && spec[0] != ',' &&
                   spec[length - 1] != ',' && !strstr(spec, ",,");
    return is_list || text_find(spec, SPEC_NAMES) >= 0 ||
           FAIL(error, STATUS_USAGE,
                "--device %s: use auto, gpu, cpu, reference, or indices from 'chips devices' such "
                "as 0,2",
                spec);
}

static bool choose_by_index(const struct adapters *adapters, const char *spec, bool *chosen,
                            struct error *error) {
    while (*spec) {
        char *end;
        unsigned long index = strtoul(spec, &end, 10);
        spec = end + (*end == ',');
        if (index >= adapters->count)
            return FAIL(error, STATUS_USAGE,
                        "there is no device %lu; 'chips devices' lists devices 0 to %zu", index,
                        adapters->count - 1);
        if (adapters->item[index].defect) {
            *error = (struct error){STATUS_FAILURE, adapter_explain_defect(&adapters->item[index])};
            return false;
        }
        chosen[index] = true;
    }
    return true;
}

static bool is_candidate(const struct adapter *adapter, const char *type) {
    return strcmp(adapter->info.type, type) == 0 && adapter->info.same_as < 0 && !adapter->defect;
}

/* Several CPU devices are the same cores under different drivers, so only one is taken. A driver
 * that emulates a GPU on them is far slower than the others. */
static const struct adapter *best_cpu(const struct adapters *adapters) {
    const struct adapter *best = NULL;
    for (const struct adapter *adapter = adapters->item; adapter < adapters->item + adapters->count;
         adapter++)
        if (is_candidate(adapter, "cpu") && (!best || adapter->traits.is_cpu > best->traits.is_cpu))
            best = adapter;
    return best;
}

static bool choose_by_type(const struct adapters *adapters, const char *type, bool *chosen) {
    const struct adapter *only = strcmp(type, "cpu") == 0 ? best_cpu(adapters) : NULL;
    bool any = false;
    for (size_t i = 0; i < adapters->count; i++) {
        chosen[i] = only ? &adapters->item[i] == only : is_candidate(&adapters->item[i], type);
        any |= chosen[i];
    }
    return any;
}

static bool choose_automatically(struct choice *choice, const struct adapters *adapters,
                                 struct error *error) {
    choice->is_automatic = true;
    if (choose_by_type(adapters, "gpu", choice->is_chosen)) {
        choice->fallback = best_cpu(adapters);
        return true;
    }
    if (choose_by_type(adapters, "cpu", choice->is_chosen) ||
        choose_by_type(adapters, "other", choice->is_chosen))
        return true;
    error_set(error, STATUS_FAILURE,
              "no OpenCL device can run the kernels; install pocl-opencl-icd to run on the CPU, or "
              "use --device reference");
    return adapters_add_hint(adapters, error);
}

bool choice_make(struct choice *choice, const struct adapters *adapters, const char *spec,
                 struct error *error) {
    *choice = (struct choice){.is_chosen = NEW_ARRAY(bool, adapters->count)};
    int named = text_find(spec, SPEC_NAMES);
    if (named < 0)
        return choose_by_index(adapters, spec, choice->is_chosen, error);
    if (named == SPEC_AUTO)
        return choose_automatically(choice, adapters, error);
    if (choose_by_type(adapters, SPEC_NAMES[named], choice->is_chosen))
        return true;
    error_set(error, STATUS_FAILURE,
              "no OpenCL %s was found; 'chips devices' lists what there is, and --device auto "
              "takes the best of it",
              named == SPEC_GPU ? "GPU" : "CPU device");
    return named == SPEC_GPU && adapters_add_hint(adapters, error);
}
