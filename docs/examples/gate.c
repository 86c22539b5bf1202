/* Lists what regressed between two runs, with the wrong values. Exits like `ctsdiff diff`. */
#include <ctsdiff.h>
#include <string.h>

static void print_regression(const ctsdiff_change *change)
{
    printf("%s/%s %s\n", ctsdiff_change_text(change, CTSDIFF_CHANGE_SUITE),
           ctsdiff_change_text(change, CTSDIFF_CHANGE_TEST),
           ctsdiff_change_text(change, CTSDIFF_CHANGE_KIND));
    const ctsdiff_mismatch *mismatch = NULL;
    const char *how = NULL;
    for (size_t index = 0; (mismatch = ctsdiff_change_mismatch(change, index, &how)); index++) {
        if (strcmp(how, "new") == 0) {
            printf("  %s\n", ctsdiff_mismatch_text(mismatch, CTSDIFF_MISMATCH_TEXT));
        }
    }
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        (void)fputs("usage: gate OLD NEW\n", stderr);
        return 2;
    }
    const char *const *sources = (const char *const *)argv + 1;
    ctsdiff_error *error = NULL;
    ctsdiff_run *before = ctsdiff_run_load(sources, 1, NULL, &error);
    ctsdiff_run *after = before ? ctsdiff_run_load(sources + 1, 1, NULL, &error) : NULL;
    ctsdiff_diff *diff = after ? ctsdiff_diff_new(before, after, NULL, &error) : NULL;

    int status = 2;
    if (diff) {
        const ctsdiff_change *change = NULL;
        for (size_t index = 0; (change = ctsdiff_diff_change(diff, index)); index++) {
            if (ctsdiff_change_gates(change)) {
                print_regression(change);
            }
        }
        status = ctsdiff_diff_passes(diff) ? 0 : 1;
    } else {
        (void)fprintf(stderr, "gate: %s\n", ctsdiff_error_message(error));
    }
    ctsdiff_diff_free(diff);
    ctsdiff_run_free(after);
    ctsdiff_run_free(before);
    ctsdiff_error_free(error);
    return fflush(stdout) == 0 && !ferror(stdout) ? status : 2;
}
