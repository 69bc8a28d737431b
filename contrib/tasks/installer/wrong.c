/* A wrong solution: it sets out for the left with translucation on, and does not stop at the outer wall. */
#include <stdio.h>

int main(void)
{
    FILE *output = fopen("JOB.OUT", "w");
    if (!output)
        return 1;
    fputs("+W", output);
    for (int step = 0; step < 30; step++)
        fputc('L', output);
    return fclose(output) != 0;
}
