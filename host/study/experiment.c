#include "study/experiment.h"

#include "base/memory.h"
#include "base/text.h"
#include "learn/audit.h"
#include "policy/policy_file.h"
#include "solve/players.h"

#include <math.h>
#include <string.h>

struct experiment *experiment_create(const struct point *point, struct setups *setups) {
    struct experiment *experiment = NEW(struct experiment);
    experiment->point = *point;
    experiment->setup = setups_acquire(setups, point);
    if (point_learning(point))
        experiment->learner = learner_create(experiment->setup->play.policy, point_learners(point),
                                             *point_learning(point));
    return experiment;
}

static void forget_round(struct experiment *experiment) {
    walk_destroy(experiment->training);
    free(experiment->audit);
    prepared_free(&experiment->learned);
    move_table_destroy(experiment->table);
    experiment->training = NULL;
    experiment->audit = NULL;
    experiment->table = NULL;
}

void experiment_destroy(struct experiment *experiment) {
    if (!experiment)
        return;
    forget_round(experiment);
    learner_destroy(experiment->learner);
    free(experiment->curve);
    setup_release(experiment->setup);
    free(experiment);
}

unsigned experiment_round(const struct experiment *experiment) {
    const struct learner *learner = experiment->learner;
    return learner && learner->rounds < learner->settings.rounds ? learner->rounds + 1 : 0;
}

struct prepared *experiment_play(struct experiment *experiment) {
    if (!experiment->learner)
        return &experiment->setup->play;
    if (!experiment->table) {
        experiment->table = learner_table(experiment->learner);
        experiment->learned = prepared_create(
            players_seat(experiment->setup->game, experiment->point.strategies, experiment->table));
    }
    return &experiment->learned;
}

struct job experiment_job(struct experiment *experiment) {
    unsigned round = experiment_round(experiment);
    struct job job = {.stream = {experiment->point.seed, round}};
    if (round && !experiment->training)
        experiment->training = learner_walk(experiment->learner);
    job.walk = round ? experiment->training : experiment_play(experiment)->walk;
    job.games = round ? experiment->learner->settings.games : experiment->point.games;
    job.needs_samples = !experiment->setup->game->positions;
    return job;
}

struct expectation experiment_expectation(struct experiment *experiment) {
    const struct walk *walk = experiment_job(experiment).walk;
    if (!experiment_round(experiment)) {
        const struct exact *exact = prepared_exact(experiment_play(experiment));
        return walk_expectation(walk, exact ? exact->chances : NULL);
    }
    if (!experiment->audit)
        experiment->audit = audit_training(walk);
    return walk_expectation(walk, experiment->audit);
}

void experiment_end_round(struct experiment *experiment, const struct counts *counts, bool grade) {
    struct learner *learner = experiment->learner;
    forget_round(experiment);
    uint64_t changed = learner_update(learner, counts);
    if (!grade)
        return;
    if (!experiment->curve) {
        experiment->best_response =
            players_best_response(learner->policy, experiment->point.strategies);
    }
    double mean = prepared_exact(experiment_play(experiment))->mean;
    double gap = fabs(mean - experiment->best_response);
    RESERVE(experiment->curve, experiment->curve_capacity, experiment->graded + 1);
    experiment->curve[experiment->graded++] = (struct round_result){
        learner->rounds,           learner->rounds * learner->settings.games, changed, mean,
        experiment->best_response, gap > mean * VALUES_TOLERANCE ? gap : 0};
}

/* The strategy's name where that is enough. Otherwise a hash of the point's names and values
 * follows. */
static char *policy_file_name(const struct config *config, const struct point *point,
                              unsigned seat) {
    const char *name = point->strategies[seat].name;
    char *stem = text_file_name(name);
    bool is_enough = !config->sweep.axis_count && strcmp(stem, name) == 0;
    if (config->kind->seats > 1) {
        const char *other = point->strategies[!seat].name;
        char *other_stem = text_file_name(other);
        is_enough &= strcmp(other_stem, other) == 0;
        text_append(&stem, ".%s.v.%s", config->kind->seat_names[seat], other_stem);
        free(other_stem);
    }
    if (!is_enough) {
        json_t *identity = json_pack("[sss?]", digest_text(point_key(point, 0), 32).text,
                                     point->strategies[0].name, point->strategies[1].name);
        text_append(&stem, ".%s", digest_text(digest_of_json(identity), 16).text);
    }
    char *file = text_format("policies/%s.json", stem);
    free(stem);
    return file;
}

static bool save_policies(struct experiment *experiment, const struct config *config,
                          struct folder *folder, char **names, struct error *error) {
    bool saved = true;
    for (unsigned seat = 0; saved && seat < config->kind->seats; seat++) {
        if (!(experiment->learner->seats >> seat & 1))
            continue;
        char *name = policy_file_name(config, &experiment->point, seat);
        struct draft draft;
        saved = folder_begin_draft(folder, name, &draft, error);
        if (saved) {
            policy_write_json(experiment_play(experiment)->policy, seat, draft.file);
            saved = draft_commit(&draft, error);
        }
        names[seat] = name;
    }
    return saved;
}

struct result *experiment_conclude(struct experiment *experiment, struct config *config,
                                   const struct counts *counts, struct folder *folder,
                                   struct error *error) {
    const struct point *point = &experiment->point;
    char *names[MAX_SEATS] = {0};
    struct result *result = NULL;
    if (!experiment->learner || save_policies(experiment, config, folder, names, error)) {
        json_t *values = sweep_describe_values(&config->sweep, point->combination);
        struct settings settings = settings_from_json(values);
        result = result_create(&(struct result_source){experiment->setup->game,
                                                       point->strategies,
                                                       point->seed,
                                                       point->games,
                                                       &settings,
                                                       counts,
                                                       prepared_exact(experiment_play(experiment)),
                                                       experiment->curve,
                                                       experiment->graded,
                                                       {names[0], names[1]}});
        settings_free(&settings);
        json_decref(values);
    }
    free(names[0]);
    free(names[1]);
    return result;
}
