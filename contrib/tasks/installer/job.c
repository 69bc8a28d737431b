#include "job.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool is_outer(int cell)
{
    return cell < COLUMNS || cell >= CELLS - COLUMNS || cell % COLUMNS == 0 || cell % COLUMNS == COLUMNS - 1;
}

__attribute__((format(printf, 1, 2))) static _Noreturn void refuse_job(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("the job file is bad: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(2);
}

static int count_cells(const struct room_plan *room, const char *kinds)
{
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        count += strchr(kinds, room->cells[cell]) != NULL;
    return count;
}

static void check_room(const struct room_plan *room, int number)
{
    if (memcmp(room->zeros, "0000", sizeof room->zeros) != 0)
        refuse_job("room %d lacks the 0000 after its name", number);
    for (int cell = 0; cell < CELLS; cell++) {
        const char *kinds = is_outer(cell) ? "#!" : " #!$.*@+";
        if (!room->cells[cell] || !strchr(kinds, room->cells[cell]))
            refuse_job("room %d, row %d, column %d must be one of \"%s\"", number, cell / COLUMNS + 1,
                       cell % COLUMNS + 1, kinds);
    }
    const int installers = count_cells(room, "@+"), objects = count_cells(room, "$*"),
              places = count_cells(room, ".*+");
    if (installers != 1)
        refuse_job("room %d has %d installers", number, installers);
    if (objects != places || objects > MOST_OBJECTS)
        refuse_job("room %d has %d objects and %d places, but needs as many of each, up to %d", number, objects, places,
                   MOST_OBJECTS);
}

void job_read(FILE *file, struct job *job)
{
    const size_t size = fread(job, 1, sizeof *job, file);
    if (size < sizeof job->mark || memcmp(job->mark, "SOK0", sizeof job->mark) != 0)
        refuse_job("it does not begin with SOK0");
    if (size < sizeof *job)
        refuse_job("it has %zu bytes, not %zu", size, sizeof *job);
    /* An editor may have added a line end or a Ctrl-Z. */
    for (int c; (c = getc(file)) != EOF;)
        if (c != '\r' && c != '\n' && c != 26)
            refuse_job("it has more than %zu bytes", sizeof *job);
    for (int i = 0; i < ROOMS; i++)
        check_room(&job->rooms[i], i + 1);
}
