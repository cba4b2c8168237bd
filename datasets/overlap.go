package datasets

import (
	"fmt"
	"path/filepath"
	"slices"
)

// checkOverlap names two shards of one folder that hold the same games, as a shard and the copy
// that a sync tool made of it do. Two folders may share games, as runs with one seed do.
func checkOverlap(files []File) error {
	byFolder := map[string][]File{}
	for _, file := range files {
		folder, _ := filepath.Abs(filepath.Dir(file.Path)) // without which all count as one folder
		for _, earlier := range byFolder[folder] {
			if !mayOverlap(earlier, file) {
				continue
			}
			shared, err := sharedGames(earlier, file)
			if err != nil {
				return err
			}
			if len(shared) > 0 {
				return fmt.Errorf("%s and %s both hold games %d to %d, which would count twice: move one of them away",
					earlier.Path, file.Path, shared[0], shared[len(shared)-1])
			}
		}
		byFolder[folder] = append(byFolder[folder], file)
	}
	return nil
}

// mayOverlap goes by the footers. Foreign files may be parts of the same games, so only a copy counts.
func mayOverlap(a, b File) bool {
	if a.Source == foreignSource {
		return a.Header == b.Header && a.Rows == b.Rows && a.Bytes == b.Bytes
	}
	return a.Source == b.Source && max(a.First, b.First) < min(a.First+a.Played, b.First+b.Played)
}

// sharedGames lists the numbers that both files have, or none if any of them names two different games.
func sharedGames(a, b File) (numbers []int64, err error) {
	ours, err := a.games()
	if err != nil {
		return nil, err
	}
	theirs, err := b.games()
	if err != nil {
		return nil, err
	}
	hashes := map[int64][]uint64{}
	for _, game := range ours {
		hashes[game.Number] = append(hashes[game.Number], game.Hash)
	}
	for _, game := range theirs {
		if slices.Contains(hashes[game.Number], game.Hash) {
			numbers = append(numbers, game.Number)
		} else if hashes[game.Number] != nil {
			return nil, nil
		}
	}
	return numbers, nil
}
