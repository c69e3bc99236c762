/* The points are put in a row, and the row is cut into shards. A split by cost places the cuts to
 * minimise the estimated time of the slowest shard. Only IEEE arithmetic is used, so that every
 * machine finds the same cuts. */
#include "study/run/split.h"

#include "base/memory.h"
#include "model/game/board.h"
#include "model/match/players.h"
#include "study/run/study.h"

#include <math.h>

/* A unit is what is played together: one point, or all the points that are compared with each
 * other. Its costs are rough nanoseconds on one core. */
struct unit {
    size_t point, points;
    uint64_t games;
    uint64_t solution; /* A hash; a shard solves units that share it only once. */
    double solving, training, per_game;
    bool is_whole; /* The unit cannot be divided among shards. */
};

struct cut {
    size_t unit;
    uint64_t game;
};

struct split {
    struct unit *row;
    size_t units;
    struct cut *cuts; /* Where each shard starts, and where the last ends. */
    unsigned shards;
};

/* Guesses what fraction of its cap on games a point needs to reach its precision. It takes the
 * scores' standard deviation to be a sixth of the highest score. */
static double share_to_play(const struct point *point) {
    double top = 0;
    for (unsigned i = 0; i < point->rules.chips.count; i++)
        top += point->rules.scoring == SCORE_COUNT ? 1 : point->rules.chips.item[i];
    if (point->precision == 0 || point->rules.scoring == SCORE_DIGITS)
        return 1;
    double errors = fmax(top / 6, 0.5) * 2 / point->precision;
    return fmin(errors * errors / (double)point->games, 1);
}

static void add_seat_cost(struct unit *unit, const struct point *point, unsigned seat) {
    const struct rules *rules = &point->rules;
    const struct strategy *strategy = &point->lineup.seats[seat];
    const struct learning *learning = lineup_learning(&point->lineup);
    unsigned highest = rules_highest_total(rules);
    unsigned movable = 0;
    while (movable < rules->chips.count && rules->chips.item[movable] <= highest)
        movable++;

    bool has_tables = board_is_small(rules) || point_bytes(point, false) > 0;
    bool is_ranked = strategy_ends_up_ranked(strategy);
    bool picks = strategy->ties == TIES_RANDOM;
    double slots = has_tables ? (rules_read_each_die(rules) ? rules_count_rolls(rules) : highest) *
                                    board_count_positions(rules, highest)
                              : 0;

    double moves = has_tables ? board_count_moves(rules) : 0;
    double steps = movable / 2.0 + 2;
    double exact = (point_should_be_solved(point) ? 1 : 0) *
                   (35 * slots + (is_ranked && !picks ? 0 : 15 * moves));
    double policy = is_ranked ? 0 : 70 * slots + 12 * moves;
    double policies = strategy->plays_to_win
                          ? (double)standing_count(seat, (size_t)board_count_scores(rules))
                          : 1;
    unit->solving += policies * (1e5 + exact + policy);

    /* A step costs more as the tables outgrow the caches. */
    double entries = picks ? slots + moves : slots / 6;
    double missing = has_tables ? 30 * entries / (entries + 1.5e6) : 20;
    unit->per_game += share_to_play(point) * match_likely_rounds(&point->match, rules) * steps *
                      ((0.5 + rules->dice.count / 4.0) * (picks ? 3 : 1) + missing);
    if (learning)
        unit->training +=
            learning->rounds *
            learning->kind->round_cost(learning, rules, (struct unit_costs){steps, exact, policy});
}

static uint64_t solution_of(const struct point *point) {
    struct point unseeded = *point;
    unseeded.seed = 0;
    struct digest key = point_key(&unseeded, 0);
    uint64_t solution = 0;
    for (size_t i = 0; i < sizeof solution; i++)
        solution = solution << 8 | key.bytes[i];
    return solution;
}

static bool is_heavy(const struct unit *unit) {
    return unit->solving + unit->training >= unit->per_game * (double)unit->games;
}

/* Units whose cost is mostly solving or training go first, from the costliest down, and those that
 * share a solution go together. The rest keep their order, so that neighbours can still share their
 * dice. */
static int heavy_first(const void *a, const void *b) {
    const struct unit *left = a;
    const struct unit *right = b;
    double left_cost = is_heavy(left) ? left->solving + left->training : 0;
    double right_cost = is_heavy(right) ? right->solving + right->training : 0;
    if (left_cost != right_cost)
        return left_cost > right_cost ? -1 : 1;
    if (left_cost > 0 && left->solution != right->solution)
        return left->solution < right->solution ? -1 : 1;
    return (left->point > right->point) - (left->point < right->point);
}

/* Returns how many of a unit's last `left` games fit in the time `room`. Every piece of a unit
 * repeats its solving and training, so no piece is cut off whose games cost less than those. */
static uint64_t games_that_fit(const struct unit *unit, uint64_t left, double room, double fixed) {
    double games = floor((room - fixed) / unit->per_game);
    double least = ceil((unit->solving + unit->training) / unit->per_game);
    if (games >= (double)left)
        return left;
    games = fmin(games, (double)left - least);
    return unit->is_whole || games < least ? 0 : (uint64_t)games;
}

/* Fills each shard up to the cost `most`, and returns whether all the units fitted. */
static bool cut_by_cost(struct split *split, double most) {
    struct cut at = {0, 0};
    for (unsigned shard = 0; shard < split->shards; shard++) {
        size_t first = at.unit;
        for (double room = most; at.unit < split->units; at = (struct cut){at.unit + 1, 0}) {
            const struct unit *unit = &split->row[at.unit];
            bool is_solved = at.unit > first && unit[-1].solution == unit->solution;
            double fixed = unit->training + (is_solved ? 0 : unit->solving);
            uint64_t games = games_that_fit(unit, unit->games - at.game, room, fixed);
            room -= fixed + (double)games * unit->per_game;
            at.game += games;
            if (at.game < unit->games)
                break;
        }
        split->cuts[shard + 1] = at;
    }
    return at.unit == split->units;
}

static void find_cheapest_cuts(struct split *split) {
    double too_little = 0;
    double enough = 1;
    qsort(split->row, split->units, sizeof *split->row, heavy_first);
    for (size_t i = 0; i < split->units; i++)
        enough += 2 * (split->row[i].solving + split->row[i].training +
                       split->row[i].per_game * (double)split->row[i].games);
    for (int step = 0; step < 48; step++) {
        double middle = (too_little + enough) / 2;
        *(cut_by_cost(split, middle) ? &enough : &too_little) = middle;
    }
    cut_by_cost(split, enough);
}

static void cut_by_games(struct split *split) {
    wide_t all = 0;
    wide_t before = 0;
    for (size_t i = 0; i < split->units; i++)
        all += split->row[i].games;
    for (size_t shard = 1, unit = 0; shard <= split->shards; shard++) {
        wide_t game = all * shard / split->shards;
        for (; unit < split->units && before + split->row[unit].games <= game; unit++)
            before += split->row[unit].games;
        split->cuts[shard] = (struct cut){
            unit, unit < split->units && split->row[unit].is_whole ? 0 : (uint64_t)(game - before)};
    }
}

struct split *split_create(const struct study *study, struct shard shard) {
    struct split *split = NEW(struct split);
    split->shards = shard.count ? shard.count : 1;
    split->row = NEW_ARRAY(struct unit, study->points);
    split->cuts = NEW_ARRAY(struct cut, split->shards + 1);
    for (size_t index = 0, combination = 0; index < study->points; index++) {
        struct point point;
        study->point_at(study->source, index, &point);
        bool is_joined = point.against != NO_POINT && index && point.combination == combination;
        struct unit *unit = &split->row[split->units - is_joined];
        split->units += !is_joined;
        combination = point.combination;
        if (!is_joined)
            *unit = (struct unit){index, 0, point.games, .is_whole = point.precision > 0};
        unit->points++;
        if (shard.split_by == SPLIT_BY_COST) {
            unit->solution = unit->solution * 31 + solution_of(&point);
            for (unsigned seat = 0; seat < match_turns(&point.match); seat++)
                add_seat_cost(unit, &point, seat);
        }
    }

    if (shard.split_by == SPLIT_BY_COST)
        find_cheapest_cuts(split);
    else
        cut_by_games(split);
    return split;
}

void split_destroy(struct split *split) {
    if (!split)
        return;
    free(split->row);
    free(split->cuts);
    free(split);
}

static int by_point(const void *a, const void *b) {
    size_t left = ((const struct slice *)a)->point;
    size_t right = ((const struct slice *)b)->point;
    return (left > right) - (left < right);
}

struct slices split_slices(const struct split *split, unsigned shard) {
    struct cut from = split->cuts[shard];
    struct cut to = split->cuts[shard + 1];
    struct slices slices = {NEW(struct slice), 0};
    size_t capacity = 1;
    for (size_t at = from.unit; at <= to.unit && at < split->units; at++) {
        const struct unit *unit = &split->row[at];
        struct range games = {at == from.unit ? from.game : 0,
                              at == to.unit ? to.game : unit->games};
        for (size_t i = 0; i < unit->points && range_games(games); i++) {
            RESERVE(slices.item, capacity, slices.count + 1);
            slices.item[slices.count++] = (struct slice){unit->point + i, games};
        }
    }
    qsort(slices.item, slices.count, sizeof *slices.item, by_point);
    return slices;
}

bool slices_fit(struct slices slices, const struct study *study) {
    for (size_t i = 0; i < slices.count; i++)
        if (slices.item[i].point >= study->points)
            return false;
    return true;
}
