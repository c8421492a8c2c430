_gmscreen_completion() {
    # The line goes whole, since bash splits its own words at = and :.
    local line=${COMP_LINE-${COMP_WORDS[*]}} kind value
    line=${line:0:${COMP_POINT-${#line}}}
    COMPREPLY=()
    while IFS= read -r value; do
        kind=${value%%,*}
        case $kind in
            dir) compopt -o dirnames ;;
            file) compopt -o default ;;
            plain) COMPREPLY+=("${value#*,}") ;;
        esac
    done < <(env COMP_WORDS="$line" ${2+"COMP_REPLACED=$2"} _GMSCREEN_COMPLETE=bash_complete \
        "${1/#\~\//$HOME/}")
}

# Before bash 4.4 there is no nosort.
complete -o nosort -F _gmscreen_completion gmscreen 2>/dev/null ||
    complete -F _gmscreen_completion gmscreen
