#include "game/match.h"

#include "base/memory.h"
#include "game/chips.h"

static struct rules default_rules(void) {
    struct rules rules = CHIPS.default_rules();
    rules.kind = match_kind(rules.players = 2);
    rules.shut_wins = true;
    return rules;
}

static void set_up(struct game *game) {
    CHIPS.set_up(game);
    free(game->scores);
    game->outcomes = 1U << game->rules.players;
    game->scores = NEW_ARRAY(uint64_t, game->outcomes);
    for (unsigned leaders = 0; leaders < game->outcomes; leaders++)
        game->scores[leaders] = leaders;
}

/* Each seat's share, and then the ties. */
static double rate_weight(const struct game_kind *kind, unsigned rate, unsigned leaders) {
    if (rate == kind->seats)
        return count_bits(leaders) > 1;
    return leaders >> rate & 1 ? 1.0 / count_bits(leaders) : 0;
}

#define SHARE(seat)                                                                                \
    { .name = "share_" #seat }
#define MATCH(count, ...)                                                                          \
    {                                                                                              \
        .name = "chips", .position_name = "open", .seats = (count),                                \
        .seat_names = {"seat_1", "seat_2", "seat_3", "seat_4", "seat_5", "seat_6"},                \
        .has_chips = true, .is_match = true, .rate_count = (count) + 1,                            \
        .rates = {SHARE(1), __VA_ARGS__, {.name = "tie_rate"}}, .rate_weight = rate_weight,        \
        .default_rules = default_rules, .set_up = set_up                                           \
    }

static const struct game_kind MATCHES[MAX_SEATS - 1] = {
    MATCH(2, SHARE(2)),
    MATCH(3, SHARE(2), SHARE(3)),
    MATCH(4, SHARE(2), SHARE(3), SHARE(4)),
    MATCH(5, SHARE(2), SHARE(3), SHARE(4), SHARE(5)),
    MATCH(6, SHARE(2), SHARE(3), SHARE(4), SHARE(5), SHARE(6)),
};

const struct game_kind *match_kind(unsigned seats) {
    return &MATCHES[seats - 2];
}

struct rules match_turn_rules(const struct rules *rules) {
    struct rules turn = *rules;
    turn.kind = &CHIPS;
    turn.players = 0;
    turn.shut_wins = false;
    return turn;
}
