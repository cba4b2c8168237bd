package board

import (
	"unicode"
	"unicode/utf8"
)

// AllKinds is Kinds with the defaults filled in: there is at least one, and each has a
// capital letter.
func (l *Layout) AllKinds() []Kind {
	kinds := append([]Kind(nil), l.Kinds...)
	if len(kinds) == 0 {
		kinds = []Kind{{Name: "piece"}}
	}
	for i, kind := range kinds {
		if kind.Letter == 0 {
			kind.Letter, _ = utf8.DecodeRuneInString(kind.Name)
		}
		kinds[i].Letter = unicode.ToUpper(kind.Letter)
	}
	return kinds
}
