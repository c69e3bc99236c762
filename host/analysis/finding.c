#include "analysis/finding.h"
#include "analysis/effects.h"
#include "analysis/sentence.h"
#include "analysis/winners.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_WINNERS = 3 };

static void put_settings(FILE *file, const char *before, const struct pools *pools, uint32_t pool) {
    char *text = pool_settings_text(pools, pool);
    put_name(file, before, text);
    free(text);
}

static void say_figure(const struct pools *pools, FILE *file) {
    put_subject(file, pools, NULL, pool_strategy(pools, 0));
    fprintf(file, " has a %s of ", pools_measure(pools)->noun);
    put_value(file, pools, 0);
    fputs(".\n", file);
}

static void say_settings(const struct pools *pools, struct subset subset, FILE *file) {
    struct ranking ranking = rank_subset(pools, subset);
    char *name = pool_name(pools, ranking.best);
    struct estimate worst = pool_estimate(pools, ranking.worst);
    bool is_clear = gap_is_clear(ranking.range);
    put_name(file, "", name);
    free(name);
    if (pools_scales(pools)->values.count > 1)
        put_name(file, ", scored by ", pool_scale(pools, ranking.best));
    fputs(pools_scales(pools)->values.count > 1 ? "," : "", file);
    if (!is_clear) {
        fprintf(file, " has the same %s in all %s settings%s.\n", pools_measure(pools)->noun,
                text_grouped(subset.count).text,
                gap_is_tie(ranking.range) ? " (exact)" : ", within the noise");
        return;
    }
    put_settings(file, " does best with ", pools, ranking.best);
    fprintf(file, ": a %s of ", pools_measure(pools)->noun);
    put_value(file, pools, ranking.best);
    fprintf(file, ", against %s at worst", amount_of_value(pools, worst.value).text);
    if (worst.is_exact != pool_estimate(pools, ranking.best).is_exact)
        fputs(worst.is_exact ? " (exact)" : " (simulated)", file);
    if (ranking.level)
        fprintf(file, "; %s other %s %s", text_grouped(ranking.level).text,
                ranking.level > 1 ? "settings are" : "setting is",
                gap_is_tie(ranking.lead) ? "as good" : "within the noise of it");
    fputs(".\n", file);
}

/* Whether the sweep varies only strategies' settings, including one of this pool's strategy. */
static bool is_tuned(const struct pools *pools, uint32_t pool) {
    bool is_own = false;
    for (size_t i = 0; i < pools->key_count; i++) {
        if (pools->factors[i].values.count < 2)
            continue;
        if (!key_is_of_strategy(pools->factors[i].name))
            return false;
        is_own |= key_is_of_pool(pools, pools->factors[i].name, pool);
    }
    return is_own && !has_opponents(pools);
}

static void say_best_settings(const struct pools *pools, bool is_alone, FILE *file) {
    bool has_own_keys = false;
    for (size_t i = 0; i < pools->key_count; i++)
        has_own_keys |= key_is_of_strategy(pools->factors[i].name);
    if (!is_alone && !has_own_keys)
        return;
    struct partition lineups = partition_lineups(pools);
    for (uint32_t set = 0, said = 0; set < lineups.count && said < MOST_WINNERS; set++) {
        struct subset subset = partition_subset(&lineups, set);
        if (subset.count > 1 && (is_alone || is_tuned(pools, *subset.members))) {
            say_settings(pools, subset, file);
            said++;
        }
    }
    partition_free(&lineups);
}

static void say_effects(const struct effects *effects, FILE *file) {
    const struct pools *pools = effects->pools;
    const struct factor *scales = pools_scales(pools);
    for (size_t i = 0; i + 1 < effects->count; i++) {
        const struct effect *top = &effects->item[i], *next = top + 1;
        if ((i && top[-1].scale == top->scale) || next->scale != top->scale ||
            !gap_is_clear(top->range))
            continue;
        if (scales->values.count > 1) {
            put_name(file, "Scored by ", factor_text(scales, top->scale));
            fputs(", ", file);
        }
        put_name(file, "", top->keys);
        if (top->range.value - next->range.value > hypot(top->range.margin, next->range.margin)) {
            fprintf(file, " matters most: on average it moves the %s by %s",
                    pools_measure(pools)->noun, amount_of_gap(pools, top->range.value).text);
            put_name(file, ", and ", next->keys);
            fprintf(file, " by %s", amount_of_gap(pools, next->range.value).text);
        } else {
            put_name(file, " and ", next->keys);
            fprintf(file, " move the %s by %s and %s on average, too close to rank",
                    pools_measure(pools)->noun, amount_of_gap(pools, top->range.value).text,
                    amount_of_gap(pools, next->range.value).text);
        }
        fputs(pools->sampled && pools->sampled < pools->count
                  ? " (from both exact and simulated values).\n"
                  : ".\n",
              file);
    }
}

void finding_write(const struct cases *cases, const struct effects *effects, FILE *file) {
    const struct pools *pools = cases->pools;
    if (pools->count == 1)
        say_figure(pools, file);
    winners_say(cases, file);
    say_best_settings(pools, !cases->count && !cases->optimal_name, file);
    say_effects(effects, file);
}
