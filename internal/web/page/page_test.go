package page_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/web/page"
)

func get(handler http.Handler) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, httptest.NewRequest("GET", "/", nil))
	return w
}

func TestThePagesLoadFilesThatExistAndHaveAType(t *testing.T) {
	static := page.Static()
	for name, file := range static {
		if get(file).Header().Get("Content-Type") == "" {
			t.Errorf("%s has no type", name)
		}
	}
	for script, handler := range map[string]http.Handler{"js/main.js": page.Home(), "js/embedded.js": page.Embedded()} {
		html := get(handler).Body.String()
		if !strings.Contains(html, script) {
			t.Errorf("%s is not loaded by\n%s", script, html)
		}
		for _, name := range matches(`"/static/([^"]+)"`, html) {
			if static[name] == nil {
				t.Errorf("there is no %s", name)
			}
		}
	}
}
