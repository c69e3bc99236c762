#include "report/coach/box.h"

#include "base/json.h"
#include "base/memory.h"
#include "model/game/rule_keys.h"
#include "model/solve/values.h"

#include <inttypes.h>
#include <math.h>

static bool may_roll(const struct game *game, position_t position, bool is_one_die) {
    bool is_offered = game_offers_one_die(game, position);
    return is_one_die ? is_offered : !is_offered || game->rules.one_die.optional;
}

static bool has_choice_of_dice(const struct game *game, position_t position) {
    return may_roll(game, position, false) && may_roll(game, position, true);
}

/* ---- Moves ---- */

static void list_rolls(struct box *box) {
    const struct game *game = box->game;
    box->rolls = NEW_ARRAY(struct box_roll, game->rolls[false].count + game->rolls[true].count);
    EACH_ROLL(roll, &game->rolls[false])
        box->rolls[box->roll_count++] = (struct box_roll){roll, false};
    if (game->rules.one_die.when == ONE_DIE_NEVER)
        return;
    EACH_ROLL(roll, &game->rolls[true])
        box->rolls[box->roll_count++] = (struct box_roll){roll, true};
}

static void list_moves(struct box *box) {
    const struct game *game = box->game;
    move_t *moves = game_new_moves(game);
    uint32_t *list = NEW_ARRAY(uint32_t, game->max_moves + 1);
    box->list_of = NEW_ARRAY(uint32_t, game->positions * box->roll_count);
    catalog_add(&box->lists, &(uint32_t){END_OF_MOVES}, sizeof(uint32_t)); /* List 0 is empty. */

    for (size_t index = 0; index < game->positions; index++) {
        position_t position = game_position(game, index);
        for (size_t roll = 0; roll < box->roll_count; roll++) {
            if (!may_roll(game, position, box->rolls[roll].is_one_die))
                continue;
            size_t count = game->kind->moves(game, position, box->rolls[roll].roll, moves);
            for (size_t i = 0; i < count; i++)
                list[i] = catalog_add(&box->moves, &moves[i], sizeof *moves);
            list[count] = END_OF_MOVES;
            box->list_of[index * box->roll_count + roll] =
                catalog_add(&box->lists, list, (count + 1) * sizeof *list);
        }
    }

    box->steps = NEW_ARRAY(uint32_t, box->moves.count);
    for (uint32_t move = 0; move < box->moves.count; move++)
        box->steps[move] = game_index(game, box_move(box, move));
    free(list);
    free(moves);
}

/* ---- Worths ---- */

static int compare_losses(const void *a, const void *b) {
    double left = **(double *const *)a;
    double right = **(double *const *)b;
    return (left > right) - (left < right);
}

/* Makes losses equal where they differ only by rounding, so that the page can compare them exactly,
 * and turns them into worths. */
static void settle(double **losses, size_t count, enum worth goal, double cancelling) {
    qsort((void *)losses, count, sizeof *losses, compare_losses);
    for (size_t i = 1; i < count; i++)
        if (!loss_exceeds(*losses[i], *losses[i - 1], cancelling))
            *losses[i] = *losses[i - 1];
    for (size_t i = 0; i < count; i++)
        *losses[i] = worth_of_loss(goal, *losses[i]);
}

static void solve_goal(struct box *box, enum worth goal) {
    const struct game *game = box->game;
    double *gains = objective_gains((struct objective){.worth = goal}, game);
    struct goal best_play = {.gains = gains};
    struct values values = values_solve(game, best_play, game->start);
    box->worths[goal] = duplicate(values.loss, game->positions, sizeof(double));
    box->choices[goal] = allocate(game->positions, sizeof *box->choices[goal]);

    double **losses = NEW_ARRAY(double *, 3 * game->positions);
    size_t count = 0;
    for (size_t index = 0; index < game->positions; index++) {
        position_t position = game_position(game, index);
        losses[count++] = &box->worths[goal][index];
        for (int one_die = 0; one_die < 2 && has_choice_of_dice(game, position); one_die++) {
            box->choices[goal][index][one_die] =
                values_of_rolling(game, &values, best_play, position, &game->rolls[one_die]);
            losses[count++] = &box->choices[goal][index][one_die];
        }
    }

    settle(losses, count, goal, gains_cancelling(game, gains));
    free((void *)losses);
    values_free(&values);
    free(gains);
}

struct box box_create(const struct rules *rules) {
    struct box box = {.game = game_create(rules)};
    /* The solver skips positions in which a chip that no roll reaches is shut. The player can set
     * those up by hand. */
    box.game->movable = box.game->start;
    list_rolls(&box);
    list_moves(&box);
    solve_goal(&box, WORTH_SCORE);
    solve_goal(&box, WORTH_CLEAR);
    if (rules->payout.is_set)
        solve_goal(&box, WORTH_PAYOUT);
    return box;
}

void box_free(struct box *box) {
    for (size_t goal = 0; goal < BOX_GOALS; goal++) {
        free(box->worths[goal]);
        free(box->choices[goal]);
    }
    catalog_free(&box->moves);
    catalog_free(&box->lists);
    free(box->list_of);
    free(box->steps);
    free(box->rolls);
    game_destroy(box->game);
}

/* ---- The data for the page ---- */

static json_t *describe_chips(const struct game *game) {
    json_t *chips = json_array();
    for (unsigned place = 0; place < game->bits; place++) {
        position_t chip = UINT64_C(1) << place;
        position_t cover = game->board.cover[place];
        unsigned column =
            game->board.back ? game->rules.chips.mark[place] / MARK_COLUMN - 1U : place;
        json_array_append_new(chips,
                              json_pack("{si ss si si si}", "value", game->number[place], "name",
                                        numbers_text(game_numbers(game, chip)).text, "step",
                                        (int)game_index(game, chip), "column", (int)column, "cover",
                                        cover ? (int)highest_bit(cover) : -1));
    }
    return chips;
}

/* Returns the numbers of the bits that are set, counted from `first`. */
static json_t *describe_bits(uint64_t bits, int first) {
    json_t *list = json_array();
    for (; bits; bits &= bits - 1)
        json_array_append_new(list, json_integer(first + __builtin_ctzll(bits)));
    return list;
}

/* Returns faces that have this sum, as nearly equal as they can be, for a roll that is entered by
 * its total. */
static json_t *describe_a_throw(const struct dice *dice, unsigned total) {
    /* By die and sum: whether the dice from that one on can have that sum. */
    bool can_sum[MAX_DICE + 1][MAX_TOTAL + 1] = {{false}};
    can_sum[dice->count][0] = true;
    for (unsigned die = dice->count; die--;)
        for (unsigned sum = 1; sum <= total; sum++)
            for (unsigned face = 1; face <= sum; face++)
                can_sum[die][sum] |= dice->faces[die][face] && can_sum[die + 1][sum - face];

    json_t *faces = json_array();
    for (unsigned die = 0; die < dice->count; die++) {
        double even = (double)total / (dice->count - die);
        unsigned best = 0;
        for (unsigned face = 1; face <= total; face++)
            if (dice->faces[die][face] && can_sum[die + 1][total - face] &&
                (!best || fabs(face - even) < fabs(best - even)))
                best = face;
        json_array_append_new(faces, json_integer(best));
        total -= best;
    }
    return faces;
}

static double ways_of(const struct game *game, struct box_roll roll) {
    const struct dice *dice = &game->rules.dice;
    return round(roll.roll->chance * (roll.is_one_die ? die_sides(dice, 0) : dice_ways(dice)));
}

static json_t *describe_roll_for_page(const struct game *game, struct box_roll own) {
    const struct roll *roll = own.roll;
    json_t *faces = own.is_one_die ? json_pack("[i]", (int)roll->total)
                    : roll->dice   ? json_array()
                                   : describe_a_throw(&game->rules.dice, roll->total);
    for (unsigned die = roll->dice; die--;)
        json_array_append_new(faces, json_integer(roll->faces[die]));
    return json_pack("{ss sb so so}", "name", roll_text(roll).text, "isOneDie", own.is_one_die,
                     "faces", faces, "totals", describe_bits(roll_totals(roll), 1));
}

static void write_lists(const struct box *box, FILE *file) {
    fputs("\n\"lists\":[", file);
    for (uint32_t list = 0; list < box->lists.count; list++) {
        const uint32_t *moves = catalog_entry(&box->lists, list);
        fputs(list ? ",[" : "[", file);
        for (size_t i = 0; moves[i] != END_OF_MOVES; i++) {
            fputs(i ? "," : "", file);
            fputs(digits_of_whole(moves[i]).text, file);
        }
        fputc(']', file);
    }

    fputs("],\n\"listOf\":[", file);
    for (size_t i = 0; i < box->game->positions * box->roll_count; i++) {
        fputs(i ? "," : "", file);
        fputs(digits_of_whole(box->list_of[i]).text, file);
    }
    fputs("],", file);
}

/* For each kind of roll: in how many ways the dice can fall so that there is no move. */
static void write_endings(const struct box *box, FILE *file) {
    fputs("\n\"endingWays\":[", file);
    for (int one_die = 0; one_die <= box->rolls[box->roll_count - 1].is_one_die; one_die++) {
        fputs(one_die ? "],[" : "[", file);
        for (size_t index = 0; index < box->game->positions; index++) {
            double ways = 0;
            for (size_t roll = 0; roll < box->roll_count; roll++)
                if (box->rolls[roll].is_one_die == one_die &&
                    !box->list_of[index * box->roll_count + roll])
                    ways += ways_of(box->game, box->rolls[roll]);
            bool is_allowed = may_roll(box->game, game_position(box->game, index), one_die);
            fputs(index ? "," : "", file);
            fputs(is_allowed ? digits_of_whole((uint64_t)ways).text : "null", file);
        }
    }
    fputs("]],", file);
}

static void write_goal(const struct box *box, enum worth goal, FILE *file) {
    const struct game *game = box->game;
    double *gains = objective_gains((struct objective){.worth = goal}, game);
    fputs("{\"worths\":[", file);
    for (size_t index = 0; index < game->positions; index++)
        fprintf(file, "%s%s", index ? "," : "", digits_of_real(box->worths[goal][index]).text);

    fputs("],\n\"results\":[", file);
    for (size_t index = 0; index < game->positions; index++) {
        double gain = gains[game->kind->outcome(game, game_position(game, index))];
        fprintf(file, "%s%s", index ? "," : "", digits_of_real(worth_of_loss(goal, 0 - gain)).text);
    }

    fputs("],\n\"choices\":{", file);
    for (size_t index = 0, written = 0; index < game->positions; index++)
        if (has_choice_of_dice(game, game_position(game, index)))
            fprintf(file, "%s\"%zu\":[%s,%s]", written++ ? "," : "", index,
                    digits_of_real(box->choices[goal][index][false]).text,
                    digits_of_real(box->choices[goal][index][true]).text);
    fputs("}}", file);
    free(gains);
}

void box_write(const struct box *box, FILE *file) {
    static const char *const GOAL_KEYS[BOX_GOALS] = {"score", "clear", "payout"};
    const struct game *game = box->game;
    json_t *rolls = json_array();
    json_t *moves = json_array();
    for (size_t roll = 0; roll < box->roll_count; roll++)
        json_array_append_new(rolls, describe_roll_for_page(game, box->rolls[roll]));
    for (uint32_t move = 0; move < box->moves.count; move++)
        json_array_append_new(moves, json_pack("{si so}", "step", (int)box->steps[move], "chips",
                                               describe_bits(box_move(box, move), 0)));

    json_t *head = json_pack("{so so s[II] sb so so}", "chips", describe_chips(game), "dice",
                             describe_faces(&game->rules.dice), "ways",
                             (json_int_t)dice_ways(&game->rules.dice),
                             (json_int_t)die_sides(&game->rules.dice, 0), "readsFaces",
                             rules_read_each_die(&game->rules), "rolls", rolls, "moves", moves);
    json_dumpf(head, file, JSON_COMPACT | JSON_EMBED);
    json_decref(head);
    fputc(',', file);

    write_lists(box, file);
    write_endings(box, file);
    fputs("\n\"goals\":{", file);
    for (enum worth goal = WORTH_SCORE; goal <= WORTH_PAYOUT && box->worths[goal]; goal++) {
        fprintf(file, "%s\"%s\":", goal ? ",\n" : "", GOAL_KEYS[goal]);
        write_goal(box, goal, file);
    }
    fputs("},\n", file);
}
