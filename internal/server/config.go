package server

import (
	"fmt"
	"io"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"cardroom/hub"
	"cardroom/internal/auth/oauth"
	"cardroom/internal/auth/provider"
	"cardroom/internal/base/limits"
	"cardroom/internal/contract/wire"
)

// Config is everything that an operator can set, with its flags.
type Config struct {
	Listen         string        `default:"127.0.0.1:8080" placeholder:"ADDR" help:"Where to listen. Loopback unless you say otherwise (default: 127.0.0.1:8080)."`
	Store          Store         `embed:""`
	RedisURL       string        `placeholder:"URL" help:"Redis for codes, presence and streams between nodes. Without it they are kept in memory."`
	PublicURL      string        `placeholder:"URL" help:"The address at which people reach the site, if that is through a proxy."`
	Advertise      string        `placeholder:"ADDR" help:"The host and port at which other nodes reach this one, if not the one that it works out."`
	TrustedProxies []string      `placeholder:"CIDR" help:"Proxies whose X-Forwarded-For is believed."`
	MetricsFrom    []string      `placeholder:"CIDR" help:"Who else may read /metrics, or anyone. By default, only direct callers on loopback or a private network."`
	DrainDelay     time.Duration `help:"After SIGTERM, keep serving this long with /readyz failing, for a load balancer to notice."`
	SessionIdle    time.Duration `default:"10m" help:"A Session with no accepted action for this long is abandoned."`
	Pprof          string        `placeholder:"ADDR" help:"Serve Go's profiler on this loopback address."`
	LogLevel       string        `default:"info" enum:"debug,info,warn,error,off" help:"One of debug, info, warn, error and off."`

	SignIn            provider.Config `embed:"" group:"Sign-in"`
	NoClientDocuments bool            `group:"Sign-in" help:"Never fetch an MCP client's metadata document, so that every client registers."`

	Limits limits.Limits `embed:"" group:"Limits"`

	// Timing has no flags. Tests shorten the delays that they would otherwise wait for.
	Timing hub.Timing `kong:"-"`
	// Stderr takes the logs, and news of anything slow at the start. If nil, they are dropped.
	Stderr io.Writer `kong:"-"`
}

// DefaultConfig is a node on loopback, with a private Postgres in the default data folder.
func DefaultConfig() (c Config) {
	if err := kong.ApplyDefaults(&c); err != nil {
		panic(err) // a struct tag is malformed
	}
	return c
}

func (c *Config) logger() (*zap.Logger, error) {
	if c.Stderr == nil || c.LogLevel == "off" {
		return zap.NewNop(), nil
	}
	level, err := zapcore.ParseLevel(c.LogLevel)
	encoding := zap.NewProductionEncoderConfig()
	encoding.EncodeTime = zapcore.RFC3339NanoTimeEncoder
	core := zapcore.NewCore(zapcore.NewJSONEncoder(encoding), zapcore.Lock(zapcore.AddSync(c.Stderr)), level)
	// In an outage every Room logs the same line, so repeats past a hundred a second are sampled.
	return zap.New(zapcore.NewSamplerWithOptions(core, time.Second, 100, 100)), err
}

// documentNetwork is where the metadata documents of MCP clients are fetched from.
func (c *Config) documentNetwork() oauth.Network {
	if c.NoClientDocuments {
		return oauth.Network{}
	}
	return oauth.Internet()
}

// metricsReaders are the ranges of --metrics-from.
func (c *Config) metricsReaders() ([]netip.Prefix, error) {
	ranges := slices.Clone(c.MetricsFrom)
	for i, text := range ranges {
		if strings.EqualFold(strings.TrimSpace(text), "anyone") {
			ranges[i] = "::/0"
		}
	}
	return parseRanges("--metrics-from", ranges)
}

func parseRanges(flag string, texts []string) ([]netip.Prefix, error) {
	var prefixes []netip.Prefix
	for _, text := range texts {
		trimmed := strings.TrimSpace(text)
		if trimmed == "" {
			continue
		}
		if addr, err := netip.ParseAddr(trimmed); err == nil {
			prefixes = append(prefixes, netip.PrefixFrom(addr, addr.BitLen()))
			continue
		}
		prefix, err := netip.ParsePrefix(trimmed)
		if err != nil {
			return nil, fmt.Errorf("%s: %q is not an address or a range such as 10.0.0.0/8", flag, text)
		}
		prefixes = append(prefixes, prefix)
	}
	return prefixes, nil
}

func (c *Config) check() error {
	c.PublicURL = strings.TrimRight(strings.TrimSpace(c.PublicURL), "/")
	u, err := url.Parse(c.PublicURL)
	if c.PublicURL != "" && (err != nil || u.Host == "" || u.Path != "" || u.Scheme != "http" && u.Scheme != "https") {
		return fmt.Errorf("--public-url is %q; it must be a scheme and a host, such as https://cards.example.com", c.PublicURL)
	}
	if _, err := wire.Origin(c.PublicURL); c.PublicURL != "" && err != nil {
		return fmt.Errorf("--public-url: %w", err)
	}
	if _, _, err := net.SplitHostPort(c.Advertise); c.Advertise != "" && err != nil {
		return fmt.Errorf("--advertise is %q; it must be a host and a port, such as 10.0.0.5:8080", c.Advertise)
	}
	if c.SessionIdle <= 0 {
		return fmt.Errorf("--session-idle is %v; it must be above 0", c.SessionIdle)
	}
	// This is checked before anything is started, and above all before the database is migrated.
	if _, err := provider.New(c.SignIn); err != nil {
		return err
	}
	return c.Limits.Validate()
}
