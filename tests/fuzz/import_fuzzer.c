/* Other tools' results. It differs from the log target in its seeds, and in naming a failure list.
 */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_check_and_free(fuzz_load(size % 2 ? "fails.txt" : "results.csv", data, size));
    return 0;
}
