/* Stands in for two programs under Wine. As fc.exe, which Wine lacks, it compares two files. As
 * gnuplot.exe it runs Linux's gnuplot, and ends its lines as Windows' would. */
#include <stdio.h>
#include <string.h>
#include <windows.h>

static void copy(FILE *from, FILE *to) {
    for (int c; (c = getc(from)) != EOF;)
        putc(c, to);
    fclose(from);
    fclose(to);
}

static int compare(const char *first, const char *second) {
    FILE *a = fopen(first, "rb"), *b = fopen(second, "rb");
    for (int c = 0; a && b && (c = getc(a)) == getc(b);)
        if (c == EOF)
            return 0;
    return 1;
}

int main(int count, char **arguments) {
    if (count == 4 && strcmp(arguments[1], "/b") == 0)
        return compare(arguments[2], arguments[3]);
    LONG(WINAPI * run)(const char *const *arguments, int waits);
    *(FARPROC *)&run = GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
    copy(stdin, fopen("gnuplot.in", "wb"));
    const char *command[] = {"sh", "-c", "gnuplot \"$0\" <gnuplot.in >gnuplot.out", arguments[1],
                             NULL};
    int status = run(command, TRUE);
    copy(fopen("gnuplot.out", "rb"), stdout);
    return status;
}
