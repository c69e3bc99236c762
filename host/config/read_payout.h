/* Reads `rules.payout`, which maps final scores to the amounts that they pay. */
#ifndef CHIPS_CONFIG_READ_PAYOUT_H
#define CHIPS_CONFIG_READ_PAYOUT_H

#include "config/tree.h"
#include "game/rules.h"

bool read_payout(const struct node *node, struct payout *payout, struct error *error);

#endif
