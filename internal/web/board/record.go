package board

// Played is a line of a list of moves, with its number, such as "12." or "12...".
type Played struct {
	Text   string `json:"text"`
	Seat   int    `json:"seat"`
	Number string `json:"number"`
	// Roll says that the dice made it.
	Roll bool `json:"roll,omitempty"`
}

// A File is a saved game or study.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}
