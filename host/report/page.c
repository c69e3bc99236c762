#include "report/page.h"

#include "results/grid.h"

#include <stdlib.h>
#include <string.h>

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<style>\n"
    "body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff;\n"
    "       max-width: 68rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere; }\n"
    "h2 { margin-top: 2rem; border-bottom: 1px solid #ccc; }\n"
    "p { max-width: 46rem; }\n"
    ".scroll { overflow: auto; max-height: 33rem; }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums; }\n"
    "th, td { padding: .25rem .7rem; text-align: right; white-space: nowrap; }\n"
    "th { border-bottom: 2px solid #444; }\n"
    "tr:nth-child(even) { background: #f4f4f4; }\n"
    ".text { text-align: left; }\n"
    "figure { display: inline-block; vertical-align: top; width: 33rem; max-width: 100%;\n"
    "         margin: .5rem 0; }\n"
    "figure svg { width: 100%; height: auto; }\n"
    "figcaption { font-size: .8rem; color: #555; text-align: center; }\n"
    "</style>\n";

void page_begin(struct page *page, struct folder *folder, const char *title, struct error *error) {
    *page = (struct page){.folder = folder, .error = error};
    page->file = text_begin(&page->html);
    fputs(HEAD, page->file);
    page_text(page, "title", "%s", title);
    fputs("</head>\n<body>\n", page->file);
    page_text(page, "h1", "%s", title);
}

void page_text(struct page *page, const char *tag, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments), *shown = text_printable(text, "");
    va_end(arguments);
    fprintf(page->file, "<%s>", tag);
    html_escape(shown, page->file);
    fprintf(page->file, "</%s>\n", tag);
    free(shown);
    free(text);
}

void page_figure(struct page *page, struct plot *plot, const char *name) {
    struct error later = {0};
    char *svg = plot_render(plot, page->has_failed ? &later : page->error);
    char *file_name = text_format("%s.svg", name);
    page->has_failed =
        page->has_failed || !svg || !folder_write_text(page->folder, file_name, svg, page->error);
    if (!page->has_failed) {
        const char *element = strstr(svg, "<svg");
        fprintf(page->file, "<figure>%s", element ? element : "");
        page_text(page, "figcaption", "%s", file_name);
        fputs("</figure>\n", page->file);
    }
    error_clear(&later);
    free(file_name);
    free(svg);
}

bool page_end(struct page *page) {
    fputs("</body>\n</html>\n", page->file);
    char *html = text_end(&page->html);
    bool written =
        !page->has_failed && folder_write_text(page->folder, "report.html", html, page->error);
    free(html);
    return written;
}
