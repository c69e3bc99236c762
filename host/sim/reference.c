#include "sim/reference.h"

#include "base/memory.h"

struct draws {
    const struct layout *layout;
    struct stream stream;
    uint64_t number;
    uint32_t dice;
    uint64_t choice;
};

static uint32_t draw_word(const struct draws *draws, enum sequence sequence, uint32_t word) {
    return stream_word(draws->stream, draws->number, stream_place(sequence, word, 0));
}

/* Every step draws all the dice and a choice, whatever it uses of them. */
static void draw_step(struct draws *draws, uint32_t step) {
    const struct layout *layout = draws->layout;
    if (step % layout->batch.rolls == 0) {
        uint32_t word = step / layout->batch.rolls;
        draws->dice = stream_accept_dice(draws->stream, layout->batch, draws->number, word,
                                         draw_word(draws, SEQUENCE_DICE, word));
    }
    if (step % layout->choice_steps == 0) {
        uint32_t word = step / layout->choice_steps;
        draws->choice = (uint64_t)draw_word(draws, SEQUENCE_CHOICE_HIGH, word) << 32 |
                        draw_word(draws, SEQUENCE_CHOICE_LOW, word);
    }
}

static void roll_dice(const struct policy *policy, struct draws *draws, struct step *step) {
    const struct dice *dice = &policy->game->rules.dice;
    step->dice = policy_rolls_one_die(policy, step->position) ? 1 : dice->count;
    for (unsigned die = 0; die < dice->count; die++) {
        step->faces[die] =
            die_face(dice, die, stream_take_face(&draws->dice, draws->layout->sides[die]));
        step->roll += die < step->dice ? step->faces[die] : 0;
    }
}

static size_t slot_of(const struct walk *walk, const struct step *step) {
    const struct graph *graph = walk->training.graph;
    unsigned lowest = policy_rolls(walk->policy, step->position)->lowest;
    return (size_t)graph->node_of[step->position] * graph->rolls + step->roll - lowest;
}

static void follow_learner(const struct walk *walk, const struct draws *draws, uint32_t index,
                           struct transcript *transcript) {
    struct step *step = &transcript->steps[index];
    size_t own = walk->training.greedy[slot_of(walk, step)];
    if (!own)
        return;
    uint32_t coin = stream_coin(draw_word(draws, SEQUENCE_COINS, index / 2), index);
    if (transcript->settled_at != UNSETTLED || coin >= walk->training.explore)
        step->pick = own - 1;
    else if (coin < stream_settle_below(walk->training.explore))
        transcript->settled_at = index;
}

static void play_game(const struct walk *walk, struct stream stream, uint64_t number, move_t *moves,
                      struct transcript *transcript) {
    const struct game *game = walk->policy->game;
    struct draws draws = {&walk->layout, stream, number, 0, 0};
    position_t position = game->start;
    transcript->settled_at = walk->training.greedy ? UNSETTLED : 0;
    for (uint32_t index = 0;; index++) {
        struct step *step = &transcript->steps[index];
        *step = (struct step){.position = position};
        draw_step(&draws, index);
        roll_dice(walk->policy, &draws, step);
        step->choices = policy_moves(walk->policy, position, step->roll, moves);
        if (!step->choices) {
            transcript->count = index + 1;
            transcript->outcome = game->kind->outcome(game, position);
            return;
        }
        step->pick = stream_take_choice(&draws.choice, (uint32_t)step->choices);
        if (walk->training.greedy)
            follow_learner(walk, &draws, index, transcript);
        step->move = moves[step->pick];
        position ^= step->move;
    }
}

static void credit_moves(const struct walk *walk, const struct transcript *transcript,
                         struct counts *counts) {
    const struct graph *graph = walk->training.graph;
    for (unsigned index = transcript->settled_at; index + 1 < transcript->count; index++) {
        const struct step *step = &transcript->steps[index];
        size_t key = walk->training.credit == CREDIT_MOVE
                         ? graph->first[slot_of(walk, step)] + step->pick
                         : graph->node_of[step->position ^ step->move];
        wide_t *tally = &counts->value[walk->layout.first_tally + 2 * key];
        tally[0]++;
        tally[1] += walk->policy->game->scores[transcript->outcome];
    }
}

void reference_replay(const struct walk *walk, struct stream stream, uint64_t number,
                      struct transcript *transcript) {
    move_t *moves = game_new_moves(walk->policy->game);
    play_game(walk, stream, number, moves, transcript);
    free(moves);
}

void reference_play(const struct walk *walk, struct stream stream, struct range range,
                    struct counts *counts) {
    move_t *moves = game_new_moves(walk->policy->game);
    struct transcript transcript;
    for (uint64_t number = range.first; number < range.end; number++) {
        play_game(walk, stream, number, moves, &transcript);
        counts->value[transcript.outcome]++;
        if (walk->training.graph)
            credit_moves(walk, &transcript, counts);
    }
    free(moves);
}
