#include "model/args.h"
#include "rules/catalogue.h"
#include "support/support.h"

static const char *const text_patterns[][3] = {
    {"ushort4*", "short4*", "unsigned reported as signed"},
    {"int", "uint", "signed reported as unsigned"},
    {"uint2", "unsigned int2", "unsigned spelt out"},
    {"CONST RESTRICT VOLATILE", "RESTRICT", "CONST and VOLATILE dropped"},
    {"", "CONST", "CONST added"},
    {"void*", "char*", "void* reported as char*"},
    {"float4", "half4", "float reported as half"},
    {"int3", "int4", "wrong vector width"},
    {"float4", "float", "vector width dropped"},
    {"int*", "int", "\"*\" dropped"},
    {"argument17", "arg17", "argument reported as arg"},
    {"argument17", "", "reported as empty"},
    {"NONE", "NONE", "differs, but prints alike"},
};

START_TEST(wrong_texts_are_titled_by_their_edit)
{
    const char *block = text_of(WRONG_TYPE("%s", "%s", "global int* argument1"),
                                text_patterns[_i][0], text_patterns[_i][1]);
    ck_assert_str_eq(parse_text(block)->patterns.items->title->text,
                     text_of("Arg Type: %s", text_patterns[_i][2]));
}
END_TEST

static const char *const number_patterns[][2] = {
    {"*0x1p+0 vs nan", "NaN instead of a number"},
    {"*0x1p+0 vs -inf", "infinity instead of a number"},
    {"*-0x0p+0 vs 0x0p+0", "wrong sign of zero"},
    {"*-0 vs 0", "wrong sign of zero"},
    {"*0x1p-140 vs 0x0p+0", "flushed to zero"},
    {"*-0x1p+3 vs 0x1p+3", "sign lost"},
    {"*0x1p+0 vs 0x1.00001p+0 ulps: 8.0", "off by 4 to 16 ulp"},
    {"*{0x1p+0, 0x1p+0} vs {0x1p+0, 0x1.01p+0}", "off by under 1%"},
    {"*64 vs 63", "off by one"},
    {"*0x10 vs 0x14", "one bit flipped"},
    {"*0x55d0c8a323f0 vs 0x55d0c8a31e00", "wrong pointer"},
    {"ERROR: x! (Got CL_SUCCESS, expected CL_INVALID_VALUE from a.c:1)",
     "CL_SUCCESS instead of CL_INVALID_VALUE"},
    {" int4 test failed. cl_mem_flags src: CL_MEM_USE_HOST_PTR", "<type> test failed"},
    {"ERROR: float to half failed", "float to half failed"},
};

START_TEST(wrong_numbers_are_titled_by_how_they_are_wrong)
{
    const struct run *run =
        parse_text(log_of("if", text_of("%s\n", number_patterns[_i][0]), "FAILED"));
    ck_assert_str_eq(run->patterns.items->title->text, number_patterns[_i][1]);
}
END_TEST

START_TEST(every_mismatch_is_in_exactly_one_pattern)
{
    const struct run *run = parse_path("data/arginfo/unsigned-volatile.log");
    ck_assert_uint_eq(run->patterns.count, 2);
    ck_assert_uint_eq(run->patterns.items[0].count, 924);
    ck_assert_uint_eq(run->patterns.items[1].count, 912);
    ck_assert_uint_eq(run_totals(run).mismatches, 924 + 912);
}
END_TEST

START_TEST(atoms_are_valid_text_and_compare_across_pools)
{
    struct pool *first = pool_new();
    struct pool *second = pool_new();
    const struct atom *atom = pool_intern_text(first, "caf\xE9");
    ck_assert_str_eq(atom->text, "caf\uFFFD");
    for (int number = 0; number < 1000; number++) {
        (void)pool_intern_text(first, text_of("%d", number));
    }
    ck_assert_ptr_eq(pool_intern_text(first, "caf\xE9"), atom);
    ck_assert(atom_same(pool_intern_text(second, "caf\uFFFD"), atom));
    pool_adopt(second, first);
    ck_assert_str_eq(atom->text, "caf\uFFFD");
    pool_free(second);
}
END_TEST

START_TEST(arguments_are_normalised)
{
    const char *typed = "small_images -w --num-worker-threads 2 -1";
    ck_assert_str_eq(keep(args_normalise(typed, ARGS_FOR_KEY_SORTED), g_free),
                     "--wimpy -1 small_images");
}
END_TEST

/* A suite, what was typed, and what the CTS of August 2026 writes into its JSON for that. */
static const char *const cts_keys[][3] = {
    {"cl_copy_images", "small_images -w --num-worker-threads 2 randomize",
     "--num-worker-threads 2 --wimpy small_images"},
    {"basic", "-m pid0 id0 cpu 64", "--disable-threadpool"},
    {"select", "-t 2 CL_DEVICE_TYPE_GPU", "-t 2"},
    {"bruteforce", "-w -1 3 1", "--wimpy -1 1 3"},
    {"conversions", "-w 3 1", "--wimpy"},
    {"allocations", "single 5 gpu", "5 single"},
    {"thread_dimensions", "-n 5 -b 7", "-b 7 -n 5"},
    {"compiler", "--include-test-directory /a -w", "--include-test-directory /a --wimpy"},
};

START_TEST(a_golden_file_has_the_cts_s_own_keys)
{
    struct suite_usage usage = catalogue_usage(span_of(cts_keys[_i][0]));
    ck_assert_str_eq(
        keep(args_as_cts_json(cts_keys[_i][1], usage.own_options, usage.own_numbers), g_free),
        cts_keys[_i][2]);
}
END_TEST

START_TEST(shards_retries_and_json_merge_with_the_worst_status)
{
    write_file("run/1.log", log_of("if", "", "passed"));
    write_file("run/2.log", log_of("if", "ERROR: bad\n", "FAILED"));
    write_file("run/3.log", log_of("loop", "", "passed"));
    write_file("run/r.json",
               "{\"cmd\": \"./test_basic\", \"args\": \"-1\", \"results\": {\"loop\": \"pass\"}}");
    const struct run *run = parse_path(scratch_path("run"));
    ck_assert_str_eq(statuses_of(run), "basic/if fail\nbasic/loop pass\n");
    assert_contains(warnings_of(run), "basic/if has two results, pass in ");
    ck_assert(!test_named(run, "loop")->status_only);
}
END_TEST

START_TEST(variants_stay_apart)
{
    const char *on_gpu = log_of("if", "", "passed");
    write_file("run/gpu.log", on_gpu);
    write_file("run/cpu.log", replaced(on_gpu, "GPU", "CPU"));
    write_file("run/cl_copy_images-small.log", log_of("2D", "", "passed"));
    write_file("run/cl_copy_images-max.log", log_of("2D", "", "FAILED"));
    ck_assert_str_eq(
        statuses_of(parse_path(scratch_path("run"))),
        "basic[CPU]/if pass\nbasic[GPU]/if pass\ncl_copy_images[cl_copy_images-max]/2D fail\n"
        "cl_copy_images[cl_copy_images-small]/2D pass\n");
}
END_TEST

void model_tests(TCase *tests)
{
    ADD_LOOP(tests, wrong_texts_are_titled_by_their_edit, text_patterns);
    ADD_LOOP(tests, wrong_numbers_are_titled_by_how_they_are_wrong, number_patterns);
    tcase_add_test(tests, every_mismatch_is_in_exactly_one_pattern);
    tcase_add_test(tests, atoms_are_valid_text_and_compare_across_pools);
    tcase_add_test(tests, arguments_are_normalised);
    ADD_LOOP(tests, a_golden_file_has_the_cts_s_own_keys, cts_keys);
    tcase_add_test(tests, shards_retries_and_json_merge_with_the_worst_status);
    tcase_add_test(tests, variants_stay_apart);
}
