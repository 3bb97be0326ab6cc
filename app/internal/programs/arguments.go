package programs

import (
	"errors"
	"strings"
	"unicode"
)

// split reads a line of arguments. Spaces separate them and quotes group them.
// A backslash is itself, for Windows' paths, and so is the apostrophe in a word.
func split(line string) ([]string, error) {
	if strings.ContainsRune(line, 0) {
		return nil, errors.New("the arguments hold a character that no program can be given; type them again")
	}
	var (
		words       []string
		word        strings.Builder
		inWord      bool
		quote, last rune
	)
	for _, r := range line {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote != 0:
			word.WriteRune(r)
		case r == '"', r == '\'' && (!inWord || last == '='):
			quote, inWord = r, true
		case !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
		last = r
	}
	if quote != 0 {
		return nil, errors.New("a quote in the arguments is never closed; add the closing " + string(quote))
	}
	if inWord {
		words = append(words, word.String())
	}
	return words, nil
}
