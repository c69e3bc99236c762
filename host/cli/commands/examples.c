/* `chips examples`: lists or prints the configs that are built into the program. */
#include "cli/command.h"

#include "base/text.h"
#include "study/config/load.h"

#include <stdlib.h>
#include <string.h>

static char *question_of(const struct example *example) {
    const char *start = example->text + strspn(example->text, "# ");
    return text_prefix(start, strcspn(start, "\r\n"));
}

static void list_examples(bool as_json) {
    json_t *list = json_array();
    for (const struct example *example = EXAMPLES; example->name; example++) {
        char *question = question_of(example);
        json_array_append_new(list,
                              json_pack("{ss ss}", "name", example->name, "question", question));
        if (!as_json)
            printf("%-14s %s\n", example->name, question);
        free(question);
    }

    if (as_json) {
        command_print_json(list);
        return;
    }
    json_decref(list);
    puts("\nRun one with 'chips run --example NAME', or copy it with 'chips examples NAME > "
         "mine.yaml'.");
}

static bool print_as_json(const struct example *example, struct error *error) {
    struct config *config = config_load((struct config_request){.example = example->name}, error);
    if (config)
        command_print_json(config_as_written(config));
    config_destroy(config);
    return config != NULL;
}

static bool show_examples(struct invocation *invocation) {
    const struct options *options = &invocation->options;
    if (!options->operand_count) {
        list_examples(options->value[OPTION_JSON]);
        return true;
    }
    const struct example *example = example_find(options->operands[0], &invocation->error);
    if (example && options->value[OPTION_JSON])
        return print_as_json(example, &invocation->error);
    if (example)
        fputs(example->text, stdout);
    return example != NULL;
}

const struct command EXAMPLES_COMMAND = {
    "examples",
    "[NAME]",
    0,
    1,
    TAKES(JSON),
    "list the example configs, or print one to copy and edit",
    "chips examples pub > mine.yaml",
    show_examples,
};
