#include "study/train.h"

#include "learn/learner.h"
#include "solve/seating.h"

#include <math.h>
#include <stdlib.h>

static bool play_round(struct shared *shared, const struct point *point, struct learner *learner,
                       unsigned round, uint64_t *changed, struct error *error) {
    struct proposal proposal = learner_propose(learner);
    struct entry entry = {
        .point = point,
        .lineup = proposal.job.lineups,
        .record = {point_key(point, round),
                   {0, proposal.job.games},
                   {0},
                   counts_create(proposal.counters),
                   0},
        .expected = proposal.expected,
    };
    proposal.job.stream = (struct stream){point->seed, round, 0};
    bool played =
        play_load(shared, &entry, error) && play_missing(shared, proposal.job, &entry, 1, error);
    if (played)
        *changed = learner_take(learner, &entry.record.counts);
    record_free(&entry.record);
    return played;
}

static double grade(struct shared *shared, const struct point *point,
                    const struct learner *learner) {
    struct lineup lineup = learner_lineup(learner);
    const struct exact *exact = exact_hold(shared->cache, &point->rules, &lineup);
    double mean = exact->mean;
    cache_release(shared->cache, exact);
    lineup_release(&lineup);
    return mean;
}

static bool train_anew(struct shared *shared, const struct point *point, struct lineup *trained,
                       struct round_result *rounds, struct error *error) {
    const struct learning *learning = lineup_learning(&point->lineup);
    struct learner *learner = learner_create(shared->cache, &point->rules, &point->lineup);
    bool grades = rounds && !point->skips_exact, played = true;
    double best = grades ? policy_best_response(shared->cache, &point->rules, &point->lineup) : NAN;
    for (unsigned round = 1; played && round <= learning->rounds; round++) {
        uint64_t changed = 0;
        played = play_round(shared, point, learner, round, &changed, error);
        if (!played || !rounds)
            continue;
        double mean = grades ? grade(shared, point, learner) : NAN, gap = fabs(mean - best);
        rounds[round - 1] =
            (struct round_result){round,   round * learning->games,
                                  changed, mean,
                                  best,    gap <= mean * VALUES_TOLERANCE ? 0 : gap};
    }
    if (played)
        *trained = learner_lineup(learner);
    learner_destroy(learner);
    return played;
}

static struct digest note_key(const struct point *point) {
    return digest_of_json(json_pack("[ssb]", "trained", digest_text(point_key(point, 0), 32).text,
                                    point->skips_exact));
}

static void remember(struct shared *shared, const struct point *point, const struct lineup *trained,
                     const struct round_result *rounds) {
    struct bytes note = {0};
    int seat = __builtin_ctz(lineup_learners(trained));
    move_table_encode(trained->seats[seat].tables[seat], &note);
    for (const struct round_result *round = rounds;
         round < rounds + lineup_learning(trained)->rounds; round++) {
        bytes_put_number(&note, round->decisions_changed);
        bytes_put(&note, (double[]){round->exact_mean, round->optimal_mean, round->gap_to_optimal},
                  3 * sizeof(double));
    }
    notes_write(cache_notes(shared->cache), note_key(point), &note);
}

/* A note stands in for the rounds only while their counts are stored too. */
static bool recall(struct shared *shared, const struct point *point, struct lineup *trained,
                   struct round_result *rounds) {
    const struct learning *learning = lineup_learning(&point->lineup);
    struct range games = {0, learning->games};
    struct bytes note;
    for (unsigned round = 1; round <= learning->rounds; round++)
        if (checkpoint_games(shared->checkpoint, point_key(point, round), games, NULL) < games.end)
            return false;
    if (!notes_read(cache_notes(shared->cache), note_key(point), &note))
        return false;
    struct reader reader = {note.data, note.size, false};
    struct move_table *table = move_table_decode(&reader);
    *trained = lineup_trained(&point->lineup, table);
    move_table_release(table);
    for (unsigned round = 1; round <= learning->rounds; round++) {
        uint64_t changed = reader_number(&reader), earlier;
        double means[3];
        reader_take(&reader, means, sizeof means);
        if (rounds)
            rounds[round - 1] = (struct round_result){round,    round * games.end, changed,
                                                      means[0], means[1],          means[2]};
        checkpoint_games(shared->checkpoint, point_key(point, round), games, &earlier);
        play_reuse(shared, games.end, earlier);
    }
    free(note.data);
    return true;
}

bool train(struct shared *shared, const struct point *point, struct lineup *trained,
           struct round_result *rounds, struct error *error) {
    if (recall(shared, point, trained, rounds))
        return true;
    bool played = train_anew(shared, point, trained, rounds, error);
    if (played && rounds)
        remember(shared, point, trained, rounds);
    return played;
}
