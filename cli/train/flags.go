package train

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/nn"
)

const keepUsage = "whose `moves` to keep: winners, unbeaten (those who drew too) or all"

func keepFlag(cmd *cobra.Command, fallback datasets.Keep, usage string) *datasets.Keep {
	keep := console.WordFlag(cmd, "keep", fallback, usage, datasets.ParseKeep)
	console.Suggest(cmd, "keep", string(datasets.Winners), string(datasets.Unbeaten), string(datasets.All))
	return keep
}

func netFlag(cmd *cobra.Command, usage string) *nn.Kind {
	kind := console.WordFlag(cmd, "net", nn.PolicyKind, usage, func(text string) (nn.Kind, error) {
		if kind := nn.Kind(text); kind == nn.PolicyKind || kind == nn.ValueKind {
			return kind, nil
		}
		return "", errors.New("it must be policy or value")
	})
	console.Suggest(cmd, "net", string(nn.PolicyKind), string(nn.ValueKind))
	return kind
}

// openingFlags adds --openings, whose help ends with more, and the flags that say how to read it.
func openingFlags(cmd *cobra.Command, more string) console.OpeningFlags {
	f := console.AddOpeningFlags(cmd, more)
	f.Decoder = console.EncodingFlag(cmd)
	cmd.Flag("encoding").Usage = "the `name` of the encoding of --openings, such as windows-1252 (default: utf-8)"
	return f
}

// outputFlags adds what every subcommand that writes has: --out, --force and --json.
func outputFlags(cmd *cobra.Command, usage string, extensions ...string) (out *string) {
	out = console.PathFlag(cmd, "out", usage, extensions...)
	console.Require(cmd, "out")
	console.ForceFlag(cmd)
	console.JSONFlag(cmd)
	return out
}
