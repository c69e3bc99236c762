#include "cli/options.h"

#include "base/memory.h"
#include "base/text.h"
#include "study/config/value.h"

#include <getopt.h>
#include <string.h>

enum { FIRST_CODE = 256, OPERAND_CODE = 1 };

static const uint64_t ALWAYS = TAKES(LOG_JSON) | TAKES(QUIET) | TAKES(HELP) | TAKES(VERSION);

static const struct {
    const char *name;
    const char *argument;
    const char *help;
} TABLE[OPTIONS] = {
    [OPTION_STRATEGY] = {"--strategy", "NAME", "one of the config's strategies, or a built-in one"},
    [OPTION_OPPONENT] = {"--opponent", "NAME",
                         "the other seats of Pick 15 or a match; default the same"},
    [OPTION_GAME] = {"--game", "N", "the game's number, counted from 0"},
    [OPTION_POINT] = {"--point", "N",
                      "take the swept values and strategies of point N; see --dry-run"},
    [OPTION_OPEN] = {"--open", "LIST", "the open chips, such as 1,2,5,9 or 1-9; default all"},
    [OPTION_ROLL] = {"--roll", "N|A+B",
                     "the dice's total or faces; without it, advice before rolling"},
    [OPTION_PICKED] = {"--picked", "LIST", "Pick 15: the numbers picked so far, in order"},
    [OPTION_GOAL] = {"--goal", "GOAL",
                     "score, clear, payout, or in advise win; default by rank_by"},
    [OPTION_TO_BEAT] = {"--to-beat", "N",
                        "the best score so far in a match; by default for its last seat"},
    [OPTION_LEADERS] = {"--leaders", "N", "how many players have the score to beat; default 1"},
    [OPTION_SEAT] = {"--seat", "N", "the strategy's seat in Pick 15 or a match; default 1"},
    [OPTION_FORMAT] = {"--format", "json|csv", "default json, which 'policy:' can play"},
    [OPTION_VALUES] = {"--values", NULL, "print a CSV of what each reachable position is worth"},
    [OPTION_GRAPH] = {"--graph", NULL, "print every position and legal move of the rules as JSON"},
    [OPTION_TOP] = {"--top", "N", "how many mistakes to list; default 10"},
    [OPTION_WORKLOAD] = {"--workload", "NAME,...", "measure only these; default all"},
    [OPTION_DURATION] = {"--duration", "SECONDS", "a burn-in test that shows the rates over time"},
    [OPTION_COMPARE] = {"--compare", NULL,
                        "set the run beside saved records; default those shipped"},
    [OPTION_SHOW] = {"--show", NULL, "set saved records side by side, and measure nothing"},
    [OPTION_LABEL] = {"--label", "TEXT", "a name to keep in the record"},
    [OPTION_PAGE] = {"--out", "FILE", "the page to write; default coach.html"},
    [OPTION_RECORD] = {"--out", "FILE", "save the record; it replaces only another record"},
    [OPTION_TABLE_FORMAT] = {"--format", "table|csv",
                             "with --show: csv has a row for each record, device and workload"},
    [OPTION_CHART] = {"--chart", "FILE.svg", "with --show: also draw the records"},
    [OPTION_RANK_BY] = {"--rank-by", "MEASURE",
                        "mean, clear_rate or payout; default the config's rank_by"},
    [OPTION_FINDING] = {"--finding", NULL, "print only the finding"},
    [OPTION_VERDICTS] = {"--verdicts", NULL,
                         "print a table of which strategy is best in each case"},
    [OPTION_TABLE] = {"--table", NULL, "print a table with a row for each case and strategy"},
    [OPTION_CASES] = {"--cases", NULL,
                      "print a table with a row for each case, and columns for each strategy"},
    [OPTION_SHOW_FORMAT] =
        {"--format", "FORMAT",
         "that table's format: csv (the default), text, json, markdown or latex"},
    [OPTION_OUT] = {"--out", "DIR", "the result folder; default results/<name>"},
    [OPTION_EXAMPLE] = {"--example", "NAME", "use a built-in config; see 'chips examples'"},
    [OPTION_SET] = {"--set", "KEY=VALUE", "override a config key by its dotted path; repeatable"},
    [OPTION_DRY_RUN] = {"--dry-run", NULL, "validate, and list the points and the total games"},
    [OPTION_FRESH] = {"--fresh", NULL, "discard what chips wrote to the folder, and start again"},
    [OPTION_SHARD] = {"--shard", "I/N", "do part I of N, counted from 0"},
    [OPTION_SPLIT] = {"--split", "cost|games", "how shards share the work; default cost"},
    [OPTION_DEVICE] = {"--device", "SPEC",
                       "auto, gpu, cpu, builtin, reference, or indices like 0,2"},
    [OPTION_KERNEL] = {"--kernel", "cpu|gpu|direct",
                       "choose the kernel that plays; the results are the same"},
    [OPTION_WORK_GROUP] = {"--work-group", "N",
                           "force the GPU kernel's work-group size, up to its limit"},
    [OPTION_JSON] = {"--json", NULL, "print JSON"},
    [OPTION_LOG_JSON] = {"--log-json", NULL, "write progress and messages as lines of JSON"},
    [OPTION_QUIET] = {"--quiet", NULL, "print no progress and no notes"},
    [OPTION_HELP] = {"--help", NULL, "print this help"},
    [OPTION_VERSION] = {"--version", NULL, "print the version"},
};

/* Every command that reads a config takes --set, and so --example too. */
static uint64_t with_implied(uint64_t accepted) {
    return accepted | ALWAYS | (accepted & TAKES(SET) ? TAKES(EXAMPLE) : 0);
}

static bool refuse_unknown(const char *command, const char *given, uint64_t accepted,
                           struct error *error) {
    const char *names[OPTIONS + 1] = {0};
    for (size_t id = 0, count = 0; id < OPTIONS; id++)
        if (accepted >> id & 1)
            names[count++] = TABLE[id].name;

    char *name = text_prefix(given, strcspn(given, "="));
    char *advice = text_suggest(name, names);
    if (text_find(name, names) >= 0 && strchr(given, '='))
        error_set(error, STATUS_USAGE, "%s takes no value", name);
    else
        error_set(error, STATUS_USAGE, "'chips %s' has no option %s; %s", command, name, advice);
    free(advice);
    free(name);
    return false;
}

/* Whether this flag introduces the operands. It may then take the first after an equals sign, as in
 * --compare=FILE. */
static bool leads_operands(int id) {
    return id == OPTION_COMPARE || id == OPTION_SHOW;
}

/* `accepted` has a bit for each option to list. */
static void list_for_getopt(uint64_t accepted, struct option *known) {
    for (int id = 0; id < OPTIONS; id++) {
        if (!(accepted >> id & 1))
            continue;
        int argument = leads_operands(id) ? optional_argument : no_argument;
        if (TABLE[id].argument)
            argument = required_argument;
        *known++ = (struct option){TABLE[id].name + strlen("--"), argument, NULL, FIRST_CODE + id};
    }
}

/* The option that getopt_long() means by a code. */
static int id_of_code(int code) {
    if (code == 'h')
        return OPTION_HELP;
    return code == 'q' ? OPTION_QUIET : code - FIRST_CODE;
}

bool options_parse(struct options *options, int count, char **arguments, uint64_t accepted,
                   struct error *error) {
    struct option known[OPTIONS + 1] = {{0}};
    accepted = with_implied(accepted);
    list_for_getopt(accepted, known);
    *options = (struct options){.settings = NEW_ARRAY(const char *, (size_t)count),
                                .operands = NEW_ARRAY(const char *, (size_t)count)};

    opterr = 0;
    for (int code, at = 1; (code = getopt_long(count, arguments, "-:hq", known, NULL)) != -1;
         at = optind) {
        int id = id_of_code(code);
        if (code == '?')
            return refuse_unknown(arguments[0], arguments[at], accepted, error);
        bool is_a_path = id == OPTION_OUT || id == OPTION_RECORD || id == OPTION_PAGE;
        if (code == ':' || (is_a_path && optarg && !*optarg))
            return FAIL(error, STATUS_USAGE, "%s needs a value; see 'chips %s --help'",
                        arguments[at], arguments[0]);

        if (code == OPERAND_CODE || (leads_operands(id) && optarg))
            options->operands[options->operand_count++] = optarg;
        if (id == OPTION_SET)
            options->settings[options->setting_count++] = optarg;
        if (code != OPERAND_CODE)
            options->value[id] = optarg ? optarg : "";
    }
    while (optind < count) /* These came after "--". */
        options->operands[options->operand_count++] = arguments[optind++];
    return true;
}

void options_free(struct options *options) {
    free(options->settings);
    free(options->operands);
}

const char *options_name(enum option_id id) {
    return TABLE[id].name;
}

void options_print_help(uint64_t accepted, FILE *file) {
    for (int id = 0; id < OPTIONS; id++) {
        if (!(with_implied(accepted) >> id & 1))
            continue;
        char *usage =
            text_format("%s %s", TABLE[id].name, TABLE[id].argument ? TABLE[id].argument : "");
        fprintf(file, "  %-24s %s\n", usage, TABLE[id].help);
        free(usage);
    }
}

static struct node as_node(const struct options *options, enum option_id id) {
    return (struct node){{TABLE[id].name, 0, 0}, NODE_TEXT, .text = (char *)options->value[id]};
}

bool options_number(const struct options *options, enum option_id id, uint64_t least, uint64_t most,
                    uint64_t *number, struct error *error) {
    struct node node = as_node(options, id);
    return !node.text || value_whole(&node, "the value", least, most, number, error);
}

bool options_choice(const struct options *options, enum option_id id, const char *const *names,
                    int *index, struct error *error) {
    struct node node = as_node(options, id);
    return !node.text || value_choice(&node, "value", names, index, error);
}

bool options_require(const struct options *options, enum option_id id, struct error *error) {
    return options->value[id] || FAIL(error, STATUS_USAGE, "%s %s is needed: %s", TABLE[id].name,
                                      TABLE[id].argument, TABLE[id].help);
}
