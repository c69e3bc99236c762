#include "study/point_keys.h"

#include "base/path.h"
#include "base/text.h"
#include "policy/describe.h"

#include <string.h>

static json_t *describe_play(const struct point *point, unsigned round) {
    json_t *players = json_array(), *rules = describe_rules(&point->rules);
    bool payout_matters = false;
    for (unsigned seat = 0; seat < point_seats(point); seat++) {
        payout_matters |= point->lineup.seats[seat].payoff == payoff_payout;
        json_array_append_new(players, describe_strategy(&point->lineup.seats[seat], round));
    }
    if (!payout_matters)
        json_object_del(rules, "payout");
    return json_pack("{ss so so so*}", "game", point->rules.kind->name, "rules", rules, "players",
                     players, "match", match_describe(&point->match));
}

struct digest point_key(const struct point *point, unsigned round) {
    return digest_of_json(json_pack("{si so si so}", "stream", STREAM_VERSION, "seed",
                                    describe_seed(point->seed), "round", (int)round, "play",
                                    describe_play(point, round)));
}

struct digest pair_key(struct digest key, struct digest against) {
    return digest_of_json(
        json_pack("[sss]", "pair", digest_text(key, 32).text, digest_text(against, 32).text));
}

struct digest point_pair_key(const struct study *study, const struct point *point) {
    struct digest key = point_key(point, 0);
    if (point->against == NO_POINT || point->against == point->index)
        return key;
    struct point other;
    study->point_at(study->source, point->against, &other);
    return pair_key(key, point_key(&other, 0));
}

/* The file is named after the strategy. Where that name might not be unique, a hash of the point is
 * appended. */
char *point_policy_file(const struct point *point, unsigned seat, bool is_swept) {
    const struct strategy *seats = point->lineup.seats;
    char *stem = text_file_name(seats[seat].name);
    bool is_enough = !is_swept && strcmp(stem, seats[seat].name) == 0;
    if (point->rules.kind->seats > 1) {
        char *other = text_file_name(seats[!seat].name);
        is_enough &= strcmp(other, seats[!seat].name) == 0;
        text_append(&stem, ".%s.v.%s", point->rules.kind->seat_names[seat], other);
        free(other);
    }
    if (!is_enough) {
        json_t *identity = json_pack("[sss?]", digest_text(point_key(point, 0), 32).text,
                                     seats[0].name, seats[1].name);
        text_append(&stem, ".%s", digest_text(digest_of_json(identity), 16).text);
    }
    char *file = text_format("policies/%s%s.%s", path_is_reserved(stem) ? "_" : "", stem,
                             seats[seat].learning.kind->extension);
    free(stem);
    return file;
}
