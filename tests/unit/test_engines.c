/* Every kernel's counts equal the reference engine's. */
#include "support.h"

#include "engine/device/checked.h"
#include "engine/device/devices.h"
#include "engine/sim/job.h"
#include "engine/sim/tables.h"
#include "model/solve/seating.h"

#include <math.h>
#include <string.h>

enum { TABLES = 1 << KERNEL_CPU | 1 << KERNEL_GPU, DIRECT = 1 << KERNEL_DIRECT };

/* A device for each kernel that can be asked for. A work-group size makes direct play the GPU
 * kernel's. */
struct rig {
    struct cache *cache;
    struct devices devices[KERNEL_AUTO + 1], direct_on_cpu;
};

static struct devices open_device(struct cache *cache, enum kernel_kind kernel_kind,
                                  size_t work_group) {
    struct error error = {0};
    struct devices devices = {0};
    const char *spec = getenv("CHIPS_TEST_DEVICE");
    struct device_request request = {spec ? spec : "auto", {kernel_kind, work_group}, -1};
    assert_ok(devices_open(&devices, request, cache, &(struct observer){0}, &error), &error);
    return devices;
}

static int open_rig(void **state) {
    struct rig *rig = *state = NEW(struct rig);
    rig->cache = cache_create(USUAL_CACHE_BYTES);
    for (enum kernel_kind kernel_kind = 0; kernel_kind <= KERNEL_AUTO; kernel_kind++)
        rig->devices[kernel_kind] = open_device(rig->cache, kernel_kind, 5);
    rig->direct_on_cpu = open_device(rig->cache, KERNEL_DIRECT, 0);
    return 0;
}

static int close_rig(void **state) {
    struct rig *rig = *state;
    devices_close(&rig->direct_on_cpu);
    for (enum kernel_kind kernel_kind = 0; kernel_kind <= KERNEL_AUTO; kernel_kind++)
        devices_close(&rig->devices[kernel_kind]);
    cache_destroy(rig->cache);
    free(rig);
    return 0;
}

/* Returns a bit for each kernel that played. */
static unsigned assert_plays(struct devices devices, struct job *job, struct range range,
                             const struct counts *expected) {
    struct launch launch = {0};
    struct error error = {0};
    launch_add(&launch, job, range, NULL);
    assert_ok(devices.item[0]->play(devices.item[0], &launch, &error), &error);
    assert_true(counts_equal(&launch.chunks->counts, expected));
    unsigned kernel_kinds = launch.kernel_kinds;
    launch_free(&launch);
    return kernel_kinds;
}

/* Compares every round of training, and then play. `kernel_kinds` has a bit for each kernel to try.
 */
static void assert_kernels_agree(struct rig *rig, struct rules rules, struct lineup lineup,
                                 uint64_t seed, struct range range, unsigned kernel_kinds) {
    struct drawn_case sample;
    sample_open(&sample, rules, lineup, seed);
    for (bool has_stage = true; has_stage;) {
        struct counts expected = sample_play(&sample, range);
        for (enum kernel_kind kernel_kind = 0; kernel_kind < KERNEL_AUTO; kernel_kind++)
            if (kernel_kinds >> kernel_kind & 1)
                assert_int_equal(
                    assert_plays(rig->devices[kernel_kind], sample.job, range, &expected),
                    1 << kernel_kind);
        if (kernel_kinds & DIRECT)
            assert_int_equal(assert_plays(rig->direct_on_cpu, sample.job, range, &expected),
                             DIRECT);
        has_stage = sample_advance(&sample, &expected);
        counts_free(&expected);
    }
    sample_close(&sample);
}

static void ranges_and_seeds_past_32_bits(void **state) {
    static const uint64_t FIRSTS[] = {0, (UINT64_C(1) << 32) - 1501, (UINT64_C(1) << 34) - 3,
                                      (uint64_t)1e15 - 5003};
    static const uint64_t SEEDS[] = {0, 4294967297, UINT64_MAX, 1};
    for (size_t i = 0; i < 2 * LENGTH(FIRSTS); i++)
        assert_kernels_agree(*state, USUAL_RULES, named(&CHIPS, i % 2 ? "random" : "fewest"),
                             SEEDS[i / 2], (struct range){FIRSTS[i / 2], FIRSTS[i / 2] + 5003},
                             TABLES | DIRECT);
}

static void tiny_ranges(void **state) {
    for (uint64_t games = 1; games <= 6; games++)
        assert_kernels_agree(*state, USUAL_RULES, named(&CHIPS, "most"), 1,
                             (struct range){1021, 1021 + games}, TABLES | DIRECT);
}

static void any_work_group_size(void **state) {
    static const size_t SIZES[] = {1, 64, 100000};
    struct drawn_case sample;
    struct range range = {3, 20000};
    sample_open(&sample, USUAL_RULES, named(&CHIPS, "fewest"), 1);
    struct counts expected = sample_play(&sample, range);
    EACH_CASE(i, LENGTH(SIZES)) {
        struct devices devices = open_device(((struct rig *)*state)->cache, KERNEL_GPU, SIZES[i]);
        assert_plays(devices, sample.job, range, &expected);
        devices_close(&devices);
    }
    counts_free(&expected);
    sample_close(&sample);
}

static void assert_rejections_agree(struct rig *rig, struct rules rules, const char *strategy,
                                    uint64_t games, unsigned least) {
    struct dice_batch batch = draws_dice_batch(&rules.dice);
    unsigned rejections = 0;
    for (uint64_t game = 0; game < games; game++)
        rejections +=
            stream_word((struct stream){1, 0, 0}, game, stream_counter_word(SEQUENCE_DICE, 0, 0)) *
                batch.span <
            batch.reject_below;
    assert_true(rejections >= least);
    assert_kernels_agree(rig, rules, named(&CHIPS, strategy), 1, (struct range){0, games},
                         TABLES | DIRECT);
}

static void rejected_dice_words(void **state) {
    assert_rejections_agree(*state, USUAL_RULES, "fewest", 60000, 10);

    /* 19^7 ways leave a sixth of all words over, so some are rejected several times. */
    struct rules rules = board(12, 7, 3);
    for (unsigned die = 0; die < rules.dice.count; die++) {
        rules.dice.faces[die][1] = 14;
        rules.dice.faces[die][2] = 4;
    }
    assert_rejections_agree(*state, rules, "random", 3000, 300);
}

static void random_rules_and_strategies(void **state) {
    static const char *const SOLVED[] = {"optimal", "optimal-clear", "worst", "optimal"};
    uint64_t seed = 1;
    EACH_CASE(trial, 80) {
        bool is_ranked = trial % 5;
        struct rules rules = draw_rules(&seed, 1 + (unsigned)draw(&seed, 13));
        struct lineup lineup =
            is_ranked ? draw_ranked(&seed) : named(&CHIPS, SOLVED[trial / 5 % 4]);
        if (trial % 20 == 15)
            lineup.seats[0].ties = TIES_RANDOM;
        uint64_t first = draw(&seed, 1 << 30);
        assert_kernels_agree(*state, rules, lineup, trial, (struct range){first, first + 2500},
                             TABLES | (is_ranked ? DIRECT : 0));
    }
}

static void assert_together(struct rig *rig, struct rules rules, struct lineup *lineups,
                            size_t count, size_t *automata) {
    struct range range = {1000, 3300};
    struct job *job =
        job_create(&(struct job){rules, {.seed = 7}, lineups, count, .games = 1000000000});
    struct counts expected = reference_play(rig->cache, job, &range, INFINITY);
    for (enum kernel_kind kernel_kind = 0; kernel_kind <= KERNEL_AUTO; kernel_kind++)
        assert_plays(rig->devices[kernel_kind], job, range, &expected);
    const struct device *cpu = rig->devices[KERNEL_CPU].item[0];
    const struct tables *tables = cpu->prepare(cpu, job);
    *automata = tables->automata;
    cache_release(rig->cache, tables);
    counts_free(&expected);
    job_release(job);
}

static void line_ups_together(void **state) {
    static const char *const NAMES[] = {"fewest",  "most",          "highmax", "lowmax",
                                        "optimal", "optimal-clear", "random"};
    struct lineup lineups[LENGTH(NAMES) + 1];
    uint64_t seed = 9;
    size_t automata;
    for (size_t i = 0; i < LENGTH(NAMES); i++)
        lineups[i] = named(&CHIPS, NAMES[i]);
    assert_together(*state, USUAL_RULES, lineups, LENGTH(NAMES), &automata);
    assert_int_equal(automata, 3);

    struct rules pub = board(9, 2, 6);
    pub.one_die = (struct one_die){ONE_DIE_HIGHEST, 6, true};
    assert_together(*state, pub, lineups, LENGTH(NAMES), &automata);
    assert_in_range(automata, 2, LENGTH(NAMES) - 2);
    EACH_CASE(trial, 20) {
        lineups[LENGTH(NAMES)] = draw_ranked(&seed);
        assert_together(*state, draw_rules(&seed, 1 + (unsigned)draw(&seed, 11)), lineups,
                        LENGTH(lineups), &automata);
    }
}

static struct dice with_dice(unsigned count, unsigned sides, unsigned doubled_face) {
    struct dice dice = dice_plain(count, sides);
    dice.faces[0][doubled_face] *= 2;
    return dice;
}

static const struct automaton *first_automaton(const struct tables *tables) {
    return (const struct automaton *)tables->buffer.bytes;
}

/* Boards at each limit of random play by byte shuffles, and just past it. */
static void cpu_shuffled_random_play(void **state) {
    struct rig *rig = *state;
    struct rules boards[] = {USUAL_RULES,      board(12, 2, 6),  board(15, 2, 6), board(3, 2, 6),
                             board(8, 3, 6),   board(12, 1, 12), board(9, 2, 6),  board(13, 2, 5),
                             board(13, 1, 13), board(11, 3, 6)};
    enum { SHUFFLED = 8 };
    boards[6].dice = with_dice(2, 6, 3);
    boards[6].scoring = SCORE_COUNT;
    boards[7].max_flip = 2;
    EACH_CASE(i, LENGTH(boards)) {
        struct drawn_case sample;
        sample_open(&sample, boards[i], named(&CHIPS, "random"), i);
        const struct device *cpu = rig->devices[KERNEL_CPU].item[0];
        const struct tables *tables = cpu->prepare(cpu, sample.job);
        assert_int_equal(first_automaton(tables)->shuffles.tables != 0, i < SHUFFLED);
        cache_release(rig->cache, tables);
        sample_close(&sample);
        struct range range = {700, 4000};
        assert_kernels_agree(rig, boards[i], named(&CHIPS, "random"), i, range, 1 << KERNEL_CPU);
        assert_kernels_agree(rig, boards[i], learning(&CHIPS, 1, 0, CREDIT_POSITION), i, range,
                             1 << KERNEL_CPU);
    }
}

/* Compared line-ups that never pick at random are joined, and the host works out their pairs. */
static void cpu_joined_differences(void **state) {
    static const char *const NAMES[] = {"fewest", "most",    "highmax",
                                        "lowmax", "optimal", "optimal-clear"};
    struct rig *rig = *state;
    struct lineup lineups[LENGTH(NAMES)];
    uint64_t seed = 16;
    EACH_CASE(trial, 12) {
        for (size_t i = 0; i < LENGTH(NAMES); i++)
            lineups[i] = named(&CHIPS, NAMES[(i + trial) % LENGTH(NAMES)]);
        struct rules rules =
            !trial ? USUAL_RULES : (trial % 2 ? draw_rules : draw_house_rules)(&seed, 7);
        struct range range = {1000, 3300};
        struct job *job = job_create(&(struct job){
            rules, {.seed = 7}, lineups, LENGTH(lineups), .is_paired = true, .games = 1000000000});
        struct counts expected = reference_play(rig->cache, job, &range, INFINITY);
        assert_plays(rig->devices[KERNEL_CPU], job, range, &expected);
        const struct device *cpu = rig->devices[KERNEL_CPU].item[0];
        const struct tables *tables = cpu->prepare(cpu, job);
        assert_true(trial || tables->automata == 2);
        cache_release(rig->cache, tables);
        counts_free(&expected);
        job_release(job);
    }
}

/* A long job's direct play takes its first rolls from a table. */
static void cpu_direct_play_with_a_prefix_table(void **state) {
    struct rig *rig = *state;
    struct rules pub = board(14, 3, 6);
    pub.one_die = (struct one_die){ONE_DIE_SUM, 6, true};
    const struct rules all[] = {board(7, 2, 6), pub, board(24, 4, 6), board(50, 5, 8)};
    struct lineup lineups[] = {named(&CHIPS, "fewest"), named(&CHIPS, "lowmax")};
    for (size_t i = 0; i < LENGTH(all); i++) {
        struct range range = {1000, i < 3 ? 2100 : 1100};
        struct job *job = job_create(
            &(struct job){all[i], {.seed = 7}, lineups, LENGTH(lineups), .games = 100000000});
        struct counts expected = reference_play(rig->cache, job, &range, INFINITY);
        assert_int_equal(assert_plays(rig->direct_on_cpu, job, range, &expected), DIRECT);
        counts_free(&expected);
        job_release(job);
    }
}

/* Asked for direct play, the automata of one job have all three forms. */
static void paired_differences(void **state) {
    struct rig *rig = *state;
    uint64_t seed = 11;
    EACH_CASE(trial, 12) {
        struct rules rules = draw_rules(&seed, 5 + (unsigned)draw(&seed, 6));
        struct lineup lineups[] = {named(&CHIPS, "optimal"), draw_ranked(&seed),
                                   named(&CHIPS, "random"), named(&CHIPS, "optimal-clear")};
        lineups[3].seats[0].ties = TIES_RANDOM;
        rules.one_die = (struct one_die){ONE_DIE_SUM, 5, true}; /* Fewer variants to compile. */
        if (trial == 0)
            rules = (struct rules){&CHIPS,
                                   {8, .item = {1, 58, 59, 60, 61, 62, 63, 64}},
                                   .dice = dice_plain(1, 64),
                                   .scoring = SCORE_DIGITS};
        struct range range = {1000, trial ? 3300 : 1200};
        /* The CPU kernel leaves a long job's pairs to the host. */
        struct job *job = job_create(&(struct job){rules,
                                                   {.seed = 7},
                                                   lineups,
                                                   LENGTH(lineups),
                                                   .is_paired = true,
                                                   .games = trial % 3 == 2 ? 1000000000 : 3300});
        struct counts expected = reference_play(rig->cache, job, &range, INFINITY);
        for (enum kernel_kind kernel_kind = 0; kernel_kind < KERNEL_AUTO; kernel_kind++)
            assert_plays(rig->devices[kernel_kind], job, range, &expected);
        assert_plays(rig->direct_on_cpu, job, range, &expected);
        counts_free(&expected);
        job_release(job);
    }
}

/* The tables of these do not fit in local memory together, so each pass plays the first again. */
static void gpu_comparison_in_several_passes(void **state) {
    static const char *const NAMES[] = {"fewest", "most", "highmax", "lowmax", "optimal", "worst"};
    struct rig *rig = *state;
    struct lineup lineups[LENGTH(NAMES)];
    for (size_t i = 0; i < LENGTH(NAMES); i++)
        lineups[i] = named(&CHIPS, NAMES[i]);
    for (unsigned chips = 6; chips <= 10; chips += 4) {
        struct range range = {1001, 3300};
        struct job *job = job_create(&(struct job){board(chips, 2, 6),
                                                   {.seed = 7},
                                                   lineups,
                                                   LENGTH(lineups),
                                                   .is_paired = true,
                                                   .games = 3300});
        struct counts expected = reference_play(rig->cache, job, &range, INFINITY);
        assert_plays(rig->devices[KERNEL_GPU], job, range, &expected);
        const struct device *gpu = rig->devices[KERNEL_GPU].item[0];
        const struct tables *tables = gpu->prepare(gpu, job);
        assert_true(tables->pass_count > 1 && tables->passes->variant & VARIANT_LOCAL_TABLES);
        cache_release(rig->cache, tables);
        counts_free(&expected);
        job_release(job);
    }
}

/* Pick 15 has so many ways to pick that, in some of these games, the low half of the choice changes
 * a move. Training's tallies show that even where the outcome stays. */
static void choices_whose_low_half_matters(void **state) {
    struct strategy learner = learning(&PICK15, 1, 0, CREDIT_POSITION).seats[0];
    assert_kernels_agree(*state, PICK15.default_rules(), (struct lineup){{learner, learner}}, 1,
                         (struct range){0, 200000}, TABLES);
    /* A GPU halves its choices only in a graph that fits local memory, as this one does. */
    struct strategy random = *strategy_builtin(&PICK15, "random");
    assert_kernels_agree(*state, PICK15.default_rules(), (struct lineup){{random, random}}, 1,
                         (struct range){0, 600000}, TABLES);
}

/* Jobs of every variant, each twice, and with more tables than the arena first has room for. */
static void many_jobs_in_one_launch(void **state) {
    struct rig *rig = *state;
    for (enum kernel_kind kernel_kind = KERNEL_CPU; kernel_kind <= KERNEL_GPU; kernel_kind++) {
        struct launch launch = {0};
        struct error error = {0};
        uint64_t seed = 10;
        for (unsigned i = 0; i < 30; i++) {
            struct lineup lineup = draw_ranked(&seed);
            struct job *job = job_create(&(struct job){draw_rules(&seed, i % 10 ? 6 + i % 5 : 25),
                                                       {.seed = i},
                                                       &lineup,
                                                       1,
                                                       .games = 1000000000});
            launch_add(&launch, job, (struct range){i, 300 + 7 * i}, NULL);
            launch_add(&launch, job, (struct range){5000, 5001 + i}, NULL);
            job_release(job);
        }
        struct device *device = rig->devices[kernel_kind].item[0];
        assert_ok(device->play(device, &launch, &error), &error);
        for (struct game_chunk *chunk = launch.chunks; chunk < launch.chunks + launch.count;
             chunk++) {
            struct counts expected =
                reference_play(rig->cache, chunk->job, &chunk->range, INFINITY);
            assert_memory_equal(chunk->counts.value, expected.value,
                                expected.size * sizeof *expected.value);
            counts_free(&expected);
        }
        launch_free(&launch);
    }
}

static void random_large_boards(void **state) {
    static const unsigned SIZES[] = {21, 31, 32, 33, 64};
    uint64_t seed = 2;
    EACH_CASE(trial, 8 * LENGTH(SIZES)) {
        struct rules rules = draw_rules(&seed, SIZES[trial % LENGTH(SIZES)]);
        assert_kernels_agree(*state, rules, draw_ranked(&seed), trial, (struct range){7, 300},
                             DIRECT);
    }
    for (enum ties ties = 0; ties <= TIES_RANDOM; ties++) {
        struct lineup lineup = named(&CHIPS, "fewest");
        lineup.seats[0].ties = ties;
        /* These rolls reach chip 64. */
        assert_kernels_agree(*state, board(64, 1, 64), lineup, 1, (struct range){0, 40}, DIRECT);
    }
}

static void training_under_random_rules(void **state) {
    static const double EXPLORE[] = {0.2, 0, 1, 0.5};
    uint64_t seed = 3;
    EACH_CASE(trial, 24)
        assert_kernels_agree(
            *state, draw_rules(&seed, 1 + (unsigned)draw(&seed, 12)),
            learning(&CHIPS, 3, EXPLORE[trial / 2 % 4], CREDIT_POSITION + trial % 3), 1,
            (struct range){5, 3000}, TABLES);
}

static struct lineup with_random_ties(const char *name) {
    struct lineup lineup = named(&CHIPS, name);
    lineup.seats[0].ties = TIES_RANDOM;
    return lineup;
}

/* Asked for direct play, a device leaves out the edges of a graph that has choices. */
static void assert_edgeless_agrees(struct rig *rig, const struct devices devices[2],
                                   struct rules rules, struct lineup lineup, struct range range) {
    struct drawn_case sample;
    sample_open(&sample, rules, lineup, 1);
    for (bool has_stage = true; has_stage;) {
        struct counts expected = sample_play(&sample, range);
        const struct graph *graph = graph_hold(rig->cache, &rules, sample.job->lineups);
        bool chooses = sample.round || graph->edges > graph_slots(graph);
        cache_release(rig->cache, graph);
        for (size_t i = 0; chooses && i < 2; i++)
            assert_int_equal(assert_plays(devices[i], sample.job, range, &expected), DIRECT);
        has_stage = sample_advance(&sample, &expected);
        counts_free(&expected);
    }
    sample_close(&sample);
}

static void edgeless_graphs(void **state) {
    static const double EXPLORE[] = {0.2, 0, 1, 0.5};
    struct rig *rig = *state;
    const struct devices devices[] = {rig->devices[KERNEL_DIRECT], rig->direct_on_cpu};
    uint64_t seed = 4;
    EACH_CASE(trial, 24) {
        /* The first have rolls with several chunks of moves, and slots with several words of marks.
         */
        struct rules rules =
            trial < 2 ? board(13, 6, 8) : draw_rules(&seed, 1 + (unsigned)draw(&seed, 12));
        assert_edgeless_agrees(rig, devices, rules,
                               trial % 2 ? with_random_ties("optimal-clear")
                                         : learning(&CHIPS, 2, EXPLORE[trial / 2 % 4],
                                                    trial % 3 ? CREDIT_POSITION : CREDIT_ROLL),
                               (struct range){5, 2200});
    }
}

/* About the smallest board whose graph keeps no edges on the host either. */
static void training_with_too_many_edges(void **state) {
    struct rig *rig = *state;
    struct drawn_case sample;
    struct error error = {0};
    struct range range = {0, 2000};
    sample_open(&sample, board(16, 1, 64), learning(&CHIPS, 1, 0, CREDIT_POSITION), 1);
    struct counts expected = sample_play(&sample, range);
    assert_true(expected.listed > 1000);
    assert_ok(check_counts(&expected, range_games(range), &sample.expected, &error), &error);
    for (enum kernel_kind kernel_kind = KERNEL_CPU; kernel_kind <= KERNEL_GPU; kernel_kind++)
        assert_int_equal(assert_plays(rig->devices[kernel_kind], sample.job, range, &expected),
                         DIRECT);
    counts_free(&expected);
    sample_close(&sample);
}

/* Scores of 15 digits overflow a 32-bit total at once, and a 64-bit one within these games. */
static void training_totals_do_not_wrap(void **state) {
    struct drawn_case sample;
    struct rules rules = {.kind = &CHIPS,
                          .chips = {8, .item = {1, 58, 59, 60, 61, 62, 63, 64}},
                          .dice = dice_plain(1, 1),
                          .scoring = SCORE_DIGITS};
    struct lineup lineup = learning(&CHIPS, 1, 0, CREDIT_POSITION);
    struct range range = {0, 400000};
    sample_open(&sample, rules, lineup, 1);
    struct counts counts = sample_play(&sample, range);
    assert_true(counts.tallies[counts.listed - 1].total > UINT64_MAX);
    counts_free(&counts);
    sample_close(&sample);
    assert_kernels_agree(*state, rules, lineup, 1, range, TABLES);
}

static void house_rules(void **state) {
    static const char *const SOLVED[] = {"optimal", "optimal-payout", "optimal-clear"};
    struct rig *rig = *state;
    const struct devices devices[] = {rig->devices[KERNEL_DIRECT], rig->direct_on_cpu};
    uint64_t seed = 12;
    EACH_CASE(trial, 60) {
        struct rules rules = draw_house_rules(&seed, 1 + (unsigned)draw(&seed, 12));
        struct range range = {1000, 2200};
        struct lineup ranked = draw_ranked(&seed);
        struct lineup learner = learning(&CHIPS, 2, 0.2,
                                         trial % 2   ? CREDIT_MOVE
                                         : trial % 8 ? CREDIT_POSITION
                                                     : CREDIT_ROLL);
        ranked.seats->one_die = learner.seats->one_die = (enum one_die_use)(trial % 3);
        assert_kernels_agree(rig, rules, ranked, trial, range, TABLES | DIRECT);
        assert_kernels_agree(rig, rules, trial % 4 < 2 ? learner : named(&CHIPS, SOLVED[trial % 3]),
                             trial, range, TABLES);
        if (trial % 2 == 0)
            assert_edgeless_agrees(rig, devices, rules,
                                   trial % 4 ? learner : with_random_ties("optimal-clear"), range);
        struct lineup alike[] = {named(&CHIPS, "fewest"), named(&CHIPS, "highmax"),
                                 named(&CHIPS, "optimal")};
        size_t automata;
        assert_together(rig, rules, alike, LENGTH(alike), &automata);
    }
}

static void house_rules_on_large_boards(void **state) {
    uint64_t seed = 13;
    EACH_CASE(trial, 24) {
        struct rules rules = draw_house_rules(&seed, trial % 2 ? 64 : 34);
        if (board_count_roll_moves(&rules) <= 8000)
            assert_kernels_agree(*state, rules, draw_ranked(&seed), trial, (struct range){7, 200},
                                 DIRECT);
    }
    /* The longest game that has tables. */
    struct rules ones = board(64, 1, 1);
    memset(ones.chips.item, 1, MAX_CHIPS);
    assert_kernels_agree(*state, ones, learning(&CHIPS, 2, 0.2, CREDIT_POSITION), 1,
                         (struct range){0, 1100}, TABLES);
}

static void assert_matches_agree(struct rig *rig, struct match_rules match, struct rules rules,
                                 struct lineup *lineups, size_t count, struct range range) {
    struct job *job = job_create(
        &(struct job){rules, {.seed = 7}, lineups, count, .match = match, .games = 1000000000});
    struct counts expected = reference_play(rig->cache, job, &range, INFINITY);
    for (enum kernel_kind kernel_kind = 0; kernel_kind < KERNEL_AUTO; kernel_kind++)
        assert_plays(rig->devices[kernel_kind], job, range, &expected);
    assert_plays(rig->direct_on_cpu, job, range, &expected);
    for (size_t i = 0; i < count && board_is_small(&rules); i++) {
        const struct exact *exact = match_exact_hold(rig->cache, &match, &rules, &lineups[i]);
        size_t outcomes = match_outcomes(&match, NULL).count;
        struct counts own = {outcomes, .value = expected.value + i * outcomes};
        struct error error = {0};
        assert_ok(check_counts(&own, range_games(range),
                               &(struct expectation){exact->chances, own.size, 0}, &error),
                  &error);
        cache_release(rig->cache, exact);
    }
    counts_free(&expected);
    job_release(job);
}

static void matches(void **state) {
    uint64_t seed = 14;
    EACH_CASE(trial, 20) {
        unsigned players = 2 + trial % 5;
        unsigned chips = trial == 4 ? 10 : trial == 19 ? 30 : 2 + (unsigned)draw(&seed, 6);
        struct rules rules = trial == 4  ? USUAL_RULES
                             : trial % 2 ? draw_house_rules(&seed, chips)
                                         : draw_rules(&seed, chips);
        rules.one_die = (struct one_die){ONE_DIE_SUM, 5, true}; /* Fewer variants to compile. */
        struct lineup lineups[2] = {0};
        for (unsigned seat = 0; seat < players; seat++)
            for (size_t i = 0; i < LENGTH(lineups); i++)
                lineups[i].seats[seat] = chips < 30 && (seat + i + trial) % 3
                                             ? *strategy_builtin(&CHIPS, "optimal-win")
                                             : draw_ranked(&seed).seats[0];
        assert_matches_agree(*state, (struct match_rules){players, .shut_wins = trial % 4}, rules,
                             lineups, LENGTH(lineups), (struct range){1000, 3300});
    }
}

/* Digits and the large board have totals of more than 16 bits. The ranges are long enough for the
 * CPU kernel to replace its quads. */
static void tournaments(void **state) {
    uint64_t seed = 16;
    EACH_CASE(trial, 24) {
        unsigned players = 2 + trial % 5;
        struct rules rules = trial == 5 ? board(64, 2, 6)
                             : trial % 4 == 2
                                 ? board(trial == 2 ? 12 : 7, 2, 6)
                                 : draw_house_rules(&seed, 3 + (unsigned)draw(&seed, 5));
        rules.scoring = trial % 4 == 2 ? SCORE_DIGITS : rules.scoring;
        rules.one_die = (struct one_die){ONE_DIE_SUM, 5, true};
        struct match_rules match = draw_tournament(
            &seed, players, 12, board_top_score(&rules) / (trial % 4 == 2 ? 100 : 1) + 1);
        if (trial == 5)
            match = (struct match_rules){2, .rounds = 40, .until = 70000};
        struct lineup lineups[2] = {0};
        for (unsigned seat = 0; seat < players; seat++)
            for (size_t i = 0; i < LENGTH(lineups); i++)
                lineups[i].seats[seat] = trial == 5 || !seat ? *strategy_builtin(&CHIPS, "random")
                                                             : draw_ranked(&seed).seats[0];
        uint64_t first = (UINT64_C(1) << 34) - 1001;
        assert_matches_agree(*state, match, rules, lineups, trial % 3 ? 1 : 2,
                             (struct range){first, first + (trial == 5 ? 50 : 2502)});
    }
}

/* The CPU kernel's SIMD arithmetic on totals, for each instruction set. */
static void cpu_tournaments(void **state) {
    uint64_t seed = 17;
    EACH_CASE(trial, 12) {
        struct rules rules = board(9, 2, 6);
        rules.scoring = trial % 2 ? SCORE_DIGITS : SCORE_SUM;
        struct lineup lineup =
            all_play(*strategy_builtin(&CHIPS, trial % 3 ? "fewest" : "random"), 3);
        struct range range = {3, 3000};
        struct job *job =
            job_create(&(struct job){rules,
                                     {.seed = trial},
                                     &lineup,
                                     1,
                                     .match = draw_tournament(&seed, 3, 9, trial % 2 ? 200000 : 80),
                                     .games = 1 << 20});
        struct counts expected =
            reference_play(((struct rig *)*state)->cache, job, &range, INFINITY);
        assert_plays(((struct rig *)*state)->devices[KERNEL_CPU], job, range, &expected);
        counts_free(&expected);
        job_release(job);
    }
}

/* A formula that reads the position has no lists, so its direct play is by an edgeless graph. */
static void allowed_moves(void **state) {
    uint64_t seed = 18;
    struct rig *rig = *state;
    struct range range = {5, 2100};
    EACH_CASE(trial, 3 * ALLOWS) {
        struct rules rules =
            with_allow(trial % 2 ? draw_house_rules(&seed, 7) : board(9, 2, 6), trial / 3);
        struct lineup lineup = trial % 3 == 2 ? learning(&CHIPS, 2, 0.2, CREDIT_POSITION)
                                              : named(&CHIPS, trial % 3 ? "random" : "fewest");
        assert_kernels_agree(rig, rules, lineup, trial, range, TABLES);
        struct drawn_case sample;
        sample_open(&sample, rules, lineup, trial);
        for (bool has_stage = true; has_stage;) {
            struct counts expected = sample_play(&sample, range);
            unsigned kernel_kinds =
                assert_plays(rig->devices[KERNEL_DIRECT], sample.job, range, &expected) |
                assert_plays(rig->direct_on_cpu, sample.job, range, &expected);
            assert_true(!sample.round || kernel_kinds == DIRECT);
            has_stage = sample_advance(&sample, &expected);
            counts_free(&expected);
        }
        sample_close(&sample);
    }
    for (unsigned which = 0; which < READING_ALLOWS; which++)
        assert_kernels_agree(*state, with_allow(board(30, 3, 6), which),
                             named(&CHIPS, which % 2 ? "fewest" : "random"), 1,
                             (struct range){5, 300}, DIRECT);
}

static void match_slivers(void **state) {
    uint64_t seed = 15;
    struct rules rules = draw_house_rules(&seed, 6);
    struct lineup lineup = {
        {*strategy_builtin(&CHIPS, "random"), *strategy_builtin(&CHIPS, "optimal-win")}};
    struct rig *rig = *state;
    struct range range = {1000, 1100};
    rules.flip = FLIP_ONE;
    rules.dice = dice_plain(2, 3);
    for (unsigned rounds = 1; rounds <= 2; rounds++) {
        struct job *job =
            job_create(&(struct job){rules,
                                     {.seed = 7},
                                     &lineup,
                                     1,
                                     .match = {2, true, rounds, .out_at = 30, .rotate = true},
                                     .games = 100});
        struct counts expected = reference_play(rig->cache, job, &range, INFINITY);
        for (enum kernel_kind kernel_kind = 0; kernel_kind < KERNEL_AUTO; kernel_kind++)
            assert_plays(rig->devices[kernel_kind], job, range, &expected);
        counts_free(&expected);
        job_release(job);
        lineup.seats[1] = lineup.seats[0];
    }
}

static void pick15(void **state) {
    struct strategy random = *strategy_builtin(&PICK15, "random");
    struct strategy exploit = *strategy_builtin(&PICK15, "exploit");
    struct strategy three_step = *strategy_builtin(&PICK15, "three-step");
    struct strategy by_position = learning(&PICK15, 2, 0.2, CREDIT_POSITION).seats[0];
    struct strategy by_move = learning(&PICK15, 2, 0.2, CREDIT_MOVE).seats[0];
    const struct lineup pairs[] = {{{random, random}},
                                   {{exploit, three_step}},
                                   {{by_position, three_step}},
                                   {{exploit, by_move}},
                                   {{by_position, by_position}}};
    for (size_t i = 0; i < LENGTH(pairs); i++)
        assert_kernels_agree(*state, PICK15.default_rules(), pairs[i], 1, (struct range){1, 5000},
                             TABLES);
}

static void slivers(void **state) {
    struct rig *rig = *state;
    struct lineup lineups[] = {named(&CHIPS, "fewest"), named(&CHIPS, "highmax")};
    struct rules pub = board(9, 2, 6);
    pub.one_die = (struct one_die){ONE_DIE_HIGHEST, 6, true};
    const struct rules all[] = {USUAL_RULES, pub, board(8, 3, 4), USUAL_RULES};
    for (size_t i = 0; i < LENGTH(all); i++) {
        struct range range = {1024, i < 3 ? 1100 : 2100};
        struct job *job = job_create(&(struct job){
            all[i], {.seed = 7}, lineups, i < 3 ? LENGTH(lineups) : 1, .games = 1000000000});
        struct counts expected = reference_play(rig->cache, job, &range, INFINITY);
        assert_plays(rig->devices[KERNEL_CPU], job, range, &expected);
        counts_free(&expected);
        job_release(job);
    }
}

/* A simulator is not a CPU, so it has to pass for one to play these in the CPU kernel. */
static void edgeless_slivers(void **state) {
    struct rig *rig = *state;
    struct error error = {0};
    struct backends list;
    assert_ok(devices_list(&list, true, &error), &error);
    list.item[0]->traits.is_cpu = true;
    struct device *cpu =
        checked_open(list.item[0], (struct device_options){KERNEL_DIRECT, 0}, NULL, rig->cache);
    list.item[0] = NULL;
    const struct devices devices[] = {rig->devices[KERNEL_DIRECT], {.item = &cpu, .count = 1}};
    struct rules pub = board(7, 2, 4);
    pub.one_die = (struct one_die){ONE_DIE_HIGHEST, 4, true};
    struct range range = {1000, 1100};
    assert_edgeless_agrees(rig, devices, pub, learning(&CHIPS, 2, 0.2, CREDIT_POSITION), range);
    assert_edgeless_agrees(rig, devices, pub, with_random_ties("optimal-clear"), range);
    cpu->destroy(cpu);
    backends_free(&list);
}

/* The tests whose names start with "cpu_" need no
 * other kernel, so they are also run on other instruction sets, and on the driver that
 * CHIPS_TEST_DEVICE names. */
int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_and_seeds_past_32_bits),
        cmocka_unit_test(tiny_ranges),
        cmocka_unit_test(slivers),
        cmocka_unit_test(edgeless_slivers),
        cmocka_unit_test(any_work_group_size),
        cmocka_unit_test(rejected_dice_words),
        cmocka_unit_test(random_rules_and_strategies),
        cmocka_unit_test(line_ups_together),
        cmocka_unit_test(cpu_shuffled_random_play),
        cmocka_unit_test(cpu_joined_differences),
        cmocka_unit_test(cpu_direct_play_with_a_prefix_table),
        cmocka_unit_test(paired_differences),
        cmocka_unit_test(gpu_comparison_in_several_passes),
        cmocka_unit_test(choices_whose_low_half_matters),
        cmocka_unit_test(many_jobs_in_one_launch),
        cmocka_unit_test(random_large_boards),
        cmocka_unit_test(training_under_random_rules),
        cmocka_unit_test(training_totals_do_not_wrap),
        cmocka_unit_test(edgeless_graphs),
        cmocka_unit_test(training_with_too_many_edges),
        cmocka_unit_test(house_rules),
        cmocka_unit_test(house_rules_on_large_boards),
        cmocka_unit_test(matches),
        cmocka_unit_test(match_slivers),
        cmocka_unit_test(tournaments),
        cmocka_unit_test(cpu_tournaments),
        cmocka_unit_test(allowed_moves),
        cmocka_unit_test(pick15),
    };
    return RUN_TESTS(tests, arguments, open_rig, close_rig);
}
