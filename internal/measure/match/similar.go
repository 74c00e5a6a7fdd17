package match

import (
	"bytes"
	"context"
	"crypto/sha256"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/house"
)

// Similar lists the caller's open matches that have the request's folder or resume key, newest
// first, each with how the request differs from it. It declares nothing.
func (s *Store) Similar(ctx context.Context, caller owner.Caller, r matchapi.Request) ([]matchapi.Similar, error) {
	if err := mayUseMatches(caller); err != nil {
		return nil, err
	}
	if err := r.Settle(); err != nil {
		return nil, err
	}
	return s.similar(ctx, caller, &r)
}

func (s *Store) similar(ctx context.Context, caller owner.Caller, r *matchapi.Request) ([]matchapi.Similar, error) {
	// A match of the first schedule has no runner_key, and hasKey must look at it.
	folder := hashOf(r.Folder)
	rows := selectMatches(ctx, s.pool, caller, `
		ended_at IS NULL AND (folder = $3 OR runner_key = $4 OR runner_key IS NULL AND resume_key IS NOT NULL)
		ORDER BY id DESC`, folder, hashOf(r.ResumeKey))
	open, err := pgx.CollectRows(rows, scanMatch)
	list := []matchapi.Similar{}
	for i := range open {
		m := &open[i]
		if m.hasKey(r.ResumeKey) || folder != nil && bytes.Equal(m.folder, folder) {
			list = append(list, matchapi.Similar{Match: m.Match, Changes: m.changesIn(r)})
		}
	}
	return list, err
}

// hashOf returns nil for no text.
func hashOf(text string) []byte {
	if text == "" {
		return nil
	}
	sum := sha256.Sum256([]byte(text))
	return sum[:]
}

// hasKey reports whether the match was declared with a resume key.
func (m *stored) hasKey(key string) bool {
	if m.ScheduleVersion == matchapi.ScheduleByRound {
		return key != "" && bytes.Equal(m.resumeKey, m.firstResumeKey(key))
	}
	return key != "" && bytes.Equal(m.runnerKey, hashOf(key))
}

// changesIn lists whatever keeps a settled request from resuming the match.
func (m *stored) changesIn(r *matchapi.Request) []matchapi.Change {
	changes := r.ChangesFrom(m.Declaration)
	switch {
	case m.Blind() && r.Seed != nil:
		changes = append(changes, matchapi.Change{Member: "seed", Now: "a chosen seed"})
	case !m.Blind() && r.Seed == nil:
		changes = append(changes, matchapi.Change{Member: "seed", Was: "a chosen seed"})
	case !m.Blind() && *r.Seed != m.seed:
		changes = append(changes, matchapi.Change{Member: "seed", Was: "a chosen seed", Now: "another seed"})
	}
	if version := house.Version(m.HouseStyles()...); version != m.HouseVersion {
		changes = append(changes, matchapi.Change{Member: "house_version", Was: m.HouseVersion, Now: version})
	}
	if len(changes) == 0 && !m.hasKey(r.ResumeKey) {
		changes = append(changes, matchapi.Change{Member: "resume_key", Was: "one key", Now: "another key"})
	}
	return changes
}
