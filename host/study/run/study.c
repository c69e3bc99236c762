#include "study/run/study.h"

#include "base/cache.h"
#include "base/path.h"
#include "base/text.h"
#include "engine/sim/graph.h"
#include "model/game/board.h"
#include "model/policy/describe.h"

#include <math.h>
#include <string.h>

bool point_should_be_solved(const struct point *point) {
    if (point->exact == EXACT_NEVER || board_is_small(&point->rules))
        return point->exact != EXACT_NEVER;
    bool has_solved_seat = false;
    for (unsigned seat = 0; seat < point_seats(point); seat++)
        has_solved_seat |= point->lineup.seats[seat].method == METHOD_SOLVED;
    return (has_solved_seat || point->exact == EXACT_ALWAYS) && board_is_solvable(&point->rules);
}

bool point_stores_policy(const struct point *point) {
    return board_is_small(&point->rules) || strategy_ends_up_ranked(point->lineup.seats);
}

/* Measured bytes for each position. tests/systems/resources.sh compares them with real peaks. */
static double strategy_bytes(const struct strategy *strategy, const struct rules *rules,
                             bool only_solves) {
    double rolls = rules_count_rolls(rules);
    double each = 8; /* Its values. */
    for (unsigned entry = 0; entry < strategy->preferences; entry++)
        each = strategy->formulas[entry] && strategy->formulas[entry]->reads_survival ? 16 : each;
    if (only_solves)
        return each;

    /* A table of picks grows with the highest roll, and is on the device too. A graph is largest if
     * it keeps its edges and has choices among them. */
    bool has_picks = strategy->ties != TIES_RANDOM && board_create(rules).is_plain;
    bool has_choices = strategy->ties == TIES_RANDOM &&
                       board_count_positions(rules, MAX_CHIP_VALUE) < (double)MAX_GRAPH_NODES;
    each += has_picks ? 2 * pow(rules_highest_total(rules), 1.5) / 9
                      : fmax(320, (has_choices ? 32 : 20) * rolls);
    if (strategy->method != METHOD_LEARNED)
        return each;

    /* Learn also has its tallies, and after the first round an own move for each roll. */
    const struct learning *learning = &strategy->learning;
    double in_reach = board_count_positions(rules, rules_highest_total(rules)) /
                      board_count_positions(rules, MAX_CHIP_VALUE);
    each += has_picks ? 60 + (learning->rounds > 1 ? 10 * rolls * in_reach : 0) : 0;
    return each + (learning->credit == CREDIT_ROLL ? 40 * rolls * in_reach : 0);
}

double point_bytes(const struct point *point, bool only_solves) {
    const struct rules *rules = &point->rules;
    if (board_is_small(rules))
        return 0;
    /* The solver frees its chances of visiting each position as it goes, on the largest boards. */
    double positions = board_count_positions(rules, MAX_CHIP_VALUE);
    double visits = positions * 8 > (double)MOST_SAVED_BYTES ? 4.5 : 8;
    double each = only_solves || point_should_be_solved(point) ? visits : 0;

    for (unsigned seat = 0; seat < point_seats(point); seat++) {
        const struct strategy *strategy = &point->lineup.seats[seat];
        if (strategy->name ? !strategy_ends_up_ranked(strategy) || rules->allow_reads_position
                           : only_solves)
            each += strategy_bytes(strategy, rules, only_solves);
    }
    return each * positions;
}

static json_t *describe_play(const struct point *point, unsigned round) {
    json_t *players = json_array();
    json_t *rules = describe_rules(&point->rules);
    bool payout_matters = false;
    for (unsigned seat = 0; seat < point_seats(point); seat++) {
        payout_matters |= point->lineup.seats[seat].payoff == payoff_payout;
        json_array_append_new(players, describe_strategy(&point->lineup.seats[seat], round));
    }
    if (!payout_matters)
        json_object_del(rules, "payout");
    return json_pack("{ss so so so*}", "game", point->rules.kind->name, "rules", rules, "players",
                     players, "match", match_describe(&point->match));
}

struct digest point_key(const struct point *point, unsigned round) {
    return digest_of_json(json_pack("{si so si so}", "stream", STREAM_VERSION, "seed",
                                    describe_seed(point->seed), "round", (int)round, "play",
                                    describe_play(point, round)));
}

struct digest pair_key(struct digest key, struct digest against) {
    return digest_of_json(
        json_pack("[sss]", "pair", digest_text(key, 32).text, digest_text(against, 32).text));
}

struct digest point_pair_key(const struct study *study, const struct point *point) {
    struct digest key = point_key(point, 0);
    if (point->against == NO_POINT || point->against == point->index)
        return key;
    struct point other;
    study->point_at(study->source, point->against, &other);
    return pair_key(key, point_key(&other, 0));
}

/* The file is named after the strategy. Where that name might not be unique, a hash of the point is
 * appended. */
char *point_policy_file(const struct point *point, unsigned seat, bool is_swept) {
    const struct strategy *seats = point->lineup.seats;
    char *stem = text_file_name(seats[seat].name);
    bool is_enough = !is_swept && strcmp(stem, seats[seat].name) == 0;
    if (point->rules.kind->seats > 1) {
        char *other = text_file_name(seats[!seat].name);
        is_enough &= strcmp(other, seats[!seat].name) == 0;
        text_append(&stem, ".%s.v.%s", point->rules.kind->seat_names[seat], other);
        free(other);
    }

    if (!is_enough) {
        json_t *identity = json_pack("[sss?]", digest_text(point_key(point, 0), 32).text,
                                     seats[0].name, seats[1].name);
        text_append(&stem, ".%s", digest_text(digest_of_json(identity), 16).text);
    }

    char *file = text_format("policies/%s%s.%s", path_is_reserved(stem) ? "_" : "", stem,
                             seats[seat].learning.kind->extension);
    free(stem);
    return file;
}
