#include "model/match/scorecard.h"

#include <string.h>

static double share(const struct measure *measure, const struct rules *rules, uint64_t score) {
    (void)rules;
    return score >> measure->which & 1 ? 1.0 / count_bits(score & WINNER_BITS) : 0;
}

static bool is_seated(const struct measure *measure, const struct rules *rules, unsigned players) {
    (void)rules;
    return measure->which < players;
}

static double is_tie(const struct measure *measure, const struct rules *rules, uint64_t score) {
    (void)measure, (void)rules;
    return count_bits(score & WINNER_BITS) > 1;
}

static double rounds(const struct measure *measure, const struct rules *rules, uint64_t score) {
    (void)measure, (void)rules;
    return (double)(1 + (score >> MAX_SEATS));
}

#define SHARE(seat)                                                                                \
    {                                                                                              \
        "share_" #seat, "share_" #seat, "share_" #seat, "share of seat " #seat,                    \
            "The share of matches that seat " #seat " wins. Players who tie split the win.",       \
            .is_higher_better = true, .value = share, .which = (seat)-1, .applies = is_seated      \
    }

static const struct measure SHARES[MAX_SEATS] = {SHARE(1), SHARE(2), SHARE(3),
                                                 SHARE(4), SHARE(5), SHARE(6)};
static const struct measure TIES = {"tie_rate",
                                    "tie_rate",
                                    "ties",
                                    "rate of ties",
                                    "The share of matches that have more than one winner.",
                                    .value = is_tie};
static const struct measure ROUNDS = {"rounds",
                                      "mean_rounds",
                                      "rounds",
                                      "mean number of rounds",
                                      "How many rounds a match lasts on average.",
                                      .error_column = "rounds_std_error",
                                      .value = rounds,
                                      .is_optional = true,
                                      .title = "How long a match lasts"};
static const char *const SEAT_NAMES[MAX_SEATS] = {"seat_1", "seat_2", "seat_3",
                                                  "seat_4", "seat_5", "seat_6"};

struct scorecard scorecard_of(const struct game_kind *kind, unsigned most_players) {
    struct scorecard card = {kind, false, kind->seats, kind->seat_names, .count = 0};
    if (!most_players) {
        for (; kind->measures[card.count].name; card.count++)
            card.measures[card.count] = &kind->measures[card.count];
        return card;
    }
    card = (struct scorecard){kind, true, most_players, SEAT_NAMES, .count = 0};
    for (; card.count < most_players; card.count++)
        card.measures[card.count] = &SHARES[card.count];
    card.measures[card.count++] = &TIES;
    card.measures[card.count++] = &ROUNDS;
    return card;
}

unsigned scorecard_ranked(const struct scorecard *card, const char *name) {
    for (unsigned i = 0; i < card->count; i++)
        if (name ? strcmp(card->measures[i]->name, name) == 0 : card->measures[i]->is_derived)
            return i;
    return 0;
}

unsigned scorecard_solved_by(const struct scorecard *card, const char *builtin) {
    unsigned measures = 0;
    for (unsigned i = 0; builtin && i < card->count; i++)
        if (card->measures[i]->solved_by && strcmp(card->measures[i]->solved_by, builtin) == 0)
            measures |= 1U << i;
    return measures;
}

void scorecard_names(const struct scorecard *card, const char *names[MAX_MEASURES + 1]) {
    for (unsigned i = 0; !card->is_match && i < card->count; i++)
        *names++ = card->measures[i]->name;
    *names = NULL;
}
