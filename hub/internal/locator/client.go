package locator

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

const urlHint = "write it as redis://:password@host:6379/0, percent-encoding any of @ / ? # % in the password"

// errBadURL stands in for the libraries' errors, which would quote the password.
var errBadURL = errors.New("the Redis URL is not valid: " + urlHint)

var noMaintenanceNotices = maintnotifications.Config{Mode: maintnotifications.ModeDisabled}

// client reaches one Redis, the primary of some Sentinels, or a Cluster. It is safe for concurrent use.
type client struct {
	mu      sync.Mutex
	current redis.UniversalClient
	// cluster is set while the URL may yet turn out to name one node of a Cluster, which its form does not tell.
	cluster *redis.ClusterOptions
}

// newClient connects to nothing yet.
func newClient(typed string, timeout time.Duration) (*client, error) {
	address, err := url.Parse(strings.TrimSpace(typed))
	if err != nil || address.Opaque != "" || address.Fragment != "" || strings.Contains(address.Path+address.RawQuery, "@") {
		return nil, errBadURL
	}
	query, err := url.ParseQuery(address.RawQuery)
	if err != nil {
		return nil, errBadURL
	}
	setOwnOptions(query, timeout)
	address.RawQuery = query.Encode()

	c := &client{}
	switch {
	case query.Has("master_name"):
		c.current, err = sentinelClient(address.String())
	case query.Has("addr"):
		c.current, err = clusterClient(address)
	default:
		c.current, err = singleClient(address.String())
		c.cluster, _ = clusterOptions(address) // A URL that does not suit a Cluster is not for one.
	}
	if err != nil {
		return nil, fmt.Errorf("the Redis URL is not valid (%w): %s", err, urlHint)
	}
	return c, nil
}

// setOwnOptions sets options in the URL, which all three kinds of client read alike.
func setOwnOptions(query url.Values, timeout time.Duration) {
	for _, name := range []string{"dial_timeout", "pool_timeout", "read_timeout", "write_timeout"} {
		query.Set(name, timeout.String())
	}
	query.Set("context_timeout_enabled", "true")
	query.Set("max_retries", "-1") // The caller is waiting, and can do without.
	query.Set("dialer_retries", "1")
	query.Set("disable_identity", "true")
	if !query.Has("protocol") {
		query.Set("protocol", "2")
	}
}

func singleClient(address string) (redis.UniversalClient, error) {
	options, err := redis.ParseURL(address)
	if err != nil {
		return nil, err
	}
	options.MaintNotificationsConfig = new(noMaintenanceNotices)
	return redis.NewClient(options), nil
}

func sentinelClient(address string) (redis.UniversalClient, error) {
	options, err := redis.ParseFailoverURL(address)
	switch {
	case err != nil:
		return nil, err
	case options.MasterName == "":
		return nil, errors.New("master_name is empty")
	case options.ReplicaOnly || options.RouteRandomly || options.RouteByLatency:
		return nil, errors.New("replica_only, route_randomly and route_by_latency cannot be used, since nodes write")
	}
	// go-redis gives the credentials before the @ only to the Sentinels, but most sites have one set for all.
	if options.Username == "" && options.Password == "" {
		options.Username = options.SentinelUsername
		options.Password = options.SentinelPassword
	}
	return redis.NewFailoverClient(options), nil
}

func clusterClient(address *url.URL) (redis.UniversalClient, error) {
	options, err := clusterOptions(address)
	if err != nil {
		return nil, err
	}
	return redis.NewClusterClient(options), nil
}

func clusterOptions(address *url.URL) (*redis.ClusterOptions, error) {
	if database := strings.Trim(address.Path, "/"); database != "" && database != "0" {
		return nil, errors.New("a Cluster has only database 0, and Sentinels need master_name")
	}
	options, err := redis.ParseClusterURL(address.String())
	if err != nil {
		return nil, err
	}
	options.MaintNotificationsConfig = new(noMaintenanceNotices)
	options.ShardPicker = firstShard{}
	return options, nil
}

// firstShard sends all that is published to one node of a Cluster, so that it stays in order.
type firstShard struct{}

func (firstShard) Next(int) int { return 0 }

func (c *client) get() redis.UniversalClient {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.current
}

// send sends the queued commands in one round trip. If that shows the server to be one node of a
// Cluster, it sends them again to the right one.
func (c *client) send(ctx context.Context, queue func(redis.Pipeliner)) error {
	for {
		used := c.get()
		pipe := used.Pipeline()
		queue(pipe)
		_, err := pipe.Exec(ctx)
		if _, moved := redis.IsMovedError(err); moved {
			c.useCluster()
		}
		if err == nil || c.get() == used {
			return err
		}
	}
}

// useCluster is for when Redis has said that a key is on another node.
func (c *client) useCluster() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cluster == nil {
		return
	}
	_ = c.current.Close() // Its subscriptions end too, and are made again on the Cluster.
	c.current = redis.NewClusterClient(c.cluster)
	c.cluster = nil
}

func (c *client) close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cluster = nil
	if err := c.current.Close(); !errors.Is(err, redis.ErrClosed) {
		return err
	}
	return nil
}

// IsRefusal reports whether Redis answered a call with an error, as against not answering.
func IsRefusal(err error) bool {
	_, answered := errors.AsType[redis.Error](err)
	return answered
}

// explain adds what to do about a refusal that does not name its own cause.
func explain(err error) error {
	if redis.HasErrorPrefix(err, "unknown command") || redis.HasErrorPrefix(err, "Only HELLO messages") {
		return fmt.Errorf("redis: %w; if this is a Sentinel, add ?master_name=NAME to the Redis URL", err)
	}
	return fmt.Errorf("redis: %w", err)
}
