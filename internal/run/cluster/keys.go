package cluster

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

// A key is the digest of a token. Hellos and results are signed with it, so that the
// token guards a run even on a server that others may use.
type key string

const signatureHeader = "Kingmaker-Signature"

func keyOf(token string) key { return key(digest([]byte(token))) }

func (k key) signature(subject string, content []byte) string {
	mac := hmac.New(sha256.New, []byte(k))
	mac.Write([]byte(subject + " "))
	mac.Write(content)
	return hex.EncodeToString(mac.Sum(nil))
}

func (k key) sign(subject string, message any) *nats.Msg {
	msg := nats.NewMsg(subject)
	msg.Data = marshal(message)
	msg.Header.Set(signatureHeader, k.signature(subject, msg.Data))
	return msg
}

// keys are those of all the tokens that a run takes.
type keys []key

func (ks keys) signed(msg *nats.Msg) bool {
	return slices.ContainsFunc(ks, func(k key) bool {
		return hmac.Equal([]byte(msg.Header.Get(signatureHeader)), []byte(k.signature(msg.Subject, msg.Data)))
	})
}

func (ks keys) take(token string) bool {
	return slices.ContainsFunc(ks, func(k key) bool { return hmac.Equal([]byte(k), []byte(keyOf(token))) })
}

// The file of keys in a run's folder, and its first line.
const (
	keysFile    = ".cluster-keys"
	keysHeading = "kingmaker-cluster-keys 1"
)

// generateToken draws a token, and returns it with the keys of all that were drawn for
// the run: so workers wait through a restart, though no token is ever stored.
func generateToken(dir string) (token string, all keys, err error) {
	path := filepath.Join(dir, keysFile)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		content, err = []byte(keysHeading+"\n"), nil
	}
	if err != nil {
		return "", nil, err
	}
	token = rand.Text()
	content = fmt.Appendln(content, keyOf(token))
	listed, known := strings.CutPrefix(string(content), keysHeading+"\n")
	if !known {
		return "", nil, fmt.Errorf("%s is damaged or of a newer version: delete it, and give the workers the new token", path)
	}
	for k := range strings.FieldsSeq(listed) {
		all = append(all, key(k))
	}
	return token, all, atomicfile.WriteSecret(path, content)
}
