/* visualiser INPUT <OUTPUT: draws the five rooms as right commands leave them, with the cells that the installer
 * walked on. A legend fills the sixth place. */
#include "room.h"

#include <ctype.h>
#include <string.h>

#define WALL "#57534e"
#define WALKED "#d6e4f5"
#define PLACE "#86d18a"
#define PLACED "#15803d"
#define ASTRAY "#ea580c"
#define INSTALLER "#1d4ed8"

enum {
    ROOMS_ACROSS = 2
};

static int letter_index(const char *letters, int c)
{
    const char *found = c > 0 && c < 128 ? strchr(letters, toupper(c)) : NULL;
    return found ? (int)(found - letters) : -1;
}

/* Up to the end of the room's commands. */
static void work_in(struct room *room, const struct room_plan *plan, bool *walked)
{
    room_start(room, plan);
    for (int c, sign = 0; (c = getchar()) != EOF && c != '/';) {
        const int ability = letter_index(ABILITY_LETTERS, c), step = letter_index(STEP_LETTERS, c);
        if (c == '+' || c == '-') {
            sign = c;
        } else if (c == '*') {
            room_start(room, plan);
            memset(walked, 0, CELLS * sizeof *walked);
        } else if (sign && ability >= 0) {
            room_switch(room, 1 << ability, sign == '+');
            sign = 0;
        } else if (step >= 0) {
            walked[room->installer] = true;
            room_step(room, step_offsets[step]);
        }
    }
}

static void draw_cells(const bool *cells, const char *colour)
{
    printf("<path fill='%s' d='", colour);
    for (int cell = 0; cell < CELLS; cell++)
        if (cells[cell])
            printf("M%d %dh1v1h-1z", cell % COLUMNS, cell / COLUMNS);
    puts("'/>");
}

static void draw_dot(int cell, const char *colour)
{
    printf("<circle cx='%d.5' cy='%d.5' r='0.38' fill='%s'/>\n", cell % COLUMNS, cell / COLUMNS, colour);
}

static void begin_panel(int number)
{
    printf("<g transform='translate(%d %d)'><rect width='%d' height='%d' fill='#f7f5f0'/>\n",
           number % ROOMS_ACROSS * (COLUMNS + 1), number / ROOMS_ACROSS * (ROWS + 1), COLUMNS, ROWS);
}

static void draw_room(const struct room *room, const bool *walked, int number)
{
    begin_panel(number);
    draw_cells(walked, WALKED);
    draw_cells(room->place, PLACE);
    draw_cells(room->wall, WALL);
    for (int cell = 0; cell < CELLS; cell++)
        if (room->object[cell])
            draw_dot(cell, room->place[cell] ? PLACED : ASTRAY);
    draw_dot(room->installer, INSTALLER);
    puts("</g>");
}

static void draw_legend(void)
{
    static const struct {
        const char *colour, *words;
        bool round;
    } keys[] = {
        {INSTALLER, "the installer", true},    {PLACED, "an object on a place", true},
        {ASTRAY, "an object elsewhere", true}, {PLACE, "an empty place", false},
        {WALKED, "walked on", false},          {WALL, "a wall", false},
    };
    begin_panel(ROOMS);
    for (int i = 0; i < (int)(sizeof keys / sizeof *keys); i++)
        printf("<rect x='2' y='%d.5' width='2' height='2' rx='%d' fill='%s'/>"
               "<text x='5' y='%d.1' font-family='sans-serif' font-size='1.8' fill='#292524'>%s</text>\n",
               1 + 3 * i, keys[i].round, keys[i].colour, 3 + 3 * i, keys[i].words);
    puts("</g>");
}

int main(int argc, char **argv)
{
    FILE *input = argc > 1 ? fopen(argv[1], "rb") : NULL;
    if (!input)
        return 1;
    struct job job;
    job_read(input, &job);
    const int width = ROOMS_ACROSS * (COLUMNS + 1) - 1;
    const int height = (ROOMS + ROOMS_ACROSS - 1) / ROOMS_ACROSS * (ROWS + 1) - 1;
    printf("<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'>\n", 12 * width,
           12 * height, width, height);
    for (int number = 0; number < ROOMS; number++) {
        struct room room;
        bool walked[CELLS] = {0};
        work_in(&room, &job.rooms[number], walked);
        draw_room(&room, walked, number);
    }
    draw_legend();
    puts("</svg>");
    return 0;
}
