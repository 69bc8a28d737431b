/* The system calls that a sandboxed program may make. The same rules serve the 64-bit and the 32-bit ABI.
 * Any other fails with ENOSYS, so that a program which tries one carries on. */
#pragma once

#include "base/error.h"

#include <glib.h>

enum filter_profile {
    FILTER_ENTRY,
    FILTER_WINE_ENTRY, /* also passes descriptors, as Wine does with its server */
    FILTER_WINE_SERVER,
    FILTER_TOOL, /* also starts processes */
};

/* A BPF program for seccomp. Without `narrow_too` it refuses every 32-bit call, and loads in half the time. */
GBytes *filter_compile(enum filter_profile profile, bool narrow_too, struct error *error);
