#!/bin/sh
# Stands in for a CTS executable. Copy it to test_NAME, and put "TEST BEHAVIOUR" lines in
# test_NAME.tests, in running order. It selects, flushes and exits as the harness does.
#
# Behaviours: pass, fail, skip, flaky (fails once), crash, hang (with a child of its own), flood,
# flood-line, gate (waits for test_NAME.open), lose-device (hangs; no later start finds a device),
# chatter (prints for ever), restart (so, its start line), vanish (is listed, but never runs),
# quit (exits with 0), crash-at-exit, after-TEST (fails if that test ran before it in this process).
# test_NAME.old makes it a harness of 2021, and test_NAME.unsupported makes it skip at start-up.
# It notes its command lines in test_NAME.calls, its tests in .ran, and what hangs in .pids.
set -f
self=${0##*/}
echo "$*" >>"$self.calls"
tests=$(cut -d ' ' -f 1 "$self.tests")

if [ "$1" = --help ]; then
    printf 'Usage: %s [<test name>*]\n\tA flag:\n\t\tCL_MEM_COPY_HOST_PTR\n\nTest names:\n' "$0"
    echo "$tests" | sed 's/^/\t/'
    exit 0
elif [ "$1" = --list ] && [ ! -e "$self.old" ]; then
    echo "$tests" | sort | sed 's/^/\t/'
    exit 0
fi

# Except on a terminal, this goes out only with a start line and at the end.
buffer=
say() {
    buffer="$buffer$1
"
    [ ! -t 1 ] || flush
}
flush() {
    printf '%s' "$buffer"
    buffer=
}
quit() {
    flush
    exit "$1"
}

words=
for word; do
    case $word in
    -w) say '*** Wimpy mode enabled ***' ;;
    small_images) ;;
    *) words="$words $word" ;;
    esac
done
words=${words% randomize}
words=${words% CL_DEVICE_TYPE_GPU}
if [ ! -e "$self.old" ]; then
    words=${words% all}
    words=${words% CL_DEVICE_TYPE_ALL}
fi

say ' Initializing random seed to 0.'
if [ -e "$self.lost" ]; then
    say 'ERROR: clGetDeviceIDs failed! (CL_DEVICE_NOT_FOUND from harness.cpp:1)'
    quit 1
fi
say 'Compute Device Name = Acme G1, Compute Device Vendor = Acme, Compute Device Version = OpenCL 3.0'
if [ -e "$self.unsupported" ]; then
    say 'Test skipped while initialization'
    say 'SKIPPED 2 of 2 tests.'
    quit 0
fi

chosen=
for word in ${words:-all}; do
    found=
    for test in $tests; do
        # shellcheck disable=SC2254 # a name may end in a wildcard
        case $test in $word) found="$found $test" ;; esac
    done
    [ "$word" = all ] && found=$tests
    if [ -z "$found" ]; then
        say "ERROR: The argument '$word' did not match any test names."
        quit 1
    fi
    for test in $found; do chosen="$chosen $test "; done
done

hang() {
    sleep 600 &
    echo "$$ $!" >>"$self.pids"
    wait
}

ran=0
failed=0
earlier=
while read -r test behaviour; do
    case $chosen in *" $test "*) ;; *) continue ;; esac
    [ "$behaviour" = vanish ] && continue
    say "$test..."
    flush
    echo "$test" >>"$self.ran"
    case $behaviour in
    crash) say 'Testing vector size 3' && kill -s SEGV $$ ;;
    crash-at-exit) trap 'kill -s SEGV $$' EXIT ;;
    quit) quit 0 ;;
    hang) hang ;;
    lose-device) : >"$self.lost" && hang ;;
    flood) yes 'ERROR: Data sample 3 did not validate! Expected 7, got 9' ;;
    flood-line) yes | tr -d '\n' ;;
    chatter) while echo step; do sleep 0.05; done ;;
    restart) while echo "$test..."; do sleep 0.05; done ;;
    after-*) case $earlier in *" ${behaviour#after-} "*) behaviour=fail ;; esac ;;
    gate) [ -e "$self.open" ] || hang ;;
    flaky) [ "$(grep -cx "$test" "$self.ran")" -eq 1 ] && behaviour=fail ;;
    esac
    earlier="$earlier $test "
    case $behaviour in
    skip) say "$test test not supported" && continue ;;
    fail)
        say 'ERROR: Data sample 3 did not validate! Expected 7, got 9'
        say "$test FAILED"
        failed=$((failed + 1))
        ;;
    *) say "$test passed" ;;
    esac
    ran=$((ran + 1))
done <"$self.tests"

say 'PASSED sub-test.'
verdict=PASSED
count=$ran
[ "$failed" -gt 0 ] && verdict=FAILED && count=$failed
if [ "$ran" -gt 1 ]; then say "$verdict $count of $ran tests."; else say "$verdict test."; fi
quit $((failed > 0))
