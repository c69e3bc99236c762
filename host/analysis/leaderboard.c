#include "analysis/leaderboard.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

struct contender *leaderboard_find(struct leaderboard *board, const char *name) {
    uint32_t order = catalog_add(&board->names, name, strlen(name) + 1);
    RESERVE(board->item, board->capacity, board->names.count);
    if (order == board->count)
        board->item[board->count++] =
            (struct contender){name, order, .least_lead = NAN, .most_lead = NAN, .is_exact = true};
    return &board->item[order];
}

void contender_add_win(struct contender *contender, double lead) {
    contender->wins++;
    contender->least_lead = fmin(contender->least_lead, lead);
    contender->most_lead = fmax(contender->most_lead, lead);
}

static int by_wins(const void *first, const void *second) {
    const struct contender *a = first, *b = second;
    if (a->wins != b->wins)
        return a->wins > b->wins ? -1 : 1;
    if (a->level != b->level)
        return a->level > b->level ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

void leaderboard_sort(struct leaderboard *board) {
    if (board->count)
        qsort(board->item, board->count, sizeof *board->item, by_wins);
}

void leaderboard_free(struct leaderboard *board) {
    free(board->item);
    catalog_free(&board->names);
}
