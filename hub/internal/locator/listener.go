package locator

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// heartbeat is how often the listener's connection has to prove that it works.
const heartbeat = time.Second

// listener keeps one Redis connection subscribed to the Rooms that this node
// wants. Callers only change the wanted set, so they never wait on Redis.
type listener struct {
	client      *client
	prefix      string
	timeout     time.Duration
	subscribers subscribers
	changed     chan struct{}

	stop    context.CancelFunc
	stopped <-chan struct{}
	done    chan struct{}
}

func listen(client *client, prefix string, timeout time.Duration) *listener {
	ctx, stop := context.WithCancel(context.Background())
	l := &listener{
		client: client, prefix: prefix, timeout: timeout,
		changed: make(chan struct{}, 1),
		stop:    stop, stopped: ctx.Done(), done: make(chan struct{}),
	}
	go l.run(ctx)
	return l
}

func (l *listener) channel(room int64) string { return l.prefix + strconv.FormatInt(room, 10) }

func (l *listener) closed() bool {
	select {
	case <-l.stopped:
		return true
	default:
		return false
	}
}

func (l *listener) subscribe(room int64, deliver func([]byte)) (cancel func()) {
	remove := l.subscribers.add(room, deliver)
	l.nudge()
	return func() {
		remove()
		l.nudge()
	}
}

func (l *listener) nudge() {
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

func (l *listener) run(ctx context.Context) {
	defer close(l.done)
	for {
		var retry <-chan time.Time
		if len(l.subscribers.rooms()) > 0 {
			l.connect(ctx)
			retry = time.After(cooldown)
		}
		changed := l.changed
		if retry != nil {
			changed = nil // a busy node must not hurry the next try
		}
		select {
		case <-ctx.Done():
			return
		case <-changed:
		case <-retry:
		}
	}
}

// connect serves one connection until it fails. The next starts from nothing,
// so no doubt about what Redis has heard outlives a failure.
func (l *listener) connect(ctx context.Context) {
	conn := l.client.get().Subscribe(ctx)
	defer conn.Close()
	subscribed, err := l.reconcile(ctx, conn, nil)
	if err != nil {
		return
	}
	broken := make(chan struct{})
	go func() {
		defer close(broken)
		l.receive(ctx, conn)
	}()
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for err == nil {
		select {
		case <-l.changed:
			subscribed, err = l.reconcile(ctx, conn, subscribed)
		case <-ticker.C:
			err = conn.Ping(ctx)
		case <-ctx.Done():
			err = ctx.Err()
		case <-broken:
			return
		}
	}
	conn.Close()
	<-broken
}

// reconcile tells Redis how the wanted Rooms differ from the subscribed ones, and returns the former.
func (l *listener) reconcile(ctx context.Context, conn *redis.PubSub, subscribed map[int64]bool) (map[int64]bool, error) {
	wanted := map[int64]bool{}
	var join, leave []string
	for _, room := range l.subscribers.rooms() {
		wanted[room] = true
		if !subscribed[room] {
			join = append(join, l.channel(room))
		}
	}
	for room := range subscribed {
		if !wanted[room] {
			leave = append(leave, l.channel(room))
		}
	}
	if len(join) > 0 {
		if err := conn.Subscribe(ctx, join...); err != nil {
			return nil, err
		}
	}
	if len(leave) > 0 {
		return wanted, conn.Unsubscribe(ctx, leave...)
	}
	return wanted, nil
}

// receive delivers messages until the connection fails or misses its heartbeats.
func (l *listener) receive(ctx context.Context, conn *redis.PubSub) {
	for {
		reply, err := conn.ReceiveTimeout(ctx, 2*heartbeat+l.timeout)
		if err != nil {
			return
		}
		message, ok := reply.(*redis.Message)
		if !ok {
			continue
		}
		room, err := strconv.ParseInt(strings.TrimPrefix(message.Channel, l.prefix), 10, 64)
		if err != nil {
			continue
		}
		payload := []byte(message.Payload)
		for _, subscriber := range l.subscribers.of(room) {
			subscriber.deliver(payload)
		}
	}
}
