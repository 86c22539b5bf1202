/* Runs the test files side by side, a process each, or only the one that CK_RUN_CASE names. */
#include "support/support.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TIMEOUT_SECONDS = 600, /* only against hangs; no test measures time */
    LOWEST_PRIORITY = 12,
    FILES_PER_PROCESSOR = 4, /* since many tests mostly wait for a child process */
};

static const struct test_file {
    const char *name;
    void (*add_tests)(TCase *);
} files[] = {
#define TEST_FILE(name) {#name, name##_tests},
#include "test_files.h"
};

struct score {
    int run;
    int failed;
};

int rounds(int quick, int thorough)
{
    const char *setting = g_getenv("THOROUGH");
    return setting && *setting ? thorough : quick;
}

static struct score run_file(const struct test_file *file)
{
    TCase *tests = tcase_create(file->name);
    tcase_add_checked_fixture(tests, support_set_up, support_tear_down);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    file->add_tests(tests);
    Suite *suite = suite_create("ctsdiff");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_SILENT);
    struct score score = {srunner_ntests_run(runner), srunner_ntests_failed(runner)};
    if (score.failed > 0 || g_getenv("CK_VERBOSITY")) {
        srunner_print(runner, CK_ENV);
    }
    srunner_free(runner);
    return score;
}

/* A process that dies leaves its score as it is set here: one failure. */
static void start_file(const struct test_file *file, struct score *score)
{
    *score = (struct score){.run = 1, .failed = 1};
    pid_t child = fork();
    if (child < 0) {
        g_error("cannot start a process for the tests of %s", file->name);
    }
    if (child == 0) {
        /* The longest files come first. With a larger share of the time, they do not end alone. */
        (void)setpriority(PRIO_PROCESS, 0, (int)MIN(file - files, LOWEST_PRIORITY));
        *score = run_file(file);
        exit(EXIT_SUCCESS);
    }
}

int main(void)
{
    check_set_max_msg_size(1 << 20);
    struct score *scores = mmap(NULL, G_N_ELEMENTS(files) * sizeof *scores, PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (scores == MAP_FAILED) {
        g_error("cannot share memory with the tests");
    }
    const char *chosen = g_getenv("CK_RUN_CASE");
    size_t started = 0;
    for (size_t index = 0; index < G_N_ELEMENTS(files); index++) {
        if (chosen && strcmp(chosen, files[index].name) != 0) {
            continue;
        }
        if (started++ >= (size_t)FILES_PER_PROCESSOR * g_get_num_processors()) {
            (void)wait(NULL);
        }
        start_file(&files[index], &scores[index]);
    }
    while (wait(NULL) > 0) {
    }
    struct score total = {0};
    for (size_t index = 0; index < G_N_ELEMENTS(files); index++) {
        total.run += scores[index].run;
        total.failed += scores[index].failed;
    }
    bool printed = printf("Checks: %d, Failures: %d\n", total.run, total.failed) > 0;
    /* A CK_RUN_CASE that matches nothing would otherwise pass. */
    return printed && total.run > 0 && total.failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
