#include "engine/drive.h"

#include "base/clock.h"

static bool await_batch(struct engine *engine, struct batch *batch, struct error *error) {
    for (double since = clock_now(); engine_collect(engine, batch, error);) {
        if (batch->counts.value)
            return true;
        if (!engine_plays_on_host(engine))
            clock_back_off(since);
    }
    return false;
}

bool drive_play(struct drive *drive, struct range range, struct counts *counts,
                struct error *error) {
    uint64_t sizes[ENGINE_QUEUE];
    for (size_t submitted = 0, collected = 0; range.first < range.end || collected < submitted;) {
        if (range.first < range.end && submitted - collected < ENGINE_QUEUE) {
            struct range launch = pace_cut(&drive->pace, range);
            if (!engine_submit(drive->engine, &drive->job, launch, error))
                return false;
            sizes[submitted++ % ENGINE_QUEUE] = launch.end - launch.first;
            range.first = launch.end;
            continue;
        }
        struct batch batch;
        if (!await_batch(drive->engine, &batch, error))
            return false;
        uint64_t games = sizes[collected++ % ENGINE_QUEUE];
        bool passed = check_counts(&batch.counts, games, &drive->expected, error);
        counts_add(counts, &batch.counts);
        counts_free(&batch.counts);
        if (!passed)
            return false;
        pace_record(&drive->pace, games, batch.seconds);
        drive->kernel = batch.kernel;
    }
    return true;
}
