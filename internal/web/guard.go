package web

import (
	"context"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha512"
	"crypto/subtle"
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/time/rate"

	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// clientOf is the sender's address. One machine can use a whole /64 of IPv6.
func clientOf(r *http.Request) netip.Prefix {
	from, _ := netip.ParseAddrPort(r.RemoteAddr) // all that have none count as one
	ip := from.Addr().Unmap().WithZone("")
	return netip.PrefixFrom(ip, min(ip.BitLen(), 64)).Masked()
}

// A guard slows down those who ask too often, or guess at passwords.
type guard struct {
	limits limits
	// hashing is held while a password is hashed, so that guesses go one at a time.
	hashing chan struct{}

	mu      *sync.Mutex
	posts   map[netip.Prefix]*rate.Limiter
	guesses map[guesser]guesses
}

// Guesses count for each address apart, so that nobody can lock the others out.
type guesser struct {
	client netip.Prefix
	room   string
}

type guesses struct {
	wrong int
	next  time.Time // the earliest for another
}

func newGuard(limits limits) guard {
	return guard{limits, make(chan struct{}, 1), new(sync.Mutex), map[netip.Prefix]*rate.Limiter{}, map[guesser]guesses{}}
}

func (g guard) allowPost(client netip.Prefix) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.posts[client] == nil {
		g.posts[client] = rate.NewLimiter(rate.Limit(g.limits.postRate), g.limits.postBurst)
	}
	return g.posts[client].Allow()
}

// sweep forgets those who have been quiet.
func (g guard) sweep(now time.Time) {
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.posts, func(_ netip.Prefix, l *rate.Limiter) bool { return l.TokensAt(now) >= float64(l.Burst()) })
	maps.DeleteFunc(g.guesses, func(_ guesser, past guesses) bool { return now.Sub(past.next) > time.Hour })
}

// takeTurn waits for a place in a channel, which the caller then frees.
func takeTurn(ctx context.Context, turn chan<- struct{}) error {
	select {
	case turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

const passwordForm = "pbkdf2-sha512 %d %s %x" // rounds, salt, key

// plainPassword drops the differences that cannot be seen: the spaces around a password, and how its accents are encoded.
func plainPassword(password string) string { return norm.NFC.String(strings.TrimSpace(password)) }

// matches also tries the password as it was typed, which is how the first release hashed it.
func matches(password, hash string) bool {
	var rounds int
	var salt string
	if _, err := fmt.Sscanf(hash, passwordForm, &rounds, &salt, new([]byte)); err != nil {
		return false
	}
	return slices.ContainsFunc(slices.Compact([]string{plainPassword(password), password}), func(form string) bool {
		derived, err := derive(form, rounds, salt)
		return err == nil && subtle.ConstantTimeCompare([]byte(derived), []byte(hash)) == 1
	})
}

func derive(password string, rounds int, salt string) (string, error) {
	key, err := pbkdf2.Key(sha512.New, password, []byte(salt), rounds, 32)
	return fmt.Sprintf(passwordForm, rounds, salt, key), err
}

func (g guard) hash(ctx context.Context, password string) (string, error) {
	if len(password) > maxPassword {
		return "", fault.TooLarge.Because("a password has at most %d bytes", maxPassword).With("limit", maxPassword)
	}
	if err := takeTurn(ctx, g.hashing); err != nil {
		return "", err
	}
	defer func() { <-g.hashing }()
	return derive(plainPassword(password), g.limits.hashRounds, rand.Text())
}

// check compares a password with its hash. From the third wrong one the next must
// wait, twice as long each time.
func (g guard) check(ctx context.Context, who guesser, password, hash string) error {
	const free, mostDoublings = 3, 6
	if _, err := g.mayGuess(who); err != nil {
		return err
	}
	if err := takeTurn(ctx, g.hashing); err != nil {
		return err
	}
	defer func() { <-g.hashing }()
	past, err := g.mayGuess(who) // again, for guesses that were sent together
	if err != nil {
		return err
	}
	right := matches(password, hash)
	g.mu.Lock()
	defer g.mu.Unlock()
	if right {
		delete(g.guesses, who)
		return nil
	}
	if past.wrong, past.next = past.wrong+1, time.Now(); past.wrong >= free {
		past.next = past.next.Add(2 * time.Second << min(past.wrong-free, mostDoublings))
	}
	g.guesses[who] = past
	return fault.WrongPassword.Because("that is not the room's password")
}

func (g guard) mayGuess(who guesser) (guesses, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	past := g.guesses[who]
	if wait := time.Until(past.next); wait > 0 {
		seconds := int(wait/time.Second) + 1
		return past, fault.TooManyGuesses.Because("try again in %d seconds", seconds).With("seconds", seconds)
	}
	return past, nil
}
