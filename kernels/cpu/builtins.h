/* The types and functions of OpenCL C that cpu/main.cl uses. A driver supplies these. The built-in
 * device has no driver, so its build puts this file before the kernel. */
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef __SIZE_TYPE__ size_t;

#define VECTOR_TYPES(n)                                                                            \
    typedef ushort ushort##n __attribute__((ext_vector_type(n)));                                  \
    typedef uint uint##n __attribute__((ext_vector_type(n)));                                      \
    typedef ulong ulong##n __attribute__((ext_vector_type(n)));
/* clang-format off */
VECTOR_TYPES(2) VECTOR_TYPES(4) VECTOR_TYPES(8) VECTOR_TYPES(16)
/* clang-format on */

/* The host calls the kernels as plain functions, and keeps the work-item's number for them. */
#define __kernel
#define vec_type_hint(type)
    size_t builtin_work_item(void);
#define get_global_id(dimension) builtin_work_item()

#define as_ushort16(bits) __builtin_astype(bits, ushort16)
#define as_uint8(bits) __builtin_astype(bits, uint8)
#define as_uint16(bits) __builtin_astype(bits, uint16)
#define as_ulong4(bits) __builtin_astype(bits, ulong4)
#define convert_ushort16(lanes) __builtin_convertvector(lanes, ushort16)
#define convert_uint16(lanes) __builtin_convertvector(lanes, uint16)
#define convert_ulong8(lanes) __builtin_convertvector(lanes, ulong8)

#define atomic_add(counter, amount) __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED)
#define atomic_inc(counter) atomic_add(counter, 1)
#define popcount(bits) ((ulong)__builtin_popcountl(bits))
#define prefetch(address, count) __builtin_prefetch(address, 0, 2)
#define upsample(high, low) ((ulong)(high) << 32 | (low))
#define clz(bits) ((bits) ? (ulong)__builtin_clzl(bits) : 64)
#define mul_hi(a, b) ((ulong)((unsigned __int128)(a) * (b) >> 64))

static inline ulong min(ulong a, ulong b) {
    return a < b ? a : b;
}

static inline ulong max(ulong a, ulong b) {
    return a > b ? a : b;
}

#define LOAD(name, vector, element)                                                                \
    static inline vector name(size_t index, __global const element *array) {                       \
        vector lanes;                                                                              \
        __builtin_memcpy(&lanes, array + index * (sizeof lanes / sizeof *array), sizeof lanes);    \
        return lanes;                                                                              \
    }
LOAD(vload2, ulong2, ulong)
LOAD(vload8, uint8, uint)
LOAD(vload16, uint16, uint)

static inline void vstore4(uint4 lanes, size_t index, __global uint *array) {
    __builtin_memcpy(array + 4 * index, &lanes, sizeof lanes);
}
