// Package docs holds the tests that keep the manual's links and paths true. It has no code of its own.
package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = ".."

var (
	codeBlock   = regexp.MustCompile("(?ms)^```.*?^```$")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// pages returns the path of every page of the manual, the README and the changelog.
func pages(t *testing.T) []string {
	t.Helper()
	var all []string
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		found, err := filepath.Glob(filepath.Join(root, pattern))
		if err != nil || len(found) == 0 {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		all = append(all, found...)
	}
	return all
}

// prose returns a page without its code blocks, in which brackets and # signs mean something else.
func prose(t *testing.T, page string) string {
	t.Helper()
	return codeBlock.ReplaceAllString(read(t, page), "")
}

// anchors returns the names by which links reach a page's headings, made the way that GitHub makes them.
func anchors(t *testing.T, page string) []string {
	t.Helper()
	var names []string
	for _, match := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}

func TestEveryRelativeLinkLeadsSomewhere(t *testing.T) {
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(prose(t, page), -1) {
			address := match[1]
			if strings.Contains(address, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(address, "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, address)
				continue
			}
			if anchor != "" && !slices.Contains(anchors(t, target), anchor) {
				t.Errorf("%s links to %s, but that page has no such heading", page, address)
			}
		}
	}
}

func TestEveryRepositoryPathExists(t *testing.T) {
	// A repository path is a word that begins with a top-level folder, in prose or in a command.
	const folders = `\.ci|client|cmd|docs|hub|internal|ledger|observation|room|session|web`
	repositoryPath := regexp.MustCompile("[\\s`'\"]" + `(?:\./)?((?:` + folders + `)/[\w./-]+)`)
	checked := 0
	for _, page := range pages(t) {
		for _, match := range repositoryPath.FindAllStringSubmatch(read(t, page), -1) {
			path := strings.TrimRight(match[1], "./") // the end of a sentence, or the "/..." of a Go pattern
			if _, err := os.Stat(filepath.Join(root, path)); err != nil {
				t.Errorf("%s names %s, which does not exist", page, path)
			}
			checked++
		}
	}
	if checked == 0 {
		t.Error("no page names a repository path, so the pattern is wrong")
	}
}

func TestTheTableOfContentsListsEveryPage(t *testing.T) {
	contents := read(t, "README.md")
	for _, page := range pages(t) {
		name, inManual := strings.CutPrefix(filepath.ToSlash(page), root+"/docs/")
		if inManual && name != "README.md" && !strings.Contains(contents, "("+name+")") {
			t.Errorf("docs/README.md does not link to %s", name)
		}
	}
}
