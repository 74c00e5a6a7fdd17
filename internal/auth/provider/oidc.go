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
	c.Issuer = strings.TrimSuffix(strings.TrimSpace(c.Issuer), "/.well-known/openid-configuration")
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
	discovered atomic.Pointer[discovery]
}

// discovery is a provider's configuration.
type discovery struct {
	*oidc.Provider
	issuer string // as the provider spells it, which may have anyTenant in it
}

// discover fetches the provider's configuration. It remembers a success, but not a failure.
func (o *openID) discover(ctx context.Context) (*discovery, error) {
	if d := o.discovered.Load(); d != nil {
		return d, nil
	}
	issuer := o.Issuer
	p, err := oidc.NewProvider(ctx, issuer)
	if mismatch, ok := errors.AsType[*oidc.IssuerMismatchError](err); ok {
		issuer = mismatch.Discovered
		if err := o.checkIssuer(issuer); err != nil {
			return nil, err
		}
		p, err = oidc.NewProvider(oidc.InsecureIssuerURLContext(ctx, issuer), o.Issuer)
	}
	// The library gives the status only as the start of its text. Entra answers 400 for an unknown tenant.
	if err != nil && (strings.HasPrefix(err.Error(), "404 ") || strings.HasPrefix(err.Error(), "400 ")) {
		return nil, setupError("no OpenID Connect provider is at --oidc-issuer " + o.Issuer)
	}
	if err != nil {
		return nil, fmt.Errorf("discovery: %w", err)
	}
	d := &discovery{Provider: p, issuer: issuer}
	o.discovered.Store(d)
	return d, nil
}

// checkIssuer judges a provider's name for itself, where that is not what the operator gave.
func (o *openID) checkIssuer(issuer string) error {
	switch {
	case strings.TrimSuffix(issuer, "/") == strings.TrimSuffix(o.Issuer, "/"):
		return nil // Providers differ on the final slash, and operators cannot be expected to know.
	case !strings.Contains(issuer, anyTenant):
		return setupError(fmt.Sprintf("the provider calls itself %.200q, which --oidc-issuer must then be", issuer))
	case o.allow.uses(byGroup):
		return setupError("--allow group: needs one tenant's own --oidc-issuer, since any tenant could name a group so")
	}
	return nil
}

// verify checks an ID token, and returns it with its issuer in the one spelling that is stored.
func (d *discovery) verify(ctx context.Context, raw, clientID string) (*oidc.IDToken, error) {
	manyTenants := strings.Contains(d.issuer, anyTenant)
	id, err := d.Verifier(&oidc.Config{ClientID: clientID, SkipIssuerCheck: manyTenants}).Verify(ctx, raw)
	if err != nil {
		return nil, err
	}
	if !manyTenants {
		id.Issuer = d.issuer // Google sometimes leaves the scheme out.
		return id, nil
	}
	tenant := readClaims(id.Claims).text("tid")
	if tenant == "" || id.Issuer != strings.Replace(d.issuer, anyTenant, tenant, 1) {
		return nil, errors.New("the ID token's issuer is not that of its tenant")
	}
	return id, nil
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
	id, err := p.verify(ctx, raw, o.ClientID)
	switch {
	case err != nil:
		return person{}, fmt.Errorf("%w: %w", errUntrusted, err)
	case nonce == "" || id.Nonce != nonce:
		return person{}, fmt.Errorf("%w: the ID token's nonce is not this sign-in's", errUntrusted)
	case id.Subject == "" || len(id.Subject) > maxSubject || strings.ContainsFunc(id.Subject, unicode.IsControl):
		return person{}, fmt.Errorf("%w: the ID token has no usable subject", errUntrusted)
	}
	who := person{Identity: owner.Identity{Issuer: id.Issuer, Subject: id.Subject}}
	who.addClaims(p.issuer, readClaims(id.Claims))
	if p.UserInfoEndpoint() == "" || who.Name != "" && o.allow.admits(who) {
		return who, nil
	}
	// Some providers keep everything but the subject for their userinfo endpoint.
	info, err := p.UserInfo(ctx, oauth2.StaticTokenSource(token))
	if err == nil && info.Subject == id.Subject {
		who.addClaims(p.issuer, readClaims(info.Claims))
	}
	if err != nil && !o.allow.admits(who) {
		return person{}, fmt.Errorf("userinfo: %w", err)
	}
	return who, nil
}
