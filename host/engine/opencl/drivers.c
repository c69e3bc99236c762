#include "engine/opencl/drivers.h"

#include "base/digest.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/system.h"
#include "base/text.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { VENDOR_NVIDIA = 0x10de, VENDOR_AMD = 0x1002, VENDOR_INTEL = 0x8086 };
enum { CLASS_DISPLAY = 0x03, CLASS_ACCELERATOR = 0x12 };
enum { ATI_ES1000 = 0x515e, ATI_RAGE_XL = 0x4752 }; /* Display chips in old servers. */

static const char NVIDIA_LIBRARY[] = "libnvidia-opencl.so.1";

/* Folders off the loader's path in which NVIDIA's driver is mounted: by Google's Kubernetes Engine,
 * by Colab, by NVIDIA's GPU Operator and by NixOS. */
static const char NVIDIA_FOLDERS[] =
    "{/usr/local/nvidia/lib{64,},/usr/lib64-nvidia,"
    "/run/nvidia/driver/usr/lib{64,/*-linux-gnu},/run/opengl-driver/lib}";

static const struct driver {
    const char *stem; /* Part of the library's name, whatever its version. */
    const char *libraries[3];
} DRIVERS[] = {
    {"libnvidia-opencl", {NVIDIA_LIBRARY}},
    {"libamdocl", {"libamdocl64.so", "/opt/rocm/lib/libamdocl64.so"}},
    {"libigdrcl", {"libigdrcl.so", "/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so"}},
};

/* Linux's name for a GPU's driver, and Mesa's. Virtual adapters have render nodes too. */
static const char *const MESA_DRIVERS[][2] = {
    {"amdgpu", "radeonsi"},   {"i915", "iris"},        {"xe", "iris"},     {"nouveau", "nouveau"},
    {"panfrost", "panfrost"}, {"panthor", "panfrost"}, {"asahi", "asahi"}, {"msm", "freedreno"},
};

static glob_t find_paths(const char *root, const char *pattern) {
    glob_t found = {0};
    char *whole = text_format("%s%s", root, pattern);
    glob(whole, GLOB_BRACE, NULL, &found);
    free(whole);
    return found;
}

static bool exists(const char *root, const char *pattern) {
    glob_t found = find_paths(root, pattern);
    bool any = found.gl_pathc > 0;
    globfree(&found);
    return any;
}

bool drivers_have_nvidia(void) {
    return process_can_load(NVIDIA_LIBRARY);
}

/* The driver opens its other libraries by their bare names. Such a name matches a library that is
 * loaded already, wherever that came from. */
void drivers_load_nvidia(const char *root) {
    char *pattern = text_format("%s/%s", NVIDIA_FOLDERS, NVIDIA_LIBRARY);
    glob_t found = find_paths(root, pattern);
    for (size_t i = 0; i < found.gl_pathc && !drivers_have_nvidia(); i++) {
        *strrchr(found.gl_pathv[i], '/') = '\0';
        glob_t libraries = find_paths(
            found.gl_pathv[i],
            "/lib{nvidia-gpucomp.so.*,cuda.so.1,nvidia-nvvm*.so.4,nvidia-ptxjitcompiler.so.1,"
            "nvidia-compiler.so.*,nvidia-opencl.so.1}");
        for (size_t library = 0; library < libraries.gl_pathc; library++)
            process_can_load(libraries.gl_pathv[library]);
        globfree(&libraries);
    }
    globfree(&found);
    free(pattern);
}

/* Returns a JSON object that maps each .icd file's name to its library. */
static json_t *read_registered(const char *root) {
    json_t *files = json_object();
    glob_t found = find_paths(root, "/etc/OpenCL/vendors/*.icd");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *library = system_file_line(found.gl_pathv[i], "");
        if (*library)
            json_object_set_new(files, strrchr(found.gl_pathv[i], '/') + 1, json_string(library));
        free(library);
    }
    globfree(&found);
    return files;
}

/* A file that names a library which is gone registers nothing. */
static bool is_registered(json_t *files, const char *stem) {
    const char *name;
    json_t *library;
    json_object_foreach(files, name, library) {
        if (strstr(json_string_value(library), stem) &&
            process_can_load(json_string_value(library)))
            return true;
    }
    return false;
}

static bool add_unregistered(json_t *files, const struct driver *driver) {
    if (is_registered(files, driver->stem))
        return false;
    for (const char *const *library = driver->libraries; *library; library++) {
        if (!process_can_load(*library))
            continue;
        char *name = text_format("unregistered-%s.icd", driver->stem);
        json_object_set_new(files, name, json_string(*library));
        free(name);
        return true;
    }
    return false;
}

/* This does not use a struct draft, because the temporary name must be unique: MPI ranks write the
 * same file at once. */
static bool write_icd(const char *folder, const char *name, const char *library) {
    char *path = text_format("%s%s", folder, name);
    char *kept = system_file_line(path, "");
    char *temporary = text_format("%spart-XXXXXX", folder);
    bool written = strcmp(kept, library) == 0;
    int file = written ? -1 : mkstemp(temporary);
    if (file >= 0) {
        written = dprintf(file, "%s\n", library) > 0;
        written = close(file) == 0 && written && rename(temporary, path) == 0;
        if (!written)
            unlink(temporary);
    }

    free(temporary);
    free(kept);
    free(path);
    return written;
}

/* The folder is named for its contents, as machines with other drivers may share the cache. It
 * decides what code is loaded, so nobody else may write to it. */
static char *write_folder(const char *cache, json_t *files) {
    struct digest contents = digest_of_json(json_incref(files));
    char *folder = text_format("%s/vendors-%s", cache, digest_text(contents, 16).text);
    struct stat found;
    mkdir(folder, S_IRWXU);
    bool written = lstat(folder, &found) == 0 && S_ISDIR(found.st_mode) &&
                   found.st_uid == geteuid() && !(found.st_mode & (S_IWGRP | S_IWOTH));
    text_append(&folder, "/");

    const char *name;
    json_t *library;
    json_object_foreach(files, name, library) {
        written = written && write_icd(folder, name, json_string_value(library));
    }
    if (written)
        return folder;
    free(folder);
    return NULL;
}

char *drivers_gather(const char *root, const char *cache) {
    json_t *files = read_registered(root);
    bool added = false;
    for (size_t i = 0; i < LENGTH(DRIVERS); i++)
        added |= add_unregistered(files, &DRIVERS[i]);
    char *folder = added ? write_folder(cache, files) : NULL;
    json_decref(files);
    return folder;
}

/* The value that RUSTICL_ENABLE needs, if Rusticl is registered but hides a GPU because that
 * variable is not set. Otherwise NULL. */
static const char *hidden_by_rusticl(const char *root) {
    const char *enabled = getenv("RUSTICL_ENABLE");
    const char *hidden = NULL;
    if ((enabled && *enabled) || !exists(root, "/etc/OpenCL/vendors/*[Rr]usticl*.icd") ||
        !exists(root, "/dev/dri/renderD*"))
        return NULL;
    for (size_t i = 0; !hidden && i < LENGTH(MESA_DRIVERS); i++) {
        char *pattern = text_format("/sys/bus/*/drivers/%s/*/drm/renderD*", MESA_DRIVERS[i][0]);
        hidden = exists(root, pattern) ? MESA_DRIVERS[i][1] : NULL;
        free(pattern);
    }
    return hidden;
}

static unsigned long read_number(const char *folder, const char *name) {
    char *line = system_file_line(folder, name);
    unsigned long number = strtoul(line, NULL, 16);
    free(line);
    return number;
}

/* Whether the PCI bus has a GPU from this vendor. Asking by vendor leaves out the display adapters
 * of management controllers and of virtual machines. */
static bool has_card(const char *root, unsigned long vendor) {
    glob_t found = find_paths(root, "/sys/bus/pci/devices/*");
    bool any = false;
    for (size_t i = 0; !any && i < found.gl_pathc; i++) {
        const char *card = found.gl_pathv[i];
        if (read_number(card, "/vendor") != vendor)
            continue;
        unsigned long class = read_number(card, "/class") >> 16;
        unsigned long model = read_number(card, "/device");
        any = vendor == VENDOR_AMD ? (class == CLASS_DISPLAY || class == CLASS_ACCELERATOR) &&
                                         model != ATI_ES1000 && model != ATI_RAGE_XL
                                   : class == CLASS_DISPLAY;
    }
    globfree(&found);
    return any;
}

char *drivers_hint(const char *root, bool has_nvidia_library) {
    if (exists(root, "/dev/dxg"))
        return text_copy("WSL2 has a GPU, but OpenCL lists none; NVIDIA has no OpenCL driver for "
                         "WSL2, so use Linux itself, or for an Intel GPU install intel-opencl-icd");
    if (has_nvidia_library)
        return text_copy("NVIDIA's OpenCL driver is installed, but no GPU is listed; check "
                         "nvidia-smi and CUDA_VISIBLE_DEVICES, that this job or container was "
                         "given a GPU, and that OCL_ICD_VENDORS, if set, includes that driver");
    if (exists(root, "/dev/nvidia[0-9]*") ||
        exists(root,
               "/usr/{lib,lib64,lib/*-linux-gnu,local/nvidia/lib64,lib64-nvidia}/libcuda.so.1"))
        return text_format("NVIDIA's driver is installed without %s, so no GPU is listed; install "
                           "nvidia-opencl-icd or your system's equivalent, or start the container "
                           "with NVIDIA_DRIVER_CAPABILITIES=compute,utility",
                           NVIDIA_LIBRARY);

    const char *hidden = hidden_by_rusticl(root);
    if (hidden)
        return text_format("Rusticl lists no GPU unless it is told to; set RUSTICL_ENABLE=%s",
                           hidden);
    if (has_card(root, VENDOR_NVIDIA))
        return text_copy("this machine has an NVIDIA GPU that OpenCL does not list; install "
                         "NVIDIA's driver, and give the GPU to this job or container");
    if (has_card(root, VENDOR_AMD))
        return text_copy(
            "this machine has an AMD GPU that OpenCL does not list; install ROCm's "
            "OpenCL runtime, or Rusticl from Mesa 23.1 or later, and check that you may "
            "open /dev/kfd and /dev/dri/renderD*");
    if (has_card(root, VENDOR_INTEL))
        return text_copy("this machine has an Intel GPU that OpenCL does not list; install "
                         "intel-opencl-icd, and check that you may open /dev/dri/renderD*");
    return NULL;
}

bool drivers_may_have_gpu(const char *root) {
    json_t *files = read_registered(root);
    json_t *library;
    const char *name;
    drivers_load_nvidia(root);
    char *hint = drivers_hint(root, drivers_have_nvidia());
    bool may = hint != NULL;
    json_object_foreach(files, name, library) {
        may |= !strstr(json_string_value(library), "libpocl") &&
               !strstr(json_string_value(library), "libintelocl");
    }

    for (size_t i = 0; !may && i < LENGTH(DRIVERS); i++)
        may = add_unregistered(files, &DRIVERS[i]);
    json_decref(files);
    free(hint);
    return may;
}
