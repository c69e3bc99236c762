/* Macros that every kernel program starts with. The build puts them before Random123's headers. */

/* A plain `inline` function has no definition to link on ROCm and Oclgrind. */
#define R123_STATIC_INLINE static inline
#define R123_USE_PHILOX_64BIT 0

/* Marks a function that is never inlined, so that its hot loop has the registers to itself. */
#define STAGE static __attribute__((noinline))

#define INLINE static inline __attribute__((always_inline))
