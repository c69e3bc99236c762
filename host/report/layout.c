#include "report/layout.h"

#include "base/memory.h"

#include <strings.h>

enum { LEAST_HEAT_SIDE = 4, MOST_NAMED_PANELS = 8 };

/* Longer names would squash a chart or be cut off, so they become the titles of panels. */
enum { WIDEST_TICK = 16, WIDEST_KEY = PLOT_CHARACTERS - 6, WIDEST_ROW = PLOT_CHARACTERS };

static int compare_places(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

/* Makes a role of the values that the marks have in a dimension. */
static struct role role_create(const struct chart *chart, size_t index) {
    struct role role = {.dimension = &chart->survey->dimensions[index],
                        .index = index,
                        .places = NEW_ARRAY(uint32_t, chart->count)};
    for (size_t i = 0; i < chart->count; i++)
        role.places[i] = chart->marks[i].cell->places[index];
    qsort(role.places, chart->count, sizeof *role.places, compare_places);
    for (size_t i = 0; i < chart->count; i++)
        if (!i || role.places[i] != role.places[role.count - 1])
            role.places[role.count++] = role.places[i];
    role.available = role.count;
    for (size_t i = 0; i < role.count; i++) {
        size_t width = text_span(role_name(&role, i), SIZE_MAX).columns;
        role.widest = width > role.widest ? width : role.widest;
    }
    return role;
}

const char *role_name(const struct role *role, size_t index) {
    return role->dimension ? role->dimension->names.item[role->places[index]] : "";
}

void role_name_ticks(const struct role *role, struct plot *plot, char axis) {
    struct names names = {0};
    for (size_t i = 0; i < role->count; i++)
        names_take(&names, text_copy(role_name(role, i)));
    plot_name_ticks(plot, axis, &names);
    names_free(&names);
}

/* The dimensions that vary and have no role yet. The others have a count of 0. */
struct candidates {
    struct role item[MAX_DIMENSIONS];
    size_t count;
};

typedef bool suits(const struct role *role);

static bool is_seat(const struct role *role) {
    return !role->dimension->keys;
}

static bool is_key_for_rows(const struct role *role) {
    return !is_seat(role) && role->widest <= WIDEST_ROW;
}

static bool is_key_for_ticks(const struct role *role) {
    return !is_seat(role) && role->widest <= WIDEST_TICK;
}

static bool is_seat_for_ticks(const struct role *role) {
    return is_seat(role) && role->widest <= WIDEST_TICK;
}

static bool is_ordered(const struct role *role) {
    return is_key_for_ticks(role) && role->count > 2 && dimension_is_ordered(role->dimension);
}

static bool has_colours(const struct role *role) {
    return role->count <= PLOT_SERIES && role->widest <= WIDEST_KEY;
}

static bool is_seat_with_colours(const struct role *role) {
    return is_seat(role) && has_colours(role);
}

static bool is_long_key(const struct role *role) {
    return is_key_for_ticks(role) && role->count >= LEAST_HEAT_SIDE;
}

/* Returns the candidate with the most values among those that pass the test, or NULL. */
static struct role *find(struct candidates *all, suits *test) {
    struct role *best = NULL;
    for (struct role *role = all->item; role < all->item + all->count; role++)
        if (role->count > (best ? best->count : 1) && test(role))
            best = role;
    return best;
}

static size_t count_of(const struct candidates *all, suits *test) {
    size_t count = 0;
    for (const struct role *role = all->item; role < all->item + all->count; role++)
        count += role->count > 1 && test(role);
    return count;
}

/* Removes `first` from the candidates, or `second` if `first` is NULL, and returns it with at most
 * `most` evenly spaced values. */
static struct role take(struct role *first, struct role *second, size_t most) {
    struct role *from = first ? first : second;
    if (!from)
        return (struct role){.count = 1, .available = 1};
    struct role role = *from;
    *from = (struct role){0};
    size_t stride = (role.available + most - 1) / most;
    role.count = (role.available + stride - 1) / stride;
    for (size_t i = 0; i < role.count; i++)
        role.places[i] = role.places[i * stride];
    return role;
}

static void choose_lines(struct layout *layout, struct candidates *all, struct role *x) {
    layout->form = FORM_LINES;
    layout->major = take(x, NULL, MOST_LINE_POINTS);
    layout->minor = take(find(all, is_seat_with_colours),
                         layout->chart->has_own_axes ? NULL : find(all, has_colours), PLOT_SERIES);
}

static void choose_heat(struct layout *layout, struct role *x, struct candidates *all, suits *y) {
    layout->form = FORM_HEAT;
    layout->major = take(x, NULL, MOST_CELLS_ACROSS);
    layout->minor = take(find(all, y), NULL, MOST_CELLS_ACROSS);
}

static void choose_form(struct layout *layout, struct candidates *all) {
    struct role *ordered = find(all, is_ordered), *key = find(all, is_key_for_ticks);
    size_t most_named = find(all, is_seat) ? MOST_NAMED_PANELS : MOST_ROWS;
    if (layout->chart->x_label) {
        choose_lines(layout, all, NULL);
    } else if (count_of(all, is_long_key) > 1) {
        choose_heat(layout, ordered && is_long_key(ordered) ? ordered : key, all, is_long_key);
    } else if (key && key->count > most_named) {
        choose_lines(layout, all, key);
    } else if (ordered) {
        choose_lines(layout, all, ordered);
    } else if (count_of(all, is_seat_for_ticks) > 1 && all->item[1].count > 1 &&
               is_seat_for_ticks(&all->item[1])) {
        choose_heat(layout, &all->item[1], all, is_seat_for_ticks);
    } else {
        layout->form = FORM_ROWS;
        layout->major = take(find(all, is_seat), find(all, is_key_for_rows), SIZE_MAX / 2);
        layout->minor = take(NULL, NULL, 1);
    }
}

static void append_value(char **text, const struct survey *survey, size_t index, size_t place) {
    const struct dimension *dimension = &survey->dimensions[index];
    bool needs_label = dimension->keys || survey->pools->card.seats > 1;
    text_append(text, "%s%s%s%s", *text ? "; " : "", needs_label ? dimension->label : "",
                needs_label ? ": " : "", dimension->names.item[place]);
}

/* Returns the mark's panel, or NULL if it needs a new one and there is no room. */
static struct panel *panel_for(struct layout *layout, const struct candidates *rest,
                               const struct mark *mark) {
    const uint32_t *places = mark->cell->places;
    struct panel *panel = layout->panels;
    for (; panel < layout->panels + layout->panel_count; panel++) {
        size_t i = 0;
        while (i < rest->count &&
               (rest->item[i].count < 2 || panel->marks->mark->cell->places[i] == places[i]))
            i++;
        if (i == rest->count)
            return panel;
    }
    if (layout->panel_count == MOST_PANELS)
        return NULL;
    layout->panel_count++;
    bool has_strategies = false; /* The seats' dimensions come before those of the keys. */
    for (size_t i = 0; i < rest->count; i++) {
        if (rest->item[i].count < 2)
            continue;
        append_value(&panel->title, layout->chart->survey, i, places[i]);
        has_strategies |= is_seat(&rest->item[i]);
        panel->begins_row |= has_strategies && !is_seat(&rest->item[i]) && panel > layout->panels &&
                             panel[-1].marks->mark->cell->places[i] != places[i];
    }
    return panel;
}

static bool find_index(const struct role *role, const struct mark *mark, size_t *index) {
    if (!role->dimension)
        return true;
    const uint32_t *found = bsearch(&mark->cell->places[role->index], role->places, role->count,
                                    sizeof *role->places, compare_places);
    *index = found ? (size_t)(found - role->places) : 0;
    return found;
}

static void place_marks(struct layout *layout, const struct candidates *rest) {
    const struct chart *chart = layout->chart;
    for (const struct mark *mark = chart->marks; mark < chart->marks + chart->count; mark++) {
        struct placed placed = {.mark = mark};
        if (!find_index(&layout->major, mark, &placed.major) ||
            !find_index(&layout->minor, mark, &placed.minor))
            continue;
        struct panel *panel = panel_for(layout, rest, mark);
        layout->has_more_panels |= !panel;
        if (panel) {
            RESERVE(panel->marks, panel->capacity, panel->count + 1);
            panel->marks[panel->count++] = placed;
        }
    }
}

struct layout layout_create(const struct chart *chart) {
    const struct survey *survey = chart->survey;
    struct layout layout = {.chart = chart};
    struct candidates all = {.count = survey->dimension_count};
    for (size_t i = 0; i < all.count; i++) {
        struct role *role = &all.item[i];
        *role = role_create(chart, i);
        bool names_scale = count_bits(role->dimension->keys) == 1 &&
                           strcasecmp(role->dimension->factor->name, "rules.score") == 0;
        if (role->count == 1 && role->dimension->names.count > 1 && !names_scale)
            append_value(&layout.common, survey, i, *role->places);
        if (chart->x_counts_games && role->dimension->counts_games)
            role->count = 0;
    }
    choose_form(&layout, &all);
    place_marks(&layout, &all);
    for (size_t i = 0; i < all.count; i++)
        free(all.item[i].places);
    return layout;
}

void panel_draw(const struct layout *layout, const struct panel *panel, struct plot *plot,
                struct page *page) {
    if (panel->begins_row)
        page_begin_row(page);
    page_figure(page, plot, layout->chart->file_name);
}

void layout_free(struct layout *layout) {
    for (size_t i = 0; i < layout->panel_count; i++) {
        free(layout->panels[i].title);
        free(layout->panels[i].marks);
    }
    free(layout->major.places);
    free(layout->minor.places);
    free(layout->common);
}
