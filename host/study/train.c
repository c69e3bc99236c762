#include "study/train.h"

#include "base/memory.h"
#include "game/board.h"
#include "learn/learner.h"
#include "solve/exact.h"
#include "solve/seating.h"
#include "study/play.h"

#include <math.h>

enum { MOST_GRADED_POSITIONS = 1 << 16 };

/* Returns a job like the one that will score the group, with a built-in strategy in each learner's
 * seat. It is NULL if there will be none, or if its tables would take long to make. */
static struct job *foresee_scoring(const struct group *group) {
    const struct point *point = &group->members->point;
    const struct game_kind *kind = point->rules.kind;
    struct game *game = game_create(&point->rules);
    struct lineup lineups[MAX_JOB_LINEUPS];
    struct job draft = {point->rules, .lineups = lineups,
                        .games = range_games(group->members->games)};
    bool is_quick = game->positions && !game->is_slow_to_solve;
    game_destroy(game);
    if (!is_quick || !draft.games || group->run->aim == AIM_POLICY)
        return NULL;
    for (; draft.count < group->count && draft.count < MAX_JOB_LINEUPS; draft.count++) {
        const struct point *own = &group->members[draft.count].point;
        lineups[draft.count] = own->lineup;
        draft.is_paired |= group->count > 1 && own->against == own->index;
        for (unsigned seats = lineup_learners(&own->lineup); seats; seats &= seats - 1)
            lineups[draft.count].seats[__builtin_ctz(seats)] =
                *strategy_builtin(kind, kind->has_chips ? "fewest" : "random");
    }
    return job_create(&draft);
}

static bool play_round(struct group *group, struct member *member, struct learner *learner,
                       unsigned round, struct lesson *lesson) {
    struct proposal proposal = learner_propose(learner);
    struct record *record = &member->records[OUTCOMES];
    *record = record_create(point_key(&member->point, round), (struct range){0, proposal.job.games},
                            proposal.job.count * proposal.expected.outcomes);
    record->counts.keys = proposal.keys;
    member->expected = proposal.expected;
    member->candidates = proposal.job.count;
    member->games_told = 0;
    proposal.job.stream = (struct stream){member->point.seed, round, 0};
    proposal.job.needs_samples = !proposal.expected.per_game;
    proposal.job.next = round == 1 ? foresee_scoring(group) : NULL;
    bool played = play_load(group) && play_missing(group, &proposal.job);
    if (played)
        *lesson = learner_take(learner, &record->counts);
    job_release(proposal.job.next);
    record_free(record);
    member->is_ordered[OUTCOMES] = false;
    return played;
}

static double grade(struct run *run, const struct point *point, const struct learner *learner) {
    struct lineup lineup = learner_lineup(learner);
    const struct exact *exact = exact_hold(run->cache, &point->rules, &lineup);
    double mean = exact->mean;
    cache_release(run->cache, exact);
    lineup_release(&lineup);
    return mean;
}

static bool train_anew(struct group *group, struct member *member) {
    struct run *run = group->run;
    const struct point *point = &member->point;
    struct round_result *rounds = member->rounds;
    const struct learning *learning = lineup_learning(&point->lineup);
    struct learner *learner =
        learner_create(run->cache, &point->rules, &point->lineup, point->seed);
    bool grades = rounds && point_is_solved(point), played = true;
    double best = grades ? policy_best_response(run->cache, &point->rules, &point->lineup) : NAN;
    for (unsigned round = 1; played && round <= learning->rounds; round++) {
        struct lesson lesson;
        played = play_round(group, member, learner, round, &lesson);
        if (!played || !rounds)
            continue;
        /* A weight search has many rounds, so on a large board only the last is solved. */
        bool is_graded = grades && (!learning->kind->has_many_rounds || round == learning->rounds ||
                                    board_count_positions(&point->rules, MAX_CHIP_VALUE) <
                                        (double)MOST_GRADED_POSITIONS);
        double mean = is_graded ? grade(run, point, learner) : NAN, gap = fabs(mean - best);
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
        member->lineup = learner_lineup(learner);
    learner_destroy(learner);
    return played;
}

/* In version 1 of the note, Learn's table always has moves. Both versions are read. */
enum { NOTE_VERSION = 2 };

static struct digest note_key(const struct point *point, int version) {
    bool is_graded_by_request = point_bytes(point, false) > 0 && point_is_solved(point);
    return digest_of_json(json_pack("[ssbo*]", is_graded_by_request ? "graded" : "trained",
                                    digest_text(point_key(point, 0), 32).text,
                                    point->exact == EXACT_NEVER,
                                    version > 1 ? json_integer(version) : NULL));
}

static void remember(struct run *run, const struct point *point, const struct lineup *trained,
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
    notes_write(cache_notes(run->cache), note_key(point, NOTE_VERSION), &note);
}

/* Restores the trained line-up from a note. The note is used only if the checkpoint also has the
 * counts of every round. */
static bool recall(struct run *run, const struct point *point, struct lineup *trained,
                   struct round_result *rounds) {
    const struct learning *learning = lineup_learning(&point->lineup);
    struct range games = {0, learning->games};
    struct bytes note;
    for (unsigned round = 1; round <= learning->rounds; round++)
        if (checkpoint_games(run->checkpoint, point_key(point, round), games, NULL) < games.end)
            return false;
    if (!notes_read(cache_notes(run->cache), note_key(point, NOTE_VERSION), &note) &&
        !notes_read(cache_notes(run->cache), note_key(point, 1), &note))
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
        checkpoint_games(run->checkpoint, point_key(point, round), games, &earlier);
        run_reuse(run, each * games.end, each * earlier);
    }
    free(note.data);
    return true;
}

bool train(struct group *group, struct member *member) {
    const struct point *point = &member->point;
    const struct learning *learning = lineup_learning(&point->lineup);
    if (!learning) {
        member->lineup = point->lineup;
        lineup_retain(&member->lineup);
        return true;
    }
    if (group->run->aim != AIM_POLICY)
        member->rounds = NEW_ARRAY(struct round_result, learning->rounds);
    if (recall(group->run, point, &member->lineup, member->rounds))
        return true;
    bool played = train_anew(group, member);
    if (played && member->rounds && point_stores_policy(point))
        remember(group->run, point, &member->lineup, member->rounds);
    return played;
}
