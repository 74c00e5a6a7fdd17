package web

import (
	"cardroom/internal/match"
	"cardroom/internal/report"
	"cardroom/web/internal/reports"
)

func init() { mounts = append(mounts, (*site).mountReports) }

func (s *site) mountReports() error {
	sources := &report.Sources{
		Rooms: s.Rooms, Sessions: s.Sessions, Matches: match.NewStore(s.Pool, s.Rooms, s.Owners), Owners: s.Owners, Strays: s.Strays,
	}
	reports.Mount(s.router, sources, s.finder.Find)
	return nil
}
