#include "schedule/drive.h"

bool drive_play(struct drive *drive, struct range range, struct counts *counts,
                struct error *error) {
    while (range.first < range.end) {
        struct range launch = pace_cut(&drive->pace, range);
        struct batch batch;
        if (!engine_play(drive->engine, &drive->job, launch, &batch, error))
            return false;
        uint64_t games = launch.end - launch.first;
        bool passed = check_counts(&batch.counts, games, &drive->expected, error);
        counts_add(counts, &batch.counts);
        counts_free(&batch.counts);
        if (!passed)
            return false;
        pace_record(&drive->pace, games, batch.seconds);
        drive->kernel = batch.kernel;
        range.first = launch.end;
    }
    return true;
}
