#include "cli/transcript.h"

#include "base/grid.h"
#include "base/text.h"
#include "policy/describe.h"

#include <inttypes.h>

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

void transcript_print(const struct transcript *transcript, const struct game *game,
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

void transcript_add_steps(const struct transcript *transcript, const struct game *game,
                          unsigned first_seat, json_t *steps) {
    for (unsigned i = 0; i < transcript->count; i++)
        if (is_played(&transcript->steps[i]))
            json_array_append_new(steps, describe_step(game, first_seat, &transcript->steps[i]));
}

json_t *transcript_describe_result(const struct transcript *transcript, const struct game *game) {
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
