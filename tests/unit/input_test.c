#include "support/support.h"

#include <archive.h>
#include <archive_entry.h>

#define SAMPLE "tests/golden/family-math/logs/fp16-and-edges.log"

/* Statuses, records and the line of the last record. */
static const char *essence(const struct run *run)
{
    const struct test *last = test_named(run, "math_edge_cases");
    return text_of("%s%s%" PRIu64, statuses_of(run), mismatches_of(run),
                   ARRAY_LAST(last->mismatches)->line);
}

/* "@" stands for the line's number. */
static const char *const wrappers[][2] = {
    {"", "\r"},
    {"", "\r\r"},
    {"2026-03-04T05:06:07.1234567Z ", ""},
    {"build\tRun the CTS\t2026-03-04T05:06:07.1234567Z ", ""},
    {"2026-03-04T05:06:07.123456Z 01O ", ""},
    {"[2026-03-04T05:06:07.123Z] ", ""},
    {"05:06:07  ", ""},
    {"03-04 05:06:07.123  4242  4242 I clcts   : ", ""},
    {"03-04 05:06:07.123 I/clcts   ( 4242): ", ""},
    {"I/clcts( 4242): ", ""},
    {"12: ", ""},
    {"2026-03-04T05:06:07.1234567Z 7: \x1b[0;31m", "\x1b[0m\r"},
    {"\x1b]0;title\a\x1b[K", ""},
    {"> > ", ""},
    {"    ", ""},
    {"\t", "  "},
    {"cts-1  | ", ""},
    {"  @. ", ""},
    {"     @\t", ""},
    {"@: ", ""},
    {"ATOM: ", ""},
    {"[gpu0] ", ""},
    {"[gpu0]", ""},
    {"node 3 says ", ""},
    {"math\t", ""},
    {"(job) > ", ""},
    {"[  @.250] ", ""},
    {"cts | 05:06:@ ", ""},
    {"2026-03-04T05:06:07.1234567Z [cts]   ", "\r"},
};

START_TEST(a_wrapped_log_reads_like_the_clean_one)
{
    g_auto(GStrv) lines = g_strsplit(read_file(SAMPLE), "\n", -1);
    g_autoptr(GString) wrapped = g_string_new(NULL);
    for (size_t index = 0; lines[index + 1]; index++) {
        g_autoptr(GString) prefix = g_string_new(wrappers[_i][0]);
        g_string_replace(prefix, "@", text_of("%zu", index + 1), 1);
        g_string_append_printf(wrapped, "%s%s%s\n", prefix->str, lines[index], wrappers[_i][1]);
    }
    ck_assert_str_eq(essence(parse_text(wrapped->str)), essence(parse_path(SAMPLE)));
}
END_TEST

START_TEST(no_break_spaces_are_spaces)
{
    const char *text = replaced(read_file(SAMPLE), " ", "\u00A0");
    ck_assert_str_eq(essence(parse_text(text)), essence(parse_path(SAMPLE)));
}
END_TEST

START_TEST(lines_that_end_in_cr_alone_are_counted)
{
    const char *text = replaced(read_file(SAMPLE), "\n", "\r");
    ck_assert_str_eq(essence(parse_text(text)), essence(parse_path(SAMPLE)));
    write_file("a.log", text);
    ck_assert_int_eq(shell("ctsdiff parse a.log --max-line 400").status, 0);
}
END_TEST

static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"};

START_TEST(a_byte_order_mark_names_the_encoding)
{
    const char *text = text_of("\uFEFF%s", replaced(read_file("data/arginfo/unsigned.log"),
                                                    "AMD EPYC", "G\u00e9\U0001F600"));
    gsize length = 0;
    const char *bytes =
        keep(g_convert(text, -1, encodings[_i], "UTF-8", NULL, &length, NULL), g_free);
    const struct run *run = parse_named("out.log", (struct span){bytes, length});
    ck_assert_str_eq(run->device->text, "cpu-haswell-G\u00e9\U0001F600");
    ck_assert(strcmp(mismatches_of(run), mismatches_of(parse_path("data/arginfo/unsigned.log"))) ==
              0);
}
END_TEST

START_TEST(stray_bytes_lose_nothing_else)
{
    g_autoptr(GString) log = g_string_new(NULL);
    g_string_set_size(log, 4096);
    memset(log->str, 0, log->len);
    g_string_append(log, HEADER "if...\nERROR: caf\xE9");
    g_string_append_len(log, "\0\0 is bad\n50%\rif FAILED\nFAILED test.", 36);
    ck_assert_str_eq(mismatches_of(parse_named("out.log", span_of_string(log))),
                     "if||error||caf\uFFFD is bad||\n");
    ck_assert_str_eq(statuses_of(parse_named("out.log", span_of_string(log))), "basic/if fail\n");
}
END_TEST

struct packing {
    int format;
    int filter;
};

static struct span pack(struct packing packing, const char *name, struct span content)
{
    size_t room = content.length + (1 << 16);
    char *bytes = keep(g_malloc(room), g_free);
    size_t length = 0;
    struct archive *archive = archive_write_new();
    ck_assert_int_eq(archive_write_set_format(archive, packing.format), ARCHIVE_OK);
    ck_assert_int_eq(archive_write_add_filter(archive, packing.filter), ARCHIVE_OK);
    archive_write_set_bytes_in_last_block(archive, 1);
    ck_assert_int_eq(archive_write_open_memory(archive, bytes, room, &length), ARCHIVE_OK);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_size(entry, (la_int64_t)content.length);
    archive_entry_set_filetype(entry, AE_IFREG);
    ck_assert_int_eq(archive_write_header(archive, entry), ARCHIVE_OK);
    ck_assert_int_eq(archive_write_data(archive, content.data, content.length),
                     (la_ssize_t)content.length);
    archive_entry_free(entry);
    ck_assert_int_eq(archive_write_free(archive), ARCHIVE_OK);
    return (struct span){bytes, length};
}

static const struct packing packings[] = {
    {ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP},
    {ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_NONE},
    {ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE},
    {ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_XZ},
    {ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_ZSTD},
    {ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_BZIP2},
    {ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_GZIP},
};

START_TEST(containers_are_opened_on_disk_and_on_stdin)
{
    const char *path = write_bytes("packed", pack(packings[_i], "a.log", read_bytes(SAMPLE)));
    ck_assert_str_eq(essence(parse_path(path)), essence(parse_path(SAMPLE)));
    assert_contains(shell("cat packed | ctsdiff parse - --format list").out,
                    "bruteforce/exp2\tfail\n");
}
END_TEST

START_TEST(every_cut_of_a_container_is_an_error)
{
    struct span whole = pack(packings[_i], "a.log", read_bytes(SAMPLE));
    bool is_plain_tar = _i == 1; /* whose second block of closing zeros may be missing */
    size_t step = (is_plain_tar ? 128U : 7U) * (size_t)rounds(7, 1);
    for (size_t length = 64; length < whole.length - (is_plain_tar ? 512 : 0); length += step) {
        if (!is_plain_tar || length >= 512) {
            assert_contains(error_of_bytes("packed", span_take(whole, length)), "packed");
        }
    }
}
END_TEST

START_TEST(a_tar_file_that_stops_between_two_members_is_an_error)
{
    const size_t closing_zeros = 1024;
    struct span whole = pack(packings[1], "a.log", read_bytes(SAMPLE));
    ck_assert_str_eq(error_of_bytes("a.tar", span_take(whole, whole.length - closing_zeros)),
                     "a.tar: cut or damaged archive (its end is missing)");
}
END_TEST

START_TEST(a_zip_file_is_not_whole_because_one_inside_it_is)
{
    struct span inner = pack(packings[2], "a.log", span_of(log_of("if", "", "passed")));
    g_autoptr(GString) outer = g_string_new(NULL);
    span_append(outer, span_take(pack(packings[2], "b.log", read_bytes(SAMPLE)), 100));
    span_append(outer, inner);
    assert_contains(error_of_bytes("cut.zip", span_of_string(outer)), "cut or damaged archive");
}
END_TEST

START_TEST(a_gzip_file_must_match_its_checksum)
{
    struct span packed = pack(packings[0], "", read_bytes(SAMPLE));
    g_autoptr(GString) bytes = g_string_new_len(packed.data, (gssize)packed.length);
    span_append(bytes, packed);
    ck_assert_uint_eq(
        test_attempt_count(test_named(parse_named("two.gz", span_of_string(bytes)), "exp2")), 2);
    bytes->str[bytes->len - 6] ^= 1;
    ck_assert_str_eq(error_of_bytes("two.gz", span_of_string(bytes)),
                     "two.gz: cut or damaged archive (it fails its gzip check)");
}
END_TEST

START_TEST(a_zstd_file_may_have_the_largest_window)
{
    const char *log = log_of("if", "", "passed");
    size_t last_raw_block = strlen(log) << 3 | 1;
    /* The magic number, no flags, a window of 2 GiB, and the block's header. */
    const guint8 head[] = {0x28,
                           0xB5,
                           0x2F,
                           0xFD,
                           0,
                           (31 - 10) << 3,
                           (guint8)last_raw_block,
                           (guint8)(last_raw_block >> 8),
                           0};
    g_autoptr(GString) frame = g_string_new_len((const char *)head, sizeof head);
    g_string_append(frame, log);
    ck_assert_str_eq(statuses_of(parse_named("a.zst", span_of_string(frame))), "basic/if pass\n");
}
END_TEST

START_TEST(a_link_that_leads_out_of_an_archive_is_named)
{
    write_file("logs/r1/basic.log", log_of("if", "", "passed"));
    ck_assert_int_eq(shell("cd logs && ln -s ../half.log half.log && ln -s r1 latest && "
                           "ln -s latest/../r1/basic.log soft.log && ln r1/basic.log hard.log && "
                           "tar cf ../all.tar . && tar cf ../one.tar half.log")
                         .status,
                     0);
    struct result result = shell("ctsdiff parse all.tar --format list");
    ck_assert_str_eq(result.err,
                     "ctsdiff: warning: all.tar/half.log: a link to ../half.log, which the "
                     "archive does not hold; pack it with tar -h\n");
    ck_assert_str_eq(statuses_of(parse_path(scratch_path("all.tar"))), "basic/if pass\n");
    assert_contains(error_of_path(scratch_path("one.tar")), "one.tar/half.log: a link to");
}
END_TEST

START_TEST(a_link_in_a_zip_file_is_no_empty_log)
{
    const char *log = log_of("if", "", "passed");
    const char *const members[][2] = {
        {"r1.txt", NULL}, {"basic.log", "r1.txt"}, {"half.log", "../half.log"}};
    struct archive *archive = archive_write_new();
    ck_assert_int_eq(archive_write_set_format_zip(archive), ARCHIVE_OK);
    ck_assert_int_eq(archive_write_open_filename(archive, scratch_path("all.zip")), ARCHIVE_OK);
    /* Hidden files put the links far from the end of the directory. */
    for (size_t index = 0; index < G_N_ELEMENTS(members) + 2000; index++) {
        bool is_named = index < G_N_ELEMENTS(members);
        const char *target = is_named ? members[index][1] : NULL;
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry,
                                   is_named ? members[index][0] : text_of(".%0200zu", index));
        archive_entry_set_filetype(entry, target ? AE_IFLNK : AE_IFREG);
        archive_entry_set_symlink(entry, target);
        archive_entry_set_size(entry, target ? 0 : (la_int64_t)strlen(log));
        ck_assert_int_eq(archive_write_header(archive, entry), ARCHIVE_OK);
        ck_assert(target || archive_write_data(archive, log, strlen(log)) > 0);
        archive_entry_free(entry);
    }
    ck_assert_int_eq(archive_write_free(archive), ARCHIVE_OK);
    ck_assert_str_eq(statuses_of(parse_path(scratch_path("all.zip"))), "basic/if pass\n");
    assert_contains(shell("ctsdiff parse - <all.zip").err,
                    "stdin/half.log: a link, which is not followed");
    assert_contains(shell("truncate -s +65M all.zip; ctsdiff parse all.zip").err,
                    "more than 64 MiB follow its last member");
}
END_TEST

START_TEST(ctest_keeps_its_suites_apart_under_another_prefix)
{
    const char *path = "tests/golden/wrapped-ctest/logs/ctest-parallel.log";
    ck_assert_int_eq(shell_in(".", text_of("cat -n %s | ctsdiff diff %s -", path, path)).status, 0);
    ck_assert_int_eq(
        shell_in(".", text_of("sed 's/^/cts-1  | /' %s | ctsdiff diff %s -", path, path)).status,
        0);
}
END_TEST

START_TEST(records_name_their_place_inside_archives)
{
    struct span inner = pack(packings[0], "", read_bytes(SAMPLE));
    const struct run *run = parse_named(
        "all.zip", pack(packings[2], "in.tar", pack(packings[1], "./logs/a.log.gz", inner)));
    ck_assert_str_eq(test_named(run, "exp2")->mismatches.items->file->text,
                     "all.zip/in.tar/logs/a.log.gz");
}
END_TEST

static const char *const limits[][2] = {
    {"--max-bytes 1K a.log.gz",
     "a.log.gz: past the limit of 1024 bytes per source; raise it with --max-bytes"},
    {"--max-bytes 1K a.log",
     "a.log: past the limit of 1024 bytes per source; raise it with --max-bytes"},
    {"--max-line 100 a.log",
     "a.log: past the limit of 100 bytes per line; raise it with --max-line"},
    {"- </dev/zero", "stdin: past the limit of 16777216 bytes per line; raise it with --max-line"},
    {"--max-records 5 a.log",
     "a.log: past the limit of 5 records per run; raise it with --max-records"},
    {"--max-nesting 1 two.tar",
     "two.tar/one.tar: past the limit of 1 nested archives; raise it with --max-nesting"},
    {"--max-json 10 a.json",
     "a.json: past the limit of 10 bytes per JSON document; raise it with --max-json"},
};

START_TEST(a_refusal_names_the_limit_and_its_option)
{
    struct span log = read_bytes(SAMPLE);
    write_bytes("a.log", log);
    write_bytes("a.log.gz", pack(packings[0], "", log));
    write_bytes("two.tar", pack(packings[1], "one.tar", pack(packings[1], "a.log", log)));
    write_file("a.json", "{\"cmd\": \"test_api\", \"results\": {}}");
    struct result result = shell(text_of("ctsdiff parse %s", limits[_i][0]));
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.err, text_of("ctsdiff: %s\n", limits[_i][1]));
}
END_TEST

START_TEST(a_folder_passes_over_what_is_no_result_but_not_a_suite_s_empty_log)
{
    write_file("run/deep/a.log", log_of("if", "", "passed"));
    write_file("run/notes.txt", "expected 3, got 4 people\n");
    write_file("run/core", "\177ELF if...\n");
    write_file("run/api.log", "");
    write_file("run/half.log", log_of("roundTrip", "", "passed"));
    write_file("run/half.err", "");
    write_file("run/select_run.log", "Segmentation fault\n");
    write_file("run/svm.log", "");
    write_file("run/svm.json", "{\"cmd\": \"test_svm\", \"results\": {\"svm_migrate\": \"pass\"}}");
    write_file("run/report.md", WRONG_TYPE("uint", "int", "global uint* argument1"));
    write_file("run/remark.txt", "ERROR: Unable to map! (CL_MAP_FAILURE from /s/map.cpp:88)\n");
    struct result result = shell("ln -s .. run/deep/up && ln -s self run/self && mkfifo run/pipe "
                                 "&& ctsdiff parse run --format csv --table tests");
    ck_assert_int_eq(result.status, 0);
    ck_assert_str_eq(statuses_of(parse_path(scratch_path("run"))),
                     "api/(suite) crash\nbasic/if pass\nhalf/roundTrip pass\nselect/(suite) "
                     "crash\nsvm/(suite) crash\nsvm/svm_migrate pass\n");
    assert_contains(result.err, "run/notes.txt: no results in it; passed over");
    assert_contains(result.err, "run/pipe: not a file or folder");
}
END_TEST

static const char *const ctest_endings[][2] = {
    {"***Exception: SegFault  0.10 sec", "SegFault"},
    {"***Timeout  30.01 sec", "Timeout"},
    {"Subprocess aborted***Exception:   0.10 sec", "Subprocess aborted"},
    {"SIGUSR1***Exception:   0.10 sec", "SIGUSR1"},
};

START_TEST(ctest_says_how_a_suite_ended)
{
    const struct run *run =
        parse_text(text_of("1: Test command: /b/test_basic \"if\"\n2: Test command: "
                           "/b/test_unit\n1: if...\n2: setup...\n"
                           "1/2 Test #2: unit ....***Failed  0.1 sec\n2/2 Test #1: basic ....%s\n",
                           ctest_endings[_i][0]));
    ck_assert_str_eq(statuses_of(run), "basic/if crash\n");
    ck_assert_str_eq(test_named(run, "if")->message->text, ctest_endings[_i][1]);
}
END_TEST

START_TEST(a_line_s_number_makes_no_math_row)
{
    ck_assert_str_eq(
        statuses_of(parse_text("1: Test command: /b/test_bruteforce\n1: math_edge_cases...\n"
                               "1: SKIP fp16 (no CL_FP_DENORM): sqrt\n1: math_edge_cases passed\n"
                               "1: PASSED test.\n1/1 Test #1: math ....   Passed  0.1 sec\n")),
        "bruteforce/math_edge_cases pass\n");
    ck_assert_str_eq(
        statuses_of(parse_text("7: math_edge_cases...\n8: SKIP fp16 (no CL_FP_DENORM): sqrt\n"
                               "9: math_edge_cases passed\n10: PASSED test.\n")),
        "bruteforce/math_edge_cases pass\n");
}
END_TEST

static const char *const damaged_results[][2] = {
    {"{\"cmd\": \"test_api\", \"results\": {\"a\": \"pa", "r:1: cut or damaged JSON"},
    {"{\"cmd\": \"test_api\", \"results\": {\"a\": \"maybe\"}}",
     "r: the result of 'a' is not pass, fail or skip"},
    {"{\"format\": \"ctsdiff-run\", \"version\": 2}",
     "r: the report is damaged or from a newer ctsdiff"},
    {"API@a,Pas\nAPI@b,Pass\n", "r:1: expected \"Title@test,Status\""},
    {"{\"test-results\": {\"API\": {\"retcode\": \"-11\"}}}",
     "r: the retcode of 'API' is not a whole number"},
    {"{\"format\": \"ctsdiff-baseline\"}\n{\"text\": \"a.c:1:1: error: x\"}\n",
     "r: no CTS results or diagnostics in it"},
    {"API@a,Pass\nAPI@b,Pas\n", "r:2: expected \"Title@test,Status\""},
    {"{\"name\": \"some other JSON\"}", "r: no CTS results or diagnostics in it"},
};

START_TEST(damaged_results_of_other_tools_are_refused)
{
    assert_contains(error_of_bytes("r", span_of(damaged_results[_i][0])), damaged_results[_i][1]);
}
END_TEST

START_TEST(deqp_results_read_as_a_spreadsheet_saves_them)
{
    ck_assert_str_eq(statuses_of(parse_text("\uFEFFNightly;;\r\nTest;Status;Time\r\n;;\r\n\"basic@"
                                            "if\";PASS;0,5\r\n;;\r\nBasic@loop;fail;1\r\n")),
                     "basic/if pass\nbasic/loop fail\n");
}
END_TEST

void input_tests(TCase *tests)
{
    ADD_LOOP(tests, a_wrapped_log_reads_like_the_clean_one, wrappers);
    ADD_LOOP(tests, a_byte_order_mark_names_the_encoding, encodings);
    tcase_add_test(tests, no_break_spaces_are_spaces);
    tcase_add_test(tests, lines_that_end_in_cr_alone_are_counted);
    tcase_add_test(tests, a_zstd_file_may_have_the_largest_window);
    tcase_add_test(tests, a_link_that_leads_out_of_an_archive_is_named);
    tcase_add_test(tests, a_line_s_number_makes_no_math_row);
    tcase_add_test(tests, a_link_in_a_zip_file_is_no_empty_log);
    tcase_add_test(tests, stray_bytes_lose_nothing_else);
    ADD_LOOP(tests, containers_are_opened_on_disk_and_on_stdin, packings);
    ADD_LOOP(tests, every_cut_of_a_container_is_an_error, packings);
    tcase_add_test(tests, a_tar_file_that_stops_between_two_members_is_an_error);
    tcase_add_test(tests, a_zip_file_is_not_whole_because_one_inside_it_is);
    tcase_add_test(tests, a_gzip_file_must_match_its_checksum);
    tcase_add_test(tests, ctest_keeps_its_suites_apart_under_another_prefix);
    tcase_add_test(tests, records_name_their_place_inside_archives);
    ADD_LOOP(tests, a_refusal_names_the_limit_and_its_option, limits);
    tcase_add_test(tests, a_folder_passes_over_what_is_no_result_but_not_a_suite_s_empty_log);
    ADD_LOOP(tests, ctest_says_how_a_suite_ended, ctest_endings);
    ADD_LOOP(tests, damaged_results_of_other_tools_are_refused, damaged_results);
    tcase_add_test(tests, deqp_results_read_as_a_spreadsheet_saves_them);
}
