/* Picks the program among an entry's files, by the rule in docs/entries.md. */
#pragma once

#include "judge/intake/intake.h"

/* Sets `program_path` and `program_kind`, or adds a problem. False as for intake_examine. */
bool program_choose(const GPtrArray *files, const struct intake_request *request, struct intake *intake,
                    struct error *error);
