#include "sim/tables.h"

#include "base/memory.h"
#include "match/players.h"
#include "sim/form.h"
#include "solve/seating.h"

#include <math.h>
#include <string.h>

enum {
    GAMES_WORTH_A_LEAP = 1 << 20,
    GAMES_WORTH_JOINING = 1 << 22,
    /* The most counters in a walk's two-dimensional histogram (`crosses` in struct piece): for one
     * core, and for all cores together. */
    MOST_CROSSED_COUNTERS = 1 << 17,
    MOST_CROSSED_COUNTERS_IN_ALL = 1 << 21,
    /* If a job's line-ups have more positions than this in all, they are played directly where
     * possible. */
    MOST_JOB_POSITIONS = 1 << 23,
    LEAST_PICKED_POSITIONS = 1 << 17,
};

/* The number of players that need a walk: the job's line-ups or, in a match, all their seats. A
 * joint's `lineups` are indices into these. */
static size_t count_players(const struct job *job) {
    return job->count * (job->match.players ? job->match.players : 1);
}

static struct lineup lineup_at(const struct job *job, size_t index) {
    unsigned players = job->match.players;
    return players ? lineup_of_turn(&job->lineups[index / players], (unsigned)(index % players))
                   : job->lineups[index];
}

static bool direct_is_faster(const struct table_builder *builder, const struct lineup *lineup) {
    const struct policy *policy =
        policy_hold(builder->tables->cache, &builder->game->rules, lineup);
    double likely_games = 2 * builder->games; /* The job has up to four times that many. */
    bool is_faster = form_direct_is_faster(policy, likely_games / builder->options.units,
                                           builder->options.is_for_cpu);
    cache_release(builder->tables->cache, policy);
    return is_faster;
}

static bool can_list(const struct table_builder *builder, const struct lineup *lineup) {
    return builder->game->kind->has_chips && lineup->seats[0].method == METHOD_RANKED &&
           !builder->game->rules.allow_reads_position;
}

/* Whether direct play is to read the line-up's moves from a table of picks. On a small board a
 * graph is faster, unless the games are too few to repay building it. */
static bool uses_picks(const struct table_builder *builder, const struct lineup *lineup) {
    const struct game *game = builder->game;
    return game->kind->has_chips && game->board.is_plain && !can_list(builder, lineup) &&
           lineup->seats->ties != TIES_RANDOM && !builder->job->training.credit &&
           (builder->options.shape == SHAPE_DIRECT ||
            board_count_positions(&game->rules, rules_highest_total(&game->rules)) >=
                (double)LEAST_PICKED_POSITIONS ||
            game->positions > MAX_POSITIONS ||
            (builder->options.shape == SHAPE_AUTO && builder->options.is_for_cpu &&
             !builder->job->match.players && direct_is_faster(builder, lineup)));
}

/* Whether the kernel is to follow the graph's edges. Under SHAPE_DIRECT it does not, if the same
 * play on a larger board might have to do without them. */
static bool follows_edges(const struct table_builder *builder, const struct graph *graph) {
    enum credit credit = builder->job->training.credit;
    bool can_do_without = builder->game->kind->has_chips &&
                          (credit ? credit != CREDIT_MOVE : graph->edges > graph_slots(graph));
    return graph->next && !(can_do_without && builder->options.shape == SHAPE_DIRECT);
}

/* Gives a line-up its graph, unless it is to be played directly. Its joint has the graph too if the
 * kernel is to follow the edges. */
static void choose_form(const struct table_builder *builder, size_t index) {
    struct tables *tables = builder->tables;
    struct lineup lineup = lineup_at(builder->job, index);
    enum shape shape = builder->options.shape;
    tables->joints[index] = (struct joint){.count = 1, .lineups = {(uint8_t)index}};
    if (lineup.seats->plays_to_win || uses_picks(builder, &lineup))
        return;
    bool is_crowded = builder->job->count * builder->game->positions > MOST_JOB_POSITIONS ||
                      builder->game->positions > MAX_SMALL_POSITIONS;
    if (can_list(builder, &lineup) &&
        (!builder->game->positions || is_crowded || shape == SHAPE_DIRECT ||
         (shape == SHAPE_AUTO && direct_is_faster(builder, &lineup))))
        return;
    tables->graphs[index] = graph_hold(tables->cache, &builder->game->rules, &lineup);
    if (follows_edges(builder, tables->graphs[index]))
        tables->joints[index].graph = tables->joints[index].leader = tables->graphs[index];
}

/* A seat that plays to win has a graph for each standing. */
static struct walk add_winner(const struct table_builder *builder, size_t index) {
    const struct job *job = builder->job;
    struct tables *tables = builder->tables;
    const struct match *match = match_hold(tables->cache, &job->match, &job->rules,
                                           &job->lineups[index / job->match.players]);
    const struct match_seat *seat = &match->seats[index % job->match.players];
    uint32_t *starts = NEW_ARRAY(uint32_t, seat->count);
    struct graph *graph = graph_of_several(seat->policies, seat->count, starts);
    struct walk walk = image_add_graph(&tables->image, builder->game, graph, false, NULL);
    if (seat->count > 1)
        image_add_copy(&tables->image, starts, seat->count * sizeof *starts, &walk.starts);
    graph_destroy(graph);
    free(starts);
    cache_release(tables->cache, match);
    return walk;
}

static struct walk add_walk(struct table_builder *builder, const struct joint *joint,
                            size_t local_room) {
    struct image *image = &builder->tables->image;
    const struct job *job = builder->job;
    struct lineup lineup = lineup_at(job, joint->lineups[0]);
    if (lineup.seats->plays_to_win)
        return add_winner(builder, joint->lineups[0]);
    if (!joint->graph) {
        const struct policy *policy =
            policy_hold(builder->tables->cache, &builder->game->rules, &lineup);
        size_t borrowed = image->borrowed_count;
        builder->found = builder->found ? builder->found : move_lists_find(builder->game);
        struct walk walk =
            !builder->tables->graphs[joint->lineups[0]]
                ? image_add_lists(image, policy, builder->found, builder->options.is_for_cpu,
                                  builder->games, local_room)
                : image_add_edgeless(image, policy, builder->found,
                                     builder->tables->graphs[joint->lineups[0]],
                                     job->training.credit, job->training.greedy);
        if (image->borrowed_count > borrowed)
            builder->tables->lenders[borrowed] = policy;
        else
            cache_release(builder->tables->cache, policy);
        return walk;
    }
    struct walk walk = image_add_graph(image, builder->game, joint->graph, job->training.credit,
                                       job->training.greedy);
    if (job->is_paired && joint->count > 1 && !joint->lineups[0]) {
        uint16_t *outcomes = image_add(image, walk.ends * sizeof *outcomes, &walk.first_outcomes);
        for (size_t end = 0; end < walk.ends; end++)
            outcomes[end] = (uint16_t)joint_outcome(joint, end, 0);
    }
    if (builder->options.is_for_cpu && builder->games >= (double)GAMES_WORTH_A_LEAP)
        image_add_leap(image, &walk, builder->game->max_steps);
    if (builder->options.is_for_cpu && walk.slots && !job->training.greedy) {
        const struct policy *policy =
            policy_hold(builder->tables->cache, &builder->game->rules, &lineup);
        image_add_shuffles(image, &walk, policy, joint->graph, job->training.credit);
        cache_release(builder->tables->cache, policy);
    }
    if (walk.slots && graph_slots(joint->graph) * sizeof(uint16_t) < local_room)
        image_add_packed(image, &walk, joint->graph);
    return walk;
}

static void add_tallies(struct table_builder *builder, struct piece *piece) {
    const struct game *game = builder->game;
    size_t keys = builder->tables->keys;
    unsigned key_bits = highest_bit(keys) + 1;

    builder->tallies = piece->tallies = (uint32_t)keys + SINKS;
    piece->packs_tallies =
        builder->options.is_for_cpu &&
        game->scores[game->outcomes - 1] <= (UINT64_MAX >> PACKED_VISIT_BITS) / MAX_TRAINING_GAMES;
    uint64_t *rewards = image_add(&builder->tables->image,
                                  2 * (game->outcomes + 1) * sizeof *rewards, &piece->rewards);
    for (size_t end = 0; end < game->outcomes; end++) {
        rewards[end] = 1 + (piece->packs_tallies ? game->scores[end] << PACKED_VISIT_BITS : 0);
        rewards[game->outcomes + 1 + end] = game->scores[end];
    }
    builder->trail_bits = piece->trail_bits =
        key_bits * (game->max_steps - (piece->credit != CREDIT_ROLL)) <= 128 ? key_bits : 0;
}

/* Switches walks to a column per throw where that is faster. Those walks have another dice layout,
 * so they go first and get a pass of their own. A contest is a single pass, so there either all
 * walks switch or none does. */
static void choose_throws(const struct table_builder *builder, size_t count) {
    struct joint *joints = builder->tables->joints;
    size_t suited = 0;
    for (size_t i = 0; i < count; i++)
        suited += joint_suits_throws(builder->game, &joints[i]);
    if (builder->job->training.credit || (job_contest(builder->job) && suited < count))
        return;
    for (size_t i = 0, placed = 0; i < count; i++) {
        struct joint joint = joints[i];
        if (!joint_suits_throws(builder->game, &joint))
            continue;
        joint_use_throws(builder->game, &joint);
        joints[i] = joints[placed];
        joints[placed++] = joint;
    }
}

static struct tournament_layout lay_out_tournament(const struct job *job) {
    const struct match_rules *match = &job->match;
    if (!match_is_tournament(match))
        return (struct tournament_layout){0};
    return (struct tournament_layout){match_limit(match, &job->rules), match->out_at > 0,
                                      match->rounds, match->rotate,
                                      match_highest_total(match, &job->rules) > UINT16_MAX};
}

static void build(struct table_builder *builder) {
    struct tables *tables = builder->tables;
    const struct job *job = builder->job;
    size_t count = count_players(job);
    bool is_for_cpu = builder->options.is_for_cpu;
    for (size_t i = 0; i < count; i++)
        choose_form(builder, i);
    if (is_for_cpu && builder->games >= (double)GAMES_WORTH_A_LEAP)
        choose_throws(builder, count);
    tables->outcomes = match_outcomes(&job->match, builder->game).count;
    tables->counters = job_counters(job, tables->outcomes);
    tables->keys = job->training.credit ? graph_keys(tables->graphs[0], job->training.credit) : 0;
    tables->lineups = job->count;
    tables->is_long = job_is_long(job, builder->game);
    tables->piece_games = job_piece_games(job, builder->game, is_for_cpu);
    size_t most_crossed = (size_t)fmin(MOST_CROSSED_COUNTERS, (double)MOST_CROSSED_COUNTERS_IN_ALL /
                                                                  builder->options.units);
    size_t most_ends = job_contest(job) ? most_crossed / tables->outcomes : SIZE_MAX;
    bool joins = is_for_cpu && !job->match.players &&
                 builder->games >= (double)GAMES_WORTH_JOINING && tables->outcomes <= most_ends;
    tables->walks = joins ? joint_gather(builder->game, tables->joints, count, most_ends) : count;

    struct piece piece = {.credit = job->training.credit,
                          .has_policy = job->training.slots > 0,
                          .explore = job->training.explore,
                          .contest = job_contest(job),
                          .shut_wins = job->match.shut_wins,
                          .tournament = lay_out_tournament(job),
                          .crosses = joins && job_contest(job),
                          .counts_pairs =
                              builder->games >= (double)GAMES_WORTH_A_LEAP && !job->match.players};
    image_add(&tables->image, tables->walks * sizeof(struct walk), &piece.first_walk);
    struct dice_layout dice = image_add_dice(&tables->image, builder->game, is_for_cpu);
    if (job->training.credit ||
        ((job->is_paired || piece.tournament.rounds) && job->rules.scoring == SCORE_DIGITS))
        image_add_copy(&tables->image, builder->game->scores,
                       builder->game->outcomes * sizeof(uint64_t), &piece.scores);
    if (job->training.credit)
        add_tallies(builder, &piece);
    struct walk walks[MAX_JOB_LINEUPS] = {0};
    struct dice_layout layouts[MAX_JOB_LINEUPS];
    for (size_t i = 0; i < tables->walks; i++) {
        walks[i] = add_walk(builder, &tables->joints[i], passes_table_room(builder));
        if (!i && builder->found &&
            !builder->game->positions) /* All the walks are of about this size. */
            image_reserve(&tables->image, tables->walks * tables->image.size);
        layouts[i] = tables->joints[i].is_by_throw ? image_dice_as_one(builder->game) : dice;
    }
    move_lists_destroy(builder->found);
    tables->pass_count =
        passes_create(builder, piece, walks, layouts, tables->walks, tables->passes);
    memcpy(tables->image.bytes, walks, tables->walks * sizeof *walks);
}

static void destroy(void *value) {
    struct tables *tables = value;
    for (size_t i = 0; i < tables->walks; i++)
        joint_free(&tables->joints[i]);
    cache_release(tables->cache, tables->graphs[0]);
    for (size_t i = 0; i < tables->image.borrowed_count; i++)
        cache_release(tables->cache, tables->lenders[i]);
    free(tables->joints);
    image_free(&tables->image);
    free(tables);
}

const struct tables *tables_hold(struct cache *cache, const struct job *job,
                                 struct table_options options) {
    /* Jobs of about one size share their tables. */
    uint32_t scale =
        highest_bit((uint64_t)((double)job->games * match_likely_rounds(&job->match, &job->rules)) |
                    1) /
        2;
    struct bytes name = {0};
    bytes_put(&name, &job->key, sizeof job->key);
    bytes_put(&name, &options, sizeof options);
    bytes_put_number(&name, scale);
    struct digest key = digest_of_bytes(&name);
    struct tables *tables = cache_hold(cache, key);
    if (tables)
        return tables;
    tables = NEW(struct tables);
    tables->key = key;
    tables->cache = cache;
    tables->joints = NEW_ARRAY(struct joint, count_players(job));
    struct game *game = game_create(&job->rules);
    build(&(struct table_builder){tables, job, game, options, .games = ldexp(1, 2 * (int)scale)});
    game_destroy(game);
    /* Only the reading of tallies needs a graph from here on. */
    for (size_t i = job->training.credit ? 1 : 0; i < count_players(job); i++) {
        cache_release(cache, tables->graphs[i]);
        tables->graphs[i] = NULL;
    }
    size_t bytes = sizeof *tables + 2 * tables->image.size;
    for (size_t i = 0; i < tables->image.borrowed_count; i++)
        bytes += policy_bytes(tables->lenders[i]);
    cache_put(cache, key, tables, bytes, destroy);
    return tables;
}
