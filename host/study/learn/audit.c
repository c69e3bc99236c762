#include "study/learn/audit.h"

#include "base/memory.h"

/* What is expected of one node. Both arrays are indexed by whether the game has settled (see
 * kernels/layout.h). */
struct prospect {
    double score[2];   /* The expected final score from here. */
    double reached[2]; /* The chance that a game gets here. */
};

/* One edge out of a node, with the chances that a game at that node takes it. */
struct branch {
    uint32_t next;
    uint32_t key;     /* The tally that the edge credits. */
    double settled;   /* The chance for a game that has settled. */
    double exploring; /* The chance that an unsettled game takes it and stays unsettled. */
    double settling;  /* The chance that an unsettled game takes it and settles. */
};

struct audit {
    const struct game *game;
    const struct graph *graph;
    const struct training *training;
    struct prospect *prospects;
    double *per_game;
};

static inline void each_branch(struct audit *audit, uint32_t node,
                               void (*visit)(struct audit *, uint32_t, struct branch)) {
    const struct training *training = audit->training;
    const struct graph *graph = audit->graph;
    const struct rolls *rolls = &audit->game->rolls[graph->one_die[node]];
    double explores = (double)training->explore / (double)COIN_RANGE;
    double settles = (double)stream_settle_below(training->explore) / (double)COIN_RANGE;
    for (unsigned roll = 0; roll < graph->rolls; roll++) {
        size_t slot = (size_t)node * graph->rolls + roll;
        uint32_t count = graph->first[slot + 1] - graph->first[slot];
        uint32_t own = training->own_moves ? training->own_moves[slot] : 0;
        double even = rolls->item[roll].chance / count;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t next = graph->next[graph->first[slot] + i];
            uint32_t key = training->credit == CREDIT_MOVE   ? graph->first[slot] + i
                           : training->credit == CREDIT_ROLL ? (uint32_t)slot
                                                             : next;
            double own_moves = i + 1 == own ? rolls->item[roll].chance : 0;
            visit(audit, node,
                  own ? (struct branch){next, key, own_moves,
                                        (1 - explores) * own_moves + (explores - settles) * even,
                                        settles * even}
                      : (struct branch){next, key, even, even, 0});
        }
    }
}

static void look_back(struct audit *audit, uint32_t node, struct branch branch) {
    double *score = audit->prospects[node].score;
    const double *after = audit->prospects[branch.next].score;
    score[true] += branch.settled * after[true];
    score[false] += branch.settling * after[true] + branch.exploring * after[false];
}

static void look_ahead(struct audit *audit, uint32_t node, struct branch branch) {
    const double *reached = audit->prospects[node].reached;
    uint32_t next = branch.next;
    double credited = reached[true] * branch.settled + reached[false] * branch.settling;
    audit->prospects[next].reached[true] += credited;
    audit->prospects[next].reached[false] += reached[false] * branch.exploring;
    bool by_roll = audit->training->credit == CREDIT_ROLL;
    if (next < audit->graph->outcomes && !by_roll)
        return;

    double exploring = by_roll ? reached[false] * branch.exploring : 0;
    size_t key = branch.key;
    double *tally = &audit->per_game[counts_first_tally(audit->graph->outcomes) + 2 * key];
    tally[0] += credited + exploring;
    tally[1] += credited * audit->prospects[next].score[true] +
                exploring * audit->prospects[next].score[false];
}

double *audit_training(const struct game *game, const struct graph *graph,
                       const struct training *training, uint64_t games) {
    enum { EDGES_A_GAME = 8 };
    if (game->is_slow_to_solve || !graph->next || games < graph->edges / EDGES_A_GAME)
        return NULL;
    size_t counters = counts_first_tally(graph->outcomes) + 2 * graph_keys(graph, training->credit);
    struct audit audit = {game, graph, training, NEW_ARRAY(struct prospect, graph->nodes),
                          NEW_ARRAY(double, counters)};
    for (uint32_t outcome = 0; outcome < graph->outcomes; outcome++)
        audit.prospects[outcome].score[false] = audit.prospects[outcome].score[true] =
            (double)game->scores[outcome];

    for (uint32_t node = graph->nodes; node-- > graph->outcomes;)
        each_branch(&audit, node, look_back);
    audit.prospects[graph->outcomes].reached[!training->own_moves] = 1;
    for (uint32_t node = graph->outcomes; node < graph->nodes; node++)
        each_branch(&audit, node, look_ahead);
    for (uint32_t outcome = 0; outcome < graph->outcomes; outcome++)
        audit.per_game[outcome] =
            audit.prospects[outcome].reached[false] + audit.prospects[outcome].reached[true];
    free(audit.prospects);
    return audit.per_game;
}
