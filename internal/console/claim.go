package console

import (
	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/internal/sys/dirlock"
)

// LockFile makes sure, before long work, that its result can be written, and keeps every other
// command from the file until release. Otherwise two could both find it absent, and one result be lost.
func LockFile(path string) (release func(), err error) {
	if err := atomicfile.Check(path); err != nil {
		return nil, err
	}
	return dirlock.TakeFile(path)
}

// ClaimFile is [LockFile] for a file that may exist only with --force.
func ClaimFile(cmd *cobra.Command, path string) (release func(), err error) {
	if release, err = LockFile(path); err != nil {
		return nil, err
	}
	if err := RefuseExisting(cmd, path); err != nil {
		release()
		return nil, err
	}
	return release, nil
}
