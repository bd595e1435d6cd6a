# shellcheck shell=bash
# Completion for squall, as `squall help --bash` prints it.

# What each 'COMMAND FLAG' takes, in the words of the help; and under 'COMMAND ', its arguments.
declare -gA _squall_takes=()

# _squall_keys START prints the rest of each key that starts so.
_squall_keys() {
    local key
    for key in "${!_squall_takes[@]}"; do
        [[ $key != "$1"* ]] || echo "${key#"$1"}"
    done
}

# _squall_shipped PROGRAM KIND
_squall_shipped() {
    "${1/#\~/$HOME}" list "$2" 2>/dev/null | awk 'NR > 1 && $1 ~ /^[[:alnum:]_.-]+$/ { print $1 }'
}

_squall() {
    local program=$1 word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local command=${COMP_WORDS[1]} takes words='' files=''
    # Bash splits --flag=value at the sign.
    [[ $word != = ]] || word=''
    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}
    [[ -n ${_squall_takes["$command "]+known} ]] || command=view

    takes=${_squall_takes["$command $before"]-}
    if [[ -n $takes ]]; then
        case $before:$takes in
        --weather:*) words=$(_squall_shipped "$program" weather) files=-f ;;
        *:*[a-z]\|*) words=${takes//|/ } ;;
        *:FILE*) files=-f ;;
        *:FOLDER) files=-d ;;
        esac
    elif [[ $word == -* ]]; then
        words="$(_squall_keys "$command ") --help --version"
    elif ((COMP_CWORD == 1)) || [[ $before == help ]]; then
        words=$(_squall_keys '' | awk 'NF == 1')
    else
        takes=${_squall_takes["$command "]}
        case $command:$takes in
        emitter:*) words=$(_squall_shipped "$program" emitters) files=-f ;;
        *ZONE*) words=$(_squall_shipped "$program" zones) files=-f ;;
        *\|*) if ((COMP_CWORD == 2)); then words=$(tr -c a-z_ ' ' <<<"$takes"); else files=-f; fi ;;
        *:FOLDER*) files=-d ;;
        *) files=-f ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" ${files:+"$files"} -- "$word")
}
complete -o filenames -F _squall squall
