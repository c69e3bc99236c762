#include "schedule/pace.h"

#include <math.h>

static const double LAUNCH_SECONDS = 0.1, MOST_GROWTH = 16;

/* A first launch takes at most about this many table lookups, which any device does in a moment. */
static const double FIRST_LOOKUPS = 1 << 23;

struct pace pace_begin(const struct walk *walk) {
    const struct game *game = walk->policy->game;
    double chunks = ceil((double)game->max_moves / CHUNK_MOVES);
    double lookups = game->max_steps * chunks * ceil((double)game->bits / GROUP_CHIPS);
    uint64_t most = UINT64_C(1) << 31, top_score = game->scores[game->outcomes - 1];
    if (walk->training.graph && UINT64_MAX / top_score < most)
        most = UINT64_MAX / top_score;
    return (struct pace){(uint64_t)fmin(FIRST_LOOKUPS / lookups, (double)most), most};
}

void pace_record(struct pace *pace, uint64_t games, double seconds) {
    double fitting = (double)games * fmin(LAUNCH_SECONDS / fmax(seconds, 1e-9), MOST_GROWTH);
    /* A launch that was short because it was small says nothing against larger ones. */
    if (seconds < LAUNCH_SECONDS / 2)
        fitting = fmax(fitting, (double)pace->games);
    pace->games = (uint64_t)fmax(fmin(fitting, (double)pace->most), QUAD);
}

struct range pace_cut(const struct pace *pace, struct range wanted) {
    if (wanted.end - wanted.first > pace->games) {
        wanted.end = wanted.first + pace->games;
        if (pace->games >= 2 * (uint64_t)CPU_BLOCK)
            wanted.end -= wanted.end % CPU_BLOCK; /* Whole blocks are faster. */
    }
    return wanted;
}
