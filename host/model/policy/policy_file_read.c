/* Reads a policy file, and checks each of its moves against the rules. */
#include "model/policy/policy_file.h"

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "model/policy/describe.h"
#include "model/policy/policy.h"

#include <stdlib.h>
#include <string.h>

/* One thread's reading of a block of the file's entries. */
struct policy_reader {
    const struct game *game;
    const struct move_lists *lists; /* It may be NULL. */
    move_t *moves;
    struct error *error;
    /* For each entry: the position's index, whether it declines the one die, the number of its
     * moves, and their keys. */
    uint32_t *found;
    size_t count, capacity;
};

static void add_found(struct policy_reader *reader, uint32_t word) {
    RESERVE(reader->found, reader->capacity, reader->count + 1);
    reader->found[reader->count++] = word;
}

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
    return json_is_array(json_object_get(json, POLICY_LIST)) ||
           FAIL(error, STATUS_USAGE, "\"positions\" is missing, or is not a list");
}

/* A policy may have been made for other rules. That is allowed, but it is the likely cause of any
 * error, so the message mentions it. */
static void mention_rules(const json_t *own, const struct rules *rules, struct error *error) {
    json_t *wanted = describe_rules(rules);
    if (own && !json_equal(own, wanted)) {
        char *own_text = json_text(own);
        char *wanted_text = json_text(wanted);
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

/* Returns the index of the move that flips these numbers, or `count` if there is none. */
static size_t find_move(const struct game *game, const move_t *moves, size_t count,
                        const struct numbers *numbers) {
    unsigned top = 0;
    for (unsigned i = 0; i < numbers->count; i++)
        top = numbers->item[i] > top ? numbers->item[i] : top;
    size_t move_index = 0;
    while (move_index < count &&
           (count_bits(moves[move_index]) != numbers->count ||
            (game->board.is_plain && game->number[highest_bit(moves[move_index])] != top) ||
            !numbers_equal(game_numbers(game, moves[move_index]), *numbers)))
        move_index++;
    return move_index;
}

static bool read_roll(struct policy_reader *reader, position_t position, const struct roll *roll,
                      const json_t *listed) {
    const struct game *game = reader->game;
    size_t legal = reader->lists
                       ? move_lists_best(reader->lists, position, roll->total, reader->moves)
                       : game->kind->moves(game, position, roll, reader->moves);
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
        size_t found = find_move(game, reader->moves, legal, &numbers);
        if (found == legal)
            return FAIL(reader->error, STATUS_USAGE, "%s is not a legal move for roll %s",
                        numbers_text(numbers).text, roll_text(roll).text);
        uint32_t key = move_key(game, roll, reader->moves[found]);
        bool is_repeated = false;
        for (size_t earlier = reader->count - i; earlier < reader->count; earlier++)
            is_repeated |= reader->found[earlier] == key;
        if (is_repeated)
            return FAIL(reader->error, STATUS_USAGE,
                        "%s is listed twice for roll %s; the listed moves are equally likely, and "
                        "a repeat cannot make one likelier",
                        numbers_text(numbers).text, roll_text(roll).text);
        add_found(reader, key);
    }
    return true;
}

static bool read_decisions(struct policy_reader *reader, position_t position, const json_t *entry) {
    const struct game *game = reader->game;
    const json_t *moves = json_object_get(entry, "moves");
    const json_t *choice = json_object_get(entry, "one_die");
    bool offered = game_offers_one_die(game, position);
    bool one_die = json_is_true(choice);
    if (choice && !json_is_boolean(choice))
        return FAIL(reader->error, STATUS_USAGE,
                    "\"one_die\" must be true or false, without quotes");
    if (moves && !json_is_object(moves))
        return FAIL(reader->error, STATUS_USAGE, "\"moves\" must map each roll to a list of moves");
    if (one_die != offered && !(offered && game->rules.one_die.optional))
        return FAIL(reader->error, STATUS_USAGE, "the rules need \"one_die\" to be %s here",
                    offered ? "true" : "false");
    add_found(reader, game_index(game, position));
    add_found(reader, offered && !one_die);
    add_found(reader, 0);

    const struct rolls *rolls = &game->rolls[one_die];
    size_t known = 0;
    size_t first_key = reader->count;
    EACH_ROLL(roll, rolls) {
        const json_t *listed = json_object_get(moves, roll_text(roll).text);
        known += listed != NULL;
        if (!read_roll(reader, position, roll, listed))
            return false;
    }

    reader->found[first_key - 1] = (uint32_t)(reader->count - first_key);
    return known == json_object_size(moves) ||
           FAIL(reader->error, STATUS_USAGE,
                "there are moves for a roll that the dice cannot give");
}

static bool read_entry(struct policy_reader *reader, const json_t *entry, size_t number) {
    const struct game *game = reader->game;
    struct numbers numbers;
    position_t position;
    if (!read_numbers(json_object_get(entry, game->kind->position_name), &numbers) ||
        !game->kind->read(game, &numbers, &position))
        return FAIL(reader->error, STATUS_USAGE, "entry %zu: \"%s\" is not a position of this game",
                    number, game->kind->position_name);
    if (read_decisions(reader, position, entry))
        return true;
    error_prefix(reader->error, "%s %s", game->kind->position_name, numbers_text(numbers).text);
    return false;
}

static bool fill_table(const struct policy_reader *reader, struct move_table *table,
                       struct error *error) {
    const struct game *game = reader->game;
    for (size_t at = 0; at < reader->count;) {
        uint32_t index = reader->found[at++];
        if (table->flags[index])
            return FAIL(error, STATUS_USAGE, "%s %s: the position is listed twice",
                        game->kind->position_name,
                        numbers_text(game->kind->spell(game, game_position(game, index))).text);
        move_table_add_position(table, index, reader->found[at++]);
        for (uint32_t keys = reader->found[at++]; keys--;)
            move_table_add_move(table, reader->found[at++]);
    }
    return true;
}

/* The cores read blocks of entries side by side, and add them to the table in turn. So the fault
 * that is reported does not depend on the number of cores. */
static bool read_positions(const struct outline *file, const struct game *game,
                           const struct move_lists *lists, struct move_table *table, bool *is_json,
                           struct error *error) {
    enum { BLOCK = 256 };
    atomic_bool valid = true;
#pragma omp parallel for ordered num_threads(team_size(file->count > 16 * BLOCK)) schedule(dynamic)
    for (size_t first = 0; first < file->count; first += BLOCK) {
        struct error fault = {0};
        struct policy_reader reader = {game, lists, game_new_moves(game), .error = &fault};
        bool is_read = valid;
        bool is_parsed = true;
        for (size_t i = first; is_read && i < first + BLOCK && i < file->count; i++) {
            json_t *entry = outline_item(file, i);
            is_parsed = entry != NULL;
            is_read = read_entry(&reader, entry, i + 1);
            json_decref(entry);
        }

#pragma omp ordered
        if (valid) {
            *is_json = is_parsed;
            valid = is_read ? fill_table(&reader, table, error)
                            : FAIL(error, fault.status, "%s", fault.message);
        }
        error_clear(&fault);
        free(reader.moves);
        free(reader.found);
    }
    return valid;
}

static bool check_complete(struct game *game, struct move_lists *lists, struct move_table *table,
                           unsigned seat, struct error *error) {
    struct policy policy = {.game = game};
    policy.players[seat] = (struct player){
        {.method = METHOD_SAVED, .ties = TIES_RANDOM}, .table = table, .lists = lists};
    bool *reached = policy_reach(&policy, 1U << seat), complete = true;
    for (size_t index = game->positions; complete && index--;)
        if (reached[index] && game->kind->seat(game_position(game, index)) == seat &&
            !table->flags[index])
            complete =
                FAIL(error, STATUS_USAGE, "the policy can reach %s %s, but has no entry for it",
                     game->kind->position_name,
                     numbers_text(game->kind->spell(game, game_position(game, index))).text);
    free(reached);
    return complete;
}

struct move_table *policy_read_json(const struct outline *file, const struct rules *rules,
                                    unsigned seat, struct error *error) {
    if (!check_header(file->tree, rules, seat, error)) {
        if (json_whole(json_object_get(file->tree, "format")) <= POLICY_FORMAT)
            text_append(
                &error->message,
                "; give a file that 'chips export' or 'learn' wrote for this game and seat");
        return NULL;
    }

    struct game *game = game_create(rules);
    struct move_table *table = move_table_create(game->positions, false);
    struct move_lists *lists = move_lists_apply(game) ? move_lists_create(game, NULL) : NULL;
    bool is_json = true;
    bool valid = read_positions(file, game, lists, table, &is_json, error) &&
                 check_complete(game, lists, table, seat, error);

    move_lists_destroy(lists);
    game_destroy(game);
    if (valid) {
        move_table_finish(table);
        return table;
    }

    move_table_release(table);
    if (is_json) {
        mention_rules(json_object_get(file->tree, "rules"), rules, error);
        text_append(
            &error->message,
            "; a policy needs a legal move for every roll in every position that it reaches");
    } else {
        json_decref(outline_whole(file, error));
        text_append(&error->message, POLICY_ADVICE);
    }
    return NULL;
}
