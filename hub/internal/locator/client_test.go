package locator

import (
	"net"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"cardroom/internal/testkit/testenv"
)

// startCluster returns the nodes of a Redis Cluster, each of which has a third of the slots.
func startCluster(t *testing.T) (nodes []*testenv.RedisServer) {
	t.Helper()
	const slots, count = 16384, 3
	var clients []*redis.Client
	for i := range count {
		bus := testenv.FreePort(t)
		node := testenv.OwnRedis(t, "--cluster-enabled", "yes", "--cluster-port", bus)
		client := redis.NewClient(&redis.Options{Addr: node.Address})
		defer client.Close()
		must(t, client.ClusterAddSlotsRange(t.Context(), i*slots/count, (i+1)*slots/count-1).Err())
		host, port, _ := net.SplitHostPort(node.Address)
		for _, earlier := range clients {
			must(t, earlier.Do(t.Context(), "CLUSTER", "MEET", host, port, bus).Err())
		}
		nodes = append(nodes, node)
		clients = append(clients, client)
	}
	for _, client := range clients {
		testenv.Eventually(t, "the Cluster to form", func() bool {
			return strings.Contains(client.ClusterInfo(t.Context()).Val(), "cluster_state:ok")
		})
	}
	return nodes
}

// exercise has one locator write about many Rooms, and another read all of it.
func exercise(t *testing.T, writer, reader Locator) {
	t.Helper()
	rooms := map[int64]Presence{}
	for room := range int64(20) {
		rooms[room] = Presence{Watching: int(room) + 1}
	}
	must(t, writer.Announce(t.Context(), 1, rooms, time.Hour))
	for room, p := range rooms {
		code := strconv.FormatInt(room, 10)
		must(t, writer.Remember(t.Context(), code, 1, time.Hour))
		if !finds(t, reader, code, 1) || !shows(t, reader, room, map[int64]Presence{1: p}) {
			t.Fatalf("Room %d is wrong", room)
		}
	}
	for room := range int64(3) {
		in := subscribe(reader, room).awaitLive(t, writer, room)
		for i := range 50 {
			must(t, writer.Publish(t.Context(), room, []byte(strconv.Itoa(i))))
		}
		for i := range 50 {
			in.expect(t, strconv.Itoa(i))
		}
	}
}

func TestAClusterIsNamedByOneNodeOrBySeveral(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t)
	byOne := func(namespace string, node int) Locator { return open(t, nodes[node].URL+"/0", namespace, time.Minute) }
	exercise(t, byOne("a", 0), byOne("a", 1))

	gone := "redis://127.0.0.1:" + testenv.FreePort(t)
	exercise(t, open(t, gone+"?addr="+nodes[2].Address, "b", time.Minute), byOne("b", 0))
}

func TestSentinelsLeadToTheirPrimary(t *testing.T) {
	t.Parallel()
	primary := testenv.OwnRedis(t, "--requirepass", "hunter2")
	sentinel := "redis://:hunter2@" + testenv.Sentinel(t, primary, "hunter2").Address
	direct := open(t, "redis://:hunter2@"+primary.Address, "test", time.Minute)
	exercise(t, open(t, sentinel+"?master_name=main", "test", time.Minute), direct)

	for url, cause := range map[string]string{sentinel: "master_name", "redis://:wrong@" + primary.Address: "WRONGPASS"} {
		_, err := open(t, url, "test", time.Minute).Find(t.Context(), "ABCD")
		if !IsRefusal(err) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want a refusal that names %s", err, cause)
		}
	}
}

func TestBadURLsKeepThePasswordToThemselves(t *testing.T) {
	for _, url := range []string{
		"", "localhost:6379", "http://:hunter2@127.0.0.1", "redis://:hunter2@127.0.0.1:port",
		"redis://:hunter2%zz@127.0.0.1", "redis://:1/hunter2@127.0.0.1", "redis://:1?hunter2@127.0.0.1",
		"redis://:hunter2@127.0.0.1/zero", "redis:hunter2", "redis://:hunter2@127.0.0.1/2?addr=127.0.0.1:1",
		"redis://127.0.0.1?master_name=&password=hunter2", "redis://127.0.0.1?master_name=a&password=hunter2&route_randomly=true",
		"redis://127.0.0.1?master_name=a&password=hunter2%zz", "redis://127.0.0.1?master_name=a&password=hunter2#1",
	} {
		if _, err := newClient(url, time.Second); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gave %v", url, err)
		}
	}
}
