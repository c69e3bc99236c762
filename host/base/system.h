/* Facts about the machine, its clock, and memory for lookup tables. */
#ifndef CHIPS_BASE_SYSTEM_H
#define CHIPS_BASE_SYSTEM_H

#include <stddef.h>
#include <stdint.h>

/* How many threads are to compute at once: OMP_NUM_THREADS if that is set, and otherwise the cores
 * that this process may use, allowing for a container's CPU quota and for system_share_cores(). */
unsigned system_threads(void);

/* Says that so many processes, with this one, run on the same cores. */
void system_share_cores(unsigned processes);

/* The cores that this process may run on. */
unsigned system_cores(void);

/* The bytes of memory that this process may use. */
uint64_t system_memory(void);

/* The load average over the last minute, or NaN where the system has none. */
double system_load(void);

/* The seconds that other processes have used the processor since some moment, averaged over all its
 * cores. */
double system_other_work(void);

/* The caller frees these texts. */
char *system_processor(void);
char *system_name(void);
char *system_temporary_folder(void);
/* The first line of the file whose path is the two parts joined, or "" if it cannot be read. */
char *system_file_line(const char *start, const char *end);
/* The value on the first line like "key : value" or key="value" of one of Linux's files, or "". */
char *system_file_value(const char *path, const char *key);

/* Memory that is aligned for any vector, and not cleared. A large block gets huge pages where the
 * system has them, since lookups all over a table would miss the TLB. */
void *pages_allocate(size_t size);
void pages_free(void *pages);

/* As allocate(), with huge pages for a large array that will be used all over. */
void *large_array(size_t count, size_t size);
/* Asks for huge pages for memory that is already allocated, and returns it. */
void *with_huge_pages(void *memory, size_t size);
/* As memcpy(), but a large block is copied on all cores. */
void large_copy(void *to, const void *from, size_t size);

/* ---- The clock ---- */

/* The host's clock. All timing uses it, because some drivers get OpenCL's event times wrong. */

/* Seconds since an arbitrary moment. */
double clock_now(void);

struct date {
    char text[32];
};

/* The time in UTC, as in RFC 3339. Only the main thread may call it. */
struct date clock_date(void);

#endif
