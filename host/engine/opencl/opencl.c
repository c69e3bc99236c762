#include "engine/opencl/opencl.h"

static const char *advice_for(cl_int code) {
    switch (code) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE:
    case CL_OUT_OF_HOST_MEMORY:
        return "it is out of memory; try --kernel direct or a smaller board";
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_WORK_GROUP_SIZE:
        return "it could not run the kernel; try a smaller --work-group, or another --device";
    case CL_DEVICE_NOT_AVAILABLE:
        return "it is busy or switched off; try another --device";
    default:
        return "try another --device, or a newer driver";
    }
}

bool opencl_ok(cl_int code, const char *call, struct error *error) {
    return code == CL_SUCCESS || FAIL(error, STATUS_FAILURE, "%s failed with OpenCL error %d: %s",
                                      call, code, advice_for(code));
}
