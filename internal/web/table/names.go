package table

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// cleanName makes white space plain, and drops the characters that could steer a
// terminal or turn the text around the name.
func cleanName(name string) (string, error) {
	name = strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return -1
		}
		return r
	}, norm.NFC.String(name))
	name = strings.Join(strings.Fields(name), " ")
	visible := strings.ContainsFunc(name, func(r rune) bool { return !blank(r) && !unicode.IsMark(r) })
	if !visible || utf8.RuneCountInString(name) > MaxName {
		return "", fault.BadName.Because("a name has 1 to %d characters", MaxName).With("limit", MaxName)
	}
	return name, nil
}

// blank reports whether a character leaves no ink.
func blank(r rune) bool {
	const emptyBraille = '\u2800'
	return r == emptyBraille || unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// nameKey is the same for names that differ only in case, encoding or what cannot be seen.
func nameKey(name string) string {
	inked := strings.Map(func(r rune) rune {
		if blank(r) {
			return -1
		}
		return r
	}, name)
	return cases.Fold().String(norm.NFKC.String(inked))
}
