package remote

import (
	"fmt"
	"net/url"

	"cardroom/internal/base/datadir"
	"cardroom/internal/contract/wire"
)

// FoundOn says that the server is the one on a data folder. From then on that folder is
// asked for the address before each call and socket, and nothing is sent while no server runs
// there. Any program may take the port of a server that has died, and must not be sent the token.
func (s *Server) FoundOn(folder string) {
	s.folder = folder
	s.isLocal.Store(true)
}

// MayBeOn is for a server that was named by its address. It does what
// [Server.FoundOn] does if the folder's server has that address at the first contact.
func (s *Server) MayBeOn(folder string) {
	if u, err := url.Parse(s.URL); err == nil && wire.IsLoopback(u.Hostname()) {
		s.folder = folder
	}
}

// address returns where to connect now.
func (s *Server) address() (string, error) {
	if s.folder == "" || s.reached.Load() && !s.isLocal.Load() {
		return s.URL, nil
	}
	found, _, _ := datadir.FindServer(s.folder) // found is empty unless a server answered
	if found != "" && wire.SameServer(found, s.URL) {
		s.isLocal.Store(true)
		return s.URL, nil
	}
	switch {
	case !s.isLocal.Load():
		return s.URL, nil
	case found == "":
		return "", outage{fmt.Errorf("no server answers on %s", s.folder)}
	}
	return found, nil
}
