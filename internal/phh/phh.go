// Package phh owns the Poker Hand History format: writing a viewer's hands, and
// reading hands from anywhere and replaying them through package holdem. It has
// no rule of poker of its own, and must not know where a hand is stored.
package phh
