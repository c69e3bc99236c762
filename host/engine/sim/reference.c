#include "engine/sim/reference.h"
#include "engine/sim/counts.h"

#include "base/catalog.h"
#include "base/memory.h"
#include "base/system.h"
#include "base/thread.h"
#include "engine/sim/graph.h"
#include "engine/sim/job.h"
#include "model/solve/seating.h"

#include <math.h>

enum { GAMES_BETWEEN_CLOCKS = 16 };

/* The state of one line-up's play. */
struct playing {
    const struct policy *policy;
    struct stream stream;
    struct training training;
    const struct graph *graph; /* In training, the graph numbers the tallies. */
    struct dice_batch batch;
    uint32_t choice_steps;
    uint32_t sides[MAX_DICE];
    move_t *moves;

    uint64_t number; /* The game in progress. The next two are what is left of its random words. */
    uint32_t dice;
    uint64_t choice;
};

static struct playing begin_play(const struct policy *policy, struct stream stream) {
    const struct game *game = policy->game;
    struct playing play = {.policy = policy,
                           .stream = stream,
                           .batch = draws_dice_batch(&game->rules.dice),
                           .choice_steps = draws_choice_steps(game),
                           .moves = game_new_moves(game)};
    for (unsigned die = 0; die < game->rules.dice.count; die++)
        play.sides[die] = die_sides(&game->rules.dice, die);
    return play;
}

static uint32_t draw_word(const struct playing *play, enum sequence sequence, uint32_t word) {
    return stream_word(play->stream, play->number, stream_counter_word(sequence, word, 0));
}

/* Every step consumes the random numbers for all the dice, even if only one die counts. */
static void draw_step(struct playing *play, uint32_t step) {
    if (step % play->batch.rolls == 0) {
        uint32_t word = step / play->batch.rolls;
        play->dice = stream_accept_dice(play->stream, play->batch, play->number, word,
                                        draw_word(play, SEQUENCE_DICE, word));
    }
    if (step % play->choice_steps == 0) {
        uint32_t word = step / play->choice_steps;
        play->choice = (uint64_t)draw_word(play, SEQUENCE_CHOICE_HIGH, word) << 32 |
                       draw_word(play, SEQUENCE_CHOICE_LOW, word);
    }
}

static void roll_dice(struct playing *play, struct step *step) {
    const struct game *game = play->policy->game;
    const struct dice *dice = &game->rules.dice;
    bool one_die = policy_rolls_one_die(play->policy, step->position);
    step->dice = one_die ? 1 : dice->count;
    for (unsigned die = 0; die < dice->count; die++)
        step->faces[die] = die_face(dice, die, stream_take_face(&play->dice, play->sides[die]));
    step->roll = rolls_of_throw(&game->rolls[one_die], step->faces, step->dice);
}

static size_t slot_of(const struct playing *play, const struct step *step) {
    return (size_t)play->graph->node_of[game_index(play->policy->game, step->position)] *
               play->graph->rolls +
           (size_t)(step->roll - policy_rolls(play->policy, step->position)->item);
}

static void follow_learner(const struct playing *play, uint32_t index,
                           struct transcript *transcript) {
    struct step *step = &transcript->steps[index];
    size_t own = play->training.own_moves[slot_of(play, step)];
    if (!own)
        return;
    uint32_t coin = stream_coin(draw_word(play, SEQUENCE_COINS, index / 2), index);
    if (transcript->settled_at != UNSETTLED || coin >= play->training.explore)
        step->pick = own - 1;
    else if (coin < stream_settle_below(play->training.explore))
        transcript->settled_at = index;
}

static void play_game(struct playing *play, uint64_t number, struct transcript *transcript) {
    const struct game *game = play->policy->game;
    position_t position = game->start;
    play->number = number;
    transcript->settled_at = play->training.own_moves ? UNSETTLED : 0;
    for (uint32_t index = 0;; index++) {
        struct step *step = &transcript->steps[index];
        *step = (struct step){.position = position};
        draw_step(play, index);
        roll_dice(play, step);
        step->choices = policy_moves(play->policy, position, step->roll, play->moves);
        if (!step->choices) {
            transcript->count = index + 1;
            transcript->outcome = game->kind->outcome(game, position);
            return;
        }
        step->pick = stream_take_choice(&play->choice, (uint32_t)step->choices);
        if (play->training.own_moves)
            follow_learner(play, index, transcript);
        step->move = play->moves[step->pick];
        position = game_after(game, position, step->move);
    }
}

/* The tallies of the games so far, in the order of their first visits. */
struct tally_list {
    struct catalog keys;
    struct tally *item;
    size_t capacity;
};

static struct tally *find_tally(struct tally_list *list, size_t key) {
    uint32_t count = list->keys.count;
    uint32_t number = catalog_add(&list->keys, &key, sizeof key);
    RESERVE(list->item, list->capacity, number + 1);
    if (number == count)
        list->item[number] = (struct tally){.key = key};
    return &list->item[number];
}

static int compare_tallies(const void *a, const void *b) {
    size_t left = ((const struct tally *)a)->key;
    size_t right = ((const struct tally *)b)->key;
    return (left > right) - (left < right);
}

static void credit_moves(const struct playing *play, const struct transcript *transcript,
                         struct tally_list *tallies) {
    const struct game *game = play->policy->game;
    bool by_roll = play->training.credit == CREDIT_ROLL;
    for (unsigned index = by_roll ? 0 : transcript->settled_at;
         index + !by_roll < transcript->count; index++) {
        const struct step *step = &transcript->steps[index];
        size_t key = by_roll ? slot_of(play, step)
                     : play->training.credit == CREDIT_MOVE
                         ? play->graph->first[slot_of(play, step)] + step->pick
                         : play->graph->node_of[game_index(game, step[1].position)];
        struct tally *tally = find_tally(tallies, key);
        tally->visits++;
        tally->total += game->scores[transcript->outcome];
    }
}

void reference_replay(const struct policy *policy, struct stream stream, uint64_t number,
                      struct transcript *transcript) {
    struct playing play = begin_play(policy, stream);
    play_game(&play, number, transcript);
    free(play.moves);
}

struct referee reference_replay_match(const struct match *match, struct stream stream,
                                      uint64_t number, visit_turn *visit, void *context) {
    struct referee referee = referee_begin(&match->rules);
    struct transcript turn;
    for (struct standing standing = {0}; !referee.winners;) {
        const struct policy *policy = match_policy(match, referee.seat, standing);
        reference_replay(policy,
                         (struct stream){stream.seed, stream.purpose | referee.round << ROUND_SHIFT,
                                         referee.seat},
                         number, &turn);
        if (visit)
            visit(context, &referee, &turn);
        standing = standing_after(standing, referee.seat, turn.outcome);
        referee_take_turn(&referee, policy->game->scores[turn.outcome]);
    }
    return referee;
}

static struct counts play_matches(struct cache *cache, const struct job *job, struct range *range,
                                  double seconds) {
    const struct match *matches[MAX_JOB_LINEUPS];
    size_t outcomes = match_outcomes(&job->match, NULL).count;
    struct counts counts = counts_create(job->count * outcomes, 0);
    for (size_t i = 0; i < job->count; i++)
        matches[i] = match_hold(cache, &job->match, &job->rules, &job->lineups[i]);
    double deadline = clock_now() + seconds;
    for (uint64_t number = range->first; number < range->end; number++) {
        for (size_t i = 0; i < job->count; i++) {
            struct referee end =
                reference_replay_match(matches[i], job->stream, number, NULL, NULL);
            counts.value[i * outcomes + (end.round << job->match.players | end.winners)]++;
        }
        if (clock_now() > deadline)
            range->end = number + 1;
    }
    for (size_t i = 0; i < job->count; i++)
        cache_release(cache, matches[i]);
    return counts;
}

/* Plays one game with each line-up. Where a roll has thousands of moves, that is worth several
 * cores. */
static void play_lineups(struct playing *plays, size_t count, uint64_t number,
                         struct transcript *transcripts) {
    enum { MANY_MOVES = 1 << 9 };
    if (count > 1 && plays->policy->game->max_moves >= MANY_MOVES) {
#pragma omp parallel for num_threads(team_size(true)) schedule(dynamic)
        for (size_t i = 0; i < count; i++)
            play_game(&plays[i], number, &transcripts[i]);
        return;
    }
    for (size_t i = 0; i < count; i++)
        play_game(&plays[i], number, &transcripts[i]);
}

/* Counts how one game ended for each line-up and, if the job is paired, how they differed. */
static void count_outcomes(const struct job *job, const struct game *game,
                           const struct transcript *transcripts, struct counts *counts) {
    uint64_t first_score = game->scores[transcripts->outcome];
    for (size_t i = 0; i < job->count; i++) {
        unsigned outcome = transcripts[i].outcome;
        counts->value[i * game->outcomes + outcome]++;
        if (i && job->is_paired)
            pair_count(counts->value + job_first_pair(job, game->outcomes, i),
                       game->scores[outcome], first_score, 1);
    }
}

struct counts reference_play(struct cache *cache, const struct job *job, struct range *range,
                             double seconds) {
    if (job->match.players)
        return play_matches(cache, job, range, seconds);
    struct playing *plays = NEW_ARRAY(struct playing, job->count);
    for (size_t i = 0; i < job->count; i++)
        plays[i] = begin_play(policy_hold(cache, &job->rules, &job->lineups[i]), job->stream);
    unsigned outcomes = plays->policy->game->outcomes;
    plays->training = job->training; /* A job that trains has only one line-up. */
    plays->graph = job->training.credit ? graph_hold(cache, &job->rules, job->lineups) : NULL;

    struct counts counts =
        counts_create(job_counters(job, outcomes),
                      plays->graph ? graph_keys(plays->graph, job->training.credit) : 0);
    struct tally_list tallies = {0};
    struct transcript *transcripts = NEW_ARRAY(struct transcript, job->count);

    double deadline = clock_now() + seconds;
    for (uint64_t number = range->first; number < range->end; number++) {
        play_lineups(plays, job->count, number, transcripts);
        count_outcomes(job, plays->policy->game, transcripts, &counts);
        if (plays->graph)
            credit_moves(plays, transcripts, &tallies);
        if (number % GAMES_BETWEEN_CLOCKS == 0 && clock_now() > deadline)
            range->end = number + 1;
    }

    if (tallies.item)
        qsort(tallies.item, tallies.keys.count, sizeof *tallies.item, compare_tallies);
    counts_add_tallies(&counts, tallies.item, tallies.keys.count);
    catalog_free(&tallies.keys);
    free(transcripts);
    for (size_t i = 0; i < job->count; i++) {
        cache_release(cache, plays[i].graph);
        cache_release(cache, plays[i].policy);
        free(plays[i].moves);
    }
    free(plays);
    return counts;
}

static const void *prepare(const struct device *device, const struct job *job) {
    (void)device, (void)job;
    return NULL;
}

static bool play_launch(struct device *device, struct launch *launch, struct error *error) {
    (void)error;
    double began = clock_now();
    for (struct game_chunk *chunk = launch->chunks; chunk < launch->chunks + launch->count; chunk++)
        chunk->counts = reference_play(device->cache, chunk->job, &chunk->range, INFINITY);
    launch->seconds = clock_now() - began;
    launch->kernel_kinds = 1U << KERNEL_REFERENCE;
    return true;
}

static bool probe(struct device *device, uint64_t seed, size_t items, uint32_t *sums,
                  struct error *error) {
    (void)device, (void)error;
    for (size_t item = 0; item < items; item++)
        sums[item] = device_probe_sum(seed, item);
    return true;
}

static void destroy(struct device *device) {
    free(device);
}

struct device *reference_open(struct cache *cache) {
    struct device *device = NEW(struct device);
    *device = (struct device){.info = {.index = NO_INDEX,
                                       .same_as = NO_INDEX,
                                       .name = "reference engine",
                                       .type = "reference"},
                              .cache = cache,
                              .prepare = prepare,
                              .play = play_launch,
                              .probe = probe,
                              .destroy = destroy};
    return device;
}
