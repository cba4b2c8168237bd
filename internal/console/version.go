package console

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/internal/neural/kernel"
)

// release is the version of a release build, which sets it with -ldflags -X.
var release string

// Version is that of this program, as one word.
func Version() string {
	info, _ := debug.ReadBuildInfo()
	return cmp.Or(release, buildVersion(info))
}

// versionFlag adds --version, which cobra answers.
func versionFlag(root *cobra.Command) {
	root.Version = fmt.Sprintf("%s (%s, %s/%s, %s kernels)", Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, kernel.Best().Name)
	root.Flags().Bool("version", false, "print the version, the platform and the kernels in use")
}

// buildVersion is the module's version, or else the revision that it was built from.
func buildVersion(info *debug.BuildInfo) string {
	if info == nil {
		return "devel"
	}
	if version := info.Main.Version; version != "" && version != "(devel)" {
		return version
	}
	revision, dirty := "devel", ""
	for _, setting := range info.Settings {
		switch {
		case setting.Key == "vcs.revision":
			revision = fmt.Sprintf("%.12s", setting.Value)
		case setting.Key == "vcs.modified" && setting.Value == "true":
			dirty = "+dirty"
		}
	}
	return revision + dirty
}
