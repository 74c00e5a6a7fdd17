package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"cardroom/internal/auth/owner"
)

// maxSubject is OpenID Connect's own limit.
const maxSubject = 255

// OIDC describes an OpenID Connect provider.
type OIDC struct {
	Issuer       string `name:"oidc-issuer" placeholder:"URL" help:"An OpenID Connect provider to sign in with."`
	ClientID     string `name:"oidc-client-id" placeholder:"ID" help:"This server's client ID there."`
	ClientSecret string `name:"oidc-client-secret" placeholder:"SECRET" help:"Its client secret, if it has one."`
	Name         string `name:"oidc-name" placeholder:"NAME" help:"The provider's name on the sign-in page. By default, its host."`
}

func (c OIDC) provider(allow allowList) (*Provider, error) {
	if c == (OIDC{}) {
		return nil, nil
	}
	issuer, err := parseEndpoint("the OpenID Connect issuer", c.Issuer)
	if err != nil {
		return nil, err
	}
	if c.ClientID == "" {
		return nil, errors.New("an OpenID Connect provider needs a client ID as well as an issuer")
	}
	return &Provider{ID: "oidc", Name: cmp.Or(c.Name, issuer.Host), protocol: &openID{OIDC: c, allow: allow}, allow: allow}, nil
}

type openID struct {
	OIDC
	allow      allowList
	discovered atomic.Pointer[oidc.Provider]
}

// discover fetches the provider's configuration. It remembers a success, but not a failure.
func (o *openID) discover(ctx context.Context) (*oidc.Provider, error) {
	if p := o.discovered.Load(); p != nil {
		return p, nil
	}
	p, err := oidc.NewProvider(ctx, o.Issuer)
	// Providers differ on the final slash, and operators cannot be expected to know.
	if e, ok := errors.AsType[*oidc.IssuerMismatchError](err); ok &&
		strings.TrimSuffix(e.Discovered, "/") == strings.TrimSuffix(o.Issuer, "/") {
		p, err = oidc.NewProvider(ctx, e.Discovered)
	}
	if err != nil {
		return nil, fmt.Errorf("discovery: %w", err)
	}
	o.discovered.Store(p)
	return p, nil
}

// config asks for an e-mail address or groups only if the allow-list needs them.
func (o *openID) config(ctx context.Context) (oauth2.Config, error) {
	p, err := o.discover(ctx)
	if err != nil {
		return oauth2.Config{}, err
	}
	var offer struct {
		Scopes []string `json:"scopes_supported"`
	}
	if err := p.Claims(&offer); err != nil {
		return oauth2.Config{}, fmt.Errorf("discovery: %w", err)
	}
	cfg := oauth2.Config{
		ClientID: o.ClientID, ClientSecret: o.ClientSecret, Endpoint: p.Endpoint(), Scopes: []string{oidc.ScopeOpenID},
	}
	if o.ClientSecret == "" {
		cfg.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	if len(offer.Scopes) == 0 || slices.Contains(offer.Scopes, oidc.ScopeProfile) {
		cfg.Scopes = append(cfg.Scopes, oidc.ScopeProfile)
	}
	if o.allow.uses(byEmail, byDomain) {
		cfg.Scopes = append(cfg.Scopes, oidc.ScopeEmail)
	}
	if o.allow.uses(byGroup) && slices.Contains(offer.Scopes, "groups") {
		cfg.Scopes = append(cfg.Scopes, "groups")
	}
	return cfg, nil
}

func (o *openID) identify(ctx context.Context, token *oauth2.Token, nonce string) (person, error) {
	p, err := o.discover(ctx)
	if err != nil {
		return person{}, err
	}
	raw, _ := token.Extra("id_token").(string)
	id, err := p.Verifier(&oidc.Config{ClientID: o.ClientID}).Verify(ctx, raw)
	switch {
	case err != nil:
		return person{}, fmt.Errorf("%w: %w", errUntrusted, err)
	case nonce == "" || id.Nonce != nonce:
		return person{}, fmt.Errorf("%w: the ID token's nonce is not this sign-in's", errUntrusted)
	case id.Subject == "" || len(id.Subject) > maxSubject || strings.ContainsFunc(id.Subject, unicode.IsControl):
		return person{}, fmt.Errorf("%w: the ID token has no usable subject", errUntrusted)
	}
	who := person{Identity: owner.Identity{Issuer: id.Issuer, Subject: id.Subject}}
	who.addClaims(id.Claims)
	if p.UserInfoEndpoint() == "" || who.Name != "" && o.allow.admits(who) {
		return who, nil
	}
	// Some providers keep everything but the subject for their userinfo endpoint.
	info, err := p.UserInfo(ctx, oauth2.StaticTokenSource(token))
	if err == nil && info.Subject == id.Subject {
		who.addClaims(info.Claims)
	}
	if err != nil && !o.allow.admits(who) {
		return person{}, fmt.Errorf("userinfo: %w", err)
	}
	return who, nil
}

// addClaims adds the name, e-mail address and groups from a set of claims. Providers
// disagree on the claims' types, so one that cannot be read is treated as absent.
func (p *person) addClaims(read func(any) error) {
	var claims map[string]any
	if read(&claims) != nil {
		return
	}
	text := func(name string) string {
		s, _ := claims[name].(string)
		return s
	}
	p.Name = cmp.Or(p.Name, text("name"), text("preferred_username"))
	if claims["email_verified"] == true || text("email_verified") == "true" {
		p.emails = append(p.emails, text("email"))
	}
	groups, _ := claims["groups"].([]any)
	for _, group := range append(groups, claims["groups"]) {
		if name, ok := group.(string); ok {
			p.groups = append(p.groups, name)
		}
	}
}
