// Package remedy lets a library say what would mend an error, without knowing the flags by which
// a command offers that. Package console has the words for each.
package remedy

// A Remedy is something that the user can do.
type Remedy int

// The remedies, with the details that each takes.
const (
	OtherOutput    Remedy = iota // write somewhere else
	Replace                      // that, or replace what is there
	StartFrom                    // start a new run from a model; its path
	Keep                         // record the dataset again; whose moves to keep
	NameGame                     // say which game a file holds
	RepeatOpenings               // give a run's openings again
	CutOpenings                  // take only the first plies of each game
	BuildTables                  // build endgame tables; the game and the number of pieces
	OrderLayers                  // give the order of a network's layers
	NameRun                      // give a cluster's run another name
	GiveSecret                   // give a token or credentials
	TrustAuthority               // name the authority that signed a certificate
	NameSource                   // say where Kingmaker's source is
)

// An Error has a remedy. Its text is that of its cause alone.
type Error struct {
	error
	Remedy  Remedy
	Details []any
}

func (e *Error) Unwrap() error { return e.error }

// For attaches the remedy to an error.
func (r Remedy) For(err error, details ...any) error { return &Error{err, r, details} }
