/* Writes a policy as a policy file. */
#include "model/policy/policy_file.h"

#include "base/csv.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/thread.h"
#include "model/policy/describe.h"
#include "model/policy/policy.h"

#include <string.h>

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

/* A large board's file has many millions of numbers, so its text is put together from ready-made
 * pieces. Each is copied whole, and the end moves on by its length. */
struct snippet {
    char text[15];
    uint8_t length;
};

static char *put_snippet(char *end, const struct snippet *snippet) {
    memcpy(end, snippet, sizeof *snippet);
    return end + snippet->length;
}

static char *put_text(char *end, const char *text) {
    return (char *)memcpy(end, text, strlen(text) + 1) + strlen(text);
}

/* A number as an item of a list, with the comma that follows it. */
static struct snippet spell_number(uint8_t number, uint8_t mark) {
    struct snippet snippet = {0};
    snippet.length =
        (uint8_t)snprintf(snippet.text, sizeof snippet.text, mark ? "\"%.10s\"," : "%.10s,",
                          numbers_text((struct numbers){1, {number}, {mark}}).text);
    return snippet;
}

void policy_write_numbers(FILE *file, struct numbers numbers) {
    fputc('[', file);
    for (unsigned i = 0; i < numbers.count; i++) {
        struct snippet item = spell_number(numbers.item[i], numbers.mark[i]);
        fwrite(item.text, 1, item.length - (i + 1 == numbers.count ? 1U : 0U), file);
    }
    fputc(']', file);
}

struct policy_writer {
    const struct policy *policy;
    const bool *listed;
    struct snippet by_bit[MAX_CHIPS], by_number[MAX_CHIP_VALUE + 1];
};

/* Ends a list in place of its last comma. */
static char *close_list(char *end) {
    end -= end[-1] == ',';
    *end = ']';
    return end + 1;
}

/* Writes game_numbers() of the bits. */
static char *put_bits(const struct policy_writer *writer, uint64_t bits, char *end) {
    position_t back = writer->policy->game->board.back;
    *end++ = '[';
    for (uint64_t row = bits & ~back; row; row &= row - 1)
        end = put_snippet(end, &writer->by_bit[__builtin_ctzll(row)]);
    for (uint64_t row = bits & back; row; row &= row - 1)
        end = put_snippet(end, &writer->by_bit[__builtin_ctzll(row)]);
    return close_list(end);
}

static char *put_position(const struct policy_writer *writer, position_t position, char *end) {
    const struct game *game = writer->policy->game;
    if (game->kind->spell == game_numbers)
        return put_bits(writer, position, end);
    struct numbers numbers = game->kind->spell(game, position);
    *end++ = '[';
    for (unsigned i = 0; i < numbers.count; i++)
        end = put_snippet(end, &writer->by_number[numbers.item[i]]);
    return close_list(end);
}

/* Makes room for so many lists of numbers and the text around them, and returns where they go. */
static char *make_room(struct bytes *text, size_t lists) {
    RESERVE(text->data, text->capacity,
            text->size + (lists + 1) * (MAX_CHIPS + 1) * sizeof(struct snippet));
    return (char *)text->data + text->size;
}

/* Adds a position's line, after a comma. */
static void add_position(const struct policy_writer *writer, position_t position, move_t *moves,
                         struct bytes *text) {
    const struct game *game = writer->policy->game;
    bool one_die = policy_rolls_one_die(writer->policy, position);
    bool is_first = true;
    char *end = put_text(make_room(text, 1), ",\n    {\"");
    end = put_text(put_text(end, game->kind->position_name), "\": ");
    end = put_position(writer, position, end);
    if (game_offers_one_die(game, position))
        end = put_text(end, one_die ? ", \"one_die\": true" : ", \"one_die\": false");
    end = put_text(end, ", \"moves\": {");

    EACH_ROLL(roll, &game->rolls[one_die]) {
        size_t count = policy_moves_quickly(writer->policy, position, roll, moves);
        if (!count)
            continue;
        text->size = (size_t)(end - (char *)text->data);
        end = make_room(text, count);
        end = is_first ? put_text(end, "\"") : put_text(end, ", \"");
        struct roll_text name = roll_text(roll);
        for (const char *letter = name.text; *letter;)
            *end++ = *letter++;
        end = put_text(end, "\": [");
        for (size_t i = 0; i < count; i++)
            end = put_text(put_bits(writer, moves[i], end), ",");
        end = close_list(end);
        is_first = false;
    }
    text->size = (size_t)(put_text(end, "}}") - (char *)text->data);
}

/* The cores spell blocks of positions side by side, and write them in turn. */
static void write_positions(const struct policy_writer *writer, FILE *file) {
    enum { BLOCK = 1 << 11 };
    const struct game *game = writer->policy->game;
    size_t skipped = 1; /* The first line has no comma before it. */
#pragma omp parallel num_threads(team_size(game->is_slow_to_solve))
    {
        struct bytes text = {0};
        move_t *moves = game_new_moves(game);
#pragma omp for ordered schedule(dynamic)
        for (size_t done = 0; done < game->positions; done += BLOCK) {
            text.size = 0;
            for (size_t i = done; i < done + BLOCK && i < game->positions; i++)
                if (writer->listed[game->positions - 1 - i])
                    add_position(writer, game_position(game, game->positions - 1 - i), moves,
                                 &text);
#pragma omp ordered
            if (text.size) {
                fwrite(text.data + skipped, 1, text.size - skipped, file);
                skipped = 0;
            }
        }
        free(moves);
        free(text.data);
    }
}

static void write_listed(const struct policy *policy, const bool *listed, FILE *file) {
    const struct game *game = policy->game;
    struct policy_writer writer = {policy, .listed = listed};
    for (unsigned bit = 0; bit < game->bits; bit++)
        writer.by_bit[bit] = spell_number(game->number[bit], game->board.mark[bit]);
    for (unsigned number = 1; number <= MAX_CHIP_VALUE; number++)
        writer.by_number[number] = spell_number((uint8_t)number, 0);
    write_positions(&writer, file);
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
    write_listed(policy, listed, file);
    fputs("\n  ]\n}\n", file);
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
