/* The checkpoint gives back what it was given, and nothing that was damaged. */
#include "support.h"

#include "study/store/checkpoint.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static void ranges_match_a_bitmap(void **state) {
    (void)state;
    uint64_t seed = 6;
    EACH_CASE(trial, 200) {
        enum { GAMES = 60 };
        bool done[GAMES + 1] = {0};
        struct ranges ranges = {0};
        for (int step = 0; step < 25; step++) {
            struct range range = {.first = draw(&seed, GAMES)};
            for (range.end = range.first; range.end < GAMES && !done[range.end] && draw(&seed, 5);)
                done[range.end++] = true;
            ranges_add(&ranges, range);
        }
        for (size_t i = 0; i < ranges.count; i++) {
            for (uint64_t game = ranges.item[i].first; game < ranges.item[i].end; game++)
                assert_true(done[game]);
            assert_false(done[ranges.item[i].end]);
        }
        for (struct range gap;
             range_games(gap = ranges_first_gap(&ranges, (struct range){0, GAMES}));) {
            for (uint64_t game = gap.first; game < gap.end; game++)
                assert_false(done[game]);
            ranges_add(&ranges, gap);
        }
        assert_int_equal(ranges_games(&ranges), GAMES);
        ranges_free(&ranges);
    }
}

struct store {
    char path[32];
    struct folder *folder;
    struct checkpoint *checkpoint;
    unsigned warnings;
    struct error error;
};

static void count_warning(void *context, enum urgency urgency, const char *message) {
    (void)message;
    ((struct store *)context)->warnings += urgency == URGENCY_WARNING;
}

static void reopen(struct store *store) {
    checkpoint_close(store->checkpoint);
    store->warnings = 0;
    store->checkpoint = checkpoint_open(
        store->folder, &(struct observer){.context = store, .tell = count_warning}, &store->error);
    assert_ok(store->checkpoint, &store->error);
}

static int open_store(void **state) {
    struct store *store = *state = NEW(struct store);
    *store = (struct store){.path = "/tmp/chips-test-XXXXXX"};
    store->folder = folder_open(mkdtemp(store->path), &(struct observer){0}, &store->error);
    reopen(store);
    return 0;
}

static int close_store(void **state) {
    struct store *store = *state;
    char *list = text_format("%s/.chips-files", store->path);
    checkpoint_close(store->checkpoint);
    bool removed =
        folder_clear(store->folder, &store->error) && unlink(list) == 0 && rmdir(store->path) == 0;
    folder_close(store->folder);
    free(list);
    free(store);
    return removed ? 0 : -1;
}

static void save(struct store *store, uint8_t key, uint64_t wanted, uint64_t done) {
    struct record record = record_create((struct digest){{key}}, (struct range){0, wanted}, 3);
    ranges_add(&record.done, (struct range){0, done});
    record.counts.value[2] = (wide_t)done << 70;
    assert_ok(checkpoint_save(store->checkpoint, &record, &store->error), &store->error);
    record_free(&record);
}

static uint64_t load(struct store *store, uint8_t key, uint64_t wanted) {
    struct record record = record_create((struct digest){{key}}, (struct range){0, wanted}, 3);
    assert_ok(checkpoint_load(store->checkpoint, &record, &store->error), &store->error);
    uint64_t done = ranges_games(&record.done);
    assert_true(record.counts.value[2] == (wide_t)done << 70);
    record_free(&record);
    return done;
}

static void the_largest_fitting_record_is_reused(void **state) {
    struct store *store = *state;
    save(store, 1, 100, 100);
    save(store, 1, 1000, 300);
    save(store, 1, 1000, 500);
    save(store, 2, 1000, 1000);
    for (int pass = 0; pass < 2; pass++, reopen(store)) {
        assert_int_equal(load(store, 1, 50), 0);
        assert_int_equal(load(store, 1, 400), 100);
        assert_int_equal(load(store, 1, 1000), 500);
        assert_int_equal(load(store, 2, 5000), 1000);
        assert_int_equal(load(store, 3, 1000), 0);
    }
}

/* The record has games 100 to 199. Counts cannot be cut, so it serves only a range that holds it.
 */
static void no_game_outside_the_wanted_range_is_reused(void **state) {
    struct store *store = *state;
    static const struct {
        struct range wanted;
        uint64_t reused;
    } CASES[] = {{{100, 200}, 100}, {{0, 200}, 100}, {{100, 900}, 100}, {{101, 200}, 0},
                 {{150, 900}, 0},   {{100, 199}, 0}, {{200, 300}, 0}};
    struct digest key = {{1}};
    struct record stored = record_create(key, (struct range){100, 500}, 3);
    ranges_add(&stored.done, (struct range){100, 200});
    assert_ok(checkpoint_save(store->checkpoint, &stored, &store->error), &store->error);
    record_free(&stored);

    EACH_CASE(i, LENGTH(CASES)) {
        struct record record = record_create(key, CASES[i].wanted, 3);
        assert_ok(checkpoint_load(store->checkpoint, &record, &store->error), &store->error);
        assert_int_equal(ranges_games(&record.done), CASES[i].reused);
        record_free(&record);
    }
}

static void replaced_records_are_reclaimed(void **state) {
    struct store *store = *state;
    save(store, 2, 7, 7);
    for (uint64_t done = 1; done <= 30000; done++)
        save(store, 1, 100000, done);
    assert_ok(checkpoint_sync(store->checkpoint, &store->error), &store->error);
    save(store, 3, 9, 9);
    char *path = text_format("%s/%s", store->path, CHECKPOINT_NAME);
    int file = open(path, O_RDONLY);
    assert_in_range(lseek(file, 0, SEEK_END), 1, 500);
    close(file);
    free(path);
    for (int pass = 0; pass < 2; pass++, reopen(store))
        assert_int_equal(load(store, 1, 100000) + load(store, 2, 7) + load(store, 3, 9), 30016);
}

static void damage_to_any_byte_costs_one_record(void **state) {
    struct store *store = *state;
    char *path = text_format("%s/%s", store->path, CHECKPOINT_NAME);
    for (off_t at = 0, size = 1; at < size; at++) {
        assert_int_equal(truncate(path, 0), 0);
        reopen(store);
        for (uint8_t key = 1; key <= 3; key++)
            save(store, key, 100, 100);
        uint8_t byte;
        int file = open(path, O_RDWR);
        size = lseek(file, 0, SEEK_END);
        assert_int_equal(pread(file, &byte, 1, at), 1);
        byte ^= (uint8_t)(1 << at % 8);
        assert_int_equal(pwrite(file, &byte, 1, at), 1);
        close(file);
        reopen(store);
        assert_int_equal(store->warnings, 1);
        for (uint8_t key = 1; key <= 3; key++)
            assert_int_equal(load(store, key, 100), at * 3 / size == key - 1 ? 0 : 100);
    }
    free(path);
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_match_a_bitmap),
        cmocka_unit_test_setup_teardown(the_largest_fitting_record_is_reused, open_store,
                                        close_store),
        cmocka_unit_test_setup_teardown(no_game_outside_the_wanted_range_is_reused, open_store,
                                        close_store),
        cmocka_unit_test_setup_teardown(replaced_records_are_reclaimed, open_store, close_store),
        cmocka_unit_test_setup_teardown(damage_to_any_byte_costs_one_record, open_store,
                                        close_store),
    };
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
