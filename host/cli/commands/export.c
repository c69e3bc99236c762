/* `chips export`: writes a strategy's moves, or the game's graph, for other programs. */
#include "cli/chosen.h"

#include "base/text.h"
#include "model/policy/policy_file.h"
#include "model/solve/advice.h"
#include "model/solve/picks.h"

static bool check_values(const struct chosen *chosen, bool is_csv, struct error *error) {
    if (chosen->point.rules.kind->seats > 1)
        return FAIL(
            error, STATUS_USAGE,
            "--values gives scores, and %s has none; ask about a position with 'chips advise'",
            chosen->config->kind->name);
    return is_csv || FAIL(error, STATUS_USAGE, "--values prints only CSV; leave out --format");
}

static bool export_graph(struct invocation *invocation) {
    enum { MOST_CHIPS = 16, MOST_STATES = 1 << 25 };
    struct config *config = command_config(invocation, 0, NULL);
    struct point point;
    bool valid = config && choose_point(invocation, config, &point);
    const struct rules *rules = &point.rules;
    if (valid && (!rules->kind->has_chips || rules->chips.count > MOST_CHIPS ||
                  board_count_positions(rules, MAX_CHIP_VALUE) * rules_count_rolls(rules) >
                      (double)MOST_STATES))
        valid = FAIL(&invocation->error, STATUS_USAGE,
                     "a graph is for a game of Chips with up to %d chips, and up to %s pairs of a "
                     "position and a roll",
                     MOST_CHIPS, text_grouped(MOST_STATES).text);

    if (valid)
        graph_write_json(rules, stdout);
    config_destroy(config);
    return valid;
}

static bool export_policy(struct invocation *invocation) {
    if (invocation->options.value[OPTION_GRAPH])
        return export_graph(invocation);
    static const char *const FORMATS[] = {"json", "csv", NULL};
    struct chosen chosen = {0};
    bool wants_values = invocation->options.value[OPTION_VALUES];
    int is_csv = wants_values;
    bool loaded =
        options_choice(&invocation->options, OPTION_FORMAT, FORMATS, &is_csv, &invocation->error) &&
        chosen_read_policy(&chosen, invocation) &&
        (!wants_values || check_values(&chosen, is_csv, &invocation->error)) &&
        chosen_seat_players(&chosen, invocation);
    if (loaded && wants_values) {
        positions_write_csv(chosen.policy, stdout);
    } else if (loaded) {
        picks_prepare(chosen.policy);
        (is_csv ? policy_write_csv : policy_write_json)(chosen.policy, chosen.seat, stdout);
    }
    chosen_free(&chosen);
    return loaded;
}

const struct command EXPORT_COMMAND = {
    "export",
    "[CONFIG]",
    0,
    1,
    TAKES_A_POLICY | TAKES(FORMAT) | TAKES(VALUES) | TAKES(GRAPH) | TAKES(OPPONENT) | TAKES(SEAT),
    "print a strategy's move in every position",
    "chips export --strategy optimal --format csv > optimal.csv",
    export_policy,
};
