package console

import (
	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
)

// EncodingFlag adds --encoding. The decoder obeys it, and warns of text that does not decode.
func EncodingFlag(cmd *cobra.Command) *textfile.Decoder {
	decoder := &textfile.Decoder{Undecodable: func(path string) {
		Notef(cmd, "warning: some characters of %s could not be read, so names and comments may be garbled: "+
			"give its encoding, as in --encoding windows-1252 (Western) or --encoding windows-1251 (Cyrillic)", display.Printable(path))
	}}
	cmd.Flags().Func("encoding", "the `name` of the encoding of the files to read, such as windows-1251 (default: utf-8)", decoder.SetEncoding)
	Suggest(cmd, "encoding", "utf-8", "utf-16le", "windows-1250", "windows-1251", "windows-1252", "koi8-r")
	return decoder
}
