/* What must hold of every game and every one of its built-in strategies. */
#include "support.h"

#include "model/game/kinds.h"
#include "model/policy/policy.h"
#include "model/policy/policy_file.h"

#include <string.h>

static void check_position(const struct game *game, position_t position, move_t *moves) {
    position_t read_back;
    struct numbers spelled = game->kind->spell(game, position);
    assert_true(game->kind->read(game, &spelled, &read_back));
    assert_int_equal(read_back, position);
    assert_in_range(game->kind->outcome(game, position), 0, game->outcomes - 1);
    assert_in_range(game->kind->seat(position), 0, game->kind->seats - 1);
    for (unsigned i = 0; i < game->rolls[false].count; i++) {
        size_t count = game->kind->moves(game, position, &game->rolls[false].item[i], moves);
        assert_in_range(count, 0, game->max_moves);
        for (size_t move = 0; move < count; move++) {
            assert_true(moves[move] && !(moves[move] & ~position));
            assert_true(move == 0 || moves[move] < moves[move - 1]);
        }
    }
}

static void check_rules(struct drawn_case *sample) {
    const struct game *game = sample->game;
    bool *reached = policy_reach(sample->policy, 0);
    move_t *moves = game_new_moves(game);
    for (size_t index = 0; index < game->positions; index++) {
        assert_int_equal(game_index(game, game_position(game, index)), index);
        if (reached[index])
            check_position(game, game_position(game, index), moves);
    }
    for (unsigned outcome = 1; outcome < game->outcomes; outcome++)
        assert_true(game->scores[outcome] > game->scores[outcome - 1]);
    free(moves);
    free(reached);
}

/* Each stage's games fit what is expected of them, and split anywhere without changing. */
static void check_stages(struct drawn_case *sample) {
    enum { GAMES = 10000 };
    for (bool has_stage = true; has_stage;) {
        struct counts whole = sample_play(sample, (struct range){0, GAMES});
        struct counts start = sample_play(sample, (struct range){0, 1234});
        struct counts parts = sample_play(sample, (struct range){1234, GAMES});
        struct error error = {0};
        counts_add(&parts, &start);
        assert_memory_equal(whole.value, parts.value, whole.size * sizeof *whole.value);
        assert_ok(check_counts(&whole, GAMES, &sample->expected, &error), &error);
        has_stage = sample_advance(sample, &whole);
        counts_free(&whole);
        counts_free(&start);
        counts_free(&parts);
    }
}

static void check_transcripts(struct drawn_case *sample) {
    for (uint64_t number = 0; number < 200; number++) {
        struct transcript transcript;
        position_t position = sample->game->start;
        reference_replay(sample->policy, sample->job->stream, number, &transcript);
        assert_in_range(transcript.count, 1, sample->game->max_steps);
        for (unsigned i = 0; i < transcript.count;
             position = game_after(sample->game, position, transcript.steps[i++].move))
            assert_int_equal(transcript.steps[i].position, position);
        assert_int_equal(transcript.outcome, sample->game->kind->outcome(sample->game, position));
    }
}

static void check_export(struct drawn_case *sample) {
    struct lineup saved = all_play((struct strategy){.method = METHOD_SAVED, .ties = TIES_RANDOM},
                                   sample->game->kind->seats);
    for (unsigned seat = 0; seat < sample->game->kind->seats; seat++) {
        struct text_builder text;
        struct error error = {0};
        policy_write_json(sample->policy, seat, text_begin(&text));
        json_t *json = json_loads(text_end(&text), 0, NULL);
        struct outline file = outline_of_tree(json, POLICY_LIST);
        saved.seats[seat].tables[seat] = policy_read_json(&file, &sample->rules, seat, &error);
        assert_ok(saved.seats[seat].tables[seat], &error);
        outline_free(&file);
        json_decref(json);
        free(text.text);
    }
    const struct exact *copy = exact_hold(sample->cache, &sample->rules, &saved);
    assert_memory_equal(copy->chances, sample->exact->chances,
                        sample->game->outcomes * sizeof(double));
    cache_release(sample->cache, copy);
    lineup_release(&saved);
}

static void check_game(struct rules rules) {
    const char *names[MAX_BUILTINS];
    strategy_builtin_names(rules.kind, names);
    for (const char **name = names; *name; name++) {
        const struct strategy *builtin = strategy_builtin(rules.kind, *name);
        if (builtin->plays_to_win || strategy_misfit(builtin, &rules))
            continue;
        struct drawn_case sample;
        sample_open(&sample, rules,
                    strcmp(*name, "learn") == 0 ? learning(rules.kind, 2, 0.2, CREDIT_POSITION)
                                                : named(rules.kind, *name),
                    1);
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
        check_game((*kind)->default_rules());
}

static void chips_with_every_variation(void **state) {
    (void)state;
    check_game(
        (struct rules){.kind = &CHIPS,
                       .chips = {7, .item = {1, 2, 4, 5, 6, 8, 12}},
                       .dice = {2, {{[1] = 1, [2] = 2, [4] = 1}, {[1] = 1, [4] = 1, [8] = 1}}},
                       .max_flip = 2,
                       .one_die = {ONE_DIE_SUM, 12, true},
                       .scoring = SCORE_DIGITS});
}

static void rolls_are_tallied_as_expected(void **state) {
    (void)state;
    uint64_t seed = 2;
    EACH_CASE(trial, 6) {
        struct drawn_case sample;
        sample_open(&sample, trial % 2 ? draw_house_rules(&seed, 6) : draw_rules(&seed, 6),
                    learning(&CHIPS, 2, 0.5, CREDIT_ROLL), 1);
        check_stages(&sample);
        sample_close(&sample);
    }
}

static void chips_by_house_rules(void **state) {
    (void)state;
    uint64_t seed = 1;
    EACH_CASE(trial, 12)
        check_game(draw_house_rules(&seed, 4 + (unsigned)draw(&seed, 5)));
}

static void all_strategies_face_the_same_dice(void **state) {
    (void)state;
    struct drawn_case samples[2];
    sample_open(&samples[0], USUAL_RULES, named(&CHIPS, "fewest"), 1);
    sample_open(&samples[1], board(12, 2, 6), named(&CHIPS, "random"), 1);
    for (uint64_t number = 0; number < 1000; number++) {
        struct transcript transcripts[2];
        for (int i = 0; i < 2; i++)
            reference_replay(samples[i].policy, (struct stream){1, 0, 0}, number, &transcripts[i]);
        for (unsigned step = 0; step < transcripts[0].count && step < transcripts[1].count; step++)
            assert_int_equal(transcripts[0].steps[step].roll->total,
                             transcripts[1].steps[step].roll->total);
    }
    sample_close(&samples[0]);
    sample_close(&samples[1]);
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_game), cmocka_unit_test(rolls_are_tallied_as_expected),
        cmocka_unit_test(chips_by_house_rules), cmocka_unit_test(chips_with_every_variation),
        cmocka_unit_test(all_strategies_face_the_same_dice)};
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
