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
    def fewest_cards:
      .min as $count
      | ({rank: "[CDHS]", suit: "[^CDHS]"}[.same // ""] // ".") as $ignored # the part of a name that may differ
      | .choices | group_by(gsub($ignored; "")) | (max_by(length) // [])[:$count];
    def answer:
      if .kind == "choice" then .choices | any_one
      elif .kind == "seat" then .seats | any_one
      elif .kind == "number" then .min
      elif .kind == "text" then .suggestions[0] // "x"
      elif .kind == "split" then [{to: (.seats | any_one), amount: .total}]
      elif .kind == "cards" then fewest_cards
      else null end; # newer than this script
    def body: [.inputs[] | {key: .field, value: answer}] | select(all(.value != null)) | from_entries;
    def move: # Challenging at random could keep a round going for ever.
      [select(.has_more | not) | .table.actions[] | select(.interrupts | not)
        | "\(.action) \({seat, if_turn: .turn} + body)"]
      | if . == [] then "" else any_one end;
    "\(.next_after) \(.next_check) \(any(.events[]; .round_ended)) \(.table.waiting_for[0]) \(move)",
    .events[].text' <<<"$reply"
}

# poll QUERY: prints the log from $after on, and sets the variables of digest's first line.
poll() {
  ok GET "$table/events?after=$after&check=$check&$1"
  { read -r after check ended awaited action body && cat; } < <(digest)
}

# Follows the log to the end of a round, moving whenever it may.
play_round() {
  while true; do
    poll wait=25
    # Only a seat's own view lists its private actions.
    if [[ $ended == false && -z $action && $awaited != null ]]; then poll "seat=$awaited"; fi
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
  for name in Bo Cy Di; do ok POST "$table/seats" "{\"name\": \"$name\"}"; done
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
jq -r '.seats[] as $seat | .scores[] | "\($seat.name): \($seat[.]) \(.)"' <<<"$reply"
