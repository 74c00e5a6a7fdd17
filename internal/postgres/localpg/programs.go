package localpg

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"cardroom/internal/postgres"
)

// usualPlaces are where packages put Postgres without adding it to PATH.
var usualPlaces = []string{
	"/usr/lib/postgresql/*/bin",
	"/usr/pgsql-*/bin",
	"/usr/libexec/postgresql*",
	"/opt/homebrew/opt/postgresql*/bin",
	"/usr/local/opt/postgresql*/bin",
	"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin",
}

var versionPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// findPrograms gives the folder of a Postgres that can open data of that
// version, or of any supported one if version is empty.
func (s *Server) findPrograms(ctx context.Context, version string) (string, error) {
	var refusals []string
	for _, dir := range candidates(s.opts.Bin) {
		err := s.checkPrograms(ctx, dir, version)
		if err == nil {
			return dir, nil
		}
		refusals = append(refusals, err.Error())
	}
	if s.opts.Bin == "" {
		dir, err := s.download(ctx, version)
		if err == nil {
			err = s.checkPrograms(ctx, dir, version)
		}
		if err == nil {
			return dir, nil
		}
		refusals = append(refusals, err.Error())
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}

	need := fmt.Sprintf("cardroom needs Postgres %d or newer, and found none that it can run", postgres.OldestVersion)
	enterpriseVersion := "16"
	if version != "" {
		need = fmt.Sprintf("the data in %s was made by Postgres %s, which alone can open it; nothing was changed",
			s.folder.cluster(), version)
		enterpriseVersion = version
	}
	return "", fmt.Errorf("%s\nInstall it with your package manager, or from https://www.postgresql.org/download/\n"+
		"On RHEL, Rocky or AlmaLinux 9, whose default package is too old, that is: dnf module install postgresql:%s\n"+
		"Or use a database of your own with --database-url",
		strings.Join(append([]string{need}, refusals...), "\n  "), enterpriseVersion)
}

// candidates lists the folders to try, best first.
func candidates(setting string) []string {
	if setting != "" {
		dir, _ := filepath.Abs(setting) // a failure shows when it is tried
		// People name the program, its folder, or the installation above that.
		for _, program := range []string{dir + "/postgres", dir + "/bin/postgres", dir} {
			if home, ok := programDir(program); ok {
				return []string{home}
			}
		}
		return []string{dir}
	}
	places := filepath.SplitList(os.Getenv("PATH"))
	for _, pattern := range usualPlaces {
		matches, _ := filepath.Glob(pattern)
		slices.Reverse(matches) // newest first
		places = append(places, matches...)
	}
	var dirs []string
	for _, place := range places {
		home, ok := programDir(filepath.Join(place, "postgres"))
		if ok && filepath.IsAbs(place) && !slices.Contains(dirs, home) {
			dirs = append(dirs, home)
		}
	}
	return dirs
}

// programDir follows links to the folder that really holds a program, and so initdb too.
func programDir(program string) (string, bool) {
	if info, err := os.Stat(program); err != nil || info.IsDir() {
		return "", false
	}
	if target, err := filepath.EvalSymlinks(program); err == nil && filepath.Base(target) == "postgres" {
		program = target
	}
	return filepath.Dir(program), true
}

// checkPrograms runs postgres as its account, which also proves that it can be run.
func (s *Server) checkPrograms(ctx context.Context, dir, version string) error {
	if _, err := os.Stat(filepath.Join(dir, "initdb")); err != nil {
		return fmt.Errorf("%s does not hold initdb", dir)
	}
	output, err := s.printedVersion(ctx, dir)
	match := versionPattern.FindStringSubmatch(output)
	if match == nil && strings.Contains(output, "GLIBC_") {
		return fmt.Errorf("the postgres in %s needs a newer glibc than this system has (a downloaded one needs 2.36)", dir)
	}
	if match == nil {
		who := ""
		if s.account.credential != nil {
			who = fmt.Sprintf(" as user %d", s.account.credential.Uid)
		}
		return fmt.Errorf("the postgres in %s does not run%s: %s", dir, who,
			strings.TrimSpace(fmt.Sprint(err, " ", output)))
	}
	found := match[1]
	if major, _ := strconv.Atoi(found); major < postgres.OldestVersion {
		return fmt.Errorf("%s holds Postgres %s, older than %d", dir, found, postgres.OldestVersion)
	}
	if version != "" && found != version {
		return fmt.Errorf("%s holds Postgres %s", dir, found)
	}
	return nil
}

// printedVersion returns the output of "postgres --version".
func (s *Server) printedVersion(ctx context.Context, dir string) (string, error) {
	cmd := exec.CommandContext(ctx, filepath.Join(dir, "postgres"), "--version")
	cmd.Dir = "/"
	cmd.Env = environment()
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: s.account.credential}
	output, err := cmd.CombinedOutput()
	return string(output), err
}
