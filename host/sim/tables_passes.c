/* Chooses the kernel variant for each of a job's walks, groups the walks into passes, and lays out
 * each pass's counters and local memory. */
#include "sim/tables.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum {
    CPU_COPY_BYTES = 256 << 20, /* The room for all the copies of a piece's counters. */
    GPU_COPY_BYTES = 8 << 20, /* With more counters than this, atomic adds seldom collide anyway. */
    GPU_COPIES = 16,
};

/* Whether a GPU counts the job's pairs as a histogram of differences. */
static bool counts_differences(const struct table_builder *builder) {
    return !builder->options.is_for_cpu && job_contest(builder->job) == CONTEST_PAIRS &&
           builder->job->rules.scoring != SCORE_DIGITS;
}

/* The counters of a walk with this many ends, unless the piece crosses or plays a match. */
static uint32_t counters_for(const struct table_builder *builder, uint32_t ends) {
    return ends + (counts_differences(builder) ? 2 * ends
                   : job_contest(builder->job) ? PAIR_COUNTERS
                                               : 0);
}

/* In local memory, the kernel takes an end for its score, and credits only positions on a trail.
 * The room is that of a pass with as few walks as it can have. */
size_t passes_table_room(const struct table_builder *builder) {
    const struct job *job = builder->job;
    enum credit credit = job->training.credit;
    if (builder->options.is_for_cpu ||
        (credit && (credit != CREDIT_POSITION || !builder->trail_bits)) ||
        ((credit || job->is_paired) && job->rules.scoring == SCORE_DIGITS))
        return 0;
    size_t players = job->match.players, walks = players ? players : 1U + job->is_paired,
           room = builder->options.local_bytes / sizeof(uint32_t) / walks,
           counters = players
                          ? (1U << players) / players + 1
                          : counters_for(builder, builder->game->outcomes) + 2 * builder->tallies;
    return counters < room ? (room - counters) * sizeof(uint32_t) : 0;
}

static unsigned variant_of(const struct table_builder *builder, const struct dice_layout *dice,
                           const struct walk *walk) {
    if (builder->options.is_for_cpu)
        return VARIANT_CPU;
    unsigned training = builder->job->training.credit ? VARIANT_TRAINING : 0;
    if (walk->form == FORM_EDGELESS)
        return VARIANT_EDGELESS | VARIANT_CHOICES | training;
    bool is_direct = walk->form == FORM_DIRECT,
         is_local = walk->local_count && !walk->starts &&
                    walk->local_count * sizeof(uint16_t) <= passes_table_room(builder),
         is_usual = !is_direct && dice->is_2d6 && !dice->needs_first &&
                    (!walk->slots || (is_local && walk->doubtful_from));
    return (is_direct ? VARIANT_DIRECT : 0) | (is_local ? VARIANT_LOCAL_TABLES : 0) |
           (is_usual ? VARIANT_TWO_D6 : 0) | (walk->slots || walk->ties_end ? VARIANT_CHOICES : 0) |
           training;
}

/* Walks that are compared, or that play a match, get one variant that can play them all. */
static unsigned common_variant(const struct table_builder *builder, const struct dice_layout *dice,
                               const struct walk *walks, size_t count) {
    unsigned any = 0, all = ~0U, forms = VARIANT_DIRECT | VARIANT_EDGELESS;
    for (size_t i = 0; i < count; i++) {
        any |= variant_of(builder, dice, &walks[i]);
        all &= variant_of(builder, dice, &walks[i]);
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

/* The number of counters that a walk needs. `piece->first_walk` is that walk's index. */
static uint32_t count_counters(const struct table_builder *builder, const struct piece *piece,
                               const struct walk *walk) {
    return piece->crosses ? walk->ends * (piece->first_walk ? builder->game->outcomes : 1)
                          : counters_for(builder, walk->ends);
}

/* Whether a walk cannot join the last pass. A GPU's pass has several walks only if they play a
 * contest or can take their steps together, and only as many as fit in local memory. */
static bool needs_new_pass(const struct table_builder *builder, const struct pass *last,
                           const struct piece *piece, const struct walk *walk, unsigned variant) {
    if (builder->job->match.players)
        return piece->first_walk % builder->job->match.players == 0;
    if (variant == VARIANT_CPU)
        return memcmp(&piece->dice, &last->piece.dice, sizeof piece->dice) != 0;
    size_t bytes = last->local_table_bytes + walk->local_count * sizeof(uint16_t) +
                   (last->piece.counters + counters_for(builder, walk->ends)) * sizeof(uint32_t);
    bool is_in_step =
        variant & VARIANT_LOCAL_TABLES && !(variant & (VARIANT_DIRECT | VARIANT_CHOICES));
    if (is_in_step ? last->piece.walks == MOST_WALKS_IN_STEP : !piece->contest)
        return true;
    if (piece->contest)
        return bytes > builder->options.local_bytes && passes_table_room(builder);
    return last->variant != variant || bytes > builder->options.shared_pass_bytes;
}

/* A pass that goes on with a comparison plays the job's first walk again, in the place of the walk
 * before its own. */
static struct pass begin_pass(const struct table_builder *builder, struct piece piece,
                              const struct walk *first, unsigned variant) {
    struct pass pass = {.variant = variant, .piece = piece};
    if (piece.contest == CONTEST_PAIRS && piece.first_walk) {
        pass.piece.first_walk--;
        pass.piece.walks = 1;
        pass.piece.counters = counters_for(builder, first->ends);
        pass.local_table_bytes = first->local_count * sizeof(uint16_t);
    }
    return pass;
}

/* A walk's main path is its form with three yes-or-no facts, and has one of the low 32 bits. Each
 * feature that can be added to any of those has a high bit. */
static uint64_t paths_of(const struct piece *piece, const struct pass *pass,
                         const struct walk *walk, unsigned players) {
    enum { CHOOSES = 1, LEADS_OR_TRAINS = 2, CROSSES_OR_FOLLOWS = 4, PATHS_PER_FORM = 8 };
    unsigned main_path = walk->form * PATHS_PER_FORM +
                         (walk->slots || walk->ties_end ? CHOOSES : 0U) +
                         (walk->lead_rolls || piece->credit ? LEADS_OR_TRAINS : 0U) +
                         (walk->first_outcomes || piece->has_policy ? CROSSES_OR_FOLLOWS : 0U);
    const bool extras[] = {walk->places,
                           walk->starts,
                           piece->dice.columns,
                           piece->contest == CONTEST_PAIRS,
                           players,
                           piece->credit == CREDIT_ROLL,
                           pass->piece.counts_pairs,
                           walk->shuffles,
                           walk->edges > 1 << 16,
                           walk->leap,
                           piece->crosses,
                           !piece->dice.lowest_total,
                           piece->contest == CONTEST_TOURNAMENT,
                           piece->tournament.limit,
                           piece->tournament.eliminates,
                           piece->tournament.rotates,
                           piece->tournament.has_wide_totals,
                           piece->scores,
                           walk->marks,
                           piece->dice.needs_first,
                           walk->picks,
                           walk->picks_any,
                           walk->first_chunks && walk->places,
                           walk->first_chunks && !walk->places,
                           pass->piece.walks > 1,
                           walk->best.groups * walk->best.group_chips > 32};
    uint64_t paths = UINT64_C(1) << main_path;
    for (unsigned i = 0; i < LENGTH(extras); i++)
        paths |= extras[i] ? UINT64_C(1) << (32 + i) : 0;
    return paths;
}

/* Adds the walk with the index `piece.first_walk` to a pass. */
static void add_to_pass(const struct table_builder *builder, struct pass *pass, struct piece piece,
                        struct walk *walk) {
    unsigned players = builder->job->match.players;
    walk->first_counter = pass->piece.counters;
    walk->local_at = (uint32_t)(pass->local_table_bytes / sizeof(uint16_t));
    pass->piece.walks++;
    pass->piece.counters = players ? match_outcomes(&builder->job->match, builder->game).count
                                   : walk->first_counter + count_counters(builder, &piece, walk);
    pass->piece.counts_pairs &= pass->piece.walks > 1 || walk->ends <= PAIRED_ENDS;
    pass->local_table_bytes += walk->local_count * sizeof(uint16_t);
    pass->paths |= paths_of(&piece, pass, walk, players);
    pass->shapes |= 1U << (walk->form == FORM_DIRECT || walk->form == FORM_EDGELESS ? SHAPE_DIRECT
                           : pass->variant == VARIANT_CPU                           ? SHAPE_CPU
                                                                                    : SHAPE_GPU);
}

static void place_counters(const struct table_builder *builder, struct pass *pass) {
    struct piece *piece = &pass->piece;
    struct table_options options = builder->options;
    size_t room = (options.local_bytes - pass->local_table_bytes) / sizeof(uint32_t);
    piece->first_tally = piece->counters;
    piece->counters += piece->tallies * (piece->packs_tallies ? 1 : 2);
    double bytes = (double)piece->counters * sizeof(uint64_t);
    /* If not all the counters fit, these first ones are the busiest. */
    uint32_t first = piece->tournament.rounds ? (uint32_t)room : builder->game->outcomes;
    piece->local_counters = piece->counters <= room ? piece->counters : first <= room ? first : 0;
    double copies = options.is_for_cpu        ? fmin(options.units, (double)CPU_COPY_BYTES / bytes)
                    : piece->counters <= room ? 1
                                              : fmin(GPU_COPIES, (double)GPU_COPY_BYTES / bytes);
    piece->copies = (uint32_t)fmax(copies, 1);
}

size_t passes_create(const struct table_builder *builder, struct piece piece, struct walk *walks,
                     const struct dice_layout *dice, size_t count, struct pass *passes) {
    size_t made = 0,
           contestants = builder->job->match.players ? builder->job->match.players : count;
    unsigned variant = 0;
    piece.counts_differences = counts_differences(builder);
    for (uint32_t i = 0; i < count; i++) {
        piece.first_walk = i;
        piece.dice = dice[i];
        if (!piece.contest)
            variant = variant_of(builder, &dice[i], &walks[i]);
        else if (i % contestants == 0)
            variant = common_variant(builder, &dice[i], walks + i, contestants);
        walks[i].local_count *= (variant & VARIANT_LOCAL_TABLES) != 0;
        if (!made || needs_new_pass(builder, &passes[made - 1], &piece, &walks[i], variant))
            passes[made++] = begin_pass(builder, piece, walks, variant);
        add_to_pass(builder, &passes[made - 1], piece, &walks[i]);
    }
    for (size_t i = 0; i < made; i++)
        place_counters(builder, &passes[i]);
    return made;
}
