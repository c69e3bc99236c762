/* `chips traps`: lists traps with which the first player wins Pick 15. */
#include "cli/command.h"

#include "base/grid.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/game/pick15.h"
#include "model/policy/describe.h"
#include "model/solve/exact.h"
#include "model/solve/seating.h"
#include "model/solve/values.h"

#include <math.h>

struct findings {
    struct trap *traps;
    size_t count;
    struct numbers safe_replies[PICK15_NUMBERS]; /* By opening. */
    const char *value;
    double best_win_rate; /* Against three-step. */
};

static void find_safe_replies(const struct game *game, struct findings *findings) {
    struct values values = values_solve(game, BEST_PLAY(payoff_score), game->start);
    findings->value = PICK15.verdicts[0][lround(values.loss[game->start])];
    for (unsigned opening = 0; opening < PICK15_NUMBERS; opening++)
        for (unsigned reply = 0; reply < PICK15_NUMBERS; reply++) {
            struct numbers picks = {2, .item = {(uint8_t)(opening + 1), (uint8_t)(reply + 1)}};
            struct numbers *safe = &findings->safe_replies[opening];
            position_t position;
            if (game->kind->read(game, &picks, &position) &&
                values.loss[position] != (double)FIRST_WINS)
                safe->item[safe->count++] = picks.item[1];
        }
    values_free(&values);
}

static struct findings find(void) {
    struct findings findings = {.traps = NEW_ARRAY(struct trap, MAX_TRAPS)};
    struct rules rules = PICK15.default_rules();
    struct lineup pair = {
        {*strategy_builtin(&PICK15, "exploit"), *strategy_builtin(&PICK15, "three-step")}};
    struct policy *policy = policy_create(&rules, &pair, NULL);
    struct exact *exact = exact_create(policy);
    findings.count = traps_find(findings.traps);
    findings.best_win_rate = exact->chances[FIRST_WINS];
    find_safe_replies(policy->game, &findings);
    exact_destroy(exact);
    policy_destroy(policy);
    return findings;
}

static json_t *describe(const struct findings *findings) {
    json_t *kinds[] = {json_array(), json_array()};
    json_t *replies = json_object();
    for (const struct trap *trap = findings->traps; trap < findings->traps + findings->count;
         trap++)
        json_array_append_new(kinds[trap->forced],
                              json_pack("{si si si si si s[ii]}", "a", trap->picks[0], "b",
                                        trap->picks[1], "c", trap->picks[2], "reply",
                                        trap->picks[3], "e", trap->picks[4], "winners",
                                        trap->winners[0], trap->winners[1]));

    for (int opening = 0; opening < PICK15_NUMBERS; opening++)
        json_object_set_new(replies, (char[]){(char)('1' + opening), '\0'},
                            describe_numbers(findings->safe_replies[opening]));
    return json_pack("{so so ss so sf}", "forced_reply", kinds[true], "free_choice", kinds[false],
                     "value", findings->value, "safe_replies", replies,
                     "best_win_rate_against_three_step", findings->best_win_rate);
}

static void print_traps(const struct findings *findings, bool forced) {
    struct grid grid = {0};
    size_t count = 0;
    grid_header(&grid, (const char *const[]){"a", "b", "c", "reply", forced ? "block" : "e",
                                             "then wins with", NULL});
    for (const struct trap *trap = findings->traps; trap < findings->traps + findings->count;
         trap++) {
        if (trap->forced != forced)
            continue;
        for (int i = 0; i < TRAP_PICKS; i++)
            grid_cell(&grid, "%d", trap->picks[i]);
        grid_cell(&grid, "%d or %d", trap->winners[0], trap->winners[1]);
        count++;
    }

    printf("\n%zu %s\n", count,
           forced
               ? "forced-reply traps: the first player must block at a+c-b, which leaves two wins."
               : "free-choice traps: there is nothing to block, and e leaves two wins.");
    grid_print(&grid, stdout);
}

/* Exact chances in this game have small denominators. */
static void print_fraction(double chance) {
    enum { MOST_DENOMINATOR = 362880 };
    int below = 1;
    while (below < MOST_DENOMINATOR && fabs(chance * below - round(chance * below)) > 1e-9)
        below++;
    printf("%.0f/%d (%s%%)", chance * below, below, text_figure(2, 100 * chance).text);
}

static void print_findings(const struct findings *findings) {
    puts("The first player picks a, the second b, and the first c, which forces the reply 15-a-c.");
    print_traps(findings, true);
    print_traps(findings, false);
    puts("\nThese are Su Jianlin's lists, which leave out traps where a+c-b is already taken.");
    printf("\nWith perfect play the game is a %s. The second player's safe replies:\n",
           findings->value);
    struct grid grid = {.left = 2};
    grid_header(&grid, (const char *const[]){"opening", "safe replies", NULL});
    for (int opening = 0; opening < PICK15_NUMBERS; opening++) {
        grid_cell(&grid, "%d", opening + 1);
        grid_cell(&grid, "%s", numbers_text(findings->safe_replies[opening]).text);
    }
    grid_print(&grid, stdout);
    fputs("\nAgainst three-step, the first player can win ", stdout);
    print_fraction(findings->best_win_rate);
    puts(" of games at no risk.\nSu Jianlin's 7/8 (kexue.fm/archives/1973) is a lower bound.");
}

static bool traps(struct invocation *invocation) {
    struct findings findings = find();
    if (invocation->options.value[OPTION_JSON])
        command_print_json(describe(&findings));
    else
        print_findings(&findings);
    free(findings.traps);
    return true;
}

const struct command TRAPS_COMMAND = {
    "traps",       "",    0, 0, TAKES(JSON), "list traps with which the first player wins Pick 15",
    "chips traps", traps,
};
