/* Stored baselines. */
#include "fuzz/fuzz.h"
#include "store/baseline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *file = size > 0 ? fmemopen((void *)data, size, "r") : NULL;
    if (!file) {
        return 0;
    }
    struct baseline_request request = {"1.jsonl", size % 4 ? BASELINE_WHOLE : BASELINE_STATUSES,
                                       &LIMITS_DEFAULT, NULL};
    g_autoptr(GError) error = NULL;
    struct run *run = baseline_read(file, &request, &error);
    g_assert((run == NULL) == (error != NULL) && fclose(file) == 0);
    if (run) {
        run_finish(run);
    }
    fuzz_check_and_free(run);
    return 0;
}
