/* Macros that every kernel program starts with. The build puts them before Random123's headers. */

/* A plain `inline` function has no definition to link on ROCm and Oclgrind. */
#define R123_STATIC_INLINE static inline
#define R123_USE_PHILOX_64BIT 0

/* NVIDIA's compiler takes the high half of a product in 64 bits, at the cost of another
 * instruction, so Philox and the dice name the instructions that they want. It also moves the
 * arithmetic on a 64-bit value to where that costs more, unless HOLD hides where the value came
 * from. */
#ifdef __NV_CL_C_VERSION
static inline uint high_product(uint a, uint b) {
    uint high;
    __asm__("mul.hi.u32 %0, %1, %2;" : "=r"(high) : "r"(a), "r"(b));
    return high;
}

static inline uint split_product(uint a, uint b, uint *high) {
    uint low, top;
    __asm__("{ .reg .u64 p; mul.wide.u32 p, %2, %3; mov.b64 {%0, %1}, p; }"
            : "=r"(low), "=r"(top)
            : "r"(a), "r"(b));
    *high = top;
    return low;
}

#define R123_USE_64BIT 0
#define R123_USE_MULHILO32_MULHI_INTRIN 1
#define R123_MULHILO32_MULHI_INTRIN high_product
#define R123_METAL_THREAD_ADDRESS_SPACE
#define SPLIT_PRODUCT split_product
#define HOLD(value) __asm__("" : "+l"(value))
#define HOLD_IN_LOOP(value) __asm__ volatile("" : "+l"(value))
#else
#define HOLD(value) (void)0
#define HOLD_IN_LOOP(value) (void)0
#endif

/* Marks a function that is never inlined, so that its hot loop has the registers to itself. */
#define STAGE static __attribute__((noinline))

#define INLINE static inline __attribute__((always_inline))
