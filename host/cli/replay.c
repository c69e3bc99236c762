#include "cli/chosen.h"

#include "base/text.h"
#include "policy/describe.h"
#include "sim/reference.h"

#include <inttypes.h>
#include <stdlib.h>

enum { REPLAY_FORMAT = 1 };

/* The step that ends a game counts only where a player rolled for it. */
static bool is_played(const struct step *step) {
    return step->choices || (step->dice && step->position);
}

static void add_step(struct grid *grid, const struct chosen *chosen, const struct step *step,
                     unsigned number) {
    const struct game *game = chosen->policy->game;
    unsigned seat = game->kind->seat(step->position);
    char *faces = text_copy("");
    for (unsigned die = 0; die < step->dice; die++)
        text_append(&faces, "%s%u", die ? "+" : "", step->faces[die]);
    grid_cell(grid, "%u", number);
    grid_take(grid, game->kind->seats == 1 ? text_copy("")
                                           : text_format("%s (%s)", game->kind->seat_names[seat],
                                                         chosen->point.lineup.seats[seat].name));
    grid_cell(grid, "%s",
              game->kind->seats == 1 ? numbers_text(game->kind->spell(game, step->position)).text
                                     : "");
    grid_take(grid, faces);
    grid_take(grid, step->dice ? text_format("%u", step->roll->total) : text_copy(""));
    grid_cell(grid, "%s",
              step->choices ? numbers_text(game_numbers(game, step->move)).text : "no move");
}

static void print_game(const struct chosen *chosen, uint64_t number,
                       const struct transcript *transcript) {
    const struct game *game = chosen->policy->game;
    struct grid grid = {.left = 6};
    grid_header(&grid, (const char *const[]){"turn", "player", game->kind->position_name, "dice",
                                             "roll", "move", NULL});
    for (unsigned i = 0; i < transcript->count; i++) {
        const struct step *step = &transcript->steps[i];
        if (is_played(step))
            add_step(&grid, chosen, step, i + 1);
    }
    printf("Game %" PRIu64 " of seed %" PRIu64 "\n", number, chosen->point.seed);
    grid_print(&grid, stdout);
    if (!game->kind->endings)
        printf("Score: %" PRIu64 "\n", game->scores[transcript->outcome]);
    else
        puts(game->kind->endings[transcript->outcome]);
}

static json_t *describe_step(const struct game *game, const struct step *step) {
    json_t *faces = json_array();
    for (unsigned die = 0; die < step->dice; die++)
        json_array_append_new(faces, json_integer(step->faces[die]));
    return json_pack("{si so so so? so?}", "seat", (int)game->kind->seat(step->position) + 1,
                     "position", describe_numbers(game->kind->spell(game, step->position)), "dice",
                     faces, "roll", step->dice ? json_integer(step->roll->total) : NULL, "move",
                     step->choices ? describe_numbers(game_numbers(game, step->move)) : NULL);
}

static json_t *describe_result(const struct game *game, const struct transcript *transcript) {
    position_t last = transcript->steps[transcript->count - 1].position;
    json_t *position = describe_numbers(game->kind->spell(game, last));
    if (!game->kind->endings)
        return json_pack("{so sI}", "position", position, "score",
                         (json_int_t)game->scores[transcript->outcome]);
    json_t *verdicts = json_array();
    for (unsigned seat = 0; seat < game->kind->seats; seat++)
        json_array_append_new(verdicts,
                              json_string(game->kind->verdicts[seat][transcript->outcome]));
    return json_pack("{so so}", "position", position, "verdicts", verdicts);
}

static json_t *describe_game(const struct chosen *chosen, uint64_t number,
                             const struct transcript *transcript) {
    const struct game *game = chosen->policy->game;
    json_t *players = json_array(), *steps = json_array();
    for (unsigned seat = 0; seat < game->kind->seats; seat++)
        json_array_append_new(players, json_string(chosen->point.lineup.seats[seat].name));
    for (unsigned i = 0; i < transcript->count; i++)
        if (is_played(&transcript->steps[i]))
            json_array_append_new(steps, describe_step(game, &transcript->steps[i]));
    return json_pack("{ss si ss so sI so so so}", "kind", "chips-replay", "format", REPLAY_FORMAT,
                     "game_name", game->kind->name, "seed", describe_seed(chosen->point.seed),
                     "game", (json_int_t)number, "players", players, "steps", steps, "result",
                     describe_result(game, transcript));
}

static bool replay(struct invocation *invocation) {
    struct chosen chosen = {0};
    uint64_t number = 0;
    bool loaded = options_require(&invocation->options, OPTION_GAME, &invocation->error) &&
                  options_number(&invocation->options, OPTION_GAME, 0, MAX_GAMES - 1, &number,
                                 &invocation->error) &&
                  chosen_load(&chosen, invocation, 0);
    if (loaded) {
        uint64_t games = chosen.point.games;
        if (games && number >= games)
            observer_tell(&invocation->observer, URGENCY_NOTE,
                          "The run has games 0 to %" PRIu64 "; a longer one would play this too.",
                          games - 1);
        struct transcript transcript;
        reference_replay(chosen.policy, (struct stream){chosen.point.seed, 0, 0}, number,
                         &transcript);
        if (invocation->options.value[OPTION_JSON])
            command_print_json(describe_game(&chosen, number, &transcript));
        else
            print_game(&chosen, number, &transcript);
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
    "print one game of a run, move by move",
    "chips replay configs/billion.yaml --strategy fewest --game 7",
    replay,
};
