package builtin

import "io/fs"

// shippedModels are left out of WebAssembly, since a page downloads only those that it plays.
func shippedModels(string) fs.FS { return nil }
