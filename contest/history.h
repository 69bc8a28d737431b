/* The log, put into words. */
#pragma once

#include "contest/contest.h"
#include "db/log.h"

/* A time in the deadline's zone, or in UTC when there is no deadline. */
struct label history_time(const struct contest *contest, int64_t unix_s);

/* What was done and why, such as "+2.5 points; reason: excellent documentation". It may be empty. */
char *history_words(const struct log_item *item);
