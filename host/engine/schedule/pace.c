#include "engine/schedule/pace.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

static const double LAUNCH_SECONDS = 0.1, LONGEST_LAUNCH = 1, MOST_GROWTH = 16,
                    OVERHEAD_SECONDS = 0.01;

/* A first launch takes at most about this many table lookups. */
static const double FIRST_LOOKUPS = 1 << 23;

/* Up to this many chips, a board's lookup tables fit in a processor's cache, so the strategy hardly
 * affects the cost. */
enum { MOST_ALIKE_CHIPS = 12 };

/* Each task has counters of its own, so a launch has at most about this many for one job. */
enum { MOST_TASKS = 256 };

/* Every GPU runs at least so many work-items at once on each compute unit. */
enum { LEAST_ITEMS_PER_UNIT = 64 };

void pace_fit(struct pace *pace, const struct device_info *device) {
    bool is_gpu = strcmp(device->type, "gpu") == 0;
    pace->least_games =
        is_gpu ? (double)device->units * (double)LEAST_ITEMS_PER_UNIT * (double)QUAD : 0;
    pace->has_watchdog = device->has_watchdog;
    pace->block_games =
        strcmp(device->type, "cpu") == 0 ? (double)device->units * (double)CPU_BLOCK : 0;
}

static uint64_t family_of(const struct job *job) {
    uint64_t family = 0;
    if (job->rules.chips.count > MOST_ALIKE_CHIPS && !job->training.credit) {
        memcpy(&family, job->key.bytes, sizeof family);
        return family;
    }

    size_t traits[] = {job->rules.chips.count,
                       job->rules.dice.count,
                       job->count,
                       job->training.credit,
                       job->training.slots > 0,
                       job_contest(job),
                       job->match.players,
                       (size_t)match_likely_rounds(&job->match, &job->rules),
                       job->match.shut_wins && match_is_tournament(&job->match),
                       job->rules.flip,
                       job->rules.totals,
                       job->rules.front_counts > 0,
                       0};
    for (size_t i = 0; i < job->count; i++)
        traits[LENGTH(traits) - 1] += job->lineups[i].seats[0].ties == TIES_RANDOM;
    memcpy(&family, digest_of(traits, sizeof traits).bytes, sizeof family);
    return family;
}

struct cost pace_cost(const struct job *job) {
    struct game *game = game_create(&job->rules);
    struct cost cost = {family_of(job),
                        fmax(FIRST_LOOKUPS / ((double)job->count * job_lookups(job, game)), 1),
                        (double)MOST_TASKS * (double)job_task_games(job, game, true),
                        job_may_trip_watchdog(job, game)};
    game_destroy(game);
    return cost;
}

static double games_per_launch(const struct pace *pace, const struct cost *cost) {
    size_t at = cost->family % PACE_FAMILIES;
    double games =
        pace->known[at].family == cost->family ? pace->known[at].games : cost->first_games;
    return fmin(fmax(games, cost->is_long && pace->has_watchdog ? 0 : pace->least_games),
                cost->most_games);
}

double pace_share(const struct pace *pace, const struct cost *cost, uint64_t games) {
    return (double)games / games_per_launch(pace, cost);
}

struct range pace_cut(const struct pace *pace, const struct cost *cost, struct range wanted,
                      double share) {
    uint64_t games = (uint64_t)fmax(games_per_launch(pace, cost) * share, 1);
    if (wanted.end - wanted.first > games) {
        wanted.end = wanted.first + games;
        if (games >= 2 * (uint64_t)CPU_BLOCK)
            wanted.end -= wanted.end % CPU_BLOCK; /* Whole blocks are faster. */
    }
    return wanted;
}

/* Enters the family in the table. The launch's time becomes the family's latency if the launch had
 * about `least_games`, or had more and was still quicker than the latency so far. */
static void note_family(struct pace *pace, const struct cost *cost, double games, double seconds) {
    size_t at = cost->family % PACE_FAMILIES;
    pace->known[at].games = games_per_launch(pace, cost);
    if (pace->known[at].family != cost->family)
        pace->known[at].latency = 0;
    pace->known[at].family = cost->family;
    double *latency = &pace->known[at].latency;
    if (games >= pace->least_games / 2 && (games <= pace->least_games || *latency > 0))
        *latency = *latency > 0 ? fmin(*latency, seconds) : seconds;
}

/* The launch's time is attributed to its families in proportion to their expected shares. A family
 * with a small share had little effect on that time, so its launch size may grow less. */
void pace_record(struct pace *pace, const struct launch *launch, const struct cost *const *costs) {
    double shares[PACE_FAMILIES] = {0};
    double whole = 0;
    double games = 0;
    double target = LAUNCH_SECONDS;
    for (size_t i = 0; i < launch->count; i++) {
        double share = pace_share(pace, costs[i], range_games(launch->chunks[i].range));
        shares[costs[i]->family % PACE_FAMILIES] += share;
        whole += share;
        games += (double)range_games(launch->chunks[i].range);
    }

    for (size_t i = 0; i < launch->count; i++) {
        note_family(pace, costs[i], games, launch->seconds);
        target = fmax(target, 2 * pace->known[costs[i]->family % PACE_FAMILIES].latency);
    }

    double per_second = whole / fmax(launch->seconds, 1e-9);
    double growth = per_second * fmin(target, LONGEST_LAUNCH);
    /* A launch that was short because it was small says nothing against larger ones. */
    if (launch->seconds < OVERHEAD_SECONDS)
        growth = fmax(growth, 1);
    for (size_t at = 0; at < PACE_FAMILIES; at++) {
        double most_growth = 1 + (MOST_GROWTH - 1) * fmin(shares[at], 1);
        double size = pace->known[at].games;
        double filling = fmin(size * per_second * LONGEST_LAUNCH, pace->block_games);
        if (shares[at] > 0)
            pace->known[at].games = fmax(fmin(fmax(size * growth, filling), size * most_growth), 1);
    }
}
