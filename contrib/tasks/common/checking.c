#include "checking.h"

#include <ctype.h>
#include <err.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CTRL_Z = 26,
    LONGEST_NUMBER = 64
};

static int next_unit(const struct reader *reader)
{
    const int first = getc_unlocked(reader->file);
    const int second = reader->wide && first != EOF ? getc_unlocked(reader->file) : EOF;
    return second == EOF ? first : reader->big_endian ? first << 8 | second : second << 8 | first;
}

static int advance(struct reader *reader)
{
    const int taken = reader->ahead;
    reader->line += taken == '\n';
    reader->ahead = taken == EOF ? EOF : next_unit(reader);
    if (reader->ahead == CTRL_Z)
        reader->ahead = EOF;
    return taken;
}

static void reader_open(struct reader *reader, FILE *file, bool is_output)
{
    *reader = (struct reader){.file = file, .is_output = is_output, .line = 1};
    const int first = getc(file), second = getc(file);
    reader->big_endian = (first == 0xFE && second == 0xFF) || (first == 0 && second > 0);
    reader->wide = reader->big_endian || (first == 0xFF && second == 0xFE) || (first > 0 && second == 0);
    const bool marked = reader->wide ? first && second : first == 0xEF && second == 0xBB && getc(file) == 0xBF;
    if (!marked) {
        ungetc(second, file);
        ungetc(first, file);
    }
    advance(reader);
}

void checker_start(int argc, char **argv, struct reader *input, struct reader *output)
{
    if (argc < 4)
        errx(2, "usage: checker INPUT ANSWER FEEDBACK_FOLDER/ <OUTPUT");
    FILE *file = fopen(argv[1], "rb");
    if (!file || chdir(argv[3]) != 0)
        err(2, "cannot open %s", file ? argv[3] : argv[1]);
    reader_open(input, file, false);
    reader_open(output, stdin, true);
}

FILE *feedback_open(const char *name)
{
    FILE *file = fopen(name, "w");
    if (!file)
        err(2, "cannot write %s", name);
    return file;
}

void refuse(const struct reader *reader, const char *format, ...)
{
    FILE *message = reader->is_output ? feedback_open("teammessage.txt") : stderr;
    fputs(reader->is_output ? "" : "the input is bad: ", message);
    if (reader->ahead != EOF)
        fprintf(message, "line %ld: ", reader->line);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(message, format, arguments);
    va_end(arguments);
    fputc('\n', message);
    exit(reader->is_output ? EXIT_WRONG : 2);
}

static bool is_space(int c)
{
    return c >= 0 && c < 128 && isspace(c);
}

int reader_peek(struct reader *reader)
{
    while (is_space(reader->ahead))
        advance(reader);
    return reader->ahead;
}

int reader_take(struct reader *reader)
{
    reader_peek(reader);
    return advance(reader);
}

void read_word(struct reader *reader, const char *what, char *word, size_t size)
{
    if (reader_peek(reader) == EOF)
        refuse(reader, "%s is missing at the end", what);
    size_t length = 0;
    for (; reader->ahead != EOF && !is_space(reader->ahead); length++) {
        if (length + 1 == size)
            refuse(reader, "%s is too long", what);
        const int c = advance(reader);
        word[length] = (char)(c > ' ' && c < 127 ? c : '?');
    }
    word[length] = '\0';
}

long read_integer(struct reader *reader, const char *what, long least, long most)
{
    char word[LONGEST_NUMBER], *end;
    read_word(reader, what, word, sizeof word);
    errno = 0;
    const long value = strtol(word, &end, 10);
    if (*end)
        refuse(reader, "%s is not a whole number", what);
    if (errno || value < least || value > most)
        refuse(reader, reader->is_output ? "%s is out of range" : "%s must be from %ld to %ld", what, least, most);
    return value;
}

double read_real(struct reader *reader, const char *what)
{
    char word[LONGEST_NUMBER], *end;
    read_word(reader, what, word, sizeof word);
    char *comma = strchr(word, ',');
    if (comma)
        *comma = '.';
    const double value = strtod(word, &end);
    if (*end || !isfinite(value))
        refuse(reader, "%s is not a number", what);
    return value;
}

void read_end(struct reader *reader)
{
    if (reader_peek(reader) != EOF)
        refuse(reader, "there is more text where it should end");
}
