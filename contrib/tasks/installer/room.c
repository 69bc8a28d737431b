#include "room.h"

#include <string.h>

void room_start(struct room *room, const struct room_plan *plan)
{
    *room = (struct room){0};
    for (int cell = 0; cell < CELLS; cell++) {
        room->wall[cell] = strchr("#!", plan->cells[cell]);
        room->object[cell] = strchr("$*", plan->cells[cell]);
        room->place[cell] = strchr(".*+", plan->cells[cell]);
        if (strchr("@+", plan->cells[cell]))
            room->installer = cell;
    }
}

bool room_is_free(const struct room *room, int cell)
{
    return !room->wall[cell] && !room->object[cell];
}

static void move_object(struct room *room, int from, int to)
{
    room->object[from] = false;
    room->object[to] = true;
}

/* Clears the cell of its object, if the installer is able to. */
static bool push(struct room *room, int cell, int offset)
{
    const bool two = room->abilities & DOUBLE_PUSH && room->object[cell + offset];
    const int beyond = cell + (two ? 2 : 1) * offset;
    if (room->abilities & PULL || !room_is_free(room, beyond))
        return false;
    move_object(room, cell, beyond);
    room->used |= two ? DOUBLE_PUSH : 0;
    return true;
}

static bool stays_inside(int from, int to)
{
    return to >= 0 && to < CELLS && (to / COLUMNS == from / COLUMNS || to % COLUMNS == from % COLUMNS);
}

const char *room_step(struct room *room, int offset)
{
    const int from = room->installer, to = from + offset;
    if (!stays_inside(from, to))
        return NULL;
    if (room->abilities & TRANSGRESSION) {
        room->used |= TRANSGRESSION;
    } else {
        if (room->wall[to] && room->abilities & TRANSLUCATION) {
            room->used |= TRANSLUCATION;
            if (is_outer(to))
                return "translucation destroyed an outer wall";
            room->wall[to] = false;
        }
        if (room->wall[to] || (room->object[to] && !push(room, to, offset)))
            return NULL;
        if (room->abilities & PULL && room->object[from - offset]) {
            move_object(room, from - offset, from);
            room->used |= PULL;
        }
    }
    room->installer = to;
    room->steps++;
    return NULL;
}

const char *room_switch(struct room *room, enum ability ability, bool on)
{
    room->abilities = on ? room->abilities | ability : room->abilities & ~ability;
    if (room->abilities & TRANSGRESSION || room_is_free(room, room->installer))
        return NULL;
    return room->wall[room->installer] ? "transgression was switched off inside a wall"
                                       : "transgression was switched off inside an object";
}

int room_objects(const struct room *room)
{
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        count += room->object[cell];
    return count;
}

int room_placed(const struct room *room)
{
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        count += room->object[cell] && room->place[cell];
    return count;
}

int room_extras(const struct room *room)
{
    return __builtin_popcount(room->used);
}
