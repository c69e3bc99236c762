#include "study/config/read_rules.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/game/formula.h"
#include "model/game/kinds.h"
#include "model/game/rule_keys.h"
#include "study/config/value.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_GAME_KINDS = 16 };
static const double MAX_AMOUNT = 1e12;

bool read_game_kind(const struct node *node, const struct game_kind **kind, struct error *error) {
    const char *names[MAX_GAME_KINDS + 1] = {0};
    for (size_t i = 0; GAME_KINDS[i]; i++)
        names[i] = GAME_KINDS[i]->name;
    int index = 0;
    if (node && !value_choice(node, "game", names, &index, error))
        return false;
    *kind = GAME_KINDS[index];
    return true;
}

static bool read_chips(const struct node *node, struct numbers *chips, struct error *error) {
    unsigned number;
    if (node->kind != NODE_LIST) {
        if (!value_small(node, "the number of chips", 1, MAX_CHIPS, &number, error))
            return false;
        *chips = numbers_up_to(number);
        return true;
    }
    if (!node->count || node->count > MAX_CHIPS)
        return REFUSE(error, node, "this lists %u chips; the limit is 1 to %d", node->count,
                      MAX_CHIPS);

    *chips = (struct numbers){0};
    for (uint32_t i = 0; i < node->count; i++) {
        if (!value_small(node->items[i], "a chip's value", 1, MAX_CHIP_VALUE, &number, error))
            return false;
        chips->item[chips->count++] = (uint8_t)number;
    }
    return true;
}

static bool read_back_row(const struct node *node, struct rules *rules, struct error *error) {
    const struct node *chips = node_get(node, "chips");
    struct numbers *front = &rules->chips;
    struct numbers back;
    if (!value_read_table(node, "back_row", keys_find(RULE_KEYS, "back_row")->keys, rules, error))
        return false;
    if (!chips)
        return REFUSE(error, node, "back_row lacks 'chips'; write it like {chips: [3, 2, 1]}");
    if (!read_chips(chips, &back, error))
        return false;
    if (back.count != front->count)
        return REFUSE(error, chips,
                      "the back row has %u chips and the front row %u; put one behind each",
                      back.count, front->count);
    if (2 * back.count > MAX_CHIPS)
        return REFUSE(error, chips, "the two rows have %u chips, and the limit is %d",
                      2 * back.count, MAX_CHIPS);

    for (unsigned column = 0; column < back.count; column++) {
        front->mark[column] = (uint8_t)((column + 1) * MARK_COLUMN);
        front->item[front->count] = back.item[column];
        front->mark[front->count++] = front->mark[column] | MARK_BACK;
    }
    return true;
}

static bool check_dice_size(const struct node *node, double count, double highest,
                            struct error *error) {
    if (count < 1 || count > (double)MAX_DICE)
        return REFUSE(error, node, "there are %.0f dice; the limit is 1 to %d", count, MAX_DICE);
    return highest <= (double)MAX_TOTAL ||
           REFUSE(error, node, "the dice can total %.0f; the limit is %d", highest, MAX_TOTAL);
}

static bool read_plain_dice(const struct node *node, struct dice *dice, struct error *error) {
    char *at = node->text;
    unsigned long count = isdigit((unsigned char)*at) ? strtoul(at, &at, 10) : 1;
    unsigned long sides = 0;
    if (tolower((unsigned char)*at) == 'd' && isdigit((unsigned char)at[1]))
        sides = strtoul(at + 1, &at, 10);
    if (*at || !sides)
        return REFUSE(error, node,
                      "'%.60s' is not dice; write 2d6, or each die's faces: [[1,2,3], [1,1,2]]",
                      node->text);
    if (!check_dice_size(node, (double)count, (double)count * (double)sides, error))
        return false;
    *dice = dice_plain((unsigned)count, (unsigned)sides);
    return true;
}

static bool read_die(const struct node *node, uint16_t *faces, struct error *error) {
    if (node->kind != NODE_LIST || !node->count)
        return REFUSE(error, node,
                      "a die must be a list of faces; write dice like [[1,2,3], [1,1,2]]");
    if (node->count > MAX_SIDES)
        return REFUSE(error, node, "this die has %u faces; the limit is %d", node->count,
                      MAX_SIDES);

    for (uint32_t i = 0; i < node->count; i++) {
        unsigned number;
        if (!value_small(node->items[i], "a face", 1, MAX_TOTAL, &number, error))
            return false;
        faces[number]++;
    }
    return true;
}

static bool read_listed_dice(const struct node *node, struct dice *dice, struct error *error) {
    if (!check_dice_size(node, node->count, 0, error))
        return false;
    *dice = (struct dice){.count = node->count};
    unsigned highest = 0;
    for (unsigned die = 0; die < dice->count; die++) {
        if (!read_die(node->items[die], dice->faces[die], error))
            return false;
        highest += die_highest(dice, die);
    }

    return check_dice_size(node, dice->count, highest, error) &&
           (dice_ways(dice) <= (double)MAX_DICE_WAYS ||
            REFUSE(error, node,
                   "the dice can fall in %.0f ways; the limit is %d, so use fewer faces",
                   dice_ways(dice), MAX_DICE_WAYS));
}

/* A list of faces can be long, and every point reads it, so the result is cached in the node. */
static bool read_dice(struct node *node, struct dice *dice, struct error *error) {
    if (node->kind != NODE_LIST)
        return read_plain_dice(node, dice, error);
    if (!node->dice) {
        if (!read_listed_dice(node, dice, error))
            return false;
        node->dice = duplicate(dice, 1, sizeof *dice);
    }
    *dice = *node->dice;
    return true;
}

static bool read_one_die(const struct node *node, struct rules *rules, struct error *error) {
    if (!value_read_table(node, "one_die", keys_find(RULE_KEYS, "one_die")->keys, rules, error))
        return false;
    const struct node *when = node_get(node, "when");
    if (!when || (!node_get(node, "at_most") && rules->one_die.when != ONE_DIE_NEVER))
        return REFUSE(error, node, "one_die lacks '%s'; write it like {when: sum, at_most: 6}",
                      when ? "at_most" : "when");
    if (rules->one_die.when == ONE_DIE_NEVER)
        rules->one_die = (struct one_die){0};
    return true;
}

static bool take_score(char **text, uint64_t *score) {
    bool valid = isdigit((unsigned char)**text);
    *score = strtoull(*text, text, 10);
    *text += strspn(*text, " ");
    return valid && *score <= (uint64_t)1e15;
}

static bool read_scores(const struct node *key, struct payout_range *range, struct error *error) {
    char *at = key->text;
    if (strchr(at, ':'))
        return REFUSE(error, key, "'%.60s' needs a space after its colon; write it like {0: 50}",
                      key->text);

    bool valid = take_score(&at, &range->from);
    range->to = range->from;
    if (valid && *at == '-') {
        at += 1 + strspn(at + 1, " ");
        valid = take_score(&at, &range->to);
    }
    return (valid && !*at && range->from <= range->to) ||
           REFUSE(error, key,
                  "'%.60s' is not a score up to 1e15; write it like 0, a rising range like 1-5, or "
                  "'other'",
                  key->text);
}

static bool add_range(struct payout *payout, struct payout_range range, const struct node *key,
                      struct error *error) {
    if (payout->count == MAX_PAYOUTS)
        return REFUSE(error, key, "the payout is past the limit of %d scores and ranges; join some",
                      MAX_PAYOUTS);
    unsigned at = payout->count++;
    for (; at && payout->item[at - 1].to >= range.from; at--) {
        uint64_t from = payout->item[at - 1].from;
        if (from <= range.to)
            return REFUSE(error, key, "a score of %" PRIu64 " has two payouts; keep one",
                          from > range.from ? from : range.from);
        payout->item[at] = payout->item[at - 1];
    }
    payout->item[at] = range;
    return true;
}

static bool read_amount(const struct node *node, double *amount, struct error *error) {
    return value_real(node, "a payout", -MAX_AMOUNT, MAX_AMOUNT, amount, error);
}

/* A payout maps final scores to the amounts that they pay. */
static bool read_payout(const struct node *node, struct payout *payout, struct error *error) {
    if (node->kind != NODE_MAP || !node->count)
        return REFUSE(
            error, node,
            "payout must map scores to amounts; write it like {0: 50, 1-5: 2, other: -1}");

    payout->is_set = true;
    for (uint32_t i = 0; i < node->count; i += 2) {
        const struct node *key = node->items[i];
        const struct node *amount = node->items[i + 1];
        struct payout_range range = {0};
        bool valid;
        if (strcasecmp(key->text, "other") == 0)
            valid = read_amount(amount, &payout->other, error);
        else
            valid = read_scores(key, &range, error) && read_amount(amount, &range.amount, error) &&
                    add_range(payout, range, key, error);
        if (!valid)
            return false;
    }
    return true;
}

static bool check_scoring(const struct node *node, const struct rules *rules, struct error *error) {
    if (rules->scoring == SCORE_DIGITS && rules->front_counts)
        return REFUSE(
            error, node,
            "two rows of chips do not read as one number; use 'score: sum' or 'score: count'");
    return rules->scoring != SCORE_DIGITS || board_score_digits(rules) <= MAX_SCORE_DIGITS ||
           REFUSE(error, node, "a score could have %u digits, and the limit is %d; use fewer chips",
                  board_score_digits(rules), MAX_SCORE_DIGITS);
}

/* `totals` is a list of names, or one name alone. */
static bool read_totals(const struct node *node, struct rules *rules, struct error *error) {
    bool is_list = node->kind == NODE_LIST;
    if (is_list && !node->count)
        return REFUSE(error, node, "totals needs at least one way to make a total, such as [sum]");
    unsigned kinds = 0;
    for (size_t i = 0; i < (is_list ? node->count : 1); i++) {
        const struct node *item = is_list ? node->items[i] : node;
        int kind = TOTAL_SUM;
        if (!value_choice(item, "kind of total", TOTAL_NAMES, &kind, error))
            return false;
        if ((kind == TOTAL_DIFFERENCE || kind == TOTAL_QUOTIENT) && rules->dice.count != 2)
            return REFUSE(error, item, "a %s needs exactly two dice, and these rules have %u",
                          TOTAL_NAMES[kind], rules->dice.count);
        if (kind == TOTAL_PRODUCT && dice_highest_product(&rules->dice) > (double)MAX_TOTAL)
            return REFUSE(error, item,
                          "these dice have products of up to %.0f, and the limit on a total is %d; "
                          "use fewer or smaller dice",
                          dice_highest_product(&rules->dice), MAX_TOTAL);
        kinds |= 1U << kind;
    }
    rules->totals = kinds == 1U << TOTAL_SUM ? 0 : (uint16_t)kinds;
    return true;
}

static bool check_throws(const struct node *section, const struct rules *rules,
                         struct error *error) {
    if (!rules_read_each_die(rules))
        return true;
    double throws = dice_count_throws(&rules->dice);
    double rolls = rules_count_rolls(rules);
    bool is_flip = rules->flip != FLIP_SUM;
    return (throws <= (double)MAX_THROWS && rolls <= (double)MAX_ROLLS) ||
           REFUSE(error, node_get(section, is_flip ? "flip" : "totals"),
                  "'%s%s' reads each die, and these dice can fall in up to %.0f ways, or %.0f if "
                  "their order is ignored; the limits are %d and %d, so use fewer or smaller dice",
                  is_flip ? "flip: " : "totals", is_flip ? FLIP_NAMES[rules->flip] : "", throws,
                  rolls, MAX_THROWS, MAX_ROLLS);
}

/* Distinct chips in one row are within the limit, unless a throw has several totals. */
static bool check_moves(const struct node *node, const struct rules *rules, struct error *error) {
    bool has_equals = false;
    for (unsigned place = 1; place < rules->chips.count; place++)
        has_equals |= rules->chips.item[place] == rules->chips.item[place - 1];
    return !(has_equals || rules->front_counts || rules->totals) ||
           board_count_roll_moves(rules) <= (double)MAX_ROLL_MOVES ||
           REFUSE(error, node,
                  "one roll could have %.0f moves, and the limit is %d; use fewer low chips, or "
                  "fewer dice",
                  board_count_roll_moves(rules), MAX_ROLL_MOVES);
}

struct limit_text table_limit_text(const struct rules *rules, bool only_solves) {
    struct limit_text limit;
    double positions = board_count_positions(rules, MAX_CHIP_VALUE);
    if (positions <= (double)MAX_POSITIONS && rules_read_each_die(rules))
        snprintf(limit.text, sizeof limit.text,
                 "a limit of 2^27 positions times rolls, and these rules have %s times %.0f",
                 text_grouped(positions).text, rules_count_rolls(rules));
    else if (positions <= (double)MAX_POSITIONS)
        snprintf(limit.text, sizeof limit.text, "a limit of 2^32 moves, and these rules have %s",
                 text_grouped(board_count_moves(rules)).text);
    else if (board_create(rules).is_stacked)
        snprintf(limit.text, sizeof limit.text, "a limit of %s positions, and this board has %s",
                 text_grouped(MAX_POSITIONS).text, text_grouped(positions).text);
    else
        snprintf(limit.text, sizeof limit.text, "a limit of %u chips, and this board has %u",
                 highest_bit(only_solves && board_create(rules).is_plain ? MAX_PLAIN_POSITIONS
                                                                         : MAX_POSITIONS),
                 rules->chips.count);
    return limit;
}

/* Only `none` turns this key off. A word such as `false` could as well mean that no move is
 * allowed. */
static bool read_allow(const struct node *node, struct rules *rules, struct error *error) {
    if (!node || node->kind == NODE_NULL ||
        text_find(node->text, (const char *const[]){"none", NULL}) >= 0)
        return true;
    if (value_is_none(node))
        return REFUSE(error, node, "'%s' is not a formula; write 'allow: none' for no such rule",
                      node->text);
    if (node->kind != NODE_TEXT || !node->text[strspn(node->text, " \t\n")])
        return REFUSE(error, node,
                      "allow must be one formula, such as \"roll != 7\"; put it in quotes, and "
                      "join several with &&");

    struct formula *formula = formula_create(node->text, &(struct param_names){0}, error);
    if (!formula)
        return REFUSE(error, node, "%s", error->message);
    bool reads_survival = formula->reads_survival;
    snprintf(rules->allow, sizeof rules->allow, "%s", formula->text);
    rules->allow_reads_position = formula->reads_position;
    formula_release(formula);
    if (reads_survival)
        return REFUSE(error, node,
                      "allow cannot use 'survive', which itself depends on the moves that are "
                      "allowed; use left(), left_count, left_top or left_score");

    return !rules->allow_reads_position || board_has_tables(rules) ||
           REFUSE(error, node,
                  "formulas that read the position have %s; use fewer chips, or only count, top, "
                  "bottom, flips() and roll",
                  table_limit_text(rules, false).text);
}

bool read_rules(const struct node *node, const struct game_kind *kind, struct rules *rules,
                struct error *error) {
    *rules = kind->default_rules();
    if (node && node->count && !kind->has_chips)
        return REFUSE(error, node, "%s has no rules to vary; remove 'rules'", kind->name);

    /* This reads every key whose value is a number, a choice or true or false. */
    if (!value_read_table(node, "rules", RULE_KEYS, rules, error))
        return false;

    struct node *chips = node_get(node, "chips");
    const struct node *back_row = node_get(node, "back_row");
    if (chips && !read_chips(chips, &rules->chips, error))
        return false;
    if (!value_is_none(back_row) && !read_back_row(back_row, rules, error))
        return false;
    numbers_sort(&rules->chips);

    struct node *dice = node_get(node, "dice");
    const struct node *one_die = node_get(node, "one_die");
    if (dice && !read_dice(dice, &rules->dice, error))
        return false;
    if (!value_is_none(one_die) && !read_one_die(one_die, rules, error))
        return false;
    if (!check_scoring(node_get(node, "score"), rules, error))
        return false;

    const struct node *totals = node_get(node, "totals");
    if (totals && totals->kind != NODE_NULL && !read_totals(totals, rules, error))
        return false;
    if (!check_throws(node, rules, error))
        return false;

    const struct node *payout = node_get(node, "payout");
    if (!value_is_none(payout) && !read_payout(payout, &rules->payout, error))
        return false;

    const struct node *board = chips ? chips : back_row; /* Where an error about moves points. */
    if (node && !check_moves(board ? board : node, rules, error))
        return false;
    return read_allow(node_get(node, "allow"), rules, error);
}

bool read_spelled_rules(const char *json, const struct game_kind *kind, struct rules *rules) {
    json_t *described = json_loads(json, 0, NULL);
    struct tree tree = {0};
    struct error unknown = {0};
    bool is_known = described && read_rules(tree_from_json(&tree, "results.json", described), kind,
                                            rules, &unknown);
    error_clear(&unknown);
    tree_free(&tree);
    json_decref(described);
    return is_known;
}

bool read_rank_by(const struct node *node, const struct scorecard *card, const char **name,
                  struct error *error) {
    const char *names[MAX_MEASURES + 1];
    int index = (int)scorecard_ranked(card, NULL);
    scorecard_names(card, names);
    *name = NULL;
    node = value_is_none(node) ? NULL : node;
    if (node && card->is_match)
        return REFUSE(
            error, node,
            "a match is ranked by its shares of the win, and by no other measure; leave this out");
    if (node && !value_choice(node, "measure", names, &index, error))
        return false;
    if (index != (int)scorecard_ranked(card, NULL))
        *name = names[index];
    return true;
}
