#include "engine/sim/job.h"

#include "base/memory.h"
#include "base/system.h"
#include "model/game/kinds.h"

#include <assert.h>
#include <math.h>

static void encode_play(const struct job *job, bool has_whole_tables, struct bytes *bytes) {
    rules_encode(&job->rules, bytes);
    bytes_put_number(bytes, job->count);
    for (size_t i = 0; i < job->count; i++)
        lineup_encode(&job->lineups[i], has_whole_tables, bytes);
    bytes_put_number(bytes, job->is_paired);
    match_encode(&job->match, bytes);
    bytes_put_number(bytes, job->training.credit);
    bytes_put_number(bytes, job->training.explore);
    bytes_put_number(bytes, job->training.slots);

    size_t size = job->training.slots * sizeof(uint16_t);
    if (size && has_whole_tables)
        bytes_put(bytes, job->training.own_moves, size);
    else if (size)
        bytes_put(bytes, digest_of(job->training.own_moves, size).bytes, sizeof(struct digest));
}

static struct job *finish(struct job *job) {
    struct bytes bytes = {0};
    encode_play(job, false, &bytes);
    job->key = digest_of_bytes(&bytes);
    job->users = 1;
    return job;
}

uint64_t job_task_games(const struct job *job, const struct game *game, bool is_for_cpu) {
    uint64_t most = job->training.credit && is_for_cpu ? MAX_TRAINING_GAMES : UINT64_C(1) << 31;
    uint64_t summable = UINT64_MAX / game->scores[game->outcomes - 1];
    return job->training.credit && summable < most ? summable : most;
}

static double count_move_chunks(const struct game *game) {
    return ceil((double)game->max_moves / (double)CHUNK_MOVES);
}

double job_lookups(const struct job *job, const struct game *game) {
    return match_seats(&job->match, &job->rules) * match_likely_rounds(&job->match, &job->rules) *
           game->max_steps * count_move_chunks(game) *
           ceil((double)game->bits / (double)GROUP_CHIPS);
}

/* A strategy that picks at random searches all of a roll's chunks, and another about one in eight.
 */
bool job_may_trip_watchdog(const struct job *job, const struct game *game) {
    static const double SECONDS_A_LOOKUP = 30e-9; /* For each of a work-item's matches in turn. */
    bool searches_all = false;
    for (size_t i = 0; i < job->count; i++)
        for (unsigned seat = 0; seat < job->match.players; seat++)
            searches_all |= job->lineups[i].seats[seat].ties == TIES_RANDOM;
    double share = searches_all ? 1 : fmax(1 / count_move_chunks(game), 0.125);
    return job_lookups(job, game) * share * SECONDS_A_LOOKUP > 1;
}

struct job *job_create(const struct job *draft) {
    assert(draft->count > 0 && draft->count * match_turns(&draft->match) <= MAX_JOB_LINEUPS);
    struct job *job = COPY_ARRAY(draft, 1);
    job->lineups = COPY_ARRAY(draft->lineups, draft->count);
    for (size_t i = 0; i < job->count; i++)
        lineup_retain(&job->lineups[i]);
    if (job->next)
        job_retain(job->next);
    if (draft->training.slots) {
        job->training.own_moves = large_array(draft->training.slots, sizeof(uint16_t));
        large_copy(job->training.own_moves, draft->training.own_moves,
                   draft->training.slots * sizeof(uint16_t));
    }
    return finish(job);
}

struct job *job_retain(struct job *job) {
    assert(job->users > 0);
    job->users++;
    return job;
}

void job_release(struct job *job) {
    if (!job || --job->users)
        return;
    for (size_t i = 0; i < job->count; i++)
        lineup_release(&job->lineups[i]);
    job_release(job->next);
    free(job->lineups);
    free(job->training.own_moves);
    free(job);
}

void job_encode(const struct job *job, struct bytes *bytes) {
    encode_play(job, true, bytes);
    bytes_put_number(bytes, job->stream.seed);
    bytes_put_number(bytes, job->stream.purpose);
    bytes_put_number(bytes, job->games);
    bytes_put_number(bytes, job->needs_samples);
    bytes_put_number(bytes, job->next != NULL);
    if (job->next)
        job_encode(job->next, bytes);
}

struct job *job_decode(struct reader *reader) {
    struct job *job = NEW(struct job);
    struct training *training = &job->training;
    rules_decode(&job->rules, reader);
    job->count = reader_number(reader);
    job->lineups = NEW_ARRAY(struct lineup, job->count);
    for (size_t i = 0; i < job->count; i++)
        lineup_decode(&job->lineups[i], job->rules.kind, reader);
    job->is_paired = reader_small(reader);
    match_decode(&job->match, reader);
    training->credit = reader_small(reader);
    training->explore = reader_small(reader);
    training->slots = reader_number(reader);
    if (training->slots) {
        training->own_moves = NEW_ARRAY(uint16_t, training->slots);
        reader_take(reader, training->own_moves, training->slots * sizeof(uint16_t));
    }
    job->stream.seed = reader_number(reader);
    job->stream.purpose = reader_small(reader);
    job->games = reader_number(reader);
    job->needs_samples = reader_small(reader);
    job->next = reader_number(reader) ? job_decode(reader) : NULL;
    return finish(job);
}

/* A word holds as many rolls as keep the chance of its rejection below 1/64. */
static const double MOST_SPAN = 0x1p26;

/* Choices use no rejection sampling, so each sequence of picks from a 64-bit word is up to 2^-64
 * too likely. With at most this many sequences in a game, no event's chance is off by more than
 * 2^-28, which is a quarter of a standard error at 1e15 games. */
static const double MOST_CHOICE_WAYS = 0x1p37;

struct dice_batch draws_dice_batch(const struct dice *dice) {
    double ways = dice_ways(dice);
    double span = ways;
    uint32_t rolls = 1;
    for (; rolls < MAX_ROLLS_PER_WORD && span * ways <= MOST_SPAN; rolls++)
        span *= ways;
    return (struct dice_batch){rolls, (uint32_t)span, (uint32_t)fmod(0x1p32, span)};
}

uint32_t draws_choice_steps(const struct game *game) {
    uint32_t steps = 1;
    for (double ways = (double)game->max_moves; steps < game->max_steps; steps++) {
        uint32_t words = (game->max_steps + steps) / (steps + 1);
        ways *= (double)game->max_moves;
        if (ways * words > MOST_CHOICE_WAYS)
            break;
    }
    return steps;
}
