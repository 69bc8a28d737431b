#!/bin/bash
# How long a large contest takes to publish, and its pages to open and seek in Chromium.
exec node "$(dirname "$0")/site.mjs"
