//go:build !js

package builtin

import (
	"io/fs"

	"github.com/kingmaker/kingmaker/models"
)

// shippedModels returns one folder of package models.
func shippedModels(folder string) fs.FS {
	sub, err := fs.Sub(models.FS(), folder)
	if err != nil {
		panic(err) // the name is a constant
	}
	return sub
}
