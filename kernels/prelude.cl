/* Comes before Random123's headers in every program. */

/* A plain `inline` function has no definition to link on ROCm and Oclgrind. */
#define R123_STATIC_INLINE static inline
#define R123_USE_PHILOX_64BIT 0

/* A function with a hot loop that should have the registers to itself. */
#define STAGE static __attribute__((noinline))

#define INLINE static inline __attribute__((always_inline))
