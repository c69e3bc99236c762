/* The built-in device: a back end (engine/sim/backend.h) that needs no driver. The build compiles
 * the CPU kernel into the program for each instruction set (cmake/builtin.cmake), and this runs the
 * widest that the processor has and CHIPS_ISA allows. */
#ifndef CHIPS_ENGINE_BUILTIN_BACKEND_H
#define CHIPS_ENGINE_BUILTIN_BACKEND_H

#include "engine/sim/backend.h"

/* Whether this build has the device. */
bool builtin_exists(void);

/* Adds the device to the list, if it exists. It fails only if CHIPS_ISA is not valid. */
bool builtin_list(struct backends *list, struct error *error);

#endif
