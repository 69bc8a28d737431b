/* A room while the installer works in it. */
#pragma once

#include "job.h"

enum ability {
    PULL = 1,
    DOUBLE_PUSH = 2,
    TRANSLUCATION = 4,
    TRANSGRESSION = 8,
};

/* The commands' letters, in the order of the abilities' bits and of `step_offsets`. */
#define ABILITY_LETTERS "PDWG"
#define STEP_LETTERS "LRUD"

static const int step_offsets[] = {-1, 1, -COLUMNS, COLUMNS};

struct room {
    bool wall[CELLS], object[CELLS], place[CELLS];
    int installer;
    unsigned abilities, used; /* of enum ability */
    long steps;
};

void room_start(struct room *room, const struct room_plan *plan);

/* Each gives the error that ends the job, or NULL. */
const char *room_step(struct room *room, int offset);
const char *room_switch(struct room *room, enum ability ability, bool on);

bool room_is_free(const struct room *room, int cell);
int room_objects(const struct room *room);
int room_placed(const struct room *room);
int room_extras(const struct room *room);
