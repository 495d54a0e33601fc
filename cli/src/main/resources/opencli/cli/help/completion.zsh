#compdef opencli
# In ~/.zshrc, after compinit: eval "$(opencli completion zsh)"
_opencli() {
  local found
  if found=$(opencli completion words -- "${(@)words[2,CURRENT]}" 2>/dev/null) && [[ -n $found ]]; then
    compadd -- "${(@f)found}"
  else
    _files
  fi
}
if [[ $funcstack[1] == _opencli ]]; then _opencli "$@"; else compdef _opencli opencli; fi
