#include "study/run/train.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/game/board.h"
#include "model/solve/exact.h"
#include "model/solve/seating.h"
#include "study/learn/learner.h"
#include "study/run/play.h"

#include <math.h>
#include <string.h>

enum { MOST_GRADED_POSITIONS = 1 << 16 };

/* Returns a job like the one that will score the batch, with a built-in strategy in each learner's
 * seat. It is NULL if there will be none, or if its tables would take long to make. */
static struct job *foresee_scoring(const struct batch *batch) {
    const struct point *point = &batch->points->point;
    const struct game_kind *kind = point->rules.kind;
    struct game *game = game_create(&point->rules);
    struct lineup lineups[MAX_JOB_LINEUPS];
    struct job draft = {point->rules, .lineups = lineups,
                        .games = range_games(batch->points->games)};
    bool is_quick = game->positions && !game->is_slow_to_solve;
    game_destroy(game);
    if (!is_quick || !draft.games || batch->run->aim == AIM_POLICY)
        return NULL;

    for (; draft.count < batch->count && draft.count < MAX_JOB_LINEUPS; draft.count++) {
        const struct point *own = &batch->points[draft.count].point;
        lineups[draft.count] = own->lineup;
        draft.is_paired |= batch->count > 1 && own->against == own->index;
        for (unsigned seats = lineup_learners(&own->lineup); seats; seats &= seats - 1)
            lineups[draft.count].seats[__builtin_ctz(seats)] =
                *strategy_builtin(kind, kind->quick_strategy);
    }
    return job_create(&draft);
}

static bool play_round(struct batch *batch, struct point_state *state, struct learner *learner,
                       unsigned round, struct lesson *lesson) {
    struct proposal proposal = learner_propose(learner);
    struct record *record = &state->records[OUTCOMES];
    *record = record_create(point_key(&state->point, round), (struct range){0, proposal.job.games},
                            proposal.job.count * proposal.expected.outcomes);
    record->counts.keys = proposal.keys;
    state->expected = proposal.expected;
    state->candidates = proposal.job.count;
    state->games_accounted = 0;
    proposal.job.stream = (struct stream){state->point.seed, round, 0};
    proposal.job.needs_samples = !proposal.expected.per_game;
    proposal.job.next = round == 1 ? foresee_scoring(batch) : NULL;

    bool played = play_load(batch) && play_missing(batch, &proposal.job);
    if (played)
        *lesson = learner_take(learner, &record->counts);
    job_release(proposal.job.next);
    record_free(record);
    state->is_requested[OUTCOMES] = false;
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

static bool train_anew(struct batch *batch, struct point_state *state) {
    struct run *run = batch->run;
    const struct point *point = &state->point;
    struct round_result *rounds = state->rounds;
    const struct learning *learning = lineup_learning(&point->lineup);
    struct learner *learner =
        learner_create(run->cache, &point->rules, &point->lineup, point->seed);
    bool grades = rounds && point_should_be_solved(point);
    bool played = true;
    double best = grades ? policy_best_response(run->cache, &point->rules, &point->lineup) : NAN;

    for (unsigned round = 1; played && round <= learning->rounds; round++) {
        struct lesson lesson;
        played = play_round(batch, state, learner, round, &lesson);
        if (!played || !rounds)
            continue;
        /* A weight search has many rounds, so on a large board only the last is solved. */
        bool is_graded = grades && (!learning->kind->has_many_rounds || round == learning->rounds ||
                                    board_count_positions(&point->rules, MAX_CHIP_VALUE) <
                                        (double)MOST_GRADED_POSITIONS);
        double mean = is_graded ? grade(run, point, learner) : NAN;
        double gap = fabs(mean - best);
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
        state->lineup = learner_lineup(learner);
    learner_destroy(learner);
    return played;
}

/* In version 1 of the cached result, Learn's table always has moves. Both versions are read. */
enum { CACHED_VERSION = 2 };

static struct digest training_key_of(const struct point *point, int version) {
    bool is_graded_by_request = point_bytes(point, false) > 0 && point_should_be_solved(point);
    return digest_of_json(json_pack("[ssbo*]", is_graded_by_request ? "graded" : "trained",
                                    digest_text(point_key(point, 0), 32).text,
                                    point->exact == EXACT_NEVER,
                                    version > 1 ? json_integer(version) : NULL));
}

static void remember(struct run *run, const struct point *point, const struct lineup *trained,
                     const struct round_result *rounds) {
    struct bytes cached = {0};
    lineup_learning(&point->lineup)->kind->encode(trained, &cached);
    for (const struct round_result *round = rounds;
         round < rounds + lineup_learning(&point->lineup)->rounds; round++) {
        const double means[] = {round->exact_mean, round->optimal_mean, round->gap_to_optimal,
                                round->mean, round->lead};
        bytes_put_number(&cached,
                         isnan(round->decisions_changed) ? 0 : (uint64_t)round->decisions_changed);
        bytes_put(&cached, means, sizeof means);
    }
    disk_cache_write(cache_disk(run->cache), training_key_of(point, CACHED_VERSION), &cached);
}

/* Restores the trained line-up from a cached result. The cached result is used only if the
 * checkpoint also has the counts of every round. */
static bool recall(struct run *run, const struct point *point, struct lineup *trained,
                   struct round_result *rounds) {
    const struct learning *learning = lineup_learning(&point->lineup);
    struct range games = {0, learning->games};
    struct bytes cached;
    for (unsigned round = 1; round <= learning->rounds; round++)
        if (checkpoint_games(run->checkpoint, point_key(point, round), games, NULL) < games.end)
            return false;
    if (!disk_cache_read(cache_disk(run->cache), training_key_of(point, CACHED_VERSION), &cached) &&
        !disk_cache_read(cache_disk(run->cache), training_key_of(point, 1), &cached))
        return false;

    struct reader reader = {cached.data, cached.size, false};
    uint64_t each = learning->lineups;
    *trained = learning->kind->decode(&point->lineup, &reader);
    for (unsigned round = 1; round <= learning->rounds; round++) {
        uint64_t changed = reader_number(&reader);
        uint64_t earlier;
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
    free(cached.data);
    return true;
}

static bool train(struct batch *batch, struct point_state *state) {
    const struct point *point = &state->point;
    const struct learning *learning = lineup_learning(&point->lineup);
    if (!learning) {
        state->lineup = point->lineup;
        lineup_retain(&state->lineup);
        return true;
    }
    if (batch->run->aim != AIM_POLICY)
        state->rounds = NEW_ARRAY(struct round_result, learning->rounds);
    if (recall(batch->run, point, &state->lineup, state->rounds))
        return true;

    bool played = train_anew(batch, state);
    if (played && state->rounds && point_stores_policy(point))
        remember(batch->run, point, &state->lineup, state->rounds);
    return played;
}

bool train_learners(struct batch *batch) {
    EACH_POINT(state, batch)
        if (!train(batch, state))
            return false;
    return true;
}

/* Writes one seat's policy, and returns the name of its file, or NULL on failure. Writing out a
 * large policy is slow. So a cached result keeps the digest of the file, and a file that still
 * matches it is not written again. */
static char *save_policy(struct batch *batch, const struct point_state *state, unsigned seat) {
    const struct point *point = &state->point;
    struct cache *cache = batch->run->cache;
    struct folder *folder = batch->run->folder;
    char *name = point_policy_file(point, seat, batch->settings.count);
    struct digest key = lineup_key(name, &point->rules, &state->lineup);
    struct digest content;
    struct bytes cached;
    bool is_cached =
        disk_cache_read(cache_disk(cache), key, &cached) && cached.size == sizeof content;
    if (is_cached)
        memcpy(&content, cached.data, sizeof content);
    free(cached.data);
    if (is_cached && folder_holds(folder, name, content))
        return name;

    struct draft draft;
    char *saved_as = NULL;
    if (folder_begin_draft(folder, name, &draft, &batch->error)) {
        point->lineup.seats[seat].learning.kind->write(cache, &point->rules, &state->lineup, seat,
                                                       draft.file);
        saved_as = folder_commit_policy(folder, name, &draft, &batch->error);
    }

    if (saved_as) {
        char *path = text_format("%s/%s", folder->path, saved_as);
        cached = (struct bytes){0};
        bytes_put(&cached, file_digest(path).bytes, sizeof content);
        disk_cache_write(cache_disk(cache), key, &cached);
        free(path);
    }
    free(name);
    return saved_as;
}

bool train_save_policies(struct batch *batch, const struct point_state *state,
                         char *files[MAX_SEATS]) {
    const struct point *point = &state->point;
    for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
        bool learns = lineup_learners(&point->lineup) >> seat & 1;
        if (!learns || !point_stores_policy(point))
            continue;
        files[seat] = save_policy(batch, state, seat);
        if (!files[seat])
            return false;
    }
    return true;
}
