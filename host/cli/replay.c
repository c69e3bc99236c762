#include "cli/chosen.h"

#include "base/text.h"
#include "sim/reference.h"

#include <inttypes.h>
#include <stdlib.h>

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

static void print_game(const struct chosen *chosen, uint64_t number) {
    const struct game *game = chosen->policy->game;
    struct transcript transcript;
    reference_replay(chosen->policy, (struct stream){chosen->point.seed, 0}, number, &transcript);

    struct grid grid = {.left = 6};
    grid_header(&grid, (const char *const[]){"turn", "player", game->kind->position_name, "dice",
                                             "roll", "move", NULL});
    for (unsigned i = 0; i < transcript.count; i++) {
        const struct step *step = &transcript.steps[i];
        if (step->choices || (step->dice && step->position))
            add_step(&grid, chosen, step, i + 1);
    }
    printf("Game %" PRIu64 " of seed %" PRIu64 "\n", number, chosen->point.seed);
    grid_print(&grid, stdout);
    if (!game->kind->endings)
        printf("Score: %" PRIu64 "\n", game->scores[transcript.outcome]);
    else
        puts(game->kind->endings[transcript.outcome]);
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
        print_game(&chosen, number);
    }
    chosen_free(&chosen);
    return loaded;
}

const struct command REPLAY_COMMAND = {
    "replay",
    "CONFIG",
    1,
    1,
    TAKES_A_POLICY | TAKES(GAME) | TAKES(OPPONENT) | TAKES(SEAT),
    "print one game of a run, move by move",
    "chips replay configs/billion.yaml --strategy fewest --game 7",
    replay,
};
