package demo

import (
	"context"
	"fmt"
	"net/http"

	"golang.org/x/sync/errgroup"

	"cardroom/client"
	"cardroom/internal/matchapi"
	"cardroom/internal/remote"
)

const (
	// matchHands is the least from which a review names an entrant's costliest spots.
	matchHands = 1000
	// matchFingerprint tells the demo's match from its Owner's others.
	matchFingerprint = "built into cardroom demo"
)

// prepareMatch has the agent with the plainest fault play house:solid, so that the review has something to say.
func (d Demo) prepareMatch(ctx context.Context) (sideShow, error) {
	m, err := d.findOrDeclareMatch(ctx)
	return sideShow{
		address: d.SignIn + "&next=/matches/" + m.ID,
		play:    func(ctx context.Context) error { return d.playMatch(ctx, m) },
	}, err
}

func (d Demo) findOrDeclareMatch(ctx context.Context) (declared matchapi.Match, err error) {
	for m, err := range remote.List[matchapi.Match](ctx, d.Server, "/v1/matches") {
		if err != nil || m.Entrants[0].Fingerprint == matchFingerprint && !m.Pruned {
			return m, err
		}
	}
	request := matchapi.DefaultRequest()
	request.Entrants = []matchapi.Entrant{{Name: mule.name, Fingerprint: matchFingerprint}, {House: "solid"}}
	request.Hands = matchHands
	err = d.Server.Do(ctx, http.MethodPost, "/v1/matches", request, &declared)
	return declared, err
}

// playMatch plays whatever an earlier run has left of the match, and ends it.
func (d Demo) playMatch(ctx context.Context, m matchapi.Match) error {
	if m.Ended() {
		return nil
	}
	path := "/v1/matches/" + m.ID
	rooms, playing := errgroup.WithContext(ctx)
	for number := range m.Rooms {
		rooms.Go(func() error {
			var r matchapi.Room
			err := d.Server.Do(playing, http.MethodPut, fmt.Sprint(path, "/rooms/", number), nil, &r)
			if err != nil || r.Finished {
				return err
			}
			return client.FromRemote(d.Server).Play(playing, r.Code, m.Entrants[0].Agent, mule.decide, client.AtSeat(r.Seats[0]))
		})
	}
	if err := rooms.Wait(); err != nil {
		return err
	}
	return d.Server.Do(ctx, http.MethodDelete, path, nil, nil)
}
