/* The files that a command read, by identity, so that no output can take the place of one. */
#ifndef CTSDIFF_BASE_INPUTS_H
#define CTSDIFF_BASE_INPUTS_H

#include "base/array.h"

#include <stdbool.h>
#include <sys/types.h>

struct file_identity {
    dev_t device;
    ino_t inode;
};

/* All zeros is empty. */
struct inputs {
    ARRAY(struct file_identity) files;
};

/* `inputs` may be NULL, and "-" is standard input. Only regular files count. */
void inputs_note(struct inputs *inputs, const char *path);

bool inputs_include(const struct inputs *inputs, const char *path);
void inputs_release(struct inputs *inputs);

#endif
