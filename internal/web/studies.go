package web

import (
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

func (s *Server) createStudy(r *http.Request) (any, error) {
	if r.ContentLength > study.MaxFile {
		return nil, study.FileTooLarge()
	}
	if err := takeTurn(r.Context(), s.importing); err != nil {
		return nil, err
	}
	defer func() { <-s.importing }()
	return s.studies.Create(study.UploadOf(r.URL.Query(), r.Body))
}

func (s *Server) askStudy(r *http.Request) (any, error) {
	var request study.Request
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	return s.studies.Do(r.Context(), r.PathValue("id"), request)
}
