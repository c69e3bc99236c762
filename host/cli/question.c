#include "cli/question.h"

#include "base/text.h"
#include "cli/chosen.h"
#include "study/config/read_rules.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const uint64_t MOST_TO_BEAT = 1000000000000000; /* Above every score. */

static bool refuse_open(const struct game *game, const char *text, struct error *error) {
    bool has_repeats = game->board.is_stacked && !game->board.back;
    struct numbers_text chips = numbers_text(game_numbers(game, game->start));
    return FAIL(error, STATUS_USAGE, "--open %s is not a position; list %schips from %s%s%s%s",
                text, has_repeats ? "" : "distinct ", chips.text,
                has_repeats ? ", each at most as often as it is there" : "",
                game->board.back ? ", where b marks the back row" : "",
                strchr(chips.text, '@') ? " and @ the column" : "");
}

static bool read_position(const struct options *options, struct question *question,
                          struct error *error) {
    const struct game *game = question->game;
    bool is_picked = !game->kind->has_chips; /* Pick 15 names what is picked, not what is open. */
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
    return refuse_open(game, text, error);
}

static bool allows_all_dice(const struct question *question) {
    return question->game->rules.one_die.optional ||
           !game_offers_one_die(question->game, question->position);
}

static bool refuse_faces(const struct options *options, const struct dice *dice, const char *fault,
                         struct error *error) {
    char *example = NULL;
    for (unsigned die = 0; die < dice->count; die++)
        text_append(&example, "%s%u", die ? "+" : "",
                    die_face(dice, die, die_sides(dice, die) / (die ? 2 : 3)));
    error_set(error, STATUS_USAGE, "--roll %s: %s; give a face for each die, like --roll %s",
              options->value[OPTION_ROLL], fault, example);
    free(example);
    return false;
}

/* Whether the dice that have no bit in `used` can show these faces, in some order. */
static bool can_show(const struct dice *dice, unsigned used, const unsigned *faces,
                     unsigned count) {
    for (unsigned die = 0; count && die < dice->count; die++)
        if (!(used >> die & 1) && dice->faces[die][*faces] &&
            can_show(dice, used | 1U << die, faces + 1, count - 1))
            return true;
    return !count;
}

static bool read_faces(const struct options *options, struct question *question,
                       struct error *error) {
    const struct dice *dice = &question->game->rules.dice;
    if (!allows_all_dice(question))
        return FAIL(error, STATUS_USAGE,
                    "--roll %s: the rules call for one die here; give its face alone",
                    options->value[OPTION_ROLL]);

    char *text = text_copy(options->value[OPTION_ROLL]);
    for (char *plus = text; (plus = strchr(plus, '+'));)
        *plus = ',';
    struct numbers numbers = {0};
    bool valid = !strchr(text, '-') && numbers_read(text, &numbers) && numbers.count == dice->count;
    free(text);

    unsigned faces[MAX_DICE];
    for (unsigned die = 0; valid && die < dice->count; die++) {
        faces[die] = numbers.item[die];
        valid = !numbers.mark[die];
    }
    if (!valid || !can_show(dice, 0, faces, dice->count))
        return refuse_faces(options, dice, "the dice cannot show that", error);
    question->roll = rolls_of_throw(&question->game->rolls[false], faces, dice->count);
    return true;
}

static bool read_total(const struct options *options, struct question *question,
                       struct error *error) {
    const struct game *game = question->game;
    uint64_t number = 0;
    if (!options_number(options, OPTION_ROLL, 1, MAX_TOTAL, &number, error))
        return false;

    unsigned total = (unsigned)number;
    if (game_offers_one_die(game, question->position) &&
        (question->roll = rolls_of_throw(&game->rolls[true], &total, 1)))
        return true;

    bool is_one_die = !allows_all_dice(question);
    if (!is_one_die && rules_read_each_die(&game->rules))
        return refuse_faces(options, &game->rules.dice, "these rules read each die", error);
    const struct rolls *rolls = &game->rolls[is_one_die];
    return (question->roll = rolls_of_throw(rolls, &total, 1)) ||
           FAIL(error, STATUS_USAGE,
                "--roll %u: %s cannot show that; give a possible total from %u to %u", total,
                is_one_die ? "the one die" : "the dice", rolls->item[0].total,
                rolls->item[rolls->count - 1].total);
}

static bool read_roll(const struct options *options, struct question *question,
                      struct error *error) {
    const struct game *game = question->game;
    const char *text = options->value[OPTION_ROLL];
    question->roll = game->rules.dice.count ? NULL : game->rolls[false].item;
    return !text || (strpbrk(text, "+, ") ? read_faces : read_total)(options, question, error);
}

/* Returns the seat that is asking, from 1, or 0 after a failure. */
static unsigned read_seat(const struct options *options, const struct point *point,
                          struct error *error) {
    uint64_t players = point->match.players;
    uint64_t seat = options->value[OPTION_TO_BEAT] ? players : 1;
    if (!players || !point->lineup.seats->name)
        error_set(error, STATUS_USAGE,
                  "--goal win needs a match and its players; add --set match.players=2 --set "
                  "strategies=optimal-win");
    else if (!board_has_tables(&point->rules))
        error_set(error, STATUS_USAGE, "--goal win has %s",
                  table_limit_text(&point->rules, false).text);
    else if (options_number(options, OPTION_SEAT, 1, players, &seat, error) &&
             (seat > 1 ? options_require(options, OPTION_TO_BEAT, error)
                       : !options->value[OPTION_TO_BEAT] ||
                             FAIL(error, STATUS_USAGE, "seat 1 plays first; leave out --to-beat")))
        return (unsigned)seat;
    return 0;
}

static bool read_objective(struct invocation *invocation, const struct point *point,
                           struct question *question) {
    const struct options *options = &invocation->options;
    const struct match_rules *match = &point->match;
    struct error *error = &invocation->error;
    struct objective *objective = &question->objective;
    const char *goal = options->value[OPTION_GOAL];
    bool names_win = goal && strcasecmp(goal, "win") == 0;
    if (options->value[OPTION_SEAT] && !names_win)
        return FAIL(error, STATUS_USAGE, "--seat goes with --goal win");
    if (options->value[OPTION_LEADERS] && !options_require(options, OPTION_TO_BEAT, error))
        return false;
    if (!options->value[OPTION_TO_BEAT] && !names_win)
        return choose_goal(invocation, point, &objective->worth);
    if (!point->rules.kind->has_chips)
        return FAIL(error, STATUS_USAGE, "%s has no scores; leave out %s", point->rules.kind->name,
                    names_win ? "--goal" : "--to-beat");
    if (goal && !names_win)
        return FAIL(error, STATUS_USAGE, "--to-beat plays for the win; leave out --goal");
    if (match_is_tournament(match))
        return FAIL(error, STATUS_USAGE, "%s is for a match of one round; add --set match.rounds=1",
                    names_win ? "--goal win" : "--to-beat");

    unsigned players = match->players ? match->players : MAX_SEATS;
    unsigned seat = names_win ? read_seat(options, point, error) : players;
    uint64_t leaders = seat > 1;
    objective->to_beat = MOST_TO_BEAT;
    if (!seat ||
        !options_number(options, OPTION_TO_BEAT, 0, MOST_TO_BEAT, &objective->to_beat, error) ||
        !options_number(options, OPTION_LEADERS, 1, seat - 1, &leaders, error))
        return false;

    objective->worth = WORTH_SHARE;
    objective->leaders = (unsigned)leaders;
    if (seat < players)
        objective->shares = match_shares_after(match, &point->rules, point->lineup, seat - 1);
    /* Without a match, `shut_wins` has its default. */
    question->is_match_over = !objective->to_beat && (match->shut_wins || !match->players);
    return true;
}

bool question_read(struct question *question, struct invocation *invocation,
                   const struct point *point) {
    return read_position(&invocation->options, question, &invocation->error) &&
           read_roll(&invocation->options, question, &invocation->error) &&
           read_objective(invocation, point, question);
}
