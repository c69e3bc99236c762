#include "cli/chosen.h"

#include "policy/policy_file.h"

static bool export_policy(struct invocation *invocation) {
    static const char *const FORMATS[] = {"json", "csv", NULL};
    struct chosen chosen = {0};
    int is_csv = false;
    bool loaded =
        options_choice(&invocation->options, OPTION_FORMAT, FORMATS, &is_csv, &invocation->error) &&
        chosen_read_policy(&chosen, invocation) && chosen_seat_players(&chosen, invocation);
    if (loaded)
        (is_csv ? policy_write_csv : policy_write_json)(chosen.policy, chosen.seat, stdout);
    chosen_free(&chosen);
    return loaded;
}

const struct command EXPORT_COMMAND = {
    "export",
    "[CONFIG]",
    0,
    1,
    TAKES_A_POLICY | TAKES(FORMAT) | TAKES(OPPONENT) | TAKES(SEAT),
    "print a strategy's policy as JSON or CSV",
    "chips export --strategy optimal --format csv > optimal.csv",
    export_policy,
};
