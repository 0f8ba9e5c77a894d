#!/usr/bin/env bash
# Plays a round of every game with curl and jq, knowing the rules of none. Usage: play.sh [URL]
set -euo pipefail
url=${1:-http://localhost:8000}
token=

# api METHOD PATH [BODY]: leaves the reply in $reply, and fails if it is a refusal.
api() {
  reply=$(curl -s --fail-with-body -X "$1" "$url/v1$2" ${token:+-H "Authorization: Bearer $token"} ${3:+-d "$3"})
}
from_reply() { jq -r "$1" <<<"$reply"; }
fail() { echo "$1 failed. $reply" >&2 && exit 1; }
ok() { api "$@" || fail "$1 $2"; }

# From an update: a line that says what to do next, then the text of each event.
digest() {
  jq -r --argjson luck $RANDOM '
    def any_one: .[$luck % length];
    def answer:
      if .kind == "choice" then .choices | any_one
      elif .kind == "seat" then .seats | any_one
      elif .kind == "number" then .min
      elif .kind == "text" then .suggestions[0] // "x"
      elif .kind == "split" then [{to: (.seats | any_one), amount: .total}]
      else null end; # newer than this script
    def body: [.inputs[] | {key: .field, value: answer}] | select(all(.value != null)) | from_entries;
    def move:
      [select(.has_more | not) | .table.actions[] | "\(.action) \({seat, if_turn: .turn} + body)"]
      | if . == [] then "" else any_one end;
    "\(.next_after) \(.next_check) \(any(.events[]; .round_ended)) \(move)", .events[].text' <<<"$reply"
}

# Follows the log from $after, moving whenever it may.
play_round() {
  local ended action body
  while true; do
    ok GET "$table/events?after=$after&check=$check&wait=25"
    { read -r after check ended action body && cat; } < <(digest)
    [[ $ended == false ]] || return 0
    [[ -n $action ]] || continue
    # The clock may have moved first.
    api POST "$table/$action" "$body" || [[ $(from_reply .code) == stale_turn ]] || fail "$action"
  done
}

ok GET /games
games=$(from_reply '.games[].id')
ok POST /tables "$(from_reply '{game: .games[0].id, players: [{name: "Ann"}], settings: {unit: "sips"}}')"
token=$(from_reply .host_token)
table=/tables/$(from_reply .table.id)
from_reply '"Table \(.table.id)"'

# Ann cannot play alone. Branch on a refusal's `code`, and show people its `detail`.
if ! api POST "$table/start" && [[ $(from_reply .code) == not_enough_players ]]; then
  from_reply '"Refused: \(.detail)"'
  ok POST "$table/seats" '{"name": "Bo"}'
  ok POST "$table/seats" '{"name": "Cy", "bot": true}'
fi

# What is left out stays, so `unit` does.
ok PATCH "$table" '{"settings": {"max_drinks": 3}}'
from_reply '.table.settings | "At most \(.max_drinks) \(.unit) at a time."'

after=0 check=
for game in $games; do
  ok PATCH "$table" "{\"game\": \"$game\"}"
  play_round
done
ok GET "$table"
jq -r '.settings.unit as $unit | .seats[] | "\(.name): \(.drinks) \($unit), \(.chips) chips"' <<<"$reply"
