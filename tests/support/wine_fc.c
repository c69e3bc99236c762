/* Stands in for fc.exe, which Wine lacks. `fc /b A B` compares two files. */
#include <stdio.h>

int main(int count, char **arguments) {
    if (count != 4)
        return 2;
    FILE *a = fopen(arguments[2], "rb");
    FILE *b = fopen(arguments[3], "rb");
    for (int c = 0; a && b && (c = getc(a)) == getc(b);)
        if (c == EOF)
            return 0;
    return 1;
}
