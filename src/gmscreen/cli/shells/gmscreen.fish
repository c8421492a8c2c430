function _gmscreen_completion
    set -l words (commandline -opc)
    set -l program (string replace -r '^~/' "$HOME/" -- $words[1])
    set -l typed (commandline -ct)
    set -l line (string escape -- $words) "$typed"
    for answer in (env COMP_WORDS="$line" _GMSCREEN_COMPLETE=fish_complete $program)
        set -l parts (string split -m 1 , -- $answer)
        switch $parts[1]
            case dir
                __fish_complete_directories "$typed"
            case file
                __fish_complete_path "$typed"
            case plain
                printf '%s\n' $parts[2]
        end
    end
end

complete --erase --command gmscreen
complete --no-files --keep-order --command gmscreen --arguments '(_gmscreen_completion)'
