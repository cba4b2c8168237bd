//go:build integration

package chinesecheckers_test

import "testing"

func TestChineseLookaheadSeldomReachesTheCap(t *testing.T) { chineseFinishes(t, 200) }

func TestChineseLookaheadWinsMatches(t *testing.T) {
	chineseBeatsSimplerStyles(t, 2, 200)
	chineseBeatsSimplerStyles(t, 6, 60)
}
