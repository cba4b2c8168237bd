package console

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/remedy"
)

var advice = map[remedy.Remedy]string{
	remedy.OtherOutput:    "choose another --out",
	remedy.Replace:        "choose another --out, or start afresh with --force",
	remedy.StartFrom:      "start a new run with --from %s and another --out",
	remedy.Keep:           "make the dataset with --keep %s",
	remedy.NameGame:       "choose one with --game",
	remedy.RepeatOpenings: "give the same --openings again",
	remedy.CutOpenings:    "cut the games short with --openings-depth",
	remedy.BuildTables:    "run play tables --game %s --pieces %d",
	remedy.OrderLayers:    "name them from the inputs to the outputs with --layers",
	remedy.NameRun:        "choose another name with --run",
	remedy.GiveSecret:     "give --token, --token-file or --creds",
	remedy.TrustAuthority: "name its authority's certificate with --tls-ca",
	remedy.NameSource:     "name the folder of a clone with --source",
}

// Explain gives an error as one line, followed by the flags that would mend it, if it has a remedy.
func Explain(err error) string {
	text := strings.TrimSpace(err.Error())
	if mendable, ok := errors.AsType[*remedy.Error](err); ok {
		text += ": " + fmt.Sprintf(advice[mendable.Remedy], mendable.Details...)
	}
	return display.Printable(strings.NewReplacer("\n\n", " ", "\n\t", " ", "\n", "; ").Replace(text))
}
