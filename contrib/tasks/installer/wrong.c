/* A wrong solution: it slips unseen as far left as it can, and appears again inside the outer wall. */
#include <stdio.h>

int main(void)
{
    FILE *output = fopen("JOB.OUT", "w");
    if (!output)
        return 1;
    fputs("+G", output);
    for (int step = 0; step < 30; step++)
        fputc('L', output);
    fputs("-G", output);
    return fclose(output) != 0;
}
