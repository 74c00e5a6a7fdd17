package llm

import (
	"regexp"
	"slices"
	"strings"
)

// This file judges the words around an action. A model was asked to end with its action, so one
// that stands alone at the end is its choice. Any other is taken only if nothing near it raises a doubt.

func anyWord(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:` + strings.ReplaceAll(words, " ", "|") + `)\b`)
}

// doubtWords negate an action, make it one of several, or show it as an example.
const doubtWords = `no not never \w+n['’]t cannot instead rather avoid\w* reject\w* dismiss\w* ruled? bad wrong worse worst mistake ` +
	`reckless if unless could might maybe perhaps or either options? alternativ\w* consider\w* tempt\w* examples? e\.g format ` +
	`refus\w+ declin\w+ skip\w* resist\w* decid\w+\sagainst opposed\sto (?:think|thought|thinking)\s(?:about|of)`

var (
	// markup is what models wrap an answer in: code fences, emphasis, headings and tags.
	markup = regexp.MustCompile("(?i)```[a-z]*|[`*#\ufeff]|</?(?:answer|final_answer|action|json|output)>|<\\|\\w+\\|>|</s>")
	// sentenceEnd also ends a clause that gives the reason for what follows.
	sentenceEnd = regexp.MustCompile(`(?i)[.!](?:\s|$)|\n|\b(?:so|therefore|thus|hence)\b`)

	announces = anyWord(`answer action decision move choice choose play final json output response i my here let ` +
		`fold check call raise bet hit stand double split surrender`)
	doubtBefore = anyWord(doubtWords + ` such like actions opponent villain he she they seat previous\w* earlier last was played said says`)
	doubtAfter  = anyWord(doubtWords + ` but however though although wait actually hmm+ oops sorry nah nope scratch ignore correction ` +
		`reconsider\w* second mind change\w* would was too better pass muck all.in shov\w+ jam\w*`)
	// leadsUpTo is how words end if the action that follows them on their line is their point, and not an aside.
	leadsUpTo = regexp.MustCompile(`(?i)(?:[:=→—–-]|->|\b(?:is|be|answer|action|choose|pick|select|play|take|do|go|with|will|` +
		`fold|check|call|raise|bet|hit|stand|double|split|surrender))\s*$`)
	hasNumber = regexp.MustCompile(`\d`)
)

// isChosen reports whether a text gives the last of its objects as the model's choice.
func isChosen(text string, objects []object, g *game) bool {
	last := objects[len(objects)-1]
	earlier := objects[:len(objects)-1]
	from := 0
	if len(earlier) > 0 {
		from = earlier[len(earlier)-1].end
	}
	before := markup.ReplaceAllLiteralString(text[from:last.start], "")
	after := strings.Trim(markup.ReplaceAllLiteralString(text[last.end:], ""), " \t\r\n.!")
	if !isIntroduced(before) {
		return false
	}
	hasRivals := slices.ContainsFunc(earlier, func(o object) bool { return o.action != last.action })
	if hasRivals {
		// It must be more than the end of a list.
		return after == "" && announces.MatchString(before)
	}
	return onlyExplains(after, last, g)
}

// isIntroduced reports whether the text before an action leaves it standing as the answer.
func isIntroduced(before string) bool {
	line := before[strings.LastIndexByte(before, '\n')+1:]
	startsLine := strings.TrimSpace(line) == ""
	sentences := sentenceEnd.Split(strings.TrimSpace(before), -1)
	leadIn := strings.Trim(sentences[len(sentences)-1], " \t\r,:")
	switch {
	case leadIn == "":
		return true
	case doubtBefore.MatchString(leadIn):
		return false
	}
	return startsLine || announces.MatchString(leadIn) && leadsUpTo.MatchString(line)
}

// onlyExplains reports whether the text after an action leaves it as it is.
func onlyExplains(after string, chosen object, g *game) bool {
	if after == "" {
		return true
	}
	isPartOfSomethingElse := strings.ContainsAny(after[:1], `}],"'?`)
	mayChangeAmount := g.grammar[chosen.action.Type] != "" && hasNumber.MatchString(after)
	if isPartOfSomethingElse || mayChangeAmount || doubtAfter.MatchString(after) {
		return false
	}
	for other := range g.grammar {
		// The stem also finds "raising" and "doubling".
		if other != chosen.action.Type && strings.Contains(strings.ToLower(after), strings.TrimSuffix(other, "e")) {
			return false
		}
	}
	return true
}
