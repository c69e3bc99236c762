#include "results/result.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct result *result_share(const struct result *result) {
    struct result *shared = (struct result *)result;
    shared->sharers++;
    return shared;
}

void result_destroy(struct result *result) {
    if (!result || result->sharers--)
        return;
    for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
        free(result->names[seat]);
        free(result->policy_files[seat]);
    }
    settings_free(&result->settings);
    free(result->comparison.against);
    free(result->seed);
    free(result->rules);
    free(result->players);
    free(result->match);
    free(result->checksum);
    free(result->scores);
    free(result->rounds);
    free(result->weights);
    free(result);
}

void result_set_rate_errors(struct result *result) {
    for (unsigned i = 0; i < result->card.count; i++) {
        const struct measure *measure = result->card.measures[i];
        double squares = 0;
        if (!measure_is_rate(measure))
            continue;
        for (size_t row = 0; row < result->score_count; row++) {
            double distance =
                measure_value(measure, NULL, result->scores[row].score) - result->figures[i].played;
            squares += (double)result->scores[row].games * distance * distance;
        }
        result->figures[i].std_error = result->games ? sqrt(squares) / (double)result->games : NAN;
    }
}

char *result_name(const struct result *result) {
    return names_against((const char *const *)result->names, result->seats);
}

char *names_against(const char *const *names, unsigned seats) {
    char *name = text_copy("");
    for (unsigned seat = 0, end = 1; seat < seats; seat = end++) {
        while (seats > 2 && end < seats && strcmp(names[seat], names[end]) == 0)
            end++;
        text_append(&name, "%s", seat ? " v " : "");
        if (end - seat > 1)
            text_append(&name, "%u x ", end - seat);
        text_append(&name, "%s", names[seat]);
    }
    return name;
}
