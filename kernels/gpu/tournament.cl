/* Keeps the totals of one tournament on the GPU, and decides who wins it, as
 * host/model/match/rules.c does. In each round every seat plays a game, and the score of a player
 * who is out is ignored. */
#include "gpu/work_group.cl"

/* An array that a variable indexes would leave the registers, so every loop over seats is unrolled.
 */
#define EACH_SEAT(seat) _Pragma("unroll") for (uint seat = 0; seat < MAX_SEATS; seat++)

struct tournament {
    ulong totals[MAX_SEATS];
    uint still_in; /* A bit for each seat that is not out, or 0 once the tournament is over. */
    uint shut;     /* A bit for each seat that has shut the box in this round. */
};

INLINE void begin_tournament(const struct work_group *group, struct tournament *tournament,
                             bool wanted) {
    EACH_SEAT(seat) {
        tournament->totals[seat] = 0;
    }
    tournament->still_in = wanted ? (1U << group->task.automata) - 1 : 0;
    tournament->shut = 0;
}

INLINE void add_turn(const struct work_group *group, struct tournament *tournament, uint own,
                     uint terminal) {
    uint scores = group->task.scores;
    ulong score = scores ? TABLE(ulong, group->tables, scores)[terminal] : terminal;
    EACH_SEAT(seat) {
        tournament->totals[seat] += seat == own ? score : 0;
    }
    tournament->shut |= (uint)(!terminal && group->task.shut_wins) << own & tournament->still_in;
}

INLINE uint lowest_seats(const struct tournament *tournament, uint among) {
    ulong least = ULONG_MAX;
    uint lowest = 0;
    EACH_SEAT(seat) {
        ulong total = tournament->totals[seat];
        if (among >> seat & 1 && total <= least) {
            lowest = (total < least ? 0 : lowest) | 1U << seat;
            least = total;
        }
    }
    return lowest;
}

/* Counts the tournament if this round, counted from 0, ends it. */
INLINE void end_round(const struct work_group *group, struct tournament *tournament, uint round) {
    const struct tournament_layout *rules = &group->task.tournament;
    uint seats = group->task.automata;
    uint still_in = tournament->still_in;
    uint shut = tournament->shut;
    uint reaching = 0;
    EACH_SEAT(seat) {
        reaching |= (uint)(rules->limit && tournament->totals[seat] >= rules->limit) << seat;
    }

    uint left = rules->eliminates ? still_in & ~reaching : still_in;
    bool is_over = shut || popcount(left) <= 1 || (reaching && !rules->eliminates) ||
                   round + 1 >= rules->rounds;
    tournament->still_in = is_over ? 0 : left;
    if (!is_over || !still_in)
        return;

    /* Of those who shut the box, the first from the round's starter on wins. */
    uint from_starter = shut & ~0U << (rules->rotates ? round % seats : 0);
    uint first = from_starter ? from_starter : shut;
    count_one(group, round << seats | (shut ? first & -first
                                            : lowest_seats(tournament, left ? left : still_in)));
}
