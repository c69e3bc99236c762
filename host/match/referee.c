#include "match/referee.h"

struct referee referee_begin(const struct match_rules *rules) {
    return (struct referee){rules, .still_in = (1U << rules->players) - 1};
}

/* The first seat in the mask `seats`, going round the table from `seat`. */
static unsigned first_from(const struct referee *referee, unsigned seats, unsigned seat) {
    while (!(seats >> seat % referee->rules->players & 1))
        seat++;
    return seat % referee->rules->players;
}

/* The seats still in whose totals have reached a limit. A limit of 0 is never reached. */
static unsigned reaching(const struct referee *referee, uint64_t limit) {
    unsigned seats = 0;
    for (unsigned seat = 0; limit && seat < MAX_SEATS; seat++)
        seats |= (unsigned)(referee->totals[seat] >= limit) << seat;
    return seats & referee->still_in;
}

static unsigned lowest_of(const struct referee *referee, unsigned seats) {
    uint64_t least = UINT64_MAX;
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        if (seats >> seat & 1 && referee->totals[seat] < least)
            least = referee->totals[seat];
    return seats & ~reaching(referee, least + 1);
}

static void end_round(struct referee *referee) {
    const struct match_rules *rules = referee->rules;
    unsigned left = referee->still_in & ~reaching(referee, rules->out_at);
    if (count_bits(left) <= 1 || reaching(referee, rules->until) ||
        referee->round + 1 >= rules->rounds) {
        referee->winners = lowest_of(referee, left ? left : referee->still_in);
        return;
    }
    referee->still_in = left;
    referee->have_played = 0;
    referee->round++;
    referee->seat = first_from(referee, left, rules->rotate ? referee->round : 0);
}

void referee_take_turn(struct referee *referee, uint64_t score) {
    referee->totals[referee->seat] += score;
    referee->have_played |= 1U << referee->seat;
    unsigned waiting = referee->still_in & ~referee->have_played;
    if (referee->rules->shut_wins && !score)
        referee->winners = 1U << referee->seat;
    else if (waiting)
        referee->seat = first_from(referee, waiting, referee->seat);
    else
        end_round(referee);
}
