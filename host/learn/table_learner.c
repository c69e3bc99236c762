#include "learn/table_learner.h"

#include "base/memory.h"
#include "learn/audit.h"
#include "learn/learner.h"
#include "policy/policy_file.h"
#include "solve/seating.h"

#include <math.h>

/* With more tallies than this, they alone would take over a gigabyte. */
enum { MAX_TALLIED_MOVES = 1 << 25 };

struct move_value {
    double mean;   /* The mean final score. */
    double weight; /* How many visits `mean` counts as, when the next round's are averaged in. */
    bool is_known;
};

struct table_learner {
    struct learner base;
    struct cache *cache;
    const struct game *game; /* That of `policy`. */
    struct lineup lineup;    /* The untrained line-up, whose learners play at random. */
    struct learning settings;
    const struct policy *policy; /* That line-up's policy, which gives learners all legal moves. */
    const struct graph *graph;
    unsigned rounds;              /* The number of rounds finished. */
    struct move_value *estimates; /* By node or edge. */
    uint16_t *greedy;             /* As in struct training. */
    /* For CREDIT_ROLL: each slot's visits over all rounds. `estimates` is then by node. */
    uint64_t *rolls_seen;
    double *audit; /* The expected counters of the round that was proposed last. */
};

static void destroy(struct learner *base) {
    struct table_learner *learner = (struct table_learner *)base;
    cache_release(learner->cache, learner->graph);
    cache_release(learner->cache, learner->policy);
    free(learner->estimates);
    free(learner->greedy);
    free(learner->rolls_seen);
    free(learner->audit);
    free(learner);
}

static struct proposal propose(struct learner *base) {
    struct table_learner *learner = (struct table_learner *)base;
    struct training training = {.credit = learner->settings.credit};
    if (learner->rounds)
        training = (struct training){training.credit,
                                     (uint32_t)ceil(learner->settings.explore * (double)COIN_RANGE),
                                     learner->greedy, graph_slots(learner->graph)};
    free(learner->audit);
    learner->audit = audit_training(learner->policy, learner->graph, &training);
    return (struct proposal){{.rules = learner->game->rules,
                              .lineups = &learner->lineup,
                              .count = 1,
                              .training = training,
                              .games = learner->settings.games},
                             graph_counters(learner->graph, training.credit),
                             expectation_of(game_outcomes(learner->game), learner->audit)};
}

static bool learns_at(const struct table_learner *learner, position_t position) {
    return lineup_learners(&learner->lineup) >> learner->game->kind->seat(position) & 1;
}

/* A move that was tried beats one that was not. Among equals, the largest is taken. */
static size_t best_move(const struct table_learner *learner, uint32_t node, size_t slot,
                        const move_t *moves, size_t count) {
    const struct graph *graph = learner->graph;
    position_t position = graph->position[node];
    double sign = learner->game->kind->seat(position) ? -1 : 1, least = INFINITY;
    size_t best = 0;
    for (size_t i = 0; i < count; i++) {
        size_t key = learner->settings.credit == CREDIT_MOVE
                         ? graph->first[slot] + i
                         : graph_node_after(graph, learner->game, node, moves[i]);
        const struct move_value *estimate = &learner->estimates[key];
        if (estimate->is_known && sign * estimate->mean < least) {
            least = sign * estimate->mean;
            best = i;
        }
    }
    return best;
}

/* Averages a round's tally into an estimate. The last few rounds' policies say nearly the same
 * about a move, and keeping their games halves the noise, so old games keep a weight that halves
 * with each round. The first round's random play keeps none. */
static void revise(struct move_value *estimate, const wide_t *tally, bool is_first_round) {
    double weight = estimate->weight + (double)tally[0];
    estimate->mean = (estimate->mean * estimate->weight + (double)tally[1]) / weight;
    estimate->weight = is_first_round ? 0 : weight / 2;
    estimate->is_known = true;
}

/* For `backup: next`. A position is worth the mean, over the rolls seen in it, of the best position
 * that each roll leads to. Such a position always has an estimate, since some game went there. */
static void back_up(struct table_learner *learner, uint32_t node, move_t *moves) {
    const struct graph *graph = learner->graph;
    const struct game *game = learner->game;
    double visits = 0, total = 0;
    for (unsigned roll = 0; roll < graph->rolls; roll++) {
        size_t slot = (size_t)node * graph->rolls + roll;
        double seen = (double)learner->rolls_seen[slot];
        if (seen == 0)
            continue;
        size_t count = graph_moves(graph, learner->policy, node, roll, moves);
        visits += seen;
        move_t best = count ? moves[best_move(learner, node, slot, moves, count)] : 0;
        total +=
            seen * (best ? learner->estimates[graph_node_after(graph, game, node, best)].mean
                         : (double)game->scores[game->kind->outcome(game, graph->position[node])]);
    }
    if (visits > 0)
        learner->estimates[node] = (struct move_value){total / visits, visits, true};
}

static struct lesson take(struct learner *base, const struct counts *counts) {
    struct table_learner *learner = (struct table_learner *)base;
    const struct graph *graph = learner->graph;
    size_t keys = graph_keys(graph, learner->settings.credit);
    const wide_t *tallies = counts->value + counts->size - 2 * keys;
    for (size_t key = 0; key < keys; key++)
        if (learner->rolls_seen)
            learner->rolls_seen[key] += (uint64_t)tallies[2 * key];
        else if (tallies[2 * key])
            revise(&learner->estimates[key], tallies + 2 * key, learner->rounds == 0);

    uint64_t changed = 0;
    move_t *moves = game_new_moves(learner->game);
    for (uint32_t node = graph->nodes; learner->rolls_seen && node-- > graph->outcomes;)
        back_up(learner, node, moves);
    for (uint32_t node = graph->outcomes; node < graph->nodes; node++)
        for (unsigned roll = 0; roll < graph->rolls && learns_at(learner, graph->position[node]);
             roll++) {
            size_t slot = (size_t)node * graph->rolls + roll,
                   count = graph_moves(graph, learner->policy, node, roll, moves);
            if (count < 2)
                continue;
            uint16_t greedy = (uint16_t)(best_move(learner, node, slot, moves, count) + 1);
            changed += greedy != learner->greedy[slot];
            learner->greedy[slot] = greedy;
        }
    free(moves);
    learner->rounds++;
    return (struct lesson){(double)changed, NAN, NAN};
}

/* Returns a copy of the line-up in which the learners play `table`, for the caller to release. It
 * takes over the table. */
static struct lineup with_table(const struct lineup *lineup, struct move_table *table) {
    struct lineup trained = *lineup;
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        if (trained.seats[seat].method == METHOD_LEARNED)
            trained.seats[seat].tables[seat] = table;
    lineup_retain(&trained);
    move_table_release(table);
    return trained;
}

static struct lineup trained(const struct learner *base) {
    const struct table_learner *learner = (const struct table_learner *)base;
    const struct graph *graph = learner->graph;
    const struct game *game = learner->game;
    struct move_table *table = move_table_create(game->positions);
    move_t *moves = game_new_moves(game);
    for (uint32_t node = graph->outcomes; node < graph->nodes; node++) {
        const struct rolls *rolls = &game->rolls[graph->one_die[node]];
        move_table_add_position(table, game_index(game, graph->position[node]),
                                !graph->one_die[node] &&
                                    game_offers_one_die(game, graph->position[node]));
        for (unsigned roll = 0; roll < graph->rolls; roll++) {
            uint16_t greedy = learner->greedy[(size_t)node * graph->rolls + roll];
            if (greedy && graph_moves(graph, learner->policy, node, roll, moves) >= greedy)
                move_table_add_move(table, move_key(game, &rolls->item[roll], moves[greedy - 1]));
        }
    }
    free(moves);
    move_table_finish(table);
    return with_table(&learner->lineup, table);
}

static struct learner *create(struct cache *cache, const struct rules *rules,
                              const struct lineup *lineup, uint64_t seed) {
    (void)seed;
    struct table_learner *learner = NEW(struct table_learner);
    const struct policy *policy = policy_hold(cache, rules, lineup);
    *learner = (struct table_learner){{propose, take, trained, destroy},
                                      cache,
                                      policy->game,
                                      *lineup,
                                      *lineup_learning(lineup),
                                      .policy = policy,
                                      .graph = graph_hold(cache, rules, lineup)};
    learner->greedy = NEW_ARRAY(uint16_t, graph_slots(learner->graph));
    bool by_roll = learner->settings.credit == CREDIT_ROLL;
    learner->estimates =
        NEW_ARRAY(struct move_value,
                  graph_keys(learner->graph, by_roll ? CREDIT_POSITION : learner->settings.credit));
    learner->rolls_seen = by_roll ? NEW_ARRAY(uint64_t, graph_slots(learner->graph)) : NULL;
    return &learner->base;
}

static const char *const CREDITS[] = {"position", "move", NULL};
static const char *const BACKUPS[] = {"final", "next", NULL};

#define AT(member) KEY_AT(struct learning, member)

const struct key TABLE_LEARNER_KEYS[] = {
    {"games", KEY_WHOLE, AT(games), .least = 1, .most = MAX_GAMES, .what = "learn.games",
     .label = "games a round",
     .help = "The training games in a round. The default is the point's games."},
    {"rounds", KEY_WHOLE, AT(rounds), .usual = 1, .least = 1, .most = MAX_ROUNDS, .label = "rounds",
     .help = "The rounds of training."},
    {"explore", KEY_REAL, AT(explore), .usual = 0.2, .most = 1, .label = "explore",
     .help = "The chance of a random move after the first round."},
    {"credit", KEY_CHOICE, AT(credit), .usual = CREDIT_POSITION, .least = CREDIT_POSITION,
     .choices = CREDITS, .label = "credit",
     .help = "Whether a score is credited to positions or to moves."},
    {"backup", KEY_CHOICE, AT(backs_up_next), .choices = BACKUPS, .label = "backup",
     .help = "Whether a value comes from final scores or from the next positions."},
    {0}};

static bool prepare_backup(struct learning *learning, const struct rules *rules,
                           struct error *error) {
    double slots =
        board_count_positions(rules, dice_highest(&rules->dice)) * rules_count_rolls(rules);
    if (!rules->dice.count)
        return FAIL(error, STATUS_USAGE,
                    "'backup: next' counts rolls, and %s has no dice; remove it",
                    rules->kind->name);
    if (learning->credit == CREDIT_MOVE)
        return FAIL(error, STATUS_USAGE,
                    "'backup: next' values positions, and credits no moves; remove 'credit: move'");
    learning->credit = CREDIT_ROLL;
    return slots <= (double)MAX_TALLIED_MOVES || !board_has_tables(rules) ||
           FAIL(error, STATUS_USAGE,
                "these rules have %.0f positions times rolls, and the limit for 'backup: next' "
                "is %d; use 'backup: final'",
                slots, MAX_TALLIED_MOVES);
}

static bool prepare(struct learning *learning, const struct rules *rules, uint64_t games,
                    const char **key, struct error *error) {
    learning->lineups = 1;
    learning->games = learning->games ? learning->games : games;
    if (learning->backs_up_next) {
        *key = "backup";
        return prepare_backup(learning, rules, error);
    }
    if (learning->credit != CREDIT_MOVE || !board_has_tables(rules))
        return true;
    if (!board_is_small(rules))
        return FAIL(error, STATUS_USAGE,
                    "the limit for 'credit: move' is %d positions; use 'credit: position'",
                    MAX_SMALL_POSITIONS);
    double moves = board_count_moves(rules);
    return moves <= (double)MAX_TALLIED_MOVES ||
           FAIL(error, STATUS_USAGE,
                "these rules have up to %.0f moves, and the limit "
                "for 'credit: move' is %d; use 'credit: position'",
                moves, MAX_TALLIED_MOVES);
}

/* A round does not depend on how many follow it. The first round is played at random, so it does
 * not depend on `explore` either, and each of its games is the same however many there are. */
static json_t *describe(const struct learning *learning, unsigned round) {
    bool by_roll = learning->credit == CREDIT_ROLL;
    return json_pack(
        "{so* so* so* ss}", "games", round == 1 ? NULL : json_integer((json_int_t)learning->games),
        "rounds", round ? NULL : json_integer(learning->rounds), "explore",
        round == 1 ? NULL : json_real(learning->explore), by_roll ? "backup" : "credit",
        by_roll ? "next" : CREDITS[learning->credit - CREDIT_POSITION]);
}

static double round_cost(const struct learning *learning, const struct rules *rules,
                         struct unit_costs costs) {
    (void)rules;
    return 8 * costs.steps * (double)learning->games + costs.solving + 4 * costs.building + 1e6;
}

/* Two learners share one table. */
static void encode(const struct lineup *lineup, struct bytes *bytes) {
    int seat = __builtin_ctz(lineup_learners(lineup));
    move_table_encode(lineup->seats[seat].tables[seat], bytes);
}

static struct lineup decode(const struct lineup *untrained, struct reader *reader) {
    return with_table(untrained, move_table_decode(reader));
}

static void write_policy(struct cache *cache, const struct rules *rules,
                         const struct lineup *lineup, unsigned seat, FILE *file) {
    const struct policy *policy = policy_hold(cache, rules, lineup);
    policy_write_json(policy, seat, file);
    cache_release(cache, policy);
}

const struct learner_kind TABLE_LEARNER = {
    .name = "learn",
    .extension = "json",
    .why_not_match = "Learn trains alone, for the mean score; run it without 'match', and seat the "
                     "saved policy with 'policy: FILE'",
    .prepare = prepare,
    .describe = describe,
    .round_cost = round_cost,
    .create = create,
    .encode = encode,
    .decode = decode,
    .write = write_policy,
};
