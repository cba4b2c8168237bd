package train

import (
	"compress/gzip"
	"encoding/gob"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/neural/graded"
	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/run/distill"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/nn"
)

// The policy's window holds graded positions. They cannot be made again without the networks
// that graded them, so each generation's are kept in a file for as long as they are in it.

// lessons are the terms on which a generation grades. They go by the samples of a game two generations
// before it, since the last may not have been counted yet.
func (r *run) lessons(g *Generation) distill.Terms {
	samplesPerGame := 30.0 // until there is such a generation
	if past := r.state.History[max(g.Generation-2, 0)]; past.SampleBytes > 0 {
		size := labeller(r.state.published[nn.ValueKind], datasets.All, r.Settings).Empty(r.Game.Rules).Size
		samplesPerGame = float64(past.SampleBytes) / float64(size) / float64(past.Games)
	}
	const deepReuse = 16
	reuse, extraDepth := r.policyReuse(g), 0
	if reuse >= deepReuse {
		extraDepth = 2 // a grade that is learned so often is worth a longer search
	}
	// Grading a position costs as much as learning it many times. So the more samples are drawn,
	// the more often each is: 13 times at a reuse of 8.
	return distill.NewTerms(math.Sqrt(reuse)*samplesPerGame/4.7, g.Games, extraDepth)
}

// addGrades moves the policy's window on to a generation's samples. It keeps the last three
// quarters of the run's generations, within half the memory of the value network's window.
func (r *run) addGrades(generation int, grades graded.Positions) error {
	positions, err := grades.Split(r.Game.Rules)
	if err != nil || len(positions) == 0 {
		return err
	}
	samples := learn.PackGraded(positions)
	err = atomicfile.Write(r.folder.GradesPath(generation), func(w io.Writer) error {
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
