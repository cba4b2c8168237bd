package games

// Settings are everything that shapes a training run. Each JSON key is a key of
// the config file and, with hyphens for underscores, a flag of train.
type Settings struct {
	// Generation 0 has no network to play by, so simple bots give it a start.
	FirstGames int      `json:"first_games" help:"games in generation 0"`
	FirstBots  []string `json:"first_bots" help:"the bots that play generation 0, taking the seats in turn"`
}

// Settings returns the game's default training settings.
func (d *Definition) Settings() Settings {
	s := Settings{FirstGames: 20000, FirstBots: []string{"random", "greedy"}}
	if d.Tune != nil {
		d.Tune(&s)
	}
	return s
}
