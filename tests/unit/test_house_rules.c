/* House rules and matches against a naive solver. It tries every subset of places and every fall of
 * the dice, knows nothing of stacks, rolls or standings, and shares no code with the real one. */
#include "support.h"

#include <math.h>
#include <string.h>

enum { MOST_CHIPS = 6, SETS = 1 << MOST_CHIPS, MOST_PLAYERS = 4 };

/* Alone, the first three are the score, the chance to clear and the payout. In a match they are the
 * seats' shares. */
struct worth {
    double of[MOST_PLAYERS];
};

struct turn {
    const struct rules *rules;
    const struct strategy *strategy;
    int goal, sign; /* What a solved strategy wants the most of. */
    struct worth at_end[SETS], before_roll[SETS];
};

static struct worth plus(struct worth sum, struct worth more, double weight) {
    for (int i = 0; i < MOST_PLAYERS; i++)
        sum.of[i] += more.of[i] * weight;
    return sum;
}

static int count_of(const struct rules *rules, int set, int value) {
    int count = 0;
    for (unsigned place = 0; place < rules->chips.count; place++)
        count += set >> place & 1 && (!value || rules->chips.item[place] == value);
    return count;
}

static int sum_of(const struct rules *rules, int set) {
    int sum = 0;
    for (unsigned place = 0; place < rules->chips.count; place++)
        sum += (set >> place & 1) * rules->chips.item[place];
    return sum;
}

static int top_of(const struct rules *rules, int set) {
    return set ? rules->chips.item[highest_bit((uint64_t)set)] : 0;
}

static int behind(const struct rules *rules, int set) {
    const uint8_t *mark = rules->chips.mark;
    int covered = 0;
    for (unsigned front = 0; front < rules->chips.count; front++)
        for (unsigned back = 0; back < rules->chips.count; back++)
            if (set >> front & 1 && mark[back] & MARK_BACK && mark[back] == mark[front] + MARK_BACK)
                covered |= 1 << back;
    return covered;
}

static double score_of(const struct rules *rules, int open) {
    double score = 0;
    for (unsigned place = 0; place < rules->chips.count; place++) {
        int value = rules->chips.item[place];
        double times = rules->front_counts && !(rules->chips.mark[place] & MARK_BACK)
                           ? rules->front_counts
                           : 1;
        if (open >> place & 1)
            score = rules->scoring == SCORE_DIGITS
                        ? score * (value > 9 ? 100 : 10) + value
                        : score + times * (rules->scoring == SCORE_SUM ? value : 1);
    }
    return score;
}

struct fall {
    int dice, total, shown[MAX_TOTAL + 1];
};

/* ALLOW_TEXTS, in C. */
static bool is_allowed(const struct rules *rules, int left, int move, int roll) {
    const bool values[ALLOWS] = {roll != 4,
                                 count_of(rules, move, 0) == 1 || !count_of(rules, move, 1),
                                 top_of(rules, move) - count_of(rules, move, 1) != 2,
                                 count_of(rules, left, 0) > 2 || count_of(rules, move, 2),
                                 count_of(rules, left, 1) >= count_of(rules, move, 3),
                                 top_of(rules, left) != 3 && score_of(rules, left) != 5};
    unsigned which = 0;
    while (which + 1 < ALLOWS && strcmp(rules->allow, ALLOW_TEXTS[which]) != 0)
        which++;
    return values[which];
}

static bool is_a_total(const struct rules *rules, int wanted, const struct fall *fall) {
    if (!rules->totals || fall->dice == 1)
        return wanted == fall->total;
    int low = 0;
    int high = 0;
    double product = 1;
    for (int value = 1; value <= fall->total; value++) {
        low = !low && fall->shown[value] ? value : low;
        high = fall->shown[value] ? value : high;
        product *= pow(value, fall->shown[value]);
    }
    const bool gives[] = {wanted == fall->total, wanted == high - low, wanted == product,
                          wanted * low == high, wanted <= fall->total && fall->shown[wanted]};
    for (int kind = 0; kind < TOTAL_KINDS; kind++)
        if (rules->totals >> kind & 1 && gives[kind])
            return wanted > 0;
    return false;
}

static bool is_legal(const struct rules *rules, int open, int move, const struct fall *fall) {
    int count = count_of(rules, move, 0);
    int sum = sum_of(rules, move);
    if (move & ~open || move & behind(rules, open & ~move) ||
        (rules->max_flip && count > (int)rules->max_flip))
        return false;
    if (rules->flip == FLIP_ONE)
        return count == 1 && (is_a_total(rules, sum, fall) || fall->shown[sum]);
    bool is_the_dice = count == fall->dice;
    for (int value = 1; is_the_dice && value <= fall->total; value++)
        is_the_dice = count_of(rules, move, value) == fall->shown[value];
    if (rules->flip == FLIP_TOTAL_OR_DICE)
        return is_the_dice || (count == 1 && is_a_total(rules, sum, fall));
    return is_a_total(rules, sum, fall);
}

/* In one row, moves with the same values are one move. The largest stands for them all. */
static bool is_repeat(const struct rules *rules, int open, int move) {
    for (unsigned low = 0; !rules->front_counts && low < rules->chips.count; low++)
        for (unsigned high = low + 1; high < rules->chips.count; high++)
            if (rules->chips.item[low] == rules->chips.item[high] && move >> low & 1 &&
                (open & ~move) >> high & 1)
                return true;
    return false;
}

static double lead_in_worth(const struct turn *turn, struct worth a, struct worth b) {
    double lead = (a.of[turn->goal] - b.of[turn->goal]) * turn->sign;
    return fabs(lead) > 1e-13 * fabs(b.of[turn->goal]) ? lead : 0;
}

/* Positive if move `a` is better than `b`. */
static double lead_of(const struct turn *turn, int open, int a, int b) {
    const struct rules *rules = turn->rules;
    const struct strategy *strategy = turn->strategy;
    if (strategy->method == METHOD_SOLVED)
        return lead_in_worth(turn, turn->before_roll[open ^ a], turn->before_roll[open ^ b]);
    int more = count_of(rules, a, 0) - count_of(rules, b, 0);
    int higher = top_of(rules, a) - top_of(rules, b);
    const int leads[] = {-more, more, higher, -higher};
    for (unsigned i = 0; i < strategy->preferences; i++)
        if (leads[strategy->prefer[i]])
            return leads[strategy->prefer[i]];
    double heavier = 0;
    for (unsigned place = 0; place < rules->chips.count; place++)
        heavier += (double)strategy->weights[rules->chips.item[place]] *
                   ((a >> place & 1) - (b >> place & 1));
    return heavier;
}

static struct worth after_fall(const struct turn *turn, int open, const struct fall *fall) {
    struct worth total = turn->at_end[open];
    int best = 0;
    int ties = 1;
    for (int move = 1; move <= open; move++) {
        if (!is_legal(turn->rules, open, move, fall) || is_repeat(turn->rules, open, move) ||
            (*turn->rules->allow && !is_allowed(turn->rules, open ^ move, move, fall->total)))
            continue;
        double lead = best ? lead_of(turn, open, move, best) : 1;
        if (lead > 0 || (lead == 0 && turn->strategy->ties == TIES_HIGH))
            best = move, ties = 1, total = turn->before_roll[open ^ move];
        else if (lead == 0 && turn->strategy->ties == TIES_RANDOM)
            ties++, total = plus(total, turn->before_roll[open ^ move], 1);
    }
    return plus((struct worth){{0}}, total, 1.0 / ties);
}

static struct worth roll_dice(const struct turn *turn, int open, unsigned dice, struct fall *fall) {
    if (!dice)
        return after_fall(turn, open, fall);
    struct worth total = {{0}};
    double sides = 0;
    for (int number = 1; number <= MAX_TOTAL; number++) {
        double faces = turn->rules->dice.faces[dice - 1][number];
        if (faces == 0)
            continue;
        fall->dice++, fall->total += number, fall->shown[number]++;
        total = plus(total, roll_dice(turn, open, dice - 1, fall), faces);
        fall->dice--, fall->total -= number, fall->shown[number]--;
        sides += faces;
    }
    return plus((struct worth){{0}}, total, 1 / sides);
}

static struct worth solve_position(const struct turn *turn, int open) {
    const struct rules *rules = turn->rules;
    const struct one_die *rule = &rules->one_die;
    int seen = open & ~behind(rules, open);
    struct worth all = roll_dice(turn, open, rules->dice.count, &(struct fall){0});
    if (rule->when == ONE_DIE_NEVER ||
        (rule->when == ONE_DIE_SUM ? sum_of(rules, seen) : top_of(rules, seen)) >
            (int)rule->at_most)
        return all;
    struct worth one = roll_dice(turn, open, 1, &(struct fall){0});
    enum one_die_use use = turn->strategy->one_die;
    bool is_low = sum_of(rules, seen) <= (int)die_highest(&rules->dice, 0);
    bool declines = turn->strategy->method == METHOD_SOLVED
                        ? lead_in_worth(turn, all, one) > 0
                        : use == ONE_DIE_DECLINED || (use == ONE_DIE_IF_LOW && !is_low);
    return rule->optional && declines ? all : one;
}

static struct worth solve_turn(struct turn *turn) {
    int full = (1 << turn->rules->chips.count) - 1;
    for (int open = 0; open <= full; open++)
        turn->before_roll[open] = solve_position(turn, open);
    return turn->before_roll[full];
}

static struct worth play_alone(const struct rules *rules, const struct strategy *strategy,
                               int goal) {
    struct turn turn = {rules, strategy, goal, .sign = goal ? 1 : -1};
    for (int open = 0; open < 1 << rules->chips.count; open++) {
        double score = score_of(rules, open);
        double paid = rules->payout.other;
        for (const struct payout_range *range = rules->payout.item;
             range < rules->payout.item + rules->payout.count; range++)
            paid =
                score >= (double)range->from && score <= (double)range->to ? range->amount : paid;
        turn.at_end[open] = (struct worth){{score, !open, paid}};
    }
    return solve_turn(&turn);
}

static void one_player(void **state) {
    (void)state;
    static const char *const SOLVED[] = {"optimal", "optimal-clear", "optimal-payout"};
    uint64_t seed = 21;
    EACH_CASE(trial, 360) {
        struct rules rules = draw_house_rules(&seed, 1 + (unsigned)draw(&seed, MOST_CHIPS));
        if (trial >= 240)
            rules = with_allow(trial % 5 ? rules : draw_rules(&seed, MOST_CHIPS),
                               (unsigned)draw(&seed, ALLOWS));
        int goal = (int)(trial / 2 % 3);
        struct lineup lineup = trial % 2 ? draw_ranked(&seed) : named(&CHIPS, SOLVED[goal]);
        lineup.seats->one_die = trial % 2 ? (enum one_die_use)(trial / 2 % 3) : ONE_DIE_TAKEN;
        struct drawn_case sample;
        sample_open(&sample, rules, lineup, 1);
        struct worth found = {{sample.exact->mean, sample.exact->chances[0]}};
        struct worth expected = play_alone(&rules, lineup.seats, goal);
        for (unsigned outcome = 0; outcome < sample.game->outcomes; outcome++)
            found.of[2] += sample.exact->chances[outcome] * payoff_payout(sample.game, 0, outcome);
        /* A solved strategy's other figures depend on how rounding breaks its ties. */
        for (int i = 0; i < 3; i++)
            if (trial % 2 || i == goal)
                assert_near(found.of[i], expected.of[i], 1e-12 * (1 + fabs(expected.of[i])));
        sample_close(&sample);
    }
}

/* "low" shares the stored counts of "always" wherever one_die_low_matters() is false, so that must
 * be true exactly if some position tells the two apart. */
static void low_is_told_from_always(void **state) {
    (void)state;
    uint64_t seed = 22;
    unsigned differing = 0;
    unsigned alike = 0;
    EACH_CASE(trial, 3000) {
        struct rules rules = draw_house_rules(&seed, 1 + (unsigned)draw(&seed, MOST_CHIPS));
        if (!rules.one_die.optional || rules.dice.count == 1)
            continue;
        int stuck = 0; /* The chips that are too high for any roll. */
        for (unsigned place = 0; place < rules.chips.count; place++)
            stuck |= (rules.chips.item[place] > dice_highest(&rules.dice)) << place;
        bool differs = false;
        for (int open = 0; open < 1 << rules.chips.count; open++) {
            int seen = open & ~behind(&rules, open);
            int sum = sum_of(&rules, seen);
            bool is_possible = (open & stuck) == stuck && !(behind(&rules, open) & ~open);
            int judged = rules.one_die.when == ONE_DIE_SUM ? sum : top_of(&rules, seen);
            differs |= is_possible && judged <= (int)rules.one_die.at_most &&
                       sum > (int)die_highest(&rules.dice, 0);
        }
        if (one_die_low_matters(&rules) != differs)
            fail_msg("trial %u: low %s from always", trial,
                     differs ? "differs" : "does not differ");
        differing += differs;
        alike += !differs;
    }
    assert_true(differing > 50 && alike > 50);
}

struct naive_match {
    const struct rules *rules;
    struct match_rules settings;
    const struct lineup *lineup;
    /* By seat, a position with the best score, and who has that score. */
    struct worth known[MOST_PLAYERS][SETS][1 << MOST_PLAYERS];
    bool is_known[MOST_PLAYERS][SETS][1 << MOST_PLAYERS];
};

static struct worth play_from(struct naive_match *match, unsigned seat, int best,
                              unsigned leaders) {
    const struct rules *rules = match->rules;
    struct worth shares = {{0}};
    if (seat >= MOST_PLAYERS || seat == match->settings.players ||
        (match->settings.shut_wins && leaders && !best)) {
        for (unsigned i = 0; i < match->settings.players; i++)
            shares.of[i] = (double)(leaders >> i & 1) / count_bits(leaders);
        return shares;
    }
    if (match->is_known[seat][best][leaders])
        return match->known[seat][best][leaders];
    struct turn turn = {rules, &match->lineup->seats[seat], (int)seat, .sign = 1};
    for (int open = 0; open < 1 << rules->chips.count; open++) {
        double lead = leaders ? score_of(rules, best) - score_of(rules, open) : 1;
        turn.at_end[open] =
            lead > 0 ? play_from(match, seat + 1, open, 1U << seat)
                     : play_from(match, seat + 1, best, leaders | (unsigned)(lead == 0) << seat);
    }
    match->is_known[seat][best][leaders] = true;
    return match->known[seat][best][leaders] = solve_turn(&turn);
}

static void matches(void **state) {
    (void)state;
    struct cache *cache = cache_create(USUAL_CACHE_BYTES);
    struct naive_match *match = NEW(struct naive_match);
    uint64_t seed = 22;
    EACH_CASE(trial, 60) {
        unsigned players = 2 + trial % 3;
        unsigned chips = 3 + (unsigned)draw(&seed, players == 2 ? 3 : 2);
        struct rules rules = trial % 2 ? draw_house_rules(&seed, chips) : draw_rules(&seed, chips);
        rules = trial % 5 ? rules : with_allow(rules, trial % ALLOWS);
        match->settings = (struct match_rules){players, .shut_wins = draw(&seed, 2)};
        struct lineup lineup = {0};
        for (unsigned seat = 0; seat < players; seat++)
            lineup.seats[seat] = draw(&seed, 3) ? *strategy_builtin(&CHIPS, "optimal-win")
                                                : draw_ranked(&seed).seats[0];
        memset(match->is_known, 0, sizeof match->is_known);
        match->rules = &rules;
        match->lineup = &lineup;
        struct worth expected = play_from(match, 0, 0, 0);
        const struct exact *exact = match_exact_hold(cache, &match->settings, &rules, &lineup);
        for (unsigned seat = 0; seat < players; seat++)
            assert_near(share_of(exact, players, seat), expected.of[seat], 1e-12);
        cache_release(cache, exact);
    }
    free(match);
    cache_destroy(cache);
}

/* One chip and a die of two faces. A turn is always one roll, and shuts the box half of the time.
 */
static void a_match_has_the_rolls_of_the_turns_that_are_played(void **state) {
    (void)state;
    struct cache *cache = cache_create(USUAL_CACHE_BYTES);
    struct rules rules = board(1, 1, 2);
    EACH_CASE(trial, 4) {
        struct match_rules match = {3, .shut_wins = trial % 2};
        struct lineup lineup =
            all_play(*strategy_builtin(&CHIPS, trial / 2 ? "optimal-win" : "fewest"), 3);
        const struct exact *exact = match_exact_hold(cache, &match, &rules, &lineup);
        assert_near(exact->mean_rolls, match.shut_wins ? 1 + 0.5 + 0.25 : 3, 1e-12);
        cache_release(cache, exact);
    }
    cache_destroy(cache);
}

enum { MOST_ROUNDS = 5, MOST_SCORE = 6, TOTALS = MOST_ROUNDS * MOST_SCORE + 1 };

/* It goes through every vector of totals, each numbered with a digit for each seat. */
struct naive_tournament {
    struct match_rules rules;
    double scores[MOST_PLAYERS][MOST_SCORE + 1]; /* The chances of one game. */
    double *next; /* By vector: the chance of playing the next round. */
    double ends[MOST_ROUNDS << MOST_PLAYERS];
    unsigned round, playing, totals[MOST_PLAYERS];
    double turns[MOST_PLAYERS]; /* The mean number that each seat plays. */
};

static void judge_round(struct naive_tournament *all, double chance) {
    const struct match_rules *rules = &all->rules;
    unsigned left = 0;
    unsigned least = TOTALS;
    unsigned winners = 0;
    unsigned vector = 0;
    bool is_over = all->round + 1 == rules->rounds;
    for (unsigned seat = rules->players; seat--;) {
        left |= (unsigned)(!rules->out_at || all->totals[seat] < rules->out_at) << seat;
        is_over |= rules->until && all->totals[seat] >= rules->until;
        vector = vector * TOTALS + all->totals[seat];
    }
    for (unsigned seat = 0; seat < rules->players; seat++)
        if ((left ? left : all->playing) >> seat & 1 && all->totals[seat] <= least) {
            winners = (all->totals[seat] == least ? winners : 0) | 1U << seat;
            least = all->totals[seat];
        }
    if (is_over || count_bits(left) < 2)
        all->ends[all->round << rules->players | winners] += chance;
    else
        all->next[vector] += chance;
}

static void play_turn(struct naive_tournament *all, unsigned turn, double chance) {
    unsigned players = all->rules.players;
    if (turn >= players) {
        judge_round(all, chance);
        return;
    }
    unsigned seat = (turn + (all->rules.rotate ? all->round : 0)) % players;
    if (!(all->playing >> seat & 1))
        play_turn(all, turn + 1, chance);
    else
        all->turns[seat] += chance;
    for (unsigned score = 0; all->playing >> seat & 1 && score <= MOST_SCORE; score++) {
        double both = chance * all->scores[seat][score];
        all->totals[seat] += score;
        if (!score && all->rules.shut_wins)
            all->ends[all->round << players | 1U << seat] += both;
        else if (both > 0)
            play_turn(all, turn + 1, both);
        all->totals[seat] -= score;
    }
}

static void play_tournament(struct naive_tournament *all) {
    size_t vectors = (size_t)pow(TOTALS, all->rules.players);
    all->next = NEW_ARRAY(double, vectors);
    for (all->next[0] = 1; all->round < all->rules.rounds; all->round++) {
        double *now = all->next;
        all->next = NEW_ARRAY(double, vectors);
        for (size_t vector = 0; vector < vectors; vector++) {
            if (now[vector] == 0)
                continue;
            all->playing = 0;
            for (size_t seat = 0, rest = vector; seat < all->rules.players;
                 seat++, rest /= TOTALS) {
                all->totals[seat] = (unsigned)(rest % TOTALS);
                all->playing |=
                    (unsigned)(!all->rules.out_at || all->totals[seat] < all->rules.out_at) << seat;
            }
            play_turn(all, 0, now[vector]);
        }
        free(now);
    }
    free(all->next);
}

static void tournaments(void **state) {
    (void)state;
    struct cache *cache = cache_create(USUAL_CACHE_BYTES);
    uint64_t seed = 23;
    EACH_CASE(trial, 90) {
        unsigned players = trial % 15 ? 2 + trial % 2 : MOST_PLAYERS;
        struct rules rules = board(3, 1 + trial % 3 / 2, 4);
        rules = trial % 4 ? rules : with_allow(rules, trial / 4 % ALLOWS);
        struct naive_tournament naive = {
            .rules = draw_tournament(&seed, players, players < MOST_PLAYERS ? MOST_ROUNDS : 2, 14)};
        struct lineup lineup = {0};
        for (unsigned seat = 0; seat < players; seat++)
            lineup.seats[seat] = draw_ranked(&seed).seats[0];
        for (unsigned i = 0; i < players * (MOST_SCORE + 1); i++) {
            struct turn turn = {.rules = &rules, .strategy = &lineup.seats[i % players]};
            unsigned score = i / players;
            for (int open = 0; open < 8; open++)
                turn.at_end[open].of[0] = score_of(&rules, open) == score;
            naive.scores[i % players][score] = solve_turn(&turn).of[0];
        }
        play_tournament(&naive);
        const struct exact *exact = match_exact_hold(cache, &naive.rules, &rules, &lineup);
        for (unsigned outcome = 0; outcome < naive.rules.rounds << players; outcome++)
            assert_near(exact->chances[outcome], naive.ends[outcome], 1e-10 * naive.ends[outcome]);
        assert_near(exact->seat_clear_rates[1], naive.scores[1][0], 1e-12);

        double rolls = 0;
        for (unsigned seat = 0; seat < players; seat++) {
            struct lineup alone = lineup_of_turn(&lineup, seat);
            const struct exact *game = exact_hold(cache, &rules, &alone);
            rolls += naive.turns[seat] * game->mean_rolls;
            cache_release(cache, game);
        }
        assert_near(exact->mean_rolls, rolls, 1e-10 * rolls);
        cache_release(cache, exact);
    }
    cache_destroy(cache);
}

static void keep_turn(void *turns, const struct referee *referee, const struct transcript *turn) {
    ((struct transcript *)turns)[referee->seat] = *turn;
}

/* The first seat has the dice of a lone player, and the others have their own. */
static void seats_have_their_own_dice(void **state) {
    (void)state;
    enum { GAMES = 3600 };
    struct cache *cache = cache_create(USUAL_CACHE_BYTES);
    struct rules rules = USUAL_RULES;
    struct lineup lineup = all_play(*strategy_builtin(&CHIPS, "fewest"), MAX_SEATS);
    const struct match *match =
        match_hold(cache, &(struct match_rules){.players = MAX_SEATS}, &rules, &lineup);
    struct transcript *turns = NEW_ARRAY(struct transcript, MAX_SEATS);
    struct transcript alone;
    unsigned same[MAX_SEATS][MAX_SEATS] = {0};
    for (uint64_t number = 0; number < GAMES; number++) {
        reference_replay_match(match, (struct stream){.seed = 1}, number, keep_turn, turns);
        reference_replay(match_policy(match, 0, (struct standing){0}), (struct stream){.seed = 1},
                         number, &alone);
        assert_int_equal(alone.outcome, turns->outcome);
        for (unsigned seat = 0; seat < MAX_SEATS; seat++)
            for (unsigned other = 0; other < seat; other++)
                same[seat][other] += memcmp(turns[seat].steps->faces, turns[other].steps->faces,
                                            sizeof alone.steps->faces) == 0;
    }
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        for (unsigned other = 0; other < seat; other++)
            assert_in_range(same[seat][other], GAMES / 36 - 40, GAMES / 36 + 40);
    free(turns);
    cache_release(cache, match);
    cache_destroy(cache);
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_player),
        cmocka_unit_test(low_is_told_from_always),
        cmocka_unit_test(matches),
        cmocka_unit_test(a_match_has_the_rolls_of_the_turns_that_are_played),
        cmocka_unit_test(tournaments),
        cmocka_unit_test(seats_have_their_own_dice)};
    return RUN_TESTS(tests, arguments, NULL, NULL);
}
