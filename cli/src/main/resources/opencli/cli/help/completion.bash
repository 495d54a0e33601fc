# shellcheck shell=bash
# In ~/.bashrc: eval "$(opencli completion bash)"
_opencli() {
  local word words
  COMPREPLY=()
  words=$(opencli completion words -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null) || return 0
  while IFS= read -r word; do
    if [[ $word ]]; then COMPREPLY+=("$word"); fi
  done <<<"$words"
}
complete -o default -F _opencli opencli
