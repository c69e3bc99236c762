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
    [OPTION_STRATEGY] = {"--strategy", "NAME",
                         "the name of a strategy in the config, or of a built-in one"},
    [OPTION_OPPONENT] = {"--opponent", "NAME",
                         "the strategy of the other players (default: the same one)"},
    [OPTION_GAME] = {"--game", "N", "the game's number, counted from 0"},
    [OPTION_POINT] = {"--point", "N", "use row N of the list that 'chips run --dry-run' prints"},
    [OPTION_OPEN] = {"--open", "LIST", "the open chips, such as 1,2,5,9 or 1-9 (default: all)"},
    [OPTION_ROLL] = {"--roll", "N|A+B",
                     "the total rolled, or each die; omit it for advice before the roll"},
    [OPTION_PICKED] = {"--picked", "LIST", "Pick 15: the numbers picked so far, in order"},
    [OPTION_GOAL] = {"--goal", "GOAL",
                     "what to play for: score, clear or payout; advise also takes win"},
    [OPTION_TO_BEAT] = {"--to-beat", "N", "play to beat an opponent's score of N"},
    [OPTION_LEADERS] = {"--leaders", "N", "how many opponents have that score (default: 1)"},
    [OPTION_SEAT] = {"--seat", "N", "the player's place in the order of play (default: 1)"},
    [OPTION_FORMAT] = {"--format", "json|csv",
                       "json (the default) can be used as a strategy; csv is for reading"},
    [OPTION_VALUES] = {"--values", NULL,
                       "print each position's expected score as CSV, instead of the moves"},
    [OPTION_GRAPH] = {"--graph", NULL, "print every position and legal move of the rules as JSON"},
    [OPTION_TOP] = {"--top", "N", "how many mistakes to list (default: 10)"},
    [OPTION_WORKLOAD] = {"--workload", "NAME,...",
                         "measure only these workloads, such as fewest,random"},
    [OPTION_DURATION] = {"--duration", "SECONDS",
                         "measure for this long and print each round, as a burn-in test"},
    [OPTION_COMPARE] = {"--compare", NULL,
                        "measure, and compare with saved records (default: the shipped ones)"},
    [OPTION_SHOW] = {"--show", NULL, "compare saved records with each other, without measuring"},
    [OPTION_LABEL] = {"--label", "TEXT", "a name for this machine, to keep in the record"},
    [OPTION_PAGE] = {"--out", "FILE", "the page to write (default: coach.html)"},
    [OPTION_RECORD] = {"--out", "FILE", "save the measurements as a record, in JSON"},
    [OPTION_TABLE_FORMAT] = {"--format", "table|csv",
                             "with --show: csv has a row for each record, device and workload"},
    [OPTION_CHART] = {"--chart", "FILE.svg", "with --show: also draw a chart of the records"},
    [OPTION_RANK_BY] = {"--rank-by", "MEASURE",
                        "rank the strategies by mean, clear_rate or payout"},
    [OPTION_FINDING] = {"--finding", NULL,
                        "print only the closing sentences, which say what is best"},
    [OPTION_VERDICTS] = {"--verdicts", NULL,
                         "print which strategy is best for each combination of swept values"},
    [OPTION_TABLE] = {"--table", NULL,
                      "print a row for each strategy and combination of swept values"},
    [OPTION_CASES] = {"--cases", NULL, "like --table, but with the strategies side by side"},
    [OPTION_SHOW_FORMAT] = {"--format", "FORMAT",
                            "the table's format: csv (the default), text, json, markdown or latex"},
    [OPTION_OUT] = {"--out", "DIR", "the result folder (default: results/NAME, after the config)"},
    [OPTION_EXAMPLE] = {"--example", "NAME", "use a built-in config; see 'chips examples'"},
    [OPTION_SET] = {"--set", "KEY=VALUE",
                    "change a config key, as in rules.chips=9; can be repeated"},
    [OPTION_DRY_RUN] = {"--dry-run", NULL, "check the config and list the work, without playing"},
    [OPTION_FRESH] = {"--fresh", NULL,
                      "discard the folder's stored games and results, and start again"},
    [OPTION_SHARD] = {"--shard", "I/N", "play only part I of N, counted from 0; see 'chips merge'"},
    [OPTION_SPLIT] = {"--split", "cost|games",
                      "give shards equal estimated times (the default) or equal games"},
    [OPTION_DEVICE] = {"--device", "SPEC",
                       "where to play: auto, gpu, cpu, or numbers from 'chips devices'"},
    [OPTION_KERNEL] = {"--kernel", "cpu|gpu|direct",
                       "choose the kernel by hand; this changes only the speed"},
    [OPTION_WORK_GROUP] = {"--work-group", "N",
                           "set the GPU work-group size by hand; this changes only the speed"},
    [OPTION_JSON] = {"--json", NULL, "print JSON"},
    [OPTION_LOG_JSON] = {"--log-json", NULL, "write progress and messages as lines of JSON"},
    [OPTION_QUIET] = {"--quiet", NULL, "print only results, warnings and errors"},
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
