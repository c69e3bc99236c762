#include "study/run/play.h"

#include "base/memory.h"
#include "base/text.h"
#include "engine/sim/counts.h"
#include "study/results/spread.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* A job's line-ups are in memory together, so this bounds their match_size(). */
enum { MOST_JOB_SIZE = 1 << 22 };

static const struct range NO_GAMES = {UINT64_MAX, UINT64_MAX};

/* Loops over the records that are in use, as `state->records[kind]`. */
#define EACH_RECORD(state, kind, batch)                                                            \
    EACH_POINT(state, batch)                                                                       \
        for (int(kind) = 0; (kind) < POINT_RECORDS && (state)->records[kind].counts.size; (kind)++)

static void forget(struct record *record) {
    ranges_free(&record->done);
    memset(record->counts.value, 0, record->counts.size * sizeof *record->counts.value);
    record->counts.listed = 0;
}

bool play_load(struct batch *batch) {
    EACH_RECORD(state, kind, batch) {
        forget(&state->records[kind]);
        if (!checkpoint_load(batch->run->checkpoint, &state->records[kind], &batch->error))
            return false;
    }
    return true;
}

static bool check(const struct point_state *state, int kind, const struct counts *counts,
                  uint64_t games, struct error *error) {
    if (kind == DIFFERENCES)
        return pair_check(counts->value, games, error);
    for (size_t i = 1, size = state->expected.outcomes; i < state->candidates; i++)
        if (!check_counts(&(struct counts){size, .value = counts->value + i * size}, games,
                          &state->expected, error))
            return false;
    return check_counts(counts, games, &state->expected, error);
}

static bool check_total_or_discard(struct point_state *state, int kind, struct error *error) {
    struct record *record = &state->records[kind];
    if (check(state, kind, &record->counts, ranges_games(&record->done), error))
        return true;
    forget(record);
    record->is_unsaved = true;
    return false;
}

static bool check_and_save(struct run *run, struct point_state *state, int kind,
                           struct error *error) {
    struct record *record = &state->records[kind];
    struct error later = {0};
    bool passed = check_total_or_discard(state, kind, error);
    if (!passed) {
        run->has_wrong_total = true;
        devices_distrust();
        error_prefix(error, "sweep point %zu ('%s') failed its check", state->point.index,
                     state->point.lineup.seats[0].name);
    }

    bool saved =
        !record->is_unsaved || checkpoint_save(run->checkpoint, record, passed ? error : &later);
    record->is_unsaved = !saved;
    error_clear(&later);
    return passed && saved;
}

bool play_check_totals(struct batch *batch) {
    EACH_RECORD(state, kind, batch)
        if (!check_and_save(batch->run, state, kind, &batch->error))
            return false;
    return true;
}

/* The counters of a chunk that belong to one record. */
static struct counts share_of(const struct point_state *state, int kind,
                              const struct game_chunk *chunk) {
    size_t size = state->records[kind].counts.size;
    size_t lineup = state->job_lineup;
    struct counts share = chunk->counts; /* Tallies come only with a job for one record. */
    share.size = size;
    share.value += kind == DIFFERENCES
                       ? job_first_pair(chunk->job, state->expected.outcomes, lineup)
                       : lineup * size;
    return share;
}

/* The scheduler calls this on the main thread, as each launch comes back. */
static bool take_chunk(void *context, const struct game_chunk *chunk, struct error *error) {
    struct batch *batch = context;
    uint64_t games = range_games(chunk->range);
    EACH_RECORD(state, kind, batch) {
        if (!state->is_requested[kind])
            continue;
        size_t counters = state->records[OUTCOMES].counts.size / state->candidates;
        if (chunk->counts.size != job_counters(chunk->job, counters) ||
            chunk->counts.keys != state->records[OUTCOMES].counts.keys)
            return FAIL(error, STATUS_CHECK, "its counts do not fit the job");
        struct counts counts = share_of(state, kind, chunk);
        if (!check(state, kind, &counts, games, error))
            return false;
    }

    EACH_RECORD(state, kind, batch) {
        if (!state->is_requested[kind])
            continue;
        struct record *record = &state->records[kind];
        struct counts counts = share_of(state, kind, chunk);
        assert(record->wanted.first <= chunk->range.first &&
               chunk->range.end <= record->wanted.end);
        counts_add(&record->counts, &counts);
        ranges_add(&record->done, chunk->range);
        record->is_unsaved = true;
        state->games_accounted += kind == OUTCOMES ? games : 0;
    }
    add_games(&batch->run->played, (double)games * (double)chunk->job->count);
    return true;
}

/* The main thread calls this every few seconds, and the batch's own once the request is done. */
static bool save(void *context, struct error *error) {
    struct batch *batch = context;
    EACH_RECORD(state, kind, batch)
        if (state->is_requested[kind] && state->records[kind].is_unsaved &&
            !check_and_save(batch->run, state, kind, error))
            return false;
    return true;
}

static struct range first_gap(const struct record *record) {
    struct range gap = ranges_first_gap(&record->done, record->wanted);
    return range_games(gap) ? gap : NO_GAMES;
}

/* Returns the next range to play, and marks the records that lack it. It starts at the first game
 * that any record lacks, and ends where the set of records that lack games changes. */
static struct range find_missing(struct batch *batch) {
    struct range games = NO_GAMES;
    EACH_RECORD(state, kind, batch)
        if (first_gap(&state->records[kind]).first < games.first)
            games.first = first_gap(&state->records[kind]).first;
    EACH_RECORD(state, kind, batch) {
        struct range gap = first_gap(&state->records[kind]);
        state->is_requested[kind] = gap.first == games.first;
        uint64_t change = state->is_requested[kind] ? gap.end : gap.first;
        games.end = change < games.end ? change : games.end;
    }
    return games;
}

/* A job that is full leaves the point for a later one. */
static void add_lineup(struct job *draft, struct point_state *state) {
    size_t at = draft->count;
    if (at < MAX_JOB_LINEUPS / match_seats(&draft->match, &draft->rules) &&
        (at < 2 || at * match_size(&draft->match, &draft->rules) < MOST_JOB_SIZE))
        draft->lineups[state->job_lineup = draft->count++] = state->lineup;
    else
        state->is_requested[OUTCOMES] = state->is_requested[DIFFERENCES] = false;
}

/* Makes a job for as many as fit of the points that lack its games. Differences have no exact
 * values to be checked against, so the reference engine replays samples of their games instead. */
static struct job *create_job(struct batch *batch, uint64_t games) {
    const struct point *point = &batch->points->point;
    struct job draft = {
        point->rules,
        {.seed = point->seed},
        NEW_ARRAY(struct lineup, batch->count < MAX_JOB_LINEUPS ? batch->count : MAX_JOB_LINEUPS),
        .match = point->match,
        .games = games};
    EACH_POINT(state, batch)
        draft.is_paired |= state->is_requested[DIFFERENCES];
    if (draft.is_paired)
        add_lineup(&draft, batch->reference);
    draft.needs_samples = draft.is_paired;

    EACH_POINT(state, batch) {
        if ((state->is_requested[OUTCOMES] || state->is_requested[DIFFERENCES]) &&
            !(draft.is_paired && state == batch->reference))
            add_lineup(&draft, state);
        draft.needs_samples |= state->is_requested[OUTCOMES] && !state->expected.per_game;
    }
    struct job *job = job_create(&draft);
    free(draft.lineups);
    return job;
}

static void check_and_count_stored(struct run *run, struct point_state *state, int kind) {
    const struct record *record = &state->records[kind];
    struct error failure = {0};
    if (record->done.count && !check_total_or_discard(state, kind, &failure))
        observer_tell(run->observer, URGENCY_WARNING,
                      "stored counts failed their check, and will not be used: %s",
                      failure.message);
    error_clear(&failure);
    if (kind == DIFFERENCES)
        return;

    uint64_t games = ranges_games(&record->done);
    uint64_t told = state->games_accounted;
    uint64_t earlier = record->earlier_games;
    if (games > told)
        run_reuse(run, state->candidates * (games - told),
                  earlier > told ? state->candidates * (earlier - told) : 0);
    state->games_accounted = games;
}

/* Places the batch's next request. If no games are missing, the request has no job. */
static void request_missing(struct batch *batch, const struct job *training) {
    struct range games = find_missing(batch);
    batch->request = (struct play_request){NULL,  games,      batch->points->point.index,
                                           batch, take_chunk, .save = save};
    if (!range_games(games))
        return;
    if (training) {
        struct job draft = *training;
        draft.games = range_games(games);
        batch->request.job = job_create(&draft);
    } else {
        batch->request.job = create_job(batch, range_games(games));
    }
    scheduler_submit(batch->run->scheduler, &batch->request);
}

void play_begin(struct batch *batch, const struct job *training) {
    EACH_RECORD(state, kind, batch)
        check_and_count_stored(batch->run, state, kind);
    request_missing(batch, training);
}

bool play_finish(struct batch *batch, const struct job *training) {
    while (batch->request.job) {
        bool played =
            scheduler_await(batch->run->scheduler, &batch->request) && save(batch, &batch->error);
        job_release(batch->request.job);
        if (!played)
            return false;
        request_missing(batch, training);
    }
    return true;
}

bool play_missing(struct batch *batch, const struct job *training) {
    play_begin(batch, training);
    return play_finish(batch, training);
}

/* An early estimate of the variance is rough. So a stage aims at 90% of the games that seem needed,
 * and multiplies the games by at most about 16. */
static const double STAGE_TARGET_SHARE = 0.9, LONGEST_STEP = 16;

/* A stage can end at four points in each doubling of the games. */
static uint64_t stop_after(uint64_t games) {
    return games + (UINT64_C(1) << (highest_bit(games) - 2));
}

static bool is_enough(struct spread spread, double games, double precision) {
    double reach = fmax(spread.most - spread.mean, spread.mean - spread.least);
    double variance = spread.squares / (spread.games - 1) + UNSEEN_GAMES * reach * reach / games;
    return NORMAL_95 * sqrt(variance / games) <= precision;
}

/* Returns the total number of games at which to test the precision next, or `spread.games` if it
 * has been reached. */
static uint64_t next_stop(struct spread spread, double precision) {
    uint64_t games = (uint64_t)spread.games;
    if (games > 1 && is_enough(spread, spread.games, precision))
        return games;
    games = stop_after(games < FIRST_STAGE_GAMES ? FIRST_STAGE_GAMES : games);
    while ((double)games < spread.games * LONGEST_STEP &&
           !is_enough(spread, (double)games / STAGE_TARGET_SHARE, precision))
        games = stop_after(games);
    return games;
}

/* A compared point needs a precise difference. A game that is judged by rates, not by its mean
 * score, needs every rate to be precise. */
static uint64_t games_needed(const struct batch *batch, const struct point_state *state) {
    const struct point *point = &state->point;
    const struct counts *counts = &state->records[OUTCOMES].counts;
    struct scorecard card = scorecard_of(point->rules.kind, point->match.players);
    uint64_t played = state->records[OUTCOMES].wanted.end;
    uint64_t games = played;
    if (point_is_compared(batch, state))
        return next_stop(spread_of_pair(batch->outcomes, counts,
                                        &batch->reference->records[OUTCOMES].counts,
                                        &state->records[DIFFERENCES].counts, played),
                         point->precision);
    if (scorecard_has_score(&card))
        return next_stop(spread_of_scores(batch->outcomes, counts, played), point->precision);

    for (unsigned i = 0;
         i < card.count && !card.measures[i]->is_derived && measure_is_rate(card.measures[i]);
         i++) {
        uint64_t stop = next_stop(spread_of_rate(card.measures[i], batch->outcomes, counts, played),
                                  point->precision);
        games = stop > games ? stop : games;
    }
    return games;
}

/* Compared points all play the same number of games, so that a paired difference equals the
 * difference of their means. */
bool precision_extend(struct batch *batch) {
    uint64_t *needed = NEW_ARRAY(uint64_t, batch->count);
    uint64_t most = 0;
    uint64_t cap = batch->points->point.games;
    bool extends = false;
    for (size_t i = 0; i < batch->count; i++) {
        struct point_state *state = &batch->points[i];
        needed[i] = state == batch->reference ? 0 : games_needed(batch, state);
        state->lacks_precision = needed[i] > state->records[OUTCOMES].wanted.end;
        most = needed[i] > most ? needed[i] : most;
    }

    for (size_t i = 0; i < batch->count; i++) {
        struct record *records = batch->points[i].records;
        uint64_t games = batch->reference ? most : needed[i];
        uint64_t end = games < cap ? games : cap;
        extends |= end > records[OUTCOMES].wanted.end;
        records[OUTCOMES].wanted.end = end;
        records[DIFFERENCES].wanted.end = point_is_compared(batch, &batch->points[i]) ? end : 0;
    }
    free(needed);
    return extends;
}

bool precision_play_on(struct batch *batch) {
    while (precision_extend(batch))
        if (!play_load(batch) || !play_missing(batch, NULL))
            return false;
    EACH_POINT(state, batch)
        add_games(&batch->run->spared,
                  (double)(state->point.games - state->records[OUTCOMES].wanted.end));
    return true;
}

/* A match that is cut off answers another question than the one that `until` or `out_at` asks. */
static bool check_match_end(struct batch *batch, const struct point_state *state) {
    const struct match_rules *match = &state->point.match;
    const struct counts *counts = &state->records[OUTCOMES].counts;
    const double *chances = state->exact ? state->exact->chances : NULL;
    if (!state->point.has_open_end)
        return true;

    double all = 0;
    double last = 0;
    for (unsigned i = 0; i < batch->outcomes.count; i++) {
        double weight = chances ? chances[i] : (double)counts->value[i];
        all += weight;
        last += (outcome_score(batch->outcomes, i) >> MAX_SEATS) + 1 == match->rounds ? weight : 0;
    }

    return last <= 1e-6 * all || FAIL(&batch->error, STATUS_USAGE,
                                      "%s%% of the matches reach the limit of %u rounds, and are "
                                      "cut off there; lower match.%s, or set 'rounds: %u' to "
                                      "accept the cut-off (the games already played are reused)",
                                      text_figure(2, 100 * last / all).text, match->rounds,
                                      match->until ? "until" : "out_at", match->rounds);
}

bool play_check_match_ends(struct batch *batch) {
    EACH_POINT(state, batch)
        if (!check_match_end(batch, state))
            return false;
    return true;
}
