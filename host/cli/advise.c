#include "cli/chosen.h"

#include "base/json.h"
#include "base/text.h"
#include "policy/describe.h"
#include "results/grid.h"
#include "solve/advice.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct question {
    const struct game *game;
    struct numbers numbers;
    position_t position;
    const struct roll *roll; /* NULL before the roll. */
};

static bool read_position(const struct options *options, struct question *question,
                          struct error *error) {
    const struct game *game = question->game;
    bool is_picked = !game->kind->has_chips;
    const char *text = options->value[is_picked ? OPTION_PICKED : OPTION_OPEN];
    if (options->value[is_picked ? OPTION_OPEN : OPTION_PICKED] ||
        (is_picked && options->value[OPTION_ROLL]))
        return FAIL(error, STATUS_USAGE, "a position of %s is given with %s", game->kind->name,
                    is_picked ? "--picked alone" : "--open and --roll");
    question->numbers = text ? (struct numbers){0} : game->kind->spell(game, game->start);
    if ((!text || numbers_read(text, &question->numbers)) &&
        game->kind->read(game, &question->numbers, &question->position))
        return true;
    if (is_picked)
        return FAIL(
            error, STATUS_USAGE,
            "--picked %s is not a game; list distinct numbers from 1 to 9, and none after a win",
            text);
    return FAIL(error, STATUS_USAGE, "--open %s is not a position; list distinct chips from %s",
                text, numbers_text(game_numbers(game, game->start)).text);
}

static bool read_roll(const struct options *options, struct question *question,
                      struct error *error) {
    const struct game *game = question->game;
    uint64_t roll = 0;
    question->roll = game->rules.dice.count ? NULL : game->rolls[false].item;
    if (!options->value[OPTION_ROLL])
        return true;
    if (!options_number(options, OPTION_ROLL, 1, MAX_TOTAL, &roll, error))
        return false;
    bool offered = game_offers_one_die(game, question->position);
    const struct rolls *rolls = &game->rolls[offered];
    question->roll = rolls_of_throw(rolls, &(unsigned){(unsigned)roll}, 1);
    if (!question->roll && offered && game->rules.one_die.optional)
        question->roll = rolls_of_throw(&game->rolls[false], &(unsigned){(unsigned)roll}, 1);
    return question->roll ||
           FAIL(error, STATUS_USAGE,
                "--roll %u: %s cannot show that; give a possible total from %u to %u",
                (unsigned)roll, offered ? "the one die" : "the dice", rolls->item[0].total,
                rolls->item[rolls->count - 1].total);
}

static json_t *describe_prospect(const struct question *question, const char *key, json_t *choice,
                                 const struct prospect *prospect) {
    const struct game_kind *kind = question->game->kind;
    if (kind->endings)
        return json_pack("{so ss}", key, choice, "result",
                         kind->verdicts[kind->seat(question->position)][lround(prospect->score)]);
    return json_pack("{so sf sf}", key, choice, "expected_score", prospect->score, "clear_chance",
                     prospect->clear_chance);
}

static json_t *describe_advice(const struct question *question, const struct advice *advice) {
    const struct game *game = question->game;
    json_t *moves = json_array(), *dice = json_array();
    for (size_t i = 0; i < advice->count; i++)
        json_array_append_new(
            moves, describe_prospect(question, "move",
                                     describe_numbers(game_numbers(game, advice->moves[i].move)),
                                     &advice->moves[i]));
    bool one_is_better = !(advice->rolling[false].score < advice->rolling[true].score);
    for (int i = 0; game->rules.dice.count && i < 2; i++) {
        bool one_die = one_is_better != i;
        if (!isnan(advice->rolling[one_die].score))
            json_array_append_new(
                dice, describe_prospect(question, "dice",
                                        json_integer(one_die ? 1 : game->rules.dice.count),
                                        &advice->rolling[one_die]));
    }
    return json_pack("{ss so so so so}", "game", game->kind->name, game->kind->position_name,
                     describe_numbers(question->numbers), "roll",
                     question->roll && question->roll->total ? json_integer(question->roll->total)
                                                             : json_null(),
                     "moves", moves, "before_rolling", dice);
}

static void print_choices(const json_t *choices, const char *key) {
    struct grid grid = {.left = 2};
    grid_header(&grid, (const char *const[]){key, "with perfect play", "expected score",
                                             "chance to clear", NULL});
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const json_t *choice = json_array_get(choices, i), *value = json_object_get(choice, key);
        struct numbers numbers = {1, .item = {(uint8_t)json_integer_value(value)}};
        for (unsigned item = 0; item < json_array_size(value); numbers.count = ++item)
            numbers.item[item] = (uint8_t)json_integer_value(json_array_get(value, item));
        grid_cell(&grid, "%s", numbers_text(numbers).text);
        grid_take(&grid, json_text(json_object_get(choice, "result")));
        grid_figure(&grid, 4, json_field_number(choice, "expected_score"), "");
        grid_figure(&grid, 2, 100 * json_field_number(choice, "clear_chance"), "%");
    }
    grid_print(&grid, stdout);
}

static void print_advice(const struct question *question, const json_t *advice) {
    const struct game *game = question->game;
    const json_t *moves = json_object_get(advice, "moves"),
                 *dice = json_object_get(advice, "before_rolling");
    unsigned outcome = game->kind->outcome(game, question->position);
    if (json_array_size(moves))
        print_choices(moves, "move");
    else if (game->kind->endings)
        printf("The game is over: a %s for the first player.\n", game->kind->verdicts[0][outcome]);
    else if (question->roll)
        printf("%s The game ends with a score of %.0f.\n",
               question->position ? "There is no legal move." : "The board is clear.",
               (double)game->scores[outcome]);
    if (!question->roll || json_array_size(dice) > 1) {
        printf("%sBefore rolling:\n", !question->roll ? "" : "\n");
        print_choices(dice, "dice");
    }
}

static bool answer(struct invocation *invocation, const struct game *game) {
    struct question question = {.game = game};
    if (!read_position(&invocation->options, &question, &invocation->error) ||
        !read_roll(&invocation->options, &question, &invocation->error))
        return false;
    struct advice advice = advice_for(game, question.position, question.roll, &invocation->notes);
    json_t *described = describe_advice(&question, &advice);
    if (invocation->options.value[OPTION_JSON])
        command_print_json(json_incref(described));
    else
        print_advice(&question, described);
    json_decref(described);
    free(advice.moves);
    return true;
}

static bool advise(struct invocation *invocation) {
    bool implies_pick15 =
        invocation->options.value[OPTION_PICKED] && !invocation->options.operand_count;
    struct config *config =
        command_config(invocation, NEEDS_EXACT, implies_pick15 ? "game=pick15" : NULL);
    struct point point;
    struct game *game =
        config && choose_point(invocation, config, &point) ? game_create(&point.rules) : NULL;
    bool answered = game && answer(invocation, game);
    game_destroy(game);
    config_destroy(config);
    return answered;
}

const struct command ADVISE_COMMAND = {
    "advise",
    "[CONFIG]",
    0,
    1,
    TAKES(OPEN) | TAKES(ROLL) | TAKES(PICKED) | TAKES(POINT) | TAKES(SET) | TAKES(JSON),
    "rank the legal moves of a position by their exact value",
    "chips advise --open 1,2,5,9 --roll 8",
    advise,
};
