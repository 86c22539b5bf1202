/* What the libFuzzer targets share. */
#ifndef CTSDIFF_TESTS_FUZZ_H
#define CTSDIFF_TESTS_FUZZ_H

#include "model/run.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Reads the bytes as a source with this name; NULL if they are refused. */
struct run *fuzz_load(const char *name, const uint8_t *data, size_t size);

/* Aborts unless the run equals itself and its baseline, and a report of it is valid UTF-8. */
void fuzz_check_and_free(struct run *run);

#endif
