/* The coach: one offline page on which anyone can play, with exact hints and a review of each game.
 * The program works out every move and its value, and the scripts in page/coach/ show them. */
#ifndef CHIPS_REPORT_COACH_COACH_H
#define CHIPS_REPORT_COACH_COACH_H

#include "base/error.h"
#include "model/game/rules.h"

enum { MOST_BOXES = 24 };

/* Starts zeroed. */
struct coach {
    struct coach_box {
        struct rules rules; /* Of Chips or of Pick 15. */
        char *name;         /* For the menu of boxes. NULL to name it by its rules. */
        const char *goal;   /* What the hints aim for at first: "score", "clear" or "payout". */
    } boxes[MOST_BOXES];
    size_t count;
};

/* Adds the boxes that most people have, and Pick 15. */
void coach_add_common_boxes(struct coach *coach);

/* Writes the page. It fails if that would be too large, or would replace a file that is not such a
 * page. */
bool coach_write(const struct coach *coach, const char *path, struct error *error);

void coach_free(struct coach *coach);

#endif
