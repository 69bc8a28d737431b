/* What the shipped generators share. Each is run as `generator SEED FAMILY KEY=VALUE...`. */
#pragma once

/* Seeds the random numbers. `keys` are the options that it knows, with spaces between; any other ends the program. */
void generator_start(int argc, char **argv, const char *keys);

/* The value of an option, or NULL. */
const char *option_text(const char *key);

/* The same as a number. One outside the range ends the program. */
long option(const char *key, long least, long most, long otherwise);

/* For an option that holds one number, or `count` with commas between: the one at `index`. */
long option_item(const char *key, int index, int count, long least, long most, long otherwise);

/* The same seed gives the same numbers everywhere. */
void random_seed(const char *seed);
long random_between(long least, long most);
