/* Takes the objects one at a time, the nearest first, each by the shortest way to a free place. It works every room
 * with several sets of extras, and keeps the best. */
#include "room.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_ROOM_STEPS = 19000,
    REACH = 2, /* once the object has moved, the installer stays this near it */
    NO_STATE = -1
};

struct work {
    struct room room;
    unsigned allowed;
    size_t length;
    char commands[8 * MOST_ROOM_STEPS];
};

/* A state is the object's cell × CELLS + the installer's. */
struct search {
    int number;
    int seen_in[CELLS * CELLS], previous[CELLS * CELLS], queue[CELLS * CELLS];
    unsigned char abilities[CELLS * CELLS]; /* that are on for the step into the state */
    int queued;
};

static int apart(int a, int b)
{
    const int columns = abs(a % COLUMNS - b % COLUMNS), rows = abs(a / COLUMNS - b / COLUMNS);
    return columns > rows ? columns : rows;
}

static void reach(struct search *search, int from, int object, int installer, unsigned abilities)
{
    const int state = object * CELLS + installer;
    if (search->seen_in[state] == search->number)
        return;
    search->seen_in[state] = search->number;
    search->previous[state] = from;
    search->abilities[state] = (unsigned char)abilities;
    search->queue[search->queued++] = state;
}

/* `room` is without the object that is being moved, which started in `home`. */
static void expand(struct search *search, const struct room *room, unsigned allowed, int home, int state)
{
    const int object = state / CELLS, from = state % CELLS;
    const bool digs = allowed & TRANSLUCATION;
    const bool stands = from != object && !room->object[from] && (digs || !room->wall[from]);
    for (int step = 0; step < 4; step++) {
        const int offset = step_offsets[step], to = from + offset;
        if (is_outer(to) || (object != home && apart(object, to) > REACH))
            continue;
        const unsigned digging = room->wall[to] ? TRANSLUCATION : 0;
        if (stands && to == object && room_is_free(room, to + offset))
            reach(search, state, to + offset, to, 0);
        if (stands && to != object && !room->object[to] && (digs || !digging)) {
            reach(search, state, object, to, digging);
            if (allowed & PULL && object == from - offset)
                reach(search, state, from, to, digging | PULL);
        } else if (allowed & TRANSGRESSION && !(digs && digging)) {
            reach(search, state, object, to, TRANSGRESSION);
        }
    }
}

static void switch_to(struct work *work, unsigned abilities)
{
    for (int bit = 0; ABILITY_LETTERS[bit]; bit++)
        if ((work->room.abilities ^ abilities) >> bit & 1) {
            room_switch(&work->room, 1 << bit, abilities >> bit & 1);
            work->commands[work->length++] = abilities >> bit & 1 ? '+' : '-';
            work->commands[work->length++] = ABILITY_LETTERS[bit];
        }
}

static void walk(struct work *work, const struct search *search, int state)
{
    const int previous = search->previous[state];
    if (previous == NO_STATE)
        return;
    walk(work, search, previous);
    for (int step = 0; step < 4 && work->room.steps < MOST_ROOM_STEPS; step++)
        if (previous % CELLS + step_offsets[step] == state % CELLS) {
            switch_to(work, search->abilities[state]);
            room_step(&work->room, step_offsets[step]);
            work->commands[work->length++] = STEP_LETTERS[step];
        }
}

static bool place_object(struct work *work, struct search *search, int home)
{
    struct room room = work->room;
    room.object[home] = false;
    search->number++;
    search->queued = 0;
    reach(search, NO_STATE, home, room.installer, 0);
    for (int i = 0; i < search->queued; i++) {
        const int state = search->queue[i];
        if (room.place[state / CELLS]) {
            walk(work, search, state);
            return true;
        }
        expand(search, &room, work->allowed, home, state);
    }
    return false;
}

/* An object that cannot be placed now may be later, when others are out of its way. */
static bool sweep(struct work *work, struct search *search)
{
    const struct room *room = &work->room;
    bool tried[CELLS] = {0}, placed_any = false;
    while (room->steps < MOST_ROOM_STEPS) {
        int nearest = -1;
        for (int cell = 0; cell < CELLS; cell++)
            if (room->object[cell] && !room->place[cell] && !tried[cell] &&
                (nearest < 0 || apart(cell, room->installer) < apart(nearest, room->installer)))
                nearest = cell;
        if (nearest < 0)
            break;
        tried[nearest] = true;
        placed_any |= place_object(work, search, nearest);
    }
    return placed_any;
}

static long worth(const struct room *room)
{
    return (room_placed(room) * 5L - room_extras(room)) * (MOST_ROOM_STEPS + 1) - room->steps;
}

int main(void)
{
    static struct search search;
    static struct work work, best;
    struct job job;
    FILE *input = fopen("JOB.SOK", "rb");
    if (!input || !freopen("JOB.OUT", "w", stdout))
        return 1;
    job_read(input, &job);
    for (int i = 0; i < ROOMS; i++) {
        for (unsigned allowed = 0; allowed <= (PULL | TRANSLUCATION | TRANSGRESSION); allowed++) {
            if (allowed & DOUBLE_PUSH)
                continue;
            work = (struct work){.allowed = allowed};
            room_start(&work.room, &job.rooms[i]);
            while (sweep(&work, &search))
                continue;
            if (allowed == 0 || worth(&work.room) > worth(&best.room))
                best = work;
        }
        printf("%s/\n", best.commands);
    }
    return 0;
}
