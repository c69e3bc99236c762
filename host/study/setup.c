#include "study/setup.h"

#include "base/memory.h"
#include "policy/describe.h"
#include "solve/players.h"

/* Unused setups are kept up to this many positions in all, and each counts as at least the second.
 */
enum { KEPT_POSITIONS = 1 << 17, LEAST_POSITIONS = 1 << 11 };

struct prepared prepared_create(struct policy *policy) {
    return (struct prepared){policy, walk_create(policy, NULL), NULL};
}

void prepared_free(struct prepared *prepared) {
    walk_destroy(prepared->walk);
    exact_destroy(prepared->exact);
    policy_destroy(prepared->policy);
    *prepared = (struct prepared){0};
}

const struct exact *prepared_exact(struct prepared *prepared) {
    if (!prepared->exact && (prepared->exact = exact_create(prepared->policy)))
        prepared->walk->moves_followed = prepared->exact->moves_followed;
    return prepared->exact;
}

/* A round does not depend on how many follow it, and the first not on its size or on exploring. */
static json_t *describe_play(const struct point *point, unsigned round) {
    json_t *players = json_array();
    for (unsigned seat = 0; seat < point->rules.kind->seats; seat++) {
        json_t *player = describe_strategy(&point->strategies[seat]);
        json_t *learning = json_object_get(player, "learn");
        if (round >= 1)
            json_object_del(learning, "rounds");
        if (round == 1) {
            json_object_del(learning, "games");
            json_object_del(learning, "explore");
        }
        json_array_append_new(players, player);
    }
    return json_pack("{ss so so}", "game", point->rules.kind->name, "rules",
                     describe_rules(&point->rules), "players", players);
}

struct digest point_key(const struct point *point, unsigned round) {
    return digest_of_json(json_pack("{si so si so}", "stream", STREAM_VERSION, "seed",
                                    describe_seed(point->seed), "round", (int)round, "play",
                                    describe_play(point, round)));
}

static void destroy(struct setup *setup) {
    prepared_free(&setup->play);
    game_destroy(setup->game);
    free(setup);
}

static void evict(struct setups *setups) {
    size_t kept = 0;
    for (struct setup **link = &setups->newest; *link;) {
        struct setup *setup = *link;
        size_t positions = setup->game->positions ? setup->game->positions : KEPT_POSITIONS / 8;
        if (setup->users || kept < KEPT_POSITIONS) {
            kept += positions > LEAST_POSITIONS ? positions : LEAST_POSITIONS;
            link = &setup->older;
        } else {
            *link = setup->older;
            destroy(setup);
        }
    }
}

struct setup *setups_acquire(struct setups *setups, const struct point *point) {
    struct digest key = digest_of_json(describe_play(point, 1));
    struct setup **link = &setups->newest;
    while (*link && digest_compare(&(*link)->key, &key) != 0)
        link = &(*link)->older;
    struct setup *setup = *link;
    if (setup) {
        *link = setup->older;
    } else {
        setup = NEW(struct setup);
        setup->key = key;
        setup->game = game_create(&point->rules);
        setup->play = prepared_create(players_seat(setup->game, point->strategies, NULL));
    }
    setup->users++;
    setup->older = setups->newest;
    setups->newest = setup;
    evict(setups);
    return setup;
}

void setup_release(struct setup *setup) {
    setup->users--;
}

void setups_free(struct setups *setups) {
    for (struct setup *setup = setups->newest, *older; setup; setup = older) {
        older = setup->older;
        destroy(setup);
    }
    setups->newest = NULL;
}
