#!/bin/sh
# Double-click this file to start Table Referee.
self=$(readlink -f "$0")
here=$(dirname "$self")

if [ "$(uname)" = Darwin ]; then
  # You have allowed this file to run. Without this line, macOS would ask again for each program in its folder.
  xattr -dr com.apple.quarantine "$here" 2>/dev/null
elif [ ! -t 0 ] && [ $# -eq 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  # A Linux file manager gives a program no window, so this opens one.
  command -v gnome-terminal >/dev/null && exec gnome-terminal -- "$self"
  for terminal in x-terminal-emulator konsole xterm; do
    command -v $terminal >/dev/null && exec $terminal -e env "$self"
  done
fi

"$here/referee" @COMMAND@ "$@" && exit
echo "Table Referee has stopped. The reason is above. Press Enter to close this window." >&2
[ -t 0 ] && read -r _
exit 1
