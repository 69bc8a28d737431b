/* What kind of board to make. */
#pragma once

#include "generator/random.h"
#include "validator/move.h"
#include "validator/puzzle.h"

enum pattern {
    PATTERN_ANY,
    PATTERN_STRIPES,
    PATTERN_BLOCKS,
    PATTERN_RINGS
};

struct recipe {
    const struct family *family;
    int columns, rows, colours;
    /* Each belongs to one family; 0 leaves the choice to it. */
    int moves, swaps;
    enum pattern pattern;
};

struct family {
    const char *name;
    const char *summary;
    const char *setting; /* the one of "moves", "swaps" and "pattern" that it takes, or NULL */
    /* Fills both boards. They may come out equal or unreachable, and are then drawn again. A family that knows a
     * solution appends it to `solution`, of packed_move. */
    void (*draw)(const struct recipe *recipe, struct random *random, struct puzzle *puzzle, GArray *solution);
};

/* Ends with a NULL name. */
extern const struct family families[];

/* Sets "family", "columns", "rows", "colours" or the family's own setting from text. Set the family first, then the
 * size. An error gives what is legal. */
bool recipe_set(struct recipe *recipe, const char *key, const char *value, struct error *error);

/* Reads "FAMILY COLUMNSxROWS colours=C [SETTING=VALUE]". Without `colours`, there are as many as tiles, up to 99.
 * Where `other` is not NULL, it gets the settings that are not a recipe's, and ends with a NULL key. */
struct recipe_extra {
    const char *key;
    char *value; /* NULL if it is not given; free it */
};
bool recipe_parse(const char *text, struct recipe *recipe, struct recipe_extra *other, struct error *error);

/* What recipe_parse reads back. */
char *recipe_format(const struct recipe *recipe);
