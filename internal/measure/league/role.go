package league

import (
	"context"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
)

// Role returns the caller's own part in a league.
func (s *Store) Role(ctx context.Context, caller owner.Caller, code string) (matchapi.LeagueRole, error) {
	role := matchapi.LeagueRole{InvitedAgents: []string{}}
	if err := caller.Unlimited(); err != nil {
		return role, err
	}
	l, err := find(ctx, s.pool, code)
	if err != nil {
		return role, err
	}
	entries, err := l.entries(ctx, s.pool)
	if err != nil {
		return role, err
	}
	role.Host = caller.Owner == l.host
	if own := entryOf(entries, caller.Owner); own != nil {
		role.Entry = new(own.view())
		role.Removed = own.Removed
	}
	if role.Host || !l.Settings.InvitationOnly {
		role.Admitted = true
		return role, nil
	}
	role.Admitted, role.InvitedAgents, err = s.invitations.Reached(ctx, l.target(), caller.Owner)
	return role, err
}

// Includes reports whether an Owner hosts the league with a code, has entered it, or has accepted an invitation to it.
func (s *Store) Includes(ctx context.Context, ownerID int64, typed string) (included bool, err error) {
	code, ok := wire.ParseLeagueCode(typed)
	if !ok {
		return false, nil
	}
	err = s.pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM leagues WHERE `+isOwn+` AND code = $3)`, ownerID, 0, code).Scan(&included)
	return included, err
}
