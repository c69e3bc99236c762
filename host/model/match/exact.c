#include "model/match/exact.h"

#include "base/memory.h"
#include "base/system.h"
#include "model/match/players.h"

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
    double *restrict old = seat->at;
    double *restrict sums = seat->above;
    double still_in = 0;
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
    bool is_certain = is_last || total >= solver->limit;
    bool eliminates = solver->match->out_at;
    for (unsigned index = 0; index < solver->match->players; index++) {
        const struct seat *seat = &solver->seats[index];
        double unmarked = is_certain || eliminates ? seat->out : between[index];
        double marked = seat->above[is_certain ? total : solver->limit - 1];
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
    size_t room = match_highest_total(match, &game->rules) + 1;
    size_t limit = match_limit(match, &game->rules);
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

/* Plays one seat's turn. `before` and `after` hold the chance of each best outcome with each set of
 * leaders, at best * 2^players + leaders. */
static void step_forward(const struct match *match, const struct turn_chances *turns, unsigned seat,
                         const double *before, double *after) {
    size_t sets = (size_t)1 << match->rules.players;
    size_t own = (size_t)1 << seat;
    for (size_t at = 0; at < standing_count(seat, match->outcomes); at++) {
        const double *chances = turns->chances + at * turns->stride;
        size_t best = at % match->outcomes;
        bool is_final = match->rules.shut_wins && !best;
        double reached = 0;
        double above = is_final ? 1 : match_chance_above(match, chances, best);
        for (size_t leaders = 1; leaders < own; leaders++) {
            double chance =
                count_bits(leaders) == at / match->outcomes + 1 ? before[best * sets + leaders] : 0;
            after[best * sets + leaders] += chance * above;
            after[best * sets + leaders + own] += is_final ? 0 : chance * chances[best];
            reached += chance;
        }
        for (size_t outcome = 0; reached > 0 && outcome < best; outcome++)
            after[outcome * sets + own] += reached * chances[outcome];
    }
}

/* The chance that a seat's turn comes in the standing numbered `at`. `before` is as for
 * step_forward(). */
static double chance_of_playing(const struct match *match, const double *before, size_t at) {
    size_t sets = (size_t)1 << match->rules.players;
    size_t best = at % match->outcomes;
    double chance = 0;
    for (size_t leaders = 1; (best || !match->rules.shut_wins) && leaders < sets; leaders++)
        chance +=
            count_bits(leaders) == at / match->outcomes + 1 ? before[best * sets + leaders] : 0;
    return chance;
}

/* Sets a seat's figures for one game. A seat that plays to win plays differently in each standing,
 * so its policies are weighted by how often each is played. */
static void describe_seat(const struct match *match, const struct turn_chances *turns,
                          unsigned seat, const double *before, struct exact *exact) {
    const struct game *game = match->seats[seat].policies[0]->game;
    bool varies = seat && turns->stride;
    double played = 0;
    double scores = 0;
    double clears = 0;
    for (size_t at = 0; at < (varies ? standing_count(seat, match->outcomes) : 1); at++) {
        const double *chances = turns->chances + at * turns->stride;
        double weight = varies ? chance_of_playing(match, before, at) : 1;
        for (size_t outcome = 0; outcome < match->outcomes; outcome++)
            scores += weight * chances[outcome] * (double)game->scores[outcome];
        clears += weight * chances[0];
        played += weight;
    }
    exact->seat_means[seat] = scores / played;
    exact->seat_clear_rates[seat] = clears / played;
}

/* The rolls that a seat is expected to make. They count as 0 if its turn never comes. */
static double expected_rolls(const struct match *match, const struct turn_chances *turns,
                             unsigned seat, const double *before) {
    const double *by_standing = match->seats[seat].rolls;
    double rolls = 0;
    for (size_t at = 0; at < standing_count(seat, match->outcomes); at++) {
        double chance = seat ? chance_of_playing(match, before, at) : 1;
        rolls += chance * (by_standing ? by_standing[at] : turns->exact->mean_rolls);
    }
    return rolls;
}

static void solve_one_round(const struct match *match, const struct turn_chances *turns,
                            struct exact *exact) {
    size_t sets = (size_t)1 << match->rules.players;
    size_t size = match->outcomes * sets;
    double *standings = NEW_ARRAY(double, size);
    for (size_t outcome = 0; outcome < match->outcomes; outcome++)
        standings[outcome * sets + 1] = turns->chances[outcome];
    describe_seat(match, turns, 0, NULL, exact);
    exact->mean_rolls = expected_rolls(match, turns, 0, NULL);

    for (unsigned seat = 1; seat < match->rules.players; seat++) {
        double *after = NEW_ARRAY(double, size);
        describe_seat(match, &turns[seat], seat, standings, exact);
        exact->mean_rolls += expected_rolls(match, &turns[seat], seat, standings);
        step_forward(match, &turns[seat], seat, standings, after);
        free(standings);
        standings = after;
    }

    exact->chances = NEW_ARRAY(double, sets);
    for (size_t i = 0; i < size; i++)
        exact->chances[i % sets] += standings[i];
    free(standings);
}

static void solve_rounds(const struct match *match, const struct turn_chances *turns,
                         struct exact *exact) {
    const struct game *game = match->seats->policies[0]->game;
    const double *games[MAX_SEATS] = {0};
    for (unsigned seat = 0; seat < match->rules.players; seat++) {
        games[seat] = turns[seat].chances;
        exact->seat_means[seat] = turns[seat].exact->mean;
        exact->seat_clear_rates[seat] = turns[seat].chances[0];
    }

    if (!tournament_is_solvable(&match->rules, &game->rules))
        return;
    double mean_turns[MAX_SEATS];
    exact->chances = tournament_solve(&match->rules, game, games, mean_turns);
    /* Whether a turn comes depends only on earlier turns, so the means can be multiplied. */
    for (unsigned seat = 0; seat < match->rules.players; seat++)
        exact->mean_rolls += mean_turns[seat] * turns[seat].exact->mean_rolls;
}

const struct exact *match_exact_hold(struct cache *cache, const struct match_rules *match_rules,
                                     const struct rules *rules, const struct lineup *lineup) {
    if (!match_rules->players)
        return exact_hold(cache, rules, lineup);
    struct digest key = match_key("exact 3", match_rules, rules, lineup);
    const struct exact *known = exact_recall(cache, key);
    if (known)
        return known;

    double began = clock_now();
    const struct match *match = match_hold(cache, match_rules, rules, lineup);
    struct exact *exact = NEW(struct exact);
    struct turn_chances turns[MAX_SEATS] = {0};
    for (unsigned seat = 0; seat < match_turns(match_rules); seat++)
        turns[seat] = match_hold_turn(match, rules, lineup, seat);
    (match_is_tournament(match_rules) ? solve_rounds : solve_one_round)(match, turns, exact);

    size_t outcomes = exact->chances ? match_outcomes(match_rules, NULL).count : 0;
    for (unsigned seat = 0; seat < match_rules->players; seat++)
        cache_release(cache, turns[seat].exact);
    cache_release(cache, match);

    /* Where one outcome is certain, rounding must not suggest that there is any doubt. */
    double total = 0;
    for (size_t outcome = 0; outcome < outcomes; outcome++)
        total += exact->chances[outcome];
    for (size_t outcome = 0; outcome < outcomes; outcome++)
        exact->chances[outcome] /= total;
    return exact_keep(cache, key, exact, outcomes, clock_now() - began);
}
