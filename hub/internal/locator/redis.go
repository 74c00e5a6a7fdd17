package locator

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// callTimeout is the longest that anyone waits for Redis.
const callTimeout = 500 * time.Millisecond

// silence stops go-redis from printing failures, which callers are told of anyway.
var silence = sync.OnceFunc(logging.Disable)

// Redis is the Locator that nodes share. The namespace prefixes its keys and
// channels. It fails only for a bad URL: Redis need not be up. Changed hears
// when calls begin to fail, and with nil when they work again.
func Redis(url, namespace string, changed func(failure error)) (Locator, error) {
	return openRedis(url, namespace, callTimeout, changed)
}

func openRedis(url, namespace string, timeout time.Duration, changed func(error)) (Locator, error) {
	silence()
	client, err := newClient(url, timeout)
	if err != nil {
		return nil, err
	}
	return &shared{
		client:    client,
		namespace: namespace,
		breaker:   breaker{timeout: timeout, changed: changed},
		listener:  listen(client, namespace+":stream:", timeout),
	}, nil
}

type shared struct {
	client    *client
	namespace string
	breaker   breaker
	listener  *listener
}

func (s *shared) codeKey(code string) string { return s.namespace + ":node:" + code }

// presenceKey has braces, which put all these keys in one slot of a Cluster, so that one script can write many.
func (s *shared) presenceKey(room int64) string {
	return s.namespace + ":{presence}:" + strconv.FormatInt(room, 10)
}

// call sends the queued commands in one round trip, within the timeout and the breaker.
func (s *shared) call(ctx context.Context, queue func(redis.Pipeliner)) error {
	if s.listener.closed() {
		return errClosed
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := s.breaker.refusal(); err != nil {
		return err
	}
	bounded, cancel := context.WithTimeout(ctx, s.breaker.timeout)
	defer cancel()
	err := s.client.send(bounded, queue)
	if err == nil || errors.Is(err, redis.Nil) {
		s.breaker.record(nil)
		return nil
	}
	err = explain(err)
	// A call that its caller cancelled says nothing about Redis.
	if deadline, ok := ctx.Deadline(); ctx.Err() == nil && (!ok || time.Now().Before(deadline)) {
		s.breaker.record(err)
	}
	return err
}

func (s *shared) Remember(ctx context.Context, code string, node int64, ttl time.Duration) error {
	return s.call(ctx, func(pipe redis.Pipeliner) {
		if ttl <= 0 {
			pipe.Del(ctx, s.codeKey(code))
			return
		}
		pipe.Set(ctx, s.codeKey(code), node, max(ttl, time.Millisecond))
	})
}

func (s *shared) Find(ctx context.Context, code string) (node int64, err error) {
	var value *redis.StringCmd
	if err := s.call(ctx, func(pipe redis.Pipeliner) { value = pipe.Get(ctx, s.codeKey(code)) }); err != nil {
		return 0, err
	}
	node, err = value.Int64()
	if err != nil {
		return 0, nil // The key is missing, or holds something else.
	}
	return node, nil
}

// announceScript keeps a hash for each Room, from node to "expiry seats
// watching". Expiry is by Redis's clock, so the nodes' clocks need not agree.
// ARGV is the node, the ttl in milliseconds, then a value for each key.
const announceScript = `
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local node, ttl = ARGV[1], tonumber(ARGV[2])
for i, key in ipairs(KEYS) do
	local entries = redis.call('HGETALL', key)
	for j = 1, #entries, 2 do
		if (tonumber(string.match(entries[j + 1], '^%d+')) or 0) <= now then
			redis.call('HDEL', key, entries[j])
		end
	end
	if ARGV[i + 2] == '' then
		redis.call('HDEL', key, node)
	else
		redis.call('HSET', key, node, string.format('%.0f %s', now + ttl, ARGV[i + 2]))
		if redis.call('PTTL', key) < ttl then
			redis.call('PEXPIRE', key, ARGV[2])
		end
	end
end
return 0`

// roomsPerScript keeps one node's announcement from holding Redis up for the rest.
const roomsPerScript = 500

func (s *shared) Announce(ctx context.Context, node int64, rooms map[int64]Presence, ttl time.Duration) error {
	return s.call(ctx, func(pipe redis.Pipeliner) {
		for batch := range slices.Chunk(slices.Collect(maps.Keys(rooms)), roomsPerScript) {
			keys := make([]string, 0, len(batch))
			args := []any{node, max(ttl.Milliseconds(), 1)}
			for _, room := range batch {
				value := ""
				if p := rooms[room]; p != (Presence{}) && ttl > 0 {
					value = fmt.Sprint(p.Seats, p.Watching)
				}
				keys = append(keys, s.presenceKey(room))
				args = append(args, value)
			}
			pipe.Eval(ctx, announceScript, keys, args...)
		}
	})
}

// presentScript lists the entries of a Room that have not expired, as "node seats watching".
// It is a script so that, in a Cluster, it reads the clock of the node that has the key.
const presentScript = `
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local entries = redis.call('HGETALL', KEYS[1])
local live = {}
for i = 1, #entries, 2 do
	local expiry, rest = string.match(entries[i + 1], '^(%d+)(.*)')
	if expiry and tonumber(expiry) > now then
		table.insert(live, entries[i] .. rest)
	end
end
return live`

func (s *shared) Present(ctx context.Context, room int64) (map[int64]Presence, error) {
	var reply *redis.Cmd
	err := s.call(ctx, func(pipe redis.Pipeliner) { reply = pipe.Eval(ctx, presentScript, []string{s.presenceKey(room)}) })
	if err != nil {
		return nil, err
	}
	entries, err := reply.StringSlice()
	present := map[int64]Presence{}
	for _, entry := range entries {
		var node int64
		var p Presence
		if _, err := fmt.Sscan(entry, &node, &p.Seats, &p.Watching); err == nil {
			present[node] = p
		}
	}
	return present, err
}

func (s *shared) Publish(ctx context.Context, room int64, message []byte) error {
	return s.call(ctx, func(pipe redis.Pipeliner) { pipe.Publish(ctx, s.listener.channel(room), message) })
}

func (s *shared) Subscribe(room int64, deliver func([]byte)) (cancel func()) {
	return s.listener.subscribe(room, deliver)
}

func (s *shared) Close() error {
	s.listener.stop()
	err := s.client.close()
	<-s.listener.done
	return err
}
