#compdef ctsdiff
# A baseline's name may be any text, so names reach the line only through compadd, which quotes
# them, and ctsdiff is not run through _call_program, which would eval its arguments.

# Takes the kind of name to offer: sources, baselines, drivers or new.
_ctsdiff_stored() {
    local kind=${@[-1]} store row MATCH MBEGIN MEND
    local -a baselines drivers expl match mbegin mend
    # _arguments adds backslashes of its own to the word as it was typed.
    store=${opt_args[--baselines]//(#b)\\(?)/$match[1]}
    store=${${(Q)store}/#\~\//$HOME/}
    for row in ${(f)"$($program baseline list ${store:+--baselines=$store} 2>/dev/null)"}; do
        [[ $row =~ '^(.*[^ ])  +[0-9]{4}-[0-9]{2}-[0-9]{2} +[0-9]+ tests ' ]] &&
            baselines+=("$match[1]")
    done
    drivers=(${baselines%%@*})
    case $kind in
    sources) baselines+=(${^drivers}@latest) ;&
    baselines) _wanted baselines expl baseline compadd -a baselines ;;
    drivers) _wanted drivers expl driver compadd -a drivers ;;
    new) baselines+=(${^drivers}@); _wanted baselines expl baseline compadd -S '' -a baselines ;;
    esac
}

_ctsdiff_sources() {
    _alternative 'baselines:baseline:_ctsdiff_stored sources' 'files:log:_files'
}

_ctsdiff() {
    local program=${${(Q)words[1]}/#\~\//$HOME/} command formats
    local -a commands specs
    local -A opt_args
    if ((CURRENT == 2)); then
        commands=('parse:show what one run holds' 'diff:show what changed, and gate on it'
            'baseline:save, accept, list or remove baselines' 'history:follow tests across baselines'
            'matrix:show several drivers side by side'
            'run:run the CTS, through crashes and hangs' 'check:show how far a run is from a test list'
            'reproduce:find the smallest command for each failure'
            'bisect:find the commit behind each regression'
            '--help:list the commands' '--version:show the version')
    elif ((CURRENT == 3)) && [[ $words[2] == baseline ]]; then
        commands=('save:keep a run as a baseline' 'list:list baselines, oldest first'
            'accept:take some tests into a baseline' 'remove:delete a baseline')
    fi
    if (($#commands)); then
        _describe command commands
        return
    fi
    command=$words[2]
    shift words && ((CURRENT--))
    if [[ $command == baseline ]]; then
        command+=" $words[2]"
        shift words && ((CURRENT--))
    fi

    formats='text list csv json junit markdown html xlsx khronos'
    [[ $command == (history|matrix) ]] && formats='text csv json markdown html xlsx'
    [[ $command == check ]] && formats='text csv json markdown xlsx'
    [[ $command == (reproduce|bisect) ]] && formats='text json markdown'
    local -a report=(
        "--format=[format of the report]:format:($formats)"
        '*-o[write the report there]:report:_files'
        '*--output=[write the report there]:report:_files'
        '--all[leave nothing out of the text report]'
    )
    local -a table=('--table=[what CSV holds]:table:(mismatches tests patterns causes precision)')
    local changes='regressed worse new-failure lost revealed fixed better changed drift added removed'
    local -a gate=(
        '--partial[ignore absent tests and cases]'
        "--fail-on=[changes that fail the gate]:changes:_values -s , change $changes none"
        '--allow-flakes[let a test through that both passed and failed]'
        '--strict[also fail on improvements and stale known issues]'
        '--any-device[let another device stand in for the old one]'
    )
    local -a only=('*--only=[only the tests that match]:glob on suite/test: ')
    local -a cause=('*--cause=[only the tests that fail by this cause]:id: ')
    local -a triage=(
        $only
        $cause
        '--expectations=[known issues]:expectations:_files'
    )
    local -a save=(
        '--force[replace a baseline that exists]'
        '--date=[date of the revision]:date: '
        '--driver-version=[version of the driver]:version: '
        '--cts-version=[version of the CTS]:version: '
    )
    local -a starting=(
        '--logs=[folder for the logs and the journal]:folder:_files -/'
        '--cts=[what the commands are relative to]:folder:_files -/'
        '--timeout=[most time for one test]:seconds: '
        '--launcher=[command in front of each executable]:command:_command_names'
        '*--env=[variable for the suites]:NAME=VALUE: '
        '--kernel-log=[command that follows the kernel log]:command:_command_names'
    )
    local -a run=(
        $starting
        '--retries=[more attempts for a failing test]:count: '
        '--jobs=[rows to run side by side]:count: '
        '--shard=[part of the tests to run]:I/N: '
        '--fail-fast[stop when the gate fails]'
        '--timings=[run whose times plan this one]:source:_ctsdiff_sources'
        '--against=[end with the diff from this run]:source:_ctsdiff_sources'
    )
    local -a tries=(
        $starting $report $only $cause
        '--times=[tries of each command]:count: '
        '--any-device[take results from a device that the run did not use]'
        '1:folder of a run:_files -/'
    )
    local -a bisect=(
        '--against=[the run from which it has regressed]:source:_ctsdiff_sources'
        '--good=[a commit without the regressions]:revision: '
        '--bad=[a commit with them]:revision: '
        '--build=[command that builds the driver]:command:_command_names'
        '--partial[the run left tests or cases out on purpose]'
    )
    local -a limits=(
        '--max-bytes=[most bytes per source]:size: '
        '--max-line=[most bytes per line]:size: '
        '--max-json=[most bytes per JSON document]:size: '
        '--max-nesting=[most archives inside one another]:count: '
        '--max-records=[most records per run]:count: '
    )
    local -a reading=(
        $limits
        '--suite=[suite of logs that do not reveal it]:suite: '
        '--driver=[driver whose known issues and rules apply]:driver:_ctsdiff_stored drivers'
        '*--rules=[your own message rules]:rules:_files'
    )
    local -a sources=($reading '*:source:_ctsdiff_sources')
    case $command in
    parse) specs=($report $table $triage $sources '--unread[list the lines that no rule read]') ;;
    diff) specs=($report $table $gate $triage $sources '--explain[say how results were paired]') ;;
    run) specs=($run $report $table $gate $triage $reading '1:test list:_files') ;;
    reproduce) specs=($tries $reading) ;;
    bisect) specs=($bisect $tries $reading) ;;
    check) specs=($report '1:test list:_files' $sources) ;;
    matrix) specs=($report $only $sources) ;;
    history) specs=($report $limits '1:driver:_ctsdiff_stored drivers' '2:glob on suite/test: ') ;;
    'baseline save') specs=($save '1:baseline:_ctsdiff_stored new' $sources) ;;
    'baseline accept')
        specs=($only '--force[also remove tests that the source lacks]'
            '--improved[take the tests that improved]' '--partial[the source ran a subset]'
            '--expectations=[the known flakes]:file:_files'
            '--any-device[also take results from a device that the baseline lacks]'
            '1:baseline:_ctsdiff_stored baselines' $sources)
        ;;
    'baseline list') specs=('1:driver:_ctsdiff_stored drivers') ;;
    'baseline remove') specs=('1:baseline:_ctsdiff_stored baselines') ;;
    *) return 1 ;;
    esac
    _arguments -S $specs '--baselines=[the store]:store:_files -/' \
        '(-h --help)'{-h,--help}'[show the options]'
}

_ctsdiff "$@"
