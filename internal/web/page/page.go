// Package page holds the files that the browser loads.
package page

import (
	"embed"
	"io/fs"
)

//go:embed static
var files embed.FS

// FS returns the files, with index.html at the top.
func FS() fs.FS {
	static, err := fs.Sub(files, "static")
	if err != nil {
		panic(err) // the name is a constant
	}
	return static
}
