/* Writes a game as a graph of positions, rolls and moves, for `chips export --format graph`. */
#include "model/policy/policy_file.h"

#include "base/catalog.h"
#include "base/json.h"
#include "base/memory.h"
#include "model/policy/describe.h"
#include "model/policy/policy.h"

#include <inttypes.h>

enum { GRAPH_FORMAT = 1 };

static void write_position(const struct game *game, position_t position, move_t *moves,
                           struct catalog *numbered, FILE *file) {
    uint64_t score = game->scores[game->kind->outcome(game, position)];
    bool may_roll[2] = {!game_offers_one_die(game, position) || game->rules.one_die.optional,
                        game_offers_one_die(game, position)};
    fputs("{\"open\":", file);
    policy_write_numbers(file, game_numbers(game, position));
    fprintf(file,
            ",\"mask\":%" PRIu64 ",\"score\":%" PRIu64 ",\"payout\":%.17g,\"moves\":", position,
            score, payout_for(&game->rules.payout, score));

    for (int one_die = 0; one_die < 2; one_die++) {
        fputs(one_die ? "," : "[", file);
        size_t rolls = 0;
        EACH_ROLL(roll, &game->rolls[one_die]) {
            if (!may_roll[one_die])
                break;
            fputs(rolls++ ? "],[" : "[[", file);
            for (size_t i = 0, count = game->kind->moves(game, position, roll, moves); i < count;
                 i++)
                fprintf(file, i ? ",%u" : "%u", catalog_add(numbered, &moves[i], sizeof *moves));
        }
        fputs(rolls ? "]]" : "null", file);
    }
    fputs("]}", file);
}

static json_t *describe_rolls(const struct rolls *rolls) {
    json_t *list = json_array();
    EACH_ROLL(roll, rolls)
        json_array_append_new(
            list, json_pack("{so sf}", "roll", describe_roll(roll), "chance", roll->chance));
    return list;
}

void graph_write_json(const struct rules *rules, FILE *file) {
    struct game *game = game_create(rules);
    bool *reached = policy_reach(&(struct policy){.game = game}, 0);
    move_t *moves = game_new_moves(game);
    struct catalog numbered = {0};
    fprintf(file, "{\"kind\":\"chips-graph\",\"format\":%d,\"positions\":[\n", GRAPH_FORMAT);
    for (size_t index = 0; index < game->positions; index++) {
        fputs(index ? ",\n" : "", file);
        if (reached[index])
            write_position(game, game_position(game, index), moves, &numbered, file);
        else
            fputs("null", file);
    }

    json_t *listed = json_array();
    json_t *places = json_array();
    for (uint32_t i = 0; i < numbered.count; i++) {
        move_t move = *(const move_t *)catalog_entry(&numbered, i);
        json_array_append_new(listed, json_pack("{so si}", "chips",
                                                describe_numbers(game_numbers(game, move)), "step",
                                                (int)game_index(game, move)));
    }

    for (unsigned bit = 0; bit < game->bits; bit++)
        json_array_append_new(places, describe_numbers(game_numbers(game, UINT64_C(1) << bit)));
    json_t *rest = json_pack(
        "{so si so so s[oo]}", "rules", describe_rules(rules), "start",
        (int)game_index(game, game->start), "places", places, "moves", listed, "rolls",
        describe_rolls(&game->rolls[false]),
        rules->one_die.when == ONE_DIE_NEVER ? json_array() : describe_rolls(&game->rolls[true]));
    fputs("],\n", file);
    json_dumpf(rest, file, JSON_EMBED | JSON_COMPACT);
    fputs("}\n", file);

    json_decref(rest);
    catalog_free(&numbered);
    free(moves);
    free(reached);
    game_destroy(game);
}
