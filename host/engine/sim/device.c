#include "engine/sim/device.h"

#include "base/memory.h"
#include "base/text.h"

const char *const KERNEL_NAMES[KERNEL_KINDS] = {"cpu", "gpu", "direct", "auto", "reference"};

void launch_add(struct launch *launch, struct job *job, struct range range, void *owner) {
    RESERVE(launch->chunks, launch->capacity, launch->count + 1);
    launch->chunks[launch->count++] = (struct game_chunk){job_retain(job), range, {0}, owner};
}

void launch_free(struct launch *launch) {
    for (size_t i = 0; i < launch->count; i++) {
        job_release(launch->chunks[i].job);
        counts_free(&launch->chunks[i].counts);
    }
    free(launch->chunks);
    *launch = (struct launch){0};
}

uint32_t device_probe_sum(uint64_t seed, size_t item) {
    uint32_t sum = 0;
    for (uint32_t word = 0; word < 2; word++)
        for (uint64_t quad = 0; quad < PHILOX_PROBE_QUADS; quad++) {
            philox4x32_ctr_t words =
                stream_quad((struct stream){.seed = seed}, item * PHILOX_PROBE_QUADS + quad, word);
            sum += words.v[0] + words.v[1] + words.v[2] + words.v[3];
        }
    return sum;
}

char *device_label(const struct device_info *info) {
    if (device_is_builtin(info))
        return text_format("the built-in device (%s)", info->name);
    return info->index == NO_INDEX ? text_format("the %s", info->name)
                                   : text_format("device %d (%s)", info->index, info->name);
}

const char *const MISFIT_REASONS[MISFITS] = {
    [TOO_LARGE] = "their tables are larger than the device's largest buffer",
    [TOO_LONG] =
        "one tournament could run for so long that the system's watchdog would stop the GPU"};
