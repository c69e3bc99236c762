# shellcheck shell=bash
# Bash completion for chips. Commands and options come from the program's own help.

_chips() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
    if ((COMP_CWORD == 1)); then
        words="--help --version $(chips --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')"
    elif [[ $current == -* ]]; then
        words=$(chips "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
    else
        case $previous in
        --device) words="auto gpu cpu builtin reference" ;;
        --kernel) words="cpu gpu direct" ;;
        --format) [[ ${COMP_WORDS[1]} == bench ]] && words="table csv" || words="json csv" ;;
        --rank-by) words="mean clear_rate payout" ;;
        --goal) words="score clear payout" ;;
        --label) compopt +o default && return ;;
        --example | examples) words=$(chips examples | sed -n 's/^\([a-z0-9-]*\)  .*/\1/p') ;;
        --split) words="cost games" ;;
        --strategy | --opponent)
            words="fewest most highmax lowmax random learn optimal optimal-clear optimal-payout optimal-win worst"
            words+=" three-step perfect exploit"
            ;;
        *) return ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _chips chips
