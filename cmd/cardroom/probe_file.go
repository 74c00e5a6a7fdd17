package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"cardroom/internal/agent/program"
	"cardroom/internal/base/build"
	"cardroom/internal/base/datadir"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/probe"
)

// probeFile is the path of an unfinished probe's checkpoint.
type probeFile string

// probeCheckpoint is what a probeFile holds.
type probeCheckpoint struct {
	Probe    json.RawMessage
	Spent    program.Spending
	Checksum uint32
}

func (c *probeCheckpoint) checksum() uint32 {
	return crc32.ChecksumIEEE(fmt.Appendf(nil, "%s %v", c.Probe, c.Spent))
}

// findProbeFile names the file after all that bears on the result, so that only the same probe resumes it.
func findProbeFile(data string, plan probe.Plan, request *matchapi.Request) (probeFile, error) {
	data = cmp.Or(data, datadir.Default())
	folder := filepath.Join(data, "probes")
	if err := cmp.Or(datadir.Create(data), os.MkdirAll(folder, 0o700)); err != nil {
		return "", fmt.Errorf("cannot use %s as the data folder: %w", data, err)
	}
	if plan.Blind {
		plan.Seed = "" // The file has the one that was drawn first.
	}
	identity := fmt.Appendf(nil, "%q %+v %q %d", build.ID(), plan, request.Entrants[0].Fingerprint, request.TurnMS)
	return probeFile(filepath.Join(folder, fmt.Sprintf("%.8x.json", sha256.Sum256(identity)))), nil
}

// resume returns the probe that the file holds, and adds what that has spent to the budget. With no file, the probe is new.
func (f probeFile) resume(plan probe.Plan, budget *program.Budget) (*probe.Probe, error) {
	encoded, err := os.ReadFile(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return probe.New(plan), nil
	}
	if err != nil {
		return nil, err
	}
	var c probeCheckpoint
	if json.Unmarshal(encoded, &c) != nil || c.Checksum != c.checksum() {
		return nil, fmt.Errorf("the checkpoint %s is damaged, and was left as it is; to start the probe again, add --fresh", f)
	}
	note("Resuming the probe. To start again instead, add --fresh.")
	budget.Add(c.Spent)
	return probe.Resume(plan, c.Probe)
}

func (f probeFile) save(p *probe.Probe, spent program.Spending) error {
	saved, err := p.Save()
	if err != nil {
		return err
	}
	c := probeCheckpoint{Probe: saved, Spent: spent}
	c.Checksum = c.checksum()
	encoded, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return renameio.WriteFile(string(f), encoded, 0o600)
}

// remove allows for the same command in another terminal, which may have finished first.
func (f probeFile) remove() error { return os.RemoveAll(string(f)) }
