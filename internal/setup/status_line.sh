#!/bin/sh
# Prints the nudge that came due last, on one line, for Claude Code's status line.
# To show a status line of your own as well, put this first: .../status_line; your-command
# Each install replaces this file, with no backup. To change it, make a copy beside it.
# An uninstall leaves that copy, and its entry in settings.json, for you to remove.

exec </dev/null 2>/dev/null # The real stdin is left for your command.

# Claude Code does not expand a $PATH in its settings. An empty entry would mean the working folder.
PATH=${PATH:+$PATH:}/usr/bin:/bin

# Reads the report of check_alerts, in which the alerts come oldest first:
#   [3] 2030-06-01 09:30: a message, which may go on
# over more lines
summarise() {
  LC_ALL=C awk -v today="$(LC_ALL=C date +%Y-%m-%d)" -v unreadable="$unreadable" '
    /^  \[-?[0-9]+\] .*: / {
      start = index($0, "]") + 2
      colon = index($0, ": ")
      time = substr($0, start, colon - start)
      isDueDate = time ~ /^[0-9][0-9][0-9][0-9]-[0-9]+-[0-9]/ && substr(time, 1, 10) <= today
      # The line under the heading is an alert, whatever its time. A later one may be part of a message.
      if (NR == 2 || isDueDate) {
        count++
        due = time
        message = substr($0, colon + 2)
        next
      }
    }
    /^  \.\.\. and [0-9]+ more due/ { count += $3; next }
    /^\(Dismiss with: / { next }
    { message = message " " $0 }

    END {
      if (NR == 0) exit
      sub("^" today " ", "", due)
      sub("^" today "$", "today", due)
      line = message " (nudge due " due ")"
      if (count > 1) line = count " due: " line # A narrow window cuts off the end.
      if (count == 0) line = unreadable

      # In UTF-8: controls, line separators, and marks that reorder text.
      gsub(/[^ -~\200-\377]|\302[\200-\237]|\342\200[\250-\256]|\342\201[\246-\251]/, " ", line)
      gsub(/ +/, " ", line)
      sub(/^ /, "", line)

      # Claude Code draws a line dim unless it brings a colour.
      if (ENVIRON["NO_COLOR"] == "") line = "\033[1;33m" line "\033[0m"
      print line
    }'
}

script=$0
[ ! -L "$script" ] || script=$(readlink -f -- "$script")
case $script in */*) folder=${script%/*} ;; *) folder=. ;; esac

# Silence means that none is due, so a failure has to be said.
unreadable='Nudges cannot be read'
{ "$folder/check_alerts" || echo failed; } | summarise || echo "$unreadable"
exit 0
