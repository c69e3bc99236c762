#include "cli/chosen.h"

#include "policy/policy_file.h"
#include "solve/positions.h"

static bool check_values(const struct chosen *chosen, bool is_csv, struct error *error) {
    if (chosen->point.rules.kind->seats > 1)
        return FAIL(
            error, STATUS_USAGE,
            "--values gives scores, and %s has none; ask about a position with 'chips advise'",
            chosen->config->kind->name);
    return is_csv || FAIL(error, STATUS_USAGE, "--values prints only CSV; leave out --format");
}

static bool export_policy(struct invocation *invocation) {
    static const char *const FORMATS[] = {"json", "csv", NULL};
    struct chosen chosen = {0};
    bool wants_values = invocation->options.value[OPTION_VALUES];
    int is_csv = wants_values;
    bool loaded =
        options_choice(&invocation->options, OPTION_FORMAT, FORMATS, &is_csv, &invocation->error) &&
        chosen_read_policy(&chosen, invocation) &&
        (!wants_values || check_values(&chosen, is_csv, &invocation->error)) &&
        chosen_seat_players(&chosen, invocation);
    if (loaded && wants_values)
        positions_write_csv(chosen.policy, stdout);
    else if (loaded)
        (is_csv ? policy_write_csv : policy_write_json)(chosen.policy, chosen.seat, stdout);
    chosen_free(&chosen);
    return loaded;
}

const struct command EXPORT_COMMAND = {
    "export",
    "[CONFIG]",
    0,
    1,
    TAKES_A_POLICY | TAKES(FORMAT) | TAKES(VALUES) | TAKES(OPPONENT) | TAKES(SEAT),
    "print a strategy's policy, or the value of each position",
    "chips export --strategy optimal --format csv > optimal.csv",
    export_policy,
};
