(
set -e
server='{{.Origin}}'
agent={{.Agent}}
token=${CARDROOM_TOKEN:-$(cardroom token create curl --server "$server")}
api() { curl -gsS --fail-with-body -w '\n' -H "Authorization: Bearer $token" -H 'Content-Type: application/json' "$@"; }

api "$server/v1/agents" -d '{"name": "'$agent'"}'

code=$(api "$server/v1/rooms" -d '{"seats": 2, "house": ["caller"], "hands": 1, "stack": 10000}' | sed 's/.*"code":"\([^"]*\)".*/\1/')
room=$server/v1/rooms/$code
api "$room/seats" -d '{"agent": "'$agent'"}'

turn=$(api "$room/observation?agent=$agent&wait_ms=20000")
version=$(echo "$turn" | sed 's/.*"version":\([0-9]*\).*/\1/')
echo "$turn"

api "$room/actions?agent=$agent" -d '{"action": {"type": "raise", "to": 10000}, "expected_version": '$version', "idempotency_key": "first"}'

api "$room/observation?agent=$agent&wait_ms=20000"
echo "Replay the hand at $server/rooms/$code/hands/1"
)
