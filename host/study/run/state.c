#include "study/run/state.h"

#include "base/memory.h"
#include "model/solve/picks.h"
#include "model/solve/seating.h"

#include <assert.h>

struct point_state point_state_of(const struct point *point, struct range games) {
    struct digest key = point_key(point, 0);
    return (struct point_state){*point, games, key,
                                .training_key =
                                    lineup_learners(&point->lineup) ? point_key(point, 1) : key};
}

void batch_add(struct batch *batch, const struct point_state *state) {
    RESERVE(batch->points, batch->capacity, batch->count + 1);
    assert(!batch->count || batch->points->point.combination == state->point.combination);
    batch->points[batch->count++] = *state;
}

void batch_begin_records(struct batch *batch) {
    const struct point *point = &batch->points->point;
    batch->game = game_create(&point->rules);
    batch->outcomes = match_outcomes(&point->match, batch->game);
    EACH_POINT(state, batch)
        if (batch->count > 1 && state->point.against == state->point.index)
            batch->reference = state;

    EACH_POINT(state, batch) {
        struct range games = state->games;
        games.end =
            point->precision > 0 && games.end > FIRST_STAGE_GAMES ? FIRST_STAGE_GAMES : games.end;
        state->candidates = 1;
        state->games_accounted = 0;
        state->expected = expectation_of(batch->outcomes, NULL);
        state->records[OUTCOMES] = record_create(state->games_key, games, batch->outcomes.count);
        if (point_is_compared(batch, state))
            state->records[DIFFERENCES] = record_create(
                pair_key(state->games_key, batch->reference->games_key), games, PAIR_COUNTERS);
    }
}

void batch_end_records(struct batch *batch) {
    EACH_POINT(state, batch) {
        record_free(&state->records[OUTCOMES]);
        record_free(&state->records[DIFFERENCES]);
    }
    for (size_t i = 0; batch->held && batch->held[i]; i++)
        cache_release(batch->run->cache, batch->held[i]);
    free(batch->held);
    game_destroy(batch->game);
}

bool batches_share_key(const struct batch *a, const struct batch *b) {
    EACH_POINT(own, a)
        EACH_POINT(other, b)
            if (digest_compare(&own->games_key, &other->games_key) == 0 ||
                digest_compare(&own->training_key, &other->training_key) == 0)
                return true;
    return false;
}

void batch_free(struct batch *batch) {
    EACH_POINT(state, batch) {
        lineup_release(&state->lineup);
        cache_release(batch->run->cache, state->exact);
        result_destroy(state->result);
        free(state->rounds);
        free(state->json);
    }
    free(batch->points);
    settings_free(&batch->settings);
    error_clear(&batch->error);
}

void batch_hold_large_policies(struct batch *batch) {
    size_t count = 0;
    batch->held = NEW_ARRAY(const struct policy *, MAX_SEATS * batch->count + 1);
    EACH_POINT(state, batch) {
        const struct point *point = &state->point;
        struct range missing = ranges_first_gap(&state->records[OUTCOMES].done, state->games);
        if (batch->large_board_bytes == 0 || !range_games(missing))
            continue;
        for (unsigned turn = 0; turn < match_turns(&point->match); turn++) {
            struct lineup lineup = match_lineup_of_turn(&point->match, &state->lineup, turn);
            batch->held[count] = policy_hold(batch->run->cache, &point->rules, &lineup);
            picks_prepare(batch->held[count++]);
        }
    }
}
