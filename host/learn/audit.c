#include "learn/audit.h"

#include "base/memory.h"

struct outlook {
    double score;      /* Expected at the end, if the game has settled. */
    double reached[2]; /* The chance of a visit, by whether the game has settled. */
};

/* The chances of one edge. */
struct branch {
    uint32_t edge;
    double settled;   /* In a game that has settled. */
    double exploring; /* In one that has not, and still does not... */
    double settling;  /* ...or now does. */
};

struct audit {
    const struct game *game;
    const struct graph *graph;
    const struct training *training;
    struct outlook *outlooks;
    double *per_game;
};

static void each_branch(struct audit *audit, uint32_t node,
                        void (*visit)(struct audit *, uint32_t, struct branch)) {
    const struct training *training = audit->training;
    const struct graph *graph = audit->graph;
    const struct rolls *rolls = &audit->game->rolls[graph->one_die[node]];
    double explores = (double)training->explore / COIN_RANGE;
    double settles = (double)stream_settle_below(training->explore) / COIN_RANGE;
    for (unsigned roll = 0; roll < graph->rolls; roll++) {
        size_t slot = (size_t)node * graph->rolls + roll;
        uint32_t first = graph->first[slot], count = graph->first[slot + 1] - first;
        uint32_t own = training->greedy ? training->greedy[slot] : 0;
        double even = rolls->item[roll].chance / count;
        for (uint32_t i = 0; i < count; i++) {
            double greedy = i + 1 == own ? rolls->item[roll].chance : 0;
            visit(audit, node,
                  own ? (struct branch){first + i, greedy,
                                        (1 - explores) * greedy + (explores - settles) * even,
                                        settles * even}
                      : (struct branch){first + i, even, even, 0});
        }
    }
}

static void look_back(struct audit *audit, uint32_t node, struct branch branch) {
    uint32_t next = audit->graph->next[branch.edge];
    audit->outlooks[node].score += branch.settled * audit->outlooks[next].score;
}

static void look_ahead(struct audit *audit, uint32_t node, struct branch branch) {
    const double *reached = audit->outlooks[node].reached;
    uint32_t next = audit->graph->next[branch.edge];
    double credited = reached[true] * branch.settled + reached[false] * branch.settling;
    audit->outlooks[next].reached[true] += credited;
    audit->outlooks[next].reached[false] += reached[false] * branch.exploring;
    if (next < audit->graph->outcomes)
        return;
    size_t key = audit->training->credit == CREDIT_MOVE ? branch.edge : next;
    double *tally = &audit->per_game[counts_first_tally(audit->graph->outcomes) + 2 * key];
    tally[0] += credited;
    tally[1] += credited * audit->outlooks[next].score;
}

double *audit_training(const struct game *game, const struct graph *graph,
                       const struct training *training) {
    if (!graph->next)
        return NULL;
    struct audit audit = {game, graph, training, NEW_ARRAY(struct outlook, graph->nodes),
                          NEW_ARRAY(double, graph_counters(graph, training->credit))};
    for (uint32_t outcome = 0; outcome < graph->outcomes; outcome++)
        audit.outlooks[outcome].score = (double)game->scores[outcome];
    for (uint32_t node = graph->nodes; node-- > graph->outcomes;)
        each_branch(&audit, node, look_back);
    audit.outlooks[graph->outcomes].reached[!training->greedy] = 1;
    for (uint32_t node = graph->outcomes; node < graph->nodes; node++)
        each_branch(&audit, node, look_ahead);
    for (uint32_t outcome = 0; outcome < graph->outcomes; outcome++)
        audit.per_game[outcome] =
            audit.outlooks[outcome].reached[false] + audit.outlooks[outcome].reached[true];
    free(audit.outlooks);
    return audit.per_game;
}
