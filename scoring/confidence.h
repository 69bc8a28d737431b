/* How much the ranks owe to the choice of tests. The contest is replayed many times, each on as many tests as it has,
 * drawn from its own with replacement. The seed is fixed, so the same standings always give the same answer. */
#pragma once

#include "scoring/standings.h"

enum {
    CONFIDENCE_ROUNDS = 1000,
    CONFIDENCE_PERCENT = 95 /* of the rounds fall within an entry's range of ranks, at least */
};

struct outlook {
    int best_rank, worst_rank;
    int64_t *chances; /* in millionths, for each kind of prize. Tied entries share the places that they take */
};

struct confidence {
    struct outlook *outlooks; /* one for each ranked entry, in the order of the standings */
    int prize_kinds;          /* the named prizes, then the consolation prize if there is one */
    int64_t *all_chances;     /* private */
};

struct confidence *confidence_estimate(const struct standings *standings);
void confidence_free(struct confidence *confidence);
SCOPED_POINTER(confidence, confidence_free)

/* A whole percentage that never rounds a doubt away: "0%", "<1%", "37%", ">99%", "100%". */
struct label chance_format(int64_t chance);

/* "3" or "2 to 5". */
struct label outlook_ranks(const struct outlook *outlook);
