/* Reads expectations.csv as a spreadsheet saves it. */
#ifndef CTSDIFF_STORE_EXPECTATIONS_H
#define CTSDIFF_STORE_EXPECTATIONS_H

#include "model/expectation.h"

/* Release `expectations` whether or not this succeeds. */
bool expectations_load(struct expectations *expectations, const char *path, GError **error);

#endif
