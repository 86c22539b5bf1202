/*
 * Each folder of tests/golden is one case. Its `command` runs there in a shell, and the output,
 * errors and exit status must equal its `expected`. `make golden` rewrites those.
 */
#include "support/support.h"

#include <glob.h>

static glob_t find_cases(void)
{
    glob_t cases = {0};
    if (glob("tests/golden/*/command", 0, NULL, &cases) != 0) {
        g_error("no golden cases; run the tests from the project's root");
    }
    return cases;
}

START_TEST(output_is_as_recorded)
{
    glob_t cases = find_cases();
    const char *folder = keep(g_path_get_dirname(cases.gl_pathv[_i]), g_free);
    globfree(&cases);
    struct result result = shell_in(folder, ". ./command");
    const char *actual = text_of("%s%s%s--- exit %d\n", result.out,
                                 *result.err ? "--- stderr\n" : "", result.err, result.status);
    const char *path = text_of("%s/expected", folder);
    if (g_getenv("CTSDIFF_REFRESH")) {
        ck_assert(g_file_set_contents(path, actual, -1, NULL));
    }
    if (strcmp(read_file(path), actual) != 0) {
        struct result difference =
            shell_in(".", text_of("diff -u %s %s", path, write_file("actual", actual)));
        ck_abort_msg("%s differs:\n%.3000s", folder, difference.out);
    }
}
END_TEST

void golden_tests(TCase *tests)
{
    glob_t cases = find_cases();
    tcase_add_loop_test(tests, output_is_as_recorded, 0, (int)cases.gl_pathc);
    globfree(&cases);
}
