/* The program runs on any x86-64 processor, but a few of its loops gain much from the instructions
 * of later ones. A function that is marked WIDE is compiled for those, with all that it calls, and
 * may be called only if HAS_WIDE. */
#ifndef CHIPS_BASE_WIDE_H
#define CHIPS_BASE_WIDE_H

#ifdef __x86_64__
#define WIDE __attribute__((target("avx2,bmi,popcnt"), flatten))
#define HAS_WIDE (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
#else
#define WIDE
#define HAS_WIDE 0
#endif

#endif
