package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/kingmaker/kingmaker/internal/formats/textfile"
)

// FileVersion is the format of a config file. One that names no version has this one.
const FileVersion = 1

const maxFileBytes = 1 << 20

// ReadFile returns the keys of a config file, but for its version. Numbers are
// [json.Number], since a seed has more digits than a float.
func ReadFile(path string) (map[string]any, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(content) > maxFileBytes {
		return nil, fmt.Errorf("%s is no config file: it is larger than 1 MB", path)
	}
	if len(bytes.TrimSpace(content)) == 0 {
		return nil, fmt.Errorf("%s is empty", path)
	}
	// Unlike a decoder, Unmarshal objects to text after the object.
	if syntax, bad := errors.AsType[*json.SyntaxError](json.Unmarshal(content, new(any))); bad {
		return nil, fmt.Errorf("%s, line %d: not JSON: %w", path, 1+bytes.Count(content[:syntax.Offset], []byte("\n")), syntax)
	}
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.UseNumber()
	var values map[string]any
	if err := decoder.Decode(&values); err != nil {
		return nil, fmt.Errorf(`%s must hold one JSON object, such as {"games": 2000}`, path)
	}
	if version, named := values["version"]; named && fmt.Sprint(version) != fmt.Sprint(FileVersion) {
		return nil, fmt.Errorf("%s has format version %.20q, and this program reads version %d: upgrade Kingmaker", path, fmt.Sprint(version), FileVersion)
	}
	delete(values, "version")
	return values, nil
}
