/* The job file. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

enum {
    ROOMS = 5,
    ROWS = 20,
    COLUMNS = 30,
    CELLS = ROWS * COLUMNS,
    NAME_BYTES = 8,
    MOST_OBJECTS = 100
};

struct room_plan {
    char name[NAME_BYTES];
    char zeros[4];
    char cells[CELLS];
};

struct job {
    char mark[4];
    char name[NAME_BYTES];
    struct room_plan rooms[ROOMS];
};
_Static_assert(sizeof(struct job) == 3072, "a job is read and written as it lies in memory");

bool is_outer(int cell);

/* Ends the program, with the reason, unless the file holds a proper job. */
void job_read(FILE *file, struct job *job);
