package locator

import (
	"context"
	"errors"
	"fmt"
	"maps"
	neturl "net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"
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
	options, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	options.MaxRetries = -1 // a retry could publish twice
	options.DialerRetries = 1
	options.ContextTimeoutEnabled = true
	options.DialTimeout = timeout
	options.PoolTimeout = timeout
	options.ReadTimeout = timeout
	options.WriteTimeout = timeout
	options.DisableIdentity = true
	options.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	if options.Protocol == 0 {
		options.Protocol = 2
	}

	silence()
	client := redis.NewClient(options)
	return &shared{
		client:    client,
		namespace: namespace,
		breaker:   breaker{timeout: timeout, changed: changed},
		listener:  listen(client, namespace+":stream:", timeout),
	}, nil
}

// parseURL words its own errors, because the libraries' quote the password.
func parseURL(url string) (*redis.Options, error) {
	const hint = "write it as redis://:password@host:6379/0, percent-encoding any of @ / ? # % in the password"

	url = strings.TrimSpace(url)
	parsed, err := neturl.Parse(url)
	if err != nil || parsed.Opaque != "" || strings.Contains(parsed.Path+parsed.RawQuery+parsed.Fragment, "@") {
		return nil, errors.New("the Redis URL is not valid: " + hint)
	}
	options, err := redis.ParseURL(url)
	if err != nil {
		return nil, fmt.Errorf("the Redis URL is not valid (%w): %s", err, hint)
	}
	return options, nil
}

type shared struct {
	client    *redis.Client
	namespace string
	breaker   breaker
	listener  *listener
}

func (s *shared) codeKey(code string) string { return s.namespace + ":node:" + code }

func (s *shared) presenceKey(room int64) string {
	return s.namespace + ":presence:" + strconv.FormatInt(room, 10)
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
	_, err := s.client.Pipelined(bounded, func(pipe redis.Pipeliner) error {
		queue(pipe)
		return nil
	})
	if err == nil || errors.Is(err, redis.Nil) {
		s.breaker.record(nil)
		return nil
	}
	err = fmt.Errorf("redis: %w", err)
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

func (s *shared) Present(ctx context.Context, room int64) (map[int64]Presence, error) {
	var now *redis.TimeCmd
	var entries *redis.MapStringStringCmd
	err := s.call(ctx, func(pipe redis.Pipeliner) {
		now = pipe.Time(ctx)
		entries = pipe.HGetAll(ctx, s.presenceKey(room))
	})
	if err != nil {
		return nil, err
	}
	present := map[int64]Presence{}
	for field, value := range entries.Val() {
		var node, expiry int64
		var p Presence
		_, err := fmt.Sscan(field+" "+value, &node, &expiry, &p.Seats, &p.Watching)
		if err == nil && expiry > now.Val().UnixMilli() {
			present[node] = p
		}
	}
	return present, nil
}

func (s *shared) Publish(ctx context.Context, room int64, message []byte) error {
	return s.call(ctx, func(pipe redis.Pipeliner) { pipe.Publish(ctx, s.listener.channel(room), message) })
}

func (s *shared) Subscribe(room int64, deliver func([]byte)) (cancel func()) {
	return s.listener.subscribe(room, deliver)
}

func (s *shared) Close() error {
	s.listener.stop()
	err := s.client.Close()
	<-s.listener.done
	if errors.Is(err, redis.ErrClosed) {
		return nil
	}
	return err
}
