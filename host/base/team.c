#include "base/team.h"

#include "base/system.h"

#include <omp.h>
#include <stdatomic.h>

enum { MOST_TEAMS = 3 };

/* These are globals, because the cores belong to the whole process. */
static atomic_uint teams;
static _Thread_local enum { HAS_NONE, HAS_ONE, KEEPS_ONE } own;

unsigned team_size(bool is_large) {
    if (!is_large || omp_in_parallel())
        return 1;
    for (unsigned seen = teams; own == HAS_NONE && seen < MOST_TEAMS;)
        if (atomic_compare_exchange_weak(&teams, &seen, seen + 1))
            own = HAS_ONE;
    return own == HAS_NONE ? 1 : system_threads();
}

void team_dismiss(void) {
    if (own != HAS_ONE)
        return;
    omp_pause_resource_all(omp_pause_soft);
    own = HAS_NONE;
    teams--;
}

void team_keep(void) {
    teams -= own == HAS_ONE;
    own = KEEPS_ONE;
}
