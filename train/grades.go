package train

import (
	"compress/gzip"
	"encoding/gob"
	"fmt"
	"io"
	"os"

	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

// The policy's window holds graded positions. They cannot be made again without the networks
// that graded them, so each generation's are kept in a file for as long as they are in it.

// addGrades moves the policy's window on to a generation's samples. It keeps the last three
// quarters of the run's generations, within half the memory of the value network's window.
func (r *run) addGrades(generation int, samples learn.Samples) error {
	err := atomicfile.Write(r.folder.GradesPath(generation), func(w io.Writer) error {
		checked, _ := gzip.NewWriterLevel(w, gzip.NoCompression) // the level is valid
		if err := gob.NewEncoder(checked).Encode(samples); err != nil {
			return err
		}
		return checked.Close()
	})
	if err != nil {
		return err
	}
	r.grades = append(r.grades, block{generation: generation, samples: samples})
	for len(r.grades) > 1 {
		oldest := r.grades[0].generation
		if _, bytes := r.grades.size(); 4*oldest >= generation && bytes <= int64(r.Settings.WindowMB)<<19 {
			break
		}
		_ = os.Remove(r.folder.GradesPath(oldest)) // a leftover goes after the next resume
		r.grades = r.grades.since(oldest + 1)
	}
	return nil
}

// reloadGrades reads the policy's window back, naming any file that is damaged.
func (r *run) reloadGrades() {
	for _, generation := range r.folder.Graded() {
		samples, err := readGrades(r.folder.GradesPath(generation))
		if err != nil {
			r.notef("%v: going on without it", err)
			continue
		}
		r.grades = append(r.grades, block{generation: generation, samples: samples})
	}
}

func readGrades(path string) (samples learn.Samples, err error) {
	file, err := os.Open(path)
	if err != nil {
		return samples, err
	}
	defer file.Close()
	checked, err := gzip.NewReader(file)
	if err == nil {
		err = gob.NewDecoder(checked).Decode(&samples)
	}
	if err == nil {
		_, err = io.Copy(io.Discard, checked) // the checksum comes last
	}
	if err != nil || !samples.Graded || samples.Size < 1 {
		return samples, fmt.Errorf("%s is damaged", path)
	}
	return samples, nil
}
