/* Plays four games on the GPU from start to end, whether they follow a graph or are played
 * directly. In a variant that needs only one of the two, IS_DIRECT is a constant and the compiler
 * drops the other. */
#include "gpu/direct.cl"
#include "gpu/graph.cl"

/* A step through a graph with no choices costs less than its dice do. So this many such automata
 * take their steps together, on dice that are drawn once. */
#define AUTOMATA_IN_STEP (LOCAL_TABLES && !DIRECT && !CHOICES && !MATCH ? MOST_AUTOMATA_IN_STEP : 1)
#define EACH_AUTOMATON(w, group)                                                                   \
    _Pragma("unroll") for (uint w = 0; w < AUTOMATA_IN_STEP && (!w || w < (group)->task.automata); \
                           w++)

/* One automaton's four games. */
struct automaton_games {
    struct automaton automaton; /* A private copy, so that the fields in use stay in registers. */
    uint starts[QUAD];          /* The `node` at which each game starts, in a graph. */
    struct graph_game graph[QUAD];
    struct direct_game direct[QUAD];
};

/* The job's automaton that a task plays at this index. With PAIRS, every task starts with the job's
 * first automaton, which the others are compared with. */
INLINE struct automaton automaton_at(const struct work_group *group, uint index) {
    return group->tables.automata[PAIRS && !index ? 0 : group->task.first_automaton + index];
}

INLINE void take_up_automaton(const struct work_group *group, struct automaton_games *games,
                              uint index) {
    games->automaton = automaton_at(group, index);
    /* Only a plain board has direct play in local memory. Saying so drops the code for others. */
    games->automaton.lists.places = LOCAL_TABLES ? 0 : games->automaton.lists.places;
    uint start = LOCAL_TABLES && !DIRECT ? local_node(group, &games->automaton, group->terminals)
                                         : group->terminals;
    EACH_LANE(lane) {
        games->starts[lane] = start;
    }
}

/* `wanted` has a bit for each game to play. The others are over at once. */
INLINE void begin_games(const struct work_group *group, struct automaton_games *games,
                        uint wanted) {
    const struct automaton *automaton = &games->automaton;
    EACH_LANE(lane) {
        games->graph[lane].node = wanted >> lane & 1 ? games->starts[lane] : 0;
        games->graph[lane].is_settled = !group->task.has_own_moves;
        games->graph[lane].trail = 0;
        games->direct[lane] = (struct direct_game){
            automaton->direct.start, automaton->direct.start_sum, -(wanted >> lane & 1)};
    }
}

INLINE uint terminal_of(const struct work_group *group, const struct automaton_games *games,
                        uint lane) {
    const struct direct_game *game = &games->direct[lane];
    return IS_DIRECT(&games->automaton)
               ? direct_outcome(group->tables, &games->automaton, game->open, game->sum)
               : games->graph[lane].node;
}

/* Takes a step in each game that is not over, and returns whether any of them goes on. */
INLINE bool take_steps(const struct work_group *group, struct automaton_games *games,
                       const struct dice_throw rolls[QUAD], ulong choices[QUAD], bool is_halved,
                       const uint coins[QUAD], uint step) {
    if (IS_DIRECT(&games->automaton))
        return take_direct_steps(group, &games->automaton, games->direct, rolls, choices);
    uint highest = 0;
    EACH_LANE(lane) {
        struct graph_game *game = &games->graph[lane];
        uint coin = stream_coin(coins[lane], step);
        if (LOCAL_TABLES)
            take_local_step(group, &games->automaton, game, rolls[lane], &choices[lane], is_halved,
                            coin);
        else if (game->node >= group->terminals)
            take_global_step(group, &games->automaton, game, rolls[lane], &choices[lane], coin);
        highest = max(highest, game->node);
    }
    return highest >= group->terminals;
}

/* Plays the games of the automata that are in step on a quad's dice, until all are over. */
INLINE void play_to_the_end(const struct work_group *group, const struct quad *quad,
                            struct automaton_games games[AUTOMATA_IN_STEP], ulong choices[QUAD],
                            bool is_halved) {
    const struct task *task = &group->task;
    uint rolls_per_word = TWO_D6 ? ROLLS_OF_2D6 : task->dice.batch.rolls;
    uint bits[QUAD] = {0, 0, 0, 0};
    uint coins[QUAD] = {0, 0, 0, 0};
    uint choice_word = 0;
    uint next_choice = 0;
    bool has_one_choice = CHOICES && (is_halved || TWO_D6);
    if (has_one_choice)
        draw_choices(quad, 0, is_halved, choices);
#pragma unroll 1
    for (uint word = 0, step = 0; step < task->dice.max_steps; word++) {
        if (TWO_D6 || task->dice.count)
            draw_dice(group, quad, word, bits);
#if TWO_D6 && !TRAINING
#pragma unroll
#else
#pragma unroll 1
#endif
        for (uint i = 0; i < rolls_per_word; i++, step++) {
            if (CHOICES && !has_one_choice && step == next_choice) {
                draw_choices(quad, choice_word++, false, choices);
                next_choice += task->dice.choice_steps;
            }
            if (TRAINING && task->has_own_moves && step % 2 == 0)
                draw_words(quad, SEQUENCE_COINS, step / 2, 0, coins);
            struct dice_throw rolls[QUAD] = {{0, 0}, {0, 0}, {0, 0}, {0, 0}};
            bool goes_on = false;
            if (TWO_D6 || !CHOICES || task->dice.count)
                roll_dice(group, bits, rolls);
            EACH_AUTOMATON(w, group) {
                goes_on |= take_steps(group, &games[w], rolls, choices, is_halved, coins, step);
            }
            /* A step through a fixed graph is so cheap that a test after each would not pay. */
            if (!goes_on && (CHOICES || !TWO_D6 || i == 2 || i == 4))
                return;
        }
    }
}

/* Plays the games that are `wanted`. A small graph is first played on the high halves of its
 * choices, and played again in the rare case that the low halves might have changed a pick. */
INLINE void play_games(const struct work_group *group, const struct quad *quad,
                       struct automaton_games games[AUTOMATA_IN_STEP], uint wanted) {
    ulong choices[QUAD] = {0, 0, 0, 0};
    if (CHOICES && LOCAL_TABLES && (TWO_D6 || games->automaton.graph.doubtful_from)) {
        begin_games(group, games, wanted);
        play_to_the_end(group, quad, games, choices, true);
        uint highest = 0;
        EACH_LANE(lane) {
            highest = max(highest, (uint)(choices[lane] >> 32));
        }
        if (highest >> 16 < games->automaton.graph.doubtful_from)
            return;
    }

    EACH_AUTOMATON(w, group) {
        begin_games(group, &games[w], wanted);
    }
    play_to_the_end(group, quad, games, choices, false);
}
