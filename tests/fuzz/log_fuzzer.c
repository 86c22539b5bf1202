/* Logs, with their wrappers and containers. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_check_and_free(fuzz_load("out.log", data, size));
    return 0;
}
