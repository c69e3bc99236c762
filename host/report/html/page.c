#include "report/html/page.h"

#include "base/json.h"

#include <stdlib.h>
#include <string.h>

/* The build embeds these from page/. */
extern const char REPORT_STYLE[], REPORT_SCRIPT[];

/* study/store/file_list.c recognises the page by its "generator" tag. */
static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"generator\" content=\"chips report\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n";

/* Takes over `text`. */
static char *escaped(char *text) {
    struct text_builder builder;
    text_write_xml(text, text_begin(&builder));
    free(text);
    return text_end(&builder);
}

/* Declares `name` as the escaped text that a variadic function's `format` makes. */
#define FORMATTED(name, format)                                                                    \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    char *(name) = escaped(text_vformat(format, arguments));                                       \
    va_end(arguments)

static void write_finding(FILE *file, const char *finding) {
    if (!*finding)
        return;
    fputs("<div class=\"finding\">\n", file);
    for (; *finding; finding += strspn(finding, "\n")) {
        size_t length = strcspn(finding, "\n");
        char *line = escaped(text_format("%.*s", (int)length, finding));
        fprintf(file, "<p>%s</p>\n", line);
        free(line);
        finding += length;
    }
    fputs("</div>\n", file);
}

void page_begin(struct page *page, struct folder *folder, const char *title, const char *finding,
                const char *source, struct error *error) {
    *page = (struct page){
        .folder = folder, .source = source, .error = error, .file_counts = json_object()};
    text_begin(&page->html);
    char *shown = escaped(text_copy(title));
    fprintf(page->html.file,
            "%s<style>\n%s</style>\n<title>%s</title>\n</head>\n<body>\n<h1>%s</h1>\n", HEAD,
            REPORT_STYLE, shown, shown);
    free(shown);
    write_finding(page->html.file, finding);
    fputs("<main>\n", page->html.file);
}

/* Writes the section's heading if it is still held back, and returns the file for its content. */
static FILE *content(struct page *page) {
    if (page->heading) {
        fprintf(page->html.file, "<section>\n<h2>%s</h2>\n", page->heading);
        page->is_in_section = true;
    }
    free(page->heading);
    page->heading = NULL;
    return page->html.file;
}

static void flush(struct page *page, const char *start, char **markup, const char *end) {
    if (*markup)
        fprintf(content(page), "%s%s%s\n", start, *markup, end);
    free(*markup);
    *markup = NULL;
}

void page_end_block(struct page *page) {
    flush(page, "<p class=\"note\">", &page->notes, "</p>");
    flush(page, "<dl>\n", &page->facts, "</dl>");
    flush(page, "<div class=\"panels\">\n", &page->figures, "</div>");
}

static void end_section(struct page *page) {
    page_end_block(page);
    fputs(page->is_in_section ? "</section>\n" : "", page->html.file);
    page->is_in_section = false;
    free(page->heading);
    page->heading = NULL;
}

void page_section(struct page *page, const char *format, ...) {
    FORMATTED(text, format);
    end_section(page);
    page->heading = text;
}

void page_subheading(struct page *page, const char *format, ...) {
    FORMATTED(text, format);
    page_end_block(page);
    flush(page, "<h3>", &text, "</h3>");
}

void page_note(struct page *page, const char *format, ...) {
    FORMATTED(text, format);
    if (*text && (!page->notes || !strstr(page->notes, text)))
        text_append(&page->notes, "%s%s", page->notes ? " " : "", text);
    free(text);
}

void page_fact(struct page *page, const char *label, const char *format, ...) {
    FORMATTED(text, format);
    char *term = escaped(text_copy(label));
    text_append(&page->facts, "<div><dt>%s</dt><dd>%s</dd></div>\n", term, text);
    free(term);
    free(text);
}

void page_table(struct page *page, struct table *table) {
    if (table->title)
        page_subheading(page, "%s", table->title);
    page_end_block(page);
    fputs("<div class=\"scroll\">", content(page));
    table_write(table, TABLE_HTML, page->html.file);
    fputs("</div>\n", page->html.file);
    table_free(table);
}

void page_data(struct page *page, const char *id, char *json) {
    page_end_block(page);
    fprintf(content(page), "<script type=\"application/json\" id=\"%s\">", id);
    json_put_in_html(page->html.file, json);
    fputs("</script>\n", page->html.file);
    free(json);
}

void page_leave_out(struct page *page, const char *title) {
    const struct names *titles = &page->left_out;
    if (!titles->count || strcmp(titles->item[titles->count - 1], title) != 0)
        names_take(&page->left_out, text_copy(title));
}

static char *next_file_name(struct page *page, const char *name) {
    json_int_t number = json_integer_value(json_object_get(page->file_counts, name)) + 1;
    json_object_set_new(page->file_counts, name, json_integer(number));
    return number > 1 ? text_format("%s-%lld.svg", name, number) : text_format("%s.svg", name);
}

void page_figure(struct page *page, struct plot *plot, const char *name) {
    char *svg = plots_draw(plot, 1, page->source);
    char *file_name = next_file_name(page, name);
    page->has_failed =
        page->has_failed || !folder_write_text(page->folder, file_name, svg, page->error);
    text_append(&page->figures,
                "<figure>%s<figcaption><a href=\"%s\">%s</a></figcaption></figure>\n",
                strstr(svg, "<svg"), file_name, file_name);
    free(file_name);
    free(svg);
    plot_free(plot);
}

bool page_end(struct page *page) {
    end_section(page);
    fprintf(page->html.file, "</main>\n<script>\n%s</script>\n</body>\n</html>\n", REPORT_SCRIPT);
    char *html = text_end(&page->html);
    bool written =
        !page->has_failed && folder_write_text(page->folder, "report.html", html, page->error);
    free(html);
    json_decref(page->file_counts);
    names_free(&page->left_out);
    return written;
}
