#!/bin/sh
# Stands in for a CTS executable whose results depend on a driver. Its tests are t1 to t12. The file
# $DRIVER has a line "TEST BEHAVIOUR" for each that does not pass:
#
#   wrong, unmapped, mute    it fails: with a value, with an error code, with no word
#   crash, skip              as they say
#   after A B                it is wrong if those tests ran before it in this process
#   every N, once N          it is wrong on every N-th start, or just on the N-th, of any driver
#   but N                    it is wrong on every start but each N-th
#   spoils                   it passes, and the process dies after its summary
#
# A line "device NAME" renames the device, and "device none" takes it away. Each command line is
# noted in the file `calls` beside the executable.
tests='t1 t2 t3 t4 t5 t6 t7 t8 t9 t10 t11 t12'
echo "$*" >>calls
if [ "$1" = --list ]; then
    # shellcheck disable=SC2086 # one line for each
    printf '\t%s\n' $tests
    exit 0
fi

# Sets `kind` and `rest` from the driver's last line about $1.
look_up() {
    kind=pass rest=
    while read -r name first others; do
        [ "$name" = "$1" ] && kind=$first rest=$others
    done <"$DRIVER"
}

echo ' Initializing random seed to 0.'
look_up device
case $kind in
none) echo 'ERROR: clGetDeviceIDs failed! (CL_DEVICE_NOT_FOUND from harness.cpp:1)' && exit 1 ;;
pass) kind='Acme G1' ;;
esac
echo "Compute Device Name = $kind, Compute Device Vendor = Acme, Compute Device Version = OpenCL 3.0"

ran=' ' count=0 failed=0 spoilt=
for test in $tests; do
    case " $* " in *" $test "*) ;; *' t'[0-9]*) continue ;; esac
    echo "$test..."
    look_up "$test"
    case $kind in
    after)
        kind=wrong
        for other in $rest; do
            case $ran in *" $other "*) ;; *) kind=pass ;; esac
        done
        ;;
    every | once | but)
        starts=0
        [ -e "$test.starts" ] && read -r starts <"$test.starts"
        echo $((starts += 1)) >"$test.starts"
        case $kind:$((starts % rest)):$((starts / rest)) in
        every:0:* | once:0:1 | but:[1-9]*) kind=wrong ;;
        *) kind=pass ;;
        esac
        ;;
    crash) kill -s SEGV $$ ;;
    spoils) spoilt=yes kind=pass ;;
    skip) echo "$test test not supported" && continue ;;
    esac
    ran="$ran$test " count=$((count + 1))
    case $kind in
    pass) echo "$test passed" && continue ;;
    wrong) echo 'ERROR: Data sample 3 did not validate! Expected 7, got 9' ;;
    unmapped) echo 'ERROR: Unable to map buffer! (CL_MAP_FAILURE from map.cpp:8)' ;;
    esac
    echo "$test FAILED"
    failed=$((failed + 1))
done

echo 'PASSED sub-test.'
case $failed:$count in
0:[01]) echo 'PASSED test.' ;;
1:1) echo 'FAILED test.' ;;
0:*) echo "PASSED $count of $count tests." ;;
*) echo "FAILED $failed of $count tests." ;;
esac
[ "$spoilt" ] && kill -s SEGV $$
exit $((failed > 0))
