#include "report/analysis/fairness.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

bool seats_are_alike(const struct pools *pools, uint32_t pool) {
    for (unsigned seat = 1; seat < pools->item[pool].seats; seat++)
        if (strcmp(pool_strategy(pools, pool, seat), pool_strategy(pools, pool, 0)) != 0)
            return false;
    return true;
}

/* Estimates one seat's lead over another. What one seat wins the others lose, so the margins add.
 * The multiplier corrects for picking the two extremes, and matches Tukey's range test to within
 * 1%. */
static struct estimate seat_lead(struct estimate share, struct estimate other, unsigned seats) {
    struct estimate lead = estimate_gap(share, other);
    lead.margin = (share.margin + other.margin) * (1 + 0.033 * (seats - 2));
    lead.spare_below = lead.spare_above = 0;
    lead.possible = (struct bounds){0, 1};
    return lead;
}

/* A match's measures begin with the seats' shares, in order. */
static struct extremes extreme_shares(const struct pools *pools, uint32_t pool) {
    struct estimate shares[MAX_SEATS];
    for (unsigned seat = 0; seat < pools->item[pool].seats; seat++)
        shares[seat] = pool_estimate(pools, pool, seat);
    return extremes_of(shares, pools->item[pool].seats);
}

struct estimate *seat_gaps(const struct pools *pools) {
    struct estimate *gaps = NEW_ARRAY(struct estimate, pools->count);
    uint32_t tests = 0;
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        gaps[pool] = NO_ESTIMATE;
        if (seats_are_alike(pools, pool)) {
            struct extremes shares = extreme_shares(pools, pool);
            gaps[pool] = seat_lead(shares.high.value, shares.low.value, shares.count);
        }
        tests += gaps[pool].margin != 0;
    }

    /* This is Bonferroni's bound. */
    double level = 0.05 / (tests ? tests : 1);
    double normal_widening = student_widening(level, 0);
    for (struct estimate *gap = gaps; gap < gaps + pools->count; gap++)
        if (gap->margin > 0)
            *gap = estimate_widened(*gap, gap->freedom ? student_widening(level, gap->freedom)
                                                       : normal_widening);
    return gaps;
}

char *favoured_seats(const struct pools *pools, uint32_t pool) {
    struct extremes shares = extreme_shares(pools, pool);
    char *text = NULL;
    for (unsigned seat = 0; seat < shares.count; seat++) {
        struct estimate share = pool_estimate(pools, pool, seat);
        if (!gap_is_clear(seat_lead(shares.high.value, share, shares.count)))
            text_append(&text, "%s %u", text ? " or" : "seat", seat + 1);
    }
    return text;
}

bool matches_have_rounds(const struct pools *pools) {
    for (uint32_t pool = 0; pool < pools->count; pool++) {
        struct pooled rounds = pool_figure(pools, pool, pools->card.count - 1);
        if (fmax(rounds.played.mean, rounds.exact.mean) > 1 + 1e-9)
            return true;
    }
    return false;
}
