#include "match/tournament.h"

#include "base/memory.h"

/* One seat, as if it played on alone until its total reached the limit. A shut box that wins at
 * once ends every such history, so the chances here add up to less than 1. */
struct seat {
    double *at;    /* By total: the chance of having it after this round. */
    double *above; /* By total: the chance of having a higher one. */
    double out;    /* The chance of having gone out before this round. */
    double shuts,
        plays_on; /* The chances of playing this round, with and without such a shut box. */
};

struct tournament_solver {
    const struct match_rules *match;
    struct seat seats[MAX_SEATS];
    size_t limit;    /* A total that nobody reaches, if there is no limit. */
    size_t totals;   /* The length of the seats' arrays that is in use. */
    double *chances; /* This round's, by the mask of winners. */
};

/* The chance that some seats all have wanted fates, split by whether any of them has one of a
 * "marked" kind. */
struct product {
    double unmarked, marked;
};

static struct product times(struct product product, double unmarked, double marked) {
    return (struct product){product.unmarked * unmarked,
                            product.unmarked * marked + product.marked * (unmarked + marked)};
}

bool tournament_is_solvable(const struct match_rules *match, const struct rules *rules) {
    return !match_is_tournament(match) || match_highest_total(match, rules) <= MAX_SOLVED_TOTAL;
}

/* Adds a game to the seat's totals, of which there were `before`. */
static void play_round(const struct tournament_solver *solver, struct seat *seat,
                       const struct game *game, const double *chances, size_t before) {
    double *restrict old = seat->at, *restrict sums = seat->above, still_in = 0;
    size_t playing = before < solver->limit ? before : solver->limit;
    for (size_t total = 0; total < before; total++)
        *(total < playing ? &still_in : &seat->out) += old[total];
    for (size_t total = 0; total < solver->totals; total++)
        sums[total] = 0;
    for (unsigned outcome = solver->match->shut_wins; outcome < game->outcomes; outcome++)
        for (size_t total = 0, score = game->scores[outcome]; total < playing; total++)
            sums[total + score] += old[total] * chances[outcome];
    seat->shuts = solver->match->shut_wins ? still_in * chances[0] : 0;
    seat->plays_on = 0;
    for (size_t total = solver->totals; total--;) {
        old[total] = seat->plays_on;
        seat->plays_on += sums[total];
    }
    seat->out = solver->match->out_at ? seat->out : 0;
    seat->at = sums;
    seat->above = old;
}

/* The chance that the turn numbered `own_turn` of this round is played, with a fate whose chance is
 * `own_chance`. It is played if nobody before it in the round has shut the box and won, and someone
 * else is still in. `starter` counts on round the table. */
static double chance_of_turn(const struct tournament_solver *solver, unsigned starter,
                             unsigned own_turn, double own_chance) {
    unsigned players = solver->match->players;
    struct product product = {1, 0};
    for (unsigned turn = 0; turn < players; turn++) {
        const struct seat *seat = &solver->seats[(starter + turn) % players];
        double is_in = seat->plays_on + (turn > own_turn ? seat->shuts : 0);
        product =
            turn == own_turn ? times(product, own_chance, 0) : times(product, seat->out, is_in);
    }
    return product.marked;
}

/* Adds each seat's chance of playing in this round, and of winning by a shut box. */
static void add_turns(const struct tournament_solver *solver, unsigned starter,
                      double *mean_turns) {
    for (unsigned turn = 0; turn < solver->match->players; turn++) {
        unsigned index = (starter + turn) % solver->match->players;
        const struct seat *seat = &solver->seats[index];
        solver->chances[1U << index] += chance_of_turn(solver, starter, turn, seat->shuts);
        mean_turns[index] += chance_of_turn(solver, starter, turn, seat->shuts + seat->plays_on);
    }
}

/* Adds the chances of being won with this total. `between` has each seat's chance of a higher total
 * that is below the limit.
 *
 * The round ends the tournament for certain if it is the last, or if even the winning total has
 * reached the limit. It is then played if a second seat is in, so the marked fate is to be in and
 * lose. Otherwise it ends only if someone reaches the limit, and that is the marked fate. With
 * `out_at`, all but one seat must then be out. */
static void add_winners(const struct tournament_solver *solver, size_t total, bool is_last,
                        const double *between) {
    struct product sets[1 << MAX_SEATS] = {{1, 0}}; /* By the mask of winners. */
    bool is_certain = is_last || total >= solver->limit, eliminates = solver->match->out_at;
    for (unsigned index = 0; index < solver->match->players; index++) {
        const struct seat *seat = &solver->seats[index];
        double unmarked = is_certain || eliminates ? seat->out : between[index],
               marked = seat->above[is_certain ? total : solver->limit - 1];
        for (unsigned set = 0; set < 1U << index; set++) {
            sets[set | 1U << index] = times(sets[set], seat->at[total], 0);
            sets[set] = times(sets[set], unmarked, marked);
        }
    }
    for (unsigned set = 1; set < 1U << solver->match->players; set++) {
        bool is_shared = set & (set - 1);
        if (is_certain || !eliminates || !is_shared)
            solver->chances[set] +=
                sets[set].marked + (is_certain && is_shared ? sets[set].unmarked : 0);
    }
}

static void add_totals(const struct tournament_solver *solver, bool is_last) {
    double between[MAX_SEATS] = {0};
    if (!is_last && solver->totals <= solver->limit)
        return;
    for (size_t total = solver->totals; total--;) {
        add_winners(solver, total, is_last, between);
        for (unsigned seat = 0; total < solver->limit && seat < solver->match->players; seat++)
            between[seat] += solver->seats[seat].at[total];
    }
}

double *tournament_solve(const struct match_rules *match, const struct game *game,
                         const double *const *games, double mean_turns[MAX_SEATS]) {
    size_t room = match_highest_total(match, &game->rules) + 1,
           limit = match_limit(match, &game->rules);
    struct tournament_solver solver = {match, .limit = limit ? limit : room, .totals = 1};
    double *chances = NEW_ARRAY(double, match_outcomes(match, game).count);
    for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
        solver.seats[seat] =
            (struct seat){NEW_ARRAY(double, room), .above = NEW_ARRAY(double, room)};
        solver.seats[seat].at[0] = 1;
        mean_turns[seat] = 0;
    }
    for (unsigned round = 0; round < match->rounds; round++) {
        size_t before = solver.totals;
        solver.totals =
            (before < solver.limit ? before : solver.limit) + game->scores[game->outcomes - 1];
        solver.chances = chances + (round << match->players);
        for (unsigned seat = 0; seat < match->players; seat++)
            play_round(&solver, &solver.seats[seat], game, games[seat], before);
        add_turns(&solver, match->rotate ? round : 0, mean_turns);
        add_totals(&solver, round + 1 == match->rounds);
    }
    for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
        free(solver.seats[seat].at);
        free(solver.seats[seat].above);
    }
    return chances;
}
