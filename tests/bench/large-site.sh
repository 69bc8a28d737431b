#!/bin/bash
# The memory of publish and audit at 300 entries × 1,000 tests.
exec node "$(dirname "$0")/large-site.mjs"
