#include "cli/chosen.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/game/rule_keys.h"
#include "model/solve/seating.h"
#include "report/analysis/words.h"

#include <string.h>

/* The defaults may not be the box that the user has in mind, so every answer names its rules. */
static void tell_of_rules(const struct observer *observer, const struct rules *rules) {
    json_t *described = describe_rules(rules);
    json_t *value;
    char *text = NULL;
    const char *name;
    json_object_foreach(described, name, value) {
        char *path = text_format("rules.%s", name);
        char *label = words_of_key(path);
        char *words = words_of_value(path, value);
        text_append(&text, "%s%s: %s", text ? "; " : "", label, words);
        free(words);
        free(label);
        free(path);
    }

    if (text)
        observer_tell(observer, URGENCY_NOTE, "Using these rules: %s.", text);
    free(text);
    json_decref(described);
}

bool choose_point(struct invocation *invocation, struct config *config, struct point *point) {
    uint64_t index = 0;
    if (!options_number(&invocation->options, OPTION_POINT, 0, config->points - 1, &index,
                        &invocation->error))
        return false;

    config_point(config, index, point);
    if (config->sweep.combinations > 1) {
        char *text = command_swept_text(config, point);
        observer_tell(&invocation->observer, URGENCY_NOTE,
                      "Using the swept values %s; choose others with --point or --set.", text);
        free(text);
    }
    tell_of_rules(&invocation->observer, &point->rules);
    return true;
}

const char *const GOAL_NAMES[] = {"score", "clear", "payout", NULL};

/* The goal that the config's `rank_by` names. As in the results, a point that has no payout is
 * ranked by its score. */
enum worth point_goal(const struct point *point) {
    if (!point->rank_by || !point->rules.kind->has_chips)
        return WORTH_SCORE;
    if (strcmp(point->rank_by, "payout") == 0)
        return point->rules.payout.is_set ? WORTH_PAYOUT : WORTH_SCORE;
    return WORTH_CLEAR;
}

bool choose_goal(struct invocation *invocation, const struct point *point, enum worth *goal) {
    const struct rules *rules = &point->rules;
    struct error *error = &invocation->error;
    int index = (int)point_goal(point);
    if (!options_choice(&invocation->options, OPTION_GOAL, GOAL_NAMES, &index, error))
        return false;
    if (!invocation->options.value[OPTION_GOAL] && index != WORTH_SCORE)
        observer_tell(&invocation->observer, URGENCY_NOTE,
                      "Using --goal %s, since the config has 'rank_by: %s'.", GOAL_NAMES[index],
                      point->rank_by);
    *goal = (enum worth)index;
    if (*goal != WORTH_SCORE && !rules->kind->has_chips)
        return FAIL(error, STATUS_USAGE, "%s is played for the win; leave out --goal",
                    rules->kind->name);

    return *goal != WORTH_PAYOUT || rules->payout.is_set ||
           FAIL(error, STATUS_USAGE,
                "--goal payout needs something to play for; add a rule like --set "
                "'rules.payout={0: 10, other: -1}'");
}

static bool read_point(struct chosen *chosen, struct invocation *invocation, unsigned needs) {
    return command_devices(invocation, &chosen->devices) &&
           (chosen->config = command_config(invocation, needs, NULL)) &&
           choose_point(invocation, chosen->config, &chosen->point);
}

static bool read_lineup(struct chosen *chosen, const struct options *options, struct error *error) {
    const char *own = options->value[OPTION_STRATEGY];
    const char *other = options->value[OPTION_OPPONENT];
    unsigned seats = point_seats(&chosen->point);
    uint64_t number = 1;
    /* Without --strategy, each seat keeps the strategy that the point gives it. */
    bool has_own = chosen->config->strategies &&
                   (options->value[OPTION_POINT] || chosen->config->strategies == 1);
    if ((!has_own && !options_require(options, OPTION_STRATEGY, error)) ||
        !options_number(options, OPTION_SEAT, 1, seats, &number, error))
        return false;
    if (other && seats == 1)
        return FAIL(error, STATUS_USAGE, "%s has no opponent; leave out --opponent",
                    chosen->config->kind->name);

    chosen->seat = (unsigned)number - 1;
    for (unsigned seat = 0; seat < seats; seat++) {
        bool is_other = other && seat != chosen->seat;
        const char *name = is_other ? other : own;
        const char *option = is_other ? "--opponent" : "--strategy";
        if (name && !config_seat(chosen->config, &chosen->point, seat, name, option, error))
            return false;
    }
    return true;
}

bool chosen_read_policy(struct chosen *chosen, struct invocation *invocation) {
    struct point *point = &chosen->point;
    if (!read_point(chosen, invocation, NEEDS_EXACT | NEEDS_TABLES) ||
        !read_lineup(chosen, &invocation->options, &invocation->error))
        return false;
    if (!point->match.players)
        return true;

    point->lineup = lineup_of_turn(&point->lineup, chosen->seat);
    point->match = (struct match_rules){0};
    chosen->seat = 0;
    if (point->lineup.seats->plays_to_win)
        return FAIL(&invocation->error, STATUS_USAGE,
                    "optimal-win plays differently for each score to beat, so it has no one set of "
                    "moves; ask about a position with 'chips advise --to-beat N'");
    observer_tell(
        &invocation->observer, URGENCY_NOTE,
        "This covers one turn of the match. The strategy plays the same way in every seat.");
    return true;
}

bool chosen_read_game(struct chosen *chosen, struct invocation *invocation) {
    const struct options *options = &invocation->options;
    const struct point *point = &chosen->point;
    if (!read_point(chosen, invocation, 0))
        return false;
    if (point->match.players && chosen->config->strategies && !options->value[OPTION_STRATEGY] &&
        !options->value[OPTION_OPPONENT] && !options->value[OPTION_SEAT])
        return true;
    return read_lineup(chosen, options, &invocation->error) &&
           (!point->match.players ||
            match_is_solvable(&point->match, &point->rules, &point->lineup) ||
            FAIL(&invocation->error, STATUS_USAGE, "%s", MATCH_LIMIT_TEXT));
}

bool chosen_seat_players(struct chosen *chosen, struct invocation *invocation) {
    const struct point *point = &chosen->point;
    const struct learning *learning = lineup_learning(&point->lineup);
    if (point->match.players) {
        chosen->cache = cache_create(USUAL_CACHE_BYTES);
        cache_set_disk(chosen->cache, &invocation->disk_cache);
        chosen->match = match_hold(chosen->cache, &point->match, &point->rules, &point->lineup);
        return true;
    }
    if (!learning) {
        chosen->policy = policy_create(&point->rules, &point->lineup, &invocation->disk_cache);
        return true;
    }
    if (!learning->games)
        return FAIL(&invocation->error, STATUS_USAGE,
                    "a learner needs training games; add --set games=1e8");

    struct run run = {
        .devices = chosen->devices, .observer = &invocation->observer, .stop = invocation->stop};
    char *folder = command_folder(invocation, chosen->config);
    devices_prepare(chosen->devices);
    if (run_training(&run, point, folder, &invocation->error))
        chosen->policy = policy_create(&point->rules, &run.trained, &invocation->disk_cache);

    console_clear(&invocation->console);
    lineup_release(&run.trained);
    free(folder);
    return chosen->policy != NULL;
}

void chosen_free(struct chosen *chosen) {
    if (chosen->cache) {
        cache_release(chosen->cache, chosen->match);
        cache_destroy(chosen->cache);
    }
    policy_destroy(chosen->policy);
    config_destroy(chosen->config);
}
