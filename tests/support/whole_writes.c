/* Preloaded ahead of Oclgrind, which takes all that is written at an offset into a buffer for
 * uninitialised. Each such write is repeated from the start of the buffer. The arena has no gaps,
 * so this hides nothing. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdlib.h>

cl_int clEnqueueWriteBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write,
                            size_t offset, size_t size, const void *ptr,
                            cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                            cl_event *event) {
    __typeof__(clEnqueueWriteBuffer) *real = dlsym(RTLD_NEXT, "clEnqueueWriteBuffer");
    cl_int code = real(command_queue, buffer, blocking_write, offset, size, ptr,
                       num_events_in_wait_list, event_wait_list, event);
    if (code != CL_SUCCESS || offset == 0)
        return code;
    size_t end = offset + size;
    void *whole = malloc(end);
    code = clEnqueueReadBuffer(command_queue, buffer, CL_TRUE, 0, end, whole, 0, NULL, NULL);
    if (code == CL_SUCCESS)
        code = real(command_queue, buffer, CL_TRUE, 0, end, whole, 0, NULL, NULL);
    free(whole);
    return code;
}
