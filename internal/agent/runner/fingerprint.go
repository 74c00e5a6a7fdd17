package runner

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"cardroom/internal/agent/program"
)

// sourceExtensions mark the files that stand for a folder, as in `go run ./bot`. Its other files may be anybody's output.
var sourceExtensions = []string{".go", ".py", ".js", ".mjs", ".cjs", ".ts"}

// namedFile is a regular file that a command names.
type namedFile struct {
	path   string
	info   fs.FileInfo
	digest string // of its contents, once digestFiles has read them
}

// namedFiles finds the program of a command, and each file that one of its words names.
func namedFiles(command []string) []namedFile {
	var paths []string
	if executable, err := exec.LookPath(program.Executable(command[0])); err == nil {
		paths = append(paths, executable)
	}
	for _, word := range command[1:] {
		paths = append(paths, word)
		if _, value, ok := strings.Cut(word, "="); ok {
			paths = append(paths, value)
		}
		// The word may be a command itself, as after sh -c.
		inner, _ := program.Words(strings.ReplaceAll(word, ";", " "))
		paths = append(paths, inner...)
		paths = append(paths, pythonModules(inner)...)
	}
	paths = append(paths, pythonModules(command)...)

	var files []namedFile
	for _, path := range paths {
		for _, path := range append(sourcesIn(path), path) {
			info, err := os.Stat(path)
			listed := slices.ContainsFunc(files, func(f namedFile) bool { return f.path == path })
			if err == nil && info.Mode().IsRegular() && !listed {
				files = append(files, namedFile{path: path, info: info})
			}
		}
	}
	return files
}

// pythonModules lists the file and the folder that a word after -m may name, as in `python3 -m bots.main`.
func pythonModules(words []string) []string {
	i := slices.Index(words, "-m")
	if i < 0 || i == len(words)-1 {
		return nil
	}
	path := strings.ReplaceAll(words[i+1], ".", "/")
	return []string{path + ".py", path}
}

// sourcesIn lists the source files directly in a folder. For any other path it lists nothing.
func sourcesIn(folder string) []string {
	entries, _ := os.ReadDir(folder)
	var paths []string
	for _, entry := range entries {
		if slices.Contains(sourceExtensions, filepath.Ext(entry.Name())) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// isUntouchedSince reports whether two looks at one path show that nothing wrote to it in between.
func (f namedFile) isUntouchedSince(before namedFile) bool {
	return f.path == before.path && os.SameFile(f.info, before.info) &&
		f.info.Size() == before.info.Size() && f.info.ModTime().Equal(before.info.ModTime())
}

// digestFiles returns the files with their digests, less those that are at one of the ignored paths.
func digestFiles(files []namedFile, ignored []string) ([]namedFile, error) {
	var kept []namedFile
	for _, file := range files {
		isFile := func(path string) bool {
			info, err := os.Stat(path)
			return err == nil && os.SameFile(info, file.info)
		}
		if slices.ContainsFunc(ignored, isFile) {
			continue
		}
		var err error
		file.digest, err = digest(file.path)
		if err != nil {
			return nil, fmt.Errorf("take its fingerprint: %w; --ignore-file leaves a file out", err)
		}
		kept = append(kept, file)
	}
	return kept, nil
}

func digest(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return hex.EncodeToString(sum.Sum(nil)), err
}

// fingerprint stands for the entrant's command, the contents of its files, and what it is shown.
func (e *Entrant) fingerprint(view program.View) string {
	parts := []any{e.Command, e.ACPC}
	if view.Text {
		parts = append(parts, "text")
	}
	if view.Anonymous {
		parts = append(parts, "anonymous")
	}
	for _, file := range e.files {
		parts = append(parts, file.digest)
	}
	return hashOf(parts)[:16]
}

// changedFile returns a file whose contents are no longer those in the fingerprint, or "" if there is none.
// It reads only the files that have been written to, since a model's weights may take long to read.
func (e *Entrant) changedFile() string {
	for _, file := range e.files {
		info, err := os.Stat(file.path)
		if err == nil && (namedFile{path: file.path, info: info}).isUntouchedSince(file) {
			continue
		}
		if now, err := digest(file.path); err != nil || now != file.digest {
			return file.path
		}
	}
	return ""
}
