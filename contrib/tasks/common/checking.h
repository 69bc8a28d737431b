/* What the shipped checkers share. Each is a Kattis output validator:
 * `checker INPUT ANSWER FEEDBACK_FOLDER/ <OUTPUT` ends with status 42 for a right output and 43 for a wrong one. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Text as programs write it: with a byte-order mark or without, in UTF-16 or not, perhaps closed by a Ctrl-Z. */
struct reader {
    FILE *file;
    bool is_output; /* a fault in the output is a verdict; one in the input is the checker's failure */
    bool wide, big_endian;
    int ahead; /* the next character, or EOF */
    long line;
};

/* Opens the test's input, and the output on standard input. */
void checker_start(int argc, char **argv, struct reader *input, struct reader *output);

/* The next character that is not white space, or EOF. Peeking leaves it to be taken. */
int reader_peek(struct reader *reader);
int reader_take(struct reader *reader);

/* These end the program unless they find what is asked. `what` names it in the message. */
void read_word(struct reader *reader, const char *what, char *word, size_t size);
long read_integer(struct reader *reader, const char *what, long least, long most);
double read_real(struct reader *reader, const char *what);
void read_end(struct reader *reader);

/* Ends the program over a fault at the reader's line. The author of an output is told the message. */
_Noreturn void refuse(const struct reader *reader, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Creates score.txt, teammessage.txt (which may be published) or judgemessage.txt (which is private). */
FILE *feedback_open(const char *name);

enum {
    EXIT_RIGHT = 42,
    EXIT_WRONG = 43
};
