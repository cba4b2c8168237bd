package web

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/live"
	"github.com/kingmaker/kingmaker/internal/web/roster"
	"github.com/kingmaker/kingmaker/internal/web/study"
	"github.com/kingmaker/kingmaker/internal/web/table"
	"github.com/kingmaker/kingmaker/internal/web/wire"
)

var update = flag.Bool("update", false, "rewrite testdata/api.golden")

// bodies are all that goes over the wire. The name of a shared one stands for its keys
// wherever it is part of another.
var bodies = []struct {
	name   string
	value  any
	shared bool
}{
	{"Error", fault.Error{}, true},
	{"Frame", board.Frame{}, true},
	{"Move", board.Move{}, true},
	{"Room", table.Listing{}, true},
	{"Eval", study.Eval{}, true},
	{"Review", study.Review{}, true},
	{"StudyFrame", study.Frame{}, true},
	{"a refused request", wire.Failure{}, false},
	{"the server", live.Description{}, false},
	{"the rooms", roomList{}, false},
	{"a new table", live.Request{}, false},
	{"joining", joinRequest{}, false},
	{"the answer to those two", ticket{}, false},
	{"a client's message", table.Message{}, false},
	{"a reply or an error", wire.Reply{}, false},
	{"a state, after type and you", table.State{}, false},
	{"declined", table.Declined{}, false},
	{"lapsed", table.Lapsed{}, false},
	{"the result of analyze", roster.Advice{}, false},
	{"the result of policy", roster.Preferences{}, false},
	{"the result of save", board.File{}, false},
	{"a new study", study.Created{}, false},
	{"a request to a study", study.Request{}, false},
	{"a study's view", study.View{}, false},
	{"a study's list", study.List{}, false},
	{"a study's analysis", study.Lines{}, false},
	{"a study's review", study.Progress{}, false},
	{"a study's attempt", study.Attempt{}, false},
	{"a saved study", board.File{}, false},
}

// shape describes a type as JSON has it, with a line for each key.
func shape(t reflect.Type, indent string) string {
	for _, body := range bodies {
		if body.shared && indent != "" && reflect.TypeOf(body.value) == t {
			return " " + body.name
		}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return shape(t.Elem(), indent)
	case reflect.Slice, reflect.Array:
		return " list of" + shape(t.Elem(), indent)
	case reflect.Interface:
		return " any"
	case reflect.Map:
		return " map of" + shape(t.Elem(), indent)
	case reflect.Struct:
		var lines []string
		for _, field := range reflect.VisibleFields(t) {
			if field.IsExported() && !field.Anonymous {
				key := strings.Replace(field.Tag.Get("json"), ",omitempty", "?", 1)
				lines = append(lines, "\n  "+indent+key+":"+shape(field.Type, indent+"  "))
			}
		}
		return strings.Join(slices.Sorted(slices.Values(lines)), "")
	}
	return " " + strings.TrimRight(t.Kind().String(), "2346")
}

func readText(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

// found lists the first group of each match, sorted.
func found(pattern, text string) (groups []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return slices.Compact(slices.Sorted(slices.Values(groups)))
}

// listed gives the words that begin the items of the first list under a heading of the API's reference.
func listed(t *testing.T, heading string) []string {
	items := gametest.DocList(t, "wire/doc.go", heading)
	return found(`([a-z-]+)`, strings.Join(found(`(?m)^([a-z-]+(?:, [a-z-]+)*)`, strings.Join(items, "\n")), " "))
}

// The golden file is a promise to other people's clients: lines may be added to it, and
// none changed or taken out.
func TestTheAPIIsAsPromised(t *testing.T) {
	s := start(t)
	routes := slices.Sorted(maps.Keys(s.routes()))
	codes := found(`Code = "(.+)"`, readText(t, "fault/fault.go"))
	messages, studyRequests := listed(t, "Messages"), listed(t, "Studies")
	var got strings.Builder
	for _, body := range bodies {
		fmt.Fprintf(&got, "%s%s\n\n", body.name, shape(reflect.TypeOf(body.value), ""))
	}
	manual, reference := readText(t, "../../docs/web-api.md"), readText(t, "wire/doc.go")
	for _, key := range found(`(\w+)\??:`, got.String()) {
		if !regexp.MustCompile("[\"`]"+key+"[\"`?.]").MatchString(manual) && !regexp.MustCompile(`\b`+key+`\b`).MatchString(reference) {
			t.Errorf("the manual and the reference lack the key %s", key)
		}
	}
	equal(t, listed(t, "Errors"), codes)
	for _, route := range routes {
		if route = strings.NewReplacer("{$}", "", "{name...}", "…").Replace(route); !strings.Contains(manual, "`"+route+"`") {
			t.Errorf("the manual lacks %s", route)
		}
	}
	for _, kind := range messages {
		if m := s.connect(s.create(object{"temporary": true})).ask(kind, nil); strings.Contains(m.Error.Detail, "no message of type") {
			t.Errorf("the server does not know %s", kind)
		}
	}
	for _, kind := range studyRequests {
		var created study.Created
		equal(t, s.call("POST", "/api/studies?name=a.pdn", []byte("1. 11-15 *"), &created), "")
		if _, answer := s.request("POST", "/api/studies/"+created.Study, object{"type": kind}); strings.Contains(string(answer), "no request of type") {
			t.Errorf("a study does not know %s", kind)
		}
	}

	fmt.Fprintf(&got, "routes\n  %s\n\nmessages\n  %s\n\nerrors\n  %s\n", strings.Join(routes, "\n  "), strings.Join(messages, "\n  "), strings.Join(codes, "\n  "))
	fmt.Fprintf(&got, "\nrequests to a study\n  %s\n", strings.Join(studyRequests, "\n  "))
	if *update {
		must(t, os.WriteFile("testdata/api.golden", []byte(got.String()), 0o666))
	}
	if got.String() != readText(t, "testdata/api.golden") {
		t.Error("the API differs from testdata/api.golden: run this test with -update, and see that git diff only adds lines")
	}
}

func TestEveryRefusalIsJSON(t *testing.T) {
	s := start(t)
	equal(t, s.call("GET", "/api/tables/"+s.create(object{}).Table+"/socket", nil, nil), fault.BadRequest)
	equal(t, s.call("PUT", "/api/tables", nil, nil), fault.NotFound)
	equal(t, s.call("GET", "/static/js", nil, nil), fault.NotFound)
}
