/* The card for the lid of a box. It lists each roll's moves in an order, and the player makes the
 * first that is legal. This module searches for an order with a low mean score. */
#ifndef CHIPS_REPORT_COACH_CARD_H
#define CHIPS_REPORT_COACH_CARD_H

#include "report/coach/box.h"

/* Returns the card as page/coach/box.js describes it, or JSON's null if it would not fit on a
 * printed page. */
json_t *card_describe(const struct box *box);

#endif
