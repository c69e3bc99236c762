#include "config/read_payout.h"

#include "config/value.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const double MAX_AMOUNT = 1e12;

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

bool read_payout(const struct node *node, struct payout *payout, struct error *error) {
    if (node->kind != NODE_MAP || !node->count)
        return REFUSE(
            error, node,
            "payout must map scores to amounts; write it like {0: 50, 1-5: 2, other: -1}");
    payout->is_set = true;
    for (uint32_t i = 0; i < node->count; i += 2) {
        const struct node *key = node->items[i];
        struct payout_range range = {0};
        bool is_other = strcasecmp(key->text, "other") == 0;
        if ((!is_other && !read_scores(key, &range, error)) ||
            !value_real(node->items[i + 1], "a payout", -MAX_AMOUNT, MAX_AMOUNT,
                        is_other ? &payout->other : &range.amount, error) ||
            (!is_other && !add_range(payout, range, key, error)))
            return false;
    }
    return true;
}
