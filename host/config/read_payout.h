/* The `payout` of a config's rules. */
#ifndef CHIPS_CONFIG_READ_PAYOUT_H
#define CHIPS_CONFIG_READ_PAYOUT_H

#include "config/tree.h"
#include "game/rules.h"

bool read_payout(const struct node *node, struct payout *payout, struct error *error);

#endif
