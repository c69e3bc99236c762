/* `chips advise`: lists the moves in one position, each with its exact worth. */
#include "cli/chosen.h"

#include "base/grid.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/question.h"
#include "model/policy/describe.h"
#include "study/config/read_rules.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const struct {
    const char *key, *heading;
    bool is_percent;
} COLUMNS[WORTHS] = {
    [WORTH_SCORE] = {"expected_score", "expected score", false},
    [WORTH_CLEAR] = {"clear_chance", "chance to clear", true},
    [WORTH_PAYOUT] = {"expected_payout", "expected payout", false},
    [WORTH_SHARE] = {"expected_share", "expected share", true},
    [WORTH_WIN] = {"win_chance", "chance to win", true},
    [WORTH_TIE] = {"tie_chance", "chance to tie", true},
};

static const char *verdict_of(const struct question *question, const struct prospect *prospect) {
    const struct game_kind *kind = question->game->kind;
    return kind->verdicts[kind->seat(question->position)][lround(prospect->worth[WORTH_SCORE])];
}

static json_t *describe_choices(const struct question *question, const struct prospect *prospects,
                                size_t count) {
    const struct game *game = question->game;
    json_t *list = json_array();
    for (const struct prospect *prospect = prospects; count--; prospect++) {
        json_t *json =
            prospect->move
                ? json_pack("{so}", "move", describe_numbers(game_numbers(game, prospect->move)))
                : json_pack("{si}", "dice", (int)prospect->dice);
        if (game->kind->endings)
            json_object_set_new(json, "result", json_string(verdict_of(question, prospect)));
        for (int worth = 0; !game->kind->endings && worth < WORTHS; worth++)
            if (!isnan(prospect->worth[worth]))
                json_object_set_new(json, COLUMNS[worth].key, json_real(prospect->worth[worth]));
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *describe_advice(const struct question *question, const struct advice *advice) {
    const struct game *game = question->game;
    const struct objective *objective = &question->objective;
    bool has_dice = game->rules.dice.count;
    json_t *json = json_pack(
        "{ss so so? so so}", "game", game->kind->name, game->kind->position_name,
        describe_numbers(question->numbers), "roll",
        has_dice && question->roll ? describe_roll(question->roll) : NULL, "moves",
        describe_choices(question, advice->moves, advice->count), "before_rolling",
        describe_choices(question, advice->rolling, has_dice ? advice->rolling_count : 0));
    if (objective->worth == WORTH_SHARE)
        json_object_update_new(
            json,
            json_pack("{ss so? si sb}", "goal", "share", "to_beat",
                      objective->leaders ? json_integer((json_int_t)objective->to_beat) : NULL,
                      "leaders", (int)objective->leaders, "match_over", question->is_match_over));
    else if (game->kind->has_chips)
        json_object_set_new(json, "goal", json_string(GOAL_NAMES[objective->worth]));
    return json;
}

/* The goal's column comes first. */
static void print_choices(const struct question *question, const struct prospect *prospects,
                          size_t count) {
    const struct game *game = question->game;
    unsigned goal = question->objective.worth;
    struct grid grid = {.left = 2};
    const char *header[2 + WORTHS + 1] = {prospects->move ? "move" : "dice", "with perfect play"};
    for (unsigned i = 0; i < WORTHS; i++)
        header[2 + i] = COLUMNS[(goal + i) % WORTHS].heading;
    grid_header(&grid, header);

    for (const struct prospect *prospect = prospects; count--; prospect++) {
        grid_take(&grid, prospect->move
                             ? text_copy(numbers_text(game_numbers(game, prospect->move)).text)
                             : text_format("%u", prospect->dice));
        grid_cell(&grid, "%s", game->kind->endings ? verdict_of(question, prospect) : "");
        for (unsigned i = 0; i < WORTHS; i++) {
            unsigned worth = (goal + i) % WORTHS;
            double value = game->kind->endings ? NAN : prospect->worth[worth];
            if (COLUMNS[worth].is_percent)
                grid_figure(&grid, 2, 100 * value, "%");
            else
                grid_figure(&grid, 4, value, "");
        }
    }
    grid_print(&grid, stdout);
}

static void print_ending(const struct question *question, uint64_t score) {
    const struct payout *payout = &question->game->rules.payout;
    uint64_t to_beat = question->objective.to_beat;
    const char *reason = !question->position            ? "The board is clear"
                         : *question->game->rules.allow ? "There is no legal move under 'allow'"
                                                        : "There is no legal move";
    printf("%s. The game ends with a score of %" PRIu64, reason, score);
    if (question->objective.worth == WORTH_SHARE)
        printf(", which %s", score < to_beat    ? question->objective.shares ? "leads" : "wins"
                             : score == to_beat ? "ties"
                                                : "loses");
    else if (payout->is_set)
        printf(", which pays %.15g", payout_for(payout, score));
    puts(".");
}

static void print_advice(const struct question *question, const struct advice *advice) {
    const struct game *game = question->game;
    unsigned outcome = game->kind->outcome(game, question->position);
    if (question->is_match_over) {
        puts("The match is already over: a clear board wins at once, unless 'match' has "
             "'shut_wins: false'.");
        return;
    }
    if (advice->count)
        print_choices(question, advice->moves, advice->count);
    else if (game->kind->endings)
        printf("The game is over: a %s for the first player.\n", game->kind->verdicts[0][outcome]);
    else if (question->roll)
        print_ending(question, game->scores[outcome]);

    if (!question->roll || advice->rolling_count > 1) {
        printf("%sBefore rolling:\n", !question->roll ? "" : "\n");
        print_choices(question, advice->rolling, advice->rolling_count);
    }
}

static void add_covered_chips(struct invocation *invocation, struct question *question) {
    struct numbers open = game_numbers(question->game, question->position);
    if (open.count > question->numbers.count)
        observer_tell(&invocation->observer, URGENCY_NOTE,
                      "With the chips behind those, the open ones are %s.",
                      numbers_text(open).text);
    question->numbers = open;
}

/* Only the open chips matter, so the advice is found on a board of those alone. With two rows, that
 * keeps each column that has an open chip. `kept` receives the places of its chips on the whole
 * board. */
static struct rules leave_out_shut_chips(const struct question *question, position_t *kept) {
    const struct game *game = question->game;
    struct rules rules = game->rules;
    /* Shares of a match are by the whole board's outcomes. */
    if (!game->kind->has_chips || question->objective.shares) {
        *kept = game->start;
        return rules;
    }

    *kept = question->position ? question->position
            : game->board.back ? game->board.back & -game->board.back
                               : 1;
    *kept |= board_covers(&game->board, *kept);
    rules.chips = (struct numbers){0};
    for (position_t places = *kept; places; places &= places - 1) {
        rules.chips.item[rules.chips.count] = game->rules.chips.item[__builtin_ctzll(places)];
        rules.chips.mark[rules.chips.count++] = game->rules.chips.mark[__builtin_ctzll(places)];
    }
    return rules;
}

/* Moves bits from the `kept` places of the whole board to the small board's, or else back. */
static uint64_t translate(uint64_t bits, position_t kept, bool to_small) {
    uint64_t moved = 0;
    for (uint64_t small = 1; kept; kept &= kept - 1, small <<= 1)
        if (bits & (to_small ? kept & -kept : small))
            moved |= to_small ? small : kept & -kept;
    return moved;
}

static bool find_advice(struct invocation *invocation, const struct question *question,
                        struct advice *advice) {
    position_t kept;
    struct point small = {.rules = leave_out_shut_chips(question, &kept)};
    if (!board_is_solvable(&small.rules))
        return FAIL(&invocation->error, STATUS_USAGE,
                    "exact advice has %s open; give fewer with --open",
                    table_limit_text(&small.rules, true).text);

    double bytes = point_bytes(&small, true);
    if (bytes > (double)system_memory())
        return FAIL(&invocation->error, STATUS_USAGE,
                    "advice on so many open chips needs %.1f GB of memory, and this process may "
                    "use %.1f GB",
                    bytes / 1e9, (double)system_memory() / 1e9);

    struct game *game = game_create(&small.rules);
    *advice = advice_for(game, question->objective, translate(question->position, kept, true),
                         question->roll, &invocation->disk_cache);
    for (size_t i = 0; i < advice->count; i++)
        advice->moves[i].move = translate(advice->moves[i].move, kept, false);
    game_destroy(game);
    return true;
}

static bool answer(struct invocation *invocation, const struct point *point) {
    struct game *game = game_create(&point->rules);
    struct question question = {.game = game};
    bool valid = question_read(&question, invocation, point);
    if (valid && game->board.back)
        add_covered_chips(invocation, &question);
    struct advice advice = {0};
    valid = valid && (question.is_match_over || find_advice(invocation, &question, &advice));
    if (valid && invocation->options.value[OPTION_JSON])
        command_print_json(describe_advice(&question, &advice));
    else if (valid)
        print_advice(&question, &advice);

    free(advice.moves);
    free(question.objective.shares);
    game_destroy(game);
    return valid;
}

static bool advise(struct invocation *invocation) {
    bool implies_pick15 = invocation->options.value[OPTION_PICKED] &&
                          !invocation->options.operand_count &&
                          !invocation->options.value[OPTION_EXAMPLE];
    struct config *config = command_config(invocation, 0, implies_pick15 ? "game=pick15" : NULL);
    struct point point;
    bool answered =
        config && choose_point(invocation, config, &point) && answer(invocation, &point);
    config_destroy(config);
    return answered;
}

const struct command ADVISE_COMMAND = {
    "advise",
    "[CONFIG]",
    0,
    1,
    TAKES(OPEN) | TAKES(ROLL) | TAKES(PICKED) | TAKES(GOAL) | TAKES(SEAT) | TAKES(TO_BEAT) |
        TAKES(LEADERS) | TAKES(POINT) | TAKES(SET) | TAKES(JSON),
    "list the legal moves of a position, best first",
    "chips advise --open 1,2,5,9 --roll 8",
    advise,
};
