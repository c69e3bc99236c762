/* What must hold of every game and every one of its built-in strategies. */
#include "support.h"

#include "policy/policy_file.h"
#include "sim/reference.h"

#include <string.h>

static void check_position(const struct game *game, position_t position, move_t *moves) {
    position_t read_back;
    struct numbers spelled = game->kind->spell(game, position);
    assert_true(game->kind->read(game, &spelled, &read_back));
    assert_int_equal(read_back, position);
    assert_in_range(game->kind->outcome(game, position), 0, game->outcomes - 1);
    assert_in_range(game->kind->seat(position), 0, game->kind->seats - 1);
    for (unsigned i = 0; i < game->rolls[false].count; i++) {
        size_t count = game->kind->moves(game, position, game->rolls[false].lowest + i, moves);
        assert_in_range(count, 0, game->max_moves);
        for (size_t move = 0; move < count; move++) {
            assert_true(moves[move] && !(moves[move] & ~position));
            assert_true(move == 0 || moves[move] < moves[move - 1]);
        }
    }
}

static void check_rules(struct sample *sample) {
    const struct game *game = sample->game;
    bool *reached = policy_reach(sample->experiment->setup->play.policy, 0);
    move_t *moves = game_new_moves(game);
    for (position_t position = 0; position < game->positions; position++)
        if (reached[position])
            check_position(game, position, moves);
    for (unsigned outcome = 1; outcome < game->outcomes; outcome++)
        assert_true(game->scores[outcome] > game->scores[outcome - 1]);
    free(moves);
    free(reached);
}

/* Each stage's games fit what is expected of them, and split anywhere without changing. */
static void check_stages(struct sample *sample) {
    for (bool is_training = true; is_training;) {
        struct expectation expected = experiment_expectation(sample->experiment);
        struct job job = experiment_job(sample->experiment);
        struct counts whole = counts_create(job.walk->layout.counters),
                      parts = counts_create(whole.size);
        struct error error = {0};
        reference_play(job.walk, job.stream, (struct range){0, job.games}, &whole);
        reference_play(job.walk, job.stream, (struct range){1234, job.games}, &parts);
        reference_play(job.walk, job.stream, (struct range){0, 1234}, &parts);
        assert_memory_equal(whole.value, parts.value, whole.size * sizeof *whole.value);
        assert_ok(check_counts(&whole, job.games, &expected, &error), &error);
        is_training = experiment_round(sample->experiment) > 0;
        if (is_training)
            experiment_end_round(sample->experiment, &whole, false);
        counts_free(&whole);
        counts_free(&parts);
    }
}

static void check_transcripts(struct sample *sample) {
    struct job job = experiment_job(sample->experiment);
    for (uint64_t number = 0; number < 200; number++) {
        struct transcript transcript;
        position_t position = sample->game->start;
        reference_replay(job.walk, job.stream, number, &transcript);
        assert_in_range(transcript.count, 1, sample->game->max_steps);
        for (unsigned i = 0; i < transcript.count; position ^= transcript.steps[i++].move)
            assert_int_equal(transcript.steps[i].position, position);
        assert_int_equal(transcript.outcome, sample->game->kind->outcome(sample->game, position));
    }
}

static void check_export(struct sample *sample) {
    struct strategy saved = {.method = METHOD_SAVED, .ties = TIES_RANDOM};
    struct saved_policy files[MAX_SEATS] = {{0}};
    struct policy *policy = NEW(struct policy);
    policy->game = sample->game;
    for (unsigned seat = 0; seat < sample->game->kind->seats; seat++) {
        struct text_builder text;
        struct error error = {0};
        policy_write_json(experiment_play(sample->experiment)->policy, seat, text_begin(&text));
        json_t *json = json_loads(text_end(&text), 0, NULL);
        assert_ok(policy_read_json(json, &sample->game->rules, seat, &files[seat], &error), &error);
        policy->players[seat] = (struct player){.strategy = saved, .table = files[seat].table};
        json_decref(json);
        free(text.text);
    }
    struct prepared copy = prepared_create(policy);
    assert_memory_equal(prepared_exact(&copy)->chances, sample_exact(sample)->chances,
                        sample->game->outcomes * sizeof(double));
    prepared_free(&copy);
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        move_table_destroy(files[seat].table);
}

static void check_game(const struct game_kind *kind, const char *rules) {
    const char *names[MAX_BUILTINS];
    strategy_builtin_names(kind, names);
    for (const char **name = names; *name; name++) {
        struct sample sample;
        sample_open(&sample, "{game: %s, rules: %s, games: 10000, strategies: [%s]}", kind->name,
                    rules, strcmp(*name, "learn") == 0 ? "{learn: {rounds: 2}}" : *name);
        if (name == names)
            check_rules(&sample);
        check_stages(&sample);
        check_transcripts(&sample);
        check_export(&sample);
        sample_close(&sample);
    }
}

static void every_game(void **state) {
    (void)state;
    for (const struct game_kind *const *kind = GAME_KINDS; *kind; kind++)
        check_game(*kind, "{}");
}

static void chips_with_every_variation(void **state) {
    (void)state;
    check_game(GAME_KINDS[0],
               "{chips: [1, 2, 4, 5, 6, 8, 12], dice: [[1, 2, 2, 4], [1, 4, 8]], max_flip: 2, "
               "one_die: {when: sum, at_most: 12, optional: true}, score: digits}");
}

static void all_strategies_face_the_same_dice(void **state) {
    (void)state;
    struct sample samples[2];
    sample_open(&samples[0], "strategies: [fewest]");
    sample_open(&samples[1], "{strategies: [random], rules: {chips: 12}}");
    for (uint64_t number = 0; number < 1000; number++) {
        struct transcript transcripts[2];
        for (int i = 0; i < 2; i++)
            reference_replay(experiment_job(samples[i].experiment).walk, (struct stream){1, 0},
                             number, &transcripts[i]);
        for (unsigned step = 0; step < transcripts[0].count && step < transcripts[1].count; step++)
            assert_int_equal(transcripts[0].steps[step].roll, transcripts[1].steps[step].roll);
    }
    sample_close(&samples[0]);
    sample_close(&samples[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_game),
                                       cmocka_unit_test(chips_with_every_variation),
                                       cmocka_unit_test(all_strategies_face_the_same_dice)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
