package provider

import "net/http"

// UseTransport sends all of a provider's calls to a stand-in, whatever address they are for.
func (p *Provider) UseTransport(transport http.RoundTripper) { p.transport = transport }
