# shellcheck shell=bash
# Bash completion for clrkit's programs. It reads --help, so it knows the options of any version.

_clrkit_complete() {
    local program=${1/#\~/$HOME} current=$2 options
    COMPREPLY=()
    case ${program##*/}:$current in
    clrlink:[-/]* | clrmt:[-/]*)
        # A switch starts with either sign, in any letter case.
        options=$("$program" --help | grep -E '^ +[-/]' | grep -oE '(^ +|, )[-/]+[A-Za-z][A-Za-z_-]*[:=]?')
        if [[ ${program##*/} == clrlink ]]; then
            options+=" $("$program" --help | sed '/^Links/,$d' | grep -oE '/[A-Z]+')"
        fi
        local option
        for option in ${options//,/}; do
            [[ $option == --* ]] || option=${current:0:1}${option:1}
            if [[ ${option,,} == "${current,,}"* ]]; then
                COMPREPLY+=("$option")
            fi
        done
        if [[ ${COMPREPLY[*]} == *[:=] ]]; then
            compopt -o nospace 2>/dev/null
        fi
        ;;
    *:-*)
        options=$("$program" --help | grep -E '^ +-' | grep -oE -- '--[a-z][a-z-]*' | sort -u)
        mapfile -t COMPREPLY < <(compgen -W "$options" -- "$current")
        ;;
    clrngen:*)
        if ((COMP_CWORD == 1)); then
            mapfile -t COMPREPLY < <(compgen -W 'install uninstall list' -- "$current")
        fi
        ;;
    esac
    return 0
}

complete -o default -F _clrkit_complete icallgen clraudit clrlink clrmt clrverify clrrun clrngen
