#include "exercise.h"

#include <string.h>

enum {
    LONGEST = 24
};

static long read_brackets(struct reader *output, const long *length)
{
    char word[LONGEST + 1];
    read_word(output, "a word", word, sizeof word);
    if ((long)strlen(word) != *length || word[strspn(word, "()")])
        refuse(output, "this is not a word of N brackets");
    long bits = 0, depth = 0;
    for (long i = 0; i < *length && depth >= 0; i++) {
        depth += word[i] == '(' ? 1 : -1;
        bits = 2 * bits + (word[i] == '(');
    }
    if (depth != 0)
        refuse(output, "this word is not balanced");
    return bits;
}

void check_exercise(struct reader *input, struct reader *output)
{
    const long length = read_integer(input, "N", 1, LONGEST), pairs = length / 2;
    read_end(input);
    expect_list(output, length % 2 ? 0 : binomial(length, pairs) / (pairs + 1), read_brackets, &length);
}
