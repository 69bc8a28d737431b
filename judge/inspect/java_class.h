/* A compiled Java class, as chapter 4 of the Java Virtual Machine Specification lays it out. */
#pragma once

#include "judge/inspect/span.h"

/* The oldest Java that runs it, such as 17. */
int java_class_release(struct span class);

/* Whether the text is among its constants, as the name of its source file is. */
bool java_class_has_text(struct span class, const char *text);

/* Whether it has a public static main method of its own. */
bool java_class_declares_main(struct span class);

/* Whether it is the class of that name, written with slashes, and has a main method or may inherit one. */
bool java_class_can_start(struct span class, const char *name);
