#compdef gmscreen

_gmscreen_completion() {
    local kind value note
    local -a answer choices
    answer=("${(@f)$(env COMP_WORDS="${words[1,CURRENT-1]} $QIPREFIX$PREFIX" \
        _GMSCREEN_COMPLETE=zsh_complete ${~${(Q)words[1]}})}")
    for kind value note in "${answer[@]}"; do
        case $kind,$note in
            dir,*) _path_files -/; return ;;
            file,*) _path_files -f; return ;;
            plain,_) choices+=("${${value//\\/\\\\}//:/\\:}") ;;
            plain,*) choices+=("$value:$note") ;;
        esac
    done
    (( $#choices )) || return 1
    _describe -V gmscreen choices && return
    # These only hold what was typed. Their common start would take its place, and may be empty.
    compstate[insert]=menu
    _describe -V gmscreen choices -U
}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
    _gmscreen_completion "$@"
else
    (( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i }
    compdef _gmscreen_completion gmscreen
fi
