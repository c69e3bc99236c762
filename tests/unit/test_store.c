/* The checkpoint gives back what it was given, and nothing that was damaged. */
#include "support.h"

#include "study/store/checkpoint.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static void ranges_match_a_bitmap(void **state) {
    (void)state;
    uint64_t seed = 6;
    for (int trial = 0; trial < 200; trial++) {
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

struct shed {
    char path[32];
    struct folder *folder;
    struct checkpoint *checkpoint;
    unsigned warnings;
    struct error error;
};

static void count_warning(void *context, enum urgency urgency, const char *message) {
    (void)message;
    ((struct shed *)context)->warnings += urgency == URGENCY_WARNING;
}

static void reopen(struct shed *shed) {
    checkpoint_close(shed->checkpoint);
    shed->warnings = 0;
    shed->checkpoint = checkpoint_open(
        shed->folder, &(struct observer){.context = shed, .tell = count_warning}, &shed->error);
    assert_ok(shed->checkpoint, &shed->error);
}

static int open_shed(void **state) {
    struct shed *shed = *state = NEW(struct shed);
    *shed = (struct shed){.path = "/tmp/chips-test-XXXXXX"};
    shed->folder = folder_open(mkdtemp(shed->path), &(struct observer){0}, &shed->error);
    reopen(shed);
    return 0;
}

static int close_shed(void **state) {
    struct shed *shed = *state;
    char *list = text_format("%s/.chips-files", shed->path);
    checkpoint_close(shed->checkpoint);
    bool removed =
        folder_clear(shed->folder, &shed->error) && unlink(list) == 0 && rmdir(shed->path) == 0;
    folder_close(shed->folder);
    free(list);
    free(shed);
    return removed ? 0 : -1;
}

static void save(struct shed *shed, uint8_t key, uint64_t wanted, uint64_t done) {
    struct record record = record_create((struct digest){{key}}, (struct range){0, wanted}, 3);
    ranges_add(&record.done, (struct range){0, done});
    record.counts.value[2] = (wide_t)done << 70;
    assert_ok(checkpoint_save(shed->checkpoint, &record, &shed->error), &shed->error);
    record_free(&record);
}

static uint64_t load(struct shed *shed, uint8_t key, uint64_t wanted) {
    struct record record = record_create((struct digest){{key}}, (struct range){0, wanted}, 3);
    assert_ok(checkpoint_load(shed->checkpoint, &record, &shed->error), &shed->error);
    uint64_t done = ranges_games(&record.done);
    assert_true(record.counts.value[2] == (wide_t)done << 70);
    record_free(&record);
    return done;
}

static void the_largest_fitting_record_is_reused(void **state) {
    struct shed *shed = *state;
    save(shed, 1, 100, 100);
    save(shed, 1, 1000, 300);
    save(shed, 1, 1000, 500);
    save(shed, 2, 1000, 1000);
    for (int pass = 0; pass < 2; pass++, reopen(shed)) {
        assert_int_equal(load(shed, 1, 50), 0);
        assert_int_equal(load(shed, 1, 400), 100);
        assert_int_equal(load(shed, 1, 1000), 500);
        assert_int_equal(load(shed, 2, 5000), 1000);
        assert_int_equal(load(shed, 3, 1000), 0);
    }
}

static void replaced_records_are_reclaimed(void **state) {
    struct shed *shed = *state;
    save(shed, 2, 7, 7);
    for (uint64_t done = 1; done <= 30000; done++)
        save(shed, 1, 100000, done);
    assert_ok(checkpoint_sync(shed->checkpoint, &shed->error), &shed->error);
    save(shed, 3, 9, 9);
    char *path = text_format("%s/%s", shed->path, CHECKPOINT_NAME);
    int file = open(path, O_RDONLY);
    assert_in_range(lseek(file, 0, SEEK_END), 1, 500);
    close(file);
    free(path);
    for (int pass = 0; pass < 2; pass++, reopen(shed))
        assert_int_equal(load(shed, 1, 100000) + load(shed, 2, 7) + load(shed, 3, 9), 30016);
}

static void damage_to_any_byte_costs_one_record(void **state) {
    struct shed *shed = *state;
    char *path = text_format("%s/%s", shed->path, CHECKPOINT_NAME);
    for (off_t at = 0, size = 1; at < size; at++) {
        assert_int_equal(truncate(path, 0), 0);
        reopen(shed);
        for (uint8_t key = 1; key <= 3; key++)
            save(shed, key, 100, 100);
        uint8_t byte;
        int file = open(path, O_RDWR);
        size = lseek(file, 0, SEEK_END);
        assert_int_equal(pread(file, &byte, 1, at), 1);
        byte ^= (uint8_t)(1 << at % 8);
        assert_int_equal(pwrite(file, &byte, 1, at), 1);
        close(file);
        reopen(shed);
        assert_int_equal(shed->warnings, 1);
        for (uint8_t key = 1; key <= 3; key++)
            assert_int_equal(load(shed, key, 100), at * 3 / size == key - 1 ? 0 : 100);
    }
    free(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_match_a_bitmap),
        cmocka_unit_test_setup_teardown(the_largest_fitting_record_is_reused, open_shed,
                                        close_shed),
        cmocka_unit_test_setup_teardown(replaced_records_are_reclaimed, open_shed, close_shed),
        cmocka_unit_test_setup_teardown(damage_to_any_byte_costs_one_record, open_shed, close_shed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
