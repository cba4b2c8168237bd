// Package cluster spreads a run's self-play over many machines, on NATS JetStream.
//
// A [Coordinator] announces its run with beacons. A worker that hears one says hello,
// and once admitted pulls jobs from the run's work queue. It fetches the model from
// the run's object store, puts its games there, and tells the coordinator, which
// checks them. Only the coordinator's response lets the worker acknowledge the job.
//
// A game depends on its job's terms and its own number alone, so playing one twice
// costs time and nothing else. The coordinator's ledger takes each just once.
//
// A worker is admitted if its protocol, game, encoding and endgame tables are the coordinator's,
// and it plays nine trial games alike. The coordinator plays generation 0 itself, since its bots
// could run a command. It searches again one game of each worker's first job, one in each
// generation, and more as 0.5% of a thread allows. A worker that fails is turned away, but its
// earlier games stay. If a worker cannot play a job, the coordinator tries it, and the run stops
// only if that fails too.
//
// A job's games bring lessons for the policy, whose floats round differently from one type of processor to
// another. So a worker grades them only if it has the coordinator's kernels, and otherwise the coordinator does.
//
// A job that has taken twice its usual time is given out again, and the first result counts. A
// worker that cannot download the network or send its games is turned away if the server denies
// the download, or if it still fails in the next generation. One whose run is not on the server
// waits for it, and names the runs that are there.
//
// # A server of your own
//
// Each run makes two streams, KINGMAKER_RUN of 16 MB and OBJ_kingmaker_RUN of 256 MB, in memory and with three
// replicas if the server allows. Any max_payload from 4 KB will do. If a NATS node fails, the run waits for the
// cluster, and makes the streams again if they were lost. The coordinator deletes them when it stops, but after kill
// -9 they stay until the run starts again or you delete them.
//
// This configuration gives each side the permissions that it needs. Put in your own passwords, and the run's name in
// place of RUN:
//
//	jetstream: enabled
//	authorization {
//	  users: [
//	    { user: coordinator, password: "change-this", permissions: {
//	        publish: ["kingmaker.>", "$O.kingmaker_RUN.>", "$JS.API.>", "$JS.ACK.>", "$JS.FC.>", "_INBOX.>"]
//	        subscribe: ["kingmaker.>", "_INBOX.>"]
//	    } }
//	    { user: worker, password: "change-this-too", permissions: {
//	        publish: [
//	          "kingmaker.call", "kingmaker.*.hello", "kingmaker.*.result",
//	          "$O.kingmaker_RUN.>", "$JS.ACK.>", "$JS.FC.>",
//	          "$JS.API.STREAM.INFO.OBJ_kingmaker_RUN", "$JS.API.STREAM.PURGE.OBJ_kingmaker_RUN",
//	          "$JS.API.DIRECT.GET.OBJ_kingmaker_RUN.>", "$JS.API.CONSUMER.*.OBJ_kingmaker_RUN.>",
//	          "$JS.API.CONSUMER.INFO.KINGMAKER_RUN.*", "$JS.API.CONSUMER.MSG.NEXT.KINGMAKER_RUN.*"
//	        ]
//	        subscribe: ["kingmaker.*.beacon", "_INBOX.>"]
//	    } }
//	  ]
//	}
package cluster

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/run/distill"
	"github.com/kingmaker/kingmaker/selfplay"
)

// protocol rises with any change to a subject, a message or a transcript. The subjects
// of beacons and hellos, and the fields that say who speaks and why it is refused,
// must stay: they are how two versions tell each other apart.
const protocol = 3

const (
	// heartbeat is the time between beacons, and between a worker's hellos.
	heartbeat = time.Second
	// A worker that has missed some heartbeats is given no share of the jobs. A worker
	// is slower to give up on a coordinator, since it drops its jobs when it does.
	workerSilence      = 5 * heartbeat
	coordinatorSilence = 15 * heartbeat

	maxJobGames = 512
)

// callSubject asks every coordinator for a beacon.
const callSubject = "kingmaker.call"

// A runName keeps one run's subjects and streams apart from all others on a server.
type runName string

func (r runName) subject(kind string) string { return "kingmaker." + string(r) + "." + kind }
func (r runName) queue() string              { return "KINGMAKER_" + string(r) }
func (r runName) bucket() string             { return "kingmaker_" + string(r) }

var (
	validName   = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)
	notInAName  = regexp.MustCompile(`^[^A-Za-z0-9]+|[^A-Za-z0-9_-]+`)
	errBadName  = errors.New("a name is up to 64 letters, digits, hyphens and underscores, and begins with a letter or a digit")
	errBadToken = errors.New("wrong token")
)

// CheckName refuses what cannot name a run or a worker.
func CheckName(name string) error {
	if !validName.MatchString(name) {
		return errBadName
	}
	return nil
}

// nameFrom makes a valid name of any text.
func nameFrom(text, fallback string) string {
	if name := fmt.Sprintf("%.40s", notInAName.ReplaceAllString(text, "")); CheckName(name) == nil {
		return name
	}
	return fallback
}

// defaultRun is the same whenever this machine works on this folder, and otherwise differs.
func defaultRun(dir string) string {
	host, _ := os.Hostname() // without one, the path still tells most runs apart
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	return nameFrom(filepath.Base(dir), "run") + "-" + digest([]byte(host + "\x00" + dir))[:6]
}

// A beacon says that a run wants workers.
type beacon struct {
	Protocol int `json:"protocol"`
	// Session is new with each start of the coordinator.
	Session string `json:"session"`
	Game    string `json:"game"`
	// Closed is the last round, a generation's play, whose games are all in.
	Closed   int  `json:"closed"`
	Finished bool `json:"finished"`
}

// A hello asks for a worker's admission, and then keeps it alive.
type hello struct {
	Protocol int    `json:"protocol"`
	Version  string `json:"version"`
	Name     string `json:"name"`

	Worker  string      `json:"worker"` // drawn by each process
	Threads int         `json:"threads"`
	Plays   fingerprint `json:"plays"`
	// Unable says why the worker has no fingerprint.
	Unable string `json:"unable,omitempty"`
	// Stuck says what it cannot fetch or send, through a fault of its own.
	Stuck   string `json:"stuck,omitempty"`
	Leaving bool   `json:"leaving,omitempty"`
}

// A span is consecutive games.
type span struct {
	First int64 `json:"first"`
	Games int64 `json:"games"`
}

func (s span) String() string { return fmt.Sprintf("games %d to %d", s.First, s.First+s.Games-1) }

// A job is numbers and checksums. It has no bot's spec, which could name a command
// or a path.
type job struct {
	Round int `json:"round"`
	span
	selfplay.Terms
	Model    string `json:"model"`              // the checksum of the value network's file
	Policy   string `json:"policy,omitempty"`   // that of the policy's, if there are lessons
	Openings string `json:"openings,omitempty"` // that of the packed openings, if there are any
	// Floats names the coordinator's arithmetic.
	Floats string `json:"floats"`
}

// floats names this process's arithmetic.
func floats() string { return runtime.GOARCH + " " + kernel.Best().Name }

// parseJob holds a job to the limits of a run's settings.
func parseJob(content []byte) (j job, err error) {
	if err := json.Unmarshal(content, &j); err != nil {
		return j, err
	}
	within := func(value, lowest, highest int) bool { return value >= lowest && value <= highest }
	if j.First < 0 || j.First > 1<<47 || j.Games < 1 || j.Games > maxJobGames ||
		!within(j.Nodes, 1, 1e8) || !within(j.OpeningPlies, 2, 1000) || !within(j.LongOpeningPlies, 2, 1000) || j.WinScore <= 0.5 ||
		!within(j.Lessons.Every, 0, 1e6) || !within(j.Lessons.Plies, 0, distill.MaxPlies) || !within(j.Lessons.ExtraDepth, 0, 2) {
		return j, errors.New("its numbers are out of range")
	}
	if !isDigest(j.Model) || j.Lessons.Every > 0 && !isDigest(j.Policy) || j.Openings != "" && !isDigest(j.Openings) {
		return j, errors.New("its models or its openings are no checksum")
	}
	return j, nil
}

// A result says where a job's transcript is, or why there is none.
type result struct {
	Session string `json:"session"`
	Round   int    `json:"round"`
	span
	// Job is the digest of the job as it came. Jobs are not signed, so this is what
	// keeps out games that an honest worker has played on somebody else's terms.
	Job    string `json:"job"`
	Worker string `json:"worker"`
	Object string `json:"object"`
	Digest string `json:"digest"`
	// Graded says that the last GradeBytes of the object, after the transcript, are the grades of the job's lessons.
	Graded     bool `json:"graded,omitempty"`
	GradeBytes int  `json:"grade_bytes,omitempty"`
	// Took is one thread's time on the job, and CPU all that the worker's process has used.
	Took    time.Duration `json:"took"`
	CPU     time.Duration `json:"cpu"`
	Failure string        `json:"failure,omitempty"`
}

// A response answers a hello or a result. A result with an empty one came too late.
type response struct {
	Accepted bool `json:"accepted,omitempty"`
	// Refusal turns the worker away, and Again asks it to send the result once more.
	Refusal string `json:"refusal,omitempty"`
	Again   bool   `json:"again,omitempty"`
}

func marshal(message any) []byte {
	content, err := json.Marshal(message)
	if err != nil {
		panic(err) // the messages hold nothing that JSON cannot
	}
	return content
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

func isDigest(text string) bool {
	sum, err := hex.DecodeString(text)
	return err == nil && len(sum) == sha256.Size
}
