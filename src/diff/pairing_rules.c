/*
 * Two things hold for every fallback, and diff/key_join.c sees to them. The device counts only for
 * a test that a run has on several devices, and two devices that one run tells apart never pair.
 */
#include "diff/pairing_rules.h"

#define BY_CARD (BY(TYPE) | BY(INDEX))
#define ON_DEVICE (BY(MODEL) | BY_CARD)
#define AS_LOGGED (BY(WIMPY) | BY(PATH) | BY(IN_LOG))

static bool args_may_agree(struct pairing_end before, struct pairing_end after)
{
    return !before.key->sorted_args || !after.key->sorted_args ||
           before.key->sorted_args == after.key->sorted_args;
}

static bool are_only_variants(struct pairing_end before, struct pairing_end after)
{
    return before.key->variant_count == 1 && after.key->variant_count == 1;
}

static bool either_goes_by_path(struct pairing_end before, struct pairing_end after)
{
    return result_key_goes_by_path(before.key) || result_key_goes_by_path(after.key);
}

static bool both_go_by_path(struct pairing_end before, struct pairing_end after)
{
    return result_key_goes_by_path(before.key) && result_key_goes_by_path(after.key);
}

/*
 * Other arguments make an image suite test other things, but most suites only more or fewer inputs.
 * Among several logs of unknown arguments, a test may be in only one because the others crashed.
 */
static bool is_one_way_to_run(struct pairing_end before, struct pairing_end after)
{
    if (!args_may_agree(before, after)) {
        return are_only_variants(before, after) && !before.key->runs_in_variants;
    }
    return are_only_variants(before, after) || !either_goes_by_path(before, after);
}

static bool may_be_one_suite(struct pairing_end before, struct pairing_end after)
{
    return args_may_agree(before, after) && (before.key->unsure_suite || after.key->unsure_suite ||
                                             result_keys_agree(before.key, after.key, BY(SUITE)));
}

static bool has_an_unnamed_suite(struct pairing_end before, struct pairing_end after)
{
    bool unsure = before.key->unsure_suite || after.key->unsure_suite;
    if (!args_may_agree(before, after)) {
        return false;
    }
    /* Other rules may have taken the same file for another suite. */
    if (result_keys_agree(before.key, after.key, BY(FILE)) &&
        !result_keys_agree(before.key, after.key, BY(SUITE))) {
        return unsure || before.key->rules != after.key->rules;
    }
    if (!before.is_suite_test) {
        return unsure;
    }
    /* Any suite may have a result of its own, so that name is no evidence. */
    bool ended_alike =
        before.key->ran_nothing && after.key->ran_nothing && before.status == after.status;
    bool nothing_else = before.key->is_whole_run && after.key->is_whole_run &&
                        (before.key->ran_nothing || after.key->ran_nothing);
    return unsure && (ended_alike || nothing_else);
}

/* If the new run has fewer, order cannot tell which are missing. */
static bool are_in_a_series(struct pairing_end before, struct pairing_end after)
{
    return before.key->parts[KEY_IN_SERIES]->length > 0 &&
           before.key->variant_count <= after.key->variant_count;
}

static bool are_on_other_devices(struct pairing_end before, struct pairing_end after)
{
    return !result_keys_agree(before.key, after.key, BY(DEVICE) | BY_CARD) &&
           (is_one_way_to_run(before, after) ||
            (args_may_agree(before, after) && result_keys_agree(before.key, after.key, AS_LOGGED)));
}

/* Failures have records that differ, so for them it would matter which goes with which. */
static bool any_order_will_do(struct pairing_end before, struct pairing_end after)
{
    if (!either_goes_by_path(before, after) || !args_may_agree(before, after)) {
        return false;
    }
    return before.is_suite_test ? before.key->ran_nothing && after.key->ran_nothing
                                : !status_is_failing(before.status);
}

const struct pairing_rule pairing_rules[PAIRING_RULES] = {
    [PAIR_BY_KEY] = {"key", "the device, the suite, the arguments and the test are the same",
                     BY(SUITE) | BY(DEVICE) | BY_CARD | BY(WORDS) | AS_LOGGED, BY(ARGS),
                     COUNT_ONE_LEFT, args_may_agree},
    [PAIR_BY_DEVICE] =
        {"device", "only the device differs: its versions, its card, or the one that each run has",
         BY(SUITE) | BY(MODEL) | BY(WORDS) | AS_LOGGED, BY_CARD | BY(ARGS), COUNT_ONE_LEFT,
         args_may_agree},
    [PAIR_BY_FOLDER] = {"folder", "the logs have one last folder and one name, but for numbers",
                        BY(SUITE) | ON_DEVICE | BY(BARE_FOLDER) | BY(BARE_FILE) | BY(IN_LOG),
                        BY(FOLDER) | BY(FILE) | BY(WIMPY), COUNT_ONLY_ONE, args_may_agree},
    [PAIR_BY_PATH_WORDS] = {"path-words", "the logs' paths are made of the same words",
                            BY(SUITE) | ON_DEVICE | BY(PATH_WORDS) | BY(IN_LOG), BY(WIMPY),
                            COUNT_ONLY_ONE, both_go_by_path},
    [PAIR_BY_FILE_NAME] = {"file-name", "the logs have one name, but for numbers",
                           BY(SUITE) | ON_DEVICE | BY(BARE_FILE) | BY(IN_LOG), BY(FILE) | BY(WIMPY),
                           COUNT_ONLY_ONE, args_may_agree},
    [PAIR_BY_ONLY_ONE] = {"only-one", "each run has only one", BY(SUITE) | ON_DEVICE, BY(WIMPY),
                          COUNT_ONLY_ONE, is_one_way_to_run},
    [PAIR_BY_UNNAMED_SUITE] = {"unnamed-suite",
                               "a log does not name its suite, but has the other's tests",
                               ON_DEVICE, BY(FILE) | BY(IN_LOG), COUNT_ONE_LEFT,
                               has_an_unnamed_suite},
    [PAIR_BY_NEIGHBOURS] = {"neighbours", "other tests of the two have paired", BY(NEIGHBOURS), 0,
                            COUNT_ONE_LEFT, may_be_one_suite},
    [PAIR_BY_ORDER] = {"order", "they stand at one position in a log, or among numbered logs",
                       BY(SUITE) | ON_DEVICE | BY(IN_SERIES), 0, COUNT_ONLY_ONE, are_in_a_series},
    [PAIR_BY_OTHER_DEVICE] = {"other-device", "one device is left in each run, or one of each type",
                              BY(SUITE), BY(TYPE) | BY(WORDS) | AS_LOGGED, COUNT_ONE_LEFT,
                              are_on_other_devices},
    [PAIR_BY_ALL_ALIKE] =
        {"all-alike", "the old results are all alike, so it does not matter which goes with which",
         BY(SUITE) | ON_DEVICE, 0, COUNT_AS_MANY, any_order_will_do},
};
