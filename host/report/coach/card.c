#include "report/coach/card.h"

#include "base/memory.h"
#include "model/solve/exact.h"
#include "model/solve/seating.h"

#include <string.h>

/* This much fits on one printed page. */
enum { MOST_LINES = 30, MOST_ENTRIES = 160 };

#define NO_MOVE END_OF_MOVES

/* A line of the card. A total has one line, whether it is rolled with one die or with all. */
struct line {
    size_t roll;                  /* The first of the box's rolls that it is for. */
    uint32_t moves[MOST_ENTRIES]; /* In the order in which they are tried. */
    size_t count;
    uint8_t *rank_of; /* By move: its index in `moves`. */
};

struct card {
    const struct box *box;
    struct line lines[MOST_LINES];
    size_t line_count;
    size_t *line_of; /* By the box's roll. */

    /* These are by position index. The card's player takes an optional one die as `fewest` does. */
    bool *rolls_one_die;
    double *means;  /* The mean final score from there. */
    double *visits; /* The chance that a game passes through it. */
};

/* ---- Playing by the card ---- */

/* Returns the legal move that comes first on the card, apart from `skipped`, or NO_MOVE. */
static uint32_t first_move(const struct card *card, size_t index, size_t roll, uint32_t skipped) {
    const uint8_t *rank_of = card->lines[card->line_of[roll]].rank_of;
    uint32_t first = NO_MOVE;
    for (const uint32_t *move = box_moves(card->box, index, roll); *move != END_OF_MOVES; move++)
        if (*move != skipped && (first == NO_MOVE || rank_of[*move] < rank_of[first]))
            first = *move;
    return first;
}

static double chance_of(const struct card *card, size_t index, size_t roll) {
    const struct box_roll *own = &card->box->rolls[roll];
    return own->is_one_die == card->rolls_one_die[index] ? own->roll->chance : 0;
}

/* Works out `means`, and returns the card's exact mean score. */
static double find_means(struct card *card) {
    const struct box *box = card->box;
    const struct game *game = box->game;
    for (size_t index = 0; index < game->positions; index++) {
        double score = (double)game->scores[game->kind->outcome(game, game_position(game, index))];
        double mean = 0;
        for (size_t roll = 0; roll < box->roll_count; roll++) {
            uint32_t move = first_move(card, index, roll, NO_MOVE);
            mean += chance_of(card, index, roll) *
                    (move == NO_MOVE ? score : card->means[index - box->steps[move]]);
        }
        card->means[index] = mean;
    }
    return card->means[game->positions - 1];
}

static void find_visits(struct card *card) {
    const struct box *box = card->box;
    size_t positions = box->game->positions;
    memset(card->visits, 0, positions * sizeof *card->visits);
    card->visits[positions - 1] = 1;
    for (size_t index = positions; index--;)
        for (size_t roll = 0; card->visits[index] > 0 && roll < box->roll_count; roll++) {
            uint32_t move = first_move(card, index, roll, NO_MOVE);
            if (move != NO_MOVE)
                card->visits[index - box->steps[move]] +=
                    card->visits[index] * chance_of(card, index, roll);
        }
}

/* ---- The search ---- */

static void move_entry(struct line *line, size_t from, size_t to) {
    uint32_t move = line->moves[from];
    for (; from < to; from++)
        line->moves[from] = line->moves[from + 1];
    for (; from > to; from--)
        line->moves[from] = line->moves[from - 1];
    line->moves[to] = move;
    for (size_t rank = 0; rank < line->count; rank++)
        line->rank_of[line->moves[rank]] = (uint8_t)rank;
}

static bool is_legal(const struct box *box, size_t index, size_t roll, uint32_t wanted) {
    const uint32_t *move = box_moves(box, index, roll);
    while (*move != END_OF_MOVES && *move != wanted)
        move++;
    return *move == wanted;
}

/* Returns the rank at which an entry would do best, if the visits and means stayed as they are.
 * That rates every rank in one pass over the positions. */
static size_t best_rank(const struct card *card, size_t number, size_t rank) {
    const struct box *box = card->box;
    const struct line *line = &card->lines[number];
    uint32_t move = line->moves[rank];

    /* By the rank of a rival: what it costs to play the move where that rival is the alternative.
     */
    double costs[MOST_ENTRIES] = {0};
    for (size_t roll = 0; roll < box->roll_count; roll++)
        for (size_t index = 0; card->line_of[roll] == number && index < box->game->positions;
             index++) {
            double chance = card->visits[index] * chance_of(card, index, roll);
            if (chance == 0 || !is_legal(box, index, roll, move))
                continue;
            uint32_t rival = first_move(card, index, roll, move);
            if (rival != NO_MOVE)
                costs[line->rank_of[rival]] += chance * (card->means[index - box->steps[move]] -
                                                         card->means[index - box->steps[rival]]);
        }

    size_t best = rank;
    double least = -1e-12; /* Any less of a gain could be rounding. */
    double change = 0;
    for (size_t other = rank; other--;)
        if ((change += costs[other]) < least) {
            least = change;
            best = other;
        }

    change = 0;
    for (size_t other = rank + 1; other < line->count; other++)
        if ((change -= costs[other]) < least) {
            least = change;
            best = other;
        }
    return best;
}

/* A hill climb. It moves one entry at a time, and keeps the change if the exact mean falls. */
static double improve(struct card *card) {
    double mean = find_means(card);
    find_visits(card);
    for (bool has_improved = true; has_improved;) {
        has_improved = false;
        for (size_t number = 0; number < card->line_count; number++)
            for (size_t rank = 0; rank < card->lines[number].count; rank++) {
                size_t best = best_rank(card, number, rank);
                if (best == rank)
                    continue;
                move_entry(&card->lines[number], rank, best);
                double tried = find_means(card);
                if (tried < mean) {
                    mean = tried;
                    has_improved = true;
                    find_visits(card);
                } else {
                    move_entry(&card->lines[number], best, rank);
                    find_means(card);
                }
            }
    }
    return mean;
}

/* ---- Making the card ---- */

/* Gives each roll its line. Returns false if there are too many. */
static bool add_lines(struct card *card) {
    const struct box *box = card->box;
    for (size_t roll = 0; roll < box->roll_count; roll++) {
        size_t number = 0;
        while (number < card->line_count &&
               box->rolls[card->lines[number].roll].roll->id != box->rolls[roll].roll->id)
            number++;
        if (number == MOST_LINES)
            return false;
        if (number == card->line_count)
            card->lines[card->line_count++] =
                (struct line){roll, .rank_of = NEW_ARRAY(uint8_t, box->moves.count)};
        card->line_of[roll] = number;
    }
    return true;
}

/* The search starts from the order of `fewest`. */
static bool starts_before(const struct box *box, uint32_t number, uint32_t other_number) {
    move_t move = box_move(box, number);
    move_t other = box_move(box, other_number);
    return count_bits(move) != count_bits(other) ? count_bits(move) < count_bits(other)
                                                 : move > other;
}

/* Lists every move that each line's roll can have. Returns false if there are too many. */
static bool add_entries(struct card *card) {
    const struct box *box = card->box;
    size_t entries = 0;
    for (size_t index = 0; index < box->game->positions; index++)
        for (size_t roll = 0; roll < box->roll_count; roll++) {
            struct line *line = &card->lines[card->line_of[roll]];
            for (const uint32_t *move = box_moves(box, index, roll); *move != END_OF_MOVES;
                 move++) {
                if (line->count && line->moves[line->rank_of[*move]] == *move)
                    continue;
                if (entries++ == MOST_ENTRIES)
                    return false;
                size_t rank = 0;
                while (rank < line->count && starts_before(box, line->moves[rank], *move))
                    rank++;
                line->moves[line->count++] = *move;
                move_entry(line, line->count - 1, rank);
            }
        }
    return true;
}

/* Leaves out any move that is never the first legal one. */
static json_t *describe_line(const struct card *card, size_t number) {
    const struct box *box = card->box;
    const struct line *line = &card->lines[number];
    bool is_played[MOST_ENTRIES] = {false};
    for (size_t roll = 0; roll < box->roll_count; roll++)
        for (size_t index = 0; card->line_of[roll] == number && index < box->game->positions;
             index++) {
            uint32_t move = first_move(card, index, roll, NO_MOVE);
            if (move != NO_MOVE)
                is_played[line->rank_of[move]] = true;
        }

    json_t *moves = json_array();
    for (size_t rank = 0; rank < line->count; rank++)
        if (is_played[rank])
            json_array_append_new(moves, json_integer(line->moves[rank]));
    return json_pack("{si so}", "roll", (int)line->roll, "moves", moves);
}

static json_t *search_and_describe(struct card *card) {
    const struct game *game = card->box->game;
    struct strategy fewest = *strategy_builtin(game->kind, "fewest");
    fewest.one_die = ONE_DIE_IF_LOW;
    struct policy *policy = policy_create(&game->rules, &(struct lineup){{fewest}}, NULL);
    struct exact *exact = exact_create(policy);
    for (size_t index = 0; index < game->positions; index++)
        card->rolls_one_die[index] = policy_rolls_one_die(policy, game_position(game, index));

    double mean = improve(card);
    json_t *lines = json_array();
    for (size_t number = 0; number < card->line_count; number++)
        json_array_append_new(lines, describe_line(card, number));
    json_t *one_die_limit = game->rules.one_die.optional
                                ? json_integer(strategy_one_die_limit(&fewest, &game->rules))
                                : json_null();
    json_t *described = json_pack("{so sf sf so}", "lines", lines, "mean", mean, "fewestMean",
                                  exact->mean, "oneDieLimit", one_die_limit);
    exact_destroy(exact);
    policy_destroy(policy);
    return described;
}

json_t *card_describe(const struct box *box) {
    size_t positions = box->game->positions;
    struct card *card = NEW(struct card);
    card->box = box;
    card->line_of = NEW_ARRAY(size_t, box->roll_count);
    card->rolls_one_die = NEW_ARRAY(bool, positions);
    card->means = NEW_ARRAY(double, positions);
    card->visits = NEW_ARRAY(double, positions);

    bool fits = add_lines(card) && add_entries(card);
    json_t *described = fits ? search_and_describe(card) : json_null();

    for (size_t number = 0; number < card->line_count; number++)
        free(card->lines[number].rank_of);
    free(card->line_of);
    free(card->rolls_one_die);
    free(card->means);
    free(card->visits);
    free(card);
    return described;
}
