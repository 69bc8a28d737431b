/* Shows progress on standard error: a bar with the time left on a terminal, and plain lines elsewhere. */
#pragma once

#include "base/progress.h"

#include <stdbool.h>
#include <stdint.h>

struct meter {
    struct progress progress; /* first, so that the callbacks can find the rest */
    bool on_terminal;
    bool bar_shown;
    int64_t started_ms;
};

void meter_init(struct meter *meter);

/* Takes the bar off the screen. */
void meter_erase(struct meter *meter);
