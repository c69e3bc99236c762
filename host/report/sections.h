/* The sections of the page. Each adds itself, or nothing where it does not apply. */
#ifndef CHIPS_REPORT_SECTIONS_H
#define CHIPS_REPORT_SECTIONS_H

#include "report/page.h"
#include "report/survey.h"

void section_strategies(struct page *page, const struct survey *survey);
void section_differences(struct page *page, const struct survey *survey);
void section_payouts(struct page *page, const struct survey *survey);
void section_setup(struct page *page, const struct survey *survey);
void section_tuning(struct page *page, const struct survey *survey);
void section_learning(struct page *page, const struct survey *survey);

/* Only for a match. */
void section_shares(struct page *page, const struct pools *pools);
void section_fairness(struct page *page, const struct survey *survey, const struct pools *pools);

/* These show the first combination of swept values. */
void section_distributions(struct page *page, const struct survey *survey);
void section_chips(struct page *page, const struct survey *survey);

/* Says which combination that is, and returns how many of its results to show. */
size_t note_first_combination(struct page *page, const struct survey *survey, size_t most);

/* `history` lists the run.json entries that played games. */
void section_history(struct page *page, const json_t *history);

#endif
