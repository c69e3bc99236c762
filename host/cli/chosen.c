#include "cli/chosen.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/settings.h"
#include "solve/seating.h"

#include <strings.h>

bool choose_point(struct invocation *invocation, struct config *config, struct point *point) {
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

static bool load_point(struct chosen *chosen, struct invocation *invocation, struct point *point) {
    const struct options *options = &invocation->options;
    struct error *error = &invocation->error;
    const char *own = options->value[OPTION_STRATEGY], *other = options->value[OPTION_OPPONENT];
    unsigned seats = chosen->config->kind->seats;
    uint64_t seat = 1;
    if (!options_number(options, OPTION_SEAT, 1, seats, &seat, error) ||
        !choose_point(invocation, chosen->config, point))
        return false;
    if (other && seats == 1)
        return FAIL(error, STATUS_USAGE, "%s has no opponent; leave out --opponent",
                    chosen->config->kind->name);
    chosen->seat = (unsigned)seat - 1;
    return config_seat(chosen->config, point, chosen->seat, own, "--strategy", error) &&
           (seats == 1 || config_seat(chosen->config, point, !chosen->seat, other ? other : own,
                                      "--opponent", error));
}

static bool seat_players(struct chosen *chosen, struct invocation *invocation,
                         struct device_request devices) {
    const struct point *point = &chosen->point;
    const struct learning *learning = lineup_learning(&point->lineup);
    if (!learning) {
        chosen->policy = policy_create(&point->rules, &point->lineup, &invocation->notes);
        return true;
    }
    if (!learning->games)
        return FAIL(&invocation->error, STATUS_USAGE,
                    "Learn needs training games; add --set games=1e8");
    struct run_request request = {
        .devices = devices, .observer = invocation->observer, .stop = invocation->stop};
    struct lineup trained = {0};
    char *folder = command_folder(invocation, chosen->config);
    devices_prepare(devices);
    if (run_training(request, point, folder, &trained, &invocation->error))
        chosen->policy = policy_create(&point->rules, &trained, &invocation->notes);
    console_clear(&invocation->console);
    lineup_release(&trained);
    free(folder);
    return chosen->policy != NULL;
}

bool chosen_load(struct chosen *chosen, struct invocation *invocation, unsigned needs) {
    struct device_request devices;
    return options_require(&invocation->options, OPTION_STRATEGY, &invocation->error) &&
           command_devices(invocation, &devices) &&
           (chosen->config = command_config(invocation, needs, NULL)) &&
           load_point(chosen, invocation, &chosen->point) &&
           seat_players(chosen, invocation, devices);
}

void chosen_free(struct chosen *chosen) {
    policy_destroy(chosen->policy);
    config_destroy(chosen->config);
}
