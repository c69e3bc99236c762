# Cross-compiles for Windows with MinGW, and links everything but Windows' own libraries statically.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# MinGW's printf and strtod round as glibc's do, and Microsoft's do not. GCC does not align the stack
# for AVX on Windows (its bug 54412), so vector moves must not depend on that.
set(CMAKE_C_FLAGS_INIT "-D__USE_MINGW_ANSI_STDIO=1 -D_FILE_OFFSET_BITS=64 -Wa,-muse-unaligned-vector-move")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -Wl,--stack,8388608")
