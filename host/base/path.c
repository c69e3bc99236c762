#include "base/path.h"

#include "base/os.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 200 };

static bool is_separator(char c) {
    return c == '/' || (OS_IS_WINDOWS && c == '\\');
}

/* The length of a leading "/", "C:" or "C:\". */
static size_t root_length(const char *path) {
    size_t drive = OS_IS_WINDOWS && isalpha((unsigned char)*path) && path[1] == ':' ? 2 : 0;
    return drive + is_separator(path[drive]);
}

const char *path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path + root_length(path) && !is_separator(name[-1]))
        name--;
    return name;
}

char *path_parent(const char *path) {
    size_t length = strlen(path);
    size_t root = root_length(path);
    for (int part = 0; part < 3; part++) /* Final separators, the name, and those before it. */
        while (length > root && is_separator(path[length - 1]) == (part != 1))
            length--;
    return length ? text_prefix(path, length) : text_copy(".");
}

char *path_from(const char *folder, const char *path) {
    return root_length(path) ? text_copy(path) : text_format("%s/%s", folder, path);
}

bool path_is_reserved(const char *name) {
    size_t length = strcspn(name, ".");
    while (length && name[length - 1] == ' ')
        length--;
    char *whole = text_prefix(name, length);
    char *stem = text_lower(whole);
    bool is_reserved = length <= 4 && text_matches("(con|nul|aux|prn|com#|lpt#)", stem);
    free(stem);
    free(whole);
    return is_reserved;
}

char *path_safe_name(const char *name) {
    size_t length = strnlen(name, LONGEST_NAME);
    while (((unsigned char)name[length] & 0xc0) == 0x80) /* Do not cut a UTF-8 character. */
        length--;
    char *safe = text_format("%s%.*s", OS_IS_WINDOWS && path_is_reserved(name) ? "_" : "",
                             (int)length, name);
    const char *forbidden = OS_IS_WINDOWS ? "/\\<>:\"|?*" : "/\\";
    for (char *c = safe; *c; c++) {
        bool hides_the_file = c == safe && *c == '.';
        bool windows_drops_it = OS_IS_WINDOWS && !c[1] && strchr(". ", *c);
        if (strchr(forbidden, *c) || iscntrl((unsigned char)*c) || hides_the_file ||
            windows_drops_it)
            *c = '_';
    }
    return safe;
}

/* On Windows, double quotes suit both cmd and PowerShell unless one of them would expand the word.
 * Single quotes are then for PowerShell. */
char *path_quote(const char *word) {
    bool is_plain = true;
    for (const char *c = word; *c; c++)
        is_plain &= isalnum((unsigned char)*c) || is_separator(*c) ||
                    strchr(OS_IS_WINDOWS ? "._-:" : "._-+,", *c);
    if (is_plain || (OS_IS_WINDOWS && !strpbrk(word, "\"$`%\xe2")))
        return text_format(is_plain ? "%s" : "\"%s\"", word);

    char *quoted = text_copy("'");
    for (; *word; word++) {
        /* PowerShell takes the curly apostrophes, U+2018 to U+201B, for straight ones. */
        bool is_curly =
            OS_IS_WINDOWS && strncmp(word, "\xe2\x80", 2) == 0 && (word[2] & 0xfc) == 0x98;
        text_append(&quoted, "%s%c",
                    *word != '\'' && !is_curly ? ""
                    : OS_IS_WINDOWS            ? "'"
                                               : "'\\'",
                    *word);
    }
    text_append(&quoted, "'");
    return quoted;
}
