#include "policy/policy_file.h"

#include "base/csv.h"
#include "base/file.h"
#include "base/memory.h"
#include "policy/describe.h"

#include <utf8proc.h>

/* On a board with no more positions than this many chips have, a file also covers the positions
 * that its policy never reaches. A person can then look up any position and change any move. */
enum { MAX_COMPLETE_CHIPS = 16 };

struct decision {
    position_t position;
    bool one_die;
    const struct roll *roll;
    const move_t *moves;
    size_t count;
};

struct policy_writer {
    const struct game *game;
    struct csv csv;
    position_t last_position; /* This field and those below are only for JSON. */
    bool started;
    bool has_moves;
};

static void write_decisions(const struct policy *policy, unsigned seat,
                            struct policy_writer *writer,
                            void (*write)(struct policy_writer *, const struct decision *)) {
    const struct game *game = policy->game;
    bool complete = !game->kind->has_chips || game->positions <= 1 << MAX_COMPLETE_CHIPS;
    bool *reached = policy_reach(policy, complete ? 0 : 1U << seat);
    move_t *moves = game_new_moves(game);
    for (size_t index = game->positions; index--;) {
        position_t position = game_position(game, index);
        if (!reached[index] || game->kind->seat(position) != seat)
            continue;
        struct decision decision = {position, policy_rolls_one_die(policy, position), NULL, moves,
                                    0};
        const struct rolls *rolls = &game->rolls[decision.one_die];
        EACH_ROLL(roll, rolls) {
            decision.roll = roll;
            decision.count = policy_moves_quickly(policy, position, roll, moves);
            write(writer, &decision);
        }
    }
    free(moves);
    free(reached);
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

/* Writes a line per position as it goes, since a large board's policy would not fit in a JSON
 * tree. */
static void write_json_decision(struct policy_writer *writer, const struct decision *decision) {
    const struct game *game = writer->game;
    FILE *file = writer->csv.file;
    if (!writer->started || decision->position != writer->last_position) {
        fprintf(file, "%s\n    {\"%s\": ", writer->started ? "}}," : "", game->kind->position_name);
        policy_write_numbers(file, game->kind->spell(game, decision->position));
        if (game_offers_one_die(game, decision->position))
            fprintf(file, ", \"one_die\": %s", decision->one_die ? "true" : "false");
        fputs(", \"moves\": {", file);
        *writer = (struct policy_writer){game, writer->csv, decision->position, true, false};
    }
    if (!decision->count)
        return;
    fprintf(file, "%s\"%s\": [", writer->has_moves ? ", " : "", roll_text(decision->roll).text);
    for (size_t i = 0; i < decision->count; i++) {
        fputs(i ? "," : "", file);
        policy_write_numbers(file, game_numbers(game, decision->moves[i]));
    }
    fputc(']', file);
    writer->has_moves = true;
}

void policy_write_json(const struct policy *policy, unsigned seat, FILE *file) {
    const struct game *game = policy->game;
    json_t *rules = describe_rules(&game->rules);
    fprintf(file, "{\n  \"kind\": \"chips-policy\",\n  \"format\": %d,\n  \"game\": \"%s\",\n",
            POLICY_FORMAT, game->kind->name);
    fprintf(file, "  \"seat\": %u,\n  \"rules\": ", seat + 1);
    json_dumpf(rules, file, JSON_STYLE);
    json_decref(rules);
    fputs(",\n  \"positions\": [", file);
    struct policy_writer writer = {.game = game, .csv = {.file = file}};
    write_decisions(policy, seat, &writer, write_json_decision);
    fputs("}}\n  ]\n}\n", file);
}

static void write_csv_decision(struct policy_writer *writer, const struct decision *decision) {
    const struct game *game = writer->game;
    for (size_t i = 0; i < decision->count; i++) {
        csv_text(&writer->csv, numbers_text(game->kind->spell(game, decision->position)).text);
        if (game->rules.dice.count) {
            csv_integer(&writer->csv, decision->one_die ? 1 : game->rules.dice.count);
            csv_text(&writer->csv, roll_text(decision->roll).text);
        }
        csv_text(&writer->csv, numbers_text(game_numbers(game, decision->moves[i])).text);
        csv_real(&writer->csv, 1 / (double)decision->count);
        csv_end_row(&writer->csv);
    }
}

void policy_write_csv(const struct policy *policy, unsigned seat, FILE *file) {
    struct policy_writer writer = {.game = policy->game, .csv = {.file = file}};
    csv_text(&writer.csv, policy->game->kind->position_name);
    if (policy->game->rules.dice.count) {
        csv_text(&writer.csv, "dice");
        csv_text(&writer.csv, "roll");
    }
    csv_header(&writer.csv, (const char *const[]){"move", "chance", NULL});
    write_decisions(policy, seat, &writer, write_csv_decision);
}

void policy_write_weights(const struct strategy *strategy, const char *name, FILE *file) {
    fputs("{name: \"", file);
    /* YAML needs more characters escaped than JSON does, and has no surrogate pairs. */
    for (utf8proc_int32_t letter = 0; *name;) {
        const char *start = name;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)name, -1, &letter);
        utf8proc_category_t category = utf8proc_category(letter);
        name += size > 0 ? size : 1;
        if (letter == ' ' || (category >= UTF8PROC_CATEGORY_LU &&
                              category <= UTF8PROC_CATEGORY_SO && letter != '"' && letter != '\\'))
            fwrite(start, 1, (size_t)(name - start), file);
        else
            fprintf(file, letter > 0xffff ? "\\U%08x" : "\\u%04x", (unsigned)letter);
    }
    fputs("\", weights: {", file);
    for (unsigned value = 1, written = 0; value <= MAX_CHIP_VALUE; value++)
        if (strategy->weights[value])
            fprintf(file, "%s%u: %.15g", written++ ? ", " : "", value,
                    (double)strategy->weights[value] / (double)WEIGHT_UNIT);
    fprintf(file, "}%s, x-chips-strategy: %d}\n",
            strategy->declines_one_die ? ", one_die: never" : "", POLICY_FORMAT);
}
