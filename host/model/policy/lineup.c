#include "model/policy/lineup.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/game/kinds.h"

char *lineup_name(const struct lineup *lineup, unsigned seats) {
    char *name = text_copy(lineup->seats[0].name);
    for (unsigned seat = 1; seat < seats; seat++)
        text_append(&name, " v %s", lineup->seats[seat].name);
    return name;
}

struct lineup lineup_of_turn(const struct lineup *lineup, unsigned seat) {
    struct lineup turn = {{lineup->seats[seat]}};
    turn.seats->tables[0] = lineup->seats[seat].tables[seat];
    return turn;
}

unsigned lineup_learners(const struct lineup *lineup) {
    unsigned seats = 0;
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        seats |= (unsigned)(lineup->seats[seat].method == METHOD_LEARNED) << seat;
    return seats;
}

const struct learning *lineup_learning(const struct lineup *lineup) {
    unsigned seats = lineup_learners(lineup);
    return seats ? &lineup->seats[__builtin_ctz(seats)].learning : NULL;
}

void lineup_retain(struct lineup *lineup) {
    for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
        move_table_retain(lineup->seats[seat].tables[seat]);
        strategy_retain_formulas(&lineup->seats[seat]);
    }
}

void lineup_release(struct lineup *lineup) {
    for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
        move_table_release(lineup->seats[seat].tables[seat]);
        strategy_release_formulas(&lineup->seats[seat]);
    }
}

static void encode_ranking(const struct strategy *strategy, struct bytes *bytes) {
    bytes_put_number(bytes, strategy->preferences);
    for (unsigned i = 0; i < strategy->preferences; i++) {
        bytes_put_number(bytes, strategy->formulas[i] ? PREFERENCES : strategy->prefer[i]);
        if (strategy->formulas[i])
            formula_encode(strategy->formulas[i], bytes);
    }
    if (strategy->has_formulas)
        bytes_put(bytes, strategy->params, sizeof strategy->params);
    bytes_put_number(bytes, strategy->weighted);
    if (strategy->weighted)
        bytes_put(bytes, strategy->weights, sizeof strategy->weights);
}

static void decode_ranking(struct strategy *strategy, struct reader *reader) {
    strategy->preferences = reader_small(reader);
    for (unsigned i = 0; i < strategy->preferences; i++) {
        strategy->prefer[i] = reader_small(reader);
        strategy->formulas[i] = strategy->prefer[i] == PREFERENCES ? formula_decode(reader) : NULL;
        strategy->has_formulas |= strategy->formulas[i] != NULL;
    }
    if (strategy->has_formulas)
        reader_take(reader, strategy->params, sizeof strategy->params);
    strategy->weighted = reader_small(reader);
    if (strategy->weighted)
        reader_take(reader, strategy->weights, sizeof strategy->weights);
}

/* A strategy that is defined by a C function is encoded by its built-in name. */
void lineup_encode(const struct lineup *lineup, bool has_whole_tables, struct bytes *bytes) {
    for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
        const struct strategy *strategy = &lineup->seats[seat];
        const struct move_table *table = strategy->tables[seat];
        bytes_put_text(
            bytes, strategy->rule || strategy->method == METHOD_SOLVED ? strategy->builtin : "");
        bytes_put_number(bytes, strategy->method);
        bytes_put_number(bytes, strategy->ties);
        bytes_put_number(bytes, strategy->one_die);
        encode_ranking(strategy, bytes);
        bytes_put_number(bytes, table != NULL);
        if (table && has_whole_tables)
            move_table_encode(table, bytes);
        else if (table)
            bytes_put(bytes, &table->digest, sizeof table->digest);
    }
}

void lineup_decode(struct lineup *lineup, const struct game_kind *kind, struct reader *reader) {
    for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
        struct strategy *strategy = &lineup->seats[seat];
        char *builtin = reader_text(reader);
        *strategy = *builtin ? *strategy_builtin(kind, builtin) : (struct strategy){0};
        free(builtin);
        strategy->method = reader_small(reader);
        strategy->ties = reader_small(reader);
        strategy->one_die = reader_small(reader);
        decode_ranking(strategy, reader);
        if (reader_small(reader))
            strategy->tables[seat] = move_table_decode(reader);
    }
}

struct digest lineup_key(const char *what, const struct rules *rules, const struct lineup *lineup) {
    struct bytes name = {0};
    bytes_put_text(&name, what);
    rules_encode(rules, &name);
    lineup_encode(lineup, false, &name);
    return digest_of_bytes(&name);
}
