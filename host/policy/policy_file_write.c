#include "policy/policy_file.h"

#include "base/csv.h"
#include "base/file.h"
#include "base/memory.h"
#include "policy/describe.h"

/* On a board with no more positions than this many chips have, a file also covers the positions
 * that its policy never reaches. A person can then look up any position and change any move. */
enum { MAX_COMPLETE_CHIPS = 16 };

/* Returns, by index, whether a file lists the position. The caller frees the array. */
static bool *find_listed(const struct policy *policy, unsigned seat) {
    const struct game *game = policy->game;
    bool complete = !game->kind->has_chips || game->positions <= 1 << MAX_COMPLETE_CHIPS;
    bool *listed = policy_reach(policy, complete ? 0 : 1U << seat);
    for (size_t index = 0; game->kind->seats > 1 && index < game->positions; index++)
        listed[index] = listed[index] && game->kind->seat(game_position(game, index)) == seat;
    return listed;
}

void policy_write_numbers(FILE *file, struct numbers numbers) {
    fputc('[', file);
    for (unsigned i = 0; i < numbers.count; i++)
        if (numbers.mark[i])
            fprintf(file, i ? ",\"%s\"" : "\"%s\"",
                    numbers_text((struct numbers){1, {numbers.item[i]}, {numbers.mark[i]}}).text);
        else
            fprintf(file, i ? ",%u" : "%u", numbers.item[i]);
    fputc(']', file);
}

static void write_json_position(const struct policy *policy, position_t position, move_t *moves,
                                FILE *file) {
    const struct game *game = policy->game;
    bool one_die = policy_rolls_one_die(policy, position);
    fprintf(file, "{\"%s\": ", game->kind->position_name);
    policy_write_numbers(file, game->kind->spell(game, position));
    if (game_offers_one_die(game, position))
        fprintf(file, ", \"one_die\": %s", one_die ? "true" : "false");
    fputs(", \"moves\": {", file);
    size_t written = 0;
    EACH_ROLL(roll, &game->rolls[one_die]) {
        size_t count = policy_moves_quickly(policy, position, roll, moves);
        if (count)
            fprintf(file, "%s\"%s\": [", written++ ? ", " : "", roll_text(roll).text);
        for (size_t i = 0; i < count; i++) {
            policy_write_numbers(file, game_numbers(game, moves[i]));
            fputc(i + 1 < count ? ',' : ']', file);
        }
    }
    fputs("}}", file);
}

/* Writes a line per position as it goes, since a large board's policy would not fit in a JSON
 * tree. */
void policy_write_json(const struct policy *policy, unsigned seat, FILE *file) {
    const struct game *game = policy->game;
    json_t *rules = describe_rules(&game->rules);
    fprintf(file, "{\n  \"kind\": \"chips-policy\",\n  \"format\": %d,\n  \"game\": \"%s\",\n",
            POLICY_FORMAT, game->kind->name);
    fprintf(file, "  \"seat\": %u,\n  \"rules\": ", seat + 1);
    json_dumpf(rules, file, JSON_STYLE);
    json_decref(rules);
    fputs(",\n  \"positions\": [", file);
    bool *listed = find_listed(policy, seat);
    move_t *moves = game_new_moves(game);
    for (size_t index = game->positions, written = 0; index--;)
        if (listed[index]) {
            fputs(written++ ? ",\n    " : "\n    ", file);
            write_json_position(policy, game_position(game, index), moves, file);
        }
    fputs("\n  ]\n}\n", file);
    free(moves);
    free(listed);
}

static void write_csv_position(const struct policy *policy, position_t position, move_t *moves,
                               struct csv *csv) {
    const struct game *game = policy->game;
    bool one_die = policy_rolls_one_die(policy, position);
    EACH_ROLL(roll, &game->rolls[one_die])
        for (size_t i = 0, count = policy_moves_quickly(policy, position, roll, moves); i < count;
             i++) {
            csv_text(csv, numbers_text(game->kind->spell(game, position)).text);
            if (game->rules.dice.count) {
                csv_integer(csv, one_die ? 1 : game->rules.dice.count);
                csv_text(csv, roll_text(roll).text);
            }
            csv_text(csv, numbers_text(game_numbers(game, moves[i])).text);
            csv_real(csv, 1 / (double)count);
            csv_end_row(csv);
        }
}

void policy_write_csv(const struct policy *policy, unsigned seat, FILE *file) {
    const struct game *game = policy->game;
    struct csv csv = {.file = file};
    csv_text(&csv, game->kind->position_name);
    if (game->rules.dice.count) {
        csv_text(&csv, "dice");
        csv_text(&csv, "roll");
    }
    csv_header(&csv, (const char *const[]){"move", "chance", NULL});
    bool *listed = find_listed(policy, seat);
    move_t *moves = game_new_moves(game);
    for (size_t index = game->positions; index--;)
        if (listed[index])
            write_csv_position(policy, game_position(game, index), moves, &csv);
    free(moves);
    free(listed);
}
