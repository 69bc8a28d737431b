#include "generating.h"
#include "job.h"

#include <err.h>
#include <string.h>

enum {
    SOLID = 10
};

static void set_name(char *name, const char *text)
{
    if (strlen(text) > NAME_BYTES)
        errx(2, "the name '%s' has more than %d bytes", text, NAME_BYTES);
    for (size_t i = 0; i < NAME_BYTES; i++)
        name[i] = (char)(i < strlen(text) ? text[i] : ' ');
}

/* The inner cells are shuffled and dealt out: the installer, the objects, the places, and of the rest so many tenths
 * to walls. */
static void fill_room(struct room_plan *room, long walls, long objects)
{
    int inner[CELLS] = {0}, count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        room->cells[cell] = '#';
        if (is_outer(cell))
            continue;
        const long other = random_between(0, count);
        inner[count++] = inner[other];
        inner[other] = cell;
    }
    const long taken = 1 + 2 * objects, walls_end = taken + (count - taken) * walls / SOLID;
    for (int i = 0; i < count; i++)
        room->cells[inner[i]] = (char)(i == 0 ? '@' : i <= objects ? '$' : i < taken ? '.' : i < walls_end ? '#' : ' ');
}

int main(int argc, char **argv)
{
    generator_start(argc, argv, "name walls objects");
    struct job job = {.mark = {'S', 'O', 'K', '0'}};
    set_name(job.name, option_text("name") ?: "JOB");
    for (int i = 0; i < ROOMS; i++) {
        struct room_plan *room = &job.rooms[i];
        set_name(room->name, (char[]){'R', 'O', 'O', 'M', (char)('1' + i), '\0'});
        memset(room->zeros, '0', sizeof room->zeros);
        fill_room(room, option_item("walls", i, ROOMS, 0, SOLID, 2),
                  option_item("objects", i, ROOMS, 0, MOST_OBJECTS, 10));
    }
    return fwrite(&job, sizeof job, 1, stdout) != 1;
}
