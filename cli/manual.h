/* The man page and the bash completion, written from the same descriptions as --help. */
#pragma once

void manual_print_page(void);
void manual_print_completion(void);
