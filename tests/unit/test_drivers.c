/* The signs of a GPU that OpenCL does not list, on made-up machines. */
#include "support.h"

#include "base/file.h"
#include "engine/opencl/drivers.h"

#include <dlfcn.h>
#include <ftw.h>
#include <string.h>
#include <unistd.h>

static int make_root(void **state) {
    *state = text_copy("/tmp/chips-root-XXXXXX");
    unsetenv("RUSTICL_ENABLE");
    return mkdtemp(*state) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static int remove_root(void **state) {
    int status = nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return status;
}

static void put(const char *root, const char *folder, const char *name, const char *line) {
    struct error error = {0};
    char *path = text_format("%s/%s", root, folder);
    assert_ok(file_make_folder(path, &error), &error);
    text_append(&path, "/%s", name);
    FILE *file = fopen(path, "we");
    assert_non_null(file);
    fprintf(file, "%s\n", line);
    fclose(file);
    free(path);
}

/* NULL expects no hint. */
static void assert_hint(const char *root, const char *words) {
    char *hint = drivers_hint(root, false);
    if (words ? !hint || !strstr(hint, words) : hint != NULL)
        fail_msg("the hint is '%s', not '%s'", hint ? hint : "", words ? words : "");
    free(hint);
}

static void only_real_cards_count(void **state) {
    static const char *const CARDS[][4] = {
        {"0x1a03", "0x2000", "0x030000", NULL}, /* ASPEED */
        {"0x102b", "0x0536", "0x030000", NULL}, /* Matrox */
        {"0x1002", "0x515e", "0x030000", NULL}, /* ATI ES1000 */
        {"0x1af4", "0x1050", "0x030000", NULL}, /* virtio */
        {"0x8086", "0x1572", "0x020000", NULL}, /* A network card. */
        {"0x8086", "0x56a0", "0x030000", "intel-opencl-icd"},
        {"0x1002", "0x74a1", "0x120000", "ROCm"},
        {"0x10de", "0x2330", "0x030200", "an NVIDIA GPU"},
    };
    EACH_CASE(i, LENGTH(CARDS)) {
        put(*state, "sys/bus/pci/devices/0000:01:00.0", "vendor", CARDS[i][0]);
        put(*state, "sys/bus/pci/devices/0000:01:00.0", "device", CARDS[i][1]);
        put(*state, "sys/bus/pci/devices/0000:01:00.0", "class", CARDS[i][2]);
        assert_hint(*state, CARDS[i][3]);
    }
}

static void cuda_without_opencl(void **state) {
    put(*state, "usr/local/cuda/lib64/stubs", "libcuda.so.1", "");
    assert_hint(*state, NULL);
    put(*state, "usr/lib/x86_64-linux-gnu", "libcuda.so.1", "");
    assert_hint(*state, "NVIDIA_DRIVER_CAPABILITIES");
    put(*state, "dev", "dxg", "");
    assert_hint(*state, "WSL2");
}

static void device_node_without_opencl(void **state) {
    put(*state, "dev", "nvidia3", "");
    assert_hint(*state, "libnvidia-opencl.so.1");
}

static void rusticl_hides_a_gpu(void **state) {
    put(*state, "etc/OpenCL/vendors", "rusticl.icd", "libRusticlOpenCL.so.1");
    put(*state, "dev/dri", "renderD128", "");
    put(*state, "sys/bus/pci/drivers/vmwgfx/0000:00:0f.0/drm", "renderD128", "");
    assert_hint(*state, NULL);
    put(*state, "sys/bus/pci/drivers/amdgpu/0000:01:00.0/drm", "renderD129", "");
    assert_hint(*state, "RUSTICL_ENABLE=radeonsi");
    setenv("RUSTICL_ENABLE", "radeonsi", 1);
    assert_hint(*state, NULL);
}

static void a_driver_off_the_path_is_loaded_whole(void **state) {
    if (drivers_have_nvidia())
        skip();
    put(*state, "usr/local/nvidia/lib64", "libnvidia-opencl.so.1", "This one does not load.");
    char *folder = text_format("%s/usr/lib64-nvidia", (char *)*state);
    assert_int_equal(symlink(MOUNTED_DRIVER, folder), 0);
    free(folder);
    drivers_load_nvidia(*state);
    folder = drivers_gather(*state, *state);
    assert_non_null(folder);
    free(folder);
    bool (*finds_cuda)(void) = __extension__(bool (*)(void))
        dlsym(dlopen("libnvidia-opencl.so.1", RTLD_LAZY), "finds_cuda");
    assert_true(finds_cuda && finds_cuda());
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(only_real_cards_count, make_root, remove_root),
        cmocka_unit_test_setup_teardown(cuda_without_opencl, make_root, remove_root),
        cmocka_unit_test_setup_teardown(device_node_without_opencl, make_root, remove_root),
        cmocka_unit_test_setup_teardown(a_driver_off_the_path_is_loaded_whole, make_root,
                                        remove_root),
        cmocka_unit_test_setup_teardown(rusticl_hides_a_gpu, make_root, remove_root)};
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
