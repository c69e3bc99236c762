#include "cli/subject.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/settings.h"
#include "study/train.h"

#include <strings.h>

bool subject_choose_point(struct invocation *invocation, struct config *config,
                          struct point *point) {
    uint64_t index = 0;
    if (!options_number(&invocation->options, OPTION_POINT, 0, config->points - 1, &index,
                        &invocation->error))
        return false;
    config_point(config, index, point);
    if (config->sweep.combinations > 1) {
        json_t *values = sweep_describe_values(&config->sweep, point->combination);
        struct settings settings = settings_from_json(values);
        char *text = settings_text(&settings);
        settings_free(&settings);
        observer_tell(&invocation->observer, URGENCY_NOTE,
                      "The sweep is at %s; choose with --point or --set.", text);
        free(text);
        json_decref(values);
    }
    return true;
}

static bool load_point(struct subject *subject, struct invocation *invocation,
                       struct point *point) {
    const struct options *options = &invocation->options;
    struct error *error = &invocation->error;
    const char *own = options->value[OPTION_STRATEGY], *other = options->value[OPTION_OPPONENT];
    unsigned seats = subject->config->kind->seats;
    uint64_t seat = 1;
    if (!options_number(options, OPTION_SEAT, 1, seats, &seat, error) ||
        !subject_choose_point(invocation, subject->config, point))
        return false;
    if (other && seats == 1)
        return FAIL(error, STATUS_USAGE, "%s has no opponent; leave out --opponent",
                    subject->config->kind->name);
    subject->seat = (unsigned)seat - 1;
    return config_seat(subject->config, point, subject->seat, own, "--strategy", error) &&
           (seats == 1 || config_seat(subject->config, point, !subject->seat, other ? other : own,
                                      "--opponent", error));
}

bool subject_load(struct subject *subject, struct invocation *invocation, unsigned needs) {
    struct crew_request crew;
    struct point point;
    if (!options_require(&invocation->options, OPTION_STRATEGY, &invocation->error) ||
        !command_crew(invocation, &crew) ||
        !(subject->config = command_config(invocation, needs, NULL)) ||
        !load_point(subject, invocation, &point))
        return false;
    if (point_learning(&point) && !point_learning(&point)->games)
        return FAIL(&invocation->error, STATUS_USAGE,
                    "Learn needs training games; add --set games=1e8");
    subject->experiment = experiment_create(&point, &subject->setups);
    char *folder = command_folder(invocation, subject->config);
    bool trained = train_experiment(subject->experiment, folder, crew, &invocation->observer,
                                    &invocation->error);
    free(folder);
    subject->play = trained ? experiment_play(subject->experiment) : NULL;
    return trained;
}

void subject_free(struct subject *subject) {
    experiment_destroy(subject->experiment);
    setups_free(&subject->setups);
    config_destroy(subject->config);
}
