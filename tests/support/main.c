#include "support/support.h"

enum {
    TIMEOUT_SECONDS = 300 /* only against hangs; no test measures time */
};

static void add_file(Suite *suite, const char *name, void (*add_tests)(TCase *))
{
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, support_set_up, support_tear_down);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    suite_add_tcase(suite, tests);
}

int main(void)
{
    check_set_max_msg_size(1 << 20);
    Suite *suite = suite_create("ctsdiff");
#define TEST_FILE(name) add_file(suite, #name, name##_tests);
#include "test_files.h"
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    /* A CK_RUN_CASE that matches nothing would otherwise pass. */
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
