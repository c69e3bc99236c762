/* Finds the start node of a seat that plays to win a match. Such a seat has a graph for each
 * "standing": the best terminal state so far, and how many seats share it. `leaders` has a bit for
 * each of those seats. The numbering is that of standing_index() in host/model/match/players.h. */
#include "arena.cl"

INLINE uint start_for_standing(struct table_pointers tables, SETTINGS struct automaton *automaton,
                               uint best, uint leaders) {
    return TABLE(uint, tables,
                 automaton->starts)[(popcount(leaders) - 1) * automaton->terminals + best];
}
