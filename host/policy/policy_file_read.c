#include "policy/policy_file.h"

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "policy/describe.h"

#include <stdlib.h>
#include <string.h>

struct policy_reader {
    struct game *game;
    struct move_table *table;
    move_t *moves;
    struct error *error;
};

static bool check_header(const json_t *json, const struct rules *rules, unsigned seat,
                         struct error *error) {
    if (!file_check_format(json, "chips-policy", POLICY_FORMAT, error))
        return false;
    const char *game = json_string_value(json_object_get(json, "game"));
    json_int_t own_seat = json_whole(json_object_get(json, "seat"));
    if (!game)
        return FAIL(error, STATUS_USAGE, "\"game\" is missing, or is not text");
    if (strcmp(game, rules->kind->name) != 0)
        return FAIL(error, STATUS_USAGE, "the policy is for the game '%s', not '%s'", game,
                    rules->kind->name);
    if (own_seat < 1)
        return FAIL(error, STATUS_USAGE, "\"seat\" is missing, or is not a whole number from 1");
    if (own_seat != seat + 1)
        return FAIL(error, STATUS_USAGE, "the policy is not for seat %u", seat + 1);
    return json_is_array(json_object_get(json, "positions")) ||
           FAIL(error, STATUS_USAGE, "\"positions\" is missing, or is not a list");
}

/* A policy may have been made for other rules. That is allowed, but it is the likely cause of any
 * error, so the message mentions it. */
static void mention_rules(const json_t *own, const struct rules *rules, struct error *error) {
    json_t *wanted = describe_rules(rules);
    if (own && !json_equal(own, wanted)) {
        char *own_text = json_text(own), *wanted_text = json_text(wanted);
        text_append(&error->message,
                    " (it was made for the rules %.300s, and the config has %.300s)", own_text,
                    wanted_text);
        free(own_text);
        free(wanted_text);
    }
    json_decref(wanted);
}

static bool read_numbers(const json_t *list, struct numbers *numbers) {
    *numbers = (struct numbers){0};
    if (!json_is_array(list) || json_array_size(list) > MAX_CHIPS)
        return false;
    for (unsigned i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        json_int_t number = json_whole(item);
        if (number >= 1 && number <= MAX_CHIP_VALUE)
            numbers->item[numbers->count++] = (uint8_t)number;
        else if (!json_is_string(item) || !numbers_read(json_string_value(item), numbers) ||
                 numbers->count != i + 1 || !numbers->mark[i])
            return false;
    }
    return true;
}

static bool read_roll(struct policy_reader *reader, position_t position, const struct roll *roll,
                      const json_t *listed) {
    const struct game *game = reader->game;
    size_t legal = game->kind->moves(game, position, roll, reader->moves);
    if (legal && !json_array_size(listed))
        return FAIL(reader->error, STATUS_USAGE,
                    "roll %s needs a list of moves, since %s is a legal one", roll_text(roll).text,
                    numbers_text(game_numbers(game, reader->moves[0])).text);
    for (size_t i = 0; i < json_array_size(listed); i++) {
        struct numbers numbers;
        if (!read_numbers(json_array_get(listed, i), &numbers))
            return FAIL(reader->error, STATUS_USAGE,
                        "a move for roll %s is not a list of numbers from 1 to 64",
                        roll_text(roll).text);
        size_t found = 0;
        while (found < legal && !numbers_equal(game_numbers(game, reader->moves[found]), numbers))
            found++;
        if (found == legal)
            return FAIL(reader->error, STATUS_USAGE, "%s is not a legal move for roll %s",
                        numbers_text(numbers).text, roll_text(roll).text);
        uint32_t key = move_key(game, roll, reader->moves[found]);
        if (move_table_has_move(reader->table, game_index(game, position), key))
            return FAIL(reader->error, STATUS_USAGE,
                        "%s is listed twice for roll %s; the listed moves are equally likely, and "
                        "a repeat cannot make one likelier",
                        numbers_text(numbers).text, roll_text(roll).text);
        move_table_add_move(reader->table, key);
    }
    return true;
}

static bool read_decisions(struct policy_reader *reader, position_t position, const json_t *entry) {
    const struct game *game = reader->game;
    const json_t *moves = json_object_get(entry, "moves"),
                 *choice = json_object_get(entry, "one_die");
    bool offered = game_offers_one_die(game, position), one_die = json_is_true(choice);
    if (choice && !json_is_boolean(choice))
        return FAIL(reader->error, STATUS_USAGE,
                    "\"one_die\" must be true or false, without quotes");
    if (moves && !json_is_object(moves))
        return FAIL(reader->error, STATUS_USAGE, "\"moves\" must map each roll to a list of moves");
    if (reader->table->rows[game_index(game, position)].listed)
        return FAIL(reader->error, STATUS_USAGE, "the position is listed twice");
    if (one_die != offered && !(offered && game->rules.one_die.optional))
        return FAIL(reader->error, STATUS_USAGE, "the rules need \"one_die\" to be %s here",
                    offered ? "true" : "false");
    move_table_add_position(reader->table, game_index(game, position), offered && !one_die);

    const struct rolls *rolls = &game->rolls[one_die];
    size_t known = 0;
    EACH_ROLL(roll, rolls) {
        const json_t *listed = json_object_get(moves, roll_text(roll).text);
        known += listed != NULL;
        if (!read_roll(reader, position, roll, listed))
            return false;
    }
    return known == json_object_size(moves) ||
           FAIL(reader->error, STATUS_USAGE,
                "there are moves for a roll that the dice cannot give");
}

static bool read_positions(struct policy_reader *reader, const json_t *entries) {
    const struct game *game = reader->game;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        struct numbers numbers;
        position_t position;
        if (!read_numbers(json_object_get(entry, game->kind->position_name), &numbers) ||
            !game->kind->read(game, &numbers, &position))
            return FAIL(reader->error, STATUS_USAGE,
                        "entry %zu: \"%s\" is not a position of this game", i + 1,
                        game->kind->position_name);
        if (!read_decisions(reader, position, entry)) {
            error_prefix(reader->error, "%s %s", game->kind->position_name,
                         numbers_text(numbers).text);
            return false;
        }
    }
    return true;
}

static bool check_complete(const struct policy_reader *reader, unsigned seat) {
    const struct game *game = reader->game;
    struct policy policy = {.game = reader->game};
    policy.players[seat].strategy = (struct strategy){.method = METHOD_SAVED, .ties = TIES_RANDOM};
    policy.players[seat].table = reader->table;
    bool *reached = policy_reach(&policy, 1U << seat), complete = true;
    for (size_t index = game->positions; complete && index--;)
        if (reached[index] && game->kind->seat(game_position(game, index)) == seat &&
            !reader->table->rows[index].listed)
            complete = FAIL(reader->error, STATUS_USAGE,
                            "the policy can reach %s %s, but has no entry for it",
                            game->kind->position_name,
                            numbers_text(game->kind->spell(game, game_position(game, index))).text);
    free(reached);
    return complete;
}

struct move_table *policy_read_json(const json_t *json, const struct rules *rules, unsigned seat,
                                    struct error *error) {
    if (!check_header(json, rules, seat, error)) {
        if (json_whole(json_object_get(json, "format")) <= POLICY_FORMAT)
            text_append(&error->message,
                        "; give a file that 'chips export' or Learn wrote for this game and seat");
        return NULL;
    }
    struct game *game = game_create(rules);
    struct policy_reader reader = {game, move_table_create(game->positions), game_new_moves(game),
                                   error};
    bool valid = read_positions(&reader, json_object_get(json, "positions")) &&
                 check_complete(&reader, seat);
    if (valid) {
        move_table_finish(reader.table);
    } else {
        mention_rules(json_object_get(json, "rules"), rules, error);
        text_append(
            &error->message,
            "; a policy needs a legal move for every roll in every position that it reaches");
        move_table_release(reader.table);
    }
    free(reader.moves);
    game_destroy(game);
    return valid ? reader.table : NULL;
}
