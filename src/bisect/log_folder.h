/*
 * The folder for a bisection's logs. The checkout remembers the one that is unfinished, so that the
 * same command goes on with it. After a finished bisection it starts anew: by then the user may
 * have changed something that ctsdiff cannot see.
 */
#ifndef CTSDIFF_BISECT_LOG_FOLDER_H
#define CTSDIFF_BISECT_LOG_FOLDER_H

#include "bisect/checkout.h"

/* A numbered folder in `parent`, which may be NULL. `digest` tells one bisection from another. */
char *log_folder_open(const struct checkout *checkout, const char *parent, const char *digest,
                      bool *goes_on, GError **error);
bool log_folder_finish(const struct checkout *checkout, GError **error);

#endif
