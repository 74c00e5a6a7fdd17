package web

import (
	"cardroom/internal/oauth"
	"cardroom/web/internal/signin"
)

func init() { mounts = append(mounts, (*site).mountSignIn) }

func (s *site) mountSignIn() error {
	return signin.Mount(s.router, signin.Config{
		OAuth: oauth.New(s.Pool, s.Owners, oauth.Internet()), Providers: s.SignIn, PublicURL: s.PublicURL,
	})
}
