# shellcheck shell=bash disable=SC2154
_shiftjudge() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command='' words='' option i
    for ((i = 1; i < COMP_CWORD; i++)); do
        case ${COMP_WORDS[i]} in
        -C) i=$((i + 1)) ;;
        -* | help) ;;
        *) command=${COMP_WORDS[i]} && break ;;
        esac
    done

    COMPREPLY=()
    if [ "$previous" = -C ]; then
        mapfile -t COMPREPLY < <(compgen -d -- "$current")
        return
    fi
    [ -n "$command" ] || words="${!_shiftjudge_options[*]} -C --help --version"
    for option in ${command:+${_shiftjudge_options[$command]-}}; do
        if [[ $option == "$previous="* ]]; then
            words=${option#*=}
            words=${words//|/ }
            break
        fi
        [[ $current != -* ]] || words+=" ${option%%=*}"
    done
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -o filenames -F _shiftjudge shiftjudge
