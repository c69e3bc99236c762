#include "cli/chosen.h"

#include "base/text.h"
#include "cli/transcript.h"
#include "policy/describe.h"

#include <inttypes.h>
#include <stdlib.h>

enum { REPLAY_FORMAT = 1 };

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
        transcript_add_steps(&transcript, game, 0, steps);
        command_print_json(
            describe_replay(point, number, steps, transcript_describe_result(&transcript, game)));
    } else {
        print_title(point, number);
        transcript_print(&transcript, game, &point->lineup);
    }
}

/* All the turns of a match are played under the same rules. */
static const struct game *turn_game(const struct match *match) {
    return match->seats->policies[0]->game;
}

static json_t *describe_turns(const struct chosen *chosen, uint64_t number,
                              const struct transcript *turns, unsigned winners) {
    const struct game *game = turn_game(chosen->match);
    json_t *steps = json_array(), *results = json_array(), *seats = json_array();
    for (unsigned seat = 0; seat < chosen->match->rules.players; seat++) {
        transcript_add_steps(&turns[seat], game, seat, steps);
        json_array_append_new(results, turns[seat].count
                                           ? transcript_describe_result(&turns[seat], game)
                                           : json_null());
        if (winners >> seat & 1)
            json_array_append_new(seats, json_integer(seat + 1));
    }
    return describe_replay(&chosen->point, number, steps,
                           json_pack("{so so}", "turns", results, "winners", seats));
}

static void print_seat(const struct point *point, unsigned seat, const char *after) {
    char *name = text_printable(point->lineup.seats[seat].name, "");
    printf("Seat %u (%s)%s", seat + 1, name, after);
    free(name);
}

static void print_turns(const struct chosen *chosen, uint64_t number,
                        const struct transcript *turns, unsigned winners) {
    const struct point *point = &chosen->point;
    print_title(point, number);
    for (unsigned seat = 0; seat < chosen->match->rules.players; seat++) {
        putchar('\n');
        print_seat(point, seat,
                   turns[seat].count ? "\n" : " does not play, as a clear board wins at once.\n");
        if (turns[seat].count)
            transcript_print(&turns[seat], turn_game(chosen->match), &point->lineup);
    }
    putchar('\n');
    for (unsigned left = winners; left; left &= left - 1)
        print_seat(point, (unsigned)__builtin_ctz(left),
                   count_bits(left) > 2    ? ", "
                   : count_bits(left) == 2 ? " and "
                                           : "");
    puts(count_bits(winners) > 1 ? " share the win." : " wins.");
}

static void keep_turn(void *turns, const struct referee *referee, const struct transcript *turn) {
    ((struct transcript *)turns)[referee->seat] = *turn;
}

static void replay_match(const struct chosen *chosen, uint64_t number, bool is_json) {
    struct transcript turns[MAX_SEATS] = {0};
    struct referee referee = reference_replay_match(
        chosen->match, (struct stream){chosen->point.seed, 0, 0}, number, keep_turn, turns);
    if (is_json)
        command_print_json(describe_turns(chosen, number, turns, referee.winners));
    else
        print_turns(chosen, number, turns, referee.winners);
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
    "chips replay configs/billion.yaml --strategy fewest --game 7",
    replay,
};
