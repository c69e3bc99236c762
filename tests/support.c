#include "support.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void assert_near_at(double found, double expected, double tolerance, const char *file, int line) {
    if (fabs(found - expected) <= tolerance)
        return;
    print_error("%.15g is not within %g of %.15g\n", found, tolerance, expected);
    _fail(file, line);
}

void assert_ok(bool succeeded, const struct error *error) {
    if (!succeeded)
        fail_msg("%s", error->message);
}

struct config *load_text(const char *text, size_t size, struct error *error) {
    int file = memfd_create("config", 0);
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    assert_int_equal(write(file, text, size), size);
    struct config *config =
        config_load((struct config_request){path, NULL, 0, NEEDS_STRATEGIES}, error);
    close(file);
    return config;
}

void sample_open(struct sample *sample, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    struct error error = {0};
    struct point point;
    *sample = (struct sample){.config = load_text(text, strlen(text), &error)};
    if (!sample->config) {
        fail_msg("%s\n%s", text, error.message);
        abort();
    }
    free(text);
    config_point(sample->config, sample->config->kind->seats > 1 && sample->config->strategies > 1,
                 &point);
    sample->experiment = experiment_create(&point, &sample->setups);
    sample->game = sample->setups.newest->game;
}

void sample_close(struct sample *sample) {
    experiment_destroy(sample->experiment);
    setups_free(&sample->setups);
    config_destroy(sample->config);
}

const struct exact *sample_exact(struct sample *sample) {
    return prepared_exact(experiment_play(sample->experiment));
}

/* Knuth's MMIX constants. */
uint64_t draw(uint64_t *state, uint64_t below) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (*state >> 24) % below;
}

static void draw_dice(uint64_t *state, unsigned chips, FILE *file) {
    unsigned count = 1 + (unsigned)draw(state, chips > 20 ? 5 : 3), top = chips > 20 ? 8 : 6;
    uint64_t style = draw(state, 4);
    if (style < 2) {
        fprintf(file, "%ud%u", style ? count : 2, style ? 2 + (unsigned)draw(state, top) : 6);
        return;
    }
    for (unsigned die = 0; die < count; die++) {
        fputs(die ? ", [" : "[[", file);
        for (uint64_t faces = 1 + draw(state, 7); faces--;)
            fprintf(file, "%u%s", 1 + (unsigned)draw(state, top), faces ? ", " : "]");
    }
    fputc(']', file);
}

char *draw_rules(uint64_t *state, unsigned chips) {
    struct text_builder text;
    FILE *file = text_begin(&text);
    unsigned value = 0, digits = 0, gaps = draw(state, 2) && chips < 60 ? 4 : 0;
    fputs("{chips: [", file);
    for (unsigned chip = 0; chip < chips; chip++) {
        bool skips = gaps && draw(state, 4) == 0;
        gaps -= skips;
        value += 1U + skips;
        digits += value < 10 ? 1 : 2;
        fprintf(file, "%s%u", chip ? ", " : "", value);
    }
    fputs("], dice: ", file);
    draw_dice(state, chips, file);
    fprintf(file, ", score: %s", SCORING_NAMES[draw(state, digits <= MAX_SCORE_DIGITS ? 3 : 2)]);
    if (draw(state, 3) == 0)
        fprintf(file, ", max_flip: %u", 1 + (unsigned)draw(state, 3));
    if (draw(state, 3) == 0) {
        bool by_sum = draw(state, 2), optional = draw(state, 2);
        fprintf(file, ", one_die: {when: %s, at_most: %u, optional: %s}",
                by_sum ? "sum" : "highest",
                (unsigned)draw(state, by_sum ? value * chips / 2 + 2 : value + 1),
                optional ? "yes" : "no");
    }
    fputc('}', file);
    return text_end(&text);
}

char *draw_ranked_strategy(uint64_t *state) {
    const char *ties = TIES_NAMES[draw(state, 3)];
    uint64_t style = draw(state, 4), first = draw(state, 4),
             second = (first + 1 + draw(state, 3)) % 4;
    if (style == 0)
        return text_copy("random");
    if (style == 1)
        return text_format("{prefer: [%s], ties: %s}", PREFERENCE_NAMES[first], ties);
    if (style == 2)
        return text_format("{prefer: [%s, %s], ties: %s}", PREFERENCE_NAMES[first],
                           PREFERENCE_NAMES[second], ties);
    char *text = text_copy("{weights: {64: 0");
    for (unsigned chip = 1; chip <= 12; chip++)
        text_append(&text, ", %u: %d", chip, (int)draw(state, 7) - 3);
    text_append(&text, "}, ties: %s}", ties);
    return text;
}
