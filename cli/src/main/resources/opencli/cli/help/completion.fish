# In ~/.config/fish/config.fish: opencli completion fish | source
function __opencli_words
    set -l before (commandline -opc)
    set -e before[1]
    set -l typed (commandline -ct)
    if set -l found (opencli completion words -- $before "$typed" 2>/dev/null); and set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path "$typed"
    end
end
complete -c opencli -f -a '(__opencli_words)'
