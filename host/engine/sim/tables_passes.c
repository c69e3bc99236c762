/* Chooses the kernel variant for each of a job's automata, groups the automata into passes, and
 * lays out each pass's counters and local memory. */
#include "engine/sim/tables.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum {
    CPU_COPY_BYTES = 256 << 20, /* The room for all the copies of a task's counters. */
    GPU_COPY_BYTES = 8 << 20, /* With more counters than this, atomic adds seldom collide anyway. */
    GPU_COPIES = 16,
};

/* Whether a GPU counts the job's pairs as a histogram of differences. */
static bool counts_differences(const struct table_builder *builder) {
    return !builder->options.is_for_cpu && job_contest(builder->job) == CONTEST_PAIRS &&
           builder->job->rules.scoring != SCORE_DIGITS;
}

/* The counters of an automaton with this many terminal states, unless the task crosses or plays a
 * match. */
static uint32_t counters_for(const struct table_builder *builder, uint32_t terminals) {
    return terminals + (counts_differences(builder) ? 2 * terminals
                        : job_contest(builder->job) ? PAIR_COUNTERS
                                                    : 0);
}

/* In local memory, the kernel takes a terminal state for its score, and credits only positions on a
 * trail. The room is that of a pass with as few automata as it can have. */
size_t passes_table_room(const struct table_builder *builder) {
    const struct job *job = builder->job;
    enum credit credit = job->training.credit;
    bool can_credit = !credit || (credit == CREDIT_POSITION && builder->trail_bits);
    bool needs_score_table = (credit || job->is_paired) && job->rules.scoring == SCORE_DIGITS;
    if (builder->options.is_for_cpu || !can_credit || needs_score_table)
        return 0;

    size_t players = job->match.players;
    size_t automata = players ? players : 1U + job->is_paired;
    size_t room = builder->options.local_bytes / sizeof(uint32_t) / automata;
    size_t counters = players
                          ? (1U << players) / players + 1
                          : counters_for(builder, builder->game->outcomes) + 2 * builder->tallies;
    return counters < room ? (room - counters) * sizeof(uint32_t) : 0;
}

static bool picks_at_random(const struct automaton *automaton) {
    return automaton->graph.slots || automaton->lists.ties_end;
}

static unsigned variant_of(const struct table_builder *builder, const struct dice_layout *dice,
                           const struct automaton *automaton) {
    if (builder->options.is_for_cpu)
        return VARIANT_CPU;
    unsigned training = builder->job->training.credit ? VARIANT_TRAINING : 0;
    if (automaton->form == FORM_EDGELESS)
        return VARIANT_EDGELESS | VARIANT_CHOICES | training;

    bool is_direct = automaton->form == FORM_DIRECT;
    bool is_local = automaton->local_copy.length && !automaton->starts &&
                    automaton->local_copy.length * sizeof(uint16_t) <= passes_table_room(builder);
    bool is_usual = !is_direct && dice->is_2d6 && !dice->needs_first &&
                    (!automaton->graph.slots || (is_local && automaton->graph.doubtful_from));

    unsigned variant = training;
    variant |= is_direct ? VARIANT_DIRECT : 0;
    variant |= is_local ? VARIANT_LOCAL_TABLES : 0;
    variant |= is_usual ? VARIANT_TWO_D6 : 0;
    variant |= picks_at_random(automaton) ? VARIANT_CHOICES : 0;
    return variant;
}

/* Automata that are compared, or that play a match, get one variant that can play them all. */
static unsigned common_variant(const struct table_builder *builder, const struct dice_layout *dice,
                               const struct automaton *automata, size_t count) {
    unsigned any = 0;
    unsigned all = ~0U;
    unsigned forms = VARIANT_DIRECT | VARIANT_EDGELESS;
    for (size_t i = 0; i < count; i++) {
        any |= variant_of(builder, dice, &automata[i]);
        all &= variant_of(builder, dice, &automata[i]);
    }
    if (any == VARIANT_CPU)
        return any;

    const struct match_rules *match = &builder->job->match;
    unsigned contest = (match->players ? VARIANT_MATCH : VARIANT_PAIRS) |
                       (match_is_tournament(match) ? VARIANT_TOURNAMENT : 0);
    if ((any ^ all) & forms)
        return contest | forms | VARIANT_CHOICES;
    return contest | (any == all ? any : any & ~(unsigned)(VARIANT_LOCAL_TABLES | VARIANT_TWO_D6));
}

/* The number of counters that an automaton needs. `task->first_automaton` is that automaton's
 * index. */
static uint32_t count_counters(const struct table_builder *builder, const struct task *task,
                               const struct automaton *automaton) {
    return task->crosses
               ? automaton->terminals * (task->first_automaton ? builder->game->outcomes : 1)
               : counters_for(builder, automaton->terminals);
}

/* Whether an automaton cannot join the last pass. A GPU's pass has several automata only if they
 * play a contest or can take their steps together, and only as many as fit in local memory. */
static bool needs_new_pass(const struct table_builder *builder, const struct pass *last,
                           const struct task *task, const struct automaton *automaton,
                           unsigned variant) {
    if (builder->job->match.players)
        return task->first_automaton % builder->job->match.players == 0;
    if (variant == VARIANT_CPU)
        return memcmp(&task->dice, &last->task.dice, sizeof task->dice) != 0;

    size_t bytes =
        last->local_table_bytes + automaton->local_copy.length * sizeof(uint16_t) +
        (last->task.counters + counters_for(builder, automaton->terminals)) * sizeof(uint32_t);
    bool is_in_step =
        variant & VARIANT_LOCAL_TABLES && !(variant & (VARIANT_DIRECT | VARIANT_CHOICES));
    if (is_in_step ? last->task.automata == MOST_AUTOMATA_IN_STEP : !task->contest)
        return true;
    if (task->contest)
        return bytes > builder->options.local_bytes && passes_table_room(builder);
    return last->variant != variant || bytes > builder->options.shared_pass_bytes;
}

/* A later pass of a comparison plays automaton 0 again. Its range starts one early, and that first
 * index stands for automaton 0. */
static struct pass begin_pass(const struct table_builder *builder, struct task task,
                              const struct automaton *first, unsigned variant) {
    struct pass pass = {.variant = variant, .task = task};
    if (task.contest == CONTEST_PAIRS && task.first_automaton) {
        pass.task.first_automaton--;
        pass.task.automata = 1;
        pass.task.counters = counters_for(builder, first->terminals);
        pass.local_table_bytes = first->local_copy.length * sizeof(uint16_t);
    }
    return pass;
}

/* Returns a bit for each code path that an automaton takes in the kernel, so that the device can
 * test each path on its first use. The main path is its form with three yes-or-no facts, and has
 * one of the low 32 bits. Each feature that can be added to any of those has a high bit. */
static uint64_t paths_of(const struct task *task, const struct pass *pass,
                         const struct automaton *automaton, unsigned players) {
    enum {
        CHOOSES = 1,
        HAS_PREFIX_OR_TRAINS = 2,
        HAS_FIRST_OUTCOMES_OR_OWN_MOVES = 4,
        PATHS_PER_FORM = 8
    };
    unsigned main_path =
        automaton->form * PATHS_PER_FORM + (picks_at_random(automaton) ? CHOOSES : 0U) +
        (automaton->prefix_rolls || task->credit ? HAS_PREFIX_OR_TRAINS : 0U) +
        (automaton->first_outcomes || task->has_own_moves ? HAS_FIRST_OUTCOMES_OR_OWN_MOVES : 0U);
    const bool extras[] = {automaton->lists.places,
                           automaton->starts,
                           task->dice.columns,
                           task->contest == CONTEST_PAIRS,
                           players,
                           task->credit == CREDIT_ROLL,
                           pass->task.counts_two_at_once,
                           automaton->shuffles.tables,
                           automaton->graph.edges > 1 << 16,
                           automaton->graph.stride_table,
                           task->crosses,
                           !task->dice.lowest_total,
                           task->contest == CONTEST_TOURNAMENT,
                           task->tournament.limit,
                           task->tournament.eliminates,
                           task->tournament.rotates,
                           task->tournament.has_wide_totals,
                           task->scores,
                           automaton->edgeless.marks,
                           task->dice.needs_first,
                           automaton->direct.picks,
                           automaton->direct.picks_any,
                           automaton->direct.first_chunks && automaton->lists.places,
                           automaton->direct.first_chunks && !automaton->lists.places,
                           pass->task.automata > 1,
                           automaton->direct.best.groups * automaton->direct.best.group_chips > 32};
    uint64_t paths = UINT64_C(1) << main_path;
    for (unsigned i = 0; i < LENGTH(extras); i++)
        paths |= extras[i] ? UINT64_C(1) << (32 + i) : 0;
    return paths;
}

/* Adds the automaton with the index `task.first_automaton` to a pass. */
static void add_to_pass(const struct table_builder *builder, struct pass *pass, struct task task,
                        struct automaton *automaton) {
    unsigned players = builder->job->match.players;
    automaton->first_counter = pass->task.counters;
    automaton->local_copy.offset = (uint32_t)(pass->local_table_bytes / sizeof(uint16_t));
    pass->task.automata++;
    pass->task.counters =
        players ? match_outcomes(&builder->job->match, builder->game).count
                : automaton->first_counter + count_counters(builder, &task, automaton);
    pass->task.counts_two_at_once &=
        pass->task.automata > 1 || automaton->terminals <= MOST_TWO_AT_ONCE_TERMINALS;
    pass->local_table_bytes += automaton->local_copy.length * sizeof(uint16_t);
    pass->paths |= paths_of(&task, pass, automaton, players);
    pass->kernel_kinds |=
        1U << (automaton->form == FORM_DIRECT || automaton->form == FORM_EDGELESS ? KERNEL_DIRECT
               : pass->variant == VARIANT_CPU                                     ? KERNEL_CPU
                                                                                  : KERNEL_GPU);
}

static void lay_out_counters(const struct table_builder *builder, struct pass *pass) {
    struct task *task = &pass->task;
    struct table_options options = builder->options;
    size_t room = (options.local_bytes - pass->local_table_bytes) / sizeof(uint32_t);
    task->first_tally = task->counters;
    task->counters += task->tallies * (task->packs_tallies ? 1 : 2);
    double bytes = (double)task->counters * sizeof(uint64_t);

    /* If not all the counters fit, these first ones are the busiest. */
    uint32_t first = task->tournament.rounds ? (uint32_t)room : builder->game->outcomes;
    task->local_counters = task->counters <= room ? task->counters : first <= room ? first : 0;
    double copies = options.is_for_cpu       ? fmin(options.units, (double)CPU_COPY_BYTES / bytes)
                    : task->counters <= room ? 1
                                             : fmin(GPU_COPIES, (double)GPU_COPY_BYTES / bytes);
    task->copies = (uint32_t)fmax(copies, 1);
}

size_t passes_create(const struct table_builder *builder, struct task task,
                     struct automaton *automata, const struct dice_layout *dice, size_t count,
                     struct pass *passes) {
    size_t made = 0;
    size_t contestants = builder->job->match.players ? builder->job->match.players : count;
    unsigned variant = 0;
    task.counts_differences = counts_differences(builder);
    for (uint32_t i = 0; i < count; i++) {
        task.first_automaton = i;
        task.dice = dice[i];
        if (!task.contest)
            variant = variant_of(builder, &dice[i], &automata[i]);
        else if (i % contestants == 0)
            variant = common_variant(builder, &dice[i], automata + i, contestants);
        automata[i].local_copy.length *= (variant & VARIANT_LOCAL_TABLES) != 0;
        if (!made || needs_new_pass(builder, &passes[made - 1], &task, &automata[i], variant))
            passes[made++] = begin_pass(builder, task, automata, variant);
        add_to_pass(builder, &passes[made - 1], task, &automata[i]);
    }
    for (size_t i = 0; i < made; i++)
        lay_out_counters(builder, &passes[i]);
    return made;
}
