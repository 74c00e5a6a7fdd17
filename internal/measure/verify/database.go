package verify

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/schollz/progressbar/v3"

	"cardroom/hub"
	"cardroom/internal/text"
	"cardroom/ledger"
	"cardroom/session"
)

// maxListed is how many damaged Rooms, and how many damaged Sessions, are named.
const maxListed = 100

// findings is what a check of a whole database found.
type findings struct {
	OK bool `json:"ok"`
	ledger.Reconciliation
	Rooms    records `json:"rooms"`
	Sessions records `json:"sessions"`
}

// records is how the Rooms, or the Sessions, came out.
type records struct {
	Checked int64    `json:"checked"`
	Damaged int64    `json:"damaged"`
	Faults  []string `json:"faults"`
}

func (r *records) addFault(fault string) {
	r.Damaged++
	if len(r.Faults) < maxListed {
		r.Faults = append(r.Faults, fault)
	}
}

// Database reconciles the ledger, and replays every Room and every Session. It writes nothing.
func (c Checker) Database(ctx context.Context, pool *pgxpool.Pool) (Status, error) {
	var f findings
	var err error
	f.Reconciliation, err = ledger.Reconcile(ctx, pool)
	if err != nil {
		return Unreadable, err
	}
	f.Rooms, err = c.replayRooms(ctx, pool)
	if err != nil {
		return Unreadable, err
	}
	f.Sessions, err = c.replaySessions(ctx, pool)
	if err != nil {
		return Unreadable, err
	}
	f.OK = len(f.Faults) == 0 && f.Rooms.Damaged == 0 && f.Sessions.Damaged == 0
	status := Agrees
	if !f.OK {
		status = Disagrees
	}
	if c.JSON {
		return status, json.NewEncoder(c.Out).Encode(f)
	}
	f.print(c.Out)
	return status, nil
}

func (c Checker) replayRooms(ctx context.Context, pool *pgxpool.Pool) (records, error) {
	found := records{Faults: []string{}}
	total, err := hub.CountEvents(ctx, pool)
	if err != nil {
		return found, err
	}
	bar := c.progress("Rooms' events", total)
	defer bar.Close()
	for verdict, err := range hub.VerifyStored(ctx, pool, func(events int) { _ = bar.Add(events) }) {
		if err != nil {
			return found, err
		}
		found.Checked++
		if verdict.Fault != "" {
			found.addFault(fmt.Sprintf("Room %s: %s", verdict.Code, verdict.Fault))
		}
	}
	return found, nil
}

func (c Checker) replaySessions(ctx context.Context, pool *pgxpool.Pool) (records, error) {
	found := records{Faults: []string{}}
	total, err := session.CountStored(ctx, pool)
	if err != nil {
		return found, err
	}
	bar := c.progress("Sessions", total)
	defer bar.Close()
	for verdict, err := range session.VerifyStored(ctx, pool) {
		if err != nil {
			return found, err
		}
		_ = bar.Add(1)
		found.Checked++
		if !verdict.OK {
			found.addFault(verdict.String())
		}
	}
	return found, nil
}

// progress returns a bar that shows only on a terminal. Play may add to the total meanwhile, so adding to it can fail.
func (c Checker) progress(what string, total int64) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total+1, progressbar.OptionSetWriter(c.Errors), progressbar.OptionSetDescription(what),
		progressbar.OptionSetVisibility(text.IsTerminal(c.Errors)), progressbar.OptionSetWidth(30),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}

func (f *findings) print(out io.Writer) {
	if len(f.Faults) == 0 {
		fmt.Fprintf(out, "The ledger reconciles: %s and the standings agree with their %s.\n",
			text.Plural(f.Accounts, "account"), text.Plural(f.Entries, "entry"))
	} else {
		fmt.Fprintln(out, "The ledger does not reconcile:")
	}
	printFaults(out, f.Faults)
	f.Rooms.print(out, "Rooms")
	f.Sessions.print(out, "Sessions")
}

func (r *records) print(out io.Writer, what string) {
	fmt.Fprintf(out, "%d of %d %s agree with their replay.\n", r.Checked-r.Damaged, r.Checked, what)
	printFaults(out, r.Faults)
	if unlisted := r.Damaged - int64(len(r.Faults)); unlisted > 0 {
		fmt.Fprintf(out, "  and %d more\n", unlisted)
	}
}

func printFaults(out io.Writer, faults []string) {
	for _, fault := range faults {
		fmt.Fprintln(out, "  "+fault)
	}
}
