package web

import (
	"bytes"
	"io"
	"net/http"
	"path/filepath"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/store"
	"github.com/kingmaker/kingmaker/internal/web/study"
)

func (s *Server) openStudies() (err error) {
	if s.studyStore, err = store.Open(filepath.Join(s.config.Dir, "studies"), s.config.Warn); err != nil {
		return err
	}
	s.studies = study.New(study.Config{
		Catalog: s.config.Catalog, Roster: s.roster, Warn: s.config.Warn,
		Storage: boundedStore{s.studyStore, s.limits.studyBytes},
	})
	return nil
}

// A boundedStore takes no more documents once it holds some bytes.
type boundedStore struct {
	*store.Store
	limit int64
}

func (b boundedStore) Put(key string, document []byte) error {
	if len(document) > 0 && b.Bytes()+int64(len(document)) > b.limit {
		return fault.ServerFull.Because("the studies take %d MiB: remove some", b.Bytes()>>20)
	}
	return b.Store.Put(key, document)
}

func (b boundedStore) Keys(prefix string) ([]string, error) { return b.Store.Keys(prefix), nil }

// An upload gathers a file, within the memory that all uploads share.
type upload struct {
	server  *Server
	content []byte
}

func (u *upload) Write(part []byte) (int, error) {
	u.content = append(u.content, part...)
	switch all := u.server.uploaded.Add(int64(len(part))); {
	case len(u.content) > study.MaxFile:
		return 0, study.FileTooLarge()
	case all > u.server.limits.uploadBytes:
		return 0, fault.ServerFull.Because("too many files are arriving at once")
	}
	return len(part), nil
}

// createStudy waits for its turn only once the file is here, so that a slow sender holds up nobody.
func (s *Server) createStudy(r *http.Request) (any, error) {
	if r.ContentLength > study.MaxFile {
		return nil, study.FileTooLarge()
	}
	file := &upload{server: s}
	defer func() { s.uploaded.Add(-int64(len(file.content))) }()
	if _, err := io.Copy(file, r.Body); err != nil {
		return nil, err
	}
	if err := takeTurn(r.Context(), s.parsing); err != nil {
		return nil, err
	}
	defer func() { <-s.parsing }()
	return s.studies.Create(study.UploadOf(r.URL.Query(), bytes.NewReader(file.content)))
}

func (s *Server) askStudy(r *http.Request) (any, error) {
	var request study.Request
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	return s.studies.Do(r.Context(), r.PathValue("id"), request)
}
