#!/bin/sh
# Stands in for a CTS suite in the repository that create.sh makes. For each test it prints what the
# real suite once printed: from the failing log if the built driver has that fault, else the passing.
set -eu
build=$(dirname "$0")/../build
tests=$(sed -n 's/.*\b\([A-Za-z_]\{1,\}\) FAILED$/\1/p' "$0.failing")

case ${1:-} in
--list | --help)
    echo 'Test names:'
    echo "$tests" | sed 's/^/\t/'
    exit 0
    ;;
esac
if [ ! -d "$build" ]; then
    echo 'ERROR: clGetPlatformIDs failed! (the driver is not built; run make)'
    exit 1
fi

sed -n '/^ Initializing random seed/,/^sizeof.*(device)$/p' "$0.passing"
ran=0
failed=0
for test in $tests; do
    case " ${*:-$test} " in
    *" $test "*) ran=$((ran + 1)) ;;
    *) continue ;;
    esac
    log=$0.passing
    if [ -e "$build/$test" ]; then
        log=$0.failing
        failed=$((failed + 1))
    fi
    sed -n "/^$test\.\.\.\$/,/$test \(passed\|FAILED\)\$/p" "$log"
done

if [ "$failed" -gt 0 ]; then
    echo "FAILED $failed of $ran tests."
    exit 1
fi
echo "PASSED $ran of $ran tests."
