#include "cli/listing.h"

#include "base/text.h"
#include "config/points.h"
#include "study/split.h"

#include <stdlib.h>

static void print_slice(const struct study *study, const struct point *point, struct range games) {
    struct settings settings = study->settings_of(study->source, point);
    char *swept = settings_text(&settings), *name = lineup_name(&point->lineup, point_seats(point));
    char *line = text_format("%zu  %s  %s%s games", point->index, name,
                             point->precision > 0 ? "at most " : "",
                             text_grouped((double)range_games(games)).text);
    if (range_games(games) < point->games)
        text_append(&line, " of %s", text_grouped((double)point->games).text);
    text_append(&line, "%s%s", *swept ? "  " : "", swept);
    char *shown = text_printable(line, "");
    puts(shown);
    free(shown);
    free(line);
    free(name);
    free(swept);
    settings_free(&settings);
}

void listing_print(struct config *config, struct shard shard, const struct observer *observer) {
    struct study study = config_study(config);
    config->observer = observer;
    struct split *split = split_create(&study, shard.count ? shard : (struct shard){0});
    observer_solve(observer, "checking", 1);
    config->observer = NULL;
    size_t count;
    struct slice *slices = split_slices(split, shard.index, &count);
    bool is_capped = false;
    wide_t games = 0, training = 0, repeated = 0;
    for (const struct slice *slice = slices; slice < slices + count; slice++) {
        struct point point;
        config_point(config, slice->point, &point);
        print_slice(&study, &point, slice->games);
        is_capped |= point.precision > 0;
        games += range_games(slice->games);
        training += point_training_games(&point);
        repeated += range_games(slice->games) < point.games ? point_training_games(&point) : 0;
    }
    if (shard.count)
        printf("Shard %u/%u: ", shard.index, shard.count);
    printf("%s point%s, %s%s games in all", text_grouped((double)count).text, count == 1 ? "" : "s",
           is_capped ? "at most " : "", text_grouped((double)games).text);
    if (training)
        printf(", after %s training games", text_grouped((double)training).text);
    if (repeated)
        printf(", of which another shard repeats %s", text_grouped((double)repeated).text);
    puts(".");
    free(slices);
    split_destroy(split);
}
