#!/bin/sh
# Stands in for test_conversions: one test of 20 numbered cases, which takes `FIRST [COUNT]`.
# test_conversions.tests has "NUMBER BEHAVIOUR" lines for the cases that do not simply pass.
#
# Behaviours: fail, flaky (fails once), follows (fails unless it is the first), crash,
# last (passes, and then the suite crashes),
# gate (hangs unless test_conversions.open exists), chatter (prints for a second and a half).
# It notes its command lines in .calls, its cases in .ran, and what hangs in .pids.
self=${0##*/}
echo "$*" >>"$self.calls"
first=0
end=20
case $1 in [0-9]*) first=$1 ;; esac
case $2 in [0-9]*) end=$((first + $2)) ;; esac

echo 'Compute Device Name = Acme G1, Compute Device Vendor = Acme, Compute Device Version = OpenCL 3.0'
echo 'conversions...'
number=-1
verdict=PASSED
for from in char short int float; do
    for rounding in '' _rte _rtp _rtn _rtz; do
        number=$((number + 1))
        if [ "$number" -lt "$first" ] || [ "$number" -ge "$end" ]; then continue; fi
        name="convert_intn$rounding( ${from}n )"
        printf '%s) Testing %s:\nTesting... .' "$number" "$name"
        echo "$number" >>"$self.ran"
        behaviour=pass
        while read -r which what; do [ "$which" = "$number" ] && behaviour=$what; done <"$self.tests"
        case $behaviour in
        crash) kill -s SEGV $$ ;;
        gate) [ -e "$self.open" ] || { echo $$ >>"$self.pids" && exec sleep 600; } ;;
        chatter) seq 15 | while read -r _; do printf . && sleep 0.1; done ;;
        flaky) [ "$(grep -cx "$number" "$self.ran")" -eq 1 ] && behaviour=fail ;;
        follows) [ "$number" -gt "$first" ] && behaviour=fail ;;
        esac
        if [ "$behaviour" = fail ]; then
            printf '\nError for vector size 1 found at 0x00000040:  *0x10 vs 0x14\n'
            printf '\t *** %s) %s FAILED ** \n' "$number" "$name"
            verdict=FAILED
        else
            printf 'done.\n\tpassed\n\n'
        fi
        [ "$behaviour" != last ] || kill -s SEGV $$
    done
done
[ "$verdict" = PASSED ] && echo 'conversions passed' || echo 'conversions FAILED'
printf '%s sub-test.\n%s test.\n' "$verdict" "$verdict"
[ "$verdict" = PASSED ]
