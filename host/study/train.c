#include "study/train.h"

#include "game/board.h"
#include "learn/learner.h"
#include "solve/exact.h"
#include "solve/seating.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_GRADED_POSITIONS = 1 << 16 };

static bool play_round(struct shared *shared, const struct point *point, struct learner *learner,
                       unsigned round, struct job *next, struct lesson *lesson,
                       struct error *error) {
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
        .lineups = proposal.job.count,
    };
    proposal.job.stream = (struct stream){point->seed, round, 0};
    proposal.job.next = round == 1 ? next : NULL;
    bool played = play_load(shared->checkpoint, &entry, error) &&
                  play_missing(shared, proposal.job, &entry, 1, error);
    if (played)
        *lesson = learner_take(learner, &entry.record.counts);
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

static bool train_anew(struct shared *shared, const struct point *point, struct job *next,
                       struct lineup *trained, struct round_result *rounds, struct error *error) {
    const struct learning *learning = lineup_learning(&point->lineup);
    struct learner *learner =
        learner_create(shared->cache, &point->rules, &point->lineup, point->seed);
    bool grades = rounds && point_is_solved(point), played = true;
    double best = grades ? policy_best_response(shared->cache, &point->rules, &point->lineup) : NAN;
    for (unsigned round = 1; played && round <= learning->rounds; round++) {
        struct lesson lesson;
        played = play_round(shared, point, learner, round, next, &lesson, error);
        if (!played || !rounds)
            continue;
        /* A weight search has many rounds, so on a large board only the last is solved. */
        bool is_graded = grades && (!learning->kind->has_many_rounds || round == learning->rounds ||
                                    board_count_positions(&point->rules, MAX_CHIP_VALUE) <
                                        (double)MOST_GRADED_POSITIONS);
        double mean = is_graded ? grade(shared, point, learner) : NAN, gap = fabs(mean - best);
        rounds[round - 1] = (struct round_result){round,
                                                  (double)(round * learning_round_games(learning)),
                                                  lesson.decisions_changed,
                                                  mean,
                                                  best,
                                                  gap <= mean * VALUES_TOLERANCE ? 0 : gap,
                                                  lesson.mean,
                                                  lesson.lead};
    }
    if (played)
        *trained = learner_lineup(learner);
    learner_destroy(learner);
    return played;
}

static struct digest note_key(const struct point *point) {
    bool is_graded_by_request = point_bytes(point, false) > 0 && point_is_solved(point);
    return digest_of_json(json_pack("[ssb]", is_graded_by_request ? "graded" : "trained",
                                    digest_text(point_key(point, 0), 32).text,
                                    point->exact == EXACT_NEVER));
}

static void remember(struct shared *shared, const struct point *point, const struct lineup *trained,
                     const struct round_result *rounds) {
    struct bytes note = {0};
    lineup_learning(&point->lineup)->kind->encode(trained, &note);
    for (const struct round_result *round = rounds;
         round < rounds + lineup_learning(&point->lineup)->rounds; round++) {
        const double means[] = {round->exact_mean, round->optimal_mean, round->gap_to_optimal,
                                round->mean, round->lead};
        bytes_put_number(&note,
                         isnan(round->decisions_changed) ? 0 : (uint64_t)round->decisions_changed);
        bytes_put(&note, means, sizeof means);
    }
    notes_write(cache_notes(shared->cache), note_key(point), &note);
}

/* Restores the trained line-up from a note. The note is used only if the checkpoint also has the
 * counts of every round. */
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
    uint64_t each = learning->lineups;
    *trained = learning->kind->decode(&point->lineup, &reader);
    for (unsigned round = 1; round <= learning->rounds; round++) {
        uint64_t changed = reader_number(&reader), earlier;
        double means[5];
        reader_take(&reader, means, sizeof means);
        if (rounds)
            rounds[round - 1] =
                (struct round_result){round,
                                      (double)(round * each * games.end),
                                      learning->kind->reports_lead ? NAN : (double)changed,
                                      means[0],
                                      means[1],
                                      means[2],
                                      means[3],
                                      means[4]};
        checkpoint_games(shared->checkpoint, point_key(point, round), games, &earlier);
        play_reuse(shared, each * games.end, each * earlier);
    }
    free(note.data);
    return true;
}

bool train(struct shared *shared, const struct point *point, struct job *next,
           struct lineup *trained, struct round_result *rounds, struct error *error) {
    if (recall(shared, point, trained, rounds))
        return true;
    bool played = train_anew(shared, point, next, trained, rounds, error);
    if (played && rounds && point_stores_policy(point))
        remember(shared, point, trained, rounds);
    return played;
}
