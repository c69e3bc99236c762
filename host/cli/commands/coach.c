/* `chips coach`: writes a page on which to play the game with hints. */
#include "cli/chosen.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/game/kinds.h"
#include "report/analysis/words.h"
#include "report/coach/coach.h"

#include <strings.h>

/* Names a box by the swept values of its rules. Returns NULL if the rules are not swept. */
static char *name_box(struct config *config, const struct point *point) {
    struct settings swept = config_study(config).settings_of(config, point);
    char *name = NULL;
    for (const struct setting *at = swept.item; at < swept.item + swept.count; at++) {
        if (strncasecmp(at->key, "rules", 5) != 0)
            continue;
        char *key = words_of_key(at->key);
        char *value = words_of_setting(at);
        text_append(&name, "%s%s: %s", name ? "; " : "", key, value);
        free(value);
        free(key);
    }
    settings_free(&swept);
    return name;
}

/* Adds a box for each different set of rules in the config. */
static bool add_boxes(struct coach *coach, struct config *config, struct error *error) {
    for (size_t index = 0; index < config->points; index++) {
        struct point point;
        config_point(config, index, &point);
        size_t known = 0;
        while (known < coach->count && !rules_equal(&coach->boxes[known].rules, &point.rules))
            known++;
        if (known < coach->count)
            continue;

        if (coach->count == MOST_BOXES)
            return FAIL(error, STATUS_USAGE,
                        "the config sweeps more than %d sets of rules, which is the most that a "
                        "page can offer; shorten the sweep",
                        MOST_BOXES);
        coach->boxes[coach->count++] = (struct coach_box){point.rules, name_box(config, &point),
                                                          GOAL_NAMES[point_goal(&point)]};
    }
    return true;
}

static bool write_coach(struct invocation *invocation) {
    const struct options *options = &invocation->options;
    const char *path = options->value[OPTION_PAGE] ? options->value[OPTION_PAGE] : "coach.html";
    struct coach *coach = NEW(struct coach);
    struct config *config = NULL;
    bool done = true;
    if (options->operand_count || options->setting_count || options->value[OPTION_EXAMPLE]) {
        config = command_config(invocation, 0, NULL);
        done = config && add_boxes(coach, config, &invocation->error);
    } else {
        coach_add_common_boxes(coach);
    }
    if (done && config && config->most_players)
        observer_tell(&invocation->observer, URGENCY_NOTE,
                      "The coach is for one player, so the config's match is left out.");

    done = done && coach_write(coach, path, &invocation->error);
    if (done) {
        char *shown = text_printable(path, "");
        puts(shown);
        free(shown);
    }

    coach_free(coach);
    free(coach);
    config_destroy(config);
    return done;
}

const struct command COACH_COMMAND = {
    "coach",
    "[CONFIG]",
    0,
    1,
    TAKES(PAGE) | TAKES(SET),
    "write a web page on which anyone can play, with hints and a review",
    "chips coach --set rules.chips=9 --out my-box.html",
    write_coach,
};
