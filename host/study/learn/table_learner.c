/* The learner behind the `learn` strategy, called Learn. It tallies the final scores that follow
 * each position or move, and fills a move table with the moves whose mean is best. docs/learn.md
 * describes the method. */
#include "study/learn/learner.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/thread.h"
#include "base/wide.h"
#include "model/policy/policy_file.h"
#include "model/solve/picks.h"
#include "model/solve/seating.h"
#include "study/learn/audit.h"

#include <math.h>

/* With more tallies than this, they alone would take over a gigabyte. */
enum { MAX_TALLIED_MOVES = 1 << 25 };

struct table_learner {
    struct learner base;
    struct cache *cache;
    const struct game *game; /* That of `policy`. */
    struct lineup lineup;    /* The untrained line-up, whose learners play at random. */
    struct learning settings;
    const struct policy *policy; /* That line-up's policy, which gives learners all legal moves. */
    const struct graph *graph;
    unsigned rounds; /* The number of rounds finished. */
    /* By node or edge: the mean final score, or UNKNOWN_LOSS. Its weight is how many visits it
     * counts as, when the next round's are averaged in. */
    double *means, *weights;
    uint16_t *own_moves; /* As in struct training. NULL if nothing will read it. */
    /* For CREDIT_ROLL: each slot's visits over all rounds. `means` is then by node. */
    uint64_t *rolls_seen;
    double *audit; /* The expected counters of the round that was proposed last, or NULL. */

    /* The line-up after the last round, and its policy if the own moves are read from its picks. */
    struct lineup trained;
    const struct policy *trained_policy;
    const uint32_t
        *last_picks; /* While the own moves are being set: the round before's, or NULL. */
};

static void destroy(struct learner *base) {
    struct table_learner *learner = (struct table_learner *)base;
    lineup_release(&learner->trained);
    cache_release(learner->cache, learner->trained_policy);
    cache_release(learner->cache, learner->graph);
    cache_release(learner->cache, learner->policy);
    free(learner->means);
    free(learner->weights);
    free(learner->own_moves);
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
                                     learner->own_moves, graph_slots(learner->graph)};
    free(learner->audit);
    learner->audit =
        audit_training(learner->game, learner->graph, &training, learner->settings.games);
    return (struct proposal){{.rules = learner->game->rules,
                              .lineups = &learner->lineup,
                              .count = 1,
                              .training = training,
                              .games = learner->settings.games},
                             graph_keys(learner->graph, training.credit),
                             expectation_of(game_outcomes(learner->game), learner->audit)};
}

/* Averages a round's tally into an estimate. The last few rounds' policies say nearly the same
 * about a move, and keeping their games halves the noise, so old games keep a weight that halves
 * with each round. The first round's random play keeps none. */
static void revise(struct table_learner *learner, const struct tally *tally) {
    double *mean = &learner->means[tally->key];
    double *kept = &learner->weights[tally->key];
    double weight = *kept + (double)tally->visits;
    *mean = (*mean * *kept + (double)tally->total) / weight;
    *kept = learner->rounds ? weight / 2 : 0;
}

/* The best of a slot's legal moves. A move that was tried beats one that was not, and among equals
 * the largest is taken. */
struct best_move {
    uint32_t count;      /* The number of legal moves. */
    uint32_t move_index; /* The best one's index among them. */
    double loss;         /* Its estimate, negated for the seat that wants a high score. */
};

__attribute__((always_inline)) static inline struct best_move
find_best_move(const struct table_learner *learner, uint32_t node, unsigned roll, double sign,
               move_t *moves) {
    const struct graph *graph = learner->graph;
    size_t slot = (size_t)node * graph->rolls + roll;
    size_t first = graph->next ? graph->first[slot] : 0;
    struct best_move best = {.loss = INFINITY};
    if (!graph->next)
        best.count = (uint32_t)graph_moves(graph, learner->policy, node, roll, moves);
    else if (graph->next[first] >= graph->outcomes)
        best.count = graph->first[slot + 1] - graph->first[slot];

    for (uint32_t i = 0; i < best.count; i++) {
        size_t key = !graph->next ? graph_node_after(graph, learner->game, node, moves[i])
                     : learner->settings.credit == CREDIT_MOVE ? first + i
                                                               : graph->next[first + i];
        double mean = learner->means[key];
        double loss = sign < 0 && mean != UNKNOWN_LOSS ? -mean : mean;
        best.move_index = loss < best.loss ? i : best.move_index;
        best.loss = loss < best.loss ? loss : best.loss;
    }
    return best;
}

/* For `backup: next`. A position is worth the mean, over the rolls seen in it, of the best position
 * that each roll leads to. Such a position always has an estimate, since some game went there. */
static void back_up(struct table_learner *learner) {
    const struct graph *graph = learner->graph;
    const struct game *game = learner->game;
    move_t *moves = game_new_moves(game);
    for (uint32_t node = graph->nodes; node-- > graph->outcomes;) {
        const uint64_t *seen = learner->rolls_seen + (size_t)node * graph->rolls;
        double visits = 0;
        double total = 0;
        for (unsigned roll = 0; roll < graph->rolls; roll++) {
            if (!seen[roll])
                continue;
            struct best_move best = find_best_move(learner, node, roll, 1, moves);
            visits += (double)seen[roll];
            total += (double)seen[roll] *
                     (best.count
                          ? best.loss
                          : (double)game->scores[game->kind->outcome(game, graph->position[node])]);
        }
        if (visits > 0)
            learner->means[node] = total / visits;
    }
    free(moves);
}

/* Makes one of a slot's moves the learner's own, if it has several. Returns whether that is a
 * change. */
static inline bool set_own_move(const struct table_learner *learner, size_t slot, unsigned count,
                                unsigned move_index) {
    uint16_t own = (uint16_t)((move_index + 1) * (count > 1));
    if (!learner->own_moves)
        return own != 0;
    bool changes = learner->own_moves[slot] != own;
    learner->own_moves[slot] = own;
    return changes;
}

/* Sets a node's own moves by the estimates, and returns how many changed. */
static unsigned choose_by_estimates(const struct table_learner *learner, uint32_t node,
                                    move_t *moves) {
    const struct graph *graph = learner->graph;
    unsigned seat = learner->game->kind->seat(graph->position[node]);
    unsigned changed = 0;
    if (!(lineup_learners(&learner->lineup) >> seat & 1))
        return 0;
    for (unsigned roll = 0; roll < graph->rolls; roll++) {
        struct best_move best = find_best_move(learner, node, roll, seat ? -1 : 1, moves);
        changed +=
            set_own_move(learner, (size_t)node * graph->rolls + roll, best.count, best.move_index);
    }
    return changed;
}

/* Does the same from the trained policy's picks. It counts the legal moves, and lists none. */
static unsigned choose_by_picks(const struct table_learner *learner, uint32_t node) {
    enum { MOST_GROUPS = 4 };
    _Static_assert(MAX_POSITIONS <= 1 << MOST_GROUPS * GROUP_CHIPS,
                   "Learn's boards have few groups");
    const struct graph *graph = learner->graph;
    const struct player *player = learner->trained_policy->players;
    const struct move_lists *lists = player->lists;
    const struct rolls *rolls = &learner->game->rolls[graph->one_die[node]];
    const uint32_t *words = player_packed_picks(player);
    position_t position = graph->position[node];
    if (learner->last_picks && picks_agree(player->picks, words, learner->last_picks, position))
        return 0;

    /* These are the lookups of move_lists_legal(), with the last one repeated on a smaller board.
     */
    const uint64_t *legal_masks[MOST_GROUPS];
    for (unsigned i = 0; i < MOST_GROUPS; i++) {
        unsigned group = i < lists->groups ? i : lists->groups - 1;
        legal_masks[i] = lists->legal_masks + (size_t)group * GROUP_PATTERNS +
                         (position >> group * GROUP_CHIPS) % GROUP_PATTERNS;
    }

    size_t slot = (size_t)node * graph->rolls;
    size_t stride = (size_t)lists->groups * GROUP_PATTERNS;
    unsigned changed = 0;
    for (const struct roll *roll = rolls->item, *end = roll + rolls->count; roll < end;
         roll++, slot++) {
        unsigned count = 0;
        unsigned move_index = 0;
        unsigned picked = picks_index(player->picks, words, position, roll->total);
        size_t first = lists->first_chunk[roll->total];
        size_t chunks = lists->first_chunk[roll->total + 1] - first;
        for (size_t chunk = 0, at = first * stride; chunk < chunks; chunk++, at += stride) {
            uint64_t legal =
                legal_masks[0][at] & legal_masks[1][at] & legal_masks[2][at] & legal_masks[3][at];
            unsigned before =
                count + count_bits(legal & ((UINT64_C(1) << picked % CHUNK_MOVES) - 1));
            move_index = chunk == picked / CHUNK_MOVES ? before : move_index;
            count += count_bits(legal);
        }
        changed += set_own_move(learner, slot, roll->chance > 0 ? count : 0, move_index);
    }
    return changed;
}

WIDE static unsigned choose_by_picks_wide(const struct table_learner *learner, uint32_t node) {
    return choose_by_picks(learner, node);
}

/* Sets every own move, and returns how many changed. */
static uint64_t choose_moves(const struct table_learner *learner, bool has_picks) {
    uint64_t changed = 0;
    unsigned (*by_picks)(const struct table_learner *, uint32_t) =
        HAS_WIDE ? choose_by_picks_wide : choose_by_picks;
#pragma omp parallel num_threads(team_size(learner->game->is_slow_to_solve)) reduction(+ : changed)
    {
        move_t *moves = game_new_moves(learner->game);
#pragma omp for schedule(dynamic, 2048)
        for (uint32_t node = learner->graph->outcomes; node < learner->graph->nodes; node++)
            changed +=
                has_picks ? by_picks(learner, node) : choose_by_estimates(learner, node, moves);
        free(moves);
    }
    return changed;
}

static void add_own_moves(const struct table_learner *learner, uint32_t node, move_t *moves,
                          struct move_table *table) {
    const struct graph *graph = learner->graph;
    const struct rolls *rolls = &learner->game->rolls[graph->one_die[node]];
    for (unsigned roll = 0; roll < graph->rolls; roll++) {
        uint16_t own = learner->own_moves[(size_t)node * graph->rolls + roll];
        if (own && graph_moves(graph, learner->policy, node, roll, moves) >= own)
            move_table_add_move(table, move_key(learner->game, &rolls->item[roll], moves[own - 1]));
    }
}

/* Under `credit: move` the table has the own moves, and otherwise the positions' values. */
static struct move_table *make_table(const struct table_learner *learner) {
    const struct graph *graph = learner->graph;
    const struct game *game = learner->game;
    struct move_table *table =
        move_table_create(game->positions, learner->settings.credit != CREDIT_MOVE);
    move_t *moves = game_new_moves(game);
#pragma omp parallel for num_threads(team_size(table->loss && game->is_slow_to_solve))
    for (uint32_t node = graph->outcomes; node < graph->nodes; node++) {
        position_t position = graph->position[node];
        size_t index = game_index(game, position);
        move_table_add_position(table, index,
                                !graph->one_die[node] && game_offers_one_die(game, position));
        if (!table->loss)
            add_own_moves(learner, node, moves, table);
        else
            table->loss[index] = learner->means[node];
    }
    free(moves);
    move_table_finish(table);
    return table;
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

static struct lesson take(struct learner *base, const struct counts *counts) {
    struct table_learner *learner = (struct table_learner *)base;
    for (size_t i = 0; i < counts->listed; i++) {
        const struct tally *tally = &counts->tallies[i];
        if (learner->rolls_seen)
            learner->rolls_seen[tally->key] += tally->visits;
        else
            revise(learner, tally);
    }
    if (learner->rolls_seen)
        back_up(learner);
    learner->rounds++;

    bool has_picks = learner->game->board.is_plain && learner->settings.credit != CREDIT_MOVE;
    uint64_t changed = has_picks ? 0 : choose_moves(learner, false);
    const struct policy *last = learner->trained_policy;
    learner->last_picks = last ? player_packed_picks(last->players) : NULL;
    lineup_release(&learner->trained);
    learner->trained = with_table(&learner->lineup, make_table(learner));
    if (has_picks) {
        learner->trained_policy =
            policy_hold(learner->cache, &learner->game->rules, &learner->trained);
        picks_prepare(learner->trained_policy);
        changed = choose_moves(learner, true);
    }
    cache_release(learner->cache, last);
    return (struct lesson){(double)changed, NAN, NAN};
}

static struct lineup trained(const struct learner *base) {
    struct lineup lineup = ((const struct table_learner *)base)->trained;
    lineup_retain(&lineup);
    return lineup;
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
    if (learner->settings.rounds > 1 || learner->settings.credit == CREDIT_MOVE)
        learner->own_moves = large_array(graph_slots(learner->graph), sizeof *learner->own_moves);

    bool by_roll = learner->settings.credit == CREDIT_ROLL;
    size_t keys = graph_keys(learner->graph, by_roll ? CREDIT_POSITION : learner->settings.credit);
    learner->means = large_array(keys, sizeof *learner->means);
    learner->weights = large_array(keys, sizeof *learner->weights);
    for (size_t key = 0; key < keys; key++)
        learner->means[key] = UNKNOWN_LOSS;
    learner->rolls_seen =
        by_roll ? large_array(graph_slots(learner->graph), sizeof(uint64_t)) : NULL;
    return &learner->base;
}

static const char *const CREDITS[] = {"position", "move", NULL};
static const char *const BACKUPS[] = {"final", "next", NULL};

#define AT(member) KEY_AT(struct learning, member)

const struct key TABLE_LEARNER_KEYS[] = {
    {"games", KEY_WHOLE, AT(games), .least = 1, .most = MAX_GAMES, .what = "learn.games",
     .label = "games a round",
     .help = "The training games in a round. The default is the config's games."},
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
        board_count_positions(rules, rules_highest_total(rules)) * rules_count_rolls(rules);
    if (!rules->dice.count)
        return FAIL(error, STATUS_USAGE,
                    "'backup: next' counts rolls, and %s has no dice; remove it",
                    rules->kind->name);
    if (learning->credit == CREDIT_MOVE)
        return FAIL(
            error, STATUS_USAGE,
            "'backup: next' learns the values of positions, not of moves; remove 'credit: move'");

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
    json_t *json = json_object();
    if (round != 1)
        json_object_set_new(json, "games", json_integer((json_int_t)learning->games));
    if (round == 0)
        json_object_set_new(json, "rounds", json_integer(learning->rounds));
    if (round != 1)
        json_object_set_new(json, "explore", json_real(learning->explore));

    if (learning->credit == CREDIT_ROLL)
        json_object_set_new(json, "backup", json_string("next"));
    else
        json_object_set_new(json, "credit",
                            json_string(CREDITS[learning->credit - CREDIT_POSITION]));
    return json;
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
    picks_prepare(policy);
    policy_write_json(policy, seat, file);
    cache_release(cache, policy);
}

const struct learner_kind TABLE_LEARNER = {
    .name = "learn",
    .extension = "json",
    .why_not_match = "'learn' trains alone, for the mean score; run it without 'match', and then "
                     "play the policy that it saves with 'policy: FILE'",
    .prepare = prepare,
    .describe = describe,
    .round_cost = round_cost,
    .create = create,
    .encode = encode,
    .decode = decode,
    .write = write_policy,
};
