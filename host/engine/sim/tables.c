#include "engine/sim/tables.h"

#include "base/memory.h"
#include "engine/sim/graph.h"
#include "model/match/players.h"
#include "model/solve/seating.h"

#include <math.h>
#include <string.h>

enum {
    GAMES_WORTH_A_STRIDE_TABLE = 1 << 20,
    GAMES_WORTH_JOINING = 1 << 22,
    /* The most counters in an automaton's two-dimensional histogram (`crosses` in struct task): for
     * one core, and for all cores together. */
    MOST_CROSSED_COUNTERS = 1 << 17,
    MOST_CROSSED_COUNTERS_IN_ALL = 1 << 21,
    /* If a job's line-ups have more positions than this in all, they are played directly where
     * possible. */
    MOST_JOB_POSITIONS = 1 << 23,
    LEAST_PICKED_POSITIONS = 1 << 17,
};

/* The number of turns that need an automaton: the job's line-ups or, in a match, all their seats.
 * A product's `lineups` are indices into these. */
static size_t count_turns(const struct job *job) {
    return job->count * match_turns(&job->match);
}

static struct lineup lineup_at(const struct job *job, size_t index) {
    unsigned turns = match_turns(&job->match);
    return match_lineup_of_turn(&job->match, &job->lineups[index / turns],
                                (unsigned)(index % turns));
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
    return builder->game->kind->has_move_lists && lineup->seats[0].method == METHOD_RANKED &&
           !builder->game->rules.allow_reads_position;
}

/* Whether direct play is to read the line-up's moves from a table of picks. On a small board a
 * graph is faster, unless the games are too few to repay building it. */
static bool uses_picks(const struct table_builder *builder, const struct lineup *lineup) {
    const struct game *game = builder->game;
    struct table_options options = builder->options;
    bool can_have_picks = game->board.is_plain && lineup->seats->ties != TIES_RANDOM;
    if (!can_have_picks || can_list(builder, lineup) || builder->job->training.credit)
        return false;

    double in_reach = board_count_positions(&game->rules, rules_highest_total(&game->rules));
    bool is_large = in_reach >= (double)LEAST_PICKED_POSITIONS || game->positions > MAX_POSITIONS;
    if (is_large || options.kernel_kind == KERNEL_DIRECT)
        return true;
    bool may_choose = options.kernel_kind == KERNEL_AUTO && options.is_for_cpu;
    return may_choose && !builder->job->match.players && direct_is_faster(builder, lineup);
}

/* Whether the kernel is to follow the graph's edges. Under KERNEL_DIRECT it does not, if the same
 * play on a larger board might have to do without them. */
static bool follows_edges(const struct table_builder *builder, const struct graph *graph) {
    enum credit credit = builder->job->training.credit;
    bool can_do_without = builder->game->kind->has_move_lists &&
                          (credit ? credit != CREDIT_MOVE : graph->edges > graph_slots(graph));
    return graph->next && !(can_do_without && builder->options.kernel_kind == KERNEL_DIRECT);
}

/* Gives a line-up its graph, unless it is to be played directly. Its product has the graph too if
 * the kernel is to follow the edges. */
static void choose_form(const struct table_builder *builder, size_t index) {
    struct tables *tables = builder->tables;
    struct lineup lineup = lineup_at(builder->job, index);
    enum kernel_kind kernel_kind = builder->options.kernel_kind;
    tables->products[index] = (struct product){.count = 1, .lineups = {(uint8_t)index}};
    if (lineup.seats->plays_to_win || uses_picks(builder, &lineup))
        return;

    bool is_crowded = builder->job->count * builder->game->positions > MOST_JOB_POSITIONS ||
                      builder->game->positions > MAX_SMALL_POSITIONS;
    if (can_list(builder, &lineup) &&
        (!builder->game->positions || is_crowded || kernel_kind == KERNEL_DIRECT ||
         (kernel_kind == KERNEL_AUTO && direct_is_faster(builder, &lineup))))
        return;
    tables->graphs[index] = graph_hold(tables->cache, &builder->game->rules, &lineup);
    if (follows_edges(builder, tables->graphs[index]))
        tables->products[index].graph = tables->products[index].leader = tables->graphs[index];
}

/* A seat that plays to win has a graph for each standing. */
static struct automaton add_seat_that_plays_to_win(const struct table_builder *builder,
                                                   size_t index) {
    const struct job *job = builder->job;
    struct tables *tables = builder->tables;
    const struct match *match = match_hold(tables->cache, &job->match, &job->rules,
                                           &job->lineups[index / job->match.players]);
    const struct match_seat *seat = &match->seats[index % job->match.players];
    uint32_t *starts = NEW_ARRAY(uint32_t, seat->count);
    struct graph *graph = graph_of_several(seat->policies, seat->count, starts);
    struct automaton automaton =
        buffer_add_graph(&tables->buffer, builder->game, graph, false, NULL);
    if (seat->count > 1)
        buffer_add_copy(&tables->buffer, starts, seat->count * sizeof *starts, &automaton.starts);

    graph_destroy(graph);
    free(starts);
    cache_release(tables->cache, match);
    return automaton;
}

/* Adds an automaton that searches lists of moves: direct play, or a graph without its edges. */
static struct automaton add_searcher(struct table_builder *builder, size_t index,
                                     size_t local_room) {
    struct tables *tables = builder->tables;
    struct table_buffer *buffer = &tables->buffer;
    const struct training *training = &builder->job->training;
    struct lineup lineup = lineup_at(builder->job, index);
    const struct policy *policy = policy_hold(tables->cache, &builder->game->rules, &lineup);
    if (!builder->move_lists)
        builder->move_lists = move_lists_find(builder->game);

    size_t borrowed = buffer->borrowed_count;
    struct automaton automaton;
    if (tables->graphs[index])
        automaton = buffer_add_edgeless(buffer, policy, builder->move_lists, tables->graphs[index],
                                        training->credit, training->own_moves);
    else
        automaton = buffer_add_direct(buffer, policy, builder->move_lists,
                                      builder->options.is_for_cpu, builder->games, local_room);

    if (buffer->borrowed_count > borrowed) /* The policy must then last as long as the tables. */
        tables->lenders[borrowed] = policy;
    else
        cache_release(tables->cache, policy);
    return automaton;
}

/* Adds an automaton that follows a graph's edges, with whichever faster tables suit the device. */
static struct automaton add_graph(struct table_builder *builder, const struct product *product,
                                  size_t local_room) {
    struct tables *tables = builder->tables;
    struct table_buffer *buffer = &tables->buffer;
    const struct training *training = &builder->job->training;
    struct automaton automaton = buffer_add_graph(buffer, builder->game, product->graph,
                                                  training->credit, training->own_moves);
    bool is_for_cpu = builder->options.is_for_cpu;
    bool has_choices = automaton.graph.slots;

    bool has_first_lineup = product->lineups[0] == 0;
    if (builder->job->is_paired && product->count > 1 && has_first_lineup) {
        uint16_t *outcomes =
            buffer_add(buffer, automaton.terminals * sizeof *outcomes, &automaton.first_outcomes);
        for (size_t terminal = 0; terminal < automaton.terminals; terminal++)
            outcomes[terminal] = (uint16_t)product_outcome(product, terminal, 0);
    }

    if (is_for_cpu && builder->games >= (double)GAMES_WORTH_A_STRIDE_TABLE)
        buffer_add_prefix_and_stride(buffer, &automaton, builder->game->max_steps);
    if (is_for_cpu && has_choices && !training->own_moves) {
        struct lineup lineup = lineup_at(builder->job, product->lineups[0]);
        const struct policy *policy = policy_hold(tables->cache, &builder->game->rules, &lineup);
        buffer_add_shuffles(buffer, &automaton, policy, product->graph, training->credit);
        cache_release(tables->cache, policy);
    }
    if (has_choices && graph_slots(product->graph) * sizeof(uint16_t) < local_room)
        buffer_add_packed(buffer, &automaton, product->graph);
    return automaton;
}

static struct automaton add_automaton(struct table_builder *builder, const struct product *product,
                                      size_t local_room) {
    struct lineup lineup = lineup_at(builder->job, product->lineups[0]);
    if (lineup.seats->plays_to_win)
        return add_seat_that_plays_to_win(builder, product->lineups[0]);
    if (!product->graph)
        return add_searcher(builder, product->lineups[0], local_room);
    return add_graph(builder, product, local_room);
}

static void add_tallies(struct table_builder *builder, struct task *task) {
    const struct game *game = builder->game;
    size_t keys = builder->tables->keys;
    unsigned key_bits = highest_bit(keys) + 1;

    builder->tallies = task->tallies = (uint32_t)keys + SINKS;
    task->packs_tallies =
        builder->options.is_for_cpu &&
        game->scores[game->outcomes - 1] <= (UINT64_MAX >> PACKED_VISIT_BITS) / MAX_TRAINING_GAMES;
    uint64_t *rewards = buffer_add(&builder->tables->buffer,
                                   2 * (game->outcomes + 1) * sizeof *rewards, &task->rewards);
    for (size_t terminal = 0; terminal < game->outcomes; terminal++) {
        rewards[terminal] =
            1 + (task->packs_tallies ? game->scores[terminal] << PACKED_VISIT_BITS : 0);
        rewards[game->outcomes + 1 + terminal] = game->scores[terminal];
    }
    builder->trail_bits = task->trail_bits =
        key_bits * (game->max_steps - (task->credit != CREDIT_ROLL)) <= 128 ? key_bits : 0;
}

/* Switches automata to a column per throw where that is faster. Those automata have another dice
 * layout, so they go first and get a pass of their own. A contest is a single pass, so there either
 * all automata switch or none does. */
static void choose_throws(const struct table_builder *builder, size_t count) {
    struct product *products = builder->tables->products;
    size_t suited = 0;
    for (size_t i = 0; i < count; i++)
        suited += product_suits_throws(builder->game, &products[i]);
    if (builder->job->training.credit || (job_contest(builder->job) && suited < count))
        return;

    for (size_t i = 0, placed = 0; i < count; i++) {
        struct product product = products[i];
        if (!product_suits_throws(builder->game, &product))
            continue;
        product_use_throws(builder->game, &product);
        products[i] = products[placed];
        products[placed++] = product;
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

/* Joins line-ups into product automata, if the job is long enough to repay that, and sets the
 * number of automata. Returns whether the job was. */
static bool join_lineups(const struct table_builder *builder, size_t turns) {
    struct tables *tables = builder->tables;
    double per_core = (double)MOST_CROSSED_COUNTERS_IN_ALL / builder->options.units;
    size_t most_crossed = (size_t)fmin(MOST_CROSSED_COUNTERS, per_core);
    size_t most_terminals = job_contest(builder->job) ? most_crossed / tables->outcomes : SIZE_MAX;

    bool can_join = builder->options.is_for_cpu && !builder->job->match.players &&
                    tables->outcomes <= most_terminals;
    bool joins = can_join && builder->games >= (double)GAMES_WORTH_JOINING;
    tables->automata =
        joins ? product_gather(builder->game, tables->products, turns, most_terminals) : turns;
    return joins;
}

/* The fields that all the job's tasks share, apart from those that name tables. */
static struct task task_of(const struct table_builder *builder, bool has_products) {
    const struct job *job = builder->job;
    bool has_many_games = builder->games >= (double)GAMES_WORTH_A_STRIDE_TABLE;
    return (struct task){
        .credit = job->training.credit,
        .has_own_moves = job->training.slots > 0,
        .explore = job->training.explore,
        .contest = job_contest(job),
        .shut_wins = job->match.shut_wins,
        .tournament = lay_out_tournament(job),
        .crosses = has_products && job_contest(job),
        .counts_two_at_once = has_many_games && !job->match.players,
    };
}

static void build(struct table_builder *builder) {
    struct tables *tables = builder->tables;
    const struct job *job = builder->job;
    const struct game *game = builder->game;
    size_t turns = count_turns(job);
    bool is_for_cpu = builder->options.is_for_cpu;

    for (size_t i = 0; i < turns; i++)
        choose_form(builder, i);
    if (is_for_cpu && builder->games >= (double)GAMES_WORTH_A_STRIDE_TABLE)
        choose_throws(builder, turns);

    tables->outcomes = match_outcomes(&job->match, game).count;
    tables->counters = job_counters(job, tables->outcomes);
    tables->keys = job->training.credit ? graph_keys(tables->graphs[0], job->training.credit) : 0;
    tables->lineups = job->count;
    tables->may_trip_watchdog = job_may_trip_watchdog(job, game);
    tables->task_games = job_task_games(job, game, is_for_cpu);

    bool has_products = join_lineups(builder, turns);
    struct task task = task_of(builder, has_products);

    /* The buffer starts with room for the automata, which are written once they are complete. */
    buffer_add(&tables->buffer, tables->automata * sizeof(struct automaton), &(uint32_t){0});
    struct dice_layout dice = buffer_add_dice(&tables->buffer, game, is_for_cpu);
    bool adds_scores = job->is_paired || task.tournament.rounds;
    if (job->training.credit || (adds_scores && job->rules.scoring == SCORE_DIGITS))
        buffer_add_copy(&tables->buffer, game->scores, game->outcomes * sizeof(uint64_t),
                        &task.scores);
    if (job->training.credit)
        add_tallies(builder, &task);

    struct automaton automata[MAX_JOB_LINEUPS] = {0};
    struct dice_layout layouts[MAX_JOB_LINEUPS];
    for (size_t i = 0; i < tables->automata; i++) {
        automata[i] = add_automaton(builder, &tables->products[i], passes_table_room(builder));
        /* On a board too large to solve, all the automata are about the size of the first. */
        if (i == 0 && builder->move_lists && !game->positions)
            buffer_reserve(&tables->buffer, tables->automata * tables->buffer.size);
        layouts[i] = tables->products[i].is_by_throw ? dice_as_one(game) : dice;
    }
    move_lists_destroy(builder->move_lists);

    tables->pass_count =
        passes_create(builder, task, automata, layouts, tables->automata, tables->passes);
    memcpy(tables->buffer.bytes, automata, tables->automata * sizeof *automata);
}

static void destroy(void *value) {
    struct tables *tables = value;
    for (size_t i = 0; i < tables->automata; i++)
        product_free(&tables->products[i]);
    cache_release(tables->cache, tables->graphs[0]);
    for (size_t i = 0; i < tables->buffer.borrowed_count; i++)
        cache_release(tables->cache, tables->lenders[i]);
    free(tables->products);
    buffer_free(&tables->buffer);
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
    tables->products = NEW_ARRAY(struct product, count_turns(job));
    struct game *game = game_create(&job->rules);
    build(&(struct table_builder){tables, job, game, options, .games = ldexp(1, 2 * (int)scale)});
    game_destroy(game);

    /* Only the reading of tallies needs a graph from here on. */
    for (size_t i = job->training.credit ? 1 : 0; i < count_turns(job); i++) {
        cache_release(cache, tables->graphs[i]);
        tables->graphs[i] = NULL;
    }

    size_t bytes = sizeof *tables + 2 * tables->buffer.size;
    for (size_t i = 0; i < tables->buffer.borrowed_count; i++)
        bytes += policy_bytes(tables->lenders[i]);
    cache_put(cache, key, tables, bytes, destroy);
    return tables;
}
