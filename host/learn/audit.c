#include "learn/audit.h"

#include "base/memory.h"

/* A visit to a node is credited if no later move deviates from the learner's policy. */
struct outlook {
    double reached;  /* The chance of a visit. */
    double credited; /* The chance that a visit is credited... */
    double score;    /* ...and the same, weighted by the final score. */
};

struct branch {
    uint32_t edge;
    double chance;
    bool deviates;
};

struct audit {
    const struct walk *walk;
    struct outlook *outlooks;
    double *per_game;
};

static void each_branch(struct audit *audit, uint32_t node,
                        void (*visit)(struct audit *, uint32_t, struct branch)) {
    const struct training *training = &audit->walk->training;
    const struct graph *graph = training->graph;
    const struct rolls *rolls = &audit->walk->policy->game->rolls[graph->one_die[node]];
    for (unsigned roll = 0; roll < graph->rolls; roll++) {
        size_t slot = (size_t)node * graph->rolls + roll;
        uint32_t first = graph->first[slot], count = graph->first[slot + 1] - first;
        uint32_t own = training->greedy ? training->greedy[slot] : 0;
        double at_random = own ? (double)training->explore / COIN_RANGE : 1;
        for (uint32_t i = 0; i < count; i++) {
            double share = at_random / count + (i + 1 == own ? 1 - at_random : 0);
            visit(audit, node,
                  (struct branch){first + i, rolls->chance[roll] * share, own && i + 1 != own});
        }
    }
}

static void look_back(struct audit *audit, uint32_t node, struct branch branch) {
    const struct outlook *next = &audit->outlooks[audit->walk->training.graph->next[branch.edge]];
    if (branch.deviates)
        return;
    audit->outlooks[node].credited += branch.chance * next->credited;
    audit->outlooks[node].score += branch.chance * next->score;
}

static void look_ahead(struct audit *audit, uint32_t node, struct branch branch) {
    const struct walk *walk = audit->walk;
    uint32_t next = walk->training.graph->next[branch.edge];
    double chance = audit->outlooks[node].reached * branch.chance;
    if (next < walk->layout.outcomes) {
        audit->per_game[next] += chance;
        return;
    }
    size_t key = walk->training.credit == CREDIT_MOVE ? branch.edge : next;
    double *tally = &audit->per_game[walk->layout.first_tally + 2 * key];
    audit->outlooks[next].reached += chance;
    tally[0] += chance * audit->outlooks[next].credited;
    tally[1] += chance * audit->outlooks[next].score;
}

double *audit_training(const struct walk *walk) {
    const struct graph *graph = walk->training.graph;
    if (!graph->next)
        return NULL;
    struct audit audit = {walk, NEW_ARRAY(struct outlook, graph->nodes),
                          NEW_ARRAY(double, walk->layout.counters)};
    for (uint32_t outcome = 0; outcome < graph->outcomes; outcome++)
        audit.outlooks[outcome] =
            (struct outlook){0, 1, (double)walk->policy->game->scores[outcome]};
    for (uint32_t node = graph->nodes; node-- > graph->outcomes;)
        each_branch(&audit, node, look_back);
    audit.outlooks[graph->outcomes].reached = 1;
    for (uint32_t node = graph->outcomes; node < graph->nodes; node++)
        each_branch(&audit, node, look_ahead);
    free(audit.outlooks);
    return audit.per_game;
}
