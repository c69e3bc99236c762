#include "report/coach/coach.h"

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/game/chips.h"
#include "model/game/pick15.h"
#include "model/game/rule_keys.h"
#include "model/solve/seating.h"
#include "model/solve/values.h"
#include "report/coach/card.h"

#include <string.h>

/* The build embeds these from page/coach/. */
extern const char COACH_STYLE[], COACH_SCRIPT[];

/* A phone opens a page of this size in a few seconds, and most mail systems will carry it. */
enum { MOST_MEGABYTES = 24 };

/* The page's script keeps a set of chips in a 32-bit integer. */
enum { MOST_POSITIONS = 1 << 16, MOST_CHIPS = 30 };

#define GENERATOR_TAG "<meta name=\"generator\" content=\"chips coach\">"

void coach_add_common_boxes(struct coach *coach) {
    static const struct {
        const char *name;
        unsigned chips;
        struct one_die one_die;
    } COMMON[] = {{"9 chips", 9, {0}},
                  {"9 chips, pub rules", 9, {ONE_DIE_HIGHEST, 6, true}},
                  {"10 chips", 10, {0}},
                  {"12 chips", 12, {0}}};

    for (size_t i = 0; i < LENGTH(COMMON); i++) {
        struct coach_box *box = &coach->boxes[coach->count++];
        *box = (struct coach_box){CHIPS.default_rules(), text_copy(COMMON[i].name), "score"};
        box->rules.chips = numbers_up_to(COMMON[i].chips);
        box->rules.one_die = COMMON[i].one_die;
    }
    coach->boxes[coach->count++] = (struct coach_box){PICK15.default_rules(), .goal = "score"};
}

void coach_free(struct coach *coach) {
    for (size_t i = 0; i < coach->count; i++)
        free(coach->boxes[i].name);
}

/* ---- The rules in words ---- */

static void add_sentence(json_t *sentences, char *text) {
    char *printable = text_printable(text, "");
    json_array_append_new(sentences, json_string(printable));
    free(printable);
    free(text);
}

static char *words_of_rule(const json_t *described, const char *name) {
    return key_words(keys_find(RULE_KEYS, name), json_object_get(described, name));
}

static void describe_moves(json_t *sentences, const struct rules *rules, const json_t *described) {
    static const char *const FLIPS[] = {
        [FLIP_SUM] = "Roll the dice, then flip down any chips that add up to the total.",
        [FLIP_ONE] = "Roll the dice, then flip down one chip: the total, or the number on any die.",
        [FLIP_TOTAL_OR_DICE] =
            "Roll the dice, then flip down either the total's chip or one chip for each die."};
    add_sentence(sentences, text_copy(FLIPS[rules->flip]));
    if (rules->totals) {
        char *ways = words_of_rule(described, "totals");
        add_sentence(sentences, text_format("To get the total from the dice, use: %s.", ways));
        free(ways);
    }

    if (rules->max_flip)
        add_sentence(sentences, text_format("You may flip at most %u chip%s at a time.",
                                            rules->max_flip, rules->max_flip > 1 ? "s" : ""));
    if (rules->front_counts)
        add_sentence(sentences,
                     text_copy("A chip in the back row can go down once the chip in front "
                               "of it does, even in the same move."));
    if (*rules->allow)
        add_sentence(sentences, text_format("House rule: a move must satisfy %s", rules->allow));
    if (rules->one_die.when != ONE_DIE_NEVER)
        add_sentence(
            sentences,
            text_format(rules->one_die.when == ONE_DIE_SUM
                            ? "Once the %schips that are up add up to %u or less, you %s."
                            : "Once no %schip above %u is up, you %s.",
                        rules->front_counts ? "uncovered " : "", rules->one_die.at_most,
                        rules->one_die.optional ? "may roll just one die" : "roll just one die"));
}

static void describe_scoring(json_t *sentences, const struct rules *rules,
                             const json_t *described) {
    static const char *const SCORES[] = {
        [SCORE_SUM] = "the sum of the chips that are still up",
        [SCORE_COUNT] = "the number of chips that are still up",
        [SCORE_DIGITS] = "the chips that are still up, read from left to right as one number"};
    add_sentence(
        sentences,
        text_format("The game ends when you cannot make a move. Your score is %s, and lower "
                    "is better. Get them all down, and you have shut the box.",
                    SCORES[rules->scoring]));
    if (rules->front_counts > 1)
        add_sentence(sentences,
                     text_format("A chip in the front row counts %u times.", rules->front_counts));
    if (rules->payout.is_set) {
        char *amounts = words_of_rule(described, "payout");
        add_sentence(sentences, text_format("The bet: %s.", amounts));
        free(amounts);
    }
}

static json_t *describe_for_players(const struct rules *rules) {
    json_t *described = describe_rules(rules);
    json_t *sentences = json_array();
    describe_moves(sentences, rules, described);
    describe_scoring(sentences, rules, described);
    json_decref(described);
    return sentences;
}

/* ---- The games' data ---- */

static void write_box(const struct coach_box *entry, FILE *file) {
    struct box box = box_create(&entry->rules);
    fputc('{', file);
    box_write(&box, file);
    json_t *rest = json_pack("{so so ss sb}", "card", card_describe(&box), "rules",
                             describe_for_players(&entry->rules), "goal", entry->goal, "addsUp",
                             entry->rules.flip == FLIP_SUM);
    json_dumpf(rest, file, JSON_COMPACT | JSON_EMBED);
    fputc('}', file);
    json_decref(rest);
    box_free(&box);
}

/* Returns a bit for each number, from 1, that a policy might pick. */
static unsigned picks_of(const struct policy *policy, position_t position) {
    move_t moves[PICK15_NUMBERS];
    unsigned numbers = 0;
    for (size_t count = policy_moves(policy, position, policy->game->rolls->item, moves); count--;)
        numbers |= 1U << policy->game->number[highest_bit(moves[count])];
    return numbers;
}

static struct policy *pick15_policy(const struct rules *rules, const char *name) {
    const struct strategy *strategy = strategy_builtin(rules->kind, name);
    return policy_create(rules, &(struct lineup){{*strategy, *strategy}}, NULL);
}

/* Writes every position that play can reach, as page/coach/pick15.js describes. */
static void write_pick15(const struct rules *rules, FILE *file) {
    struct policy *three_step = pick15_policy(rules, "three-step");
    struct policy *perfect = pick15_policy(rules, "perfect");
    const struct game *game = perfect->game;
    struct values values = values_solve(game, BEST_PLAY(payoff_score), game->start);
    struct catalog numbered = {0};
    catalog_add(&numbered, &game->start, sizeof game->start);

    fputs("{\"positions\":[", file);
    for (uint32_t number = 0; number < numbered.count; number++) {
        position_t position = *(const position_t *)catalog_entry(&numbered, number);
        move_t moves[PICK15_NUMBERS];
        uint32_t next[PICK15_NUMBERS] = {0};
        for (size_t count = game->kind->moves(game, position, game->rolls->item, moves); count--;) {
            position_t after = game_after(game, position, moves[count]);
            next[game->number[highest_bit(moves[count])] - 1] =
                catalog_add(&numbered, &after, sizeof after);
        }
        fprintf(file, "%s[%.0f,%u,%u", number ? "," : "",
                values.loss[game_index(game, position)] + 0.0, picks_of(three_step, position),
                picks_of(perfect, position));
        for (size_t i = 0; i < PICK15_NUMBERS; i++)
            fprintf(file, ",%u", next[i]);
        fputc(']', file);
    }
    fputs("]}", file);

    catalog_free(&numbered);
    values_free(&values);
    policy_destroy(perfect);
    policy_destroy(three_step);
}

/* ---- The page ---- */

static char *name_of(const struct coach_box *box) {
    if (box->name)
        return text_printable(box->name, "");
    return box->rules.kind->has_chips ? text_format("%u chips", box->rules.chips.count)
                                      : text_copy("Pick 15");
}

/* Each game's data has an element of its own, so that the page reads only the one that is played.
 */
static void write_game(const struct coach_box *box, FILE *file) {
    struct text_builder data;
    if (box->rules.kind->has_chips)
        write_box(box, text_begin(&data));
    else
        write_pick15(&box->rules, text_begin(&data));

    char *name = name_of(box);
    fprintf(file, "<script type=\"application/json\" data-game=\"%s\" data-name=\"",
            box->rules.kind->name);
    text_write_xml(name, file);
    fputs("\">", file);
    json_put_in_html(file, text_end(&data));
    fputs("</script>\n", file);
    free(name);
    free(data.text);
}

static void write_head(FILE *file) {
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n" GENERATOR_TAG
          "\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>Shut "
          "the Box",
          file);
    fprintf(
        file,
        "</title>\n<style>\n%s</style>\n</head>\n<body>\n<p id=\"waiting\">This game needs a web "
        "browser. If you see this in a preview, save the file and open it in your browser.</p>\n",
        COACH_STYLE);
}

static bool check_replaceable(const char *path, struct error *error) {
    char start[512] = "";
    FILE *file = fs_stream(path, FS_READ);
    if (!file)
        return true;
    bool is_ours = !fread(start, 1, sizeof start - 1, file) || strstr(start, GENERATOR_TAG);
    fclose(file);
    return is_ours ||
           FAIL(error, STATUS_USAGE,
                "%s is not a page of the coach, so it is left alone; give --out another file name",
                path);
}

static bool refuse_size(struct error *error) {
    return FAIL(error, STATUS_USAGE,
                "the page would be over the limit of %d MB; use fewer chips, dice or boxes",
                MOST_MEGABYTES);
}

/* Each pair of a position and a roll takes at least two bytes, so most pages that are far too large
 * are refused before any solving. */
static bool check_size(const struct coach *coach, struct error *error) {
    double bytes = 0;
    for (size_t i = 0; i < coach->count; i++) {
        const struct rules *rules = &coach->boxes[i].rules;
        if (!rules->kind->has_chips)
            continue;
        double positions = board_count_positions(rules, MAX_CHIP_VALUE);
        if (positions > (double)MOST_POSITIONS || rules->chips.count > MOST_CHIPS)
            return FAIL(
                error, STATUS_USAGE,
                "a box of %u chips is too large for the coach, which takes up to 16 chips, or "
                "10 in each of two rows; 'chips advise' can help with larger boxes",
                rules->chips.count);
        bytes += 2 * positions * rules_count_rolls(rules);
    }
    return bytes <= 1e6 * (double)MOST_MEGABYTES || refuse_size(error);
}

bool coach_write(const struct coach *coach, const char *path, struct error *error) {
    struct draft draft;
    if (!check_size(coach, error) || !check_replaceable(path, error) ||
        !draft_begin(&draft, path, error))
        return false;

    write_head(draft.file);
    for (size_t i = 0; i < coach->count; i++) {
        write_game(&coach->boxes[i], draft.file);
        if (ftell(draft.file) > MOST_MEGABYTES * 1000000L) {
            draft_discard(&draft);
            return refuse_size(error);
        }
    }
    fprintf(draft.file, "<script>\n%s</script>\n</body>\n</html>\n", COACH_SCRIPT);
    return draft_commit(&draft, error);
}
