/* Carries out the commands. The rooms' reports go to the jury, and the job's result to the author. */
#include "checking.h"
#include "room.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_STEPS = 99999,
    MOST_EXTRAS = 4 * ROOMS,
    MOST_INTERIM_REPORTS = 100
};

struct tally {
    int placed, objects, extras;
    long steps;
};

struct work {
    struct job job;
    int room_number; /* ROOMS once the last is left */
    struct room room, untouched;
    struct tally total; /* of the rooms that are left */
    FILE *reports;
    int interim_reports;
};

static const char *const ability_names[] = {"pull", "double push", "translucation", "transgression"};

static const char *result_of(struct tally tally, const char *error)
{
    return error || (!tally.placed && tally.objects) ? "failed" : tally.placed < tally.objects ? "partial" : "complete";
}

static void print_tally(FILE *file, struct tally tally)
{
    fprintf(file, "placed %d of %d (%d%%), steps %ld", tally.placed, tally.objects,
            tally.objects ? 100 * tally.placed / tally.objects : 100, tally.steps);
}

static int name_length(const char *name)
{
    int length = (int)strnlen(name, NAME_BYTES);
    while (length && name[length - 1] == ' ')
        length--;
    return length;
}

static struct tally report(const struct work *work, const char *error)
{
    const struct room *room = &work->room;
    const struct tally tally = {room_placed(room), room_objects(room), room_extras(room), room->steps};
    const char *job = work->job.name, *name = work->job.rooms[work->room_number].name, *separator = " ";
    fprintf(work->reports, "job %.*s, room %.*s: ", name_length(job), job, name_length(name), name);
    print_tally(work->reports, tally);
    fputs(room->used ? ", extras" : ", no extras", work->reports);
    for (int bit = 0; ABILITY_LETTERS[bit]; bit++)
        if (room->used >> bit & 1) {
            fprintf(work->reports, "%s%s", separator, ability_names[bit]);
            separator = " + ";
        }
    fprintf(work->reports, ": %s\n", result_of(tally, error));
    return tally;
}

static void enter_room(struct work *work)
{
    if (work->room_number < ROOMS)
        room_start(&work->untouched, &work->job.rooms[work->room_number]);
    work->room = work->untouched;
}

static void leave_room(struct work *work, const char *error)
{
    const struct tally tally = report(work, error);
    work->total.placed += tally.placed;
    work->total.objects += tally.objects;
    work->total.extras += tally.extras;
    work->total.steps += tally.steps;
    work->room_number++;
    enter_room(work);
}

static int letter_index(const char *letters, int c)
{
    const char *found = c > 0 && c < 128 ? strchr(letters, toupper(c)) : NULL;
    return found ? (int)(found - letters) : -1;
}

/* Gives the error that ends the job, or NULL. */
static const char *obey(struct work *work, struct reader *output)
{
    const int command = reader_take(output), step = letter_index(STEP_LETTERS, command);
    if (step >= 0) {
        const char *error = room_step(&work->room, step_offsets[step]);
        return work->total.steps + work->room.steps > MOST_STEPS ? "there are more than 99,999 steps" : error;
    }
    if (command == '+' || command == '-') {
        const int bit = letter_index(ABILITY_LETTERS, reader_take(output));
        return bit < 0 ? "P, D, W or G must follow + or -" : room_switch(&work->room, 1 << bit, command == '+');
    }
    if (command == '*')
        work->room = work->untouched;
    else if (command == '/')
        leave_room(work, NULL);
    else if (command != '?')
        return "this is not a command";
    else if (work->interim_reports++ < MOST_INTERIM_REPORTS)
        report(work, NULL);
    return NULL;
}

int main(int argc, char **argv)
{
    struct reader input, output;
    struct work work = {0};
    checker_start(argc, argv, &input, &output);
    rewind(input.file);
    job_read(input.file, &work.job);
    work.reports = feedback_open("judgemessage.txt");
    enter_room(&work);
    for (long number = 1; work.room_number < ROOMS && reader_peek(&output) != EOF; number++) {
        const char *error = obey(&work, &output);
        if (error) {
            leave_room(&work, error);
            refuse(&output, "failed in room %d, at command %ld: %s", work.room_number, number, error);
        }
    }
    while (work.room_number < ROOMS)
        leave_room(&work, NULL);
    read_end(&output);

    const struct tally total = work.total;
    FILE *message = feedback_open("teammessage.txt");
    fprintf(message, "%s: ", result_of(total, NULL));
    print_tally(message, total);
    fprintf(message, ", extras %d\n", total.extras);
    if (!total.placed && total.objects)
        return EXIT_WRONG;
    fprintf(feedback_open("score.txt"), "%ld\n",
            total.placed * 100000000L + (MOST_EXTRAS - total.extras) * 1000000L + MOST_STEPS - total.steps);
    return EXIT_RIGHT;
}
