// Package models embeds the trained models that ship with Kingmaker: a folder for
// each game, with its networks and their card.
package models

import "embed"

//go:embed */*
var files embed.FS

// FS returns the folders.
func FS() embed.FS { return files }
