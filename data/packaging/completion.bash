# Bash completion for ctsdiff. A baseline's name may be any text, so nothing here passes one through
# eval or compgen -W, and every match is quoted before it reaches the command line.

# Splits a line into `words` and removes their quotes; `quote` is the one left open. COMP_WORDS is
# of no use here: it keeps quotes and breaks DRIVER@REVISION apart.
_ctsdiff_split() {
    local line=$1 index character word='' started=''
    words=() quote=''
    for ((index = 0; index < ${#line}; index++)); do
        character=${line:index:1}
        if [[ $character == \\ && (! $quote || $quote == \" && ${line:index+1:1} == [\$\`\"\\]) ]]; then
            word+=${line:(++index):1}
        elif [[ $character == "$quote" ]]; then
            quote=''
        elif [[ ! $quote && $character == [\'\"] ]]; then
            quote=$character
        elif [[ ! $quote && $character == [[:space:]] ]]; then
            [[ $started ]] && words+=("$word")
            word='' started=''
            continue
        else
            word+=$character
        fi
        started=yes
    done
    words+=("$word")
}

# Offers the arguments that continue `lead` and `current`. Readline replaces only what follows its
# last word break, so `kept` is left out.
_ctsdiff_offer() {
    local match text index character
    for match; do
        [[ $match == "$current"* ]] || continue
        match=$lead$match text=''
        for ((index = ${#kept}; index < ${#match}; index++)); do
            character=${match:index:1}
            case $quote$character in
            \'\') text+="'\\''" ;;
            \"\!) text+='"\!"' ;;
            \"[\$\`\"\\] | [^[:alnum:]_@%+=:,./-]) text+=\\$character ;;
            *) text+=$character ;;
            esac
        done
        COMPREPLY+=("$text")
    done
}

_ctsdiff_run() {
    "${words[0]/#\~\//$HOME/}" "$@" 2>/dev/null
}

# Sets `baselines`, `drivers` and `latest` from the store that the line names.
_ctsdiff_read_store() {
    local line row='^(.*[^ ])  +[0-9]{4}-[0-9]{2}-[0-9]{2} +[0-9]+ tests '
    while IFS= read -r line; do
        [[ $line =~ $row ]] && baselines+=("${BASH_REMATCH[1]}")
    done < <(_ctsdiff_run baseline list ${store:+"--baselines=${store/#\~\//$HOME/}"})
    drivers=("${baselines[@]%%@*}")
    latest=("${drivers[@]/%/@latest}")
}

# Readline's own file completion is the better one, but it runs only if nothing else is offered.
_ctsdiff_sources() {
    local file files
    _ctsdiff_offer "${baselines[@]}" "${latest[@]}"
    if ((${#COMPREPLY[@]} == 0)); then
        compopt -o default
        return
    fi
    mapfile -d '' files < <(shopt -u failglob; printf '%s\0' "$current"*)
    for file in "${files[@]}"; do
        [[ -d $file ]] && file+=/
        [[ -e $file ]] && _ctsdiff_offer "$file"
    done
}

_ctsdiff_value() {
    case $1 in
    --format)
        if [[ $command == history || $command == matrix ]]; then
            _ctsdiff_offer text csv json markdown html xlsx
        elif [[ $command == reproduce || $command == bisect ]]; then
            _ctsdiff_offer text json markdown
        elif [[ $command == check ]]; then
            _ctsdiff_offer text csv json markdown xlsx
        else
            _ctsdiff_offer text list csv json junit markdown html xlsx khronos
        fi
        ;;
    --table) _ctsdiff_offer mismatches tests patterns causes precision ;;
    --fail-on)
        lead+=${current%"${current##*,}"} current=${current##*,}
        _ctsdiff_offer regressed worse new-failure lost revealed fixed better changed drift added \
            removed none
        ;;
    --baselines | --logs | --cts) compopt -o dirnames ;;
    --driver)
        local baselines=() drivers latest
        _ctsdiff_read_store
        _ctsdiff_offer "${drivers[@]}"
        ;;
    --against | --timings)
        local baselines=() drivers latest
        _ctsdiff_read_store
        _ctsdiff_sources
        ;;
    -o | --output | --expectations | --rules) compopt -o default ;;
    esac
}

_ctsdiff_operand() {
    local baselines=() drivers latest
    _ctsdiff_read_store
    case $command:$1 in
    'baseline save:0')
        _ctsdiff_offer "${drivers[@]/%/@}" "${baselines[@]}"
        compopt -o nospace
        ;;
    'baseline accept:0' | 'baseline remove:0') _ctsdiff_offer "${baselines[@]}" ;;
    'baseline list:0' | history:0) _ctsdiff_offer "${drivers[@]}" ;;
    reproduce:0 | bisect:0) compopt -o dirnames ;;
    run:0 | check:0) compopt -o default ;;
    parse:* | diff:* | matrix:* | check:* | 'baseline save':* | 'baseline accept':*) _ctsdiff_sources ;;
    esac
}

_ctsdiff_argument() {
    local first=2 command=${words[1]} store='' operands=0 pending='' help word options
    [[ $command == baseline ]] && first=3 command+=" ${words[2]}"
    help=$(_ctsdiff_run "${words[@]:1:first-1}" --help)
    for word in "${words[@]:first:${#words[@]}-first-1}"; do
        if [[ $pending ]]; then
            [[ $pending == --baselines ]] && store=$word
            pending=''
        elif [[ $word == -o || $word == --* && $help == *" $word="* ]]; then
            pending=$word
        elif [[ $word == --baselines=* ]]; then
            store=${word#*=}
        elif [[ $word != -?* ]]; then
            ((++operands))
        fi
    done
    if [[ $pending ]]; then
        _ctsdiff_value "$pending"
    elif [[ $current == --*=* ]]; then
        lead=${current%%=*}= current=${current#*=}
        _ctsdiff_value "${lead%=}"
    elif [[ $current == -* ]]; then
        mapfile -t options < <(sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$help")
        _ctsdiff_offer "${options[@]}"
    else
        _ctsdiff_operand "$operands"
    fi
}

_ctsdiff() {
    local line=${COMP_LINE:0:COMP_POINT} words quote current kept lead=''
    _ctsdiff_split "$line"
    current=${words[-1]}
    _ctsdiff_split "${line%"$2"}"
    kept=${words[-1]}
    COMPREPLY=()
    if ((${#words[@]} == 2)); then
        _ctsdiff_offer parse diff baseline history matrix run check reproduce bisect --help --version
    elif ((${#words[@]} == 3)) && [[ ${words[1]} == baseline ]]; then
        _ctsdiff_offer save accept list remove
    elif ((${#words[@]} > 2)); then
        _ctsdiff_argument
    fi
}

complete -F _ctsdiff ctsdiff
