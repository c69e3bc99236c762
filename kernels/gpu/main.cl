/* The kernel for GPUs: plays the games of each task, and counts how they end.
 *
 * A work-item plays a quad of four games at a time in registers, because they share their Philox
 * calls. A work-group plays part of one task. It keeps the counters that fit in local memory, and
 * adds them to global memory once, at the end. gpu/work_group.cl lists the macros that select a
 * variant of this kernel. */
#include "gpu/game.cl"
#include "gpu/tournament.cl"
#include "match.cl"
#include "pairs.cl"

/* Counts how a game's terminal state differs from the first automaton's. See `counts_differences`
 * in struct task. */
INLINE void compare_terminals(const struct work_group *group, const struct automaton *automaton,
                              uint terminal, uint against) {
    uint first = automaton->first_counter + group->terminals;
    struct pair pair = {{0}};
    if (LOCAL_TABLES || group->task.counts_differences) {
        count_one(group, first + group->terminals + terminal - against);
        return;
    }
    add_difference(&pair, group->tables, group->task.scores, terminal, against);
#pragma unroll
    for (uint i = 0; i < PAIR_COUNTERS; i++)
        if (pair.counter[i])
            add_to_counter(group, first + i, pair.counter[i]);
}

/* Updates a match's best terminal state, and the bit mask of the seats that share it, with one
 * seat's turn. */
INLINE void update_standing(const struct work_group *group, uint seat, uint terminal, uint *best,
                            uint *leaders) {
    bool leads = !seat || terminal < *best;
    bool ties = terminal == *best && (terminal || !group->task.shut_wins);
    *leaders = (leads ? 0 : *leaders) | (uint)(leads || ties) << seat;
    *best = leads ? terminal : *best;
}

/* Counts how an automaton's games ended. `wanted` has a bit for each game that lies in the task's
 * range. With PAIRS, the call for the first automaton saves its terminal states in `against`. */
INLINE void count_terminals(const struct work_group *group, const struct automaton_games *games,
                            uint wanted, bool is_first, uint against[QUAD]) {
    EACH_LANE(lane) {
        uint terminal = terminal_of(group, games, lane);
        against[lane] = is_first ? terminal : against[lane];
        if (wanted >> lane & 1)
            count_one(group, games->automaton.first_counter + terminal);
        if (PAIRS && !is_first && wanted >> lane & 1)
            compare_terminals(group, &games->automaton, terminal, against[lane]);
    }
}

/* Plays a quad through all the task's automata in step, and counts the results. Training that has
 * no trail plays it twice. */
INLINE void play_in_step(const struct work_group *group, const struct quad *quad, uint wanted,
                         struct automaton_games games[AUTOMATA_IN_STEP]) {
    uint against[QUAD] = {0, 0, 0, 0};
    uint plays = TRAINING && !LOCAL_TABLES && !group->task.trail_bits ? 2 : 1;
#pragma unroll 1
    for (uint play = 0; play < plays; play++) {
        EACH_LANE(lane) {
            games->graph[lane].is_replay = play;
        }
        play_games(group, quad, games, wanted);
        EACH_AUTOMATON(w, group) {
            count_terminals(group, &games[w], play ? 0 : wanted, !w, against);
        }
        if (TRAINING)
            credit_games(group, games->graph);
    }
}

/* Plays a quad through the task's automata one after another, and counts who wins a match of one
 * round, or how the automata differ. */
INLINE void play_in_turn(const struct work_group *group, struct quad *quad, uint wanted) {
    uint best[QUAD] = {0, 0, 0, 0};
    uint leaders[QUAD] = {0, 0, 0, 0};
#pragma unroll 1
    for (uint index = 0; index < group->task.automata; index++) {
        /* Mesa's compiler crashes where a plain variable is passed as an array of one. */
        struct automaton_games games[AUTOMATA_IN_STEP];
        take_up_automaton(group, games, index);
        EACH_LANE(lane) {
            if (MATCH && !LOCAL_TABLES && games->automaton.starts)
                games->starts[lane] =
                    start_for_standing(group->tables, &games->automaton, best[lane], leaders[lane]);
        }
        quad->stream.seat = MATCH ? index : 0;
        play_games(group, quad, games, wanted);
        if (!MATCH)
            count_terminals(group, games, wanted, !index, best);
        EACH_LANE(lane) {
            if (MATCH)
                update_standing(group, index, terminal_of(group, games, lane), &best[lane],
                                &leaders[lane]);
        }
    }

    EACH_LANE(lane) {
        if (MATCH && wanted >> lane & 1)
            count_one(group, leaders[lane]);
    }
}

/* Plays one round of a quad's tournaments, and returns whether any of them goes on. */
INLINE bool play_round(const struct work_group *group, struct quad *quad,
                       struct tournament tournaments[QUAD], uint round) {
    quad->stream.purpose = round << ROUND_SHIFT;
#pragma unroll 1
    for (uint seat = 0; seat < group->task.automata; seat++) {
        struct automaton_games games[AUTOMATA_IN_STEP];
        uint still_in = 0;
        EACH_LANE(lane) {
            still_in |= (tournaments[lane].still_in >> seat & 1) << lane;
        }
        take_up_automaton(group, games, seat);
        quad->stream.seat = seat;
        play_games(group, quad, games, still_in);
        EACH_LANE(lane) {
            add_turn(group, &tournaments[lane], seat, terminal_of(group, games, lane));
        }
    }

    bool goes_on = false;
    EACH_LANE(lane) {
        end_round(group, &tournaments[lane], round);
        goes_on |= tournaments[lane].still_in != 0;
    }
    return goes_on;
}

/* Zeroes the work-group's counters, and copies its tables to local memory. */
INLINE void fill_local_memory(const struct work_group *group, uint item, uint items) {
    for (uint i = item; i < group->task.local_counters; i += items)
        group->memory->words[i] = 0;
#pragma unroll 1
    for (uint index = 0; LOCAL_TABLES && index < group->task.automata; index++) {
        struct automaton automaton = automaton_at(group, index);
        for (uint i = item; i < automaton.local_copy.length; i += items) {
            uint entry = TABLE(ushort, group->tables, automaton.local_copy.table)[i];
            group->entries[automaton.local_copy.offset + i] =
                DIRECT || CHOICES ? entry : local_node(group, &automaton, entry);
        }
    }
}

/* Finds the task that this work-group plays, by binary search. */
INLINE uint find_task(__global const struct task *tasks, uint first, uint end) {
    while (end - first > 1) {
        uint middle = first + (end - first) / 2;
        if (tasks[middle].first_group <= get_group_id(0))
            first = middle;
        else
            end = middle;
    }
    return first;
}

__kernel void play(ARENA_ARGUMENTS, __global const struct task *restrict tasks, uint first_task,
                   uint end_task, __global uint *restrict out, __local union local_memory *memory) {
    struct work_group group = {tasks[find_task(tasks, first_task, end_task)], .memory = memory};
    const struct task *task = &group.task;
    uint item = (uint)get_local_id(0);
    uint items = (uint)get_local_size(0);
    uint turn = (uint)get_group_id(0) - task->first_group;
    group.tables = (struct table_pointers)TABLES_OF(task);
    group.entries = memory->entries + 2 * task->local_counters;
    group.terminals = group.tables.automata[task->first_automaton].terminals;

    /* Work-groups are spread over the copies of the counters, to reduce contention on atomics. */
    group.counters = out + 2 * (task->out + (size_t)task->counters * (turn % task->copies));
    fill_local_memory(&group, item, items);
    barrier(CLK_LOCAL_MEM_FENCE);

    struct automaton_games games[AUTOMATA_IN_STEP];
    EACH_AUTOMATON(w, &group) {
        take_up_automaton(&group, &games[w], w);
    }

    uint skipped = (uint)(task->first % QUAD);
    uint quads = (skipped + task->games + QUAD - 1) / QUAD;
    /* Each pass of the loop is one round. So a work-item whose tournaments are short goes on to its
     * next quad, and does not wait for those that run in step with it. */
    struct tournament tournaments[QUAD];
    for (uint i = turn * items + item, round = 0; i < quads;) {
        struct quad quad = {{task->seed, task->purpose}, task->first / QUAD + i};
        uint wanted = 0;
        EACH_LANE(lane) {
            bool is_wanted = i * QUAD + lane - skipped < task->games;
            wanted |= (uint)is_wanted << lane;
            if (TOURNAMENT && !round)
                begin_tournament(&group, &tournaments[lane], is_wanted);
        }
        if (TOURNAMENT)
            round = play_round(&group, &quad, tournaments, round) ? round + 1 : 0;
        else if (MATCH || (PAIRS && AUTOMATA_IN_STEP == 1))
            play_in_turn(&group, &quad, wanted);
        else
            play_in_step(&group, &quad, wanted, games);
        i += round ? 0 : task->groups * items;
    }

    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = item; i < task->local_counters; i += items)
        add_globally(&group, i, memory->words[i]);
}
