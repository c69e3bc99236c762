/* `chips replay`: shows one game or match of a run, move by move. */
#include "cli/chosen.h"

#include "base/grid.h"
#include "base/memory.h"
#include "base/text.h"
#include "engine/sim/reference.h"
#include "model/policy/describe.h"

#include <inttypes.h>
#include <stdlib.h>

enum { REPLAY_FORMAT = 1 };

/* The last step of a game has no move, and is shown only if a player rolled the dice for it. */
static bool is_played(const struct step *step) {
    return step->choices || (step->dice && step->position);
}

static void add_row(struct grid *grid, const struct game *game, const struct lineup *lineup,
                    const struct step *step) {
    unsigned seat = game->kind->seat(step->position);
    char *faces = text_copy("");
    for (unsigned die = 0; die < step->dice; die++)
        text_append(&faces, "%s%u", die ? "+" : "", step->faces[die]);
    grid_take(grid, game->kind->seats == 1 ? text_copy("")
                                           : text_format("%s (%s)", game->kind->seat_names[seat],
                                                         lineup->seats[seat].name));
    grid_cell(grid, "%s",
              game->kind->seats == 1 ? numbers_text(game->kind->spell(game, step->position)).text
                                     : "");
    grid_take(grid, faces);

    /* Where the rules read each die, a move need not add up to the total, so that is left out. */
    grid_take(grid, step->dice && !rules_read_each_die(&game->rules)
                        ? text_format("%u", step->roll->total)
                        : text_copy(""));
    grid_cell(grid, "%s",
              step->choices ? numbers_text(game_numbers(game, step->move)).text : "no move");
}

/* Prints one game, or one turn of a match. The line-up names the players, if there are several. */
static void print_transcript(const struct transcript *transcript, const struct game *game,
                             const struct lineup *lineup) {
    struct grid grid = {.left = 6};
    grid_header(&grid, (const char *const[]){"turn", "player", game->kind->position_name, "dice",
                                             "roll", "move", NULL});
    for (unsigned i = 0; i < transcript->count; i++)
        if (is_played(&transcript->steps[i])) {
            grid_cell(&grid, "%u", i + 1);
            add_row(&grid, game, lineup, &transcript->steps[i]);
        }

    grid_print(&grid, stdout);
    if (!game->kind->endings)
        printf("Score: %" PRIu64 "\n", game->scores[transcript->outcome]);
    else
        puts(game->kind->endings[transcript->outcome]);
    if (game->rules.payout.is_set)
        printf("Payout: %.15g\n", payoff_payout(game, 0, transcript->outcome));
}

static json_t *describe_step(const struct game *game, unsigned first_seat,
                             const struct step *step) {
    json_t *faces = json_array();
    for (unsigned die = 0; die < step->dice; die++)
        json_array_append_new(faces, json_integer(step->faces[die]));
    return json_pack("{si so so so? so?}", "seat",
                     (int)(first_seat + game->kind->seat(step->position)) + 1, "position",
                     describe_numbers(game->kind->spell(game, step->position)), "dice", faces,
                     "roll", step->dice ? json_integer(step->roll->total) : NULL, "move",
                     step->choices ? describe_numbers(game_numbers(game, step->move)) : NULL);
}

/* The game's seats are numbered from `first_seat`. */
static void add_steps(const struct transcript *transcript, const struct game *game,
                      unsigned first_seat, json_t *steps) {
    for (unsigned i = 0; i < transcript->count; i++)
        if (is_played(&transcript->steps[i]))
            json_array_append_new(steps, describe_step(game, first_seat, &transcript->steps[i]));
}

static json_t *describe_result(const struct transcript *transcript, const struct game *game) {
    position_t last = transcript->steps[transcript->count - 1].position;
    json_t *position = describe_numbers(game->kind->spell(game, last));
    if (!game->kind->endings)
        return json_pack("{so sI so*}", "position", position, "score",
                         (json_int_t)game->scores[transcript->outcome], "payout",
                         game->rules.payout.is_set
                             ? json_real(payoff_payout(game, 0, transcript->outcome))
                             : NULL);

    json_t *verdicts = json_array();
    for (unsigned seat = 0; seat < game->kind->seats; seat++)
        json_array_append_new(verdicts,
                              json_string(game->kind->verdicts[seat][transcript->outcome]));
    return json_pack("{so so}", "position", position, "verdicts", verdicts);
}

static json_t *describe_replay(const struct point *point, uint64_t number, json_t *steps,
                               json_t *result) {
    json_t *players = json_array();
    for (unsigned seat = 0; seat < point_seats(point); seat++)
        json_array_append_new(players, json_string(point->lineup.seats[seat].name));
    return json_pack("{ss si ss so sI so so so}", "kind", "chips-replay", "format", REPLAY_FORMAT,
                     "game_name", point->rules.kind->name, "seed", describe_seed(point->seed),
                     "game", (json_int_t)number, "players", players, "steps", steps, "result",
                     result);
}

static void print_title(const struct point *point, uint64_t number) {
    printf("Game %" PRIu64 " of seed %" PRIu64 "\n", number, point->seed);
}

static void replay_game(const struct chosen *chosen, uint64_t number, bool is_json) {
    const struct point *point = &chosen->point;
    const struct game *game = chosen->policy->game;
    struct transcript transcript;
    reference_replay(chosen->policy, (struct stream){point->seed, 0, 0}, number, &transcript);
    if (is_json) {
        json_t *steps = json_array();
        add_steps(&transcript, game, 0, steps);
        command_print_json(
            describe_replay(point, number, steps, describe_result(&transcript, game)));
    } else {
        print_title(point, number);
        print_transcript(&transcript, game, &point->lineup);
    }
}

/* All the turns of a match are played under the same rules. */
static const struct game *turn_game(const struct match *match) {
    return match->seats->policies[0]->game;
}

/* A match's turns, in the order of play. */
struct turns {
    struct turn {
        unsigned round, seat;
        struct transcript transcript;
    } * item;
    size_t count, capacity;
    struct referee end;
};

static json_t *describe_turns(const struct chosen *chosen, uint64_t number,
                              const struct turns *turns) {
    const struct game *game = turn_game(chosen->match);
    const struct match_rules *rules = &chosen->match->rules;
    json_t *steps = json_array();
    json_t *rounds = json_array();
    json_t *winners = json_array();
    json_t *totals = json_array();
    for (const struct turn *turn = turns->item; turn < turns->item + turns->count; turn++) {
        size_t first = json_array_size(steps);
        add_steps(&turn->transcript, game, turn->seat, steps);
        for (size_t i = first; match_is_tournament(rules) && i < json_array_size(steps); i++)
            json_object_set_new(json_array_get(steps, i), "round", json_integer(turn->round + 1));
        if (turn->round == json_array_size(rounds))
            json_array_append_new(rounds, json_array());
        json_t *results = json_array_get(rounds, turn->round);
        while (json_array_size(results) < rules->players)
            json_array_append_new(results, json_null());
        json_array_set_new(results, turn->seat, describe_result(&turn->transcript, game));
    }

    for (unsigned seat = 0; seat < rules->players; seat++) {
        json_array_append_new(totals, json_integer((json_int_t)turns->end.totals[seat]));
        if (turns->end.winners >> seat & 1)
            json_array_append_new(winners, json_integer(seat + 1));
    }

    json_t *result =
        json_pack("{sO so}", "turns", json_array_get(rounds, turns->end.round), "winners", winners);
    if (match_is_tournament(rules))
        json_object_update_new(result, json_pack("{sO sO}", "rounds", rounds, "totals", totals));
    json_decref(rounds);
    json_decref(totals);
    return describe_replay(&chosen->point, number, steps, result);
}

static void print_seat(const struct point *point, unsigned seat, const char *after) {
    char *name = text_printable(point->lineup.seats[seat].name, "");
    printf("Seat %u (%s)%s", seat + 1, name, after);
    free(name);
}

static void print_totals(const struct match_rules *rules, const uint64_t *totals, unsigned round) {
    printf("\nTotals after round %u:", round + 1);
    for (unsigned seat = 0; seat < rules->players; seat++)
        printf("%s %" PRIu64 "%s", seat ? "," : "", totals[seat],
               rules->out_at && totals[seat] >= rules->out_at ? " (out)" : "");
    putchar('\n');
}

static void print_turns(const struct chosen *chosen, uint64_t number, const struct turns *turns) {
    const struct point *point = &chosen->point;
    const struct game *game = turn_game(chosen->match);
    const struct turn *last = turns->item + turns->count - 1;
    unsigned winners = turns->end.winners;
    uint64_t totals[MAX_SEATS] = {0};
    print_title(point, number);
    for (const struct turn *turn = turns->item; turn <= last; turn++) {
        putchar('\n');
        if (match_is_tournament(&point->match))
            printf("Round %u: ", turn->round + 1);
        print_seat(point, turn->seat, "\n");
        print_transcript(&turn->transcript, game, &point->lineup);
        totals[turn->seat] += game->scores[turn->transcript.outcome];
        bool ends_round = turn < last ? turn[1].round > turn->round
                                      : turn->transcript.outcome || !point->match.shut_wins;
        if (match_is_tournament(&point->match) && ends_round)
            print_totals(&point->match, totals, turn->round);
    }

    for (unsigned left = turns->end.still_in & ~turns->end.have_played; left; left &= left - 1) {
        putchar('\n');
        print_seat(point, (unsigned)__builtin_ctz(left),
                   " does not play, as a clear board wins at once.\n");
    }

    putchar('\n');
    for (unsigned left = winners; left; left &= left - 1)
        print_seat(point, (unsigned)__builtin_ctz(left),
                   count_bits(left) > 2    ? ", "
                   : count_bits(left) == 2 ? " and "
                                           : "");
    puts(count_bits(winners) > 1 ? " share the win." : " wins.");
}

static void keep_turn(void *context, const struct referee *referee, const struct transcript *turn) {
    struct turns *turns = context;
    RESERVE(turns->item, turns->capacity, turns->count + 1);
    turns->item[turns->count++] = (struct turn){referee->round, referee->seat, *turn};
}

static void replay_match(const struct chosen *chosen, uint64_t number, bool is_json) {
    struct turns turns = {0};
    turns.end = reference_replay_match(chosen->match, (struct stream){chosen->point.seed, 0, 0},
                                       number, keep_turn, &turns);
    if (is_json)
        command_print_json(describe_turns(chosen, number, &turns));
    else
        print_turns(chosen, number, &turns);
    free(turns.item);
}

static bool replay(struct invocation *invocation) {
    struct chosen chosen = {0};
    uint64_t number = 0;
    bool loaded = options_require(&invocation->options, OPTION_GAME, &invocation->error) &&
                  options_number(&invocation->options, OPTION_GAME, 0, MAX_GAMES - 1, &number,
                                 &invocation->error) &&
                  chosen_read_game(&chosen, invocation) && chosen_seat_players(&chosen, invocation);
    if (loaded) {
        uint64_t games = chosen.point.games;
        if (games && number >= games)
            observer_tell(&invocation->observer, URGENCY_NOTE,
                          "The run has games 0 to %" PRIu64 "; a longer one would play this too.",
                          games - 1);
        (chosen.match ? replay_match : replay_game)(&chosen, number,
                                                    invocation->options.value[OPTION_JSON] != NULL);
    }
    chosen_free(&chosen);
    return loaded;
}

const struct command REPLAY_COMMAND = {
    "replay",
    "CONFIG",
    1,
    1,
    TAKES_A_POLICY | TAKES(GAME) | TAKES(OPPONENT) | TAKES(SEAT) | TAKES(JSON),
    "print one game or match of a run, move by move",
    "chips replay --example billion --strategy fewest --game 7",
    replay,
};
