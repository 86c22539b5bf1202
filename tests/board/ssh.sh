#!/bin/sh
# Runs stand-in suites through an sshd of its own on 127.0.0.1, and cuts the link in a test.
set -eu
root=$PWD
scratch=$(mktemp -d)
sshd=
trap '[ -z "$sshd" ] || kill "$sshd"; rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "$0: $*" >&2
    tail -n 20 said sshd.log >&2
    exit 1
}

await() {
    tries=0
    until "$@" 2>/dev/null; do
        [ $((tries += 1)) -lt 600 ] || fail "gave up waiting for: $*"
        sleep 0.05
    done
}

expect() {
    want=$1
    shift
    status=0
    "$@" >said 2>&1 || status=$?
    [ "$status" -eq "$want" ] || fail "status $status, not $want: $*"
}

says() {
    grep -qF -- "$1" said || fail "it does not say '$1'"
}

is_gone() {
    ! ps -o stat= -p "$1" | grep -qv Z
}

has_started() {
    grep -q 'Server listening' sshd.log || is_gone "$sshd"
}

# False if the port is taken.
start_sshd() {
    : >sshd.log
    /usr/sbin/sshd -D -f sshd_config -E "$PWD/sshd.log" -p "$port" &
    sshd=$!
    await has_started
    grep -q 'Server listening' sshd.log
}

ssh-keygen -q -t ed25519 -N '' -f host_key
ssh-keygen -q -t ed25519 -N '' -f key
cat >sshd_config <<END
ListenAddress 127.0.0.1
HostKey $PWD/host_key
AuthorizedKeysFile $PWD/key.pub
AuthenticationMethods publickey
PidFile none
StrictModes no
END
[ "$(id -u)" -ne 0 ] || mkdir -p /run/sshd # where an sshd of root confines itself
port=$((20000 + $$ % 10000))
until start_sshd; do
    sshd=
    grep -q 'already in use' sshd.log || fail 'sshd does not start'
    port=$((port + 1))
done
echo "[127.0.0.1]:$port $(cat host_key.pub)" >known_hosts
cat >ssh_config <<END
Host board
    HostName 127.0.0.1
    Port $port
    IdentityFile $PWD/key
    IdentitiesOnly yes
    UserKnownHostsFile $PWD/known_hosts
    StrictHostKeyChecking yes
END

mkdir -p 'the cts/basic' 'the cts/own'
suite='the cts/basic/test_basic'
install "$root/tests/support/fake-suite.sh" "$suite"
printf 'if crash\nloop gate\nbarrier pass\n' >"$suite.tests"
cat >'the cts/own/test_own' <<'END'
#!/bin/sh
echo "$ACME $WORD" >seen
exit 255
END
chmod +x 'the cts/own/test_own'
printf 'Basic,basic/test_basic\nOwn,own/test_own\n' >list.csv

run() {
    ctsdiff run list.csv --cts "$PWD/the cts" --launcher "ssh -F '$PWD/ssh_config' board WORD=after" \
        --env "ACME=it's new" --logs "$@"
}

echo 'A link that is cut in a test leaves the run unfinished, and the suite does not live on'
run out >said 2>&1 &
running=$!
await test -s "$suite.pids"
await grep -q '^loop' out/001-0002-basic.log
await grep -q '"event": "libraries".*/libc\.so' out/run.journal
read -r hanging _ <"$suite.pids"
connection=$hanging
until ps -o comm= -p "$connection" | grep -q '^sshd'; do
    connection=$(ps -o ppid= -p "$connection" | tr -d ' ')
    [ "$connection" -gt 1 ] || fail 'the suite is not under our sshd'
done
kill -s KILL "$connection" "$sshd"
wait "$sshd" 2>/dev/null || sshd=
status=0
wait "$running" || status=$?
[ "$status" -eq 2 ] || fail "status $status after the cut"
says 'the link to the board was lost during basic/loop'
await is_gone "$hanging"
expect 2 ctsdiff diff out out

echo 'Nothing runs while the board is away'
expect 2 run out
says 'cannot reach the board'

echo 'The run then goes on, with signals, statuses, last lines and variables as they are there'
start_sshd || fail 'sshd does not start again'
touch "$suite.open"
expect 0 run out --format csv --table tests
says 'Basic: 2 passed, 1 crashed'
says 'signal 11 (SIGSEGV)'
says 'exit status 255'
[ "$(tail -n 1 out/001-0001-basic.log)" = 'Testing vector size 3' ] || fail "the crash lost its last line"
[ "$(cat 'the cts/own/seen')" = "it's new after" ] || fail 'the variables did not arrive'

echo 'A timeout ends the suite on the board'
rm "$suite.open" "$suite.pids"
expect 0 run late --timeout 3 --only basic/loop
says 'timed out after 3 s'
read -r hanging _ <"$suite.pids"
await is_gone "$hanging"
