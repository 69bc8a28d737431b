#include "exercise.h"

void check_exercise(struct reader *input, struct reader *output)
{
    const long loads = read_integer(input, "the number of loads", 1, 10000);
    const long capacity = read_integer(input, "the capacity", 1, 1000000);
    long trips = 0, room = 0;
    for (long i = 0; i < loads; i++) {
        const long weight = read_integer(input, "a weight", 1, capacity);
        if (weight > room) {
            trips++;
            room = capacity;
        }
        room -= weight;
    }
    read_end(input);
    expect_integer(output, "the number of trips", trips);
}
