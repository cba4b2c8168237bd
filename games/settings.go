package games

// Settings are everything that shapes a training run. Each JSON key is a key of
// the config file and, with hyphens for underscores, a flag of train. A number
// must lie in its range; a fixed setting cannot change once a run has begun.
type Settings struct {
	// Generation 0 has no network to play by, so simple bots give it a start.
	FirstGames int      `json:"first_games" range:"2,1e6" fixed:"true" help:"games in generation 0"`
	FirstBots  []string `json:"first_bots" fixed:"true" help:"a bot of generation 0, repeated for several"`

	// The value network runs at every leaf of the search, where width costs depth.
	Hidden      int `json:"hidden" range:"1,8192" fixed:"true" help:"hidden units of the policy network"`
	ValueHidden int `json:"value_hidden" range:"1,1024" fixed:"true" help:"hidden units of the value network, at first"`

	// A narrow network learns sooner and plays faster, until the games have more to teach than it can hold.
	WidenEvery     int `json:"widen_every" range:"0,1e6" help:"give the value network 64 more hidden units in every so many generations; 0 for never"`
	MaxValueHidden int `json:"max_value_hidden" range:"0,1024" help:"most hidden units that it is widened to"`

	// Tables of local patterns learn a board far sooner than a hidden layer does. They need a
	// spatial encoder, such as that of a layout.
	PatternWeights int `json:"pattern_weights" range:"0,16777216" fixed:"true" help:"most weights in the value network's tables of local patterns, beside half as many that score moves; 0 for none"`

	// Many shallow games teach a young network most. An older one knows what a
	// shallow search finds, and needs a deeper teacher.
	Games      int `json:"games" range:"2,1e6" help:"games in generation 1, not in the run: each later one plays --game-growth more"`
	GameGrowth int `json:"game_growth" range:"0,1e6" help:"games that each generation adds"`
	MaxGames   int `json:"max_games" range:"2,1e6" help:"games in a generation at which that growth stops"`
	Nodes      int `json:"nodes" range:"1,1e8" help:"nodes a move in generation 1: each later one searches --node-growth more"`
	NodeGrowth int `json:"node_growth" range:"0,1e6" help:"nodes a move that each generation adds"`
	MaxNodes   int `json:"max_nodes" range:"1,1e8" help:"nodes a move at which that growth stops"`

	// The search has no randomness to speak of, so variety comes from the openings.
	// Long ones reach lopsided positions, which a search must judge but never plays.
	OpeningPlies     int `json:"opening_plies" range:"2,1000" help:"most random plies that open a game"`
	LongOpeningPlies int `json:"long_opening_plies" range:"2,1000" help:"most random plies that open one game in four"`

	// Played to their end, games are mostly endings whose result is long known. Some
	// must be, or nothing would teach how to finish.
	Adjudicate float64 `json:"adjudicate" range:"0,1" help:"share of two-seat games that end once the search is sure of the result"`
	WinScore   float64 `json:"win_score" range:"0.7,1" help:"the expected result at which the search is sure of a win"`

	// A result is true but noisy, and a search's score steady but biased. The
	// discount makes a quick win worth more than a slow one.
	Lambda   float64 `json:"lambda" range:"0,1" help:"weight of the rest of the game in a value target, against the search's score"`
	Discount float64 `json:"discount" range:"0.5,1" help:"share of a result that counts one ply earlier"`

	// Old games come from a weaker player, yet they guard against overfitting.
	Window   float64 `json:"window" range:"0,1" help:"share of the run's samples, the newest, that the value network learns from"`
	WindowMB int     `json:"window_mb" range:"1,1e6" help:"most megabytes of those samples to hold; the policy's take up to half as many more"`

	// The rate falls to nothing within each generation, from a peak that falls
	// with the generations.
	Reuse       float64 `json:"reuse" range:"0.01,100" help:"value samples drawn for each new one"`
	PolicyReuse float64 `json:"policy_reuse" range:"0.01,100" help:"policy samples drawn for each new value sample, until the rate has halved; it then falls to a quarter, and while it is 16 or more a deeper search grades them"`
	Batch       int     `json:"batch" range:"1,65536" help:"samples in a step of the value network, and of generation 0; a generation too small for 128 such steps takes smaller ones"`
	PolicyBatch int     `json:"policy_batch" range:"1,65536" help:"samples in a step of the policy network, likewise"`
	Rate        float64 `json:"rate" range:"1e-9,1e38" help:"the value network's learning rate at the start"`
	PolicyRate  float64 `json:"policy_rate" range:"1e-9,1e38" help:"the policy network's learning rate at the start"`
	RateHalving int     `json:"rate_halving" range:"1,1e6" help:"generations until the learning rate has halved"`

	// Without decay the weights grow, units die, and a long run stops learning.
	WeightDecay float64 `json:"weight_decay" range:"0,10" help:"how fast weights shrink, relative to the learning rate"`

	// The learning networks are noisy, and their running average is stronger.
	Average int `json:"average" range:"1,1000" help:"generations over which the published networks are averaged"`

	// Old shards serve only the curious.
	DiskMB int `json:"disk_mb" range:"0,1e9" help:"megabytes of shards beyond which those outside the window are deleted; 0 keeps all"`
}
