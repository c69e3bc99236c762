#include "learn/audit.h"

#include "base/memory.h"

/* What is expected of one node. Both arrays are indexed by whether the game has settled (see
 * kernels/layout.h). */
struct outlook {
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
    const struct policy *policy;
    const struct graph *graph;
    const struct training *training;
    struct outlook *outlooks;
    double *per_game;
    move_t *moves;
};

static inline void each_branch(struct audit *audit, uint32_t node,
                               void (*visit)(struct audit *, uint32_t, struct branch)) {
    const struct training *training = audit->training;
    const struct graph *graph = audit->graph;
    const struct game *game = audit->policy->game;
    position_t position = graph->position[node];
    uint32_t end = game->kind->outcome(game, position);
    const struct rolls *rolls = &game->rolls[graph->one_die[node]];
    double explores = (double)training->explore / (double)COIN_RANGE;
    double settles = (double)stream_settle_below(training->explore) / (double)COIN_RANGE;
    for (unsigned roll = 0; roll < graph->rolls; roll++) {
        size_t slot = (size_t)node * graph->rolls + roll;
        uint32_t moves = (uint32_t)graph_moves(graph, audit->policy, node, roll, audit->moves);
        uint32_t count = moves ? moves : 1;
        uint32_t own = training->greedy ? training->greedy[slot] : 0;
        double even = rolls->item[roll].chance / count;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t next = moves ? graph_node_after(graph, game, node, audit->moves[i]) : end;
            uint32_t key = training->credit == CREDIT_MOVE   ? graph->first[slot] + i
                           : training->credit == CREDIT_ROLL ? (uint32_t)slot
                                                             : next;
            double greedy = i + 1 == own ? rolls->item[roll].chance : 0;
            visit(audit, node,
                  own ? (struct branch){next, key, greedy,
                                        (1 - explores) * greedy + (explores - settles) * even,
                                        settles * even}
                      : (struct branch){next, key, even, even, 0});
        }
    }
}

static void look_back(struct audit *audit, uint32_t node, struct branch branch) {
    double *score = audit->outlooks[node].score;
    const double *after = audit->outlooks[branch.next].score;
    score[true] += branch.settled * after[true];
    score[false] += branch.settling * after[true] + branch.exploring * after[false];
}

static void look_ahead(struct audit *audit, uint32_t node, struct branch branch) {
    const double *reached = audit->outlooks[node].reached;
    uint32_t next = branch.next;
    double credited = reached[true] * branch.settled + reached[false] * branch.settling;
    audit->outlooks[next].reached[true] += credited;
    audit->outlooks[next].reached[false] += reached[false] * branch.exploring;
    bool by_roll = audit->training->credit == CREDIT_ROLL;
    if (next < audit->graph->outcomes && !by_roll)
        return;
    double exploring = by_roll ? reached[false] * branch.exploring : 0;
    size_t key = branch.key;
    double *tally = &audit->per_game[counts_first_tally(audit->graph->outcomes) + 2 * key];
    tally[0] += credited + exploring;
    tally[1] += credited * audit->outlooks[next].score[true] +
                exploring * audit->outlooks[next].score[false];
}

double *audit_training(const struct policy *policy, const struct graph *graph,
                       const struct training *training) {
    const struct game *game = policy->game;
    struct audit audit = {policy,
                          graph,
                          training,
                          NEW_ARRAY(struct outlook, graph->nodes),
                          NEW_ARRAY(double, graph_counters(graph, training->credit)),
                          game_new_moves(game)};
    for (uint32_t outcome = 0; outcome < graph->outcomes; outcome++)
        audit.outlooks[outcome].score[false] = audit.outlooks[outcome].score[true] =
            (double)game->scores[outcome];
    for (uint32_t node = graph->nodes; node-- > graph->outcomes;)
        each_branch(&audit, node, look_back);
    audit.outlooks[graph->outcomes].reached[!training->greedy] = 1;
    for (uint32_t node = graph->outcomes; node < graph->nodes; node++)
        each_branch(&audit, node, look_ahead);
    for (uint32_t outcome = 0; outcome < graph->outcomes; outcome++)
        audit.per_game[outcome] =
            audit.outlooks[outcome].reached[false] + audit.outlooks[outcome].reached[true];
    free(audit.moves);
    free(audit.outlooks);
    return audit.per_game;
}
