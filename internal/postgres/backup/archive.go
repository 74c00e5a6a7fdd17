// Package backup copies a whole database into a file, and such a file into an empty
// database. It owns that file's format, and knows nothing of what the rows mean.
//
// The file is a zip archive, with a manifest and one member for each table in the text
// format of COPY. It holds no SQL, since the migrations that it names make its schema. It
// therefore suits any version of Postgres, and needs none of Postgres's programs.
package backup

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"
)

const (
	manifestName = "cardroom.json"
	maxManifest  = 1 << 20
	// format changes only if a build that does not know the change would restore a file wrongly.
	format = 1
)

// Manifest says what a backup holds.
type Manifest struct {
	Format     int              `json:"format"`
	Build      string           `json:"build"`
	TakenAt    time.Time        `json:"taken_at"`
	Migrations []int64          `json:"migrations"` // in the order that they were applied
	Sequences  map[string]int64 `json:"sequences"`
	Tables     []Table          `json:"tables"`
}

// Table describes one table's member of the archive.
type Table struct {
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
	Rows    int64    `json:"rows"`
}

func (t Table) member() string { return "tables/" + t.Name + ".tsv" }

// Rows is the number of rows in all tables.
func (m Manifest) Rows() (rows int64) {
	for _, table := range m.Tables {
		rows += table.Rows
	}
	return rows
}

// Archive is a backup that has been found whole, and that this build can restore.
type Archive struct {
	Manifest
	zip *zip.Reader
}

// Check reads all of a backup, and checks its checksums. Its errors go on from the file's name.
func Check(file io.ReaderAt, size int64) (*Archive, error) {
	if !startsWith(file, "PK") {
		return nil, errors.New("is not a file that `cardroom backup` or `pg_dump --format=custom` wrote")
	}
	reader, err := zip.NewReader(file, size)
	if err != nil {
		return nil, errors.New("is damaged: it is cut short, or its list of contents cannot be read")
	}
	a := &Archive{zip: reader}
	if err := a.readManifest(); err != nil {
		return nil, err
	}
	if err := checkKnown(a.Migrations); err != nil {
		return nil, err
	}
	for _, table := range a.Tables {
		err := a.read(table.member(), func(rows io.Reader) error {
			_, err := io.Copy(io.Discard, rows)
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("is damaged in the table %.80q: %w", table.Name, err)
		}
	}
	return a, nil
}

func (a *Archive) readManifest() error {
	var text []byte
	err := a.read(manifestName, func(member io.Reader) (err error) {
		text, err = io.ReadAll(io.LimitReader(member, maxManifest))
		return err
	})
	if err != nil {
		return fmt.Errorf("is damaged, or is no backup of cardroom's: %w", err)
	}
	// A later format may differ in any other member, so its number is looked at before any error.
	err = json.Unmarshal(text, &a.Manifest)
	if a.Format > format {
		return fmt.Errorf("is newer than this cardroom: it has format %d, and this build reads %d; upgrade cardroom", a.Format, format)
	}
	if err != nil || a.Format != format || len(a.Migrations) == 0 {
		return errors.New("is damaged: its " + manifestName + " is not as cardroom writes it")
	}
	return nil
}

// read hands a member to use. A wrong checksum shows as an error at the member's end.
func (a *Archive) read(name string, use func(io.Reader) error) error {
	member, err := a.zip.Open(name)
	if err != nil {
		return err
	}
	defer member.Close()
	return use(member)
}

func startsWith(file io.ReaderAt, prefix string) bool {
	start := make([]byte, len(prefix))
	_, err := file.ReadAt(start, 0)
	return err == nil && string(start) == prefix
}
