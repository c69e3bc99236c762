#include "study/group.h"

#include "base/memory.h"
#include "sim/pairs.h"

struct member member_of(const struct point *point, struct range games) {
    struct digest key = point_key(point, 0);
    return (struct member){*point, games, key,
                           .training_key =
                               lineup_learners(&point->lineup) ? point_key(point, 1) : key};
}

void group_add(struct group *group, const struct member *member) {
    RESERVE(group->members, group->capacity, group->count + 1);
    group->members[group->count++] = *member;
}

void group_begin_records(struct group *group) {
    const struct point *point = &group->members->point;
    group->game = game_create(&point->rules);
    group->outcomes = match_outcomes(&point->match, group->game);
    EACH_MEMBER(member, group)
        if (group->count > 1 && member->point.against == member->point.index)
            group->reference = member;
    EACH_MEMBER(member, group) {
        struct range games = member->games;
        games.end = point->precision > 0 && games.end > FIRST_BATCH ? FIRST_BATCH : games.end;
        member->candidates = 1;
        member->games_told = 0;
        member->expected = expectation_of(group->outcomes, NULL);
        member->records[OUTCOMES] = record_create(member->games_key, games, group->outcomes.count);
        if (member_is_compared(group, member))
            member->records[DIFFERENCES] = record_create(
                pair_key(member->games_key, group->reference->games_key), games, PAIR_COUNTERS);
    }
}

void group_end_records(struct group *group) {
    EACH_MEMBER(member, group) {
        record_free(&member->records[OUTCOMES]);
        record_free(&member->records[DIFFERENCES]);
    }
    game_destroy(group->game);
}

bool groups_share_key(const struct group *a, const struct group *b) {
    EACH_MEMBER(own, a)
        EACH_MEMBER(other, b)
            if (digest_compare(&own->games_key, &other->games_key) == 0 ||
                digest_compare(&own->training_key, &other->training_key) == 0)
                return true;
    return false;
}

void group_free(struct group *group) {
    EACH_MEMBER(member, group) {
        lineup_release(&member->lineup);
        cache_release(group->run->cache, member->exact);
        result_destroy(member->result);
        free(member->rounds);
        free(member->json);
    }
    free(group->members);
    settings_free(&group->settings);
    error_clear(&group->error);
}
